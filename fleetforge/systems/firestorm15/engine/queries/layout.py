"""Finding room for a squadron, and judging the room that a player has found."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from math import hypot

from fleetforge.systems.firestorm15.engine.battle import in_reach
from fleetforge.systems.firestorm15.engine.decisions.answers import Spot
from fleetforge.systems.firestorm15.engine.queries.hazards import on_planetoid, overlapped
from fleetforge.systems.firestorm15.engine.rules.coherency import elements
from fleetforge.systems.firestorm15.engine.space.geometry import (
    LARGE_HALF_LENGTH,
    Area,
    Located,
    Point,
    Stand,
    shifted,
    stands_overlap,
    within,
)
from fleetforge.systems.firestorm15.engine.space.terrain import TerrainKind
from fleetforge.systems.firestorm15.engine.state import Model, State

SHUNT_CLEARANCE = 8
_ABREAST, _ASTERN = 2.5, 3.0
_MOST_STARTS = 40
_BERTHS = {TerrainKind.PLANETOID: 4, TerrainKind.ASTEROID_FIELD: 4, TerrainKind.GRAVITY_WELL: 9}

Judge = Callable[[Model, Stand], str | None]


@lru_cache(maxsize=256)
def lattice(area: Area, near: Point, dx: float, dy: float, margin: float) -> tuple[Point, ...]:
    """Points of a grid through `near` that keep a margin inside an area, the nearest first."""
    origin = area.nearest(near, margin)

    def line(start: float, step: float, low: float, high: float) -> list[float]:
        first, last = -int((start - low - margin) // step), int((high - margin - start) // step)
        return [start + count * step for count in range(first, last + 1)]

    xs, ys = line(origin.x, dx, area.left, area.right), line(origin.y, dy, area.bottom, area.top)
    points = [Point(x, y) for x in xs for y in ys]
    return tuple(sorted(points, key=lambda each: hypot(each.x - near.x, each.y - near.y)))


def space_problem(state: State, area: Area, ship: Model, stand: Stand) -> str | None:
    if not area.holds_stand(stand):
        return f"{ship.name}'s stand must be wholly inside the area."
    if other := overlapped(state, ship, stand):
        return f"{ship.name} cannot be placed on the stand of {other.name}."
    return f"{ship.name} cannot be placed on a Planetoid." if on_planetoid(state, stand) else None


def clearance_problem(state: State, ship: Model, at: Located) -> str | None:
    pieces = [each for each in state.piece.values() if each.in_play]
    if any(within(at, each, SHUNT_CLEARANCE + each.radius) for each in state.terrain) or any(
        in_reach(at, each, SHUNT_CLEARANCE) for each in pieces
    ):
        return f'{ship.name} cannot shunt in within 8" of a model, a Flight or terrain.'
    return None


def layout_problem(
    ships: Sequence[Model], spots: Sequence[Spot], judge: Judge, together: bool = False
) -> str | None:
    """Escorts must always be by their Parent; with `together`, all must form one Element."""
    placed: dict[Model, Stand] = {}
    for ship, spot in zip(ships, spots, strict=True):
        stand = Stand(*spot, ship.half_length)
        if problem := judge(ship, stand):
            return problem
        for other, taken in placed.items():
            if stands_overlap(taken, stand):
                return f"{ship.name} cannot be placed on the stand of {other.name}."
        placed[ship] = stand
    by_id = {each.id: each for each in ships}
    for ship, stand in placed.items():
        parent = by_id.get(ship.parent or 0)
        if parent and not within(stand, placed[parent], _reach(ship, parent)):
            return f"{ship.name} must be within Command Distance of {parent.name}."
    if together and len(elements([replace(e, x=at.x, y=at.y) for e, at in placed.items()])) > 1:
        return "A squadron shunts in with its models within Command Distance of each other."
    return None


def _reach(a: Model, b: Model) -> float:
    return max(a.command_distance, b.command_distance)


def arrange(
    ships: Sequence[Model],
    area: Area,
    near: Point,
    heading: float,
    judge: Judge,
    together: bool = True,
) -> list[Spot]:
    """Spots for as many of the ships as fit, in their order, as near a point as may be."""
    steps = (_ASTERN, _ABREAST) if heading % 180 else (_ABREAST, _ASTERN)
    points = lattice(area, near, *steps, LARGE_HALF_LENGTH)
    best: list[Stand] = []
    starts = (p for p in points if not judge(ships[0], Stand(*p, heading, ships[0].half_length)))
    for _, start in zip(range(_MOST_STARTS), starts, strict=False):
        stands = _grow(ships, Stand(*start, heading, ships[0].half_length), points, judge, together)
        if len(stands) > len(best):
            best = stands
        if len(best) == len(ships):
            break
    return [Spot(each.x, each.y, heading) for each in best]


def _grow(
    ships: Sequence[Model], first: Stand, points: Sequence[Point], judge: Judge, together: bool
) -> list[Stand]:
    stands = {ships[0].id: first}
    free = list(points)
    free.remove(Point(first.x, first.y))
    for ship in ships[1:]:
        anchors = [stands[ship.parent]] if ship.parent in stands else list(stands.values())
        loose = not together and ship.parent is None
        for point in free:
            if loose or any(within(point, each, ship.command_distance) for each in anchors):
                stand = Stand(*point, first.heading, ship.half_length)
                if not judge(ship, stand):
                    stands[ship.id] = stand
                    free.remove(point)
                    break
        else:
            break
    return list(stands.values())


def has_open_water(state: State, stand: Stand) -> bool:
    """No planetoid or asteroids in the way of its first move, and no Gravity Well beside it."""
    ahead = shifted(stand, stand.heading, 4)
    return not [
        each
        for each in state.terrain
        if each.kind in _BERTHS and within(ahead, each, each.radius + _BERTHS[each.kind])
    ]
