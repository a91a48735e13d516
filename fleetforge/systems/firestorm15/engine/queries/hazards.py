"""What a moving piece can run into: the edge, terrain, enemy mines and other stands."""

from collections.abc import Sequence
from math import hypot, inf
from typing import NamedTuple, TypeAlias

from fleetforge.systems.firestorm15.engine.space.geometry import (
    LONGEST_REACH,
    TOKEN_RADIUS,
    TOLERANCE,
    Area,
    Located,
    Point,
    Stand,
    Standing,
    built,
    extent,
    run_to_circle,
    run_to_edge,
    stand_run_to_circle,
    stand_touches,
    stands_overlap,
    within,
)
from fleetforge.systems.firestorm15.engine.space.paths import Leg, after
from fleetforge.systems.firestorm15.engine.space.terrain import Terrain, TerrainKind
from fleetforge.systems.firestorm15.engine.state import Mine, Model, State, Token

MINE_REACH = 4
CONTACT_REACH = LONGEST_REACH + TOKEN_RADIUS  # No token touches a stand from further off.
_SOLID = _PLANETOID, _ASTEROIDS = TerrainKind.PLANETOID, TerrainKind.ASTEROID_FIELD

Hazard: TypeAlias = Area | Terrain | Mine
"""The Area is the board, whose edge is the hazard."""


class Meeting(NamedTuple):
    run: float
    hazard: Hazard


def is_asteroids(hazard: Hazard) -> bool:
    return isinstance(hazard, Terrain) and hazard.kind is _ASTEROIDS


def is_fatal(hazard: Hazard) -> bool:
    return not (isinstance(hazard, Mine) or is_asteroids(hazard))


def hazards_near(state: State, side: int, at: Located, inches: float) -> list[Hazard]:
    """All that a piece of this side could meet within so many inches of travel."""
    x, y, reach = at.x, at.y, inches + LONGEST_REACH + TOLERANCE
    near: list[Hazard] = [] if state.board.holds(at, reach) else [state.board]
    for piece in state.terrain:
        kind, east, north, radius = piece
        if kind in _SOLID and hypot(east - x, north - y) <= reach + radius:
            near.append(piece)
    for mine in state.mines:
        if mine.side != side and hypot(mine.x - x, mine.y - y) <= reach + MINE_REACH:
            near.append(mine)
    return near


def hazards_between(state: State, ship: Model, end: Located, inches: float) -> list[Hazard]:
    """All that a ship could meet on a path of this length to a place.

    No part of a path is further than half its length from the point midway between its ends.
    """
    midway = built(Point, ((ship.x + end.x) / 2, (ship.y + end.y) / 2))
    return hazards_near(state, ship.side, midway, inches / 2 + TOLERANCE)


def first_met(
    hazards: Sequence[Hazard], body: Located, direction: float, inches: float
) -> Meeting | None:
    """The first hazard on a straight run. The body is a stand, or else a Flight's token."""
    first, run_to = None, _stand_run if isinstance(body, (Stand, Model)) else _token_run
    for hazard in hazards:
        run = run_to(body, direction, inches, hazard)  # type: ignore[arg-type]
        if run <= inches + TOLERANCE and (first is None or run < first.run):
            first = Meeting(min(run, inches), hazard)
    return first


def _stand_run(stand: Standing, direction: float, inches: float, hazard: Hazard) -> float:
    if isinstance(hazard, Area):
        if hazard.holds(stand, inches + LONGEST_REACH):
            return inf
        return _edge_run(hazard, stand, direction, inches, *extent(stand))
    if isinstance(hazard, Mine):
        return run_to_circle(stand, direction, hazard, MINE_REACH + TOLERANCE / 2)
    if not within(stand, hazard, inches + hazard.radius + LONGEST_REACH):
        return inf
    return stand_run_to_circle(stand, direction, hazard, hazard.radius + TOLERANCE)


def _token_run(token: Located, direction: float, inches: float, hazard: Hazard) -> float:
    if isinstance(hazard, Area):
        return _edge_run(hazard, token, direction, inches, TOKEN_RADIUS, TOKEN_RADIUS)
    radius = MINE_REACH + TOLERANCE / 2 if isinstance(hazard, Mine) else hazard.radius + TOLERANCE
    return run_to_circle(token, direction, hazard, radius + TOKEN_RADIUS)


def _edge_run(
    board: Area, body: Located, direction: float, inches: float, across: float, along: float
) -> float:
    if not board.holds(body, across, along):
        return 0.0
    run = run_to_edge(board, body, direction, across - TOLERANCE / 2, along - TOLERANCE / 2)
    return run if run < inches else inf


def met_on(hazards: Sequence[Hazard], start: Standing, path: Sequence[Leg]) -> list[Hazard]:
    """What a ship would meet on a path, in order. A turn meets what is where it ends."""
    left, met = list(hazards), []
    stand = Stand(start.x, start.y, start.heading, start.half_length)
    for step in path if left else ():
        end = after(stand, step)
        body, inches = (stand, step.amount) if step.kind == "ahead" else (end, 0)
        while left and (meeting := first_met(left, body, body.heading, inches)):
            met.append(meeting.hazard)
            left.remove(meeting.hazard)
            if is_fatal(meeting.hazard):
                return met
        stand = end
    return met


def overlapped(state: State, ship: Model, stand: Standing) -> Model | None:
    """Another ship on whose stand this one would lie."""
    near = 2 * LONGEST_REACH
    x, y = stand.x, stand.y
    left, right, bottom, top = x - near, x + near, y - near, y + near
    for other in state.ships:
        if left < other.x < right and bottom < other.y < top and other is not ship:  # noqa: SIM102
            if other.lost is None and not other.reserve and stands_overlap(stand, other):
                return other
    return None


def on_planetoid(state: State, body: Located) -> bool:
    planetoids = [
        each
        for each in state.terrain
        if each.kind is _PLANETOID and within(body, each, each.radius + CONTACT_REACH)
    ]
    if not planetoids:
        return False
    if isinstance(body, Stand | Model):
        return any(stand_touches(body, each, each.radius) for each in planetoids)
    return any(within(body, each, each.radius + TOKEN_RADIUS) for each in planetoids)


def has_space(state: State, ship: Model, stand: Stand) -> bool:
    return (
        state.board.holds_stand(stand)
        and overlapped(state, ship, stand) is None
        and not on_planetoid(state, stand)
    )


def touches(token: Located, other: Model | Token) -> bool:
    """Whether a Flight's token is in contact with a stand or with another token."""
    if isinstance(other, Token):
        return within(token, other, 2 * TOKEN_RADIUS)
    return stand_touches(other, token, TOKEN_RADIUS)


def enemies_in_contact(state: State, side: int, token: Located) -> list[Model | Token]:
    enemies: list[Model | Token] = [*state.ships_of(1 - side), *state.flights_of(1 - side)]
    return [each for each in enemies if within(token, each, CONTACT_REACH) and touches(token, each)]
