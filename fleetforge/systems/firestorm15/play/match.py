"""A game with players in its seats: who answers what, undo, and saving as it goes."""

import json
import secrets
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.engine import snapshot
from fleetforge.systems.firestorm15.engine.core.decisions import Answer, Decision, IllegalAnswer
from fleetforge.systems.firestorm15.engine.core.referee import Event
from fleetforge.systems.firestorm15.engine.decisions.moving import Fly, Move
from fleetforge.systems.firestorm15.engine.decisions.placing import DropMine
from fleetforge.systems.firestorm15.engine.game import Clock, Game
from fleetforge.systems.firestorm15.engine.settings import Settings
from fleetforge.systems.firestorm15.engine.state import SIDES, Phase
from fleetforge.systems.firestorm15.play.autosave import SaveFile
from fleetforge.systems.firestorm15.play.bots.levels import make_bot
from fleetforge.systems.firestorm15.play.history import frame_data, legible, score_of
from fleetforge.systems.firestorm15.play.loading import Entrant
from fleetforge.systems.firestorm15.play.saves import (
    Entered,
    Frame,
    Given,
    Seat,
    damaged,
    read_save,
    save_text,
)
from fleetforge.systems.firestorm15.play.standing_orders import ShipOrder, StandingOrders, topic_of
from fleetforge.systems.firestorm15.play.steps import Note, PlayedStep
from fleetforge.systems.firestorm15.play.summary import entered

PERSON: Seat = "person"
ADVISER: Seat = "good"
SETUP = (Phase.TERRAIN, Phase.EDGES, Phase.DEPLOYMENT, Phase.PREPARATION)
_SHARE_OF_TIME_SAVING = 0.05
_MOVES = (Move.kind, Fly.kind, DropMine.kind)


class Match:
    """While `asks_person` is false, `play_on` finds the answer; otherwise `give` takes it."""

    def __init__(
        self,
        game: Game,
        seats: Sequence[Seat],
        lists: Sequence[Entered],
        frames: Sequence[Frame] = (),
    ) -> None:
        """`frames` are those up to the game's boundary, if it has a past."""
        self.game, self.lists = game, lists
        self.file: SaveFile | None = None
        self.notices: list[str] = []  # For the players. Whoever shows them empties the list.
        self.standing = StandingOrders()
        self._frames = [each.model_dump(exclude_none=True) for each in frames]
        self._framed = game.boundary if frames else None  # The boundary of the last frame.
        self._notes: list[Note] = []
        self._ended: PlayedStep | None = None  # An activation whose last move may yet be undone.
        self._delegated: set[int] = set()
        # Bots alone play faster than a long history can be written, so they keep a journal.
        self._unjournalled: list[dict[str, Any]] | None = None
        self._whole_save_due = 0.0
        self.seat(seats)
        if not frames:
            self._record()

    @classmethod
    def start(
        cls,
        entrants: Sequence[Entrant],
        settings: Settings,
        seed: int | None,
        seats: Sequence[Seat],
        file: SaveFile | None = None,
    ) -> Self:
        seed = secrets.randbelow(1_000_000) if seed is None else seed
        forces = [each.force for each in entrants]
        game = Game.start(forces, settings, seed, saving=True, clock=_clock(settings))
        match = cls(game, seats, [entered(each) for each in entrants])
        match.file = file
        return match

    @classmethod
    def resume(cls, path: Path) -> Self:
        """If the rules now refuse a stored answer, the game stops just before it and says so."""
        file, saved = SaveFile(path), read_save(path)
        count = saved.frames[-1].events
        try:
            state = snapshot.from_data(saved.boundary_data).state
            before = legible(saved.events[:count], state)
            game = Game.restore(saved.boundary_data, (), before, clock=_clock(state.settings))
        except InputError as error:
            raise damaged(path, error) from None
        match = cls(game, saved.seats, saved.lists, saved.frames)
        match.standing = StandingOrders(saved.ask_routine, set(saved.left_to_computer))
        accepted = match._give_again(saved.answers)
        again = json.loads(json.dumps(game.events[count : len(saved.events)]))
        if accepted and again != saved.events[count:]:
            match.notices.append("The rules have changed: the last activation went differently.")
        match.file = file
        return match

    def _give_again(self, answers: Sequence[Given]) -> bool:
        for number, given in enumerate(answers, 1):
            decision = self.game.pending
            try:
                if not decision or (decision.kind, decision.player) != (given.kind, given.player):
                    raise IllegalAnswer("The rules now ask something else there.")
                self._submit(given.answer, given.asked)
            except IllegalAnswer as refusal:
                self.notices.append(
                    f"Stored answer {number} of {len(answers)} ({given.kind}) is now refused, "
                    f"so the game resumes just before it. {refusal}"
                )
                return False
        return True

    def seat(self, seats: Sequence[Seat]) -> None:
        self.seats = tuple(seats)
        levels = [ADVISER if each == PERSON else each for each in seats]
        self._bots = [make_bot(levels[side]) for side in SIDES]

    @property
    def people(self) -> list[int]:
        return [side for side in SIDES if self.seats[side] == PERSON]

    @property
    def has_secrets(self) -> bool:
        """Hands are dealt, and Orders given, once the fleets have deployed."""
        state = self.game.state
        dealt = state.phase not in SETUP[:-1]
        return dealt and (bool(state.settings.deck) or state.settings.orders == "secret")

    @property
    def decision(self) -> Decision:
        assert self.game.pending is not None
        return self.game.pending

    @property
    def asks_person(self) -> bool:
        decision = self.game.pending
        if decision is None or self._is_automatic(decision):
            return False
        return self.standing.asks(decision)

    def _is_automatic(self, decision: Decision) -> bool:
        side, left = decision.player, self.standing.left_to_computer
        return self.seats[side] != PERSON or side in self._delegated or topic_of(decision) in left

    def advice(self) -> Answer:
        """What the computer would answer."""
        side = self.decision.player
        return self._bots[side].answer(self.decision, self.game.view(side))

    def play_on(self) -> list[Event]:
        """Answer for a bot, for a ship that follows its leader, or by default."""
        decision = self.decision
        if foreseen := self.standing.answers_for(decision):
            self.standing.use(decision, foreseen[0])
            return self._submit(foreseen[0], asked=False)
        answer = self.advice() if self._is_automatic(decision) else decision.default
        return self._submit(answer, asked=False)

    def play_to_end(self) -> None:
        self._unjournalled, self._whole_save_due = [], 0.0
        while self.game.pending:
            self._submit(self.advice(), asked=False)
        self._unjournalled = None
        self.save()

    def give(self, answer: Answer, *more: Answer) -> list[Event]:
        """A person's answer. `more` are for the next decisions of its kind, if legal."""
        self.decision.check(answer)
        self.standing.queue(self.decision, list(more))
        return self._submit(answer, asked=True)

    def give_to_squadron(self, answer: Answer) -> list[Event]:
        """The same for each later ship that is asked this, and has that option."""
        decision = self.decision
        assert isinstance(decision, ShipOrder)
        decision.check(answer)
        self.standing.answer_alike(decision, answer)
        return self.give(answer)

    def leave_to_computer(self) -> None:
        """This decision, and every later one of its kind."""
        self.standing.left_to_computer.add(topic_of(self.decision))

    def delegate(self) -> None:
        """The computer finishes this player's activation, or all of their setup."""
        self._delegated.add(self.decision.player)

    @property
    def _step(self) -> PlayedStep:
        game = self.game
        assert game.boundary is not None
        return PlayedStep(game.boundary, game.events_at_boundary, game.answers, self._notes)

    def _submit(self, answer: Answer, asked: bool) -> list[Event]:
        game, decision, step = self.game, self.decision, self._step
        note = Note(decision.kind, decision.player, asked, game.dice_rolled)
        events = game.submit(answer)
        self._notes.append(note)
        if self._unjournalled is not None:
            self._unjournalled.append(_given(note, answer))
        self._ended = None
        if game.boundary is not self._framed:
            self._end_step(step)
        return events

    def _end_step(self, step: PlayedStep) -> None:
        game, (events, dice) = self.game, self.game.step_end
        since = step.undoable(dice)
        moved = since and since[0].kind in _MOVES and since[0].player not in self._delegated
        # A move that itself ends the game has shown the secret Orders.
        if moved and not (game.result and events == len(game.events)):
            self._ended = step
        self._notes = []
        self.standing.end_step()
        if self.game.state.phase not in SETUP:
            self._delegated.clear()
        self._record()

    @property
    def lingers_at(self) -> int | None:
        """If a person's move has just ended an activation with no die rolled: how many events
        that made. The move can be undone until `move_on`, so later events must not be shown."""
        return self.game.step_end[0] if self._ended else None

    def move_on(self) -> None:
        self._ended = None

    @property
    def can_undo(self) -> bool:
        """Back to the last question put to this player, if no die has been rolled since."""
        game = self.game
        return bool(self._ended or (game.can_undo and self._step.undoable(game.dice_rolled)))

    def undo(self) -> None:
        if not self.can_undo:
            raise IllegalAnswer("Undo goes back only within an activation, until dice are rolled.")
        step = (self._ended or self._step).undone()
        if self._ended:
            self._reopen(step)
        while len(self.game.answers) > len(step.answers):
            self.game.undo()
        self._notes, self._framed = step.notes, self.game.boundary
        self.standing.take_back(self.decision)

    def _reopen(self, step: PlayedStep) -> None:
        before, clock = self.game.events[: step.events], _clock(self.game.state.settings)
        self.game = Game.restore(step.boundary, step.answers, before, clock=clock)
        self._frames.pop()
        self._ended = None

    def _record(self) -> None:
        game, before = self.game, self._framed and self._framed["state"]
        assert game.boundary is not None
        now, self._framed = game.boundary["state"], game.boundary
        # Not the live state's score: the next step may already have rolled its dice.
        score = score_of(snapshot.from_data(game.boundary).state)
        self._frames.append(frame_data(before, now, game.events_at_boundary, score))
        answers, is_due = self._unjournalled, time.monotonic() >= self._whole_save_due
        if self.file and answers and not is_due and self.file.append(answers):
            answers.clear()
        else:
            self.save()

    def save(self) -> None:
        if self.file:
            began = time.monotonic()
            self.notices += self.file.write(save_text(self._body()))
            self._whole_save_due = began + (time.monotonic() - began) / _SHARE_OF_TIME_SAVING
        if self._unjournalled:
            self._unjournalled.clear()

    def _body(self) -> dict[str, Any]:
        game = self.game
        return {
            "seats": self.seats,
            "lists": [each.model_dump(mode="json", exclude_unset=True) for each in self.lists],
            "ask_routine": self.standing.ask_routine,
            "left_to_computer": sorted(self.standing.left_to_computer),
            "answers": [_given(*each) for each in zip(self._notes, game.answers, strict=True)],
            "boundary": game.boundary,
            "events": game.events,
            "frames": self._frames,
        }


def _given(note: Note, answer: Answer) -> dict[str, Any]:
    return {"kind": note.kind, "player": note.player, "answer": answer, "asked": note.asked}


def _clock(settings: Settings) -> Clock | None:
    return time.monotonic if settings.length.kind == "timed" else None
