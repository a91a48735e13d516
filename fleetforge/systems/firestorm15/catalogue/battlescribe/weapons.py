"""A weapon's profile, with whatever the picked options make of it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.catalogue.battlescribe.document import cells, name_of, tidied
from fleetforge.systems.firestorm15.catalogue.battlescribe.modifiers import Modifier
from fleetforge.systems.firestorm15.catalogue.battlescribe.vocabulary import mar_named, squashed
from fleetforge.systems.firestorm15.catalogue.cards import Arc, Weapon, WeaponKind
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.catalogue.mars import MARS, Mar

_EITHER_SIDE = "portorstarboard"
_ARCS = {
    "fore": Arc.FORE,
    "aft": Arc.AFT,
    "port": Arc.PORT,
    "starboard": Arc.STARBOARD,
    "starboardport": Arc.PORT_STARBOARD,
    "portstarboard": Arc.PORT_STARBOARD,
    _EITHER_SIDE: Arc.PORT_STARBOARD,
    "turret": Arc.ALL,
    "turrets": Arc.ALL,
    "any": Arc.ALL,
}
_PRIMARIES = ("primary", "beam", "scatter", "kinetic", "nuclear")
_TORPEDOES = ("torpedo", "nucleartorpedo")
_OTHERS = ("cyberwarfare", "infestation", "gravitational", "gravity", "dimensionalpulse")


@dataclass(slots=True)
class Armament:
    """A weapon in the data's own terms."""

    arc: str
    category: str
    increment: str
    dice: tuple[int, ...]
    rules: list[str] = field(default_factory=list)

    def modify(self, modifier: Modifier) -> None:
        """The data aims every change at the weapon's name, so the value tells what is meant."""
        value, key = tidied(modifier.value), squashed(modifier.value)
        if key.isdecimal():
            self.increment = value
        elif key.removesuffix("fixed") in _ARCS:
            self.arc = value
        elif key in (*_PRIMARIES, *_TORPEDOES, *_OTHERS):
            self.category = value
        elif key:
            self.rules += _rules_in(modifier.value)
        elif modifier.kind == "set":
            self.rules.clear()

    @property
    def kind(self) -> WeaponKind:
        if squashed(self.category) in _TORPEDOES:
            return WeaponKind.TORPEDO
        if squashed(self.category) not in _PRIMARIES:
            return WeaponKind.OTHER
        if self.fires_to_one_side:
            return WeaponKind.GUN_RACK
        return WeaponKind.TURRET if self._arc is Arc.ALL else WeaponKind.BROADSIDE

    @property
    def fires_to_one_side(self) -> bool:
        return squashed(self.arc) == _EITHER_SIDE

    @property
    def is_shortened(self) -> bool:
        return squashed(self.increment) not in ("", "8")

    @property
    def mar_ids(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(mar_named, self.rules))))

    @property
    def _arc(self) -> Arc:
        try:
            return _ARCS[squashed(self.arc).removesuffix("fixed")]
        except KeyError:
            raise InputError(f'a weapon has the unknown arc "{self.arc}"') from None

    @property
    def _name(self) -> str | None:
        if squashed(self.category) in ("primary", "torpedo", ""):
            return None
        is_primary = squashed(self.category) in _PRIMARIES
        return f"{self.category.title()} {titled(self.kind)}" if is_primary else self.category

    def weapon(self) -> Weapon:
        """In 1.5 terms. MARs that 1.5 gives to a whole model are left for the card."""
        others = [rule for rule in self.rules if not mar_named(rule)]
        if self.kind is WeaponKind.GUN_RACK:
            others = [rule for rule in others if squashed(rule) != "gunrack"]
        return Weapon(
            name=self._name,
            kind=self.kind,
            arc=self._arc,
            fixed=squashed(self.arc).endswith("fixed"),
            dice=self.dice,
            mars=tuple(Mar(id=each) for each in self.mar_ids if MARS[each].on_weapon),
            other_rules=tuple(dict.fromkeys(others)),
        )


def armament(profile: Element, modifiers: Iterable[Modifier]) -> Armament:
    values = cells(profile)
    found = Armament(
        arc=tidied(values["arc"]),
        category=tidied(values.get("category", "Primary")),
        increment=values.get("incr.", ""),
        dice=tuple(_dice(values.get(band, ""), profile) for band in "1234"),
        rules=_rules_in(values.get("mars", "")),
    )
    for modifier in modifiers:
        if modifier.field != "hidden" and modifier.kind in ("set", "append"):
            found.modify(modifier)
    return found


def _dice(cell: str, profile: Element) -> int:
    if not re.fullmatch(r"\d{1,3}|[-–—]?", cell):
        raise InputError(f'the weapon {name_of(profile)} has "{cell}" for dice')
    return int(cell) if cell.isdecimal() else 0


def _rules_in(cell: str) -> list[str]:
    """` .Energy_Transfer(Beam, 1). ,Split_Fire` holds two."""
    parts = re.findall(r"(?:\([^()]*\)|[^.,])+", cell)
    return [re.sub("Warhead$", "Warheads", tidied(part)) for part in parts if squashed(part)]
