"""What a model may buy, and what that makes of its weapons and rules."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from fleetforge.files.record import Flag, Id, Name, Record
from fleetforge.systems.firestorm15.catalogue.mars import Mar
from fleetforge.systems.firestorm15.catalogue.stats import Figure, Rating, StatChanges
from fleetforge.systems.firestorm15.catalogue.weapons import OtherRules, Rows, Weapon, WeaponChange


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

    @property
    def has_effect(self) -> bool:
        """Whether it changes anything that the 1.5 rules know of."""
        on_ship = self.stats or self.mars or self.removes_mars or self.cloak is not None
        altered = any(
            each.kind or each.arc or each.fixed is not None or each.mars
            for each in self.changes_weapons
        )
        return bool(on_ship or self.weapons or self.removes_weapons or altered)


class OptionGroup(Record):
    name: Name
    pick: Figure | None = None
    within: Annotated[
        Name | None, Field(description="A group whose `pick` these options also count toward.")
    ] = None
    options: tuple[Option, ...] = ()


def refitted(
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
            weapon = weapon.but(other_rules=rules_without(weapon.other_rules, lost_rules))
        yield weapon


def rules_without(rules: Sequence[str], lost: set[str]) -> tuple[str, ...]:
    return tuple(rule for rule in dict.fromkeys(rules) if rule not in lost)
