"""The rulebook's model types: each designation's size, and its Capital and Installation marks."""

from enum import StrEnum
from typing import NamedTuple


class Size(StrEnum):
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    MASSIVE = "massive"

    @property
    def bracket(self) -> "Size":
        """Large and Massive count as one size wherever a list is concerned."""
        return Size.LARGE if self is Size.MASSIVE else self


class Designation(StrEnum):
    """In the order that a catalogue is shown in."""

    LEVIATHAN = "leviathan"
    DREADNOUGHT = "dreadnought"
    BATTLESHIP = "battleship"
    CARRIER = "carrier"
    SPACE_STATION = "space-station"
    CRUISER = "cruiser"
    DESTROYER = "destroyer"
    GUNSHIP = "gunship"
    SATELLITE = "satellite"
    FRIGATE = "frigate"
    CORVETTE = "corvette"
    ESCORT = "escort"
    WEAPON_PLATFORM = "weapon-platform"
    TRANSPORT = "transport"
    CIVILIAN = "civilian"


class SubClass(StrEnum):
    HEAVY = "heavy"
    LIGHT = "light"
    VARIANT = "variant"
    BATTLE = "battle"
    RESEARCH = "research"


class ModelType(NamedTuple):
    size: Size | None
    capital: bool = False
    installation: bool = False


MODEL_TYPES = {
    Designation.LEVIATHAN: ModelType(Size.MASSIVE, capital=True),
    Designation.DREADNOUGHT: ModelType(Size.LARGE, capital=True),
    Designation.BATTLESHIP: ModelType(Size.LARGE, capital=True),
    Designation.CARRIER: ModelType(Size.LARGE, capital=True),
    Designation.SPACE_STATION: ModelType(Size.LARGE, capital=True, installation=True),
    Designation.CRUISER: ModelType(Size.MEDIUM, capital=True),
    Designation.DESTROYER: ModelType(Size.MEDIUM, capital=True),
    Designation.GUNSHIP: ModelType(Size.MEDIUM, capital=True),
    Designation.SATELLITE: ModelType(Size.MEDIUM, installation=True),
    Designation.FRIGATE: ModelType(Size.SMALL),
    Designation.CORVETTE: ModelType(Size.SMALL),
    Designation.ESCORT: ModelType(Size.SMALL),
    Designation.WEAPON_PLATFORM: ModelType(Size.SMALL, installation=True),
    Designation.TRANSPORT: ModelType(None),
    Designation.CIVILIAN: ModelType(None),
}


def titled(keyword: str) -> str:
    """`space-station` as the book prints it: Space Station."""
    return "R&D" if keyword == SubClass.RESEARCH else keyword.replace("-", " ").title()
