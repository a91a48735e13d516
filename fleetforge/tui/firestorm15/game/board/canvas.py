"""Dots, tints and letters on a grid of cells, drawn in the board's inches."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from itertools import groupby, pairwise, product
from math import ceil, cos, hypot, sin, tau
from typing import NamedTuple

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from fleetforge.systems.firestorm15.engine.space.geometry import Area, Located, Point
from fleetforge.tui.firestorm15.game.board.camera import DOTS_HIGH, DOTS_WIDE, Camera
from fleetforge.tui.firestorm15.game.board.inks import VOID, Colour, Ink, mixed

Cell = tuple[int, int]

_BRAILLE = 0x2800
_BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))


class Pen(NamedTuple):
    colour: Colour
    ground: Colour | None = None
    style: str = ""


class Canvas:
    def __init__(self, camera: Camera, unicode: bool) -> None:
        self.columns, self.rows, self.unicode = camera.columns, camera.rows, unicode
        self._projection, self.scale, self.up = camera.projection, camera.scale, camera.up
        self._grounds = [[VOID] * self.columns for _ in range(self.rows)]
        self._dots: dict[Cell, tuple[Ink, int]] = {}
        self._letters: dict[Cell, tuple[str, Pen]] = {}

    def duplicate(self) -> "Canvas":
        twin = copy(self)
        twin._grounds = [list(row) for row in self._grounds]
        twin._dots, twin._letters = dict(self._dots), dict(self._letters)
        return twin

    def _dot_of(self, x: float, y: float) -> Cell:
        across, down = self._projection.dots(x, y)
        return round(across), round(down)

    def _dots_over(self, area: Area) -> tuple[range, range]:
        """The columns and the rows of dots that are in view and cover an area."""
        across, down = zip(self._dot_of(*area[:2]), self._dot_of(*area[2:]), strict=True)
        return (
            range(max(0, min(across)), min(self.columns * DOTS_WIDE, max(across) + 1)),
            range(max(0, min(down)), min(self.rows * DOTS_HIGH, max(down) + 1)),
        )

    def cell_of(self, at: Located) -> Cell:
        across, down = self._dot_of(at.x, at.y)
        return across // DOTS_WIDE, down // DOTS_HIGH

    def dot(self, x: float, y: float, ink: Ink) -> None:
        across, down = self._dot_of(x, y)
        cell = across // DOTS_WIDE, down // DOTS_HIGH
        held, bits = self._dots.get(cell, (ink, 0))
        if ink.layer >= held.layer:
            kept = bits if ink.layer == held.layer else 0
            self._dots[cell] = ink, kept | _BITS[across % DOTS_WIDE][down % DOTS_HIGH]

    def line(self, points: Sequence[Located], ink: Ink, every: int = 1) -> None:
        for a, b in pairwise(points):
            count = min(2000, ceil(hypot(b.x - a.x, b.y - a.y) * self.scale / every)) or 1
            for step in range(count + 1):
                self.dot(a.x + (b.x - a.x) * step / count, a.y + (b.y - a.y) * step / count, ink)

    def circle(self, centre: Located, radius: float, ink: Ink, every: int = 1) -> None:
        count = min(2000, max(8, ceil(tau * radius * self.scale / every)))
        for angle in (tau * step / count for step in range(count)):
            self.dot(centre.x + radius * sin(angle), centre.y + radius * cos(angle), ink)

    def outline(self, area: Area, ink: Ink, every: int = 1) -> None:
        left, bottom, right, top = area
        corners = [(left, bottom), (left, top), (right, top), (right, bottom), (left, bottom)]
        self.line([Point(*each) for each in corners], ink, every)

    def fill(self, area: Area, ink: Ink, inside: Callable[[float, float], bool]) -> None:
        for dot in product(*self._dots_over(area)):
            if inside(*(at := self._projection.inches(*dot))):
                self.dot(*at, ink)

    def tint(self, area: Area, colour: Colour, amount: Callable[[float, float], float]) -> None:
        """Colour the ground of each cell whose middle is in an area."""
        for column, row, x, y in self._middles(area):
            if (share := amount(x, y)) > 0:
                grounds = self._grounds[row]
                grounds[column] = _mixed(grounds[column], colour, round(min(1, share), 2))

    def _middles(self, area: Area) -> Iterator[tuple[int, int, float, float]]:
        across, down = self._dots_over(area)
        columns, rows = {at // DOTS_WIDE for at in across}, {at // DOTS_HIGH for at in down}
        for column, row in product(columns, rows):
            x, y = self._projection.middle(column, row)
            if area.left <= x <= area.right and area.bottom <= y <= area.top:
                yield column, row, x, y

    def has_letter(self, cell: Cell) -> bool:
        return cell in self._letters

    def is_free(self, cell: Cell, under_layer: int) -> bool:
        column, row = cell
        if not (0 <= column < self.columns and 0 <= row < self.rows) or cell in self._letters:
            return False
        return cell not in self._dots or self._dots[cell][0].layer < under_layer

    def write(self, cell: Cell, text: str, pen: Pen) -> None:
        """Every character must be one cell wide."""
        for step, letter in enumerate(text):
            self._letters[cell[0] + step, cell[1]] = letter, pen

    def strips(self) -> list[Strip]:
        return [self._strip(row) for row in range(self.rows)]

    def _strip(self, row: int) -> Strip:
        cells = [self._shown((at, row), ground) for at, ground in enumerate(self._grounds[row])]
        runs = groupby(cells, lambda cell: cell[1])
        segments = [Segment("".join(c[0] for c in run), _style(*look)) for look, run in runs]
        return Strip(segments, self.columns)

    def _shown(self, cell: Cell, ground: Colour) -> tuple[str, tuple[Colour, Colour, str]]:
        if cell in self._letters:
            letter, pen = self._letters[cell]
            return letter, (pen.colour, pen.ground or ground, pen.style)
        if cell in self._dots:
            ink, bits = self._dots[cell]
            return chr(_BRAILLE + bits) if self.unicode else ink.letter, (ink.colour, ground, "")
        return " ", (ground, ground, "")


_mixed = lru_cache(maxsize=4096)(mixed)


@lru_cache(maxsize=4096)
def _style(colour: Colour, ground: Colour, style: str) -> Style:
    colours = Style(color=Color.from_rgb(*colour), bgcolor=Color.from_rgb(*ground))
    return colours + Style.parse(style) if style else colours
