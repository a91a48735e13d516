"""One dialog for every `count` menu, such as options and Wings, with the verdict as it would be."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.style import Style
from rich.text import Text
from textual import events, on
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Button, OptionList, Static
from textual.widgets.option_list import Option

from fleetforge.app.count_trial import CountTrial
from fleetforge.core.menus import Choice, Refusal
from fleetforge.errors import InputError
from fleetforge.files.words import fold
from fleetforge.tui.builder.findings_pane import finding_row
from fleetforge.tui.builder.verdict_panes import total
from fleetforge.tui.common.card_sheet import SheetView, stat_line
from fleetforge.tui.common.dialogs import Dialog, Message, buttons
from fleetforge.tui.common.look import ACCENT, BAD, GOOD, QUIET, WARN, fitted, line
from fleetforge.tui.common.rows import Clickable, Drawn, Rows, clickable

_FINDINGS_SHOWN = 2


class CountRows(Rows):
    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        meta = event.style.meta
        row = meta.get("option")
        if row is not None and not self.get_option_at_index(row).disabled:
            self.highlighted = row
            self.call_next(
                self.run_action,
                f"screen.step({meta['step']})" if "step" in meta else "screen.cycle",
            )


class QuantityDialog(Dialog[bool]):
    """Answers whether to keep what was tried."""

    HINT = "←→ 0-9 how many · space next · ^k in full · enter accept · esc cancel"
    DEFAULT_CSS = """
    QuantityDialog #frame { width: 78; }
    QuantityDialog #frame CountRows { max-height: 42vh; scrollbar-background: $surface; }
    QuantityDialog #detail { border-top: solid $secondary; height: 4; min-height: 14vh; }
    QuantityDialog #outcome { border-top: solid $secondary; height: 6; }
    QuantityDialog #frame .buttons { margin-top: 0; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,plus,equals_sign", "step(1)", "one more", priority=True),
        Binding("left,minus", "step(-1)", "one fewer", priority=True),
        Binding("space", "cycle", "take, take again, or drop", priority=True),
        Binding("tab", "scope", "all the row's models, or one of them", priority=True),
        Binding("ctrl+k", "explain", "the whole text or card of the row"),
        Binding("enter", "accept", "accept", priority=True),
    ]

    def __init__(self, trial: CountTrial) -> None:
        super().__init__(trial.opened.title)
        self.trial, self.editor = trial, trial.editor
        self.rows: list[Choice | str] = []

    def body(self) -> Iterator[Widget]:
        if self.trial.opened.apart:
            yield Clickable(id="scope")
        yield CountRows()
        yield Static(id="detail")
        yield Static(id="outcome")
        yield buttons("OK", "Cancel")

    def on_mount(self) -> None:
        self._show()

    @property
    def choice(self) -> Choice | None:
        at = self.query_one(CountRows).highlighted
        row = None if at is None else self.rows[at]
        return row if isinstance(row, Choice) else None

    def _show(self) -> None:
        widget, before = self.query_one(CountRows), self.choice
        self.rows = [self.trial.opened.remark] if self.trial.opened.remark else []
        for heading, group in groupby(self.trial.choices, lambda each: each.heading):
            self.rows += [*filter(None, [heading]), *group]
        choices = {n: row for n, row in enumerate(self.rows) if isinstance(row, Choice)}
        if before:
            likely = [n for n, row in choices.items() if row.label == before.label]
        else:
            likely = [n for n, row in choices.items() if row.card and row.number]
        at = min(likely or choices, key=lambda n: abs(n - (widget.highlighted or 0)), default=None)
        options = (
            Option(Drawn(partial(self._row, row), 1), disabled=isinstance(row, str))
            for row in self.rows
        )
        widget.refill(options, at)
        self._show_detail()
        self.query_one("#outcome", Static).update(self._outcome())
        for scope in self.query("#scope").results(Static):
            scope.update(self._scope())

    def _against(self, choice: Choice) -> Refusal | None:
        """The rule that taking a choice would break, for one that is not taken yet."""
        edit = choice.edit.but(number=choice.first)
        return None if choice.number else self.editor.system.refusal(self.trial.report, edit)

    def _row(self, row: Choice | str, width: int) -> Text:
        if isinstance(row, str):
            return fitted(line(row, ACCENT), width)
        against = self._against(row)
        label = Text.assemble(
            Text(" - ", Style(dim=True, meta={"step": -1})),
            (f"{row.number or '·':>2}", f"bold {GOOD}" if row.number else QUIET),
            Text("  + ", Style(dim=True, meta={"step": 1})),
            line(f" {row.label}  ", "bold" if row.number else QUIET if against else ""),
            line(row.remark, QUIET),
        )
        cost = f" {row.cost:+3}" if self.editor.shows_cost(row) else ""
        return fitted(label, width, line(against.short if against else "", BAD) + Text(cost))

    @on(OptionList.OptionHighlighted)
    def _show_detail(self) -> None:
        self.query_one("#detail", Static).update(Group(*self._explanation(whole=False)))

    def _explanation(self, *, whole: bool) -> Iterator[RenderableType]:
        """Why the highlighted choice is not allowed, and what it does or what its card says."""
        if (choice := self.choice) is None:
            return
        if against := self._against(choice):
            yield line(against.message, BAD)
        editor = self.editor
        card = editor.system.card(editor.catalogue, choice.card) if choice.card else None
        if card and whole:
            yield SheetView(card)
        elif card and card.stats:
            yield stat_line(card)
        else:
            yield line(choice.detail or f"{choice.label}: {choice.remark}".removesuffix(": "))

    def action_explain(self) -> None:
        if choice := self.choice:
            self.app.push_screen(Message(choice.label, Group(*self._explanation(whole=True))))

    def _scope(self) -> Text:
        row = self.editor.model_row
        every, one = ("", "reverse") if self.trial.only_one else ("reverse", "")
        models = f" all {row.count} models " if row and row.count > 1 else " all its models "
        choices = ((models, every), " ", (" one of them ", one))
        return clickable("screen.scope", "For ", *choices, ("  tab", f"bold {WARN}"))

    def _outcome(self) -> Group:
        trial, report = self.trial, self.trial.report
        card = None if any(each.card for each in trial.choices) else trial.card
        unit = next((each for each in report.outline if each.path == trial.at[:1]), None)
        cost = f"{self.editor.words.unit.capitalize()} {unit.points} " if unit else ""
        change = f"({report.points - self.editor.report.points:+g})"
        return Group(
            *([stat_line(card)] if card and card.stats else []),
            Text.assemble(f"{cost}{change}   " * report.has_points, "Fleet ", total(report)),
            *map(finding_row, trial.errors[:_FINDINGS_SHOWN]),
        )

    def _set(self, number: int) -> None:
        try:
            if choice := self.choice:
                self.trial.set(choice, number)
                self._show()
        except InputError as error:
            self.notify(str(error), severity="error")

    def action_step(self, by: int) -> None:
        if choice := self.choice:
            self._set(choice.first if by > 0 and not choice.number else choice.number + by)

    def action_cycle(self) -> None:
        if (choice := self.choice) and choice.number >= max(1, choice.most):
            self._set(0)
        else:
            self.action_step(1)

    def action_scope(self) -> None:
        try:
            self.trial.toggle_scope()
        except InputError as error:
            self.notify(str(error), severity="error")
        self._show()

    def action_accept(self) -> None:
        self.answer(True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.answer(event.button.name == "OK")

    def on_key(self, event: events.Key) -> None:
        """A digit is the number; a letter goes to the next row that starts with it."""
        typed, widget = event.character or "", self.query_one(CountRows)
        if typed.isdecimal():
            self._set(int(typed))
        elif typed.isalpha():
            found = [
                n
                for n, row in enumerate(self.rows)
                if isinstance(row, Choice) and fold(row.label).startswith(fold(typed))
            ]
            later = [n for n in found if n > (widget.highlighted or 0)]
            widget.highlighted = next(iter(later or found), widget.highlighted)
