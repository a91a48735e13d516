"""A ship as BattleScribe would show it with some entries picked.

An option's effects are scattered over the ship as modifiers. Comparing the loadouts with and
without the option gathers them, however they were written.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.catalogue.battlescribe import document as xml
from fleetforge.systems.firestorm15.catalogue.battlescribe.document import IndexedXml, name_of
from fleetforge.systems.firestorm15.catalogue.battlescribe.modifiers import (
    Picks,
    in_force,
    is_hidden,
)
from fleetforge.systems.firestorm15.catalogue.battlescribe.vocabulary import (
    mar_named,
    squashed,
    without_brackets,
)
from fleetforge.systems.firestorm15.catalogue.battlescribe.weapons import Armament, armament
from fleetforge.systems.firestorm15.catalogue.cards import STAT_LABELS
from fleetforge.systems.firestorm15.catalogue.mars import MARS

COLUMNS = {name: label.lower() for name, label in STAT_LABELS.items()} | {"wings": "wc"}
_CLOAKS = ("cloak", "cloack")


@dataclass(slots=True)
class Loadout:
    cells: dict[str, str] = field(default_factory=dict)
    steps: dict[str, int] = field(default_factory=dict)  # Added to the cells' figures.
    rules: list[str] = field(default_factory=list)
    weapons: dict[Element, Armament] = field(default_factory=dict)  # By their links.

    @property
    def cloak(self) -> bool:
        return squashed(self.cells.get("sh", "")) in _CLOAKS

    @property
    def stats(self) -> dict[str, int]:
        return {
            name: max(0, self._figure(column) + self.steps.get(column, 0))
            for name, column in COLUMNS.items()
        }

    def _figure(self, column: str) -> int:
        """The first figure: an installation's Mv reads `1/6`."""
        cell = self.cells.get(column, "")
        if found := re.match(r"\d{1,4}", cell):
            return int(found[0])
        if cell in ("", "-") or (column == "sh" and self.cloak):
            return 0
        raise InputError(f'its {column.upper()} is "{cell}", which is not a number')

    @property
    def mar_ids(self) -> list[str]:
        """The model's MARs. One that the data pins on certain weapons stays with those."""
        on_weapons = [each for weapon in self.weapons.values() for each in weapon.mar_ids]
        named = dict.fromkeys([*filter(None, map(mar_named, self.rules)), *on_weapons])
        return [each for each in named if not (MARS[each].on_weapon and each in on_weapons)]

    @property
    def other_rules(self) -> list[str]:
        return list(dict.fromkeys(rule for rule in self.rules if not mar_named(rule)))


def picks_of(entries: Sequence[Element]) -> Picks:
    return {each.get("id", ""): 1 for each in entries}


def loadout(document: IndexedXml, entries: Sequence[Element]) -> Loadout:
    """`entries` are the ship's own, and then those picked within it."""
    picks, found = picks_of(entries), Loadout()
    for entry in entries:
        for link, target in document.information(entry):
            if xml.is_ship(target):
                if not found.cells:
                    _read_stats(found, target, link, picks)
            elif not is_hidden(link, picks):
                if target.tag == "rule":
                    found.rules.append(_rule_name(target, link, entry, picks))
                elif xml.is_weapon(target):
                    found.weapons[link] = armament(target, in_force(link, picks))
    found.rules += [rule for entry in entries[1:] for rule in _promised(entry, found.rules)]
    found.rules = [rule for rule in found.rules if rule]
    return found


def _read_stats(found: Loadout, profile: Element, link: Element, picks: Picks) -> None:
    found.cells = xml.cells(profile)
    columns = {
        each.get("characteristicTypeId") or each.get("typeId"): name_of(each).lower()
        for each in profile.iter("characteristic")
    }
    for modifier in in_force(link, picks):
        if column := columns.get(modifier.field):
            found.steps[column] = found.steps.get(column, 0) + modifier.step
            if modifier.kind == "set":
                found.cells[column], found.steps[column] = modifier.value.strip(), 0


def _rule_name(rule: Element, link: Element, entry: Element, picks: Picks) -> str:
    name = name_of(rule)
    if "(" in name_of(entry) and without_brackets(name_of(entry)) == name:
        return name_of(entry)  # The entry `Ambush (2)` links the plain rule.
    for modifier in in_force(link, picks):
        if modifier.field == "name":
            name = f"{name} {modifier.value}" if modifier.kind == "append" else modifier.value
    return xml.tidied(name)


def _promised(entry: Element, rules: list[str]) -> Iterator[str]:
    """Some entries say `gain Drone Mines` and link no rule."""
    if entry.find("infoLinks/infoLink") is None:
        for rule in re.findall(r"\b[Gg]ain ([^,(]+)", name_of(entry)):
            if rule.strip() not in rules:
                yield rule.strip()
