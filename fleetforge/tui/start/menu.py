"""The start screen's menu. Each entry imports what it needs when it is chosen."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, NamedTuple

from fleetforge.tui.common.flows import current_app

if TYPE_CHECKING:
    from fleetforge.app.editor import ListEditor
    from fleetforge.app.workspace import Workspace


class MenuEntry(NamedTuple):
    key: str
    label: str
    detail: str
    run: Callable[["Workspace"], Awaitable["ListEditor | None"]]  # Gives a fleet to build, if any.


async def _new(workspace: "Workspace") -> "ListEditor | None":
    from fleetforge.tui.builder.terms import new_fleet

    return await new_fleet(workspace)


async def _open(workspace: "Workspace") -> "ListEditor | None":
    from fleetforge.tui.builder.opening import pick_and_open

    return await pick_and_open(workspace)


async def _paste(workspace: "Workspace") -> "ListEditor | None":
    from fleetforge.tui.builder.opening import open_pasted

    return await open_pasted(None, workspace)


async def _import_community_data(workspace: "Workspace") -> None:
    from fleetforge.tui.start.importing import import_community_data

    await import_community_data(workspace.library)


async def _other_games(workspace: "Workspace") -> "ListEditor | None":
    from fleetforge.tui.start.other_games import choose_game

    return await choose_game(workspace)


async def _enter_cards(_: "Workspace") -> None:
    from fleetforge.tui.firestorm15.editor.entry import enter_my_cards

    await enter_my_cards(current_app())


async def _open_pack(_: "Workspace") -> None:
    from fleetforge.tui.firestorm15.editor.entry import open_club_pack

    await open_club_pack(current_app())


async def _track(workspace: "Workspace") -> None:
    from fleetforge.tui.start.tracking import track_a_game

    await track_a_game(workspace)


async def _desk(_: "Workspace") -> None:
    from fleetforge.tui.desk.screen import open_desk

    await open_desk(current_app())


async def _saved_games(_: "Workspace") -> None:
    from fleetforge.tui.firestorm15.game.starting import open_saved_game

    await open_saved_game()


MENU = {
    "Fleets": (
        MenuEntry(
            "n", "New fleet", "Choose a faction, a game type, the points and a catalogue.", _new
        ),
        MenuEntry(
            "o",
            "Open a file",
            "A fleet, a session, or a list in a text file, a mail or a document.",
            _open,
        ),
        MenuEntry(
            "v", "Paste a list", "From a forum, a mail or BattleScribe, or typed freely.", _paste
        ),
        MenuEntry(
            "a",
            "Another game",
            "The 2nd edition, Star Wars: Armada and others: import one, or build for it.",
            _other_games,
        ),
    ),
    "Real figures (Firestorm 1.5)": (
        MenuEntry(
            "i",
            "Import the community data",
            "Some 200 real ships from the BattleScribe files: 2nd edition figures.",
            _import_community_data,
        ),
        MenuEntry(
            "e", "Enter my cards", "Type in the printed cards from your own boxes.", _enter_cards
        ),
        MenuEntry(
            "p",
            "Open my club's pack",
            "Install the cards that someone else entered, from a file or a URL.",
            _open_pack,
        ),
    ),
    "Games and events": (
        MenuEntry("g", "Saved games", "Go on with a game, or replay a finished one.", _saved_games),
        MenuEntry(
            "t", "Track a table game", "Keep the damage and score of real miniatures.", _track
        ),
        MenuEntry("d", "Organiser's desk", "Check and settle a whole event's lists.", _desk),
    ),
}
