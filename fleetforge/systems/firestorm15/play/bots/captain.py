"""Moving a squadron. Its leader picks the best place to fight from, and the rest keep station."""

from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from fleetforge.systems.firestorm15.engine.core.admiral import ADMIRAL_RANGE
from fleetforge.systems.firestorm15.engine.core.melee import boarding_range
from fleetforge.systems.firestorm15.engine.decisions.answers import Course
from fleetforge.systems.firestorm15.engine.decisions.moving import Move
from fleetforge.systems.firestorm15.engine.game import View
from fleetforge.systems.firestorm15.engine.queries.courses import course_toward, leader_of
from fleetforge.systems.firestorm15.engine.queries.hazards import MINE_REACH
from fleetforge.systems.firestorm15.engine.queries.navigation import helm_of, risk
from fleetforge.systems.firestorm15.engine.space.geometry import Point, built
from fleetforge.systems.firestorm15.engine.space.paths import Helm, Path
from fleetforge.systems.firestorm15.engine.space.steering import steer
from fleetforge.systems.firestorm15.engine.space.terrain import TerrainKind, line_of_sight
from fleetforge.systems.firestorm15.engine.state import Model, State
from fleetforge.systems.firestorm15.play.bots.firepower import Battery, battery_of
from fleetforge.systems.firestorm15.play.bots.manoeuvres import (
    Manoeuvre,
    manoeuvre,
    nearest,
    repertoire,
)
from fleetforge.systems.firestorm15.play.bots.mines import may_go_off
from fleetforge.systems.firestorm15.play.bots.outlook import (
    Target,
    best_shot,
    danger,
    facing,
    fighting_ships,
    place,
    targets_of,
    threats_to,
)
from fleetforge.systems.firestorm15.play.bots.worth import caution, is_closing

# The weights of a place, against the points that its guns may expect from there.
EAGERNESS = 0.015  # Of the prey's worth, for each inch out of position next turn.
_BEST_RANGE = 6
_MARGIN, _OFF_THE_EDGE = 4, 0.006  # Of its own cost, an inch, for heading into the margin.
_FACING = 12  # Inches that it is worth to have the prey ahead of forward guns.
_BY_THE_ADMIRAL = 0.5
_STATION, _STRAYING = 0.8, 3.0  # Of Command Distance; and points for each inch beyond that.
_ABEAM, _ELBOW_ROOM = 2.5j, 1.9  # Between pegs; nearer than the second, stands mostly overlap.
_SAME_HEADING, _CLOSE_ORDER = 1.5, 0.2
_ROUGH_PASSAGE = 0.1  # Of its own cost, for a mine or a Manoeuvre Test.
_WELL_REACH = 11  # One pull can destroy a ship from 8" away, and it needs room to turn too.
_WELL, _BLAST = TerrainKind.GRAVITY_WELL, MINE_REACH + 0.01
_RATED, _COMPARED, _SIGHTED, _RISKED = range(4)  # How far the search has looked into a course.
_MOST_TARGETS, _WORTH_AIMING = 3, 0.25  # The second is a part of the best target's promise.


class Plan(NamedTuple):
    path: Path
    at: complex
    bow: complex
    target: Target | None


Rating = Callable[[complex, complex], tuple[float, float, Target | None]]
"""Gives a place and heading's score, the part of it that needs Line of Sight, and the target."""


def move(decision: Move, view: View) -> Course:
    state = view.state
    # The clumsiest ship leads, since the others can follow wherever it goes.
    ship = min(map(state.ship.__getitem__, decision.ships), key=_handiness)
    plan = plan_for(view, ship)
    return Course(ship.id, plan.path) if plan else _out_of_trouble(state, ship)


def _handiness(ship: Model) -> tuple[int, int]:
    return ship.move, -ship.profile.turn_limit


def _out_of_trouble(state: State, ship: Model) -> Course:
    """The engine's own pilot keeps an escort by its Parent, and stops a ship that is cornered."""
    return course_toward(state, ship, None if ship.profile.escort else state.board.centre)


def plan_for(view: View, ship: Model) -> Plan | None:
    """None for a ship that cannot move, or has no safe course among its options."""
    state = view.state
    if (helm := helm_of(state, ship)).most == 0:
        return None
    if ship.profile.escort:
        return _escorting(state, ship, helm)
    mates = fighting_ships(state, ship)
    moved = map(state.ship.__getitem__, state.activation.moved if state.activation else ())
    placed = [
        e for e in moved if e.squadron == ship.squadron and e.in_play and not e.profile.escort
    ]
    battery = battery_of(mates)
    if placed:
        leader = placed[0]
        targets, rate = _following(view, ship, leader, placed, mates, battery)
        first = _keeping_station(ship, helm, leader)
    else:
        targets, rate = _leading(view, ship, mates, battery, helm)
        first = repertoire(helm).sample
    aimed = _lined_up(ship, helm, targets) if battery.aims_ahead else []
    return _best_safe(state, ship, helm, first + aimed, rate)


def likely_pose(view: View, ship: Model) -> tuple[complex, complex]:
    """Roughly the place and heading that a squadron's leader will choose."""
    here, heading, helm = place(ship), facing(ship.heading), helm_of(view.state, ship)
    mates = fighting_ships(view.state, ship)
    _, rate = _leading(view, ship, mates, battery_of(mates), helm)
    poses = [(here + each.at * heading, each.bow * heading) for each in repertoire(helm).sample]
    return max(poses, key=lambda pose: rate(*pose)[0])


def _escorting(state: State, ship: Model, helm: Helm) -> Plan | None:
    """Beside its Parent. None if it has none, or cannot simply keep station."""
    if (parent := leader_of(state, ship)) is None:
        return None
    here, heading = place(ship), facing(ship.heading)
    courses = _keeping_station(ship, helm, parent)
    for course in (*courses, *courses[0].alike):
        at = here + course.at * heading
        is_near = abs(place(parent) - at) < _STATION * ship.command_distance
        if is_near and risk(state, ship, course.path) == 0:
            return Plan(course.path, at, course.bow * heading, None)
    return None


def _leading(
    view: View, ship: Model, mates: Sequence[Model], battery: Battery, helm: Helm
) -> tuple[list[Target], Rating]:
    state = view.state
    everyone = targets_of(view, ship, mates, battery, helm.most)
    targets = [
        e for e in everyone[:_MOST_TARGETS] if e.promise > _WORTH_AIMING * everyone[0].promise
    ]
    prizes = [each for each in targets if each.prize]
    prospects, care = _prospects(state, ship, everyone), caution(state, ship.side)
    threats = threats_to(state, ship, helm.most, ship.cloaked) if care else []
    grapple = boarding_range(ship) - (len(mates) > 1)  # The others need room alongside.

    def rate(at: complex, bow: complex) -> tuple[float, float, Target | None]:
        attack, target = best_shot(targets, at, bow)
        for each in prizes:
            if each.prize > attack and abs(each.at - at) < grapple:
                attack, target = each.prize, each
        feared = care * danger(threats, at) if threats else 0.0
        return attack - feared + prospects(at, bow), attack, target

    return targets, rate


def _prospects(
    state: State, ship: Model, targets: Sequence[Target]
) -> Callable[[complex, complex], float]:
    """How well a place and a heading set a ship up for its next turn."""
    here, run, middle = place(ship), 0.8 * ship.move, place(state.board.centre)
    prey = max(targets, key=lambda t: _appeal(t) / (16 + abs(t.at - here)), default=None)
    goal = prey.at if prey else middle
    keenness = EAGERNESS * max(10.0, _appeal(prey) if prey else 0) * (not is_closing(state))
    wariness = _OFF_THE_EDGE * (ship.profile.cost + 40)
    wide, deep = middle.imag - _MARGIN, middle.real - _MARGIN
    chases = prey is not None and prey.table.best[1] > 1.2 * prey.table.rows[1][1]
    flags = [place(s) for s in state.fleets[ship.side] if s.admiral and s is not ship and s.in_play]

    def prospects(at: complex, bow: complex) -> float:
        onward = at + bow * run
        score = -keenness * abs(abs(goal - onward) - _BEST_RANGE)
        if chases:  # Its best guns face forward, so it must keep the prey ahead.
            seen = (goal - at) * bow.conjugate()
            score += keenness * _FACING * seen.real / (abs(seen) + 1)
        off_centre = onward - middle
        if (over := abs(off_centre.imag) - wide) > 0:
            score -= wariness * over
        if (over := abs(off_centre.real) - deep) > 0:
            score -= wariness * over
        if flags and abs(flags[0] - at) < ADMIRAL_RANGE:
            score += _BY_THE_ADMIRAL
        return score

    return prospects


def _appeal(target: Target) -> float:
    return target.table.within[0] * target.weight


def _following(
    view: View,
    ship: Model,
    leader: Model,
    placed: Sequence[Model],
    mates: Sequence[Model],
    battery: Battery,
) -> tuple[list[Target], Rating]:
    """It joins the attack that the leader has lined up, within Command Distance of the others."""
    everyone = targets_of(view, leader, mates, battery, 0)[:_MOST_TARGETS]
    heading, grapple = facing(leader.heading), boarding_range(ship)
    attack, quarry = best_shot(everyone, place(leader), heading)
    boarded = next((each for each in everyone if each.prize > attack), None)
    targets = [boarded] if boarded else [quarry] if quarry else []
    stations, slack = [place(each) for each in placed], _STATION * ship.command_distance
    share, back = 1 / len(mates), heading.conjugate()

    def rate(at: complex, bow: complex) -> tuple[float, float, Target | None]:
        gap = abs(stations[0] - at)
        score = _SAME_HEADING * (bow * back).real - _CLOSE_ORDER * gap
        if gap > slack and (gap := min([abs(each - at) for each in stations])) > slack:
            score -= _STRAYING * (gap - slack) + 10 * (gap > ship.command_distance)
        if boarded and abs(boarded.at - at) < grapple:
            return score + boarded.prize * share, 0, boarded
        attack, target = best_shot(targets, at, bow)
        return score + attack * share, attack * share, target

    return targets, rate


def _keeping_station(ship: Model, helm: Helm, leader: Model) -> list[Manoeuvre]:
    """Courses that end beside the leader, on the side where the ship is, and facing as it does."""
    back, heading = facing(-ship.heading), facing(leader.heading)
    way = place(leader) - place(ship)
    beam = heading * (-_ABEAM if (way * heading.conjugate()).imag > 0 else _ABEAM)
    return nearest(helm, (way + beam) * back, heading * back)


def _lined_up(ship: Model, helm: Helm, targets: Sequence[Target]) -> list[Manoeuvre]:
    """Courses straight at the best targets: a Fixed arc is too narrow to be hit upon by chance."""
    paths = [
        steer(ship, helm, target.ship, inches)
        for target in targets[:2]
        for inches in (helm.least, helm.most)
    ]
    return [manoeuvre(path) for path in paths]


def _best_safe(
    state: State, ship: Model, helm: Helm, first: Sequence[Manoeuvre], rate: Rating
) -> Plan | None:
    """The best safe course, found by rating a few and then those that are like the best so far.

    Terrain and hazards are dear to check and only lower a score, so they are checked last.
    """
    here, heading, crowd = place(ship), facing(ship.heading), _crowd(state, ship, helm.most)
    tried: dict[Manoeuvre, tuple[complex, complex, float, Target | None]] = {}
    queue: list[tuple[float, int, int, Manoeuvre]] = []

    def consider(courses: Sequence[Manoeuvre]) -> None:
        for course in courses:
            if course not in tried:
                at, bow = here + course.at * heading, course.bow * heading
                score, attack, target = rate(at, bow)
                tried[course] = at, bow, attack, target
                heappush(queue, (-score, len(tried), _RATED, course))

    consider(first)
    while queue:
        cost, number, stage, course = heappop(queue)
        at, bow, attack, target = tried[course]
        if stage == _RATED:
            consider(course.alike)
            if not [each for each in crowd if abs(each - at) <= _ELBOW_ROOM]:
                heappush(queue, (cost, number, _COMPARED, course))
        elif stage == _COMPARED:
            cost += _cost_of_place(state, ship, at) + (
                attack and attack * _obscured(state, at, target)
            )
            heappush(queue, (cost, number, _SIGHTED, course))
        elif stage == _RISKED or (hazard := risk(state, ship, course.path)) == 0:
            return Plan(course.path, at, bow, target)
        elif hazard == 1:
            heappush(queue, (cost + _ROUGH_PASSAGE * ship.profile.cost, number, _RISKED, course))
        if not queue:
            consider(repertoire(helm).every)
    return None


def _crowd(state: State, ship: Model, inches: float) -> list[complex]:
    """The other ships that it could end its move beside."""
    reach = inches + _ELBOW_ROOM
    left, right, bottom, top = ship.x - reach, ship.x + reach, ship.y - reach, ship.y + reach
    near = [e for e in state.ships if left < e.x < right and bottom < e.y < top]
    return [complex(e.y, e.x) for e in near if e.lost is None and not e.reserve and e is not ship]


def _cost_of_place(state: State, ship: Model, at: complex) -> float:
    """For a Gravity Well's pull, and for the blast of its own side's mines."""
    cost = 0.0
    for kind, x, y, _ in state.terrain:
        if kind is _WELL:
            cost += max(0, 1 - abs(complex(y, x) - at) / _WELL_REACH) * (ship.profile.cost + 100)
    for mine in state.mines:
        if mine.side == ship.side and abs(complex(mine.y, mine.x) - at) <= _BLAST:
            cost += _ROUGH_PASSAGE * ship.profile.cost * may_go_off(state, mine)
    return cost


def _obscured(state: State, at: complex, target: Target | None) -> float:
    """The part of an attack from here that terrain would spoil."""
    if not (target and state.terrain):
        return 0.0
    sight = line_of_sight(state.terrain, built(Point, (at.imag, at.real)), target.ship)
    return 0.8 if sight.blocked or sight.partial else 0.35 * sight.impeded
