"""Terrain, and what it does to a Line of Sight (Space Terrain, Targeting)."""

from collections.abc import Sequence
from enum import StrEnum
from math import hypot, sqrt
from typing import NamedTuple

from fleetforge.systems.firestorm15.engine.space.geometry import TOLERANCE, Located, within

GRAVITY_REACH = 12
BLOCKING_DEPTH = 8


class TerrainKind(StrEnum):
    PLANETOID = "planetoid"
    ASTEROID_FIELD = "asteroid-field"
    NEBULA = "nebula"
    GRAVITY_WELL = "gravity-well"
    DISTORTION_FIELD = "distortion-field"


class Terrain(NamedTuple):
    """A circle. A Gravity Well's is its marker, not its reach."""

    kind: TerrainKind
    x: float
    y: float
    radius: float


class Sight(NamedTuple):
    blocked: bool = False
    partial: bool = False
    impeded: bool = False

    @property
    def clear(self) -> bool:
        return not any(self)


_PLANETOID, _ASTEROIDS, _WELL = (
    TerrainKind.PLANETOID,
    TerrainKind.ASTEROID_FIELD,
    TerrainKind.GRAVITY_WELL,
)
CLEAR, BLOCKED = Sight(), Sight(blocked=True)


def line_of_sight(terrain: Sequence[Terrain], a: Located, b: Located) -> Sight:
    asteroids, impeded = 0.0, False
    x, y = a.x, a.y
    dx, dy = b.x - x, b.y - y
    length = hypot(dx, dy)
    for piece in terrain:
        kind, east, north, radius = piece
        east, north, wide = east - x, north - y, radius * length
        # Most pieces lie wide of the line, or beyond an end of it.
        if not -wide <= east * dy - north * dx <= wide:
            continue
        if not -wide <= east * dx + north * dy <= length * length + wide:
            continue
        if (depth := depth_through(a, b, piece, radius)) <= TOLERANCE:
            continue
        if kind is _PLANETOID:
            return BLOCKED
        if kind is _ASTEROIDS:
            asteroids += depth
        elif kind is not _WELL:
            impeded = True
    if asteroids > BLOCKING_DEPTH + TOLERANCE:
        return BLOCKED
    return Sight(False, asteroids > 0, impeded) if asteroids or impeded else CLEAR


def depth_through(a: Located, b: Located, centre: Located, radius: float) -> float:
    """The length of the line from a to b that lies inside a circle."""
    dx, dy, cx, cy = b.x - a.x, b.y - a.y, centre.x - a.x, centre.y - a.y
    length = hypot(dx, dy)
    if length == 0 or abs(aside := (cx * dy - cy * dx) / length) >= radius:
        return 0.0
    ahead, half_chord = (cx * dx + cy * dy) / length, sqrt(radius * radius - aside * aside)
    return max(0.0, min(length, ahead + half_chord) - max(0.0, ahead - half_chord))


def in_asteroids(terrain: Sequence[Terrain], at: Located) -> bool:
    for piece in terrain:  # noqa: SIM110
        if piece.kind is _ASTEROIDS and within(at, piece, piece.radius):
            return True
    return False
