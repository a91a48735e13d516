"""A fleet as the player wrote it. It is immutable, so copies can never share state."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Any, Final, Literal, Self

from pydantic import Field, PlainValidator, WithJsonSchema, model_validator

from fleetforge.files import limits
from fleetforge.files.record import (
    ANY_CASE,
    DEFAULT_SYSTEM,
    Firestorm15Id,
    Flag,
    Name,
    Record,
    Text,
    Versioned,
)
from fleetforge.systems.firestorm15.catalogue.catalogue import CatalogueRef
from fleetforge.systems.firestorm15.catalogue.wings import WingType

STARTER: Final = "starter"
MAX_MFV = 1_000_000
MAX_COUNT = 100

Role = Literal["ships", "escorts"]
ROLES: Final[tuple[Role, Role]] = ("ships", "escorts")


class GameType(StrEnum):
    OPEN = "open"
    FRIENDLY = "friendly"
    TOURNAMENT = "tournament"


def valid_mfv(given: Any) -> int | Literal["starter"]:
    if isinstance(given, str) and given.strip().lower() == STARTER:
        return STARTER
    if type(given) is int and 1 <= given <= MAX_MFV:
        return given
    bare = " without quotes" if isinstance(given, str) and given.isdecimal() else ""
    raise ValueError(f'must be a whole number from 1 to {MAX_MFV:,}{bare}, or "starter"')


Mfv = Annotated[
    int | Literal["starter"],
    PlainValidator(valid_mfv),
    WithJsonSchema(
        {"anyOf": [{"type": "integer", "minimum": 1, "maximum": MAX_MFV}, {"const": STARTER}]}
    ),
]
Count = Annotated[int, Field(strict=True, ge=1, le=MAX_COUNT)]


class Flight(Record):
    type: Annotated[WingType, ANY_CASE]
    wings: Count


class Entry(Record):
    """`count` models of one card, each with these options, Flights and Admiral."""

    card: Name
    count: Count = 1
    admiral: Flag = False
    options: tuple[Name, ...] = ()
    flights: tuple[Flight, ...] = ()


class Squadron(Record):
    name: Text | None = None
    ships: Annotated[tuple[Entry, ...], Field(min_length=1)]
    escorts: tuple[Entry, ...] = ()

    def members(self, role: Role) -> tuple[Entry, ...]:
        return self.ships if role == "ships" else self.escorts


class Fleet(Versioned):
    system: Firestorm15Id = DEFAULT_SYSTEM
    catalogue: CatalogueRef | None = None
    name: Text = ""
    player: Text | None = None
    game: Annotated[GameType, ANY_CASE]
    mfv: Mfv
    faction: Name | None = None
    points: Annotated[
        Annotated[int, Field(strict=True, ge=0)] | None,
        Field(description="The total when the list was saved. It is compared, never trusted."),
    ] = None
    squadrons: tuple[Squadron, ...] = ()

    @model_validator(mode="after")
    def _of_a_playable_size(self) -> Self:
        if sum(entry.count for entry in self.entries()) > limits.MODELS_IN_FLEET:
            raise ValueError(f"the fleet holds over {limits.MODELS_IN_FLEET:,} models")
        return self

    def entries(self) -> Iterator[Entry]:
        for squadron in self.squadrons:
            yield from squadron.ships
            yield from squadron.escorts

    @property
    def title(self) -> str:
        return self.name or "Unnamed fleet"
