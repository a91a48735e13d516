"""Points, headings and flight stands, in inches and degrees.

The board's corner is the origin. Heading 0 faces +y, and headings grow to starboard.
"""

from math import atan2, cos, degrees, hypot, inf, radians, sin, sqrt
from typing import NamedTuple, Protocol

TOLERANCE = 1e-6
_GRID = 1e7
_WHOLE = (
    1.5 * 2**52
)  # Floats this large have no fraction, so adding it rounds, faster than `round`.

# The book prints no sizes; these are the engine's own.
HALF_WIDTH = 0.75
HALF_LENGTH = 0.75
LARGE_HALF_LENGTH = 1.5
PEG_RADIUS = 0.06
TOKEN_RADIUS = 0.5
LONGEST_REACH = hypot(HALF_WIDTH, LARGE_HALF_LENGTH)
_TWO_CORNERS = 2 * (hypot(HALF_WIDTH, HALF_LENGTH) - HALF_LENGTH)  # The most that they add.


built = tuple.__new__
"""Makes a NamedTuple from all its fields, in half the time that its class takes."""


class Located(Protocol):
    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...


class Facing(Located, Protocol):
    @property
    def heading(self) -> float: ...


class Standing(Facing, Protocol):
    @property
    def half_length(self) -> float: ...


class Point(NamedTuple):
    x: float
    y: float


class Stand(NamedTuple):
    """A flight stand somewhere: its peg, its heading and half its length."""

    x: float
    y: float
    heading: float
    half_length: float = HALF_LENGTH


class Area(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def centre(self) -> Point:
        return Point((self.left + self.right) / 2, (self.bottom + self.top) / 2)

    def holds(self, at: Located, across: float = 0, along: float | None = None) -> bool:
        """Whether a shape reaching this far each way from `at` is wholly inside."""
        dx, dy = across - TOLERANCE, (across if along is None else along) - TOLERANCE
        left, bottom, right, top = self
        return left + dx <= at.x <= right - dx and bottom + dy <= at.y <= top - dy

    def holds_stand(self, stand: Standing) -> bool:
        return self.holds(stand, LONGEST_REACH) or self.holds(stand, *extent(stand))

    def nearest(self, at: Located, margin: float = 0) -> Point:
        return Point(
            min(max(at.x, self.left + margin), self.right - margin),
            min(max(at.y, self.bottom + margin), self.top - margin),
        )

    def around(self, at: Located, radius: float) -> "Area":
        """The part of this area in the square that holds a circle."""
        return Area(
            max(self.left, at.x - radius),
            max(self.bottom, at.y - radius),
            min(self.right, at.x + radius),
            min(self.top, at.y + radius),
        )


def snap(value: float, grid: float = _GRID) -> float:
    """Onto a fixed grid, so that a last-digit difference between machines cannot grow."""
    return (value * grid + _WHOLE - _WHOLE) / grid


def distance(a: Located, b: Located) -> float:
    return hypot(a.x - b.x, a.y - b.y)


def within(a: Located, b: Located, reach: float) -> bool:
    return hypot(a.x - b.x, a.y - b.y) <= reach + TOLERANCE


def bearing(origin: Located, to: Located) -> float:
    return degrees(atan2(to.x - origin.x, to.y - origin.y)) % 360


def turn_between(heading: float, wanted: float) -> float:
    """The shorter turn from one heading to another: negative is to port."""
    return (wanted - heading + 180) % 360 - 180


def shifted(origin: Located, direction: float, inches: float) -> Point:
    return built(Point, stepped(origin.x, origin.y, direction, inches))


def stepped(x: float, y: float, direction: float, inches: float) -> tuple[float, float]:
    """Snapped without a call, since every step of every path comes through here."""
    angle = radians(direction)
    return (
        ((x + inches * sin(angle)) * _GRID + _WHOLE - _WHOLE) / _GRID,
        ((y + inches * cos(angle)) * _GRID + _WHOLE - _WHOLE) / _GRID,
    )


def stand_at(stand: Standing, at: Located) -> Stand:
    return Stand(at.x, at.y, stand.heading, stand.half_length)


def seen_from(origin: Facing, at: Located) -> tuple[float, float]:
    """How far a point lies to starboard of `origin`, and how far ahead."""
    angle, dx, dy = radians(origin.heading), at.x - origin.x, at.y - origin.y
    across, along = sin(angle), cos(angle)
    return dx * along - dy * across, dx * across + dy * along


def offset(origin: Facing, starboard: float, ahead: float) -> Point:
    """The inverse of `seen_from`."""
    angle = radians(origin.heading)
    across, along = sin(angle), cos(angle)
    return Point(
        snap(origin.x + starboard * along + ahead * across),
        snap(origin.y - starboard * across + ahead * along),
    )


def corners(stand: Standing) -> list[Point]:
    signs = ((-1, 1), (1, 1), (1, -1), (-1, -1))
    return [offset(stand, side * HALF_WIDTH, end * stand.half_length) for side, end in signs]


def extent(stand: Standing) -> tuple[float, float]:
    """How far a stand reaches from its peg along x and along y."""
    angle = radians(stand.heading)
    across, along = abs(sin(angle)), abs(cos(angle))
    return (
        HALF_WIDTH * along + stand.half_length * across,
        HALF_WIDTH * across + stand.half_length * along,
    )


def gap_to_stand(stand: Standing, at: Located) -> float:
    """From a point to the nearest part of a stand; 0 on or inside it."""
    starboard, ahead = seen_from(stand, at)
    return hypot(max(0.0, abs(starboard) - HALF_WIDTH), max(0.0, abs(ahead) - stand.half_length))


def stand_touches(stand: Standing, centre: Located, radius: float) -> bool:
    return (
        hypot(stand.x - centre.x, stand.y - centre.y) <= radius + LONGEST_REACH + TOLERANCE
        and gap_to_stand(stand, centre) <= radius + TOLERANCE
    )


def stands_overlap(a: Standing, b: Standing) -> bool:
    """Stands that only touch do not overlap."""
    apart = hypot(a.x - b.x, a.y - b.y)
    if apart >= a.half_length + b.half_length + _TWO_CORNERS:
        return False
    return apart < 2 * HALF_WIDTH - TOLERANCE or not (
        _clear_along_axes(a, b) or _clear_along_axes(b, a)
    )


def _clear_along_axes(a: Standing, b: Standing) -> bool:
    starboard, ahead = seen_from(a, b)
    across, along = extent(Stand(0, 0, b.heading - a.heading, b.half_length))
    return (
        abs(starboard) >= HALF_WIDTH + across - TOLERANCE
        or abs(ahead) >= a.half_length + along - TOLERANCE
    )


def crossing(
    origin: Located, direction: float, centre: Located, radius: float
) -> tuple[float, float] | None:
    """How far along a line it enters and leaves a circle; negative is behind `origin`."""
    angle, dx, dy = radians(direction), centre.x - origin.x, centre.y - origin.y
    across, along = sin(angle), cos(angle)
    aside = dx * along - dy * across
    if abs(aside) > radius:
        return None
    ahead, half_chord = dx * across + dy * along, sqrt(radius * radius - aside * aside)
    return ahead - half_chord, ahead + half_chord


def run_to_circle(origin: Located, direction: float, centre: Located, radius: float) -> float:
    """How far a point travels before it is in a circle: 0 if it is, infinite if never."""
    span = crossing(origin, direction, centre, radius)
    return inf if span is None or span[1] < 0 else max(0.0, span[0])


def stand_run_to_circle(stand: Standing, direction: float, centre: Located, radius: float) -> float:
    """How far a stand slides, keeping its heading, before it touches a circle."""
    starboard, ahead = seen_from(stand, centre)
    if direction == stand.heading:
        aside = max(0.0, abs(starboard) - HALF_WIDTH)
        if aside > radius:
            return inf
        reach = stand.half_length + sqrt(radius * radius - aside * aside)
        return inf if ahead + reach < 0 else max(0.0, ahead - reach)
    # Seen from the stand, the circle's centre runs backwards into a rounded rectangle.
    start, back = Point(starboard, ahead), direction - stand.heading + 180
    wide, long = HALF_WIDTH + radius, stand.half_length + radius
    return min(
        _run_to_box(start, back, wide, stand.half_length),
        _run_to_box(start, back, HALF_WIDTH, long),
        *(
            run_to_circle(start, back, corner, radius)
            for corner in corners(Stand(0, 0, 0, stand.half_length))
        ),
    )


def _run_to_box(origin: Point, direction: float, half_x: float, half_y: float) -> float:
    angle, enters, leaves = radians(direction), 0.0, inf
    for at, speed, half in ((origin.x, sin(angle), half_x), (origin.y, cos(angle), half_y)):
        if abs(speed) > 1e-12:
            first, last = sorted(((-half - at) / speed, (half - at) / speed))
            enters, leaves = max(enters, first), min(leaves, last)
        elif abs(at) > half:
            return inf
    return enters if enters <= leaves else inf


def run_to_edge(
    area: Area, origin: Located, direction: float, across: float, along: float
) -> float:
    """How far a shape reaching this far each way travels before part of it is outside."""
    angle = radians(direction)
    dx, dy, run = sin(angle), cos(angle), inf
    if abs(dx) > 1e-9:
        run = ((area.right - across if dx > 0 else area.left + across) - origin.x) / dx
    if abs(dy) > 1e-9:
        run = min(run, ((area.top - along if dy > 0 else area.bottom + along) - origin.y) / dy)
    return max(0.0, run)
