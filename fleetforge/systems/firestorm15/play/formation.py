"""A whole squadron's move, from the course of one ship that the rest follow."""

from collections.abc import Sequence
from typing import NamedTuple

from fleetforge.systems.firestorm15.engine.decisions.answers import Course
from fleetforge.systems.firestorm15.engine.decisions.moving import Move
from fleetforge.systems.firestorm15.engine.queries.courses import (
    course_problem,
    course_toward,
    drift_of,
)
from fleetforge.systems.firestorm15.engine.queries.navigation import Preview, preview, risk
from fleetforge.systems.firestorm15.engine.rules.coherency import refresh
from fleetforge.systems.firestorm15.engine.rules.movement import active_ships
from fleetforge.systems.firestorm15.engine.space.geometry import Point, Stand, offset, seen_from
from fleetforge.systems.firestorm15.engine.space.paths import Path, end_of
from fleetforge.systems.firestorm15.engine.state import Model, State
from fleetforge.systems.firestorm15.play.apply_events import copy_of, put

_SAFE, _NO_SEA_ROOM = 0, 2  # On the scale of `risk`.


class Leg(NamedTuple):
    course: Course
    preview: Preview
    problem: str | None


class Manoeuvre(NamedTuple):
    legs: list[Leg]  # In an order that the rules allow.
    after: State  # A copy of the table, with those ships moved.

    @property
    def problem(self) -> str | None:
        return next((each.problem for each in self.legs if each.problem), None)

    @property
    def fatal(self) -> bool:
        return any(each.preview.fatal for each in self.legs)


def yet_to_move(decision: Move) -> list[int]:
    """The ships that may move now, and then those that must wait for them."""
    state = decision.state
    if state.active.moving is not None:
        return list(decision.ships)
    ships = sorted(active_ships(state), key=lambda s: (s.out_of_command, s.parent is not None))
    later = [each.id for each in ships if each.id not in (*state.active.moved, *decision.ships)]
    return [*decision.ships, *later]


def manoeuvre(decision: Move, course: Course, followers: Sequence[int] = ()) -> Manoeuvre:
    """A follower takes the leader's path if it safely can, and else makes for its station."""
    state, start = copy_of(decision.state), decision.state.ship[course.ship]
    end = end_of(start, _path_of(start, course))
    legs: list[Leg] = []
    waiting = [course.ship, *followers]
    while waiting:
        free = [each for each in waiting if each in decision.ships] or waiting[:1]
        # One that is in another's way goes first.
        chosen = next(filter(None, (_copied(state, course, each) for each in free)), None)
        if chosen is None:
            ship = state.ship[next((each for each in free if each != course.ship), course.ship)]
            station = _station(start, end, ship)
            chosen = course if ship.id == course.ship else course_toward(state, ship, station)
        legs.append(_sail(state, chosen))
        waiting.remove(chosen.ship)
    refresh(state, start.squadron)
    return Manoeuvre(legs, state)


def _copied(state: State, course: Course, ship_id: int) -> Course | None:
    ship, same = state.ship[ship_id], course._replace(ship=ship_id)
    if course_problem(state, same):
        return None
    if ship_id == course.ship:
        return same
    harmless = _NO_SEA_ROOM if "cut-engines" in course.declare else _SAFE
    return same if risk(state, ship, _path_of(ship, same)) in (_SAFE, harmless) else None


def _station(start: Model, end: Stand, ship: Model) -> Point:
    if ship.parent == start.id:
        return offset(end, *seen_from(start, ship))
    return Point(ship.x + end.x - start.x, ship.y + end.y - start.y)


def _path_of(ship: Model, course: Course) -> Path:
    return drift_of(ship) if "do-nothing" in course.declare else course.path


def _sail(state: State, course: Course) -> Leg:
    ship = state.ship[course.ship]
    leg = Leg(course, preview(state, ship, _path_of(ship, course)), course_problem(state, course))
    put(state, ship.id, leg.preview.stands[-1][:3])
    if {"belly-up", "upright"} & set(course.declare):
        ship.belly_up = "belly-up" in course.declare
    return leg
