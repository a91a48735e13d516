"""The builder's `S`: choose an opponent and start, or look in on the games under way."""

from asyncio import to_thread
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from rich.text import Text
from textual.app import App

from fleetforge.core.context import Context
from fleetforge.files import places
from fleetforge.systems.firestorm15.play.loading import Entrant, admit, load_entrant
from fleetforge.systems.firestorm15.play.simulation.gauntlet import Gauntlet, duel, gauntlet
from fleetforge.systems.firestorm15.rules.report import FleetReport
from fleetforge.tui.common.dialogs import Choose
from fleetforge.tui.common.flows import current_app
from fleetforge.tui.common.look import QUIET, line
from fleetforge.tui.common.pickers import pick_file, pick_folder
from fleetforge.tui.firestorm15.simulation.screen import SimulationScreen
from fleetforge.tui.firestorm15.simulation.trial import Trial

_LENGTHS = {200: "to within 7%", 1000: "to within 3%", 5000: "to within 1.4%", 40: "a quick look"}
_LATEST: "WeakKeyDictionary[App[Any], Trial]" = WeakKeyDictionary()


async def simulate_from_builder(report: FleetReport, folder: Path | None = None) -> None:
    """An illegal list may be tried too, and the results say that it is one."""
    app, own = current_app(), admit(report, report.fleet.title, allow_illegal=True)
    trial = _LATEST.get(app) or await _new_trial(own, folder)
    while trial:
        if trial is not (last := _LATEST.get(app)):
            if last:
                last.simulation.stop()
            _LATEST[app] = trial
            trial.start(app)
        is_stale = trial.lists.own.report.seal != report.seal
        wanted = await app.push_screen_wait(SimulationScreen(trial, is_stale))
        if wanted is None:
            return
        trial = _again(trial, own) if wanted == "again" else await _new_trial(own, folder) or trial


def _again(trial: Trial, own: Entrant) -> Trial:
    pairings = [duel(own, each).pairings[0] for each in trial.lists.opponents]
    return Trial(trial.lists._replace(own=own, pairings=pairings), trial.simulation.games, trial)


async def _new_trial(own: Entrant, folder: Path | None) -> Trial | None:
    if (lists := await _pick_opponents(own, folder)) is None:
        return None
    choices: list[tuple[str | Text, int]] = [
        (line(f"{games:>5,}") + line(f"  {worth}", QUIET), games)
        for games, worth in _LENGTHS.items()
    ]
    games = await Choose("How many games in all?", choices).ask()
    return Trial(lists, -(-games // len(lists.opponents))) if games else None


async def _pick_opponents(own: Entrant, folder: Path | None) -> Gauntlet | None:
    examples = await to_thread(_folder, own, places.bundled("examples") / "fleets")
    choices: list[tuple[str | Text, Entrant | str]] = [("All the example fleets", "examples")]
    choices += [
        (line(each.force.name) + line(f"  {each.force.faction}, {each.report.points}", QUIET), each)
        for each in examples.opponents
    ]
    choices += [("A list in a file…", "file"), ("Every list in a folder…", "folder")]
    chosen, app = await Choose("Simulate against which fleet?", choices).ask(), current_app()
    if isinstance(chosen, Entrant):
        return duel(own, chosen)
    if chosen == "file" and (path := await pick_file(app, "The other fleet", folder)):
        return duel(own, await to_thread(load_entrant, path, _context(own), True))
    if chosen == "folder" and (path := await pick_folder(app, "A folder of lists", folder)):
        return await to_thread(_folder, own, path)
    return examples if chosen == "examples" else None


def _context(own: Entrant) -> Context:
    """A typed list that names no game or limit is taken to be for the same as this one."""
    mfv = own.report.mfv
    return Context(game=own.report.game, mfv=mfv if isinstance(mfv, int) else None)


def _folder(own: Entrant, path: Path) -> Gauntlet:
    return gauntlet(own, path, _context(own), allow_illegal=True)
