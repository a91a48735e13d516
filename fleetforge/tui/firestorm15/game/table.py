"""What the game and the replay share: the board, the panes round it, and the camera's keys."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen

from fleetforge.systems.firestorm15.engine.core.referee import Event
from fleetforge.systems.firestorm15.engine.space.geometry import Located
from fleetforge.systems.firestorm15.engine.state import Placed, State
from fleetforge.systems.firestorm15.play.history import Score
from fleetforge.tui.common.flows import flow
from fleetforge.tui.common.look import QUIET, line
from fleetforge.tui.common.rows import key_line
from fleetforge.tui.firestorm15.game.animator import Animator, Pace
from fleetforge.tui.firestorm15.game.board.camera import Camera
from fleetforge.tui.firestorm15.game.board.marks import Marks
from fleetforge.tui.firestorm15.game.board.widget import Board
from fleetforge.tui.firestorm15.game.cards import card_kind, card_lines, roster_lines
from fleetforge.tui.firestorm15.game.dialogs import LogBook, pick_piece
from fleetforge.tui.firestorm15.game.panes import (
    Pane,
    log_tail,
    status_line,
    story,
    whole_log,
    wrapped,
)
from fleetforge.tui.firestorm15.game.words import side_colour

_PAN = 16  # Dots.
VIEW_KEYS = [
    Binding("plus,equals_sign", "zoom(1)", "Zoom in (or the wheel)", key_display="+"),
    Binding("minus", "zoom(-1)", "Zoom out", key_display="-"),
    Binding("z", "whole_board", "The whole board, or follow the action"),
    Binding("v", "turn_board", "Turn the board: to your side, the enemy's, or north up"),
    *(
        Binding(f"shift+{way},{letter}", f"pan({x}, {y})", "Pan (or drag)", key_display=shown)
        for way, letter, shown, x, y in (
            ("left", "H", "shift+arrows", -1, 0),
            ("down", "J", "HJKL", 0, -1),
            ("up", "K", "HJKL", 0, 1),
            ("right", "L", "HJKL", 1, 0),
        )
    ),
    Binding("left_square_bracket", "inspect(-1)", "Look at another piece", key_display="["),
    Binding("right_square_bracket", "inspect(1)", "Look at another piece", key_display="]"),
    Binding("i", "fleets", "Both fleets, with every card"),
    Binding("a", "arcs", "Show or hide arcs and Range Bands"),
    Binding("l", "log", "The whole log"),
    Binding("less_than_sign", "speed(-1)", "Slower, faster", key_display="<"),
    Binding("greater_than_sign", "speed(1)", "Slower, faster", key_display=">"),
]
LEGEND = """
▲ ↑ are capital and small ships, pointing the way they head (without Unicode: ^ 7 > J v L < F). \
b f i a are Flights of Bombers, Fighters, Interceptors and Assaulters; × is a mine, ★ a flagship, \
and • a piece out of view. The first fleet is blue and the second orange, or in reverse without \
colour. A solid disc is a Planetoid, \
specks are asteroids, waves a Nebula, and @ a Gravity Well. Rings are Range Bands, and the \
brighter the ground, the more dice bear on it.
"""


class TableScreen(Screen[None]):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [*VIEW_KEYS]
    DEFAULT_CSS = """
    TableScreen {
        #status { height: 1; background: $panel; }
        #keys { height: 2; background: $panel; }
        #middle, Board, #orders { height: 1fr; }
        #side { width: 32; }
        #card { height: 8; }
        #log { height: 5; border-top: solid $secondary; padding-left: 1; }
        #orders { border-title-style: bold; }
    }
    """

    def __init__(self, state: State, speed: str) -> None:
        super().__init__()
        self.pace = Pace(speed)
        self.animator = Animator(self, state, self.pace)
        self.camera = Camera(state.board, state.board.centre)
        self.board = Board(self.camera, lambda: (self.state, self._marks()))
        self.inspected: int | None = None
        self._shows_arcs = True
        self.is_turned = False
        self._panes = {
            "status": Pane(self._status, "status", box=False),
            "log": Pane(self._log, "log", box=False),
            "orders": Pane(self.orders, "orders", box=True),
            "card": Pane(self._card, "card", box=True),
            "roster": Pane(lambda width, _: roster_lines(self.state, width), "roster", box=True),
            "keys": Pane(self._keys, "keys", box=False),
        }

    # What a subclass says.

    def happenings(self) -> Sequence[Event]:
        raise NotImplementedError

    def score(self) -> Score:
        raise NotImplementedError

    def status(self) -> Text:
        raise NotImplementedError

    def hints(self) -> tuple[list[Text], list[Text]]:
        """For the two lines of keys."""
        raise NotImplementedError

    def heading(self) -> tuple[str, int | None]:
        """The title of the orders pane, and the side whose colour it takes."""
        raise NotImplementedError

    def orders(self, width: int, height: int) -> Iterable[Text]:
        return wrapped(story(self.told, self.state), width)[-height:]

    def marks(self) -> Marks:
        return self.animator.marks

    def subject(self) -> int | None:
        return self.animator.subject

    def own_side(self) -> int:
        """The side to which the board is turned first."""
        return 0

    def blank_card(self) -> Iterable[Text]:
        """What the card's pane says while no piece is in question."""
        return [line("Point at a ship, or press ], to see its card.", QUIET)]

    def interest(self) -> Sequence[Located]:
        pieces = [each for each in self.state.piece.values() if each.in_play]
        pieces.sort(key=lambda each: each.id != self.animator.subject)
        return pieces if self.state.turn else []

    # Drawing.

    @property
    def state(self) -> State:
        return self.animator.state

    @property
    def told(self) -> Sequence[Event]:
        return self.happenings()[: self.animator.told]

    def compose(self) -> ComposeResult:
        panes = self._panes
        yield panes["status"]
        with Horizontal(id="middle"):
            yield Vertical(self.board, panes["log"])
            yield Vertical(panes["orders"], panes["card"], panes["roster"], id="side")
        yield panes["keys"]

    def on_resize(self, event: events.Resize) -> None:
        """The log takes the rows that a board in true proportion has no use for."""
        (width, height), panes = event.size, self._panes
        side = 32 if width < 110 else 38 if width < 150 else 44
        board_rows = (width - side) * self.state.board.top / self.state.board.right / 2
        self.query_one("#side").styles.width = side
        panes["log"].styles.height = max(
            5, height // 6, min(height // 3, height - 3 - int(board_rows))
        )
        panes["card"].styles.height = 8 if height < 30 else 10
        roster = len(list(roster_lines(self.state, side))) + 2
        panes["roster"].styles.height = roster
        panes["roster"].display = height - roster >= 27
        panes["roster"].border_title = "Fleets"

    def redraw(self) -> None:
        orders, card = self._panes["orders"], self._panes["card"]
        title, side = self.heading()
        colour = "#3a4a63" if side is None else side_colour(side)
        if orders.styles.border_top[1].hex.lower() != colour:
            orders.styles.border = ("round", colour)
        orders.border_title = line(title, "" if side is None else colour)
        piece = self._piece()
        card.border_title = line(piece.name, f"bold {side_colour(piece.side)}") if piece else ""
        card.border_subtitle = line(card_kind(piece)) if piece else ""
        self.board.repaint()
        for pane in self._panes.values():
            pane.refresh()

    def reframe(self) -> None:
        self.camera.frame(self.interest())
        self.redraw()

    def keep_in_view(self, points: Sequence[Located]) -> None:
        if not self.camera.shows(points):
            self.camera.frame([*points, *self.interest()] if self.camera.follows else points)

    def _piece(self) -> Placed | None:
        return self.state.piece.get(self.inspected or self.subject() or 0)

    def _marks(self) -> Marks:
        marks, piece = self.marks(), self.state.piece.get(self.inspected or 0)
        if piece and piece.in_play:
            marks = replace(marks, chosen=[piece.id], arcs=self.state.ship.get(piece.id))
        return marks if self._shows_arcs else replace(marks, arcs=None)

    def _status(self, width: int, height: int) -> list[Text]:
        return [status_line(self.state, self.score(), self.status(), width)]

    def _log(self, width: int, height: int) -> list[Text]:
        return log_tail(self.told, self.state, width, height)

    def _card(self, width: int, height: int) -> list[Text]:
        piece = self._piece()
        return wrapped(card_lines(self.state, piece, width) if piece else self.blank_card(), width)

    def _keys(self, width: int, height: int) -> list[Text]:
        now, always = self.hints()
        first = Text()
        for hint in now:
            if first.cell_len + hint.cell_len < width:
                first = Text.assemble(first, " ", hint, " ")
        return [first, key_line(always, width)]

    # The camera, and looking about.

    def on_screen_suspend(self) -> None:
        self.pace.covered = True

    def on_screen_resume(self) -> None:
        self.pace.covered = False

    def on_board_resized(self) -> None:
        self.reframe()

    def on_board_hovered(self, event: Board.Hovered) -> None:
        self.inspected = event.piece
        self.redraw()

    def action_zoom(self, levels: int) -> None:
        piece = self._piece()
        self.camera.zoom(levels, piece if piece and piece.in_play else None)
        self.redraw()

    def action_pan(self, right: int, up: int) -> None:
        self.camera.pan(right * _PAN, up * _PAN)
        self.redraw()

    def action_whole_board(self) -> None:
        camera = self.camera
        if camera.level or camera.follows:
            camera.zoom(-camera.level)
        else:
            camera.follows = True
        self.reframe()

    def heading_of(self, side: int) -> int:
        return int(self.state.sides[side].edge.heading)

    def action_turn_board(self) -> None:
        own = self.own_side()
        ways = list(dict.fromkeys([self.heading_of(own), self.heading_of(1 - own), 0]))
        after = ways.index(self.camera.up) + 1 if self.camera.up in ways else 0
        self.is_turned = True
        self.turn_board(ways[after % len(ways)])

    def turn_board(self, up: int) -> None:
        self.camera.up = up
        self.camera.look_at(self.camera.centre)
        self.reframe()

    def action_arcs(self) -> None:
        self._shows_arcs = not self._shows_arcs
        self.redraw()

    def action_speed(self, by: int) -> None:
        self.pace.change(by)
        self.redraw()

    def action_inspect(self, by: int) -> None:
        ids = [each.id for each in self.state.piece.values() if each.in_play]
        shown = self.inspected or self.subject()
        if ids:
            self._inspect(ids[(ids.index(shown) + by) % len(ids) if shown in ids else 0])

    def _inspect(self, piece_id: int) -> None:
        self.inspected, piece = piece_id, self.state.piece[piece_id]
        if piece.in_play and not self.camera.shows([piece]):
            self.camera.look_at(piece)
        self.redraw()

    @flow
    async def action_fleets(self) -> None:
        if chosen := await pick_piece(self.state, self.inspected or self.subject()):
            self._inspect(chosen)

    def action_log(self) -> None:
        self.app.push_screen(LogBook(whole_log(self.told, self.state)))
