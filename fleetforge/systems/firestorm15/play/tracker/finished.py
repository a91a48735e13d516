"""A tracked game's result, in the form that the organiser's desk takes."""

from fleetforge.core.finished_game import FinishedGame, FinishedSide
from fleetforge.systems.firestorm15.play.tracker.tally import Tally


def finished_game(tally: Tally) -> FinishedGame:
    """The result as it would be if the game ended now."""
    winner, margin, scores = tally.result
    first, second = (
        FinishedSide(
            player=(tally.reports[side].fleet.player or "").strip() or None,
            seal=tally.reports[side].seal,
            score=scores[side],
            won=winner == side,
            conceded=tally.sides[side].conceded and winner != side,  # If both did, points decide.
        )
        for side in (0, 1)
    )
    outcome = None if winner is None else margin.label
    return FinishedGame(kind="result", sides=(first, second), outcome=outcome)
