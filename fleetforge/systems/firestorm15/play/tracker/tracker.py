"""The one door to a tracked game: begin an action, answer its prompts, undo."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, TypeAlias

from pydantic import Field

from fleetforge.errors import InputError
from fleetforge.files.record import Record
from fleetforge.systems.firestorm15.dice.sources import SeededDice
from fleetforge.systems.firestorm15.engine.core.decisions import Answer, IllegalAnswer, play_out
from fleetforge.systems.firestorm15.engine.settings import Settings
from fleetforge.systems.firestorm15.play.tracker import fighting, turns, upkeep
from fleetforge.systems.firestorm15.play.tracker.action import Action
from fleetforge.systems.firestorm15.play.tracker.asking import AskingReferee, Prompt, Waiting
from fleetforge.systems.firestorm15.play.tracker.tally import Tally
from fleetforge.systems.firestorm15.play.tracker.values import Snapshot, Values, changed
from fleetforge.systems.firestorm15.rules.report import FleetReport

AnyAction: TypeAlias = Annotated[
    fighting.Fire
    | fighting.Run
    | fighting.Flak
    | fighting.Barrage
    | fighting.Disrupt
    | fighting.Board
    | fighting.Mine
    | upkeep.SetByHand
    | upkeep.Mark
    | upkeep.Command
    | upkeep.Ferry
    | upkeep.RollFor
    | turns.Arrive
    | turns.RollOrders
    | turns.RollInitiative
    | turns.EndPhase,
    Field(discriminator="do"),
]


class Step(Record):
    """A finished action, kept as what it changed so that no later rule can change it."""

    lines: tuple[str, ...]
    before: Snapshot
    after: Snapshot


class Pending(Record):
    action: AnyAction
    entries: Annotated[tuple[Any, ...], Field(max_length=10_000)] = ()


class Tracker:
    def __init__(self, reports: Sequence[FleetReport], seed: int, started: int = 0) -> None:
        self.tally, self.seed = Tally(reports), seed
        self.started = started  # In seconds since 1970.
        self.values = Values(self.tally)
        self.fresh = self.settled = self.values.snapshot()  # Before any pending action.
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self.pending: Pending | None = None
        self.prompt: Prompt | None = None
        self.pending_lines: list[str] = []
        self.on_change: Callable[[], None] = lambda: None

    def agree(self, settings: Settings) -> None:
        """Take the terms of play that a game on screen would have."""
        progress, length = self.tally.progress, settings.length
        progress.length, progress.turns = length.kind, length.turns
        progress.minutes = length.minutes or progress.minutes
        progress.orders, progress.game_cards = settings.orders, bool(settings.deck)
        self._settle({})

    def resume(
        self, state: Snapshot, done: Sequence[Step], undone: Sequence[Step], pending: Pending | None
    ) -> str | None:
        """If a stored entry is now refused, stop just before it, and say so."""
        for step in (*done, *undone):
            self.values.check(step.before)
            self.values.check(step.after)
        self.values.check(state)
        self._settle(state)
        self.done, self.undone = list(done), list(undone)
        try:
            if pending is not None:
                self._run(pending, forgiving=True)
        except InputError as error:
            return f"The unfinished action was dropped. {error}"
        cut = pending and self.pending and len(self.pending.entries) < len(pending.entries)
        return (
            "An entry of the unfinished action no longer fits, so it is asked again."
            if cut
            else None
        )

    @property
    def lines(self) -> list[str]:
        return [line for step in self.done for line in step.lines] + self.pending_lines

    def begin(self, action: Action) -> None:
        """Raises InputError, changing nothing, if the action breaks a rule."""
        if self.pending is not None:
            raise InputError("Finish or cancel the action in hand first.")
        self._run(Pending.model_validate({"action": action}))
        self.on_change()

    def enter(self, entry: Answer) -> None:
        """Answer the prompt: with a number, with ROLL, or with a decision's answer."""
        if self.pending is None or self.prompt is None:
            raise InputError("Nothing is being asked.")
        self.prompt.check(entry)
        self._run(self.pending.but(entries=(*self.pending.entries, entry)))
        self.on_change()

    def foresee(self, entry: Answer) -> Prompt | None:
        """What would be asked next if the prompt were given this number. Changes nothing."""
        if (pending := self.pending) is None:
            return None
        self._drop_pending()
        try:
            ref = self._referee((*pending.entries, entry))
            play_out(pending.action.play(ref), ref.decide)
        except Waiting as waiting:
            return waiting.prompt
        finally:
            self._run(pending)
        return None

    def cancel(self) -> None:
        self._drop_pending()
        self.on_change()

    def undo(self) -> Step | None:
        """Take back the last entry or, between actions, the last action, which is returned."""
        if self.pending is None:
            return self._move(self.done, self.undone, "before")
        if self.pending.entries:
            self._run(self.pending.but(entries=self.pending.entries[:-1]))
        else:
            self._drop_pending()
        self.on_change()
        return None

    def redo(self) -> Step | None:
        return self._move(self.undone, self.done, "after") if self.pending is None else None

    def _move(self, source: list[Step], to: list[Step], state: str) -> Step | None:
        if not source:
            return None
        to.append(step := source.pop())
        self._settle(getattr(step, state))
        self.on_change()
        return step

    def _settle(self, changes: Snapshot) -> None:
        self.values.write(changes)
        self.settled = self.values.snapshot()

    def _drop_pending(self) -> None:
        self.values.write(changed(self.values.snapshot(), self.settled))
        self.pending, self.prompt, self.pending_lines = None, None, []

    def _referee(self, entries: Sequence[Answer]) -> AskingReferee:
        # The position is part of the state, so undoing a roll does not buy another.
        dice = SeededDice(self.seed, "table", self.tally.progress.dice_used)
        return AskingReferee(self.tally, dice, entries)

    def _run(self, pending: Pending, forgiving: bool = False) -> None:
        """Play the action from its start, as far as its entries go."""
        self._drop_pending()
        ref = self._referee(pending.entries)
        try:
            play_out(pending.action.checked(self.tally).play(ref), ref.decide)
        except Waiting as waiting:
            self.pending, self.prompt, self.pending_lines = pending, waiting.prompt, ref.lines
        except InputError as error:
            self._drop_pending()
            if not (forgiving and isinstance(error, IllegalAnswer)):
                raise
            self._run(pending.but(entries=pending.entries[: ref.used]))
        else:
            self.tally.progress.dice_used = ref.position
            self._finish(ref.lines)

    def _finish(self, lines: list[str]) -> None:
        before, after = self.settled, self.values.snapshot()
        self.settled = after
        if lines or before != after:
            changes = {"before": changed(after, before), "after": changed(before, after)}
            self.done.append(Step(lines=tuple(lines), **changes))
            self.undone.clear()
