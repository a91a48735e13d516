"""A squadron's Movement Segment (Movement)."""

from dataclasses import dataclass, field

from fleetforge.systems.firestorm15.engine.battle import Battle
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.decisions.answers import BattleShunt, Course
from fleetforge.systems.firestorm15.engine.decisions.moving import Move, ResumeMove
from fleetforge.systems.firestorm15.engine.queries.courses import drift_of
from fleetforge.systems.firestorm15.engine.queries.hazards import (
    Hazard,
    first_met,
    hazards_near,
    is_asteroids,
)
from fleetforge.systems.firestorm15.engine.queries.navigation import helm_under_way, is_fast
from fleetforge.systems.firestorm15.engine.rules.coherency import declare_element, refresh
from fleetforge.systems.firestorm15.engine.rules.gravity import feel_gravity, wells_of
from fleetforge.systems.firestorm15.engine.rules.mines import mines_carried, offer_mines
from fleetforge.systems.firestorm15.engine.rules.point_defence import attack_in_passing
from fleetforge.systems.firestorm15.engine.rules.proximity import log_move, pose
from fleetforge.systems.firestorm15.engine.rules.travel import come_to_rest, jump, meet
from fleetforge.systems.firestorm15.engine.space.geometry import TOLERANCE, Stand, shifted, snap
from fleetforge.systems.firestorm15.engine.space.paths import (
    Leg,
    Path,
    ahead,
    end_of,
    length,
)
from fleetforge.systems.firestorm15.engine.state import Model, State


@dataclass(slots=True)
class Passage:
    """One piece's move so far."""

    mines: int = 0
    spent: float = 0
    straight: float = 0
    trail: list[Stand] = field(default_factory=list)
    touched: list[Hazard] = field(default_factory=list)  # Asteroid Fields, each tested once.
    untested: list[Hazard] = field(default_factory=list)  # Those of them entered slowly.
    challenged: bool = False  # The enemy has had its chance at a Flight, where it now is.
    intercepted: bool = False


def active_ships(state: State) -> list[Model]:
    """The active squadron's ships that are still on the board."""
    ships = map(state.ship.__getitem__, state.active.pieces)
    return [each for each in ships if each.lost is None and not each.reserve]


def movement_segment(battle: Battle) -> Steps[None]:
    state, active = battle.state, battle.state.active
    ships = active_ships(state)
    order = {each.id: (each.out_of_command, each.parent is not None) for each in ships}
    for ship in [each for each in ships if each.shunting]:
        active.moved.append(ship.id)
        yield from offer_mines(battle, ship, mines_carried(ship))
    while waiting := [each for each in ships if each.lost is None and each.id not in active.moved]:
        first = min([order[each.id] for each in waiting])
        decision = Move(
            active.side, state, [each.id for each in waiting if order[each.id] == first]
        )
        yield from move_ship(battle, decision.read((yield decision)))
    for squadron in dict.fromkeys(each.squadron for each in ships):
        refresh(state, squadron)
    if wells_of(state):
        for ship in ships:
            yield from feel_gravity(battle, ship)
    if len(ships) > 1 and any(each.out_of_command for each in ships):
        yield from declare_element(state, state.squadron[ships[0].squadron], after_moving=True)


def move_ship(battle: Battle, course: Course) -> Steps[None]:
    ship, active = battle.state.ship[course.ship], battle.state.active
    active.moving = ship.id
    passage = Passage(mines_carried(ship), trail=[end_of(ship, ())])
    if "upright" in course.declare:
        _declare(battle, ship, "upright")
    if "do-nothing" in course.declare:
        yield from _drift(battle, ship, passage)
    else:
        course = yield from _make_move(battle, ship, course, passage)
    if ship.lost is None:
        yield from come_to_rest(battle, ship, passage.trail)
    active.moving = active.helm = None
    active.moved.append(ship.id)
    if ship.lost is None and ship.id not in active.idle:
        for declared in course.declare:
            if declared != "upright":
                _declare(battle, ship, declared)
        if passage.mines and (passage.spent or course.battle_shunt):
            yield from offer_mines(battle, ship, passage.mines)


def _make_move(battle: Battle, ship: Model, course: Course, passage: Passage) -> Steps[Course]:
    """Returns the Course that ended the move, whose declarations then stand."""
    state = battle.state
    yield from _act_in_passing(battle, ship, passage, course.path)
    if course.battle_shunt and ship.lost is None:
        yield from _battle_shunt(battle, ship, course.battle_shunt)
        return course
    while ship.lost is None:
        rest = yield from _sail(battle, ship, course.path, passage)
        if ship.lost is not None or (rest is None and "pause" not in course.declare):
            break
        if rest is None:
            yield from _act_in_passing(battle, ship, passage, ())
        still = tuple(each for each in course.declare if each not in ("pause", "upright"))
        course = Course(ship.id, rest or (), still)
        state.active.helm = helm = helm_under_way(ship, passage.spent, passage.straight)
        if ship.lost is not None or ship.cut_engines or helm.most <= TOLERANCE:
            break
        asked = Move(ship.side, state, [ship.id])
        decision = asked if rest is None else ResumeMove(ship.side, state, [ship.id], course)
        course = decision.read((yield decision))
    return course


def _act_in_passing(battle: Battle, ship: Model, passage: Passage, to_come: Path) -> Steps[None]:
    if passage.mines:
        passage.mines = yield from offer_mines(battle, ship, passage.mines, to_come)
    if battle.state.flights:
        yield from attack_in_passing(battle, ship)


def _sail(battle: Battle, ship: Model, path: Path, passage: Passage) -> Steps[Path | None]:
    """Follow a path. If something strikes the ship, returns the part that is left."""
    inches = length(path)
    fast = is_fast(ship, passage.spent + inches)
    while fast and passage.untested:
        if (yield from meet(battle, ship, passage.untested.pop(0))):
            return path
    near = hazards_near(battle.state, ship.side, ship, inches) if path else []
    hazards = [each for each in near if each not in passage.touched]
    steps, trail = [ahead(0), *path] if hazards and inches else list(path), [pose(ship)]
    while steps:
        hazard = _take_step(ship, steps, hazards, passage)
        if (here := pose(ship)) != trail[-1]:
            trail.append(here)
        if hazard is None:
            continue
        hazards.remove(hazard)
        if is_asteroids(hazard):
            passage.touched.append(hazard)
            if not fast:
                passage.untested.append(hazard)
                continue
        log_move(battle, ship, trail, "move")
        trail = [here]
        if (yield from meet(battle, ship, hazard)):
            return tuple(step for step in steps if step.amount)
    log_move(battle, ship, trail, "move")
    return None


def _take_step(
    ship: Model, steps: list[Leg], hazards: list[Hazard], passage: Passage
) -> Hazard | None:
    """Take the first step as far as the first hazard, and leave the rest of it to be taken."""
    step = steps.pop(0)
    straight = step.kind == "ahead"
    end = end_of(ship, (step,))
    body, inches = (ship, step.amount) if straight else (end, 0)
    met = first_met(hazards, body, body.heading, inches) if hazards else None
    if met:
        steps.insert(0, ahead(inches - met.run))
        if straight:
            end = end_of(ship, (step := ahead(met.run),))
    ship.x, ship.y, ship.heading = end.x, end.y, end.heading
    passage.trail.append(end)
    passage.spent += step.amount if straight else length((step,))
    passage.straight = passage.straight + step.amount if straight else 0
    return met.hazard if met else None


def _drift(battle: Battle, ship: Model, passage: Passage) -> Steps[None]:
    battle.state.active.idle.append(ship.id)
    battle.log("declared", piece=ship.id, what="do-nothing")
    path: Path | None = drift_of(ship)
    while path and ship.lost is None:
        path = yield from _sail(battle, ship, path, passage)


def _battle_shunt(battle: Battle, ship: Model, shunt: BattleShunt) -> Steps[None]:
    inches = battle.throw(shunt.dice, "battle-shunt", ship)
    ship.heading = snap(shunt.heading % 360) % 360
    yield from jump(battle, ship, shifted(ship, shunt.direction, inches), "battle-shunt")


def _declare(battle: Battle, ship: Model, what: str) -> None:
    if what in ("belly-up", "upright"):
        ship.belly_up = what == "belly-up"
    elif what == "shunt":
        ship.shunting, ship.cut_engines = 1, True
    elif what in ("cut-engines", "start-engines") and not ship.shunting:
        ship.cut_engines = what == "cut-engines"
    else:
        return
    battle.log("declared", piece=ship.id, what=what)
