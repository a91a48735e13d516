"""A Flight's activation, and all that may interrupt its move (Flight Tokens)."""

from collections.abc import Iterator

from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.engine.battle import Battle
from fleetforge.systems.firestorm15.engine.cards.deck import Moment
from fleetforge.systems.firestorm15.engine.cards.playing import (
    offer_action,
    offer_squadron_card,
    react,
    withdraw,
)
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.core.defences import PD_RANGE, pd_range
from fleetforge.systems.firestorm15.engine.core.firing import attack_run, run_problem
from fleetforge.systems.firestorm15.engine.core.hangar import take_aboard
from fleetforge.systems.firestorm15.engine.decisions.answers import Route
from fleetforge.systems.firestorm15.engine.decisions.choices import (
    AttackRun,
    Dogfight,
    Intercept,
    StartDogfight,
    choose,
)
from fleetforge.systems.firestorm15.engine.decisions.moving import Fly, ResumeFlight
from fleetforge.systems.firestorm15.engine.queries.flying import (
    has_clear_interception,
    route_length,
    run_to_contact,
    waypoints,
)
from fleetforge.systems.firestorm15.engine.queries.hazards import (
    enemies_in_contact,
    first_met,
    hazards_near,
    is_asteroids,
)
from fleetforge.systems.firestorm15.engine.queries.targeting import (
    BEYOND_PD,
    aspect_of,
    has_pd_attack,
    projected_shield,
)
from fleetforge.systems.firestorm15.engine.rules.boarding import boarding_segment
from fleetforge.systems.firestorm15.engine.rules.coherency import refresh
from fleetforge.systems.firestorm15.engine.rules.gravity import feel_gravity
from fleetforge.systems.firestorm15.engine.rules.movement import Passage
from fleetforge.systems.firestorm15.engine.rules.point_defence import fight, fire_on_flight
from fleetforge.systems.firestorm15.engine.rules.proximity import log_move, pose, put
from fleetforge.systems.firestorm15.engine.rules.travel import come_to_rest, meet, push, resolve
from fleetforge.systems.firestorm15.engine.space.geometry import (
    TOKEN_RADIUS,
    TOLERANCE,
    Point,
    bearing,
    crossing,
    distance,
    shifted,
    within,
)
from fleetforge.systems.firestorm15.engine.state import Model, State, Token

INTERCEPT_REACH = 4
_HUNTERS = (WingType.FIGHTER, WingType.INTERCEPTOR)
_STEP = 1e-4  # Less than this along a leg is no new place.


def activate_flight(battle: Battle, flight: Token) -> Steps[None]:
    yield from offer_squadron_card(battle, [flight])
    if not flight.driven_off:
        yield from offer_action(battle, [flight], Moment.MOVING)
    yield from _movement_segment(battle, flight)
    yield from feel_gravity(battle, flight)
    if flight.in_play:
        yield from _combat_segment(battle, flight)
    if flight.in_play:
        yield from boarding_segment(battle, [flight])


def _movement_segment(battle: Battle, flight: Token) -> Steps[None]:
    state, passage = battle.state, Passage()
    decision = Fly(flight.side, state, flight.id, flight.move)
    while flight.in_play:
        stays = flight.driven_off or decision.most <= TOLERANCE
        route = Route() if stays else decision.read((yield decision))
        rest = yield from _fly(battle, flight, waypoints(state, flight, route), passage)
        if not flight.in_play or flight.driven_off:
            return
        if rest is None or (not rest and flight.move - passage.spent <= TOLERANCE):
            if route.land is not None and state.ship[route.land].in_play:
                _land(battle, flight, state.ship[route.land])
            else:
                yield from come_to_rest(battle, flight)
            return
        onward = Route(tuple(rest[:-1] if route.land is not None else rest), route.land)
        most = max(0.0, flight.move - passage.spent)
        decision = ResumeFlight(flight.side, state, flight.id, most, onward)


def _fly(
    battle: Battle, flight: Token, points: list[Point], passage: Passage
) -> Steps[list[Point] | None]:
    """Fly from one place where something may happen to the next. If it does, returns the rest."""
    state = battle.state
    fast = passage.spent + route_length(flight, points) > flight.move // 2 + TOLERANCE
    while fast and passage.untested:
        if (yield from meet(battle, flight, passage.untested.pop(0))):
            return points
    if not passage.challenged and (yield from _challenge(battle, flight, passage)):
        return points
    while points:
        direction, left, start = (
            bearing(flight, points[0]),
            distance(flight, points[0]),
            pose(flight),
        )
        run = min([left, *_stops(state, flight, direction, passage)])
        near = hazards_near(state, flight.side, flight, run) if left > TOLERANCE else []
        met = first_met([h for h in near if h not in passage.touched], flight, direction, run)
        run = met.run if met else run
        put(flight, points.pop(0) if run >= left else shifted(flight, direction, run))
        passage.spent += run
        log_move(battle, flight, [start], "move")
        if met and is_asteroids(met.hazard):
            passage.touched.append(met.hazard)
            passage.untested += [] if fast else [met.hazard]
        if met and met.hazard not in passage.untested:
            passage.challenged = False
            if (yield from meet(battle, flight, met.hazard)):
                return points
        if (yield from _challenge(battle, flight, passage)):
            return points
    return None


def _stops(state: State, flight: Token, direction: float, passage: Passage) -> Iterator[float]:
    """The first and the last place at which each enemy could strike."""
    enemy, nearby = 1 - flight.side, flight.move + BEYOND_PD
    circles: list[tuple[Model | Token, float]] = [
        (ship, reach + TOKEN_RADIUS)
        for ship in state.ships_of(enemy)
        if within(ship, flight, nearby) and has_pd_attack(state, ship)
        for reach in dict.fromkeys((PD_RANGE, pd_range(ship)))
    ]
    if not passage.intercepted:
        circles += [(each, INTERCEPT_REACH + 2 * TOKEN_RADIUS) for each in hunters_of(state, enemy)]
    for centre, radius in circles:
        yield from (run for run in crossing(flight, direction, centre, radius) or () if run > _STEP)


def hunters_of(state: State, side: int) -> list[Token]:
    """The Flights that may still intercept this turn."""
    flights = [each for each in state.flights_of(side) if each.type in _HUNTERS]
    return [each for each in flights if not (each.intercepted or each.driven_off)]


def _challenge(battle: Battle, flight: Token, passage: Passage) -> Steps[bool]:
    """The enemy's chance to fire on the Flight, or to intercept it. Whether it took one."""
    passage.challenged = True
    struck = yield from fire_on_flight(battle, flight)
    if passage.intercepted or not flight.in_play or (struck and flight.driven_off):
        return struck
    state = battle.state
    options = [
        each.id
        for each in hunters_of(state, 1 - flight.side)
        if within(each, flight, INTERCEPT_REACH + 2 * TOKEN_RADIUS)
        and not enemies_in_contact(state, each.side, each)
    ]
    clear = [each for each in options if has_clear_interception(state, state.flight[each], flight)]
    advised_first = [*clear, None, *[each for each in options if each not in clear]]
    chosen = yield from choose(Intercept(1 - flight.side, advised_first, flight.id))
    if chosen is None:
        return struck
    passage.intercepted = True
    yield from _intercept(battle, state.flight[chosen], flight)
    return True


def _intercept(battle: Battle, hunter: Token, prey: Token) -> Steps[None]:
    hunter.intercepted = True
    battle.log("intercept", piece=hunter.id, target=prey.id)
    yield from push(
        battle, hunter, bearing(hunter, prey), run_to_contact(hunter, prey), "intercept"
    )
    if hunter.in_play and prey.in_play and not (hunter.driven_off or prey.driven_off):
        yield from fight(battle, hunter, prey)


def _land(battle: Battle, flight: Token, carrier: Model) -> None:
    take_aboard(battle, flight, carrier)
    battle.log("landed", piece=flight.id, carrier=carrier.id)


def _combat_segment(battle: Battle, flight: Token) -> Steps[None]:
    state = battle.state
    if not (near := enemies_in_contact(state, flight.side, flight)):
        return
    yield from offer_action(battle, [flight], Moment.FIRING)
    # A Flight that has just intercepted it has had its dogfight.
    fresh = [each.id for each in near if each.id not in state.active.pd_spent]
    rivals = [each for each in fresh if each in state.flight and has_pd_attack(state, flight)]
    if rival := (yield from choose(Dogfight(flight.side, [*rivals, None], flight.id))):
        yield from fight(battle, flight, state.flight[rival])
    yield from _let_the_enemy_attack(battle, flight, rival)
    near = enemies_in_contact(state, flight.side, flight) if flight.in_play else []
    ships = [each.id for each in near if isinstance(each, Model) and not run_problem(flight, each)]
    if target := (yield from choose(AttackRun(flight.side, [*ships, None], flight.id))):
        yield from _attack_run(battle, flight, state.ship[target])


def _let_the_enemy_attack(battle: Battle, flight: Token, fought: int | None) -> Steps[None]:
    """Both Flights in contact may attack, so holding fire does not spare the active one (p30)."""
    state = battle.state
    for rival in state.flights_of(1 - flight.side):
        is_near = flight.in_play and rival in enemies_in_contact(state, flight.side, flight)
        is_able = is_near and rival.id != fought and has_pd_attack(state, rival)
        if is_able and (yield StartDogfight(rival.side, (True, False), rival.id)):
            yield from fight(battle, rival, flight)


def _attack_run(battle: Battle, flight: Token, target: Model) -> Steps[None]:
    reaction = yield from react(battle, target, Moment.SHOT_AT)
    shield = projected_shield(battle.state, [flight], target)
    aftermath = yield from attack_run(battle, flight, target, aspect_of(target, flight), shield)
    withdraw(target, reaction)
    refresh(battle.state, target.squadron)
    yield from resolve(battle, aftermath)
