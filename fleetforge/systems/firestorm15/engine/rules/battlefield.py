"""The three methods of placing terrain (Game Setup)."""

from collections.abc import Sequence

from fleetforge.systems.firestorm15.engine.battle import Battle
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.decisions.answers import Spot
from fleetforge.systems.firestorm15.engine.decisions.choices import TerrainArea, TerrainType, choose
from fleetforge.systems.firestorm15.engine.decisions.placing import PlaceTerrain, place
from fleetforge.systems.firestorm15.engine.space.geometry import TOKEN_RADIUS, Area, Point
from fleetforge.systems.firestorm15.engine.space.terrain import Terrain, TerrainKind
from fleetforge.systems.firestorm15.engine.state import Phase

AREA_INCHES = 24
PLACES_ON = 5
REMOVE = "remove-"
QUARTERS = ("south-west", "south-east", "north-west", "north-east")
_KINDS = (
    TerrainKind.ASTEROID_FIELD,
    TerrainKind.NEBULA,
    TerrainKind.PLANETOID,
    TerrainKind.GRAVITY_WELL,
)
ROLLED_KINDS = (_KINDS[2], _KINDS[0], _KINDS[0], _KINDS[1], _KINDS[1], _KINDS[3])


def set_up_terrain(battle: Battle) -> Steps[None]:
    state, method = battle.state, battle.state.settings.terrain_method
    for piece in state.terrain:
        battle.log("terrain", side=None, terrain=list(piece))
    if method:
        first = battle.roll_off("terrain")
        yield from _by_quarters(battle, first) if method == 1 else _by_areas(battle, first)
    state.phase = Phase.EDGES


def areas_of(board: Area, columns: int, rows: int) -> list[Area]:
    """Equal areas, of which only those that border an edge count."""
    wide, deep = board.right / columns, board.top / rows
    return [
        Area(column * wide, row * deep, (column + 1) * wide, (row + 1) * deep)
        for row in range(rows)
        for column in range(columns)
        if row in (0, rows - 1) or column in (0, columns - 1)
    ]


def _by_quarters(battle: Battle, side: int) -> Steps[None]:
    free = dict(zip(QUARTERS, areas_of(battle.state.board, 2, 2), strict=True))
    while free:
        area = free.pop((yield from choose(TerrainArea(side, list(free)))))
        yield from _furnish(battle, side, area, _in_turn(battle), ())
        side = 1 - side


def _by_areas(battle: Battle, first: int) -> Steps[None]:
    state = battle.state
    across = (max(1, round(inches / AREA_INCHES)) for inches in state.board[2:])
    for area in areas_of(state.board, *across):
        for side in (first, 1 - first):
            if battle.dice.d6() < PLACES_ON:
                continue
            rolled = state.settings.terrain_method == 3
            kinds = [ROLLED_KINDS[battle.dice.d6() - 1]] if rolled else _in_turn(battle)
            placed = state.terrain[len(state.settings.scenery) :]
            yield from _furnish(battle, side, area, kinds, [p for p in placed if area.holds(p)])


def _in_turn(battle: Battle) -> list[TerrainKind]:
    """Every kind, ordered so that the defaults make a varied table."""
    first = len(battle.state.terrain) % 3
    return [*_KINDS[first:], *_KINDS[:first]]


def _furnish(
    battle: Battle, side: int, area: Area, kinds: Sequence[TerrainKind], here: Sequence[Terrain]
) -> Steps[None]:
    adding = [each.value for each in kinds]
    removing = {REMOVE + each.kind: each for each in here}
    options = [None, *adding, *removing] if here else [*adding, None]
    chosen = yield TerrainType(side, options, area=area)
    if chosen in removing:
        battle.state.terrain.remove(removing[chosen])
        battle.log("terrain-removed", side=side, terrain=list(removing[chosen]))
    elif chosen is not None:
        yield from _place_terrain(battle, side, area, TerrainKind(chosen))


def _place_terrain(battle: Battle, side: int, area: Area, kind: TerrainKind) -> Steps[None]:
    radius = TOKEN_RADIUS if kind is TerrainKind.GRAVITY_WELL else (battle.dice.d6() + 6) / 2
    middle, centre = battle.state.board.centre, area.centre
    inward = area.nearest(Point(centre.x, (2 * centre.y + middle.y) / 3), radius)

    def problem(spots: Sequence[Spot]) -> str | None:
        return None if area.holds(spots[0], radius) else "Terrain lies wholly inside its area."

    decision = PlaceTerrain(side, [], area, problem, lambda: [Spot(*inward)], radius=radius)
    spot, *_ = yield from place(decision)
    battle.state.terrain.append(piece := Terrain(kind, spot.x, spot.y, radius))
    battle.log("terrain", side=side, terrain=list(piece))
