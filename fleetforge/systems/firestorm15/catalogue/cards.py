"""A stat card. Its parts, from `stats`, `weapons` and `options`, are to be had here too."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from pydantic import Field, model_validator

from fleetforge.core.figures import Figures
from fleetforge.files.record import ANY_CASE, Flag, Id, Name, Record
from fleetforge.files.words import fold
from fleetforge.systems.firestorm15.catalogue.designations import (
    MODEL_TYPES,
    Designation,
    Size,
    SubClass,
    titled,
)
from fleetforge.systems.firestorm15.catalogue.mars import Mar
from fleetforge.systems.firestorm15.catalogue.options import (
    Option,
    OptionGroup,
    refitted,
    rules_without,
)
from fleetforge.systems.firestorm15.catalogue.stats import (
    STAT_LABELS,
    Figure,
    Rating,
    StatChanges,
    Stats,
)
from fleetforge.systems.firestorm15.catalogue.weapons import (
    Arc,
    OtherRules,
    Weapon,
    WeaponChange,
    WeaponKind,
)

__all__ = [
    "STAT_LABELS",
    "Arc",
    "Card",
    "Figure",
    "Figures",
    "Id",
    "Option",
    "OptionGroup",
    "Rating",
    "SquadronLimits",
    "StatChanges",
    "Stats",
    "Weapon",
    "WeaponChange",
    "WeaponKind",
]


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
        for mar in self.mars:  # noqa: SIM110  (Every check asks this of every ship.)
            if mar.id == mar_id:
                return True
        return False

    def alias_named(self, name: str | None) -> str | None:
        """The alias that a name spells, as the card writes it. None for the card's own name."""
        if not (name and self.aliases) or (key := fold(name)) == fold(self.name):
            return None
        return next((each for each in self.aliases if fold(each) == key), None)

    def called(self, alias: str | None) -> Self:
        """The card under one of its aliases, whose place its own name takes."""
        if alias is None:
            return self
        others = (each for each in self.aliases if each != alias)
        return self.but(name=alias, aliases=(self.name, *others))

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
            stats=self.stats.changed([option.stats for option in options if option.stats]),
            cloak=any(cloaks) if cloaks else self.cloak,
            mars=tuple(mars.values()),
            weapons=tuple(refitted(self.weapons, options, lost_rules)),
            other_rules=rules_without(other_rules, lost_rules),
        )
