"""One dialog for options, Wings, escorts and mixed cruisers, with the verdict as it would be."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from rich.console import Group
from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Button, Static
from textual.widgets.option_list import Option

from fleetforge.app.choices import Choice, Choices
from fleetforge.app.editor import ListEditor
from fleetforge.errors import InputError
from fleetforge.files.words import fold
from fleetforge.systems.firestorm15.fleet import edits
from fleetforge.systems.firestorm15.fleet.model import MAX_COUNT, Fleet
from fleetforge.systems.firestorm15.fleet.pricing import Place, PricedEntry
from fleetforge.tui.builder.findings_pane import finding_row
from fleetforge.tui.builder.verdict_panes import total
from fleetforge.tui.common.dialogs import Dialog, buttons
from fleetforge.tui.common.look import ACCENT, GOOD, QUIET, WARN, fitted, line
from fleetforge.tui.common.rows import Clickable, Drawn, Rows, clickable
from fleetforge.tui.firestorm15.terminal_card import stat_line

_FINDINGS_SHOWN = 2


class ChoiceRows(Rows):
    async def _on_click(self, event: events.Click) -> None:
        event.prevent_default()
        meta = event.style.meta
        row = meta.get("option")
        if row is not None and not self.get_option_at_index(row).disabled:
            self.highlighted = row
            await self.run_action(
                f"screen.step({meta['step']})" if "step" in meta else "screen.cycle"
            )


class QuantityDialog(Dialog[Fleet]):
    """With a `place` it changes that entry: all its models, or one of them."""

    HINT = "←→ or a digit: how many · space: next · enter accept · esc cancel"
    DEFAULT_CSS = """
    QuantityDialog #frame { width: 78; }
    QuantityDialog #frame ChoiceRows { max-height: 50vh; scrollbar-background: $surface; }
    QuantityDialog #outcome { border-top: solid $secondary; height: 6; }
    QuantityDialog #frame .buttons { margin-top: 0; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,plus,equals_sign", "step(1)", "one more", priority=True),
        Binding("left,minus", "step(-1)", "one fewer", priority=True),
        Binding("space", "cycle", "take, take again, or drop", priority=True),
        Binding("tab", "scope", "all the entry's models, or one of them", priority=True),
        Binding("enter", "accept", "accept", priority=True),
    ]

    def __init__(
        self, title: str, editor: ListEditor, steps: Choices, place: Place | None = None
    ) -> None:
        super().__init__(title)
        self.editor, self.steps, self.place = editor, steps, place
        self.models = edits.entry_at(editor.fleet, place).count if place else 1
        self.only_one = False
        self.draft = editor.report
        self.rows: list[Choice | str] = []

    def body(self) -> Iterator[Widget]:
        if self.models > 1:
            yield Clickable(id="scope")
        yield ChoiceRows()
        yield Static(id="outcome")
        yield buttons("OK", "Cancel")

    def on_mount(self) -> None:
        self._show(self.draft.fleet)

    @property
    def step(self) -> Choice | None:
        at = self.query_one(ChoiceRows).highlighted
        row = None if at is None else self.rows[at]
        return row if isinstance(row, Choice) else None

    def _show(self, fleet: Fleet) -> None:
        self.draft = self.editor.judged(fleet)
        widget, before = self.query_one(ChoiceRows), self.step
        self.rows = list(self.steps(self.draft))
        steps = {n: row for n, row in enumerate(self.rows) if isinstance(row, Choice)}
        same = [n for n, row in steps.items() if before and row.label == before.label]
        at = min(same or steps, key=lambda n: abs(n - (widget.highlighted or 0)), default=None)
        options = (
            Option(Drawn(partial(_row, row), 1), disabled=isinstance(row, str)) for row in self.rows
        )
        widget.refill(options, at)
        self.query_one("#outcome", Static).update(self._outcome())
        for scope in self.query("#scope").results(Static):
            scope.update(self._scope())

    def _scope(self) -> Text:
        every, one = ("", "reverse") if self.only_one else ("reverse", "")
        choices = ((f" all {self.models} models ", every), " ", (" one of them ", one))
        return clickable("screen.scope", "For ", *choices, ("  tab", f"bold {WARN}"))

    def _outcome(self) -> Group:
        draft, before = self.draft, self.editor.report
        squadron = self.editor.cursor.squadron
        cost = (
            f"Squadron {draft.priced.squadrons[squadron].points} ({draft.points - before.points:+})"
        )
        errors = [x for x in draft.errors if x.squadron == squadron + 1 or x not in before.errors]
        rows = map(finding_row, errors[:_FINDINGS_SHOWN])
        return Group(*self._fitted_stats(), Text.assemble(cost, "   Fleet ", total(draft)), *rows)

    def _fitted_stats(self) -> Iterator[Text]:
        entry = self.draft.priced.at(self.place) if self.place else None
        if isinstance(entry, PricedEntry):
            yield stat_line(entry.card, entry.listing.card)

    def _set(self, number: int) -> None:
        try:
            if self.step:
                self._show(self.step.recount(max(0, min(number, MAX_COUNT))))
        except InputError as error:
            self.notify(str(error), severity="error")

    def action_step(self, by: int) -> None:
        if step := self.step:
            self._set(step.first if by > 0 and not step.number else step.number + by)

    def action_cycle(self) -> None:
        if (step := self.step) and step.number >= max(1, step.most):
            self._set(0)
        else:
            self.action_step(1)

    def action_scope(self) -> None:
        if self.place and self.models > 1:
            self.only_one = not self.only_one
            edited = edits.entry_at(self.draft.fleet, self.place)
            change = edits.change_one if self.only_one else edits.change_all
            self._show(
                change(self.editor.fleet, self.place, lambda old: edited.but(count=old.count))
            )

    def action_accept(self) -> None:
        self.answer(self.draft.fleet)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.answer(self.draft.fleet if event.button.name == "OK" else None)

    def on_key(self, event: events.Key) -> None:
        """A digit is the number; a letter goes to the next row that starts with it."""
        typed, widget = event.character or "", self.query_one(ChoiceRows)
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


def _row(row: Choice | str, width: int) -> Text:
    if isinstance(row, str):
        return fitted(line(row, ACCENT), width)
    label = Text.assemble(
        Text(" - ", Style(dim=True, meta={"step": -1})),
        (f"{row.number or '·':>2}", f"bold {GOOD}" if row.number else QUIET),
        Text("  + ", Style(dim=True, meta={"step": 1})),
        line(f" {row.label}  ", "bold" if row.number else ""),
        line(row.remark, QUIET),
    )
    return fitted(label, width, f"{row.cost:+}")
