"""The board on the screen, and the mouse on the board."""

from collections.abc import Callable
from dataclasses import dataclass

from textual import events
from textual.geometry import Offset
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from fleetforge.systems.firestorm15.engine.space.geometry import Point, gap_to_stand
from fleetforge.systems.firestorm15.engine.state import State
from fleetforge.tui.common.glyphs import terminal_has_unicode
from fleetforge.tui.firestorm15.game.board.camera import DOTS_HIGH, DOTS_WIDE, Camera
from fleetforge.tui.firestorm15.game.board.canvas import Canvas, Cell
from fleetforge.tui.firestorm15.game.board.marks import Marks
from fleetforge.tui.firestorm15.game.board.pieces import Painter
from fleetforge.tui.firestorm15.game.board.scenery import draw_scenery


class Board(Widget):
    """It paints only when it is about to be seen, however often it is told of a change."""

    @dataclass
    class Clicked(Message):
        at: Point
        piece: int | None

    @dataclass
    class Hovered(Message):
        piece: int | None

    class Resized(Message):
        pass

    def __init__(self, camera: Camera, subject: Callable[[], tuple[State, Marks]]) -> None:
        super().__init__()
        self.camera, self._subject = camera, subject
        self._strips: list[Strip] | None = None
        self._scenery: tuple[object, Canvas] | None = None
        self.cells: dict[int, Cell] = {}
        self._held: Offset | None = None
        self._dragged = False
        self._hovered: int | None = None

    def repaint(self) -> None:
        self._strips = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        if self._strips is None:
            self._strips = self._painted()
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)

    def _painted(self) -> list[Strip]:
        state, marks = self._subject()
        self.camera.columns, self.camera.rows = self.size
        painter = Painter(self._backdrop(state), state, marks, colour=not self.app.no_color)
        painter.paint()
        self.cells = painter.cells
        return painter.canvas.strips()

    def _backdrop(self, state: State) -> Canvas:
        key = self.size, self.camera.projection, tuple(state.terrain)
        if self._scenery is None or self._scenery[0] != key:
            canvas = Canvas(self.camera, terminal_has_unicode())
            draw_scenery(canvas, state.board, state.terrain)
            self._scenery = key, canvas
        return self._scenery[1].duplicate()

    def _piece_at(self, cell: Offset) -> int | None:
        exact = next((piece for piece, drawn in self.cells.items() if drawn == cell), None)
        at, (state, _) = self.camera.point_of(*cell), self._subject()
        return exact or next((s.id for s in state.on_board() if gap_to_stand(s, at) == 0), None)

    def on_resize(self) -> None:
        self.camera.columns, self.camera.rows = self.size
        self.camera.look_at(self.camera.centre)
        self.post_message(self.Resized())
        self.repaint()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._held, self._dragged = event.offset, False

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and self._held is not None and self.camera.level:
            across, down = event.offset - self._held
            self._held, self._dragged = event.offset, self._dragged or bool(across or down)
            self.camera.pan(-across * DOTS_WIDE, down * DOTS_HIGH)
            self.repaint()
        else:
            self._hover(self._piece_at(event.offset))

    def on_leave(self) -> None:
        self._hover(None)

    def _hover(self, piece: int | None) -> None:
        if piece != self._hovered:
            self._hovered = piece
            self.post_message(self.Hovered(piece))

    def on_click(self, event: events.Click) -> None:
        if not self._dragged:
            at = self.camera.point_of(*event.offset)
            self.post_message(self.Clicked(at, self._piece_at(event.offset)))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(1, event.offset)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(-1, event.offset)

    def _wheel(self, levels: int, cell: Offset) -> None:
        """What is under the pointer stays there."""
        camera, before = self.camera, self.camera.point_of(*cell)
        camera.zoom(levels)
        after, centre = camera.point_of(*cell), camera.centre
        camera.look_at(Point(centre.x + before.x - after.x, centre.y + before.y - after.y))
        self.repaint()
