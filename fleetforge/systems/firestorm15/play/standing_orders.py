"""What players have said in advance, so that they need not be asked."""

from dataclasses import dataclass, field

from fleetforge.systems.firestorm15.engine.core.command import (
    Cloak,
    EnergyTransfer,
    SectorShielding,
)
from fleetforge.systems.firestorm15.engine.core.decisions import Answer, Decision, IllegalAnswer
from fleetforge.systems.firestorm15.engine.decisions.placing import DropMine
from fleetforge.systems.firestorm15.engine.rules.movement import active_ships
from fleetforge.systems.firestorm15.engine.state import Model, State

ShipOrder = Cloak | EnergyTransfer | SectorShielding
"""What is put to each ship of a squadron in turn, and usually answered alike."""

Topic = tuple[int, str]  # A side, and a kind of decision.


def topic_of(decision: Decision) -> Topic:
    return decision.player, decision.kind


def asked_next(state: State, decision: ShipOrder) -> list[Model]:
    """The ships of the squadron to which the same question has yet to be put."""
    ships = active_ships(state)
    later = ships[[each.id for each in ships].index(decision.ship) + 1 :]
    if isinstance(decision, Cloak):
        return [each for each in later if each.profile.cloak]
    return [each for each in later if decision.kind in each.profile.mars]


@dataclass(slots=True)
class StandingOrders:
    # For the whole game.
    ask_routine: bool = False
    left_to_computer: set[Topic] = field(default_factory=set)
    # Until the step ends.
    also_ask: set[str] = field(default_factory=set)  # Routine kinds.
    _queued: dict[Topic, list[Answer]] = field(default_factory=dict)
    _alike: dict[Topic, str] = field(default_factory=dict)

    def asks(self, decision: Decision) -> bool:
        if topic_of(decision) in self.left_to_computer or self.answers_for(decision):
            return False
        if not decision.routine or self.ask_routine or decision.kind in self.also_ask:
            return True
        # A mine may be dropped at any time, so it is offered only where one would do good.
        return isinstance(decision, DropMine) and decision.default is not None

    def ask_more(self) -> None:
        """First whatever was left to the computer; then routine decisions, or no longer."""
        if self.left_to_computer:
            self.left_to_computer.clear()
        else:
            self.ask_routine = not self.ask_routine

    def queue(self, decision: Decision, answers: list[Answer]) -> None:
        """For the next decisions of this one's kind, each where it is legal."""
        self._queued[topic_of(decision)] = answers

    def answer_alike(self, decision: ShipOrder, answer: Answer) -> None:
        # By its wording, since the same weapon has another number on another card.
        self._alike[topic_of(decision)] = decision.label(answer, str)

    def answers_for(self, decision: Decision) -> list[Answer]:
        topic = topic_of(decision)
        if isinstance(decision, ShipOrder) and (said := self._alike.get(topic)):
            return [each for each in decision.options if decision.label(each, str) == said]
        return [each for each in self._queued.get(topic, ()) if _is_legal(decision, each)]

    def use(self, decision: Decision, answer: Answer) -> None:
        if answer in (queued := self._queued.get(topic_of(decision), [])):
            queued.remove(answer)

    def take_back(self, decision: Decision) -> None:
        self._queued.pop(topic_of(decision), None)
        self._alike.pop(topic_of(decision), None)

    def end_step(self) -> None:
        self.also_ask, self._queued, self._alike = set(), {}, {}


def _is_legal(decision: Decision, answer: Answer) -> bool:
    try:
        decision.check(answer)
    except IllegalAnswer:
        return False
    return True
