"""The `add` menu as a pane, with its filters."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.message import Message

from fleetforge.app.editor import ListEditor
from fleetforge.app.offers import ShipFilter
from fleetforge.tui.builder.choice_rows import ChoiceRows
from fleetforge.tui.common.look import ACCENT, WARN, line
from fleetforge.tui.common.rows import clickable


class ShipsPane(ChoiceRows):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", "Filter: the faction's, those that fit, those owned, all"),
        Binding("right", "turn(1)", "Filter: the faction's, those that fit, those owned, all"),
        Binding("escape", "leave", "Back to the fleet"),
    ]

    class Left(Message):
        pass

    def __init__(self, editor: ListEditor) -> None:
        super().__init__(editor, "ships", "pane")

    def show(self, *, best: bool = False) -> None:
        self.menu = self.editor.menus(())["add"]
        super().show(best=best)
        self.label()

    def label(self) -> None:
        hint = "type to search" if self.has_focus else "a to add"
        search = (
            line(f"{self.typed}▏", f"bold {WARN}") if self.typed else Text(hint, "not bold dim")
        )
        self.border_title = Text.assemble(line(self.menu.title), " · ", search)
        self.border_subtitle = Text(" ").join(
            clickable(f"shelf('{each}')", (each, f"reverse {ACCENT}" if each is self.shelf else ""))
            for each in ShipFilter
        )

    def nothing(self) -> str:
        if self.shelf is ShipFilter.OWNED and not self.owned:
            return " No miniatures are recorded. Press esc, then C."
        return f" {self.menu.remark}" if not self.menu.choices else " No ship matches."

    def action_turn(self, step: int) -> None:
        shelves = list(ShipFilter)
        self.action_shelf(shelves[(shelves.index(self.shelf) + step) % len(shelves)])

    def action_shelf(self, name: str) -> None:
        self.shelf = ShipFilter(name)
        self.look_for(self.typed)

    def action_leave(self) -> None:
        self.post_message(self.Left())
