"""Opening a tracker: from the start screen, and on the screen that suits its game."""

from pathlib import Path

from rich.text import Text
from textual.screen import Screen

from fleetforge.app.recent import RecentFleet, recent_fleets
from fleetforge.app.tracking import resume_game, saved_games, start_game
from fleetforge.app.workspace import Workspace
from fleetforge.core.registry import DEFAULT_SYSTEM
from fleetforge.core.report import Report
from fleetforge.core.tracking.protocol import GameAtTable
from fleetforge.reading.loading import load
from fleetforge.tui.common.dialogs import Ask, Choose, Message, confirm
from fleetforge.tui.common.flows import current_app
from fleetforge.tui.common.look import QUIET, line
from fleetforge.tui.common.pickers import pick_file
from fleetforge.tui.tracker.screen import CountersScreen

_TITLE = "Track a game at the table"
_NEW, _SAVED = "Start with two lists", "Open a tracked game's file"


def screen_for(game: GameAtTable) -> Screen[None]:
    if game.fleets[0].system != DEFAULT_SYSTEM:
        return CountersScreen(game)
    from fleetforge.tui.firestorm15.tracker.starting import own_screen

    return own_screen(game)


async def track_a_game(workspace: Workspace) -> None:
    if game := await _chosen_game(workspace):
        await current_app().push_screen_wait(screen_for(game))
        if game.file.problem:
            await Message("The game was not saved", game.file.problem, error=True).ask()


async def _chosen_game(workspace: Workspace) -> GameAtTable | None:
    ways: list[tuple[str | Text, GameAtTable | str]] = [(_NEW, _NEW), (_SAVED, _SAVED)]
    latest = next(saved_games(workspace), None)
    if latest and not latest.file.summary.is_over:
        ways.insert(0, (f"Go on with {latest.file.summary.words}", latest))
    way = await Choose(_TITLE, ways).ask()
    if way == _NEW:
        return await _new_game(workspace)
    if isinstance(way, str):
        path = await pick_file(current_app(), _SAVED)
        return resume_game(workspace, path) if path else None
    return way


async def _new_game(workspace: Workspace) -> GameAtTable | None:
    reports = []
    for title in ("One player's list", "The other player's list"):
        if (report := await _report(title, workspace)) is None:
            return None
        reports.append(report)
    game = start_game(workspace, reports)
    if not game.file.summary.is_begun:
        return game
    answer = await Ask("A game is in hand", game.file.summary.words, "Go on", "New game").ask()
    if answer == "New game":
        return start_game(workspace, reports, new=True)
    return game if answer else None


async def _report(title: str, workspace: Workspace) -> Report | None:
    if (chosen := await _list_file(title, workspace)) is None:
        return None
    path, context = Path(chosen.file), chosen.context(workspace.context)
    if (report := load(path, context).report).system == DEFAULT_SYSTEM:
        from fleetforge.tui.firestorm15.tracker.starting import admitted

        report = admitted(path, context)
    errors = "\n".join(each.message for each in report.errors)
    if errors and not await confirm(f"{report.fleet.title} is illegal", errors, "Play anyway"):
        return None
    return report


async def _list_file(title: str, workspace: Workspace) -> RecentFleet | None:
    recent = [(_listed(Path(each.file)), each) for each in recent_fleets(workspace)]
    choices: list[tuple[str | Text, RecentFleet | str]] = [*recent, ("Another file...", "browse")]
    chosen = await Choose(title, choices).ask() if recent else "browse"
    if not isinstance(chosen, str):
        return chosen
    path = await pick_file(current_app(), title)
    return RecentFleet.model_construct(file=str(path)) if path else None


def _listed(path: Path) -> Text:
    return line(path.name) + line(f"  {path.parent}", QUIET)
