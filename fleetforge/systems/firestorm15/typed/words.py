"""The kinds of token, and the English that lists use beside a catalogue's names."""

import re
import tomllib
from collections.abc import Iterator
from enum import StrEnum
from importlib.resources import files
from itertools import product
from typing import Any, NamedTuple

from fleetforge.files.words import NUMBER_WORDS
from fleetforge.systems.firestorm15.catalogue.designations import Designation, SubClass
from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.fleet.model import GameType


class Kind(StrEnum):
    """Each kind is one character, so that the grammar can be written as patterns over a line."""

    CARD = "C"
    OPTION = "O"
    WING = "W"
    ADMIRAL = "A"
    TYPE = "T"  # Cruiser, heavy cruiser, escort.
    SIZE = "Z"
    FACTION = "F"
    GAME = "G"
    QUOTED = "Q"
    CLASS = "k"
    SQUADRON = "s"
    FLIGHT = "l"
    WINGS = "w"
    MODELS = "m"
    NAMED = "d"
    ON = "r"  # Points at a ship: "on the Bastion".
    WITH = "h"
    EACH = "e"
    ALONE = "u"
    NUMBER = "n"
    COST = "c"
    TIMES = "x"
    POINTS = "p"
    TOTAL = "t"
    OPEN = "<"
    CLOSE = ">"
    BREAK = ":"
    COMMA = ","
    AND = "&"
    FILLER = "_"
    WORD = "y"  # Any other word.


class TypeName(NamedTuple):
    designations: frozenset[str]
    adjective: str = ""

    @property
    def is_escort(self) -> bool:
        return self.designations == {Designation.ESCORT}

    @property
    def sub_class(self) -> str | None:
        """Where the adjective is one that a card would have to bear out."""
        return self.adjective if self.adjective in (SubClass.HEAVY, SubClass.BATTLE) else None


def table(name: str) -> dict[str, Any]:
    """One of the TOML files beside this module."""
    return tomllib.loads(files(__package__).joinpath(name).read_text("utf-8"))


def _each(phrases: str) -> list[str]:
    return re.split(r",\s", phrases)


_ENGLISH = table("english.toml")
WORDS = {name: frozenset(_each(words)) for name, words in _ENGLISH["words"].items()}


def keywords() -> Iterator[tuple[str, Kind, Any]]:
    for kind, phrases in _ENGLISH["phrases"].items():
        yield from ((each, Kind[kind], None) for each in _each(phrases))
    for kind, *parts in ((Kind.FILLER, "speakers", "verbs"), (Kind.ADMIRAL, "ranks", "admiral")):
        pairs = product(*(_each(_ENGLISH[each]) for each in parts))
        yield from ((" ".join(each), Kind(kind), None) for each in pairs)
    yield from ((each.value, Kind.GAME, each) for each in GameType)
    yield "tourney", Kind.GAME, GameType.TOURNAMENT
    yield from ((word, Kind.NUMBER, n) for word, n in NUMBER_WORDS.items())


def nouns() -> Iterator[tuple[str, Kind, Any]]:
    """The words that also have plurals."""
    for kind, phrases in _ENGLISH["nouns"].items():
        yield from ((each, Kind[kind], None) for each in _each(phrases))
    for wing, phrases in _ENGLISH["wings"].items():
        yield from ((each, Kind.WING, WingType(wing)) for each in _each(phrases))
    types = [*((each.value, each.value) for each in Designation), *_ENGLISH["types"].items()]
    for (designations, phrases), adjective in product(types, ["", *_each(_ENGLISH["adjectives"])]):
        name = TypeName(frozenset(designations.split()), adjective)
        yield from ((f"{adjective} {each}", Kind.TYPE, name) for each in _each(phrases))
