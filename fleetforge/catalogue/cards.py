"""A stat card: its figures, weapons, MARs and options."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from fleetforge.catalogue.designations import MODEL_TYPES, Designation, Size, SubClass, titled
from fleetforge.catalogue.mars import Mar
from fleetforge.files.record import ANY_CASE, Flag, Name, Record
from fleetforge.files.words import fold

STAT_LABELS = {
    "dr": "DR",
    "cr": "CR",
    "mv": "Mv",
    "hp": "HP",
    "cp": "CP",
    "ap": "AP",
    "pd": "PD",
    "mn": "MN",
    "shield": "Sh",
    "wings": "Wings",
    "turn_limit": "TL",
}


def _identifier(given: str) -> str:
    if not re.fullmatch(r"\w[\w.-]*", given):
        raise ValueError(f'"{given}" cannot be an id: use letters, digits and hyphens')
    return given.lower()


Id = Annotated[str, Field(max_length=100), AfterValidator(_identifier)]
Figure = Annotated[int, Field(strict=True, ge=0, le=100)]
Rating = Annotated[int, Field(strict=True, ge=1, le=100)]
Change = Annotated[int, Field(strict=True, ge=-100, le=100)]
Rows = Annotated[
    tuple[Rating, ...], Field(description="Rows of the card's weapons, counted from 1.")
]
OtherRules = Annotated[
    tuple[Name, ...], Field(description="Rules of another edition: shown, but ignored in play.")
]


class Figures(StrEnum):
    """Where figures come from."""

    HOUSE = "house"
    PRINTED = "printed"
    COMMUNITY = "community"
    UNSTATED = "unstated"


class Stats(Record):
    dr: Rating
    cr: Rating
    mv: Figure
    hp: Rating
    cp: Figure
    ap: Figure
    pd: Figure
    mn: Figure
    shield: Figure
    wings: Figure
    turn_limit: Figure


class StatChanges(Record):
    """What an option adds to a card's stats."""

    dr: Change = 0
    cr: Change = 0
    mv: Change = 0
    hp: Change = 0
    cp: Change = 0
    ap: Change = 0
    pd: Change = 0
    mn: Change = 0
    shield: Change = 0
    wings: Change = 0
    turn_limit: Change = 0


class WeaponKind(StrEnum):
    BROADSIDE = "broadside"
    TURRET = "turret"
    GUN_RACK = "gun-rack"
    TORPEDO = "torpedo"
    OTHER = "other"  # A weapon of another edition: shown, but never fired.


class Arc(StrEnum):
    FORE = "fore"
    AFT = "aft"
    PORT = "port"
    STARBOARD = "starboard"
    PORT_STARBOARD = "port-starboard"
    ALL = "all"


class Weapon(Record):
    name: Name | None = None
    kind: Annotated[WeaponKind, ANY_CASE]
    arc: Annotated[Arc, ANY_CASE]
    fixed: Flag = False
    dice: Annotated[tuple[Figure, ...], Field(min_length=4, max_length=4)]
    mars: tuple[Mar, ...] = ()
    other_rules: OtherRules = ()

    @property
    def arc_label(self) -> str:
        arc = {Arc.PORT_STARBOARD: "Port/Starboard", Arc.ALL: "360"}.get(self.arc, titled(self.arc))
        return f"{arc} Fixed" if self.fixed else arc

    @property
    def label(self) -> str:
        return self.name or titled(self.kind)


class WeaponChange(Record):
    """How an option alters weapons. Changes add up, where two replacements of a row would not."""

    rows: Rows = ()
    of_options: Annotated[
        tuple[Id, ...], Field(description="Also alters the weapons that these options add.")
    ] = ()
    name: Name | None = None
    kind: Annotated[WeaponKind, ANY_CASE] | None = None
    arc: Annotated[Arc, ANY_CASE] | None = None
    fixed: Flag | None = None
    mars: tuple[Mar, ...] = ()
    other_rules: OtherRules = ()

    def applied_to(self, weapon: Weapon) -> Weapon:
        stated = {key: getattr(self, key) for key in ("name", "kind", "arc", "fixed")}
        return weapon.but(
            **{key: value for key, value in stated.items() if value is not None},
            mars=tuple({mar.id: mar for mar in (*weapon.mars, *self.mars)}.values()),
            other_rules=tuple(dict.fromkeys((*weapon.other_rules, *self.other_rules))),
        )


class Option(Record):
    id: Id
    name: Name
    aliases: tuple[Name, ...] = ()
    cost: Annotated[int, Field(strict=True, ge=-10_000, le=10_000)]
    max: Rating = 1
    stats: StatChanges | None = None
    cloak: Flag | None = None
    mars: tuple[Mar, ...] = ()
    removes_mars: tuple[Mar, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    removes_weapons: Rows = ()
    changes_weapons: tuple[WeaponChange, ...] = ()
    other_rules: OtherRules = ()
    removes_other_rules: tuple[Name, ...] = ()


class OptionGroup(Record):
    name: Name
    pick: Figure | None = None
    within: Annotated[
        Name | None, Field(description="A group whose `pick` these options also count toward.")
    ] = None
    options: tuple[Option, ...] = ()


class SquadronLimits(Record):
    min: Rating
    max: Rating

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min > self.max:
            raise ValueError(f"min {self.min} is more than max {self.max}")
        return self

    @property
    def label(self) -> str:
        return str(self.min) if self.min == self.max else f"{self.min}-{self.max}"


class Card(Record):
    """One class of ship. Its id is its key in its faction's `cards`."""

    name: Name
    aliases: tuple[Name, ...] = ()
    designation: Annotated[Designation, ANY_CASE]
    sub_designation: Annotated[Id, ANY_CASE] | None = None
    sub_class: Annotated[SubClass, ANY_CASE] | None = None
    size: Annotated[Size, ANY_CASE] | None = None
    capital: Flag | None = None
    installation: Flag | None = None
    cost: Annotated[int, Field(strict=True, ge=0, le=100_000)]
    squadron: SquadronLimits
    stats: Stats
    cloak: Flag = False
    mars: tuple[Mar, ...] = ()
    other_rules: OtherRules = ()
    weapons: tuple[Weapon, ...] = ()
    option_groups: tuple[OptionGroup, ...] = ()
    figures: Annotated[Figures, ANY_CASE] | None = None
    source: str | None = None

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if self.size is None and MODEL_TYPES[self.designation].size is None:
            raise ValueError(f"size: a {self.designation} must state its size")
        for problem in self._option_problems():
            raise ValueError(f"option_groups: {problem}")
        return self

    def _option_problems(self) -> Iterator[str]:
        seen: set[str] = set()
        for option in self.options:
            if option.id in seen:
                yield f'the option id "{option.id}" is repeated'
            if any(row > len(self.weapons) for row in option.removes_weapons):
                yield f'"{option.id}" removes a weapon that the card does not have'
            seen.add(option.id)
        for option in self.options:
            for change in option.changes_weapons:
                if max(change.rows, default=0) > len(self.weapons) or set(change.of_options) - seen:
                    yield f'"{option.id}" changes a weapon that the card does not have'
        earlier: set[str] = set()
        for group in self.option_groups:
            if group.within is not None and group.within not in earlier:
                yield f'"{group.name}" is within "{group.within}", which is not a group before it'
            earlier.add(group.name)

    @property
    def model_size(self) -> Size:
        size = self.size or MODEL_TYPES[self.designation].size
        assert size is not None
        return size

    @property
    def is_large(self) -> bool:
        """Large or Massive."""
        return self.model_size.bracket is Size.LARGE

    @property
    def is_capital(self) -> bool:
        return MODEL_TYPES[self.designation].capital if self.capital is None else self.capital

    @property
    def is_installation(self) -> bool:
        stated = self.installation
        return MODEL_TYPES[self.designation].installation if stated is None else stated

    @property
    def is_escort(self) -> bool:
        return self.designation is Designation.ESCORT

    @property
    def type_label(self) -> str:
        """Heavy Cruiser, Battle Carrier, Frigate."""
        designation = titled(self.sub_designation or self.designation)
        return f"{titled(self.sub_class)} {designation}" if self.sub_class else designation

    @property
    def options(self) -> list[Option]:
        return [option for group in self.option_groups for option in group.options]

    def has_mar(self, mar_id: str) -> bool:
        return any(mar.id == mar_id for mar in self.mars)

    def options_named(self, name: str) -> list[Option]:
        """The option with this id, or else all that have it as their name or an alias."""
        key, options = fold(name), self.options
        return [each for each in options if fold(each.id) == key] or [
            each for each in options if key in map(fold, (each.name, *each.aliases))
        ]

    def options_toward(self, group: OptionGroup) -> list[Option]:
        """The options that use up a group's picks: its own, and those of groups within it."""
        names, options = {group.name}, list(group.options)
        for other in self.option_groups:
            if other is not group and other.within in names:
                names.add(other.name)
                options += other.options
        return options

    def fitted(self, options: Sequence[Option]) -> "Card":
        """The card as it flies with these options; cost and option groups stay as printed."""
        if not options:
            return self
        lost_mars = {mar.id for option in options for mar in option.removes_mars}
        mars = {mar.id: mar for mar in self.mars if mar.id not in lost_mars}
        mars |= {mar.id: mar for option in options for mar in option.mars}
        lost_rules = {rule for option in options for rule in option.removes_other_rules}
        cloaks = [option.cloak for option in options if option.cloak is not None]
        other_rules = [*self.other_rules, *(rule for each in options for rule in each.other_rules)]
        return self.but(
            stats=_changed(self.stats, [option.stats for option in options if option.stats]),
            cloak=any(cloaks) if cloaks else self.cloak,
            mars=tuple(mars.values()),
            weapons=tuple(_refitted(self.weapons, options, lost_rules)),
            other_rules=_without(other_rules, lost_rules),
        )


def _refitted(
    printed: Sequence[Weapon], options: Sequence[Option], lost_rules: set[str]
) -> Iterator[Weapon]:
    lost_rows = {row for option in options for row in option.removes_weapons}
    kept = [(row, each) for row, each in enumerate(printed, 1) if row not in lost_rows]
    added = [(option.id, each) for option in options for each in option.weapons]
    changes = [change for option in options for change in option.changes_weapons]
    for origin, weapon in (*kept, *added):
        for change in changes:
            if origin in (*change.rows, *change.of_options):
                weapon = change.applied_to(weapon)
        if lost_rules.intersection(weapon.other_rules):
            weapon = weapon.but(other_rules=_without(weapon.other_rules, lost_rules))
        yield weapon


def _without(rules: Sequence[str], lost: set[str]) -> tuple[str, ...]:
    return tuple(rule for rule in dict.fromkeys(rules) if rule not in lost)


def _changed(stats: Stats, changes: Sequence[StatChanges]) -> Stats:
    def figure(name: str) -> int:
        total: int = getattr(stats, name) + sum(getattr(change, name) for change in changes)
        return max(1 if name in ("dr", "cr", "hp") else 0, total)

    return stats.but(**{name: figure(name) for name in STAT_LABELS}) if changes else stats
