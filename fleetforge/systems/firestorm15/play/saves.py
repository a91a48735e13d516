"""A saved game: the state at the last boundary, the answers since, and all that has happened."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, SkipValidation

from fleetforge.core.verdict_records import Verdict
from fleetforge.errors import InputError
from fleetforge.files.documents import parse, validated
from fleetforge.files.record import Flag, Record, Versioned
from fleetforge.files.text import read_text
from fleetforge.systems.firestorm15.engine.snapshot import Snapshot
from fleetforge.systems.firestorm15.ids import FIRESTORM_15, Firestorm15Id

KIND = "saved-game"

Seat = Literal["person", "easy", "good"]
Count = Annotated[int, Field(strict=True, ge=0)]
Side = Annotated[int, Field(strict=True, ge=0, le=1)]

# Answers are left out of the checksum, because the rules judge each of them afresh.
_SUMMED = ("boundary", "events", "frames")


class Frame(Record):
    """The table at one boundary, as what differs from the frame before."""

    events: Annotated[Count, Field(description="How many events had happened.")]
    score: tuple[Count, Count]
    table: Annotated[dict[str, Any], Field(description="Changed keys of the state.")] = {}
    pieces: Annotated[
        dict[str, dict[str, Any]], Field(description="Changed keys of ships and Flights, by id.")
    ] = {}


class Given(Record):
    """An answer, and the decision that it was for."""

    kind: str
    player: Side
    answer: Any
    asked: Annotated[Flag, Field(description="A person gave it, and may take it back.")] = False


class Entered(Record):
    """How a list was judged when the game began."""

    name: str
    verdict: Verdict
    remarks: tuple[str, ...] = ()


class SavedGame(Versioned):
    system: Firestorm15Id = FIRESTORM_15
    kind: Literal["saved-game"]
    seats: tuple[Seat, Seat]
    lists: tuple[Entered, Entered]
    ask_routine: Flag = False
    left_to_computer: Annotated[
        tuple[tuple[Side, str], ...],
        Field(description="Kinds of decision that a person does not wish to be asked."),
    ] = ()
    checksum: Annotated[str, Field(description="Of `boundary`, `events` and `frames`.")]
    answers: tuple[Given, ...] = ()
    # Plain data, which the engine validates when it restores the game.
    boundary: SkipValidation[Snapshot]
    events: list[dict[str, Any]]
    frames: Annotated[list[Frame], Field(min_length=1)]

    @property
    def boundary_data(self) -> dict[str, Any]:
        return self.boundary  # type: ignore[return-value]

    def latest(self, key: str) -> Any:
        """A key of the state, such as `turn`, as the last frame has it."""
        return next((each.table[key] for each in reversed(self.frames) if key in each.table), None)

    @property
    def finished(self) -> bool:
        return self.latest("result") is not None


def checksum(data: dict[str, Any]) -> str:
    """The same however a tool lays the JSON out, orders its keys or writes 6.0."""
    text = json.dumps([data.get(key) for key in _SUMMED], sort_keys=True, separators=(",", ":"))
    for end in ",]}":
        text = text.replace(f"-0.0{end}", f"0{end}").replace(f".0{end}", end)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def save_text(body: dict[str, Any]) -> str:
    """`body` has every key of a SavedGame but those of its heading."""
    head = {
        "format": SavedGame.FORMAT,
        "system": FIRESTORM_15,
        "kind": KIND,
        "checksum": checksum(body),
    }
    return json.dumps(head | body, separators=(",", ":")) + "\n"


def read_save(path: Path) -> SavedGame:
    text, place = read_text(path), str(path)
    data = parse(text, "json", place) if text.lstrip().startswith("{") else {}
    data = {key.lower(): value for key, value in data.items()}
    if data.get("kind") != KIND:
        raise InputError(f"{place}: this is not a saved game.")
    saved = validated(SavedGame, data, place)
    if saved.checksum != checksum(data):
        raise damaged(place, "it no longer matches its checksum")
    counts = [each.events for each in saved.frames]
    if counts != sorted(counts) or counts[-1] > len(saved.events):
        raise damaged(place, "its frames and its events disagree")
    return saved.but(answers=(*saved.answers, *_journalled(path, text)))


def journal_of(path: Path) -> Path:
    """Where the answers go that were given since a save was last written whole."""
    return path.with_name(f"{path.name}.journal")


def journal_heading(text: str) -> str:
    """A journal's first line, which ties it to one writing of its save."""
    return hashlib.sha256(text.encode()).hexdigest() + "\n"


def _journalled(path: Path, text: str) -> Iterator[Given]:
    """The answers in a save's journal, up to a line that a kill cut short."""
    with suppress(InputError):
        heading, *lines = read_text(journal_of(path)).splitlines(keepends=True) or [""]
        for line in lines if heading == journal_heading(text) else ():
            yield validated(Given, parse(line, "json", str(path)), str(path))


def damaged(place: object, cause: object) -> InputError:
    return InputError(f"{place}: the save is damaged: {str(cause).rstrip('.')}.")
