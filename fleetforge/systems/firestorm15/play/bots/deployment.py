"""Where the fleet forms up: on the left, in the centre or on the right of its zone."""

from fleetforge.systems.firestorm15.engine.decisions.answers import Spot
from fleetforge.systems.firestorm15.engine.decisions.placing import Deploy
from fleetforge.systems.firestorm15.engine.game import View
from fleetforge.systems.firestorm15.engine.rules.deployment import line_up, zone_of
from fleetforge.systems.firestorm15.engine.space.geometry import Stand, seen_from
from fleetforge.systems.firestorm15.engine.space.terrain import TerrainKind
from fleetforge.systems.firestorm15.engine.state import State

_FLANK = 0.22  # Of the zone's width, from its centre.
_FRONTAGE = 14  # Inches to either side of its middle that a fleet needs clear.
_OBSTACLES = {TerrainKind.PLANETOID: 1, TerrainKind.ASTEROID_FIELD: 1, TerrainKind.GRAVITY_WELL: 2}
_OPPOSED = 2.0  # In obstacles, for having the whole of the enemy straight ahead.


def deploy(decision: Deploy, view: View) -> list[Spot] | None:
    """The first squadron picks the ground, and the others form up beside it."""
    state, side = view.state, view.side
    zone, heading = zone_of(state, side), state.sides[side].edge.heading
    centre = Stand(*zone.centre, heading)
    flank = _FLANK * max(zone.right - zone.left, zone.top - zone.bottom)
    middles = (0, -flank, flank)
    if friends := [seen_from(centre, each)[0] for each in state.ships_of(side)]:
        middle = min(middles, key=lambda each: abs(each - sum(friends) / len(friends)))
    else:
        middle = min(middles, key=lambda each: _drawbacks(state, side, centre, each))
    ships = [state.ship[each] for each in decision.pieces]
    spots = line_up(state, ships, middle) if middle else []
    return spots if len(spots) == decision.count else decision.default


def _drawbacks(state: State, side: int, centre: Stand, middle: float) -> float:
    """Terrain ahead, and being anywhere but just off the enemy's flank.

    From there it meets the enemy a few ships at a time, and is not too far away to fight.
    """

    def in_the_way(starboard: float) -> float:
        return max(0.0, 1 - abs(starboard - middle) / _FRONTAGE)

    own_half = state.sides[side].edge.zone(state.board)
    obstacles = sum(
        _OBSTACLES.get(each.kind, 0) * in_the_way(seen_from(centre, each)[0])
        for each in state.terrain
        if own_half.holds(each, -each.radius)
    )
    # Until it shows otherwise, the enemy is expected in the centre.
    enemies = [seen_from(centre, each)[0] for each in state.ships_of(1 - side)] or [0.0]
    gap = abs(sum(enemies) / len(enemies) - middle)
    return obstacles + _OPPOSED * abs(1 - gap / _FRONTAGE)
