"""A game's log on standard output."""

from collections.abc import Sequence
from typing import Any

from fleetforge.cli.streams import say
from fleetforge.systems.firestorm15.engine.core.referee import Event
from fleetforge.systems.firestorm15.engine.state import State
from fleetforge.systems.firestorm15.play.log import log_lines
from fleetforge.systems.firestorm15.play.saves import Entered

_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True},
    "heading": {"fg": "cyan"},
    "quiet": {"dim": True},
    "harm": {"fg": "yellow"},
    "loss": {"fg": "red", "bold": True},
}


def print_log(lists: Sequence[Entered], events: Sequence[Event], state: State) -> None:
    for remark in (remark for each in lists for remark in each.remarks):
        say(remark)
    for depth, text, tone in log_lines(events, state):
        if tone == "title":
            say()
        say("  " * depth + text, **_STYLES.get(tone, {}))
