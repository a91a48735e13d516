"""What the game screen puts over the board: the log, the fleets, and who plays."""

from collections.abc import Sequence
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from fleetforge.systems.firestorm15.engine.state import Placed, State
from fleetforge.systems.firestorm15.play.saves import Seat
from fleetforge.tui.common.dialogs import Choose, Message
from fleetforge.tui.common.look import QUIET, WARN, fitted, line
from fleetforge.tui.firestorm15.game.cards import card_kind, card_lines
from fleetforge.tui.firestorm15.game.words import health, side_colour, side_name

_CARD_WIDTH = 44


class LogBook(Message):
    """It opens at its end."""

    def __init__(self, log: Text) -> None:
        super().__init__("Log", log, wide=True)

    def on_mount(self) -> None:
        self.query_one(VerticalScroll).scroll_end(animate=False)


class HandOver(ModalScreen[None]):
    """Hides everything while the keyboard changes hands."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "ready", "Show my side")]
    DEFAULT_CSS = """
    HandOver { background: $background; align: center middle; Static { text-align: center; } }
    """

    def __init__(self, state: State, side: int) -> None:
        super().__init__()
        # Not Enter, which the last player may press once too often.
        prompt = Text.assemble("Press ", ("space", f"bold {WARN}"), " when only you can see.")
        self._text = Text.assemble(
            "Pass the keyboard to\n\n", side_name(state, side), "\n\n", prompt
        )

    def compose(self) -> ComposeResult:
        yield Static(self._text)

    def action_ready(self) -> None:
        if self.is_active:
            self.dismiss(None)

    def on_click(self) -> None:
        self.action_ready()


async def pick_piece(state: State, current: int | None) -> int | None:
    def label(piece: Placed) -> Text:
        name = line(piece.name, "dim strike" if piece.lost else side_colour(piece.side))
        left, full = health(piece)
        return fitted(name + line(f"  {card_kind(piece)}", QUIET), 56, f"{left}/{full}")

    def card(piece: int) -> RenderableType:
        return Text("\n").join(card_lines(state, state.piece[piece], _CARD_WIDTH))

    pieces = sorted(state.piece.values(), key=lambda each: (each.side, each.id))
    choices = [(label(each), each.id) for each in pieces]
    return await Choose("Fleets", choices, current=current, preview=card).ask()


async def pick_seats(names: Sequence[str], current: Sequence[Seat]) -> tuple[Seat, Seat] | None:
    first, second = (name[:28] for name in names)
    choices: list[tuple[str | Text, tuple[Seat, Seat]]] = [
        (f"I play {first} against the computer", ("person", "good")),
        (f"I play {first} against the easy computer", ("person", "easy")),
        ("Two people, at this keyboard", ("person", "person")),
        ("Watch the computer play both", ("good", "good")),
        (f"I play {second} against the computer", ("good", "person")),
        (f"I play {second} against the easy computer", ("easy", "person")),
    ]
    return await Choose("Who plays?", choices, current=(current[0], current[1])).ask()
