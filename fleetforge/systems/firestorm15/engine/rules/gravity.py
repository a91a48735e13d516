"""Gravity Wells (Space Terrain)."""

from fleetforge.systems.firestorm15.engine.battle import Battle, in_reach
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.core.hazards import gravity_test
from fleetforge.systems.firestorm15.engine.decisions.choices import NextWell, choose
from fleetforge.systems.firestorm15.engine.rules.proximity import pose
from fleetforge.systems.firestorm15.engine.rules.travel import push
from fleetforge.systems.firestorm15.engine.space.geometry import bearing, distance, shifted, within
from fleetforge.systems.firestorm15.engine.space.terrain import GRAVITY_REACH, Terrain, TerrainKind
from fleetforge.systems.firestorm15.engine.state import Mine, Placed, State


def wells_of(state: State) -> list[Terrain]:
    return [each for each in state.terrain if each.kind is TerrainKind.GRAVITY_WELL]


def feel_gravity(battle: Battle, piece: Placed) -> Steps[None]:
    """After the Movement Segment: a test for each well in reach, then the pulls."""
    pulling = []
    for well in wells_of(battle.state):
        near = piece.in_play and in_reach(well, piece, GRAVITY_REACH)
        if near and (yield from gravity_test(battle, piece)):
            pulling.append(well)
    while pulling and piece.in_play:
        well = yield from _next_well(piece.side, piece.id, pulling)
        yield from push(battle, piece, bearing(piece, well), battle.dice.d6(), "gravity", well)


def pull_mine(battle: Battle, mine: Mine) -> Steps[None]:
    """Mines take no test, and one that reaches the marker does not explode."""
    state = battle.state
    pulling = [each for each in wells_of(state) if within(each, mine, GRAVITY_REACH)]
    while pulling:
        well = yield from _next_well(mine.side, mine.id, pulling)
        inches = battle.dice.d6()
        if inches >= distance(mine, well) - well.radius:
            state.mines.remove(mine)
            battle.log("mine-swallowed", mine=mine.id)
            return
        mine.x, mine.y = shifted(mine, bearing(mine, well), inches)
        battle.log("mine-moved", mine=mine.id, at=pose(mine), cause="gravity")


def _next_well(side: int, pulled: int, wells: list[Terrain]) -> Steps[Terrain]:
    options = [[each.x, each.y] for each in wells]
    return wells.pop(options.index((yield from choose(NextWell(side, options, pulled)))))
