"""Where a mine goes: in an enemy's way, and clear of friends."""

from fleetforge.systems.firestorm15.engine.battle import in_reach
from fleetforge.systems.firestorm15.engine.decisions.answers import Spot
from fleetforge.systems.firestorm15.engine.decisions.placing import DropMine
from fleetforge.systems.firestorm15.engine.game import View
from fleetforge.systems.firestorm15.engine.queries.hazards import MINE_REACH
from fleetforge.systems.firestorm15.engine.queries.navigation import helm_of
from fleetforge.systems.firestorm15.engine.rules.mines import DROP_REACH, LAUNCHER_REACH, launchers
from fleetforge.systems.firestorm15.engine.space.geometry import Point, offset, within
from fleetforge.systems.firestorm15.engine.state import Mine, Model, Placed, State
from fleetforge.systems.firestorm15.play.bots.outlook import facing, place

_WORTH_A_MINE = 12
_ENOUGH = 0.8  # Enemies that it should expect to catch.


def drop(decision: DropMine, view: View) -> list[Spot] | None:
    """A mine goes astern of a ship that is about to move, or ahead of one that is not.

    A ship is in the blast of any mine that it drops astern, until it moves away.
    """
    state = view.state
    ship = state.ship[decision.pieces[0]]
    will_move = state.active.moving == ship.id and _must_move(state, ship)
    if not (will_move or launchers(ship)):
        return None
    spot = offset(ship, 0, -DROP_REACH if will_move else LAUNCHER_REACH)
    if _catch(state, ship.side, place(spot)) < _ENOUGH or _endangers_a_friend(state, ship, spot):
        return None
    return None if decision.problem(answer := [Spot(*spot)]) else answer


def _catch(state: State, side: int, at: complex) -> float:
    """About how many enemies it will catch. One in its reach cannot escape."""
    caught = 0.0
    for ship in state.ships_of(1 - side):
        if (inches := abs(place(ship) - at)) <= _WORTH_A_MINE:
            next_inches = abs(place(ship) + facing(ship.heading) * ship.move / 2 - at)
            caught += 1 if inches <= MINE_REACH else 0.5 if next_inches <= MINE_REACH else 0.1
    return caught


def _endangers_a_friend(state: State, layer: Model, spot: Point) -> bool:
    """Whether its blast holds a friend who will not have moved on before the enemy can."""
    active = state.active
    friends: list[Placed] = [*state.ships_of(layer.side), *state.flights_of(layer.side)]
    return any(
        each.id in active.moved or each.id not in active.pieces or not _must_move(state, each)
        for each in friends
        if in_reach(spot, each, MINE_REACH)
    )


def _must_move(state: State, piece: Placed) -> bool:
    """Whether it has to move, and cannot spin round and go back the way it came."""
    helm = helm_of(state, piece) if isinstance(piece, Model) else None
    return helm is not None and helm.least > 0 and not helm.pivot


def may_go_off(state: State, mine: Mine) -> bool:
    """Whether an enemy ship could set it off with its next move."""
    return any(within(mine, each, MINE_REACH + each.move) for each in state.ships_of(1 - mine.side))
