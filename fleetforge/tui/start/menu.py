"""The start screen's menu. Each entry imports what it needs when it is chosen."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from fleetforge.formats.loading import Context
    from fleetforge.tui.builder.bench import Bench


class Entry(NamedTuple):
    key: str
    label: str
    detail: str
    run: Callable[["Context"], Awaitable["Bench | None"]]  # Gives a fleet to build, if any.


async def _new(context: "Context") -> "Bench | None":
    from fleetforge.tui.builder.terms import new_fleet

    return await new_fleet(context)


async def _open(context: "Context") -> "Bench | None":
    from fleetforge.tui.builder.opening import pick_and_open

    return await pick_and_open(context)


async def _paste(context: "Context") -> "Bench | None":
    from fleetforge.tui.builder.opening import open_pasted

    return await open_pasted(None, context)


MENU = {
    "Fleets": (
        Entry("n", "New fleet", "Choose a faction, a game type, the MFV and a catalogue.", _new),
        Entry(
            "o",
            "Open a file",
            "A fleet, a session, or a list in a text file, a mail or a document.",
            _open,
        ),
        Entry(
            "v", "Paste a list", "From a forum, a mail or BattleScribe, or typed freely.", _paste
        ),
    ),
}
