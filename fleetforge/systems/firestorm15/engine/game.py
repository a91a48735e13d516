"""The one door into a game: `pending` is the question, and `submit` takes its answer."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.dice.sources import Dice, SeededDice
from fleetforge.systems.firestorm15.engine import snapshot
from fleetforge.systems.firestorm15.engine.battle import Battle, GameOver, Secrets
from fleetforge.systems.firestorm15.engine.core.decisions import (
    Answer,
    Decision,
    IllegalAnswer,
    Steps,
)
from fleetforge.systems.firestorm15.engine.core.referee import Event
from fleetforge.systems.firestorm15.engine.core.victory import Result
from fleetforge.systems.firestorm15.engine.forces import Force
from fleetforge.systems.firestorm15.engine.initial_state import ignored_rules, initial_state
from fleetforge.systems.firestorm15.engine.invariants import broken_invariants
from fleetforge.systems.firestorm15.engine.rules.battlefield import set_up_terrain
from fleetforge.systems.firestorm15.engine.rules.deployment import (
    choose_edges,
    deploy_next,
    prepare,
)
from fleetforge.systems.firestorm15.engine.rules.end_phase import end_phase
from fleetforge.systems.firestorm15.engine.rules.turn import activate_next, start_turn
from fleetforge.systems.firestorm15.engine.settings import Settings
from fleetforge.systems.firestorm15.engine.state import Phase, State

Clock = Callable[[], float]

_STEPS = {
    Phase.TERRAIN: set_up_terrain,
    Phase.EDGES: choose_edges,
    Phase.DEPLOYMENT: deploy_next,
    Phase.PREPARATION: prepare,
    Phase.INITIATIVE: start_turn,
    Phase.ACTIVATION: activate_next,
    Phase.END: end_phase,
}


@dataclass(frozen=True, slots=True)
class View:
    """What one side may see. It is live, and is for reading only."""

    side: int
    state: State
    _secrets: Secrets

    @property
    def hand(self) -> tuple[int, ...]:
        return tuple(self._secrets.hand)

    @property
    def order(self) -> int | None:
        return self._secrets.order


class Game:
    """With `saving`, it keeps `boundary` and `answers`, from which `restore` makes its twin.

    A boundary is the start of a setup step, a turn, an activation or an End Phase.
    """

    def __init__(self, battle: Battle, saving: bool = False, clock: Clock | None = None) -> None:
        self._battle, self._saving, self._clock = battle, saving, clock
        self._ticked = clock() if clock else 0.0
        self.boundary: dict[str, Any] | None = None
        self.answers: list[Answer] = []  # Since the boundary.
        self.events_at_boundary = 0
        self._marks: list[tuple[int, int]] = []  # For each answer: who gave it, and dice rolled.
        self.step_end = (0, 0)  # Events and dice, when the last step that had an answer ended.
        self._steps = self._play()
        self.pending: Decision | None = next(self._steps, None)

    @classmethod
    def start(
        cls,
        forces: Sequence[Force],
        settings: Settings | None = None,
        seed: int = 0,
        *,
        saving: bool = False,
        clock: Clock | None = None,
        dice: Dice | None = None,
    ) -> Self:
        """`clock` gives seconds, for a timed game. `dice` replaces the seed's, as in a test."""
        state = initial_state(forces, settings or Settings())
        battle = Battle(state, [Secrets(), Secrets()], dice or SeededDice(seed), seed)
        battle.log("start", seed=seed)
        for side, name, rules in ignored_rules(state):
            battle.log("ignored", side=side, name=name, rules=list(rules))
        return cls(battle, saving, clock)

    @classmethod
    def restore(
        cls,
        boundary: dict[str, Any],
        answers: Sequence[Answer] = (),
        events: Sequence[Event] = (),
        *,
        clock: Clock | None = None,
    ) -> Self:
        """`events` are those before the boundary. A refused answer raises IllegalAnswer."""
        game = cls(_restored(boundary, events), True, clock)
        for answer in answers:
            game.submit(answer)
        return game

    @property
    def state(self) -> State:
        return self._battle.state

    @property
    def events(self) -> list[Event]:
        """The whole game so far. No event gives away a secret."""
        return self._battle.events

    @property
    def result(self) -> Result | None:
        return self.state.result

    @property
    def seed(self) -> int:
        return self._battle.seed

    @property
    def dice_rolled(self) -> int:
        dice = self._battle.dice
        return dice.position if isinstance(dice, SeededDice) else 0

    def view(self, side: int) -> View:
        return View(side, self.state, self._battle.secrets[side])

    def submit(self, answer: Answer) -> list[Event]:
        """Play on to the next decision. An illegal answer raises, and changes nothing."""
        if self.pending is None:
            raise IllegalAnswer("The game is over.")
        self.pending.check(answer)
        if self._saving:
            self.answers.append(json.loads(json.dumps(answer)))
            self._marks.append((self.pending.player, self.dice_rolled))
        events = self._battle.events
        before = len(events)
        try:
            self.pending = self._steps.send(answer)
        except StopIteration:
            self.pending = None
        return events[before:]

    @property
    def can_undo(self) -> bool:
        """The last answer was this player's, in this step, and has turned up no die or card."""
        if not self._marks or self.pending is None:
            return False
        revealing = self.state.phase is Phase.END and bool(self.state.settings.deck)
        return not revealing and self._marks[-1] == (self.pending.player, self.dice_rolled)

    def undo(self) -> None:
        """Take back the last answer. `state` and views are new objects afterwards."""
        if not self.can_undo or self.boundary is None:
            raise IllegalAnswer("There is nothing that can be undone.")
        answers = self.answers[:-1]
        self._battle = _restored(self.boundary, self.events[: self.events_at_boundary])
        self._steps = self._play()
        self.pending = next(self._steps, None)
        for answer in answers:
            self.submit(answer)

    def broken_invariants(self) -> list[str]:
        """What is wrong with the state, which in a sound engine is nothing."""
        return broken_invariants(self.state, self._battle.secrets)

    def _play(self) -> Steps[None]:
        battle, state = self._battle, self._battle.state
        self._mark_boundary()
        while state.phase is not Phase.OVER:
            try:
                yield from _STEPS[state.phase](battle)
            except GameOver as end:
                self._finish(end.result)
            if self._clock:  # Read only here, so that a step replays as it was played.
                now = self._clock()
                state.seconds, self._ticked = state.seconds + now - self._ticked, now
            self._mark_boundary()

    def _finish(self, result: Result) -> None:
        state = self.state
        state.phase, state.activation, state.result = Phase.OVER, None, result
        for side, secrets in zip(state.sides, self._battle.secrets, strict=True):
            side.order = secrets.order
        self._battle.log(
            "result",
            winner=result.winner,
            margin=result.margin.value,
            victory_points=list(result.victory_points),
            turns=state.turn,
            orders=[side.order for side in state.sides],
        )

    def _mark_boundary(self) -> None:
        if self._saving:
            if self.answers:
                self.step_end = len(self.events), self.dice_rolled
            first, second = self._battle.secrets
            whole = snapshot.Snapshot(self.seed, self.dice_rolled, self.state, (first, second))
            self.boundary, self.events_at_boundary = snapshot.to_data(whole), len(self.events)
            self.answers, self._marks = [], []


def _restored(boundary: dict[str, Any], events: Sequence[Event]) -> Battle:
    saved = snapshot.from_data(boundary)
    if problems := broken_invariants(saved.state, saved.secrets, at_boundary=True):
        raise InputError(f"not a game's state: {problems[0]}")
    dice = SeededDice(saved.seed, position=saved.dice_rolled)
    battle = Battle(saved.state, saved.secrets, dice, saved.seed)
    battle.events += events
    return battle
