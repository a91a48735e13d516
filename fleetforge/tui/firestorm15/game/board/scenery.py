"""The board and its terrain. Each kind has a texture of its own, so that none needs colour."""

from collections.abc import Sequence
from math import cos, hypot, sin, sqrt

from fleetforge.systems.firestorm15.engine.space.geometry import Area, Located
from fleetforge.systems.firestorm15.engine.space.terrain import GRAVITY_REACH, Terrain, TerrainKind
from fleetforge.tui.firestorm15.game.board import inks
from fleetforge.tui.firestorm15.game.board.canvas import Canvas, Pen

_GRID_INCHES = 12
_GOLDEN_ANGLE = 2.399963
_CLOUDS = {TerrainKind.NEBULA: inks.NEBULA, TerrainKind.DISTORTION_FIELD: inks.DISTORTION}


def draw_scenery(canvas: Canvas, board: Area, terrain: Sequence[Terrain]) -> None:
    canvas.tint(board, inks.SPACE, lambda x, y: 1)
    for x in range(_GRID_INCHES, int(board.right), _GRID_INCHES):
        for y in range(_GRID_INCHES, int(board.top), _GRID_INCHES):
            canvas.dot(x, y, inks.GRID)
    canvas.outline(board, inks.EDGE)
    for piece in terrain:
        if piece.kind is TerrainKind.PLANETOID:
            _planetoid(canvas, piece)
        elif piece.kind is TerrainKind.ASTEROID_FIELD:
            _asteroids(canvas, piece)
        elif piece.kind is TerrainKind.GRAVITY_WELL:
            _well(canvas, piece)
        else:
            _cloud(canvas, piece, _CLOUDS[piece.kind])


def square_round(at: Located, radius: float) -> Area:
    return Area(at.x - radius, at.y - radius, at.x + radius, at.y + radius)


def _glow(canvas: Canvas, at: Located, radius: float, colour: inks.Colour, most: float) -> None:
    soft = 4 / canvas.scale

    def amount(x: float, y: float) -> float:
        return most * min(1, (radius - hypot(x - at.x, y - at.y)) / soft + 0.3)

    canvas.tint(square_round(at, radius + soft), colour, amount)


def _planetoid(canvas: Canvas, piece: Terrain) -> None:
    """Lit from the north-west, with its night side in half-tone."""
    _, cx, cy, radius = piece

    def lit(x: float, y: float) -> bool:
        night = hypot(x - cx + radius * 0.4, y - cy - radius * 0.4) > radius * 1.02
        odd = (round((x - cx) * canvas.scale) + round((y - cy) * canvas.scale)) % 2
        return hypot(x - cx, y - cy) <= radius and not (night and odd)

    _glow(canvas, piece, radius, inks.PLANETOID.colour, 0.3)
    canvas.fill(square_round(piece, radius), inks.PLANETOID, lit)


def _asteroids(canvas: Canvas, piece: Terrain) -> None:
    _glow(canvas, piece, piece.radius, inks.ASTEROIDS.colour, 0.13)
    rocks = min(400, round(piece.radius**2 * canvas.scale * 0.8))
    for rock in range(rocks):
        out, angle = piece.radius * sqrt((rock + 1) / rocks), rock * _GOLDEN_ANGLE
        x, y = piece.x + out * sin(angle), piece.y + out * cos(angle)
        canvas.dot(x, y, inks.ASTEROIDS)
        if rock % 3 == 0 and canvas.scale > 2:
            step = 1 / canvas.scale
            for across, along in ((step, 0), (0, step), (step, step))[: 1 + rock % 2 * 2]:
                canvas.dot(x + across, y + along, inks.ASTEROIDS)


def _cloud(canvas: Canvas, piece: Terrain, ink: inks.Ink) -> None:
    def wisp(x: float, y: float) -> bool:
        across, along = (x - piece.x) * canvas.scale, (y - piece.y) * canvas.scale
        on_a_wave = (along + 1.2 * sin(across / 2)) % 7 < 1
        return on_a_wave and hypot(x - piece.x, y - piece.y) <= piece.radius

    _glow(canvas, piece, piece.radius, ink.colour, 0.24)
    canvas.fill(square_round(piece, piece.radius), ink, wisp)


def _well(canvas: Canvas, piece: Terrain) -> None:
    _glow(canvas, piece, 3, inks.WELL.colour, 0.2)
    canvas.circle(piece, GRAVITY_REACH, inks.WELL, every=5)
    canvas.circle(piece, 2, inks.WELL, every=2)
    canvas.write(canvas.cell_of(piece), "@", Pen(inks.WELL.colour, style="bold"))
