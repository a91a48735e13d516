"""A tracked game's result, in the form that the organiser's desk takes."""

from pathlib import Path

from fleetforge.core.finished_game import FinishedGame, FinishedSide
from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.play.tracker.saving import resume
from fleetforge.systems.firestorm15.play.tracker.tally import Tally


def tracked_result(path: Path) -> FinishedGame:
    """The result in a tracker's file, which is only read."""
    tally = resume(path).tracker.tally
    if not tally.progress.over:
        raise InputError(f"{path}: this game is not over. End it in the tracker first.")
    return finished_game(tally)


def finished_game(tally: Tally) -> FinishedGame:
    """The result as it would be if the game ended now."""
    winner, margin, scores = tally.result
    first, second = (
        FinishedSide(
            player=(tally.reports[side].fleet.player or "").strip() or None,
            seal=tally.reports[side].seal,
            score=scores[side],
            won=winner == side,
            conceded=tally.sides[side].conceded,
        )
        for side in (0, 1)
    )
    outcome = None if winner is None else margin.label
    return FinishedGame(kind="result", sides=(first, second), outcome=outcome)
