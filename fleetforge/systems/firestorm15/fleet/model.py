"""A fleet as the player wrote it. It is immutable, so copies can never share state."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Final, Literal, Self

from pydantic import Field, model_validator

from fleetforge.core.stored_list import Mfv, StoredList
from fleetforge.files import limits
from fleetforge.files.record import ANY_CASE, Flag, Name, Record, Text
from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.ids import FIRESTORM_15, Firestorm15Id

MAX_COUNT = 100

Role = Literal["ships", "escorts"]
ROLES: Final[tuple[Role, Role]] = ("ships", "escorts")


class GameType(StrEnum):
    OPEN = "open"
    FRIENDLY = "friendly"
    TOURNAMENT = "tournament"


Count = Annotated[int, Field(strict=True, ge=1, le=MAX_COUNT)]


class Flight(Record):
    type: Annotated[WingType, ANY_CASE]
    wings: Count


class Entry(Record):
    """`count` models of one card, each with these options, Flights and Admiral."""

    card: Name
    alias: Annotated[
        Name | None, Field(description="The class that was chosen, if it is an alias of the card.")
    ] = None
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


class Fleet(StoredList):
    SECTIONS = ("squadrons",)

    system: Firestorm15Id = FIRESTORM_15
    game: Annotated[GameType, ANY_CASE]
    mfv: Mfv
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
