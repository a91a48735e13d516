"""What a game looked like: frames recorded as it is played, and read back without any rule."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.engine import snapshot
from fleetforge.systems.firestorm15.engine.core.referee import Event
from fleetforge.systems.firestorm15.engine.core.victory import victory_points
from fleetforge.systems.firestorm15.engine.state import SIDES, State
from fleetforge.systems.firestorm15.engine.wording import word
from fleetforge.systems.firestorm15.play.apply_events import apply_event, copy_of
from fleetforge.systems.firestorm15.play.log import ILLEGIBLE
from fleetforge.systems.firestorm15.play.saves import Frame, SavedGame, damaged, read_save

Score = tuple[int, int]

_PIECES = ("ships", "flights")
_UNCHANGING = ("settings", "profile")  # These stand once, in the boundary.


def score_of(state: State) -> Score:
    first, second = (victory_points(state.ships, side) for side in SIDES)
    return first, second


def frame_data(
    before: dict[str, Any] | None, now: dict[str, Any], events: int, score: Score
) -> dict[str, Any]:
    """A Frame, from the states of two boundaries."""
    old = {each["id"]: each for key in _PIECES for each in (before or {}).get(key, ())}
    pieces = {
        str(each["id"]): changed
        for key in _PIECES
        for each in now[key]
        if (changed := _changes(old.get(each["id"], {}), each))
    }
    return {
        "events": events,
        "score": score,
        "table": _changes(before or {}, now),
        "pieces": pieces,
    }


def _changes(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {
        key: value
        for key, value in new.items()
        if key not in (*_PIECES, *_UNCHANGING) and (key not in old or old[key] != value)
    }


class Position(NamedTuple):
    state: State
    score: Score
    events: int  # How many had happened.


class Replay(NamedTuple):
    saved: SavedGame
    positions: list[Position]


def read_replay(path: Path) -> Replay:
    saved = read_save(path)
    try:
        last = snapshot.from_data(saved.boundary_data).state
        positions = _positions(saved.boundary_data, saved.frames)
    except InputError as error:
        raise damaged(path, error) from None
    return Replay(saved.but(events=legible(saved.events, last)), positions)


def _positions(boundary: dict[str, Any], frames: Sequence[Frame]) -> list[Position]:
    state = boundary["state"]
    positions = []
    for frame in frames:
        state = state | {key: frame.table[key] for key in frame.table if key not in _PIECES}
        for key in _PIECES:
            state[key] = [each | frame.pieces.get(str(each["id"]), {}) for each in state[key]]
        whole = snapshot.from_data(boundary | {"state": state})
        positions.append(Position(whole.state, frame.score, frame.events))
    return positions


def legible(events: Sequence[Event], state: State) -> list[Event]:
    """An event that this version cannot word or act out is wrapped up: kept, but not shown."""
    stage = copy_of(state)

    def proved(event: Event) -> Event:
        try:
            word(event, state)
            apply_event(event, stage)
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
            return {"kind": ILLEGIBLE, "stored": event}
        return event

    return [proved(e.get("stored", e) if e.get("kind") == ILLEGIBLE else e) for e in events]
