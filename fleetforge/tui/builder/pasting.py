"""The box that a list is pasted or typed into."""

from collections.abc import Iterator
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Button

from fleetforge.tui.common.dialogs import Dialog, buttons


class PasteDialog(Dialog[str]):
    HINT = "^s read the list · esc cancel"
    DEFAULT_CSS = "PasteDialog TextArea { height: 70vh; background: $panel; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "read", "read the list")]

    def __init__(self) -> None:
        from textual.widgets import TextArea

        super().__init__("Paste or type a list", wide=True)
        hint = "One squadron a line, such as: 3 x Sentinel"
        self.area = TextArea(compact=True, placeholder=hint)

    def body(self) -> Iterator[Widget]:
        yield self.area
        yield buttons("Read", "Cancel")

    def action_read(self) -> None:
        self.answer(self.area.text)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.answer(self.area.text if event.button.name == "Read" else None)
