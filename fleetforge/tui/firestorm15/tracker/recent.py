"""The few lines under the fleets: the selected piece's markers, and what has just happened."""

from collections.abc import Sequence
from textwrap import wrap

from rich.text import Text

from fleetforge.systems.firestorm15.play.tracker.tracker import Tracker
from fleetforge.tui.common.look import QUIET, fitted, plain

_FIRST_HINT = "Pick a squadron with its number (←→ for the fleet), then press a to attack."


def recent_lines(tracker: Tracker, legend: Text, width: int, height: int) -> Text:
    head = [legend] if legend else []
    room, lines = max(1, height - len(head)), tracker.lines
    newest = tracker.pending_lines or (tracker.done[-1].lines if tracker.done else ())
    older = lines[: len(lines) - len(newest)] if lines else [_FIRST_HINT]
    shown = [plain(line, QUIET) for line in older[-room:]]
    shown += map(plain, packed(newest, width, room))
    return Text("\n").join(fitted(line, width) for line in (*head, *shown[-room:]))


def packed(sentences: Sequence[str], width: int, room: int) -> list[str]:
    """A sentence to a line if they fit; otherwise as many of the last as will, run together."""
    width = max(1, width)
    lines = [line for each in sentences[-room - 1 :] for line in wrap(each, width)]
    if len(lines) <= room:
        return lines
    for count in range(1, len(sentences) + 1):
        if len(more := wrap(" ".join(sentences[-count:]), width)) > room:
            break
        lines = more
    return lines[-room:]
