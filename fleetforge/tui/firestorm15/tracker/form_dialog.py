"""Shows any form: its rows on the left, and what they come to on the right."""

from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widget import Widget
from textual.widgets import Button, OptionList, Static
from textual.widgets.option_list import Option

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.play.tracker.forms.form import (
    ANOTHER,
    NEXT,
    Form,
    FormAnswer,
    FormRow,
    Preview,
    Result,
)
from fleetforge.tui.common.dialogs import Dialog, buttons
from fleetforge.tui.common.look import ACCENT, BAD, QUIET, WARN, fitted, plain
from fleetforge.tui.common.rows import Drawn, Rows
from fleetforge.tui.firestorm15.odds.bars import chance_bars


class FormDialog(Dialog[FormAnswer[Result]]):
    HINT = "←→ change · space switch · enter accept · esc cancel"
    HELP = (
        "A yellow key changes its row from anywhere. Digits type into a row of numbers. "
        "With the mouse, click a row and then click it again; the right button goes back."
    )
    DEFAULT_CSS = """
    FormDialog #frame {
        #halves { height: 20; max-height: 100%; }
        Rows { width: 43; height: 100%; max-height: 100%; scrollbar-background: $surface; }
        #preview { width: 1fr; height: 100%; padding-left: 1; scrollbar-size-vertical: 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", "accept", priority=True),
        Binding("left", "turn(-1)", "previous value", priority=True),
        Binding("right", "turn(1)", "next value", priority=True),
        Binding("space", "switch", "switch a weapon or a ship on or off"),
        Binding("plus", "accept(True)", "declare another attack before rolling"),
    ]

    def __init__(self, form: Form[Result]) -> None:
        super().__init__(form.title, wide=True)
        self.form, self.rows = form, list[FormRow]()
        self._typed: tuple[Any, str] = None, ""
        self._step = 1

    def body(self) -> Iterator[Widget]:
        preview = VerticalScroll(Static(), id="preview", can_focus=False)
        yield Horizontal(Rows(), preview, id="halves")
        row = buttons(*[ANOTHER] * self.form.repeatable, self.form.accept, "Cancel")
        row.can_focus_children = False
        yield row

    def on_mount(self) -> None:
        self.show()

    def show(self, problem: str = "") -> None:
        listing = self.query_one(Rows)
        self.rows = list(self.form.rows())
        options = [Option(Drawn(partial(_draw, row, self.form.value(row)), 1)) for row in self.rows]
        listing.refill(
            options, min(listing.highlighted or 0, len(options) - 1) if options else None
        )
        listing.display = bool(options)
        try:
            preview = drawn_preview(self.form.preview())
        except InputError as error:
            preview, problem = Text(), str(error)
        warning = plain(f"{problem}\n\n" if problem else "", BAD)
        self.query_one("#preview Static", Static).update(Text.assemble(warning, preview))

    @property
    def row(self) -> FormRow | None:
        at = self.query_one(Rows).highlighted
        return None if at is None else self.rows[at]

    def action_turn(self, step: int) -> None:
        if self.row:
            self._typed = None, ""
            self.form.turn(self.row, step)
            self.show()

    def action_switch(self) -> None:
        if self.row:
            self.form.toggle(self.row)
            self.show()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._step = -1 if event.button == 3 else 1

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_turn(self._step)

    def on_key(self, event: events.Key) -> None:
        key = event.character or ""
        if self._type(key) or self._shortcut(key):
            event.stop()
            self.show()

    def _type(self, key: str) -> bool:
        row = self.row
        if not (key.isdecimal() and row and isinstance(row.options, range)):
            return False
        so_far = self._typed[1] if self._typed[0] == row.key else ""
        for typed in (so_far + key, key):
            if int(typed) in row.options:
                self._typed = row.key, typed
                self.form.set(row.key, int(typed))
                break
        return True

    def _shortcut(self, key: str) -> bool:
        row = next((row for row in self.rows if key in row.shortcuts), None)
        if row and row.shortcuts[key] is NEXT:
            self.form.turn(row, 1)
        elif row:
            self.form.set(row.key, row.shortcuts[key])
        return row is not None

    def action_accept(self, more_follow: bool = False) -> None:
        if more_follow and not self.form.repeatable:
            return
        try:
            self.answer(FormAnswer(self.form.result(more_follow), more_follow))
        except InputError as error:
            self.show(str(error))

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.name == "Cancel":
            self.action_cancel()
        else:
            self.action_accept(event.button.name == ANOTHER)


def drawn_preview(preview: Preview) -> Text:
    paragraphs = []
    for heading, text, chances, notes in preview:
        lines = [plain(heading, f"bold {ACCENT}")] * bool(heading) + [plain(text)] * bool(text)
        lines += [Text(), chance_bars(dict(chances)), Text()] if chances else []
        paragraphs.append(Text("\n").join([*lines, *(plain(each, QUIET) for each in notes)]))
    return Text("\n\n").join(paragraphs)


def _draw(row: FormRow, value: Any, width: int) -> Text:
    keys = "".join(row.shortcuts)
    keys = f"{keys[0]}-{keys[-1]}" if keys.isdecimal() else keys
    word = row.word(value)
    idle = word in ("-", "no", "none", "all", "0", "+0")
    label = Text.assemble((f"{keys:<5}" if keys else "", WARN), plain(row.label))
    return fitted(label, width, plain(word[: width // 2], QUIET if idle else "bold"))
