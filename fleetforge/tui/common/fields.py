"""A one-line field for choosing among a few values."""

from collections.abc import Sequence
from itertools import chain
from typing import ClassVar, Generic, TypeVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widget import Widget

from fleetforge.files.words import fold
from fleetforge.tui.common.dialogs import Choose
from fleetforge.tui.common.flows import flow
from fleetforge.tui.common.look import QUIET, fitted, line

Value = TypeVar("Value")


class Picker(Widget, Generic[Value], can_focus=True):
    """Left and right turn it, typing finds a value, and space or a click lists them all.

    Unlike Textual's Select it leaves Enter to the form that it is in.
    """

    DEFAULT_CSS = """
    Picker { height: 1; background: $panel; &:focus { background: $block-cursor-background; } }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", "previous value"),
        Binding("right", "turn(1)", "next value"),
        Binding("space", "list", "list the values"),
    ]

    class Changed(Message):
        def __init__(self, picker: Widget) -> None:
            super().__init__()
            self.picker = picker

    def __init__(self, title: str, choices: Sequence[tuple[str, Value]], value: Value) -> None:
        super().__init__()
        self.heading, self._typed = title, ""
        self.offer(choices, value)

    def offer(self, choices: Sequence[tuple[str, Value]], value: Value) -> None:
        self.choices = choices
        self._at = next((n for n, (_, each) in enumerate(choices) if each == value), 0)
        self.refresh()

    @property
    def value(self) -> Value:
        return self.choices[self._at][1]

    def render(self) -> Text:
        place = Text(f"{self._at + 1} of {len(self.choices)} ◂▸", QUIET)
        return fitted(line(self.choices[self._at][0]), self.size.width, place)

    def action_turn(self, step: int) -> None:
        self._typed = ""
        self._go_to((self._at + step) % len(self.choices))

    @flow
    async def action_list(self) -> None:
        numbered = [(label, n) for n, (label, _) in enumerate(self.choices)]
        if (at := await Choose(self.heading, numbered, current=self._at).ask()) is not None:
            self._go_to(at)

    def on_click(self) -> None:
        self.action_list()

    def on_key(self, event: events.Key) -> None:
        if not (event.character and event.character.isalnum()):
            return
        for typed in (self._typed + event.character, event.character):
            labels = [fold(label) for label, _ in self.choices]
            starts = (n for n, label in enumerate(labels) if label.startswith(fold(typed)))
            within = (n for n, label in enumerate(labels) if f" {fold(typed)}" in label)
            if (at := next(chain(starts, within), None)) is not None:
                self._typed = typed
                self._go_to(at)
                return

    def _go_to(self, at: int) -> None:
        self._at = at
        self.refresh()
        self.post_message(self.Changed(self))
