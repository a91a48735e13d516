"""The End Phase, in the book's five steps."""

from fleetforge.systems.firestorm15.engine.battle import Battle, GameOver
from fleetforge.systems.firestorm15.engine.cards.hands import dirty_secrets, redraw
from fleetforge.systems.firestorm15.engine.core.damage import Aftermath
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.core.length import goes_on
from fleetforge.systems.firestorm15.engine.core.repairs import repair
from fleetforge.systems.firestorm15.engine.core.victory import final_result, victory_points
from fleetforge.systems.firestorm15.engine.rules.coherency import refresh
from fleetforge.systems.firestorm15.engine.rules.gravity import pull_mine
from fleetforge.systems.firestorm15.engine.rules.mines import move_drone
from fleetforge.systems.firestorm15.engine.rules.reserves import shunt_in
from fleetforge.systems.firestorm15.engine.rules.travel import resolve
from fleetforge.systems.firestorm15.engine.state import SIDES, Phase, State, Waiting

MOST_TURNS = 100  # Of a timed game, which bots would otherwise play until the clock ran out.


def end_phase(battle: Battle) -> Steps[None]:
    state = battle.state
    scores = [victory_points(state.ships, side) for side in SIDES]
    battle.log("end-phase", turn=state.turn, victory_points=scores)
    if not _goes_on(battle):
        raise GameOver(final_result(state.ships))
    yield from _compulsory_actions(battle)
    yield from _damage_repair(battle)
    _remove_markers(state)
    if state.settings.deck:
        for side in (state.initiative, 1 - state.initiative):
            yield from redraw(battle, side)
        for side in (state.initiative, 1 - state.initiative):
            yield from dirty_secrets(battle, side)
    state.phase = Phase.INITIATIVE


def _goes_on(battle: Battle) -> bool:
    state, length = battle.state, battle.state.settings.length
    if not all(_still_fights(state, side) for side in SIDES):
        return False

    def d6() -> int:
        face = battle.dice.d6()
        battle.log("extra-turn", roll=face)
        return face

    out_of_time = state.seconds >= 60 * length.minutes or state.turn >= MOST_TURNS
    return goes_on(length, state.turn, d6, out_of_time)


def _still_fights(state: State, side: int) -> bool:
    left = [each for each in state.fleets[side] if each.lost is None]
    return bool(state.flights_of(side)) or any(each.waiting is not Waiting.NEVER for each in left)


def _compulsory_actions(battle: Battle) -> Steps[None]:
    state = battle.state
    yield from shunt_in(battle)
    for mine in sorted(state.mines, key=lambda each: each.side != state.initiative):
        layer = state.ship[mine.layer]
        if mine in state.mines and layer.lost is None and "drone-mines" in layer.profile.mars:
            yield from move_drone(battle, mine)
    for mine in list(state.mines):
        yield from pull_mine(battle, mine)


def _damage_repair(battle: Battle) -> Steps[None]:
    """The tests are simultaneous, so nothing explodes, and nobody wins, until all are made."""
    aftermath: Aftermath = []
    for ship in battle.state.ships:
        if ship.effects and ship.in_play:
            aftermath += yield from repair(battle, ship)
            refresh(battle.state, ship.squadron)
    yield from resolve(battle, aftermath)


def _remove_markers(state: State) -> None:
    for piece in state.piece.values():
        piece.end_turn()
    for flight in state.flights:
        flight.launched = flight.intercepted = False
    for side in state.sides:
        side.discards += side.in_play
        side.in_play.clear()
