"""What the game screen puts over the board: the log, the fleets, secrets, and the result."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from rich.align import Align
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from fleetforge.engine.core.victory import DEFAULT_ORDER, ORDERS, points_for, points_needed
from fleetforge.engine.game import View
from fleetforge.engine.state import SIDES, Placed, State
from fleetforge.files.words import counted
from fleetforge.play.saves import Entered, Seat
from fleetforge.tui.common.dialogs import Choose, Message
from fleetforge.tui.common.look import ACCENT, QUIET, WARN, fitted, line
from fleetforge.tui.game.cards import card_kind, card_lines
from fleetforge.tui.game.words import health, hull_pips, side_colour, side_name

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


def briefing(state: State, view: View | None, lists: Sequence[Entered]) -> Text:
    """How to win, and a hand of cards. Only the side of `view` has its secrets shown."""
    lines: list[Text] = []
    for side in SIDES:
        own = view if view and view.side == side else None
        lines += [side_name(state, side), line(_aim(state, side, own))]
        lines += _cards(state, "In hand", own.hand if own else ())
        lines += _cards(state, "In play", state.sides[side].in_play)
        lines += [*(line(each.strip(), QUIET) for each in lists[side].remarks), Text()]
    ending = "If neither does so in time, the side with a tenth more Victory Points wins."
    return Text("\n").join([*lines, line(ending)])


def _aim(state: State, side: int, view: View | None) -> str:
    order = (view.order if view else None) or state.sides[side].order
    if state.settings.orders != "none" and order is None:
        return "Its Order is secret, or not yet given."
    points = points_needed(order or DEFAULT_ORDER, state.sides[1 - side].mfv)
    return f"To win: {ORDERS[order or DEFAULT_ORDER]}{f' ({points} VP)' if points else ''}."


def _cards(state: State, heading: str, cards: Sequence[int]) -> Iterator[Text]:
    if cards:
        yield line(heading, ACCENT)
    for card in map(state.card, cards):
        yield Text.assemble("  ", line(card.name, "bold"), "  ", line(card.text))


def outcome(state: State) -> RenderableType:
    """Who won, and what became of each squadron."""
    result = state.result
    assert result is not None
    verdict = line("A draw", "bold") + line(": neither side has a tenth more", QUIET)
    if result.winner is not None:
        verdict = side_name(state, result.winner) + line(f" wins a {result.margin.label}", "bold")
    first, second = result.victory_points
    score = line(f"{first} to {second} Victory Points, after {counted(state.turn, 'turn')}\n")
    fleets = Table.grid(padding=(0, 3), expand=True)
    fleets.add_column(ratio=1)
    fleets.add_column(ratio=1)
    fleets.add_row(*(_losses(state, side) for side in SIDES))
    return Group(Align.center(verdict), Align.center(score), fleets)


def _losses(state: State, side: int) -> RenderableType:
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(ratio=1, no_wrap=True)
    table.add_column()
    table.add_column(justify="right")
    table.add_row(side_name(state, side), "", line("VP lost", QUIET))
    for squadron in state.squadrons:
        if squadron.side == side and (ships := [state.ship[each] for each in squadron.members]):
            table.add_row(line(squadron.name), hull_pips(ships), str(sum(map(points_for, ships))))
    order = state.sides[side].order
    return Group(table, line(f"Order: {ORDERS[order]}", QUIET)) if order else table
