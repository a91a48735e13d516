"""Opening the table tracker from the start screen."""

import contextlib
from pathlib import Path

from rich.text import Text

from fleetforge.app.recent import RecentFleet, recent_fleets
from fleetforge.app.workspace import Workspace
from fleetforge.core.context import Context
from fleetforge.core.tracking import store as tracked
from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.play.loading import Entrant, load_entrant
from fleetforge.systems.firestorm15.play.tracker import saving
from fleetforge.tui.common.dialogs import Ask, Choose, Message, confirm
from fleetforge.tui.common.flows import current_app
from fleetforge.tui.common.look import QUIET, line
from fleetforge.tui.common.pickers import pick_file
from fleetforge.tui.firestorm15.tracker.screen import TrackerScreen

_TITLE = "Track a game at the table"
_NEW, _SAVED = "Start with two lists", "Open a tracked game's file"


async def track_a_game(context: Context) -> None:
    if store := await _chosen_game(context):
        await current_app().push_screen_wait(TrackerScreen(store))
        if store.problem:
            await Message("The game was not saved", store.problem, error=True).ask()


async def _chosen_game(context: Context) -> saving.TrackedGameStore | None:
    ways: list[tuple[str | Text, saving.TrackedGameStore | str]] = [(_NEW, _NEW), (_SAVED, _SAVED)]
    with contextlib.suppress(InputError):
        latest = saving.resume(tracked.latest())
        if not latest.tracker.tally.progress.over:
            ways.insert(0, (f"Go on with {_described(latest)}", latest))
    way = await Choose(_TITLE, ways).ask()
    if way == _NEW:
        return await _new_game(context)
    if isinstance(way, str):
        path = await pick_file(current_app(), _SAVED)
        return saving.resume(path) if path else None
    return way


def _described(store: saving.TrackedGameStore) -> str:
    tally = store.tracker.tally
    return f"{' v '.join(side.name for side in tally.sides)}, turn {tally.progress.turn}"


async def _new_game(context: Context) -> saving.TrackedGameStore | None:
    entrants = []
    for title in ("The first player's list", "The second player's list"):
        if (entrant := await _entrant(title, context)) is None:
            return None
        entrants.append(entrant)
    store = saving.start(entrants)
    if not store.tracker.done:
        return store
    answer = await Ask("A game is in hand", _described(store), "Go on", "New game").ask()
    return saving.start(entrants, new=True) if answer == "New game" else store if answer else None


async def _entrant(title: str, context: Context) -> Entrant | None:
    if (chosen := await _list_file(title, context)) is None:
        return None
    entrant = load_entrant(Path(chosen.file), chosen.context(context), allow_illegal=True)
    errors = "\n".join(each.message for each in entrant.report.errors)
    if errors and not await confirm(f"{entrant.force.name} is illegal", errors, "Play anyway"):
        return None
    return entrant


async def _list_file(title: str, context: Context) -> RecentFleet | None:
    recent = [(_listed(Path(each.file)), each) for each in recent_fleets(Workspace(context))]
    choices: list[tuple[str | Text, RecentFleet | str]] = [*recent, ("Another file...", "browse")]
    chosen = await Choose(title, choices).ask() if recent else "browse"
    if not isinstance(chosen, str):
        return chosen
    path = await pick_file(current_app(), title)
    return RecentFleet.model_construct(file=str(path)) if path else None


def _listed(path: Path) -> Text:
    return line(path.name) + line(f"  {path.parent}", QUIET)
