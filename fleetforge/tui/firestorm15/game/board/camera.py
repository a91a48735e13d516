"""Which part of the board is in view. A cell is 2 by 4 braille dots, and a dot is square."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fleetforge.systems.firestorm15.engine.space.geometry import Area, Located, Point

DOTS_WIDE, DOTS_HIGH = 2, 4
_STEP = 2**0.5
_CLOSEST = 14  # Dots to the inch.
_CLOSEST_BY_ITSELF = 5.5
_MARGIN = 2  # Inches kept round what is framed.
_WAYS = {0: (0, 1), 90: (1, 0), 180: (0, -1), 270: (-1, 0)}


class Projection(NamedTuple):
    """Turns the board's inches into dots, counted from the top left of the view, and back."""

    corner: Point
    scale: float
    up: tuple[int, int]  # The way on the board that is up on the screen.

    def dots(self, x: float, y: float) -> tuple[float, float]:
        (left, top), scale, (east, north) = self
        dx, dy = (x - left) * scale, (y - top) * scale
        return dx * north - dy * east, -dx * east - dy * north

    def inches(self, across: float, down: float) -> tuple[float, float]:
        (left, top), scale, (east, north) = self
        dx, dy = across * north - down * east, -across * east - down * north
        return left + dx / scale, top + dy / scale

    def middle(self, column: int, row: int) -> tuple[float, float]:
        """The middle of a cell, in inches."""
        return self.inches(column * DOTS_WIDE + 0.5, row * DOTS_HIGH + 1.5)


@dataclass(slots=True)
class Camera:
    board: Area
    centre: Point
    columns: int = 48
    rows: int = 16
    level: int = 0  # 0 shows the whole board.
    follows: bool = True  # It chooses its own level, until the player does.
    up: int = 0  # The heading that points up the screen: 0, 90, 180 or 270.

    @property
    def scale(self) -> float:
        """Dots to the inch."""
        return self._scale_at(self.level)

    def _scale_at(self, level: int) -> float:
        wide, high = self._dots
        return float(min(wide / self.board.right, high / self.board.top) * _STEP**level)

    @property
    def _screen_dots(self) -> tuple[int, int]:
        return max(1, self.columns * DOTS_WIDE - 1), max(1, self.rows * DOTS_HIGH - 1)

    @property
    def _dots(self) -> tuple[int, int]:
        """From west to east, and from south to north."""
        wide, high = self._screen_dots
        return (high, wide) if self.up % 180 else (wide, high)

    @property
    def projection(self) -> Projection:
        wide, high = self._screen_dots
        centred = Projection(self.centre, self.scale, _WAYS[self.up])
        return centred._replace(corner=Point(*centred.inches(-wide / 2, -high / 2)))

    @property
    def view(self) -> Area:
        across, along = (dots / self.scale / 2 for dots in self._dots)
        x, y = self.centre
        return Area(x - across, y - along, x + across, y + along)

    def point_of(self, column: int, row: int) -> Point:
        """The middle of a cell."""
        return Point(*self.projection.middle(column, row))

    def look_at(self, at: Located) -> None:
        """As near as it can without leaving room to spare beyond an edge."""
        view = self.view
        self.centre = Point(
            _kept_in(at.x, (view.right - view.left) / 2, self.board.right),
            _kept_in(at.y, (view.top - view.bottom) / 2, self.board.top),
        )

    def pan(self, right: float, up: float) -> None:
        """By so many dots."""
        self.look_at(Point(*self.projection._replace(corner=self.centre).inches(right, -up)))

    def zoom(self, levels: int, toward: Located | None = None) -> None:
        level = max(0, self.level + levels)
        if levels < 0 or self._scale_at(level) <= _CLOSEST:
            self.level = level
        self.follows = False
        self.look_at(toward or self.centre)

    def shows(self, points: Sequence[Located]) -> bool:
        view = self.view
        return all(view.holds(self.board.nearest(each, 1), 0.9) for each in points)

    def frame(self, points: Sequence[Located]) -> None:
        """Bring points into view, the first above all. It moves only if it has to."""
        if not points:
            points = [Point(*self.board[:2]), Point(*self.board[2:])]
        xs, ys = [each.x for each in points], [each.y for each in points]
        box, before = Area(min(xs), min(ys), max(xs), max(ys)), self.level
        if self.follows:
            self.level = self._level_for(box)
        if self.level != before or not self.shows(points):
            self.look_at(box.centre)
        if not self.shows(points[:1]):
            self.look_at(points[0])

    def _level_for(self, box: Area) -> int:
        wide, high = self._dots
        fits = min(
            wide / (box.right - box.left + 2 * _MARGIN),
            high / (box.top - box.bottom + 2 * _MARGIN),
            _CLOSEST_BY_ITSELF,
        )
        level = 0
        while self._scale_at(level + 1) <= fits:
            level += 1
        return level


def _kept_in(middle: float, half: float, length: float) -> float:
    return length / 2 if 2 * half >= length else min(max(middle, half), length - half)
