"""A game with players in its seats: who answers what, undo, and saving as it goes."""

import json
import secrets
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from fleetforge.engine import snapshot
from fleetforge.engine.core.decisions import Answer, Decision, IllegalAnswer
from fleetforge.engine.core.referee import Event
from fleetforge.engine.game import Clock, Game
from fleetforge.engine.settings import Settings
from fleetforge.engine.state import SIDES, Phase
from fleetforge.errors import InputError
from fleetforge.play.autosave import SaveFile
from fleetforge.play.bots.levels import make_bot
from fleetforge.play.history import frame_data, legible, score_of
from fleetforge.play.loading import Entrant
from fleetforge.play.saves import Entered, Frame, Given, Seat, damaged, read_save, save_text
from fleetforge.play.summary import entered

PERSON: Seat = "person"
ADVISER: Seat = "good"
SETUP = (Phase.TERRAIN, Phase.EDGES, Phase.DEPLOYMENT, Phase.PREPARATION)


class _Note(NamedTuple):
    """What is remembered of each answer since the boundary."""

    kind: str
    player: int
    asked: bool
    dice_before: int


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
        self.ask_routine = False
        self.also_ask: set[str] = set()  # Routine kinds, until the step ends.
        self._frames = [each.model_dump(exclude_none=True) for each in frames]
        self._framed = game.boundary if frames else None  # The boundary of the last frame.
        self._notes: list[_Note] = []
        self._queued: list[Answer] = []
        self._delegated: set[int] = set()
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
        match.ask_routine = saved.ask_routine
        accepted = match._give_again(saved.answers)
        if accepted and json.loads(json.dumps(game.events[count:])) != saved.events[count:]:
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
        self._bots = [make_bot(levels[side], self.game.seed, side) for side in SIDES]

    @property
    def people(self) -> list[int]:
        return [side for side in SIDES if self.seats[side] == PERSON]

    @property
    def has_secrets(self) -> bool:
        settings = self.game.state.settings
        return bool(settings.deck) or settings.orders == "secret"

    @property
    def decision(self) -> Decision:
        assert self.game.pending is not None
        return self.game.pending

    @property
    def asks_person(self) -> bool:
        decision = self.game.pending
        if decision is None or self._is_automatic(decision) or self._fitting(decision):
            return False
        return not decision.routine or self.ask_routine or decision.kind in self.also_ask

    def _is_automatic(self, decision: Decision) -> bool:
        return self.seats[decision.player] != PERSON or decision.player in self._delegated

    def _fitting(self, decision: Decision) -> list[Answer]:
        """The queued answers that this decision takes."""
        asked = next((each for each in reversed(self._notes) if each.asked), None)
        if not asked or (decision.kind, decision.player) != (asked.kind, asked.player):
            return []
        return [each for each in self._queued if _is_legal(decision, each)]

    def advice(self) -> Answer:
        """What the computer would answer."""
        side = self.decision.player
        return self._bots[side].answer(self.decision, self.game.view(side))

    def play_on(self) -> list[Event]:
        """Answer for a bot, for a ship that follows its leader, or by default."""
        decision = self.decision
        if fitting := self._fitting(decision):
            self._queued.remove(fitting[0])
            return self._submit(fitting[0], asked=False)
        answer = self.advice() if self._is_automatic(decision) else decision.default
        return self._submit(answer, asked=False)

    def play_to_end(self) -> None:
        while self.game.pending:
            self._submit(self.advice(), asked=False)

    def give(self, answer: Answer, *more: Answer) -> list[Event]:
        """A person's answer. `more` are for the next decisions of its kind, if legal."""
        self.decision.check(answer)
        self._queued = list(more)
        return self._submit(answer, asked=True)

    def delegate(self) -> None:
        """The computer finishes this player's activation, or all of their setup."""
        self._delegated.add(self.decision.player)

    def _submit(self, answer: Answer, asked: bool) -> list[Event]:
        game, decision = self.game, self.decision
        note = _Note(decision.kind, decision.player, asked, game.dice_rolled)
        events = game.submit(answer)
        self._notes.append(note)
        if game.boundary is not self._framed:
            self._notes, self._queued, self.also_ask = [], [], set()
            if game.state.phase not in SETUP:
                self._delegated.clear()
            self._record()
        return events

    @property
    def can_undo(self) -> bool:
        """Back to the last question put to this player, if no die has been rolled since."""
        since = self._since_asked()
        mine = self.game.can_undo and all(each.player == self.decision.player for each in since)
        return bool(since) and mine and since[0].dice_before == self.game.dice_rolled

    def _since_asked(self) -> list[_Note]:
        asked = [at for at, each in enumerate(self._notes) if each.asked]
        return self._notes[asked[-1] :] if asked else []

    def undo(self) -> None:
        if not self.can_undo:
            raise IllegalAnswer("Undo goes back only within an activation, until dice are rolled.")
        for _ in self._since_asked():
            self.game.undo()
            self._notes.pop()
        self._framed, self._queued = self.game.boundary, []

    def _record(self) -> None:
        game, before = self.game, self._framed and self._framed["state"]
        assert game.boundary is not None
        now, self._framed = game.boundary["state"], game.boundary
        # Not the live state's score: the next step may already have rolled its dice.
        score = score_of(snapshot.from_data(game.boundary).state)
        self._frames.append(frame_data(before, now, game.events_at_boundary, score))
        self.save()

    def save(self) -> None:
        if self.file:
            self.notices += self.file.write(save_text(self._body()))

    def _body(self) -> dict[str, Any]:
        game = self.game
        return {
            "seats": self.seats,
            "lists": [each.model_dump(exclude_none=True) for each in self.lists],
            "ask_routine": self.ask_routine,
            "answers": [
                {"kind": note.kind, "player": note.player, "answer": answer, "asked": note.asked}
                for note, answer in zip(self._notes, game.answers, strict=True)
            ],
            "boundary": game.boundary,
            "events": game.events,
            "frames": self._frames,
        }


def _is_legal(decision: Decision, answer: Answer) -> bool:
    try:
        decision.check(answer)
    except IllegalAnswer:
        return False
    return True


def _clock(settings: Settings) -> Clock | None:
    return time.monotonic if settings.length.kind == "timed" else None
