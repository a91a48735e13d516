"""Starting a game from the builder, and opening a saved one from the start screen."""

import time
from itertools import islice
from pathlib import Path

from rich.text import Text

from fleetforge.core.context import Context
from fleetforge.errors import InputError
from fleetforge.files import places
from fleetforge.systems.firestorm15.play.autosave import SaveFile, saved_games
from fleetforge.systems.firestorm15.play.history import read_replay
from fleetforge.systems.firestorm15.play.loading import Entrant, admit, load_entrant
from fleetforge.systems.firestorm15.play.match import Match
from fleetforge.systems.firestorm15.play.saves import SavedGame, read_save
from fleetforge.systems.firestorm15.play.terms import Wishes, settings_for
from fleetforge.systems.firestorm15.rules.report import FleetReport
from fleetforge.tui.common.dialogs import Choose, confirm
from fleetforge.tui.common.flows import current_app
from fleetforge.tui.common.look import QUIET, fitted, line
from fleetforge.tui.firestorm15.game.dialogs import pick_seats
from fleetforge.tui.firestorm15.game.replay import ReplayScreen
from fleetforge.tui.firestorm15.game.screen import GameScreen

_MOST_LISTED = 20
_WIDTH = 62
_GAMES = {
    "The usual game": Wishes(),
    "Open space: no terrain": Wishes(terrain=0),
    "With Orders": Wishes(orders="open"),
    "With Game Cards": Wishes(game_cards=True),
    "With Orders and Game Cards": Wishes(orders="open", game_cards=True),
    "With secret Orders and Game Cards": Wishes(orders="secret", game_cards=True),
}


async def play_from_builder(report: FleetReport) -> None:
    own = admit(report, report.fleet.title, allow_illegal=True)
    enemy = await _pick_opponent(own) if await _may_play(own) else None
    if enemy is None or (enemy is not own and not await _may_play(enemy)):
        return
    entrants = [own, enemy]
    names = [each.force.name for each in entrants]
    if not (seats := await pick_seats(names, ("person", "good"))):
        return
    if wishes := await Choose("Which game?", _games_for(entrants)).ask():
        settings, file = settings_for(entrants, wishes), SaveFile.for_new_game(names)
        match = Match.start(entrants, settings, None, seats, file)
        await current_app().push_screen_wait(GameScreen(match))


async def _may_play(entrant: Entrant) -> bool:
    report = entrant.report
    said = "\n".join([report.terms, *(each.message for each in report.errors)])
    return report.legal or await confirm(f"{entrant.force.name} is illegal", said, "Play anyway")


async def _pick_opponent(own: Entrant) -> Entrant | None:
    from fleetforge.tui.common.pickers import pick_file

    context = Context.of()
    paths = sorted((places.bundled("examples") / "fleets").glob("*.toml"))
    examples = [load_entrant(each, context, allow_illegal=True) for each in paths]
    choices: list[tuple[str | Text, Entrant | str]] = [(_listed(e), e) for e in examples]
    choices += [("The same fleet", own), ("A list in a file…", "file")]
    chosen = await Choose("Against which fleet?", choices).ask()
    if not isinstance(chosen, str):
        return chosen
    path = await pick_file(current_app(), "The other fleet")
    return load_entrant(path, context, allow_illegal=True) if path else None


def _listed(entrant: Entrant) -> Text:
    label = line(entrant.force.name) + line(f"  {entrant.force.faction}", QUIET)
    return fitted(label, _WIDTH, str(entrant.report.points))


def _games_for(entrants: list[Entrant]) -> list[tuple[str | Text, Wishes]]:
    """Those that the lists' game type and event allow."""
    settings_for(entrants)
    allowed: list[tuple[str | Text, Wishes]] = []
    for label, wishes in _GAMES.items():
        try:
            settings_for(entrants, wishes)
        except InputError:
            continue
        allowed.append((label, wishes))
    return allowed


async def open_saved_game() -> None:
    """An unfinished game is resumed, and a finished one replayed."""
    from fleetforge.tui.common.pickers import pick_file

    app = current_app()
    choices: list[tuple[str | Text, Path | str]] = [
        (_summary(path, saved), path) for path, saved in islice(saved_games(), _MOST_LISTED)
    ]
    text = "" if choices else "There are none yet. In the builder, g starts a game."
    chosen = await Choose("Saved games", [*choices, ("A file…", "file")], text=text).ask()
    if path := await pick_file(app, "A saved game") if isinstance(chosen, str) else chosen:
        if read_save(path).finished:
            await app.push_screen_wait(ReplayScreen(read_replay(path)))
        else:
            await app.push_screen_wait(GameScreen(Match.resume(path)))


def _summary(path: Path, saved: SavedGame | InputError) -> Text:
    if isinstance(saved, InputError):
        return fitted(line(path.name, QUIET), _WIDTH, "unreadable")
    turn, (first, second) = saved.latest("turn"), saved.frames[-1].score
    stage = "over" if saved.finished else f"turn {turn}" if turn else "setup"
    day = time.strftime("%d %b", time.localtime(path.stat().st_mtime))
    names = " v ".join(each.name for each in saved.lists)
    return fitted(line(names), _WIDTH, line(f"{first}:{second}  {stage}  {day}", QUIET))
