"""Putting Flights on the board, at deployment and from a carrier's deck (Flight Tokens)."""

from collections.abc import Sequence

from fleetforge.systems.firestorm15.engine.battle import Battle, in_reach
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.core.hangar import (
    has_split_berth,
    launches_ready,
    merge_flights,
    ready_to_launch,
)
from fleetforge.systems.firestorm15.engine.decisions.answers import Spot
from fleetforge.systems.firestorm15.engine.decisions.choices import Launch, choose
from fleetforge.systems.firestorm15.engine.decisions.placing import (
    DeployAlone,
    DeployFlight,
    LaunchFlight,
    place,
)
from fleetforge.systems.firestorm15.engine.queries.hazards import on_planetoid, touches
from fleetforge.systems.firestorm15.engine.queries.layout import lattice
from fleetforge.systems.firestorm15.engine.rules.proximity import pose, put
from fleetforge.systems.firestorm15.engine.rules.travel import come_to_rest, trip_mines
from fleetforge.systems.firestorm15.engine.space.geometry import (
    TOKEN_RADIUS,
    Area,
    Located,
    shifted,
    within,
)
from fleetforge.systems.firestorm15.engine.state import Model, State, Token

LAUNCH_REACH = 4


def _shares_berths(state: State, carrier: Model) -> bool:
    return has_split_berth(state.ship[each] for each in state.squadron[carrier.squadron].members)


def _spot_problem(
    state: State, carriers: Sequence[Model], at: Located, zone: Area | None = None
) -> str | None:
    near = any(within(each, at, LAUNCH_REACH + TOKEN_RADIUS) for each in carriers)
    if not (near or (zone and zone.holds(at, TOKEN_RADIUS))):
        return 'A Flight is placed within 4" of its carrier' + (
            ", or in the zone." if zone else "."
        )
    if not state.board.holds(at, TOKEN_RADIUS) or on_planetoid(state, at):
        return "A Flight must be wholly on the board, and off any Planetoid."
    return None


def _good_spot(state: State, carrier: Model) -> list[Spot]:
    """Ahead of the carrier and touching nothing, or else on top of it."""
    near = [each for each in state.piece.values() if each.in_play and in_reach(carrier, each, 7)]
    for inches in (LAUNCH_REACH, 2.5):
        for angle in (20, -20, 0, 50, -50, 90, -90, 135, -135, 180):
            at = shifted(carrier, carrier.heading + angle, inches)
            if not (_spot_problem(state, [carrier], at) or any(touches(at, each) for each in near)):
                return [Spot(*at)]
    return [Spot(carrier.x, carrier.y)]


def deploy_flights(battle: Battle, carrier: Model, zone: Area) -> Steps[None]:
    state = battle.state
    for flight in [] if _shares_berths(state, carrier) else state.aboard(carrier):
        near = state.board.around(carrier, LAUNCH_REACH + TOKEN_RADIUS)
        decision = DeployFlight(
            carrier.side,
            [flight.id],
            Area(*map(min, zone[:2], near[:2]), *map(max, zone[2:], near[2:])),
            lambda spots: _spot_problem(state, [carrier], spots[0], zone),
            lambda: _good_spot(state, carrier),
            "Keep it aboard",
            TOKEN_RADIUS,
        )
        if spots := (yield from place(decision)):
            yield from _set_down(battle, flight, spots[0], "deployed")


def deployable_flights(state: State, side: int) -> list[Token]:
    """Those still aboard, each of which may take a turn of the deployment as a squadron does."""
    carriers = [each for each in state.fleets[side] if each.profile.wings]
    return [f for each in carriers if not _shares_berths(state, each) for f in state.aboard(each)]


def deploy_alone(battle: Battle, flight: Token, zone: Area) -> Steps[None]:
    state = battle.state

    def problem(spots: Sequence[Spot]) -> str | None:
        if not zone.holds(spots[0], TOKEN_RADIUS):
            return "A Flight that deploys by itself goes wholly inside the zone."
        return _spot_problem(state, (), spots[0], zone)

    def suggest() -> list[Spot] | None:
        spots = ([Spot(*each)] for each in lattice(zone, zone.centre, 1.5, 1.5, TOKEN_RADIUS))
        return next((each for each in spots if not problem(each)), None)

    decline = None if suggest() else "Keep it aboard"  # Planetoids can fill a zone.
    decision = DeployAlone(flight.side, [flight.id], zone, problem, suggest, decline, TOKEN_RADIUS)
    if spots := (yield from place(decision)):
        yield from _set_down(battle, flight, spots[0], "deployed")


def _set_down(battle: Battle, flight: Token, at: Located, how: str) -> Steps[None]:
    flight.carrier = None
    put(flight, at)
    battle.log("placed", piece=flight.id, how=how, at=pose(flight))
    yield from come_to_rest(battle, flight)
    yield from trip_mines(battle, flight)


def launch_flights(battle: Battle, ships: Sequence[Model]) -> Steps[None]:
    """Each carrier may launch one Flight; with Split Berth, they launch one between them."""
    carriers = [each for each in ships if each.profile.wings and _ready(battle.state, each)]
    if carriers and _shares_berths(battle.state, carriers[0]):
        yield from _launch_together(battle, carriers)
        return
    for carrier in carriers:
        options = [each.id for each in _ready(battle.state, carrier)]
        if chosen := (yield from choose(Launch(carrier.side, [*options, None], carrier.id))):
            yield from _launch(battle, battle.state.flight[chosen], [carrier])


def _ready(state: State, carrier: Model) -> list[Token]:
    return ready_to_launch(carrier, state.aboard(carrier))


def _launch_together(battle: Battle, carriers: Sequence[Model]) -> Steps[None]:
    first, *others = [each for carrier in carriers for each in _ready(battle.state, carrier)]
    if not (yield from choose(Launch(first.side, [first.id, None], carriers[0].squadron))):
        return
    yield from _launch(battle, first, carriers, others)


def _launch(
    battle: Battle, flight: Token, carriers: Sequence[Model], joining: Sequence[Token] = ()
) -> Steps[None]:
    state, reach = battle.state, LAUNCH_REACH + TOKEN_RADIUS
    decision = LaunchFlight(
        flight.side,
        [flight.id],
        state.board if len(carriers) > 1 else state.board.around(carriers[0], reach),
        lambda spots: _spot_problem(state, carriers, spots[0]),
        lambda: _good_spot(state, carriers[0]),
        radius=TOKEN_RADIUS,
    )
    spots = yield from place(decision)
    merge_flights(battle, flight, joining)
    flight.launched = True
    flight.activated |= not all(map(launches_ready, carriers))
    yield from _set_down(battle, flight, spots[0], "launched")
