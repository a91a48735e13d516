"""A card's weapons, and how options alter them."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from fleetforge.files.record import ANY_CASE, Flag, Id, Name, Record
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.catalogue.mars import Mar
from fleetforge.systems.firestorm15.catalogue.stats import Figure, Rating

Rows = Annotated[
    tuple[Rating, ...], Field(description="Rows of the card's weapons, counted from 1.")
]
OtherRules = Annotated[
    tuple[Name, ...], Field(description="Rules of another edition: shown, but ignored in play.")
]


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
