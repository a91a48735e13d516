"""Keeping the damage and the score of a game with miniatures, in any game.

A front draws `game.view()`, and passes the moves in it back to `game.make`. See
`core/tracking/view.py`.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from fleetforge.app.workspace import Workspace
from fleetforge.core.finished_game import result_code
from fleetforge.core.registry import DEFAULT_SYSTEM, REGISTRY
from fleetforge.core.report import Report
from fleetforge.core.system import capability, system_of
from fleetforge.core.tracking import store
from fleetforge.core.tracking.protocol import GameAtTable, KeepsScore
from fleetforge.errors import InputError
from fleetforge.files.words import listed


def start_game(
    workspace: Workspace, reports: Sequence[Report], *, path: Path | None = None, new: bool = False
) -> GameAtTable:
    """The unfinished game of two lists, unless `new`; otherwise a fresh one, legal or not."""
    require_one_game(reports)
    return _keeper(reports[0].system).start_tracking(reports, path, new, workspace.home)


def require_one_game(reports: Sequence[Report]) -> None:
    games = dict.fromkeys((each.system, _game_of(each)) for each in reports)
    if len(games) > 1:
        names = listed(name for _, name in games)
        raise InputError(f"The lists are of different games: {names}.")


def resume_game(workspace: Workspace, path: Path | None = None) -> GameAtTable:
    """The game in a file, or the latest one."""
    path = path or store.latest(workspace.home)
    data, _ = store.read_tracked(path)
    system = next(
        (str(v).lower() for k, v in data.items() if k.lower() == "system"), DEFAULT_SYSTEM
    )
    if system not in REGISTRY:
        raise InputError(f'{path}: "{system[:60]}" is no game that this fleetforge knows.')
    return _keeper(system).resume_tracking(path, workspace.home)


def saved_games(workspace: Workspace) -> Iterator[GameAtTable]:
    """The games that can be resumed, the newest first. Each is read when it is reached."""
    for path in store.tracked_files(workspace.home):
        with suppress(InputError):
            yield resume_game(workspace, path)


def code_of(game: GameAtTable) -> str | None:
    """The result code that the tournament desk takes, once the game is over."""
    return result_code(game.file.result) if game.file.summary.is_over else None


def _game_of(report: Report) -> str:
    return system_of(report.system).words(report.catalogue).game


def _keeper(system: str) -> KeepsScore:
    keeper: KeepsScore = capability(system, KeepsScore, "Tracking")
    return keeper
