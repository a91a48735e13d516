"""The moves of a tracked roster game: setting counters, a model's actions, rounds and the end."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from fleetforge.core.stored_list import StoredList
from fleetforge.core.tracking.questions import Questioning, answers, asked
from fleetforge.core.tracking.store import unfinished_or_fresh
from fleetforge.core.tracking.view import (
    CANCEL,
    CounterView,
    Explanation,
    ModelView,
    MoveOffer,
    SideView,
    TableMove,
    TableQuestion,
    TableView,
)
from fleetforge.errors import InputError
from fleetforge.files.words import counted
from fleetforge.rosters.report import RosterReport
from fleetforge.rosters.tracking import views
from fleetforge.rosters.tracking.counters import (
    ACTIVATED,
    CONCEDED,
    FIRST_PLAYER,
    OVER,
    ROUND,
    LiveCounter,
    Subject,
)
from fleetforge.rosters.tracking.saving import RostersFile, fresh_file, resumed_file
from fleetforge.rosters.tracking.stored import TrackedModel
from fleetforge.rosters.tracking_table import LAST_ROUND, ActionRule

_ACT, _NEXT, _END, _GO_ON, _CONCEDE = "act", "next-round", "end", "go-on", "concede"
_BY_MOVES = (ACTIVATED, CONCEDED, OVER)  # They are not listed among the counters.
_Change = tuple[int, list[LiveCounter]]


def start(
    reports: Sequence[RosterReport],
    usual: Path | None,
    path: Path | None,
    new: bool,
    home: Path | None,
) -> "RostersAtTable":
    file = unfinished_or_fresh(
        reports,
        lambda each: resumed_file(each, home),
        lambda free: fresh_file(reports, usual, free, home),
        path=path,
        new=new,
        home=home,
    )
    return RostersAtTable(file)


def resume(path: Path, home: Path | None) -> "RostersAtTable":
    return RostersAtTable(resumed_file(path, home))


class RostersAtTable:
    def __init__(self, file: RostersFile) -> None:
        self.file, self.counters = file, file.counters
        self._table = file.counters.saved.tracking
        self._asking = Questioning()

    @property
    def fleets(self) -> Sequence[StoredList]:
        return [each.fleet for each in self.counters.saved.sides]

    def view(self) -> TableView:
        game, question = self.counters.game, self._asking.question
        scores = self.counters.standing.scores
        return TableView(
            game=self.counters.saved.game,
            round="Game over" if game[OVER] else views.round_words(self.counters),
            verdict=views.verdict(self.counters),
            sides=tuple(self._side(at, score) for at, score in enumerate(scores)),
            moves=tuple(self._offers(game)),
            log=tuple(each.words for each in self.file.done),
            counters=_listed(game),
            question=question,
            is_over=bool(game[OVER]),
            can_undo=bool(self.file.done or question),
            can_redo=bool(self.file.undone) and not question,
        )

    def _side(self, at: int, score: int) -> SideView:
        side, first = self.counters.sides[at], self.counters.game.counters.get(FIRST_PLAYER)
        order = (
            ("second player", "first player")[first.value == at + 1]
            if first and first.value
            else ""
        )
        return SideView(
            name=side.name,
            score=score,
            models=tuple(self._model(*each) for each in self.counters.models[at]),
            counters=_listed(side),
            moves=tuple(self._offers(side)),
            about=order,
        )

    def _model(self, subject: Subject, model: TrackedModel) -> ModelView:
        return ModelView(
            id=subject.id,
            name=model.name,
            unit=model.unit,
            about=", ".join(filter(None, (counted(model.worth, "point"), model.about))),
            counters=_listed(subject),
            moves=tuple(self._offers(subject)),
            summary=tuple(views.summary_of(subject)),
            marks=tuple(views.marks_of(subject)),
            is_out=subject.is_out,
            activated=views.counter_view(subject, subject.counters[ACTIVATED]),
            card=model.card,
        )

    def _offers(self, subject: Subject) -> Iterator[MoveOffer]:
        def offer(label: str, do: str, is_main: bool = False, number: int = 0) -> MoveOffer:
            return MoveOffer(label, TableMove(do=do, subject=subject.id, number=number), is_main)

        game = self.counters.game
        if subject is game and game[OVER]:
            yield offer("Go on with the game", _GO_ON)
        elif subject is game:
            is_last = game[ROUND] >= (self._table.rounds or LAST_ROUND)
            is_due = is_last or any(map(self.counters.wipe_out, (0, 1)))
            if game[ROUND] < LAST_ROUND:
                label = f"{'One more' if is_last else 'Next'} {self._table.round}"
                yield offer(label, _NEXT, not is_due)
            yield offer("End the game", _END, is_due)
        elif subject in self.counters.sides:
            yield from [offer(f"{subject.name} concedes", _CONCEDE)] * (not game[OVER])
        elif subject.rule.actions and not subject.is_out:
            for at, action in enumerate(subject.rule.actions):
                if _can_be_made(_changes(subject, action), []):
                    yield offer(action.name, _ACT, number=at)

    def make(self, move: TableMove) -> None:
        subject = self.counters.subjects.get(move.subject)
        if self._asking.question:
            self._asking.answer(move)
        elif subject and move.do == views.SET and move.key not in (CONCEDED, OVER):
            self._set(subject, move.key, move.number)
        elif subject and any(move == each.move for each in self._offers(subject)):
            self._asking.begin(self._take(subject, move))
        elif move.do != CANCEL:
            raise InputError("That cannot be done now.")

    def undo(self) -> str | None:
        if self._asking.question:
            self._asking.drop()
            return "the last entry"
        return self.file.undo()

    def redo(self) -> str | None:
        return None if self._asking.question else self.file.redo()

    @contextmanager
    def _entry(self, words: str, subject: Subject | None = None) -> Iterator[None]:
        """Whatever changes within is one entry, with what it does to a model's statuses."""
        before = {key: each.value for key, each in self.counters.by_address.items()}
        had = subject.statuses if subject else []
        yield
        if subject:
            for key, most in _caps(subject).items():
                for each in subject.with_id(key):
                    each.value = max(each.rule.least, min(each.value, most))
            gained = [each.name for each in subject.statuses if each not in had]
            words += "".join(f"; {name}" for name in gained if not words.lower().endswith(name))
        self.file.record(f"{words}.", before)

    def _set(self, subject: Subject, key: str, value: int) -> None:
        self.counters.check(f"{subject.id}/{key}", value)
        counter = subject.counters[key]
        if value > max(counter.value, _caps(subject).get(counter.id, value)):
            raise InputError(f"{counter.label} cannot go higher for {subject.name} as it is.")
        label = f"{counter.label} {counter.heading.lower()}" if _is_part(counter) else counter.label
        if counter.rule.marker:
            what = label if value else f"no longer {label}"
        elif counter.rule.states:
            what = f"{label} {counter.word(value)}"
        else:
            what = f"{label} {counter.value} → {value}"
        with self._entry(f"{subject.name}: {what}" if subject.name else what, subject):
            together = self._activating_with(subject) if key == ACTIVATED else [subject]
            for each in together:
                each.counters[key].value = value

    def _activating_with(self, subject: Subject) -> list[Subject]:
        side = next(each for each in map(dict, self.counters.models) if subject in each)
        if self._table.activates == "model":
            return [subject]
        return [each for each, model in side.items() if model.unit == side[subject].unit]

    async def _take(self, subject: Subject, move: TableMove) -> None:
        game = self.counters.game.counters
        if move.do == _ACT:
            await self._act(subject, subject.rule.actions[move.number])
        elif move.do == _END:
            await self._end()
        elif move.do == _NEXT:
            with self._entry(f"{game[ROUND].label} {game[ROUND].value + 1} begins"):
                game[ROUND].value += 1
                for each in self.counters.by_address.values():
                    each.value = each.start if each.is_due_to_reset else each.value
        else:
            is_over = move.do == _CONCEDE
            with self._entry(f"{subject.name} concedes" if is_over else "The game goes on"):
                game[OVER].value = int(is_over)
                for side in self.counters.sides:
                    side.counters[CONCEDED].value = int(side is subject)

    async def _act(self, model: Subject, action: ActionRule) -> None:
        chosen: list[tuple[LiveCounter, int]] = []
        changes = _changes(model, action)
        for done, (amount, able) in enumerate(changes, 1):
            taken = [each for each, _ in chosen]
            able = [e for e in able if e not in taken and _can_be_made(changes[done:], [*taken, e])]
            at = 0
            if len(able) > 1:
                offers = answers([f"{e.label} ({e.word(e.value)})" for e in able], None)
                said = (Explanation(text="Take it from" if amount < 0 else "Give it to"),)
                move = await asked(TableQuestion(action.name, offers, said))
                if move.do == CANCEL:
                    return
                at = move.number
            chosen.append((able[at], amount))
        parts = " to ".join(each.label for each, _ in chosen if each.rule.each)
        with self._entry(f"{model.name}: {action.name}" + f", {parts}" * bool(parts), model):
            for counter, amount in chosen:
                while not counter.allows(counter.value + amount):
                    amount -= 1
                counter.value += amount

    async def _end(self) -> None:
        game = self.counters.game.counters
        first = game.get(FIRST_PLAYER)
        chosen = first.value if first else 0
        if first and self.counters.standing.winner is None:
            said = (Explanation(text="The scores are equal, so it decides who wins."),)
            offers = answers([each.name for each in self.counters.sides], None)
            move = await asked(TableQuestion("Who was first player?", offers, said))
            if move.do == CANCEL:
                return
            chosen = move.number + 1
        with self._entry("The game is over"):
            game[OVER].value = 1
            if first:
                first.value = chosen


def _listed(subject: Subject) -> tuple[CounterView, ...]:
    shown = (each for each in subject.counters.values() if each.id not in _BY_MOVES)
    return tuple(views.counter_view(subject, each) for each in shown)


def _is_part(counter: LiveCounter) -> bool:
    return bool(counter.rule.each) and not counter.rule.states


def _caps(subject: Subject) -> Mapping[str, int]:
    """The most that its statuses leave to counters, by their ids."""
    caps: dict[str, int] = {}
    for status in subject.statuses:
        for key, amount in status.most.items():
            if (most := subject.numbers().total(amount)) is not None:
                caps[key] = min(most, caps.get(key, most))
    return caps


def _changes(model: Subject, action: ActionRule) -> list[_Change]:
    """Each change of an action, with the counters that can take it. A gain needs room for one."""
    numbers, changes = model.numbers(), []
    for sign, amounts in ((-1, action.spend), (1, action.gain)):
        for key, written in amounts.items():
            amount = sign * max(0, numbers.total(written) or 0)
            able = (e for e in model.with_id(key) if amount and e.allows(e.value + min(amount, 1)))
            changes.append((amount, list(able)))
    return changes


def _can_be_made(changes: Sequence[_Change], taken: Sequence[LiveCounter]) -> bool:
    """Whether each change can have a counter of its own. Only two can want the same ones."""
    left = [frozenset(able).difference(taken) for _, able in changes]
    return all(len(each) >= left.count(each) for each in left)
