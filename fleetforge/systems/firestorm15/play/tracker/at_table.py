"""1.5's tracker as plain data, for a front that knows no game."""

from collections.abc import Callable, Coroutine, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from fleetforge.core.registry import REGISTRY
from fleetforge.core.stored_list import StoredList
from fleetforge.core.tracking.questions import ANSWER, FIELD, Questioning, answers, asked
from fleetforge.core.tracking.view import (
    CANCEL,
    CounterView,
    Explanation,
    ModelMark,
    ModelView,
    MoveOffer,
    SideView,
    TableMove,
    TableQuestion,
    TableView,
    tone_of,
)
from fleetforge.errors import InputError
from fleetforge.files.words import capitalised
from fleetforge.systems.firestorm15.engine.core.decisions import Allotment
from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Piece, Ship
from fleetforge.systems.firestorm15.engine.state import SIDES
from fleetforge.systems.firestorm15.ids import FIRESTORM_15
from fleetforge.systems.firestorm15.play.loading import admit
from fleetforge.systems.firestorm15.play.tracker import saving
from fleetforge.systems.firestorm15.play.tracker.asking import ROLL, Count, choices_of, question_of
from fleetforge.systems.firestorm15.play.tracker.checklist import Item
from fleetforge.systems.firestorm15.play.tracker.forms.by_hand import PieceForm
from fleetforge.systems.firestorm15.play.tracker.forms.close_range import BoardForm, MineForm
from fleetforge.systems.firestorm15.play.tracker.forms.form import (
    ANOTHER,
    Form,
    FormAnswer,
    FormRow,
)
from fleetforge.systems.firestorm15.play.tracker.markers import markers_on
from fleetforge.systems.firestorm15.play.tracker.scorer import Scorer, round_words
from fleetforge.systems.firestorm15.play.tracker.tracker import Step, Tracker
from fleetforge.systems.firestorm15.play.tracker.turns import EndPhase, RollInitiative
from fleetforge.systems.firestorm15.play.tracker.upkeep import Command, Mark, SetByHand
from fleetforge.systems.firestorm15.play.tracker.values import GAME, YES_NO, Snapshot, side_key
from fleetforge.systems.firestorm15.rules.report import FleetReport

T = TypeVar("T")
_Entry = Callable[[], Coroutine[Any, Any, object]]

_SET, _ACTIVATE, _ROLL_ALL, _BACK = "set", "activate", "roll-all", "back"
_FIGURES = {"hp": "HP", "cp": "CP", "ap": "AP", "wings": "Wings"}
_MAIN = ("Attack", "End Phase")


def start(
    reports: Sequence[FleetReport], path: Path | None, new: bool, home: Path | None
) -> "FleetsAtTable":
    entrants = [admit(each, each.fleet.title, allow_illegal=True) for each in reports]
    return FleetsAtTable(saving.start(entrants, path, new, home))


def resume(path: Path, home: Path | None) -> "FleetsAtTable":
    return FleetsAtTable(saving.resume(path, home))


class FleetsAtTable:
    def __init__(self, file: saving.TrackedGameStore) -> None:
        self.file, self.tracker, self.tally = file, file.tracker, file.tracker.tally
        self._scorer = Scorer(self.tracker, _PlayersByMoves(self.tracker))
        self._questioning: Questioning | None = None

    @property
    def fleets(self) -> Sequence[StoredList]:
        return [each.stamped for each in self.tally.reports]

    @property
    def _asking(self) -> Questioning:
        """It begins at first use, so that a game that is only read is not written."""
        if self._questioning is None:
            self._questioning = Questioning()
            self._questioning.begin(self._scorer.carry_on())
        return self._questioning

    def view(self) -> TableView:
        question, is_over = self._asking.question, self.tally.progress.over
        return TableView(
            game=REGISTRY[FIRESTORM_15].name,
            round="Game over" if is_over else round_words(self.tracker),
            verdict=self.tally.verdict if is_over else f"So far: {self.tally.verdict}",
            sides=tuple(map(self._side, SIDES)),
            moves=self._offers(GAME),
            log=tuple(self.tracker.lines),
            question=question,
            is_over=is_over,
            can_undo=bool(self.tracker.done or question),
            can_redo=bool(self.tracker.undone) and not question,
        )

    def make(self, move: TableMove) -> None:
        if self._asking.question:
            self._asking.answer(move)
        elif move.do == _SET:
            values: Snapshot = {move.subject: {move.key: move.number}}
            self.tracker.values.check(values)
            self._asking.begin(self._scorer.do(SetByHand(values=values)))
        elif move.do == _ACTIVATE and (piece := self._piece(move.subject)):
            if piece.activated != bool(move.number):
                self._asking.begin(self._scorer.do(Mark(piece=piece.id, what="activated")))
        elif entry := dict(self._entries(move.subject)).get(move.do):
            self._asking.begin(entry())
        elif move.do != CANCEL:
            raise InputError("That cannot be done now.")

    def undo(self) -> str | None:
        is_asking, is_pending = self._asking.question is not None, self.tracker.pending is not None
        self._asking.drop()
        if not (is_asking or is_pending):
            return _words(self.tracker.undo())
        if is_pending:
            self.tracker.undo()
            self._asking.begin(self._scorer.resolve())
        return "the last entry"

    def redo(self) -> str | None:
        return None if self._asking.question else _words(self.tracker.redo())

    def _piece(self, subject: str) -> Piece | None:
        return next((e for e in self.tally.pieces.values() if str(e.id) == subject), None)

    def _entries(self, subject: str) -> Iterator[tuple[str, _Entry]]:
        scorer, tally = self._scorer, self.tally
        if subject == GAME:
            if not tally.progress.over:
                yield "End Phase", scorer.end_phase
                yield "Roll for the Initiative", lambda: scorer.do(RollInitiative())
                yield "End the game now", lambda: scorer.do(EndPhase(what="finish"))
            yield "Length, Orders and conceding", scorer.game
        elif piece := self._piece(subject):
            if piece.in_play:
                yield "Attack", lambda: scorer.attack(piece)
                yield "Board", lambda: scorer.against(BoardForm, piece, "boards")
                if isinstance(piece, Ship):
                    yield "Command Segment", lambda: scorer.do(Command(ship=piece.id))
                yield "A mine explodes", lambda: scorer.fill(MineForm(tally, piece))
            if not piece.lost and (isinstance(piece, Flight) or tally.aboard(piece)):
                is_out = isinstance(piece, Flight) and piece.carrier is None
                yield "Land" if is_out else "Launch", lambda: scorer.ferry(piece)
            yield "Markers and card", lambda: scorer.fill(PieceForm(self.tracker, piece))
            if not piece.lost:
                yield "More", lambda: scorer.more(piece)

    def _offers(self, subject: str) -> tuple[MoveOffer, ...]:
        return tuple(
            MoveOffer(label, TableMove(do=label, subject=subject), label in _MAIN)
            for label, _ in self._entries(subject)
        )

    def _side(self, side: int) -> SideView:
        tally, progress = self.tally, self.tally.progress
        is_secret = progress.orders == "secret" and not progress.over
        order = "Order: secret" if is_secret else tally.order_in_brief(side)
        ships = [ship for each in tally.squadrons for ship in tally.members(each.id)]
        pieces: list[Piece] = [*ships, *tally.flights]
        return SideView(
            name=tally.sides[side].name,
            score=tally.result.victory_points[side],
            models=tuple(self._model(each) for each in pieces if each.side == side),
            counters=(self._counter(side_key(side), "extra_points"),),
            about="Has the Initiative. " * (progress.initiative == side) + order,
        )

    def _model(self, piece: Piece) -> ModelView:
        subject = str(piece.id)
        known = self.tracker.values.of(subject)
        marks = [ModelMark(words, tone) for _, words, tone in markers_on(piece, self.tally)]
        about = "Flight"
        if isinstance(piece, Ship):
            about = f"{piece.profile.type_label}, {piece.profile.cost} points"
            marks += [ModelMark("Admiral")] * piece.admiral
        counters = {key: self._counter(subject, key) for key in _FIGURES if key in known}
        activate = TableMove(do=_ACTIVATE, subject=subject)
        return ModelView(
            id=subject,
            name=piece.name,
            unit=self.tally.unit_name(piece),
            about=about,
            counters=tuple(counters.values()),
            summary=tuple(
                ModelMark(f"{_FIGURES[key]} {each.value}", tone_of(each.value, each.start))
                for key, each in counters.items()
            ),
            moves=self._offers(subject),
            marks=(ModelMark(piece.lost.replace("-", " "), "quiet"),) if piece.lost else (*marks,),
            is_out=bool(piece.lost),
            activated=CounterView(
                "Activated", int(piece.activated), activate, most=1, is_marker=True
            ),
        )

    def _counter(self, subject: str, key: str) -> CounterView:
        values: Any = self.tracker.values
        label, fresh = values.of(subject)[key].label, self.tracker.fresh[subject][key]
        return CounterView(
            label=capitalised(label),
            value=values.read(subject, key),
            move=TableMove(do=_SET, subject=subject, key=key),
            most=values.of(subject)[key].options[-1],
            start=int(fresh or 0),
            is_main=key in _FIGURES,
        )


def _words(step: Step | None) -> str | None:
    return " ".join(step.lines[:1]) if step else None


class _PlayersByMoves:
    """Puts a scorer's questions as `TableQuestion`s."""

    def __init__(self, tracker: Tracker) -> None:
        self.tracker = tracker

    async def _pick(
        self, title: str, text: str, offers: tuple[MoveOffer, ...], values: Sequence[T]
    ) -> T | None:
        said = (Explanation(text=text),) if text else ()
        move = await asked(TableQuestion(title, offers, said))
        return None if move.do == CANCEL else values[move.number]

    async def ask(self, title: str, text: str, *labels: str) -> str | None:
        offered = [each for each in labels if each != "Cancel"]
        return await self._pick(title, text, answers(offered), offered)

    async def choose(self, title: str, choices: Sequence[tuple[str, T]]) -> T | None:
        offers = answers([label for label, _ in choices], None)
        return await self._pick(title, "", offers, [value for _, value in choices])

    async def target(self, title: str, pieces: Sequence[Piece]) -> Piece | None:
        return await self.choose(title, [(each.name, each) for each in pieces])

    async def tick(self, title: str, text: str, items: Sequence[Item], due: Item) -> Item | None:
        offers = answers([each.label for each in items], items.index(due))
        ticked = (o._replace(is_done=item.done) for o, item in zip(offers, items, strict=True))
        return await self._pick(title, text, tuple(ticked), items)

    async def fill(self, form: Form[T]) -> FormAnswer[T] | None:
        problem = ""
        while True:
            rows = list(form.rows())
            try:
                preview = form.preview()
            except InputError as error:
                preview, problem = (), str(error)
            fields = tuple(_field(at, row, form.value(row)) for at, row in enumerate(rows))
            offers = answers([form.accept, *[ANOTHER] * form.repeatable])
            move = await asked(TableQuestion(form.title, offers, preview, fields, problem=problem))
            problem = ""
            if move.do == CANCEL:
                return None
            if move.do == FIELD:
                row = rows[int(move.key)]
                form.set(row.key, move.number if _is_number(row) else row.options[move.number])
                continue
            try:
                return FormAnswer(form.result(bool(move.number)), bool(move.number))
            except InputError as error:
                problem = str(error)

    async def roll(self) -> bool | None:
        tracker = self.tracker
        while (prompt := tracker.prompt) is not None and not isinstance(prompt, Allotment):
            choices = choices_of(prompt, tracker.tally)
            offers = answers([label.strip() for _, label in choices])
            title, numbers = "Dice", tuple[MoveOffer, ...]()
            if not isinstance(prompt, Count):
                title = f"{tracker.tally.sides[prompt.player].name} decides"
            else:
                first = int(prompt.rollable)
                rolls = (*offers[:first], *[_offer("Roll all for me", _ROLL_ALL)] * first)
                rest = offers[first:]
                offers, numbers = ((*rolls, *rest), ()) if prompt.on_the_table else (rolls, rest)
            if tracker.pending and tracker.pending.entries:
                offers += (_offer("Back", _BACK),)
            so_far = (Explanation(notes=tuple(tracker.pending_lines)),) * bool(
                tracker.pending_lines
            )
            said = (*so_far, Explanation(question_of(prompt, tracker.tally)))
            move = await asked(TableQuestion(title, offers, said, numbers=numbers))
            if move.do == CANCEL:
                return None
            if move.do == ANSWER:
                tracker.enter(choices[move.number][0])
            elif move.do == _BACK:
                tracker.undo()
            while (
                move.do == _ROLL_ALL
                and isinstance(tracker.prompt, Count)
                and tracker.prompt.rollable
            ):
                tracker.enter(ROLL)
        return True


def _offer(label: str, do: str) -> MoveOffer:
    return MoveOffer(label, TableMove(do=do))


def _is_number(row: FormRow) -> bool:
    return isinstance(row.options, range)


def _field(at: int, row: FormRow, value: Any) -> CounterView:
    move, options = TableMove(do=FIELD, key=str(at)), row.options
    if _is_number(row):
        return CounterView(row.label, value, move, options[0], options[-1], options[0])
    states = tuple(map(row.word, options))
    return CounterView(
        row.label,
        options.index(value) if value in options else 0,
        move,
        most=len(options) - 1,
        states=states,
        is_marker=options is YES_NO and states[0] in ("-", "no"),
    )
