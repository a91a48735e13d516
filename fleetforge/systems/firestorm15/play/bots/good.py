"""The good opponent: for each kind of decision, the tactic that answers it."""

from collections.abc import Callable
from typing import Any

from fleetforge.systems.firestorm15.engine.core.decisions import Answer, Decision
from fleetforge.systems.firestorm15.engine.game import View
from fleetforge.systems.firestorm15.play.bots import (
    assaults,
    captain,
    cards,
    command,
    deployment,
    gunnery,
    mines,
    wings,
)

_TACTICS: dict[str, Callable[[Any, View], Answer]] = {
    "order": command.keep_order,
    "deploy": deployment.deploy,
    "activate": command.next_activation,
    "cloak": command.cloak,
    "energy-transfer": command.energy_transfer,
    "sector-shielding": command.sector_shielding,
    "disruptor": command.disruptor_target,
    "move": captain.move,
    "drop-mine": mines.drop,
    "fire": gunnery.declare_fire,
    "board": assaults.send_boarders,
    "fly": wings.fly,
    "dogfight": wings.dogfight,
    "attack-run": wings.attack_run,
    "card": cards.play,
    "counter": cards.counter,
    "discard": cards.discard,
    "enemy-discard": cards.enemy_discard,
}


class GoodBot:
    """Each answer follows from the decision and the view alone, so it can take over at any point.

    A decision with no tactic here takes its default, which the engine works out from the odds:
    Defensive Fire, the Admiral's re-rolls, interceptions and repairs among them.
    """

    def answer(self, decision: Decision, view: View) -> Answer:
        tactic = _TACTICS.get(decision.kind)
        return tactic(decision, view) if tactic else decision.default
