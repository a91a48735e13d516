"""Coming onto the board: by Shunt Deployment, or over the edge when the zone was full."""

from collections.abc import Sequence
from functools import partial

from fleetforge.systems.firestorm15.engine.battle import Battle
from fleetforge.systems.firestorm15.engine.core.damage import lose
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.core.length import Arrival, arrival
from fleetforge.systems.firestorm15.engine.core.pieces import Loss
from fleetforge.systems.firestorm15.engine.decisions.answers import Spot
from fleetforge.systems.firestorm15.engine.decisions.choices import ArriveFirst, CallReserve
from fleetforge.systems.firestorm15.engine.decisions.placing import Arrive, Enter, Place, place
from fleetforge.systems.firestorm15.engine.queries.layout import (
    Judge,
    arrange,
    clearance_problem,
    layout_problem,
    space_problem,
)
from fleetforge.systems.firestorm15.engine.rules.coherency import refresh
from fleetforge.systems.firestorm15.engine.rules.proximity import make_way, pose
from fleetforge.systems.firestorm15.engine.rules.travel import trip_mines
from fleetforge.systems.firestorm15.engine.space.geometry import LONGEST_REACH, Area, Stand
from fleetforge.systems.firestorm15.engine.state import Model, State, Waiting

NO_ROOM = "There is no room for them all"


def set_down(battle: Battle, ships: Sequence[Model], spots: Sequence[Spot], how: str) -> None:
    for ship, spot in zip(ships, spots, strict=True):
        ship.x, ship.y, ship.heading = spot
        ship.reserve, ship.waiting = False, None
        battle.log("placed", piece=ship.id, how=how, at=pose(ship))
    refresh(battle.state, ships[0].squadron)
    make_way(battle, battle.state.flights, ships)


def hold_back(battle: Battle, ships: Sequence[Model], why: Waiting) -> None:
    for ship in ships:
        ship.waiting = why
    battle.log("reserve", pieces=[each.id for each in ships], why=why.value)


def _in_reserve(state: State, side: int) -> list[int]:
    ships = [s for s in state.fleets[side] if s.waiting is Waiting.SHUNT and s.lost is None]
    return list(dict.fromkeys(each.squadron for each in ships))


def shunt_in(battle: Battle) -> Steps[None]:
    state, first = battle.state, battle.state.initiative
    both = _in_reserve(state, 0) and _in_reserve(state, 1)
    if both and not (yield ArriveFirst(first, (True, False))):
        first = 1 - first
    for side in (first, 1 - first):
        for squadron in _in_reserve(state, side):
            if (yield CallReserve(side, (True, False), squadron)):
                yield from _try_to_arrive(battle, squadron)


def _try_to_arrive(battle: Battle, squadron: int) -> Steps[None]:
    ships = battle.state.waiting(squadron, Waiting.SHUNT)
    total = battle.throw(2, "shunt-deployment", ships[0])
    outcome = arrival(total)
    battle.log("arrival", squadron=squadron, roll=total, outcome=outcome.value)
    if outcome is Arrival.ARRIVES:
        yield from _arrive(battle, ships)
    elif outcome is Arrival.NEVER:
        hold_back(battle, ships, Waiting.NEVER)
    elif outcome is Arrival.DESTROYED:
        for ship in reversed(ships):  # Escorts first, so that none outlives its Parent.
            lose(battle, ship, Loss.DESTROYED)
        battle.check_victory()


def _arrive(battle: Battle, ships: Sequence[Model]) -> Steps[None]:
    state = battle.state
    half = state.sides[ships[0].side].edge.zone(state.board)

    def judge(ship: Model, stand: Stand) -> str | None:
        return space_problem(state, half, ship, stand) or clearance_problem(state, ship, stand)

    if left_out := (yield from _bring_on(battle, Arrive, ships, half, judge)):
        hold_back(battle, left_out, Waiting.NEVER)


def enter_from_edge(battle: Battle, ships: Sequence[Model]) -> Steps[None]:
    """Those for which the edge has no room try again next turn."""
    state = battle.state
    edge = state.sides[ships[0].side].edge.zone(state.board, 2 * LONGEST_REACH)
    yield from _bring_on(
        battle, Enter, ships, edge, lambda ship, stand: space_problem(state, edge, ship, stand)
    )


def _bring_on(
    battle: Battle, kind: type[Place], ships: Sequence[Model], area: Area, judge: Judge
) -> Steps[Sequence[Model]]:
    """Returns the ships for which there was no room."""
    side, together = ships[0].side, kind is Arrive
    heading = battle.state.sides[side].edge.heading
    usual = arrange(ships, area, area.centre, heading, judge, together)

    def placing(coming: Sequence[Model], found: list[Spot] | None) -> Steps[list[Spot]]:
        problem = partial(layout_problem, coming, judge=judge, together=together)
        ids, decline = [each.id for each in coming], None if found else NO_ROOM
        return place(kind(side, ids, area, problem, lambda: found, decline))

    # The search may miss a fit, and ships that cannot arrive never will: so the player may try.
    spots = (yield from placing(ships, None)) if together and len(usual) < len(ships) else []
    if usual and not spots:
        spots = yield from placing(ships[: len(usual)], usual)
    if coming := ships[: len(spots)]:
        set_down(battle, coming, spots, "arrived" if together else "entered")
    for ship in coming:
        yield from trip_mines(battle, ship)
    return ships[len(coming) :]
