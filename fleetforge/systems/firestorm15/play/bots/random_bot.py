"""A player that does anything legal, to test the rules and to measure other bots against."""

from fleetforge.systems.firestorm15.dice.sources import SeededDice
from fleetforge.systems.firestorm15.engine.core.decisions import Answer, Decision
from fleetforge.systems.firestorm15.engine.game import View


class RandomBot:
    def __init__(self, seed: int = 0, side: int = 0) -> None:
        self.dice = SeededDice(seed, f"bot/{side}")

    def answer(self, decision: Decision, view: View) -> Answer:
        return decision.random_answer(self.dice)
