"""Both fleets, the selected model's counters, and the score."""

import re
from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from fleetforge.core.tracking.protocol import GameAtTable
from fleetforge.core.tracking.view import CounterView, ModelMark, ModelView, MoveOffer, TableMove
from fleetforge.errors import InputError
from fleetforge.tui.common.dialogs import Choose, Message, Prompt
from fleetforge.tui.common.flows import flow
from fleetforge.tui.common.look import ACCENT, BAD, GOOD, QUIET, fitted, line
from fleetforge.tui.common.rows import Clickable, Drawn, Rows, key_hint, key_line
from fleetforge.tui.tracker.counters import STYLES, drawn_counters, keys_for, stepped
from fleetforge.tui.tracker.ending import may_leave, show_slip

_NUMBERED = re.compile(r"(.*?)( [0-9]+)?", re.DOTALL)  # `Teuton 2`


class CountersScreen(Screen[None]):
    HELP = (
        "Select a model, and press the yellow key beside one of its counters: shields and hull go "
        "down, damage goes up, and a token turns to its next state. The capital letter goes the "
        "other way. Each fleet's last row has the side's own counters. Every entry is saved."
    )
    DEFAULT_CSS = """
    CountersScreen {
        #score, #last, #keys { height: 1; }
        #fleets { height: 1fr; Rows { width: 1fr; } }
        #model {
            height: auto; min-height: 8; max-height: 50%; padding: 0 1; scrollbar-size-vertical: 1;
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "side(0)", "the left fleet", priority=True),
        Binding("right", "side(1)", "the right fleet", priority=True),
        Binding("space", "activate", "mark as activated, or not"),
        Binding("equals_sign", "more", "as enter: repairs and the like, or type a number"),
        Binding("n", "next", "the next round; after the last, the result"),
        Binding("g", "game", "the round, the first player, conceding, ending early"),
        Binding("u,ctrl+z", "undo", "undo"),
        Binding("U,ctrl+y", "redo", "redo"),
        Binding("v", "log", "view the whole log"),
        Binding("q", "close", "quit; the game is saved"),
    ]

    def __init__(self, game: GameAtTable) -> None:
        super().__init__()
        self.game, self.shown, self.side = game, game.view(), 0
        self.panes = [Rows(classes="pane") for _ in self.shown.sides]

    def compose(self) -> ComposeResult:
        yield Static(id="score")
        yield Horizontal(*self.panes, id="fleets")
        yield VerticalScroll(Clickable(), id="model", classes="pane", can_focus=False)
        yield Static(id="last")
        yield Clickable(id="keys")

    def on_mount(self) -> None:
        self.show()
        self.action_side(0)

    def _models(self, at: int) -> list[ModelView]:
        """A side's models, and then the side itself as one more."""
        side = self.shown.sides[at]
        about = "What the side scores besides the enemy's losses"
        marks = tuple(ModelMark(f"{e.label} {e.text}") for e in side.counters if e.value != e.start)
        own = ModelView("", "Tokens and points", "", about, side.counters, marks=marks)
        return [*side.models, own]

    @property
    def model(self) -> ModelView:
        return self._models(self.side)[self.panes[self.side].highlighted or 0]

    def show(self, said: str = "") -> None:
        view = self.shown = self.game.view()
        for at, (pane, side) in enumerate(zip(self.panes, view.sides, strict=True)):
            rows = (Option(Drawn(partial(_row, each), 1)) for each in self._models(at))
            pane.refill(rows, pane.highlighted or 0)
            pane.border_title, pane.border_subtitle = line(side.name), line(side.about)
        self.query_one("#score", Static).update(Drawn(self._score, 1))
        last = line(f" {said}") if said else line(f" {' '.join(view.log[-1:])}", QUIET)
        self.query_one("#last", Static).update(Drawn(partial(fitted, last), 1))
        main = next((each.label for each in view.moves if each.is_main), "result")
        hints = [
            key_hint("space", "activated", "screen.activate"),
            key_hint("enter", "more", "screen.more"),
            key_hint("n", line(main.lower()).plain, "screen.next"),
            key_hint("u", "undo", "screen.undo"),
            key_hint("g", "game", "screen.game"),
            key_hint("q", "quit", "screen.close"),
            key_hint("v", "log", "screen.log"),
        ]
        self.query_one("#keys", Static).update(Drawn(partial(key_line, hints), 1))
        self._show_model()
        while self.game.file.notices:
            self.notify(self.game.file.notices.pop(0))

    def _score(self, width: int) -> Text:
        view = self.shown
        text = Text.assemble(
            line(f" {view.round}  ", f"bold {ACCENT}"),
            line(" : ".join(str(each.score) for each in view.sides), "bold"),
            line(f"  {view.verdict}", GOOD if view.is_over else ""),
        )
        if self.game.file.problem:
            return fitted(text, width, Text("NOT SAVED ", f"bold {BAD}"))
        waiting = (sum(map(_is_waiting, each.models)) for each in view.sides)
        tail = "" if view.is_over else f"to go {' : '.join(map(str, waiting))} "
        return fitted(text, width, Text(tail, QUIET))

    def _show_model(self) -> None:
        model, pane = self.model, self.query_one("#model")
        statuses = _joined([each for each in model.marks if each.tone != "plain"], ", ")
        pane.border_title = Text.assemble(line(model.name), ": " * bool(statuses), statuses)
        pane.border_subtitle = Text("a capital goes back")

        def draw(width: int) -> Text:
            about = fitted(line(model.about, QUIET), width)
            return Text("\n").join([about, drawn_counters(model.counters, width)])

        pane.query_one(Clickable).update(Drawn(draw))

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(event.widget, Rows):
            self.side = self.panes.index(event.widget)
            self._show_model()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._show_model()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_more()

    def action_side(self, side: int) -> None:
        self.side = side
        self.panes[side].focus()

    def on_key(self, event: events.Key) -> None:
        key = event.character or ""
        if (at := keys_for(self.model.counters).get(key.lower())) is not None:
            event.stop()
            self.action_step(at, key.isupper())

    def action_step(self, at: int, is_back: bool = False) -> None:
        counter = self.model.counters[at]
        if (value := stepped(counter, is_back)) is None:
            self.show(f"{counter.label} can go no further than {counter.value}.")
        else:
            self._make(counter.set_to(value))

    def action_activate(self) -> None:
        if marker := self.model.activated:
            self._make(marker.set_to(1 - marker.value))

    def _make(self, move: TableMove) -> None:
        had_problem = self.game.file.problem
        try:
            self.game.make(move)
        except InputError as error:
            self.show(str(error))
            return
        self.show()
        if (problem := self.game.file.problem) and not had_problem:
            self.notify(problem, title="The game goes on, unsaved", severity="error")

    async def _see_through(self, move: TableMove) -> None:
        was_over = self.shown.is_over
        self._make(move)
        while question := self.shown.question:
            text = "\n".join(each.text for each in question.explanations)
            choices = [(each.label, each.move) for each in question.answers]
            self._make(await Choose(question.title, choices, text=text).ask() or question.cancel)
        if self.shown.is_over and not was_over:
            await show_slip(self.game.file)

    async def _choose(
        self, title: str, offers: Sequence[MoveOffer], counters: Sequence[CounterView]
    ) -> None:
        choices: list[tuple[str, TableMove | CounterView]] = [(e.label, e.move) for e in offers]
        choices += ((f"Set {each.label}: {each.text}", each) for each in counters)
        chosen = await Choose(title, choices).ask() if choices else None
        if move := await _set_by_hand(chosen) if isinstance(chosen, CounterView) else chosen:
            await self._see_through(move)

    @flow
    async def action_more(self) -> None:
        numbers = [each for each in self.model.counters if not (each.states or each.is_marker)]
        await self._choose(self.model.name, self.model.moves, numbers)

    @flow
    async def action_game(self) -> None:
        view = self.shown
        offers = [*view.moves, *(offer for side in view.sides for offer in side.moves)]
        await self._choose(view.game, offers, view.counters)

    @flow
    async def action_next(self) -> None:
        if main := next((each for each in self.shown.moves if each.is_main), None):
            await self._see_through(main.move)
        else:
            await show_slip(self.game.file)

    def action_undo(self) -> None:
        words = self.game.undo()
        self.show(f"Undone: {words}" if words else "Nothing can be undone.")

    def action_redo(self) -> None:
        words = self.game.redo()
        self.show(f"Redone: {words}" if words else "Nothing can be redone.")

    @flow
    async def action_log(self) -> None:
        text = "\n".join(reversed(self.shown.log)) or "Nothing yet."
        await Message("The log, newest first", text, wide=True).ask()

    @flow
    async def action_close(self) -> None:
        if await self.may_close():
            self.dismiss()

    async def may_close(self) -> bool:
        return await may_leave(self.game.file)


async def _set_by_hand(counter: CounterView) -> TableMove | None:
    if counter.states:
        states = [(state, counter.set_to(at)) for at, state in enumerate(counter.states)]
        return await Choose(counter.label, states, current=counter.set_to(counter.value)).ask()

    def check(typed: str) -> None:
        if not re.fullmatch(r"-?[0-9]+", typed):
            raise InputError("Type a whole number.")

    typed = await Prompt(counter.label, str(counter.value), check=check, max_length=5).ask()
    return None if typed is None else counter.set_to(int(typed))


def _is_waiting(model: ModelView) -> bool:
    return not model.is_out and model.activated is not None and not model.activated.value


def _joined(marks: Sequence[ModelMark], gap: str) -> Text:
    return Text(gap).join(line(each.text, STYLES[each.tone]) for each in marks)


def _row(model: ModelView, width: int) -> Text:
    """The name gives way to the figures, but keeps the number that tells like models apart."""
    figures = _joined(model.marks[:1] if model.is_out else model.summary or model.marks, " ")
    figures.truncate(width * 2 // 3, overflow="ellipsis")
    has_status = not model.is_out and any(each.tone == "bad" for each in model.marks)
    is_done = model.activated and model.activated.value and not model.is_out
    style = QUIET if model.is_out or not model.id else BAD if has_status else ""
    parts = _NUMBERED.fullmatch(model.name)
    assert parts is not None
    name, number = line(parts[1], style), line(parts[2] or "", style)
    name.truncate(max(1, width - figures.cell_len - number.cell_len - 2), overflow="ellipsis")
    return fitted(Text.assemble(("✓" if is_done else " ", GOOD), name, number), width, figures)
