"""Ships, Flights, mines and marks on a canvas. A ship is a hull if there is room, else a sign."""

from itertools import product
from math import ceil, cos, hypot, radians, sin

from rich.cells import cell_len

from fleetforge.files.text import printable
from fleetforge.systems.firestorm15.engine.core.profiles import BAND_INCHES, BANDS
from fleetforge.systems.firestorm15.engine.queries.hazards import MINE_REACH
from fleetforge.systems.firestorm15.engine.space.arcs import LONGEST_RANGE, coverage, range_band
from fleetforge.systems.firestorm15.engine.space.geometry import (
    HALF_WIDTH,
    Located,
    Stand,
    seen_from,
    shifted,
)
from fleetforge.systems.firestorm15.engine.state import Model, Placed, State
from fleetforge.tui.firestorm15.game.board import inks
from fleetforge.tui.firestorm15.game.board.camera import DOTS_WIDE
from fleetforge.tui.firestorm15.game.board.canvas import Canvas, Cell, Pen
from fleetforge.tui.firestorm15.game.board.inks import Colour, Ink, mixed
from fleetforge.tui.firestorm15.game.board.marks import Ghost, Marks
from fleetforge.tui.firestorm15.game.board.scenery import square_round
from fleetforge.tui.firestorm15.game.short_names import label_of, tag_of

CAPITAL_SIGNS, SMALL_SIGNS, PLAIN_SIGNS = "▲◥▶◢▼◣◀◤", "↑↗→↘↓↙←↖", "^7>JvL<F"
_LARGE_HULL_SCALE, _HULL_SCALE = 2.5, 6.5  # A smaller hull would not show its heading.
_TAG_SCALE = 2.6
_UNDER_NAMES = (inks.PATH.layer, inks.HULL_LAYER)
_NEIGHBOURS = ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1))


class Painter:
    """Without colour, the second side's pieces are in reverse."""

    def __init__(self, canvas: Canvas, state: State, marks: Marks, colour: bool) -> None:
        self.canvas, self.state, self.marks, self.colour = canvas, state, marks, colour
        self.cells: dict[int, Cell] = {}  # Where each piece was drawn.

    def paint(self) -> None:
        canvas, marks = self.canvas, self.marks
        if marks.arcs:
            _arcs(canvas, self.state, marks.arcs)
            if canvas.scale >= _TAG_SCALE or not self.colour:  # Else they would be mere clutter.
                _bands(canvas, marks.arcs)
        if marks.zone:
            canvas.tint(marks.zone, inks.ZONE.colour, lambda x, y: 0.14)
            canvas.outline(marks.zone, inks.ZONE, every=2)
        for line in marks.lines:
            canvas.line(*line)
        for ring in marks.rings:
            canvas.circle(*ring)
        pieces = [each for each in self.state.piece.values() if each.in_play]
        for piece in pieces:
            self._piece(piece)
        self._mines()
        for ghost in marks.ghosts:
            self._ghost(ghost)
        for at, text, colour in marks.notes:
            self._label(canvas.cell_of(at), text, Pen(colour, style="bold"), inks.HULL_LAYER)
        self._names(pieces)
        for piece in pieces:
            self._beacon(piece)

    def _beacon(self, piece: Placed) -> None:
        """A piece that is out of view shows as a dot on the nearest side."""
        canvas, (column, row) = self.canvas, self.cells[piece.id]
        cell = min(max(column, 0), canvas.columns - 1), min(max(row, 0), canvas.rows - 1)
        if cell != (column, row) and canvas.is_free(cell, inks.PATH.layer):
            canvas.write(cell, "•", self._pen(piece)._replace(ground=None))

    def _pen(self, piece: Placed) -> Pen:
        colour = inks.SIDE_COLOURS[piece.side]
        style = "reverse" if piece.side and not self.colour else ""
        if piece.id in self.marks.targets:
            return Pen(inks.WHITE, mixed(inks.SPACE, inks.RED, 0.6), f"bold {style}")
        if piece.id in self.marks.chosen:
            return Pen(inks.WHITE, mixed(inks.SPACE, colour, 0.45), f"bold {style}")
        return Pen(mixed(inks.SPACE, colour, 0.62) if piece.activated else colour, None, style)

    def _piece(self, piece: Placed) -> None:
        pen = self._pen(piece)
        if isinstance(piece, Model) and self._has_hull(piece):
            self._hull(piece, inks.RED if piece.id in self.marks.targets else pen.colour)
            self.cells[piece.id] = self.canvas.cell_of(piece)
        else:
            heading = piece.heading if isinstance(piece, Model) else 0
            self.cells[piece.id] = self._sign(piece, self._letter(piece, heading), pen)

    def _has_hull(self, ship: Model) -> bool:
        long_enough = self.canvas.scale >= (
            _LARGE_HULL_SCALE if ship.profile.large else _HULL_SCALE
        )
        return long_enough and self.canvas.unicode and self.colour

    def _letter(self, piece: Placed, heading: float) -> str:
        if not isinstance(piece, Model):
            return piece.type.value[0]
        signs = CAPITAL_SIGNS if piece.profile.capital else SMALL_SIGNS
        eighth = round((heading - self.canvas.up) / 45) % 8
        return (signs if self.canvas.unicode else PLAIN_SIGNS)[eighth]

    def _sign(self, at: Located, letter: str, pen: Pen) -> Cell:
        """Beside its true cell if that is taken, so that nothing is ever hidden."""
        column, row = true = self.canvas.cell_of(at)
        if not (0 <= column < self.canvas.columns and 0 <= row < self.canvas.rows):
            return true
        near = ((column + across, row + down) for across, down in _NEIGHBOURS)
        cell = next((each for each in near if self.canvas.is_free(each, inks.HULL_LAYER)), true)
        self.canvas.write(cell, letter, pen)
        return cell

    def _hull(self, at: Model | Stand, colour: Colour) -> None:
        half, angle = at.half_length, radians(at.heading)
        across, along, slack = sin(angle), cos(angle), 0.35 / self.canvas.scale

        def inside(x: float, y: float) -> bool:
            dx, dy = x - at.x, y - at.y
            aside, ahead = abs(dx * along - dy * across), (dx * across + dy * along) / half
            beam = HALF_WIDTH * min(1, (1 - ahead) * (0.62 if half > HALF_WIDTH else 0.5))
            return aside <= beam + slack and -0.55 - aside * 0.6 <= ahead <= 1.05

        around = square_round(at, half + HALF_WIDTH)
        self.canvas.fill(around, Ink(colour, "#", inks.HULL_LAYER), inside)

    def _mines(self) -> None:
        for mine in self.state.mines:
            colour = inks.SIDE_COLOURS[mine.side]
            style = "reverse" if mine.side and not self.colour else ""
            self.canvas.circle(mine, MINE_REACH, Ink(mixed(inks.SPACE, colour, 0.3), " ", 2), 4)
            self._sign(mine, "×" if self.canvas.unicode else "x", Pen(colour, None, style))

    def _ghost(self, ghost: Ghost) -> None:
        piece = self.state.piece.get(ghost.piece or 0)
        if isinstance(piece, Model) and self._has_hull(piece):
            self._hull(ghost.at._replace(half_length=piece.half_length), ghost.colour)
            return
        letter = self._letter(piece, ghost.at.heading) if piece else "X"
        style = "bold" if self.colour else "bold underline"
        self._sign(ghost.at, letter, Pen(ghost.colour, None, style))

    def _names(self, pieces: list[Placed]) -> None:
        """In full for flagships, the first chosen and targets; tags for the rest, given room."""
        flagships = [each.id for each in pieces if isinstance(each, Model) and each.admiral]
        named = [*self.marks.chosen[:1], *self.marks.targets, *flagships]
        for piece in sorted(pieces, key=lambda e: (e.id not in flagships, e.id not in named)):
            cell, colour = self.cells[piece.id], inks.SIDE_COLOURS[piece.side]
            tag, clear = tag_of(piece.name), self._cells_of_hull(piece)
            if piece.id in named:
                star = ("★" if self.canvas.unicode else "*") * (piece.id in flagships)
                # In a crowd it is written over paths, and then shortened, sooner than left out.
                for text, under in product((label_of(piece.name), tag), _UNDER_NAMES):
                    if self._label(cell, star + text, Pen(colour), under, 3 + clear):
                        break
            elif self.canvas.scale >= _TAG_SCALE and isinstance(piece, Model):
                pen = Pen(mixed(inks.SPACE, colour, 0.55))
                self._label(cell, tag, pen, inks.FOLLOWING.layer, 1 + clear)

    def _cells_of_hull(self, piece: Placed) -> int:
        """How far a hull may reach from its middle."""
        if isinstance(piece, Model) and self._has_hull(piece):
            return ceil(piece.half_length * self.canvas.scale / DOTS_WIDE)
        return 0

    def _label(self, cell: Cell, text: str, pen: Pen, under: int, reach: int = 4) -> bool:
        """Writes text near a cell, touching no other label or sign. Returns whether it could."""
        text = "".join(each if cell_len(each) == 1 else "?" for each in printable(text))
        canvas, (column, row), width = self.canvas, cell, len(text)
        if not (0 <= column < canvas.columns and 0 <= row < canvas.rows):
            return False
        centred = max(0, min(column - width // 2, canvas.columns - width))
        for gap in range(reach + 1):
            places = [(column + 1 + gap, row), (column - width - gap, row)]
            places += [(centred, row + gap), (centred, row - gap)] * (0 < gap <= (reach + 1) // 2)
            for start, line in places:
                ends = {(start - 1, line), (start + width, line)} - {cell}
                is_clear = all(canvas.is_free((start + at, line), under) for at in range(width))
                if is_clear and not any(map(canvas.has_letter, ends)):
                    canvas.write((start, line), text, pen)
                    return True
        return False


def _arcs(canvas: Canvas, state: State, ship: Model) -> None:
    """The ground is brighter where more of its primaries' dice bear."""
    guns = [gun for gun in ship.profile.guns if not gun.torpedo] or list(ship.profile.guns)
    most = max([sum(gun.dice[band] for gun in guns) for band in range(len(BANDS))] + [1])
    flip, at = -1 if ship.belly_up else 1, Stand(0, 0, ship.heading)

    def strength(x: float, y: float) -> float:
        dx, dy = x - ship.x, y - ship.y
        if (band := range_band(hypot(dx, dy))) > len(BANDS):
            return 0
        starboard, ahead = seen_from(at, Stand(dx, dy, 0))
        dice = sum(
            gun.dice[band - 1]
            for gun in guns
            if coverage(gun.arc, starboard * flip, ahead, gun.fixed * ship.half_length)
        )
        return 0.03 + 0.2 * dice / most if dice else 0

    canvas.tint(state.board.around(ship, LONGEST_RANGE), inks.SIDE_COLOURS[ship.side], strength)


def _bands(canvas: Canvas, ship: Model) -> None:
    every = 3 if canvas.unicode else 7  # A full stop is a much bigger dot.
    for band in BANDS:
        canvas.circle(ship, band * BAND_INCHES, inks.BANDS, every)
    for corner in (45, 135, 225, 315):
        ends = [shifted(ship, ship.heading + corner, run) for run in (2, LONGEST_RANGE)]
        canvas.line(ends, inks.BANDS, every)
