"""What a bot is, and a game played between two of them."""

from collections.abc import Sequence
from typing import Protocol

from fleetforge.systems.firestorm15.engine.core.decisions import Answer, Decision
from fleetforge.systems.firestorm15.engine.core.victory import Result
from fleetforge.systems.firestorm15.engine.game import Game, View


class Bot(Protocol):
    def answer(self, decision: Decision, view: View) -> Answer:
        """A legal answer, from nothing but the decision and what its side may see."""


def play_to_end(game: Game, bots: Sequence[Bot]) -> Result:
    views = [game.view(0), game.view(1)]
    while (decision := game.pending) is not None:
        game.submit(bots[decision.player].answer(decision, views[decision.player]))
    assert game.result is not None
    return game.result
