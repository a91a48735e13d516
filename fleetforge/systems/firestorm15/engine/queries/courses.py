"""A ship's whole order for its Movement Segment: whether it is legal, and a sensible one."""

from fleetforge.systems.firestorm15.engine.decisions.answers import BattleShunt, Course, Declaration
from fleetforge.systems.firestorm15.engine.queries.navigation import (
    has_sea_room,
    helm_of,
    move_problem,
    plan,
)
from fleetforge.systems.firestorm15.engine.rules.coherency import in_command_distance
from fleetforge.systems.firestorm15.engine.space.geometry import (
    TOLERANCE,
    Located,
    distance,
    offset,
    seen_from,
)
from fleetforge.systems.firestorm15.engine.space.paths import Path, ahead, end_of, length
from fleetforge.systems.firestorm15.engine.state import Model, State

DRIFT = 2
SHUNT_DICE = range(2, 9)
_ESCORT_SLACK = 1  # Inches by which an escort may fall short of the planner's own best.


def may_declare(state: State, ship: Model) -> list[Declaration]:
    active, under_way = state.activation, is_under_way(state, ship)
    has_fired = active is not None and ship.id in active.pd_spent
    allowed: dict[Declaration, bool] = {
        "pause": helm_of(state, ship).most > 0,
        "do-nothing": not (under_way or has_fired),
        "belly-up": not ship.belly_up,
        "upright": ship.belly_up and not under_way,
        "cut-engines": not ship.cut_engines,
        "start-engines": ship.cut_engines,
        "shunt": "no-fsd" not in ship.profile.mars,
    }
    return [each for each, may in allowed.items() if may]


def is_under_way(state: State, ship: Model) -> bool:
    return state.activation is not None and state.activation.moving == ship.id


def may_battle_shunt(state: State, ship: Model) -> bool:
    mars = ship.profile.mars
    has_matrix = "shunt-matrix" in mars and "no-fsd" not in mars
    return has_matrix and not (ship.cut_engines or is_under_way(state, ship))


def drift_of(ship: Model) -> Path:
    return () if ship.cut_engines or ship.move == 0 else (ahead(DRIFT),)


def course_problem(state: State, course: Course) -> str | None:
    ship, declared = state.ship[course.ship], course.declare
    if declared and (problem := _declaration_problem(state, ship, course)):
        return problem
    if course.battle_shunt:
        return _battle_shunt_problem(state, ship, course, course.battle_shunt)
    if "do-nothing" in declared:
        return _escort_problem(state, ship, drift_of(ship))
    pause = "pause" in declared
    problem = move_problem(state, ship, course.path, pause)
    return problem or _escort_problem(state, ship, course.path, pause)


def _declaration_problem(state: State, ship: Model, course: Course) -> str | None:
    declared, allowed = course.declare, may_declare(state, ship)
    if refused := [each for each in declared if each not in allowed]:
        return f'{ship.name} cannot declare "{refused[0]}" now; it may: {", ".join(allowed)}.'
    if "do-nothing" in declared and (course.path or course.battle_shunt or len(declared) > 1):
        return "A model that does nothing only drifts."
    if "pause" in declared and {"belly-up", "cut-engines", "shunt"} & set(declared):
        return "Belly Up, Cut Engines and a Shunt are declared when the move ends."
    if "pause" in declared and not _is_partial(state, ship, course.path):
        return "A model pauses after some of its move, and before the last of it."
    if "start-engines" in declared and course.path:
        return "A model that removes its Cut Engines marker moves again only next time."
    return None


def _is_partial(state: State, ship: Model, path: Path) -> bool:
    return TOLERANCE < length(path) < helm_of(state, ship).most - TOLERANCE


def _battle_shunt_problem(
    state: State, ship: Model, course: Course, jump: BattleShunt
) -> str | None:
    if not may_battle_shunt(state, ship):
        return "A Battle Shunt needs a Shunt Matrix, running engines, and the whole of the move."
    if course.path or "pause" in course.declare:
        return "A Battle Shunt replaces the model's ordinary move."
    if jump.dice not in SHUNT_DICE or not (abs(jump.direction) <= 720 >= abs(jump.heading)):
        return "A Battle Shunt takes 2 to 8 dice, a direction and a heading."
    return None


def leader_of(state: State, ship: Model) -> Model | None:
    """The Parent Model that an escort must keep with, or make for."""
    if not ship.profile.escort:
        return None
    leader = ship.parent or state.squadron[ship.squadron].seeking
    return state.ship[leader] if leader and state.ship[leader].in_play else None


def _escort_problem(state: State, ship: Model, path: Path, pause: bool = False) -> str | None:
    leader = leader_of(state, ship)
    if leader is None:
        return None
    gap = distance(end_of(ship, path), leader)
    if gap <= max(ship.command_distance, leader.command_distance) + TOLERANCE:
        return None
    benchmark = ship if pause else end_of(ship, _escorting(state, ship, leader))
    if gap <= distance(benchmark, leader) + _ESCORT_SLACK:
        return None
    return f"{ship.name} must stay within Command Distance of {leader.name}, or make for it."


def _escorting(state: State, ship: Model, leader: Model) -> Path:
    beam = 2.5 if seen_from(leader, ship)[0] > 0 else -2.5
    near = ship.parent is not None or in_command_distance(ship, leader)
    return plan(state, ship, offset(leader, beam, 0) if near else leader)


def course_toward(
    state: State, ship: Model, goal: Located | None = None, inches: float | None = None
) -> Course:
    """A legal Course. An escort keeps to its Parent, and a ship with no way out stops."""
    leader = leader_of(state, ship)
    path = plan(state, ship, goal, inches) if goal or not leader else ()
    if leader and (not goal or _escort_problem(state, ship, path)):
        path = _escorting(state, ship, leader)
    if ship.move == 0:
        return Course(ship.id, path)
    room = has_sea_room(state, ship, end_of(ship, path))
    if ship.cut_engines:
        return Course(ship.id, (), ("start-engines",) if room else ())
    return Course(ship.id, path, () if room else ("cut-engines",))
