"""Moving a squadron. Its leader picks the best place to fight from, and the rest keep station."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from fleetforge.systems.firestorm15.engine.core.admiral import ADMIRAL_RANGE
from fleetforge.systems.firestorm15.engine.core.melee import boarding_range
from fleetforge.systems.firestorm15.engine.decisions.answers import Course
from fleetforge.systems.firestorm15.engine.decisions.moving import Move
from fleetforge.systems.firestorm15.engine.game import View
from fleetforge.systems.firestorm15.engine.queries.courses import course_toward
from fleetforge.systems.firestorm15.engine.queries.navigation import helm_of, risk
from fleetforge.systems.firestorm15.engine.space.geometry import Point, Stand
from fleetforge.systems.firestorm15.engine.space.paths import Helm, Path, end_of
from fleetforge.systems.firestorm15.engine.space.steering import steer, swing
from fleetforge.systems.firestorm15.engine.space.terrain import TerrainKind, line_of_sight
from fleetforge.systems.firestorm15.engine.state import Model, State
from fleetforge.systems.firestorm15.play.bots.firepower import battery_of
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
from fleetforge.systems.firestorm15.play.bots.worth import is_closing

# The weights of a place, against the points that its guns may expect from there.
CAUTION = 0.2  # Of the points that enemy guns may expect.
EAGERNESS = 0.015  # Of the prey's worth, for each inch out of position next turn.
_BEST_RANGE = 8
_MARGIN, _OFF_THE_EDGE = 4, 0.004  # Of its own cost, an inch, for heading into the margin.
_FACING = 8  # Inches that it is worth to have the prey ahead of forward guns.
_BY_THE_ADMIRAL = 0.5
_STATION, _STRAYING = 0.8, 3.0  # Of Command Distance; and points for each inch beyond that.
_SAME_HEADING, _CLOSE_ORDER = 3.0, 0.4
_ROUGH_PASSAGE = 0.15  # Of its own cost, for a mine or a Manoeuvre Test.
_WELL_REACH = 11  # One pull can destroy a ship from 8" away, and it needs room to turn too.
_MOST_TARGETS = 6
_ANGLES = (0, 45, -45, 90, -90, 20, -20, 150, -150)


class Option(NamedTuple):
    path: Path
    at: complex
    bow: complex


class Rated(NamedTuple):
    score: float
    attack: float  # The part of the score that needs Line of Sight to the target.
    target: Target | None


class Plan(NamedTuple):
    option: Option
    target: Target | None


def move(decision: Move, view: View) -> Course:
    state = view.state
    # The clumsiest ship leads, since the others can follow wherever it goes.
    ship = min(map(state.ship.__getitem__, decision.ships), key=_handiness)
    plan = plan_for(view, ship)
    return Course(ship.id, plan.option.path) if plan else _out_of_trouble(state, ship)


def _handiness(ship: Model) -> tuple[int, int]:
    return ship.move, -ship.profile.turn_limit


def _out_of_trouble(state: State, ship: Model) -> Course:
    """The engine's own pilot keeps an escort by its Parent, and stops a ship that is cornered."""
    return course_toward(state, ship, None if ship.profile.escort else state.board.centre)


def plan_for(view: View, ship: Model) -> Plan | None:
    """None for an escort, a ship that cannot move, or one with no safe course among its options."""
    state = view.state
    if ship.profile.escort or (helm := helm_of(state, ship)).most == 0:
        return None
    mates = fighting_ships(state, ship)
    moved = state.activation.moved if state.activation else ()
    placed = [e for e in state.members(ship.squadron) if e.id in moved and not e.profile.escort]
    battery = battery_of(mates)
    if placed:
        leader = min(placed, key=lambda each: moved.index(each.id))
        targets, rate = _following(view, ship, leader, placed, mates)
    else:
        targets, rate = _leading(view, ship, mates, helm)
    options = list(_options(ship, helm, targets if battery.aims_ahead else ()))
    return _best_safe(state, ship, options, [rate(each.at, each.bow) for each in options])


Rating = Callable[[complex, complex], Rated]


def _leading(
    view: View, ship: Model, mates: Sequence[Model], helm: Helm
) -> tuple[list[Target], Rating]:
    state = view.state
    everyone = targets_of(view, ship, mates, battery_of(mates), helm.most)
    targets = [each for each in everyone[:_MOST_TARGETS] if each.promise]
    prizes = [each for each in targets if each.prize]
    threats = threats_to(state, ship, helm.most, ship.cloaked)
    prospects = _prospects(state, ship, everyone)
    grapple = boarding_range(ship) - (len(mates) > 1)  # The others need room alongside.

    def rate(at: complex, bow: complex) -> Rated:
        attack, target = best_shot(targets, at, bow)
        for each in prizes:
            if each.prize > attack and abs(each.at - at) < grapple:
                attack, target = each.prize, each
        return Rated(attack - CAUTION * danger(threats, at) + prospects(at, bow), attack, target)

    return targets, rate


def _prospects(
    state: State, ship: Model, targets: Sequence[Target]
) -> Callable[[complex, complex], float]:
    """How well a place and a heading set a ship up for its next turn."""
    here, run, board = place(ship), 0.7 * ship.move, state.board
    prey = max(targets, key=lambda t: _appeal(t) / (16 + abs(t.at - here)), default=None)
    goal = prey.at if prey else place(board.centre)
    keenness = EAGERNESS * max(10.0, _appeal(prey) if prey else 0) * (not is_closing(state))
    wariness, middle = _OFF_THE_EDGE * (ship.profile.cost + 40), place(board.centre)
    wide, deep = middle.imag - _MARGIN, middle.real - _MARGIN
    chases = prey is not None and prey.table.best[1] > 1.2 * prey.table.rows[1][1]
    flag = next((place(s) for s in state.ships_of(ship.side) if s.admiral and s is not ship), None)

    def prospects(at: complex, bow: complex) -> float:
        onward = at + bow * run
        score = -keenness * abs(abs(goal - onward) - _BEST_RANGE)
        if chases:  # Its best guns face forward, so it must keep the prey ahead.
            seen = (goal - at) * bow.conjugate()
            score += keenness * _FACING * seen.real / (abs(seen) + 1)
        if (over := abs(onward.imag - middle.imag) - wide) > 0:
            score -= wariness * over
        if (over := abs(onward.real - middle.real) - deep) > 0:
            score -= wariness * over
        if flag is not None and abs(flag - at) < ADMIRAL_RANGE:
            score += _BY_THE_ADMIRAL
        return score

    return prospects


def _appeal(target: Target) -> float:
    return target.table.within[0] * target.weight


def _following(
    view: View, ship: Model, leader: Model, placed: Sequence[Model], mates: Sequence[Model]
) -> tuple[list[Target], Rating]:
    """It joins the attack that the leader has lined up, within Command Distance of the others."""
    everyone = targets_of(view, leader, mates, battery_of(mates), 0)[:_MOST_TARGETS]
    heading, grapple = facing(leader.heading), boarding_range(ship)
    attack, quarry = best_shot(everyone, place(leader), heading)
    boarded = next((each for each in everyone if each.prize > attack), None)
    targets = [boarded] if boarded else [quarry] if quarry else []
    stations, slack = [place(each) for each in placed], _STATION * ship.command_distance
    share, back = 1 / len(mates), heading.conjugate()

    def rate(at: complex, bow: complex) -> Rated:
        gap = min([abs(each - at) for each in stations])
        score = _SAME_HEADING * (bow * back).real - _CLOSE_ORDER * abs(stations[0] - at)
        if gap > slack:
            score -= _STRAYING * (gap - slack) + 10 * (gap > ship.command_distance)
        if boarded and abs(boarded.at - at) < grapple:
            return Rated(score + boarded.prize * share, 0, boarded)
        attack, target = best_shot(targets, at, bow)
        return Rated(score + attack * share, attack * share, target)

    return targets, rate


def _options(ship: Model, helm: Helm, lined_up: Sequence[Target]) -> Iterator[Option]:
    here, bow = place(ship), facing(ship.heading)
    for path, at, turned in _manoeuvres(helm):
        yield Option(path, here + at * bow, turned * bow)
    for target in lined_up[:3]:  # A Fixed arc is too narrow to be hit upon by chance.
        for inches in (helm.least, (helm.least + helm.most) / 2, helm.most):
            yield _option(ship, steer(ship, helm, target.ship, inches))


def _option(start: Model | Stand, path: Path) -> Option:
    end = end_of(start, path)
    return Option(path, place(end), facing(end.heading))


@lru_cache(maxsize=256)
def _manoeuvres(helm: Helm) -> list[Option]:
    """From the origin, facing north."""
    speeds = (helm.most, (helm.least + helm.most) / 2, helm.least)
    paths = [
        swing(helm, angle, inches, late)
        for angle in _ANGLES
        for inches in speeds
        for late in ((False, True) if abs(angle) in (45, 90) else (False,))
    ]
    return [_option(Stand(0, 0, 0), path) for path in dict.fromkeys(paths)]


def _best_safe(
    state: State, ship: Model, options: Sequence[Option], ratings: Sequence[Rated]
) -> Plan | None:
    """Terrain and hazards are dear to check and only lower a score, so the best go first."""
    queue = [(-each.score, index, 0) for index, each in enumerate(ratings)]
    heapify(queue)
    while queue:
        cost, index, checks = heappop(queue)
        option, rated = options[index], ratings[index]
        if checks == 0:
            heappush(queue, (cost + _terrain_cost(state, ship, option.at, rated), index, 1))
        elif checks == 2 or (hazard := risk(state, ship, option.path)) == 0:
            return Plan(option, rated.target)
        elif hazard == 1:
            heappush(queue, (cost + _ROUGH_PASSAGE * ship.profile.cost, index, 2))
    return None


def _terrain_cost(state: State, ship: Model, at: complex, rated: Rated) -> float:
    cost = 0.0
    for piece in state.terrain:
        if piece.kind is TerrainKind.GRAVITY_WELL:
            cost += max(0, 1 - abs(place(piece) - at) / _WELL_REACH) * (ship.profile.cost + 100)
    if rated.target and state.terrain:
        sight = line_of_sight(state.terrain, Point(at.imag, at.real), rated.target.ship)
        cost += rated.attack * (0.8 if sight.blocked or sight.partial else 0.35 * sight.impeded)
    return cost
