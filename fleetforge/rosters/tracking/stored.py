"""A tracked roster game as it is saved. It holds all that it needs, so no catalogue is opened."""

from typing import Annotated, Literal

from pydantic import Field

from fleetforge.core.registry import SystemId
from fleetforge.core.tracking.store import MOST_MODELS
from fleetforge.files.record import Id, Name, Record, Text, Versioned
from fleetforge.rosters.roster import Roster
from fleetforge.rosters.tracking_table import TrackingTable, Whole

Words = Annotated[str, Field(max_length=4000)]
Worth = Annotated[int, Field(strict=True, ge=-(10**9), le=10**9)]


class TrackedModel(Record):
    name: Words
    unit: Words = ""
    about: Words = ""
    card: Text | None = None
    kind: Annotated[Id | None, Field(description="One of the table's `models`.")] = None
    worth: Annotated[Worth, Field(description="Its cost, with all that it carries.")]
    figures: dict[Text, Whole] = {}
    parts: Annotated[
        dict[Id, Annotated[tuple[tuple[Text, Whole], ...], Field(max_length=60)]],
        Field(description="For a counter with `each`: the name and the number of each one."),
    ] = {}


class TrackedSide(Record):
    name: Words
    seal: Name
    about: Annotated[Words, Field(description="Its points, its verdict and its terms.")] = ""
    game: Text | None = None
    limit: Worth | None = None
    fleet: Roster
    models: Annotated[tuple[TrackedModel, ...], Field(min_length=1, max_length=MOST_MODELS)]


class TrackedEntry(Record):
    words: Words
    changes: Annotated[
        dict[Text, tuple[Whole, Whole]],
        Field(description="Before and after, by subject and counter: `a2/shields/1`."),
    ]


class TrackedRosters(Versioned):
    system: SystemId
    kind: Literal["tracked-game"]
    game: Name
    event: Text = ""
    started: Annotated[int, Field(strict=True, ge=0, lt=2**33, description="Seconds since 1970.")]
    tracking: TrackingTable = TrackingTable()
    sides: tuple[TrackedSide, TrackedSide]
    done: tuple[TrackedEntry, ...] = ()
    undone: tuple[TrackedEntry, ...] = ()
