"""What can be done with the selected row: for the mouse, and for learning the keys."""

from collections.abc import Sequence

from textual import events

from fleetforge.app.editor import ListEditor
from fleetforge.core.menus import Menu
from fleetforge.tui.builder.commands import ON_THE_SELECTION
from fleetforge.tui.common.dialogs import Choose
from fleetforge.tui.common.look import WARN, line


def row_entries(editor: ListEditor) -> list[tuple[str, str | Menu]]:
    """Labels with their keys; first, the row's menus that have no key."""
    menus, keyed = editor.menus(), {"size", *(each.menu for each in ON_THE_SELECTION)}
    return [
        *((x.title, x) for x in menus.values() if x.id not in keyed and x.is_listed and x.choices),
        *(
            (menus[each.menu].title if each.menu else each.help, each.key)
            for each in ON_THE_SELECTION
            if each.is_offered(editor)
        ),
    ]


class RowMenu(Choose[str | Menu]):
    """Answers a command's key, or a menu that has none."""

    HINT = "these keys work without the menu too · esc cancel"
    DEFAULT_CSS = "RowMenu #frame OptionList { max-height: 90vh; }"

    def __init__(self, title: str, entries: Sequence[tuple[str, str | Menu]]) -> None:
        rows = [
            (
                line(f"{what if isinstance(what, str) else ' '}  ", f"bold {WARN}") + line(label),
                what,
            )
            for label, what in entries
        ]
        super().__init__(title, rows)

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.character != "?":
            event.prevent_default()
        if any(key == event.character for _, key in self.choices):
            self.answer(event.character)
