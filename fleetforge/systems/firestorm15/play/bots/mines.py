"""Where a mine goes: in an enemy's way, and clear of friends."""

from fleetforge.systems.firestorm15.engine.decisions.answers import Spot
from fleetforge.systems.firestorm15.engine.decisions.placing import DropMine
from fleetforge.systems.firestorm15.engine.game import View
from fleetforge.systems.firestorm15.engine.queries.hazards import MINE_REACH
from fleetforge.systems.firestorm15.engine.rules.mines import DROP_REACH, LAUNCHER_REACH, launchers
from fleetforge.systems.firestorm15.engine.space.geometry import Point, offset
from fleetforge.systems.firestorm15.engine.state import Model, State
from fleetforge.systems.firestorm15.play.bots.outlook import facing, place

_WORTH_A_MINE = 12


def drop(decision: DropMine, view: View) -> list[Spot] | None:
    """It is asked before a ship moves and again after, so it waits for the better moment."""
    state = view.state
    ship = state.ship[decision.pieces[0]]
    spots = [offset(ship, 0, -DROP_REACH)]
    spots += [offset(ship, 0, LAUNCHER_REACH)] if launchers(ship) else []
    worths = {each: _worth(state, ship, each) for each in spots}
    best = max(worths, key=worths.__getitem__)
    will_move = state.activation is not None and state.activation.moving == ship.id
    enough = 1.0 if will_move else 0.0
    answer = [Spot(*best)]
    return answer if worths[best] > enough and not decision.problem(answer) else None


def _worth(state: State, layer: Model, spot: Point) -> float:
    """About how many more enemies than friends it will catch. One in its reach cannot escape."""
    at, worth = place(spot), 0.0
    for ship in state.on_board():
        here = place(ship)
        if ship is layer or (inches := abs(here - at)) > _WORTH_A_MINE:
            continue
        next_inches = abs(here + facing(ship.heading) * ship.move / 2 - at)
        caught = 1.1 if inches <= MINE_REACH else 0.5 if next_inches <= MINE_REACH else 0.0
        if ship.side != layer.side:
            worth += caught or 0.1
        else:
            worth -= caught if ship.activated and ship.squadron != layer.squadron else caught / 3
    return worth
