"""Victory Points, the six Orders and the margins of victory."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from fleetforge.systems.firestorm15.catalogue.designations import Size, titled
from fleetforge.systems.firestorm15.engine.core.pieces import Loss, Ship

DEFAULT_ORDER = 1
ORDERS = {
    1: "Score 70% of the enemy's MFV",
    2: "Destroy every Large and Massive ship",
    3: "Score 50% of the enemy's MFV, and destroy every Medium ship",
    4: "Score 50% of the enemy's MFV, and destroy a Large, a Medium and a Small squadron",
    5: "Score 50% of the enemy's MFV, and destroy every Small ship",
    6: "Take the Admiral's vessel by boarding",
}
_PERCENT = {1: 70, 3: 50, 4: 50, 5: 50}
_EVERY = {2: Size.LARGE, 3: Size.MEDIUM, 5: Size.SMALL}
_GOT_AWAY = (Loss.SHUNTED, Loss.LEFT)  # Lost, but not Destroyed (p19).
_BRACKETS = (Size.SMALL, Size.MEDIUM, Size.LARGE)


class Margin(StrEnum):
    CRUSHING = "crushing-triumph"
    MAJOR = "major-triumph"
    MINOR = "minor-victory"
    MARGINAL = "marginal-success"
    DRAW = "draw"

    @property
    def label(self) -> str:
        return titled(self)


MARGINS = {Margin.MAJOR: 50, Margin.MINOR: 30, Margin.MARGINAL: 10}
"""How many per cent more than the loser the winner must score."""


class Result(NamedTuple):
    winner: int | None
    margin: Margin
    victory_points: tuple[int, int]


def points_for(ship: Ship) -> int:
    """What this ship's state is worth to its enemy."""
    profile = ship.profile
    if ship.lost is not None:
        return profile.cost // 2 if ship.lost == Loss.SHUNTED else profile.cost
    return profile.cost // 2 if 2 * ship.hp <= profile.hp and profile.large else 0


def victory_points(ships: Sequence[Ship], side: int) -> int:
    """What `side` has scored."""
    return sum([points_for(ship) for ship in ships if ship.side != side])


def points_needed(order: int, enemy_mfv: int) -> int:
    """The Victory Points that an Order asks for, besides anything else."""
    return max(1, -(-enemy_mfv * _PERCENT[order] // 100)) if order in _PERCENT else 0


def effective_order(order: int, enemy: Sequence[Ship]) -> int:
    """The Order, or the default if the ships that it names were not brought or have got away."""
    if order in _EVERY:
        named = [ship for ship in enemy if ship.profile.size.bracket is _EVERY[order]]
        possible = can_be_destroyed(named)
    elif order == 4:
        possible = all(
            any(map(can_be_destroyed, squadrons_sized(enemy, size))) for size in _BRACKETS
        )
    else:
        possible = any(ship.admiral for ship in enemy)
    return order if possible else DEFAULT_ORDER


def order_met(order: int, ships: Sequence[Ship], side: int, enemy_mfv: int, extra: int = 0) -> bool:
    """`extra` is Victory Points that a scenario has awarded."""
    enemy = [ship for ship in ships if ship.side != side]
    if order != DEFAULT_ORDER:
        order = effective_order(order, enemy)
    if victory_points(enemy, side) + extra < points_needed(order, enemy_mfv):
        return False
    if order in _EVERY:
        return _all_destroyed([s for s in enemy if s.profile.size.bracket is _EVERY[order]])
    if order == 4:
        return all(any(map(_all_destroyed, squadrons_sized(enemy, size))) for size in _BRACKETS)
    return order == DEFAULT_ORDER or any(s.admiral and s.lost == Loss.BOARDED for s in enemy)


def squadrons_sized(ships: Sequence[Ship], size: Size) -> list[list[Ship]]:
    """The squadrons of one size, without escorts, which do not keep their Parent's alive."""
    squadrons: dict[int, list[Ship]] = {}
    for ship in ships:
        if ship.profile.size.bracket is size and not ship.profile.escort:
            squadrons.setdefault(ship.squadron, []).append(ship)
    return list(squadrons.values())


def can_be_destroyed(ships: Sequence[Ship]) -> bool:
    """Whether there are any, and none of them has got away."""
    return bool(ships) and not any(ship.lost in _GOT_AWAY for ship in ships)


def _all_destroyed(ships: Sequence[Ship]) -> bool:
    return all(ship.lost and ship.lost not in _GOT_AWAY for ship in ships)


def by_points(first: int, second: int) -> Result:
    high, low = max(first, second), min(first, second)
    for margin, percent in MARGINS.items():
        if high > low and high * 100 >= low * (100 + percent):
            return Result(int(second > first), margin, (first, second))
    return Result(None, Margin.DRAW, (first, second))


def final_result(ships: Sequence[Ship], extra: Sequence[int] = (0, 0)) -> Result:
    """The result if the game ends now with no Order met."""
    return by_points(victory_points(ships, 0) + extra[0], victory_points(ships, 1) + extra[1])


def early_result(
    ships: Sequence[Ship],
    mfvs: Sequence[int],
    orders: Sequence[int] | None = None,
    extra: Sequence[int] = (0, 0),
) -> Result | None:
    """The result if a side has met its Order; `orders` is None in a game without them."""
    given = orders or (DEFAULT_ORDER, DEFAULT_ORDER)
    met = [order_met(given[side], ships, side, mfvs[1 - side], extra[side]) for side in (0, 1)]
    if not any(met):
        return None
    result = final_result(ships, extra)
    if all(met):
        return result
    return Result(
        met.index(True), Margin.CRUSHING if orders else Margin.MAJOR, result.victory_points
    )
