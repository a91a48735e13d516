"""The easy opponent: it closes on the nearest enemy, and otherwise takes every default."""

from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.engine.core.decisions import Answer, Decision
from fleetforge.systems.firestorm15.engine.decisions.answers import Course, Route
from fleetforge.systems.firestorm15.engine.decisions.moving import Fly, Move
from fleetforge.systems.firestorm15.engine.game import View
from fleetforge.systems.firestorm15.engine.queries.courses import course_toward
from fleetforge.systems.firestorm15.engine.queries.flying import route_home, route_toward
from fleetforge.systems.firestorm15.engine.space.geometry import Point, distance
from fleetforge.systems.firestorm15.engine.state import Model, Placed, State, Token

_CLOSE_ENOUGH = 12  # From here on it slows down, to stay in range for longer.


class SimpleBot:
    """It has no memory and rolls no dice, so it can take over a game at any point."""

    def answer(self, decision: Decision, view: View) -> Answer:
        state = view.state
        if isinstance(decision, Move) and not decision.routine:
            return _close_in(state, state.ship[decision.ships[0]])
        if isinstance(decision, Fly) and not decision.routine:
            return _sortie(state, state.flight[decision.flight], decision.most)
        return decision.default


def _close_in(state: State, ship: Model) -> Course:
    enemies = state.ships_of(1 - ship.side)
    if ship.profile.escort or not enemies:
        return course_toward(state, ship)
    # The whole squadron steers by one ship's choice, so that it stays together.
    leader = state.members(ship.squadron)[0]
    prey = min(enemies, key=lambda each: distance(leader, each))
    near = distance(ship, prey) < _CLOSE_ENOUGH
    return course_toward(state, ship, Point(prey.x, prey.y), 0 if near else None)


def _sortie(state: State, flight: Token, most: float) -> Route:
    enemy = 1 - flight.side
    if not flight.armed and (home := route_home(state, flight, most)):
        return home
    strikes = flight.armed and flight.type is not WingType.INTERCEPTOR
    prey: list[Placed] = [*state.ships_of(enemy)] if strikes else [*state.flights_of(enemy)]
    target = min(prey, key=lambda each: distance(flight, each), default=None)
    return route_toward(state, flight, target, most) if target else Route()
