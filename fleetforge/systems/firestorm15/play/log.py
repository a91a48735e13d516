"""The battle log: a game's events as indented lines."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from fleetforge.files.text import printable
from fleetforge.systems.firestorm15.engine.core.referee import Event
from fleetforge.systems.firestorm15.engine.state import State
from fleetforge.systems.firestorm15.engine.wording import word

Tone = Literal["title", "heading", "plain", "quiet", "harm", "loss"]

ILLEGIBLE = "illegible"  # In place of a stored event that this version cannot read.

_TITLES = ("start", "turn", "result")
_HEADINGS = ("activation", "end-phase")
_DETAILS = ("roll", "damage", "hull", "crew", "critical", "effect", "reroll", "shrugged", "wings")
_TONES: dict[str, Tone] = {
    **dict.fromkeys(_TITLES, "title"),
    **dict.fromkeys(_HEADINGS, "heading"),
    **dict.fromkeys(("move", "placed", "roll", "draw"), "quiet"),
    **dict.fromkeys(("hull", "critical", "wings", "crew", "explosion", "ignored"), "harm"),
    "lost": "loss",
}


class LogLine(NamedTuple):
    depth: int
    text: str  # Printable, but not escaped for any markup.
    tone: Tone


def log_lines(events: Iterable[Event], state: State) -> Iterator[LogLine]:
    """A Flight stops wherever it might be shot at; stops where it was not are left out."""
    under = 1
    for event in _joined(events):
        kind = event["kind"]
        under = 1 if kind in _TITLES else 2 if kind in _HEADINGS else under
        depth = 0 if kind in _TITLES else 1 if kind in _HEADINGS else under + (kind in _DETAILS)
        said = "(An event of another version.)" if kind == ILLEGIBLE else word(event, state)
        yield LogLine(depth, printable(said), _TONES.get(kind, "plain"))


def _joined(events: Iterable[Event]) -> list[Event]:
    joined: list[Event] = []
    for event in events:
        last = joined[-1] if joined else {}
        if event["kind"] == "move" and all(
            last.get(k) == event[k] for k in ("kind", "piece", "cause")
        ):
            joined[-1] = {**last, "trail": last["trail"] + event["trail"][1:]}
        else:
            joined.append(event)
    return joined
