"""What can be done with the selected row: for the mouse, and for learning the keys."""

from collections.abc import Sequence

from textual import events

from fleetforge.tui.builder.command import Command
from fleetforge.tui.common.dialogs import Choose
from fleetforge.tui.common.look import WARN, line


class RowMenu(Choose[str]):
    HINT = "these keys work without the menu too · esc cancel"
    DEFAULT_CSS = "RowMenu #frame OptionList { max-height: 90vh; }"

    def __init__(self, title: str, commands: Sequence[Command]) -> None:
        rows = [(line(f"{x.key}  ", f"bold {WARN}") + line(x.help), x.key) for x in commands]
        super().__init__(title, rows)

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.character != "?":
            event.prevent_default()
        if any(key == event.character for _, key in self.choices):
            self.answer(event.character)
