"""Flights: strike where the flak is thin, go home to rearm, and cover the fleet."""

from fleetforge.systems.firestorm15.engine.core.attacks import run_pool
from fleetforge.systems.firestorm15.engine.core.defences import pd_dice, pd_range
from fleetforge.systems.firestorm15.engine.decisions.answers import Route
from fleetforge.systems.firestorm15.engine.decisions.choices import AttackRun, Dogfight
from fleetforge.systems.firestorm15.engine.decisions.moving import Fly
from fleetforge.systems.firestorm15.engine.game import View
from fleetforge.systems.firestorm15.engine.queries.flying import (
    best_carrier,
    route_home,
    route_toward,
    run_to_contact,
)
from fleetforge.systems.firestorm15.engine.rules.flights import INTERCEPT_REACH, hunters_of
from fleetforge.systems.firestorm15.engine.space.geometry import TOKEN_RADIUS, Point, distance
from fleetforge.systems.firestorm15.engine.state import Model, State, Token
from fleetforge.systems.firestorm15.play.bots.assaults import rough_prize
from fleetforge.systems.firestorm15.play.bots.outlook import facing, place
from fleetforge.systems.firestorm15.play.bots.worth import harms, is_closing, mark_of, priority

_KILLS_A_DIE = 1 / 6
_STAND_OFF = 6  # Out of Point Defence range, and within one move of a strike.
_WORTH_A_RUN = 0.3  # Points for each Wing; for less it waits for a better target.
_TOKEN_AND_STAND = 1.5
_INCHES_A_DIE = 3  # How far out of its way it goes to avoid a die of Point Defence.
_DETOURS = [part * facing(veer) for part in (1, 0.5) for veer in (0, 35, -35, 70, -70, 180)]

Flak = list[tuple[complex, float, int]]
"""Each enemy's place, and the reach and dice of its Point Defence."""


def fly(decision: Fly, view: View) -> Route:
    state, most = view.state, decision.most
    flight = state.flight[decision.flight]
    flak = [
        (place(each), pd_range(each) + TOKEN_RADIUS, pd_dice(each))
        for each in state.ships_of(1 - flight.side)
    ]
    if flak and strikes(flight):
        return _strike(view, flight, most, flak + _fighter_cover(state, 1 - flight.side))
    spent = flight.wing.torpedo and not flight.armed
    if spent and not is_closing(state) and (carrier := best_carrier(state, flight, most)):
        home = route_home(state, flight, most)
        return home if home and home.land else _fly_to(state, flight, place(carrier), most, flak)
    return _hunt(state, flight, most, flak) or _cover(state, flight, most, flak)


def strikes(flight: Token) -> bool:
    return bool(flight.ap or (flight.armed and flight.wing.torpedo))


def _fighter_cover(state: State, side: int) -> Flak:
    """A side's Flights, which attack one that touches them whether or not it holds its fire."""
    hunters = hunters_of(state, side)
    return [
        (place(each), 2 * TOKEN_RADIUS + INTERCEPT_REACH * (each in hunters), pd_dice(each))
        for each in state.flights_of(side)
    ]


def _flak_at(flak: Flak, at: complex) -> int:
    return sum([dice for origin, reach, dice in flak if abs(origin - at) <= reach])


def _short_of(flight: Token, at: complex, inches: float) -> complex:
    """The point so far from a place, on the Flight's side of it."""
    way = place(flight) - at
    return at + way / abs(way) * inches if way else at


def _strike_worth(view: View, flight: Token, target: Model, flak_dice: int) -> float:
    wings = flight.wings - _KILLS_A_DIE * flak_dice
    if wings < 0.5:
        return 0.0
    presses_on = max(0.0, 1 - (_KILLS_A_DIE * flak_dice / wings) ** 2 / 2)
    if flight.ap:
        return presses_on * rough_prize(view, wings * flight.wing.ap, target, fire=0)
    pool, mark = run_pool(flight, target), mark_of(target, is_closing(view.state))
    points = harms(mark, pool.need, False, 0)[round(pool.dice * wings / flight.wings)].points
    return presses_on * points * priority(view.state, target, view.order)


def _strike(view: View, flight: Token, most: float, flak: Flak) -> Route:
    state = view.state
    enemies = sorted(state.ships_of(1 - flight.side), key=lambda each: distance(flight, each))
    near = [each for each in enemies if distance(flight, each) < most + 2 * _TOKEN_AND_STAND]
    worths = {
        each: _strike_worth(
            view, flight, each, _flak_at(flak, _short_of(flight, place(each), _TOKEN_AND_STAND))
        )
        for each in near
        if run_to_contact(flight, each) <= most
    }
    best = max(worths, key=worths.__getitem__, default=None)
    if best and worths[best] > (0 if is_closing(state) else _WORTH_A_RUN * flight.wings):
        return route_toward(state, flight, best, most)
    return _fly_to(state, flight, _short_of(flight, place(enemies[0]), _STAND_OFF), most, flak)


def _fly_to(state: State, flight: Token, goal: complex, most: float, flak: Flak) -> Route:
    """As near a place as it can come, by a way that keeps out of Point Defence range."""
    here = place(flight)
    leg = (goal - here) * min(1.0, most / (abs(goal - here) or 1))

    def cost(end: complex) -> float:
        on_the_way = max(_flak_at(flak, here + (end - here) * part) for part in (1 / 3, 2 / 3))
        return _INCHES_A_DIE * (2 * _flak_at(flak, end) + on_the_way) + abs(goal - end)

    end = here + leg
    if cost(end) > abs(goal - end):
        end = min([here + leg * detour for detour in _DETOURS], key=cost)
    return route_toward(state, flight, state.board.nearest(Point(end.imag, end.real), 2), most)


def _hunt(state: State, flight: Token, most: float, flak: Flak) -> Route | None:
    """After an enemy Flight in reach, if it matters more than the fire that covers it."""

    def gain(prey: Token) -> float:
        menace = (3 if prey.wing.torpedo > 1 or prey.ap else 1.5) if strikes(prey) else 0.5
        return menace * pd_dice(flight) - pd_dice(prey) / 2 - _flak_at(flak, place(prey))

    near = [e for e in state.flights_of(1 - flight.side) if run_to_contact(flight, e) <= most]
    prey = max(near, key=gain, default=None)
    return route_toward(state, flight, prey, most) if prey and gain(prey) > 0 else None


def _cover(state: State, flight: Token, most: float, flak: Flak) -> Route:
    """Just ahead of the dearest ship, to intercept for it and add to its Defensive Fire."""
    ward = max(state.ships_of(flight.side), key=lambda each: each.profile.cost, default=None)
    if ward is None:
        return Route()
    lead = 3 if ward.activated else 3 + ward.move / 2
    return _fly_to(state, flight, place(ward) + facing(ward.heading) * lead, most, flak)


def dogfight(decision: Dogfight, view: View) -> int:
    """It always attacks, since holding its fire would not stop the other Flight's."""
    state = view.state
    rivals = [state.flight[each] for each in decision.options if each is not None]
    return max(rivals, key=lambda each: (strikes(each), each.wings)).id


def attack_run(decision: AttackRun, view: View) -> int:
    state = view.state
    flight = state.flight[decision.piece or 0]
    targets = [state.ship[each] for each in decision.options if each is not None]
    return max(targets, key=lambda each: _strike_worth(view, flight, each, 0)).id
