"""The data's words for designations and rules, in their many spellings, and ours."""

import re
from functools import lru_cache
from typing import NamedTuple

from fleetforge.files.words import fold
from fleetforge.systems.firestorm15.catalogue.battlescribe.document import tidied
from fleetforge.systems.firestorm15.catalogue.designations import (
    MODEL_TYPES,
    Designation,
    Size,
    SubClass,
)
from fleetforge.systems.firestorm15.catalogue.mars import MARS, OTHER_SPELLINGS


class ShipType(NamedTuple):
    designation: Designation
    sub_class: SubClass | None = None
    sub_designation: str | None = None

    @property
    def size(self) -> Size:
        return MODEL_TYPES[self.designation].size or Size.MEDIUM


@lru_cache(maxsize=4096)
def squashed(text: str) -> str:
    """Only the letters and digits, which is all that the data's spellings agree on."""
    return re.sub(r"[\W_]", "", fold(text)).replace("defense", "defence")


_TYPES = {squashed(each): ShipType(each) for each in Designation} | {
    "heavycruiser": ShipType(Designation.CRUISER, SubClass.HEAVY),
    "lightcruiser": ShipType(Designation.CRUISER, SubClass.LIGHT),
    "battlecruiser": ShipType(Designation.CRUISER, SubClass.BATTLE),
    "rdcruiser": ShipType(Designation.CRUISER, SubClass.RESEARCH),
    "battlecarrier": ShipType(Designation.CARRIER, sub_designation="battle-carrier"),
    "escortcarrier": ShipType(Designation.CRUISER),
    "capturedlarge": ShipType(Designation.BATTLESHIP),
    "capturedmedium": ShipType(Designation.CRUISER),
    "capturedsmall": ShipType(Designation.FRIGATE),
    "drone": ShipType(Designation.FRIGATE),
    "station": ShipType(Designation.SPACE_STATION),
    "platform": ShipType(Designation.WEAPON_PLATFORM),
    "defencesatellite": ShipType(Designation.WEAPON_PLATFORM),
}
_TYPE_WORDS = {
    *_TYPES,
    *("assault", "battle", "captured", "defence", "heavy", "large", "light", "medium"),
    *("accompaniment", "replacement", "rd", "shield", "shunt", "small", "squadron", "torpedo"),
}
_MARS = {squashed(rule.name): mar_id for mar_id, rule in MARS.items()} | OTHER_SPELLINGS
_MARS |= {"biohazard": "biohazard-ammo", "biohazardammmo": "biohazard-ammo"}


def ship_type(designation: str) -> ShipType | None:
    """By the longest known ending, so that a Shunt Cruiser is a Cruiser."""
    key = squashed(designation)
    endings = [each for each in _TYPES if key.endswith(each)]
    return _TYPES[max(endings, key=len)] if endings else None


def without_brackets(label: str) -> str:
    return tidied(label.partition("(")[0])


def class_name(label: str) -> str:
    """`Razorthorn` from `Razorthorn Battleship (Uses Apollo Profile Below)`."""
    words = without_brackets(label).split()
    while len(words) > 1 and squashed(words[-1]).removesuffix("s") in _TYPE_WORDS:
        words.pop()
    return " ".join(words)


def mar_named(rule: str) -> str | None:
    """The 1.5 MAR of this name. Brackets may be part of it, as in `Reinforced (Fore)`."""
    return _MARS.get(squashed(rule)) or _MARS.get(squashed(without_brackets(rule)))
