"""How a Flight may move: routes, landing, and the way to a target."""

from collections.abc import Iterator, Sequence

from fleetforge.systems.firestorm15.engine.core.hangar import berth_problem, room_aboard
from fleetforge.systems.firestorm15.engine.decisions.answers import Route
from fleetforge.systems.firestorm15.engine.queries.hazards import (
    first_met,
    hazards_near,
    is_asteroids,
    is_fatal,
)
from fleetforge.systems.firestorm15.engine.space.geometry import (
    TOKEN_RADIUS,
    TOLERANCE,
    Located,
    Point,
    bearing,
    distance,
    run_to_circle,
    shifted,
    stand_run_to_circle,
)
from fleetforge.systems.firestorm15.engine.space.paths import MOST_STEPS
from fleetforge.systems.firestorm15.engine.state import Model, Placed, State, Token


def landing_problem(state: State, flight: Token, carrier: Model | None) -> str | None:
    if carrier is None:
        return "A Flight lands only on a carrier."
    if flight.launched:
        return "This Flight took off in this same turn, and may not land before the next."
    return berth_problem(flight, carrier, state.aboard(carrier))


def carriers_for(state: State, flight: Token) -> list[Model]:
    """Where it could land, the nearest first, however far."""
    carriers = [each for each in state.ships_of(flight.side) if each.profile.wings]
    free = [each for each in carriers if not landing_problem(state, flight, each)]
    return sorted(free, key=lambda each: distance(flight, each))


def waypoints(state: State, flight: Token, route: Route) -> list[Point]:
    """The route's points, with the last leg to a carrier's peg."""
    points = [Point(each.x, each.y) for each in route.points]
    if route.land is not None:
        last, carrier = points[-1] if points else flight, state.ship[route.land]
        run = max(0.0, distance(last, carrier) - TOKEN_RADIUS)
        points.append(shifted(last, bearing(last, carrier), run))
    return points


def route_length(start: Located, points: Sequence[Located]) -> float:
    return sum(map(distance, [start, *points], points))


def route_problem(state: State, flight: Token, route: Route, most: float) -> str | None:
    if len(route.points) > MOST_STEPS:
        return f"A route has at most {MOST_STEPS} points."
    inches = route_length(flight, route.points)
    if route.land is not None and inches <= most + TOLERANCE:
        if problem := landing_problem(state, flight, state.ship.get(route.land)):
            return problem
        inches = route_length(flight, waypoints(state, flight, route))
    if not inches <= most + TOLERANCE:
        return f'That route is {inches:.4g}", and {flight.name} may move only {most:.4g}".'
    return None


def run_to_contact(start: Located, target: Placed) -> float:
    """How far a token at `start` flies straight at a piece before it touches."""
    direction = bearing(start, target)
    if isinstance(target, Token):
        return run_to_circle(start, direction, target, 2 * TOKEN_RADIUS)
    return stand_run_to_circle(target, direction + 180, start, TOKEN_RADIUS)


def route_toward(state: State, flight: Token, goal: Located, most: float) -> Route:
    """A safe route as far toward a point as it can go; to a piece, into contact."""
    wanted = run_to_contact(flight, goal) if isinstance(goal, Model | Token) else None
    inches = min(most, distance(flight, goal) if wanted is None else wanted)
    direct = bearing(flight, goal)
    for veer, run in _detours(inches, flight.move // 2):
        if is_safe_run(state, flight, direct + veer, run, most):
            return Route((shifted(flight, direct + veer, run),)) if run > TOLERANCE else Route()
    return Route()


def _detours(inches: float, slow: float) -> Iterator[tuple[float, float]]:
    for veer in (0, 20, -20, 45, -45, 70, -70, 100, -100):
        yield veer, inches
        if inches > slow:
            yield veer, slow


def is_safe_run(state: State, flight: Token, direction: float, inches: float, most: float) -> bool:
    """No edge, planetoid, mine or Manoeuvre Test. `most` is what is left of its move."""
    hazards = hazards_near(state, flight.side, flight, inches)
    if flight.move - most + inches <= flight.move // 2:
        hazards = [each for each in hazards if not is_asteroids(each)]
    met = first_met(hazards, flight, direction, inches)
    if met and met.run == 0 and not is_fatal(met.hazard) and not is_asteroids(met.hazard):
        # Already beside a mine: no way of moving avoids it.
        fatal = [each for each in hazards if is_fatal(each)]
        return first_met(fatal, flight, direction, inches) is None
    return met is None


def best_carrier(state: State, flight: Token, most: float) -> Model | None:
    """Where it should land: a deck in reach first, then one with room for most of its Wings."""

    def drawbacks(carrier: Model) -> tuple[bool, int]:
        no_room = max(0, flight.wings - room_aboard(carrier, state.aboard(carrier)))
        return not _can_reach(state, flight, carrier, most), no_room

    return min(carriers_for(state, flight), key=drawbacks, default=None)


def _can_reach(state: State, flight: Token, carrier: Model, most: float) -> bool:
    run = max(0.0, distance(flight, carrier) - TOKEN_RADIUS)
    return run <= most and is_safe_run(state, flight, bearing(flight, carrier), run, most)


def route_home(state: State, flight: Token, most: float) -> Route | None:
    """To land, or to come nearer to landing. None if no carrier has room."""
    carrier = best_carrier(state, flight, most)
    if carrier is None:
        return None
    if _can_reach(state, flight, carrier, most):
        return Route(land=carrier.id)
    return route_toward(state, flight, carrier, most)


def has_clear_interception(state: State, hunter: Token, prey: Token) -> bool:
    """Whether the straight run to its prey meets no planetoid, edge or mine."""
    inches = run_to_contact(hunter, prey)
    near = hazards_near(state, hunter.side, hunter, inches)
    hazards = [each for each in near if not is_asteroids(each)]
    return first_met(hazards, hunter, bearing(hunter, prey), inches) is None
