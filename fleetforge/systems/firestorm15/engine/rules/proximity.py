"""Setting pieces down, and keeping stands off one another (Proximity Vectoring)."""

from collections.abc import Iterable, Sequence
from math import copysign

from fleetforge.systems.firestorm15.engine.battle import Battle
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.decisions.choices import Vectoring, choose
from fleetforge.systems.firestorm15.engine.queries.hazards import (
    CONTACT_REACH,
    has_space,
    on_planetoid,
    overlapped,
)
from fleetforge.systems.firestorm15.engine.space.geometry import (
    HALF_WIDTH,
    TOKEN_RADIUS,
    Located,
    Point,
    Stand,
    distance,
    gap_to_stand,
    offset,
    seen_from,
    shifted,
    snap,
    stand_at,
)
from fleetforge.systems.firestorm15.engine.state import Model, Placed, State, Token

VECTORING_REACH = 3
_FORWARD = (0, 22.5, -22.5, 45, -45, 67.5, -67.5, 90, -90)
_ALL_ROUND = (*_FORWARD, 112.5, -112.5, 135, -135, 157.5, -157.5, 180)
_SHIFTS_AN_INCH = 8


def pose(at: Located) -> list[float]:
    """As the log records it: [x, y], with a heading if it has one."""
    x, y = snap(at.x, 100.0), snap(at.y, 100.0)
    return [x, y, snap(at.heading, 10.0)] if isinstance(at, (Model, Stand)) else [x, y]


def put(piece: Placed, at: Located) -> None:
    piece.x, piece.y = at.x, at.y


def log_move(battle: Battle, piece: Placed, trail: list[list[float]], cause: str) -> None:
    """`trail` runs from where the move began; where the piece now is ends it."""
    if (here := pose(piece)) != trail[-1]:
        trail = [*trail, here]
    if len(trail) > 1:
        battle.log("move", piece=piece.id, cause=cause, trail=trail)


def vector_clear(battle: Battle, ship: Model, trail: Sequence[Located] = ()) -> Steps[bool]:
    """Move a ship off another's stand by the least distance. Whether it had to."""
    state = battle.state
    if overlapped(state, ship, ship) is None:
        return False
    start = pose(ship)
    inches, ways = _ways_clear(state, ship, _FORWARD, VECTORING_REACH) if trail else (0.0, [])
    earlier = (each for each in reversed(trail) if isinstance(each, Stand))
    if not ways and (stop := next((s for s in earlier if has_space(state, ship, s)), None)):
        ship.x, ship.y, ship.heading = stop.x, stop.y, stop.heading
    else:
        if not ways:
            inches, ways = _ways_clear(state, ship, _ALL_ROUND, state.board.right + state.board.top)
        direction = yield from choose(Vectoring(ship.side, ways or [0.0], ship.id))
        put(ship, shifted(ship, direction, inches))
    log_move(battle, ship, [start], "vectoring")
    return True


def _ways_clear(
    state: State, ship: Model, angles: Sequence[float], reach: float
) -> tuple[float, list[float]]:
    directions = [float(ship.heading + angle) % 360 for angle in angles]
    for count in range(1, int(reach * _SHIFTS_AN_INCH) + 1):
        inches = count / _SHIFTS_AN_INCH
        if ways := [
            each
            for each in directions
            if has_space(state, ship, stand_at(ship, shifted(ship, each, inches)))
        ]:
            return inches, ways
    return 0.0, []


def make_way(battle: Battle, flights: Iterable[Token], ships: Sequence[Model]) -> None:
    """A token that lies on a stand slides to its rim, where it is still in contact."""
    for flight in flights:
        for ship in ships if flight.in_play else ():
            if abs(flight.x - ship.x) > CONTACT_REACH or abs(flight.y - ship.y) > CONTACT_REACH:
                continue
            if gap_to_stand(ship, flight) < TOKEN_RADIUS - 0.01:
                _slide_off(battle, flight, ship)


def _slide_off(battle: Battle, flight: Token, ship: Model) -> None:
    state, start = battle.state, pose(flight)
    rims = sorted(_rim_points(ship, flight), key=lambda each: distance(flight, each))
    for point in rims:
        if state.board.holds(point, TOKEN_RADIUS) and not on_planetoid(state, point):
            put(flight, point)
            log_move(battle, flight, [start], "making-way")
            return


def _rim_points(ship: Model, at: Located) -> Iterable[Point]:
    starboard, ahead = seen_from(ship, at)
    across = copysign(min(abs(starboard), HALF_WIDTH), starboard)
    along = copysign(min(abs(ahead), ship.half_length), ahead)
    for sign in (1, -1):
        yield offset(ship, sign * (HALF_WIDTH + TOKEN_RADIUS), along)
        yield offset(ship, across, sign * (ship.half_length + TOKEN_RADIUS))
