"""The enemy as one squadron sees it: whom it could hurt, and who could hurt it.

Places and headings are complex numbers here, with north real and east imaginary. Multiplying by
a heading's conjugate then gives how far a point lies ahead (real) and to starboard (imaginary).
"""

from cmath import rect
from collections.abc import Iterable, Sequence
from math import hypot, radians
from operator import itemgetter
from typing import NamedTuple

from fleetforge.systems.firestorm15.engine.core.melee import boarding_range
from fleetforge.systems.firestorm15.engine.core.profiles import BAND_INCHES
from fleetforge.systems.firestorm15.engine.game import View
from fleetforge.systems.firestorm15.engine.space.arcs import LONGEST_RANGE
from fleetforge.systems.firestorm15.engine.space.geometry import (
    HALF_WIDTH,
    PEG_RADIUS,
    Located,
    built,
)
from fleetforge.systems.firestorm15.engine.state import Model, State
from fleetforge.systems.firestorm15.play.bots.assaults import rough_prize
from fleetforge.systems.firestorm15.play.bots.firepower import (
    DEAD_ON,
    Battery,
    Row,
    Table,
    battery_like,
    table_of,
)
from fleetforge.systems.firestorm15.play.bots.worth import is_closing, priority

FORE, STARBOARD, AFT, PORT = range(DEAD_ON)
_BAND, _LONGEST = float(BAND_INCHES), float(LONGEST_RANGE)  # Floats compare faster with floats.
_FIRST = itemgetter(0)
STRIP = HALF_WIDTH - PEG_RADIUS
_NEAREST = 4  # Of the enemy's ships, so many are weighed as targets.
_ONWARD, _CLOSES = 0.6, 0.2  # Of its Move: how far an enemy holds its course, and veers nearer.
_NEXT_TURN = 0.4  # The part that counts of a danger that cannot come before next turn.
_OTHER_SIDE = 0.7  # The part of a second attack, in another arc, that counts.


class Target(NamedTuple):
    promise: float  # Its best worth in any band that can be reached now.
    at: complex
    table: Table
    weight: float
    prize: float  # For boarding it, in place of firing.
    ship: Model


class Threat(NamedTuple):
    at: complex
    closes: float
    points: Row  # By band.


def place(at: Located) -> complex:
    return complex(at.y, at.x)


def facing(heading: float) -> complex:
    return rect(1, radians(heading))


def lane_of(seen: complex) -> int:
    ahead, starboard = seen.real, seen.imag
    if ahead * ahead > starboard * starboard:
        arc, aside = FORE if ahead > 0 else AFT, starboard
    else:
        arc, aside = STARBOARD if starboard > 0 else PORT, ahead
    return arc + DEAD_ON if -STRIP < aside < STRIP else arc


def fighting_ships(state: State, ship: Model) -> list[Model]:
    """Those that can link their fire with it, itself among them."""
    if ship.out_of_command or ship.profile.escort:
        return [ship]
    mates = state.members(ship.squadron)
    return [each for each in mates if not (each.profile.escort or each.out_of_command)] or [ship]


def targets_of(
    view: View, ship: Model, mates: Sequence[Model], battery: Battery, reach: float
) -> list[Target]:
    """The nearest enemy ships, the most promising first, for a ship that can still move `reach`."""
    state, here, order = view.state, place(ship), view.order
    closing, marines = is_closing(state), sum([each.ap for each in mates])
    grapple = reach + boarding_range(ship) if marines else 0
    targets = []
    for inches, enemy in _nearest_of_each_kind(state.ships_of(1 - ship.side), here):
        table = table_of(battery, enemy.profile, enemy.hp, enemy.cloaked, closing)
        weight = priority(state, enemy, order) if order else 1.0
        prize = rough_prize(view, marines, enemy) if inches < grapple else 0.0
        gap, at = inches - reach if inches > reach else 0.0, complex(enemy.y, enemy.x)
        guns = table.within[int(gap / _BAND)] if gap < _LONGEST else 0.0
        targets.append(built(Target, (max(guns * weight, prize), at, table, weight, prize, enemy)))
    targets.sort(key=_FIRST, reverse=True)
    return targets


def _nearest_of_each_kind(ships: Sequence[Model], here: complex) -> Iterable[tuple[float, Model]]:
    """A squadron's like ships keep together, so the nearest stands for them all."""
    x, y = here.imag, here.real
    kinds: dict[object, tuple[float, Model]] = {}
    for inches, ship in sorted([(hypot(e.x - x, e.y - y), e) for e in ships], key=_FIRST):
        kinds.setdefault((ship.squadron, ship.profile.cost, ship.hp), (inches, ship))
        if len(kinds) == _NEAREST:
            break
    return kinds.values()


def threats_to(
    state: State, ship: Model, reach: float, cloaked: bool, this_turn: bool = False
) -> list[Threat]:
    """The enemy squadrons that may yet fire on a ship, wherever within `reach` it goes."""
    closing, here, enemy = is_closing(state), place(ship), 1 - ship.side
    order = state.sides[enemy].order
    weight = max(1.0, priority(state, ship, order)) if order else 1.0
    squadrons: dict[int, list[Model]] = {}
    for each in state.ships_of(enemy):
        if not (each.profile.escort or (each.activated and (closing or this_turn))):
            squadrons.setdefault(each.squadron, []).append(each)
    threats = []
    for ships in squadrons.values():
        first = ships[0]
        at = place(first) + facing(first.heading) * _ONWARD * first.move
        closes, part = _CLOSES * first.move, weight * (_NEXT_TURN if first.activated else 1)
        if abs(at - here) < LONGEST_RANGE + closes + reach:
            battery = battery_like(first.profile, first.damage, len(ships))
            table = table_of(battery, ship.profile, ship.hp, cloaked, closing)
            threats.append(Threat(at, closes, tuple([part * each for each in table.within])))
    return threats


def danger(threats: Sequence[Threat], at: complex) -> float:
    """The points that a ship here would lose if every one of them fired on it."""
    total = 0.0
    for origin, closes, points in threats:
        inches = abs(at - origin) - closes
        if inches < _BAND:
            total += points[0]
        elif inches < _LONGEST:
            total += points[int(inches / _BAND)]
    return total


def best_shot(targets: Sequence[Target], at: complex, bow: complex) -> tuple[float, Target | None]:
    """What a squadron could do from a place: its best attack, and a part of one on another side."""
    best = second = 0.0
    chosen, side, back = None, -1, bow.conjugate()
    for target in targets:
        _, there, (rows, most, _), weight, _, _ = target
        if (inches := abs(way := there - at)) >= _LONGEST:
            continue
        band = int(inches / _BAND)
        if most[band] * weight <= second:
            continue
        lane = lane_of(way * back)
        points = rows[lane][band] * weight
        if points > best:
            second = best if lane % DEAD_ON != side else second
            best, chosen, side = points, target, lane % DEAD_ON
        elif points > second and lane % DEAD_ON != side:
            second = points
    return best + _OTHER_SIDE * second, chosen
