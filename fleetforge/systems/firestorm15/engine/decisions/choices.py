"""The board's decisions that are a matter of picking from a list."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from fleetforge.systems.firestorm15.engine.core.decisions import (
    Allotment,
    Answer,
    Choice,
    Decision,
    Namer,
    Steps,
)
from fleetforge.systems.firestorm15.engine.core.victory import ORDERS
from fleetforge.systems.firestorm15.engine.space.geometry import Area


@dataclass(slots=True)
class Pick(Choice):
    """A Choice whose whole-number options are ids. `piece` is what it concerns, if anything."""

    asks: ClassVar[str] = ""
    none: ClassVar[str] = "None"

    piece: int | None = None

    def question(self, name: Namer) -> str:
        return self.asks.format("" if self.piece is None else name(self.piece))

    def label(self, option: Answer, name: Namer) -> str:
        if option is None:
            return self.none
        return name(option) if type(option) is int else Decision.label(self, option, name)


def choose(decision: Choice) -> Steps[Answer]:
    """Nobody is asked when there is only one option."""
    if len(decision.options) == 1:
        return decision.options[0]
    return (yield decision)


class TerrainArea(Pick):
    kind, asks = "terrain-area", "Which quarter of the board do you take?"


@dataclass(slots=True)
class TerrainType(Pick):
    kind, asks, none = "terrain-type", "Place terrain in this area?", "Leave it as it is"

    area: Area = field(kw_only=True)


class DeploymentEdge(Pick):
    kind, asks = "edge", "Which edge of the board is yours?"


class DeployFirst(Pick):
    kind, asks, routine = "deploy-first", "Do you deploy the first squadron?", True


class NextDeployment(Pick):
    kind, asks = "next-deployment", "What deploys next?"


class AdmiralsVessel(Pick):
    kind, asks, routine = "admiral", "Which model carries your Star Admiral?", True
    none = "No Star Admiral"


class ScoutRedeploy(Pick):
    kind, asks, none = "scout", "Scout: redeploy a squadron?", "Leave them all"


class KeepOrder(Pick):
    kind, asks = "order", "Which Order do you play for?"

    def label(self, option: Answer, name: Namer) -> str:
        return ORDERS[option]


class NextActivation(Pick):
    kind, asks = "activate", "Which squadron or Flight activates?"


class CommandedElement(Pick):
    kind, asks = "element", "{} is split. Which is the Commanded Element?"

    def label(self, option: Answer, name: Namer) -> str:
        return ", ".join(map(name, option))


class NewParent(Pick):
    kind, asks = "parent", "{} need a new Parent Model. Which?"


class Launch(Pick):
    kind, asks, none = "launch", "Does {} launch a Flight?", "Launch nothing"


class ShuttleRecipient(Pick):
    kind, asks, routine = "repair-shuttle", "Where does a Repair Shuttle of {} go?", True
    none = "Nowhere"


class MineSource(Pick):
    kind, asks, routine = "mine-launcher", "Which weapon of {} launches the mine?", True

    def label(self, option: Answer, name: Namer) -> str:
        return str(option)


class Vectoring(Pick):
    kind, asks, routine = "vectoring", "Proximity Vectoring: which way does {} edge clear?", True

    def label(self, option: Answer, name: Namer) -> str:
        return f"Toward {option:g} degrees"


class NextWell(Pick):
    kind, asks, routine = "gravity-order", "Which Gravity Well pulls {} first?", True

    def label(self, option: Answer, name: Namer) -> str:
        return f"The well at ({option[0]:g}, {option[1]:g})"


class Intercept(Pick):
    kind, asks, none = "intercept", "Intercept {}?", "Not now"


class Dogfight(Pick):
    kind, asks, none, routine = "dogfight", "Which Flight does {} attack?", "Hold fire", True


class DogfightFire(Pick):
    kind, asks, routine = "dogfight-fire", "Does {} fire in the dogfight?", True


class StartDogfight(DogfightFire):
    asks, routine = "Does {} attack the enemy Flight that touches it?", False


class AttackRun(Pick):
    kind, asks, none = "attack-run", "Which model does {} attack?", "Hold fire"


class CounterMeasures(Pick):
    kind, asks = "counter-measures", "Which squadron does {} jam?"


class NextAttack(Pick):
    """Each option is [target, first ship, its weapon's name]."""

    kind, asks, routine = "next-attack", "Which attack is resolved next?", True

    def label(self, option: Answer, name: Namer) -> str:
        return f"{name(option[1])}'s {option[2]} at {name(option[0])}"


class DisruptorTarget(Pick):
    kind, asks, none = "disruptor", "Make a Disruption Attack on which model?", "Hold fire"


class NextAssault(Pick):
    kind, asks, routine = "next-assault", "Which Boarding Assault is resolved next?", True


class ArriveFirst(Pick):
    kind, asks, routine = "arrive-first", "Do your reserves shunt in before the enemy's?", True


class CallReserve(Pick):
    kind, asks = "call-reserve", "Does {} try to shunt in?"


class UseDirtySecrets(Pick):
    kind, asks = "dirty-secrets", "Does {} use Dirty Secrets now?"


class EnemyDiscard(Pick):
    kind, asks = "enemy-discard", "This is the enemy's hand. Which card is discarded?"


class EffectToClear(Pick):
    kind, asks, routine = "clear-effect", "Which marker is removed from {}?", True


class CounterCard(Pick):
    kind, asks, none = "counter", "Cancel the enemy's {} with a Counter card?", "Let it stand"


@dataclass(slots=True)
class PlayCard(Choice):
    """Each option is None or [card, on]: a ship, a Flight, a squadron, "fleet" or "counter"."""

    kind = "card"

    when: str = ""

    def question(self, name: Namer) -> str:
        return f"Play a Game Card {self.when}?"

    def label(self, option: Answer, name: Namer) -> str:
        if option is None:
            return "No card"
        card, on = option
        if on == "counter":
            return f"{name(card)}, to cancel the enemy's Turn Card"
        return name(card) if on == "fleet" else f"{name(card)} on {name(on)}"


class PlayCardLate(PlayCard):
    """A card that was passed over before the squadron fired, offered between its attacks."""

    routine = True


class Boarders(Allotment):
    kind = "board"

    def question(self, name: Namer) -> str:
        return "Which model does each board?"

    def label(self, option: Answer, name: Namer) -> str:
        return "Does not board" if option is None else name(option)


class DisruptorCrew(Allotment):
    kind, routine = "disruptor-crew", True

    def question(self, name: Namer) -> str:
        return "Which models add to the Disruption Attack?"

    def conflict(self, answer: Sequence[Answer]) -> str | None:
        return None if any(answer) else "At least one model must make the Disruption Attack."


@dataclass(slots=True)
class Discard(Allotment):
    """`pieces` are the cards in hand."""

    kind, routine = "discard", True

    limit: int

    def question(self, name: Namer) -> str:
        return f"Which cards do you discard before drawing up to {self.limit}?"

    def label(self, option: Answer, name: Namer) -> str:
        return "Discard" if option else "Keep"

    def conflict(self, answer: Sequence[Answer]) -> str | None:
        kept = len(answer) - sum(answer)
        return f"Hand Size: you may keep {self.limit}, not {kept}." if kept > self.limit else None
