"""A last look at a move that led to no attack, while it can still be undone."""

from rich.text import Text

from fleetforge.tui.common.look import QUIET, line
from fleetforge.tui.firestorm15.game.board.marks import Marks
from fleetforge.tui.firestorm15.game.tools.tool import Key, Reply, Tool, ToolRow, key


class Ending(Tool):
    title = "Moved"

    def controls(self) -> list[Key]:
        return [key("enter", "end the activation", lambda: Reply(None))]

    def head(self) -> list[Text]:
        return [line("No attack follows this move.")]

    def rows(self) -> list[ToolRow]:
        return [ToolRow(line("End the activation"))]

    def foot(self) -> list[Text]:
        return [line("Or u takes the move back.", QUIET)]

    def marks(self) -> Marks:
        return Marks([each.id for each in self.pieces_of([self.state.active.unit])])
