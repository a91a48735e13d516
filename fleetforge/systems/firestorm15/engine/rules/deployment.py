"""Edges, alternating deployment, and what follows it before the first turn (Game Setup)."""

from collections.abc import Sequence

from fleetforge.systems.firestorm15.engine.battle import Battle
from fleetforge.systems.firestorm15.engine.cards.hands import draw
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.core.victory import DEFAULT_ORDER, effective_order
from fleetforge.systems.firestorm15.engine.decisions.answers import Spot
from fleetforge.systems.firestorm15.engine.decisions.choices import (
    AdmiralsVessel,
    DeployFirst,
    DeploymentEdge,
    KeepOrder,
    NextDeployment,
    ScoutRedeploy,
    choose,
)
from fleetforge.systems.firestorm15.engine.decisions.placing import Deploy, place
from fleetforge.systems.firestorm15.engine.queries.layout import (
    arrange,
    has_open_water,
    layout_problem,
    space_problem,
)
from fleetforge.systems.firestorm15.engine.rules.launching import (
    deploy_alone,
    deploy_flights,
    deployable_flights,
)
from fleetforge.systems.firestorm15.engine.rules.mines import lay_minefields
from fleetforge.systems.firestorm15.engine.rules.reserves import hold_back, set_down
from fleetforge.systems.firestorm15.engine.space.geometry import Area, Stand, shifted
from fleetforge.systems.firestorm15.engine.state import SIDES, Edge, Model, Phase, State, Waiting

ZONE_DEPTH = 8


def zone_of(state: State, side: int) -> Area:
    return state.sides[side].edge.zone(state.board, ZONE_DEPTH)


def choose_edges(battle: Battle) -> Steps[None]:
    state = battle.state
    side = battle.roll_off("edge", [each.tactics_bonus for each in state.sides])
    edges = [Edge.SOUTH, Edge.NORTH, Edge.WEST, Edge.EAST]
    edges = edges if state.board.right >= state.board.top else edges[2:] + edges[:2]
    edge = Edge((yield DeploymentEdge(side, [each.value for each in edges])))
    state.sides[side].edge, state.sides[1 - side].edge = edge, edge.opposite
    battle.log("edge", side=side, edge=edge.value)
    state.initiative = side
    _pass_deployment(state, side if (yield DeployFirst(side, (False, True))) else 1 - side)


def _undeployed(state: State, side: int) -> list[int]:
    ships = [each for each in state.fleets[side] if each.waiting is Waiting.UNDEPLOYED]
    return list(dict.fromkeys(each.squadron for each in ships))


def _pass_deployment(state: State, side: int) -> None:
    waiting = [each for each in (side, 1 - side) if _undeployed(state, each)]
    state.phase = Phase.DEPLOYMENT if waiting else Phase.PREPARATION
    state.up_next = waiting[0] if waiting else side


def deploy_next(battle: Battle) -> Steps[None]:
    state, side = battle.state, battle.state.up_next
    flights = [each.id for each in deployable_flights(state, side)]
    chosen = yield from choose(NextDeployment(side, [*_undeployed(state, side), *flights]))
    if chosen in state.flight:
        yield from deploy_alone(battle, state.flight[chosen], zone_of(state, side))
    else:
        ships = state.waiting(chosen, Waiting.UNDEPLOYED)
        yield from _deploy(battle, ships, may_shunt=_may_shunt(state, ships))
    if not _undeployed(state, side):
        yield from _name_admiral(battle, side)
    _pass_deployment(state, 1 - side)


def _may_shunt(state: State, ships: Sequence[Model]) -> bool:
    fleet = state.fleets[ships[0].side]
    held = {each.squadron for each in fleet if each.waiting is Waiting.SHUNT}
    has_room = len(held) < len({each.squadron for each in fleet}) // 2
    return has_room and not any("no-fsd" in each.profile.mars for each in ships)


def _deploy(battle: Battle, ships: Sequence[Model], may_shunt: bool) -> Steps[None]:
    state, side = battle.state, ships[0].side
    zone = zone_of(state, side)

    def judge(ship: Model, stand: Stand) -> str | None:
        return space_problem(state, zone, ship, stand)

    usual = line_up(state, ships)
    if len(usual) < len(ships):
        hold_back(battle, ships, Waiting.EDGE)
        return
    decision = Deploy(
        side,
        [each.id for each in ships],
        zone,
        lambda spots: layout_problem(ships, spots, judge),
        lambda: usual,
        "Hold them for Shunt Deployment" if may_shunt else None,
    )
    if not (spots := (yield from place(decision))):
        hold_back(battle, ships, Waiting.SHUNT)
        return
    set_down(battle, ships, spots, "deployed")
    for carrier in ships:
        if carrier.profile.wings:
            yield from deploy_flights(battle, carrier, zone)


def line_up(state: State, ships: Sequence[Model], middle: float = 0) -> list[Spot]:
    """Spots at the front of the zone, for squadrons to either side of a middle in turn.

    `middle` is in inches to starboard of the zone's centre.
    """
    side = ships[0].side
    zone, heading = zone_of(state, side), state.sides[side].edge.heading
    number = len({each.squadron for each in state.ships_of(side)})
    along = middle + (number + 1) // 2 * (8 if number % 2 else -8)
    near = zone.nearest(shifted(shifted(zone.centre, heading + 90, along), heading, ZONE_DEPTH))

    def fits(ship: Model, stand: Stand) -> str | None:
        return space_problem(state, zone, ship, stand)

    def suits(ship: Model, stand: Stand) -> str | None:
        return fits(ship, stand) if has_open_water(state, stand) else "Terrain is in its way."

    spots: list[Spot] = []
    for judge, together in ((suits, True), (fits, True), (fits, False)):
        if len(spots := arrange(ships, zone, near, heading, judge, together)) == len(ships):
            break
    return spots


def _name_admiral(battle: Battle, side: int) -> Steps[None]:
    """A list that names no vessel may still have a Star Admiral."""
    fleet = battle.state.fleets[side]
    if not any(each.admiral for each in fleet):
        able = [each for each in fleet if each.profile.large and each.profile.capital]
        options = [each.id for each in sorted(able, key=lambda each: -each.profile.cost)]
        if chosen := (yield from choose(AdmiralsVessel(side, [*options, None]))):
            battle.state.ship[chosen].admiral = True
    for ship in fleet:
        if ship.admiral:
            battle.log("admiral", side=side, piece=ship.id)


def prepare(battle: Battle) -> Steps[None]:
    state = battle.state
    yield from _scout(battle)
    for side in (state.initiative, 1 - state.initiative):
        for ship in state.with_mar("minefields", side):
            yield from lay_minefields(battle, ship)
    for side in SIDES:
        if state.settings.orders != "none":
            yield from _give_order(battle, side)
        if state.settings.deck:
            draw(battle, side)
    state.phase = Phase.INITIATIVE


def _scout(battle: Battle) -> Steps[None]:
    state = battle.state
    scouts = [sum("scout" in each.profile.mars for each in fleet) for fleet in state.fleets]
    if scouts[0] == scouts[1]:
        return
    side = scouts.index(max(scouts))
    squadrons = dict.fromkeys(each.squadron for each in state.ships_of(side))
    if chosen := (yield from choose(ScoutRedeploy(side, [None, *squadrons]))):
        ships = state.members(chosen)
        battle.log("scout", side=side, squadron=chosen)
        for ship in ships:
            ship.reserve, ship.waiting = True, Waiting.UNDEPLOYED
        for flight in state.flights:
            flight.carrier = flight.home if state.ship[flight.home] in ships else flight.carrier
        yield from _deploy(battle, ships, may_shunt=False)


def _give_order(battle: Battle, side: int) -> Steps[None]:
    state = battle.state
    rolled = effective_order(battle.dice.d6(), state.fleets[1 - side])
    order = yield from choose(KeepOrder(side, list(dict.fromkeys((rolled, DEFAULT_ORDER)))))
    battle.secrets[side].order = order
    state.sides[side].order = order if state.settings.orders == "open" else None
    battle.log("order", side=side, order=state.sides[side].order)
