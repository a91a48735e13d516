"""The arithmetic of a Boarding Assault: who may board, with what dice, and who wins."""

from collections.abc import Sequence
from enum import StrEnum

from fleetforge.systems.firestorm15.dice.pools import Pool, needing
from fleetforge.systems.firestorm15.engine.core.attacks import half
from fleetforge.systems.firestorm15.engine.core.pieces import Boost, Piece, Ship

BOARDING_RANGE = 4
_BULKHEAD_HITS = 2


class Outcome(StrEnum):
    CAPTURED = "captured"  # The target is Destroyed.
    SABOTAGE = "sabotage"  # It failed, but may leave a critical behind.
    REPELLED = "repelled"


class Tactic(StrEnum):
    """What defending Special Forces do."""

    BLUNT = "attackers-reroll-hits"
    SHARPEN = "reroll-misses"


def boarding_range(ship: Ship) -> int:
    return 2 * BOARDING_RANGE if "launch-tubes" in ship.profile.mars else BOARDING_RANGE


def boarding_problem(piece: Piece, target: Ship) -> str | None:
    if not piece.in_play or not piece.ap:
        return f"{piece.name} has no Assault Points to board with."
    if target.side == piece.side or not target.in_play:
        return f"{target.name} is not an enemy on the board."
    if "no-ap-value" in target.profile.mars:
        return f"{target.name} has no Assault Point value, and so cannot be boarded."
    if isinstance(piece, Ship) and not piece.commanded:
        return f"{piece.name} is Out of Command and cannot board."
    if isinstance(piece, Ship) and piece.profile.escort and piece.parent is None:
        return f"{piece.name} is an escort with no Parent and cannot board."
    return None


def parties(boarders: Sequence[Piece]) -> list[Pool]:
    """The boarders' strength, as one pool for each quality of troops, the poorest first."""
    strengths: dict[Pool, int] = {}
    for piece in boarders:
        mars = piece.profile.mars if isinstance(piece, Ship) else ()
        bonus = ("elite-crew" in mars) - ("limited-resources" in mars)
        troops = Pool(0, needing(4, bonus), reroll_misses="special-forces" in mars)
        strengths[troops] = strengths.get(troops, 0) + piece.ap
    pools = [troops._replace(dice=strength) for troops, strength in strengths.items()]
    return sorted(pools, key=lambda pool: (-pool.need, pool.reroll_misses))


def turned_back(strength: int, hits: int, target: Ship) -> int:
    """The boarders who never fight: those shot down, then half the rest if it is Impervious."""
    left = max(0, strength - hits)
    return strength - (half(left) if "impervious" in target.profile.mars else left)


def thinned(pools: Sequence[Pool], place: int) -> list[Pool]:
    """The parties after one of them loses a point."""
    after = [p._replace(dice=p.dice - 1) if at == place else p for at, p in enumerate(pools)]
    return [pool for pool in after if pool.dice]


def attacking_pools(
    pools: Sequence[Pool], boarders: Sequence[Piece], tactic: Tactic | None
) -> list[Pool]:
    """The dice rolled. A Game Card adds dice, once, but no strength."""
    more = max((piece.boosts.get(Boost.BOARDING_DICE, 0) for piece in boarders), key=abs)
    pools = [pools[0]._replace(dice=max(1, pools[0].dice + more)), *pools[1:]]
    return [pool._replace(reroll_hits=tactic is Tactic.BLUNT) for pool in pools]


def defending_pool(target: Ship, strength: int, tactic: Tactic | None = None) -> Pool:
    dice = max(1, strength + target.boosts.get(Boost.BOARDING_DICE, 0))
    need = needing(4, "elite-crew" in target.profile.mars)
    return Pool(dice, need, reroll_misses=tactic is Tactic.SHARPEN)


def tactics(target: Ship) -> tuple[Tactic, ...]:
    return tuple(Tactic) if "special-forces" in target.profile.mars else ()


def past_bulkheads(hits: int, target: Ship) -> int:
    return max(0, hits - _BULKHEAD_HITS) if "secured-bulkheads" in target.profile.mars else hits


def outcome(target: Ship, attackers: int, defenders: int, scored: int, suffered: int) -> Outcome:
    """From both strengths, and the hits that the boarders scored and suffered."""
    if suffered >= attackers:
        return Outcome.REPELLED
    if scored >= defenders:
        return Outcome.CAPTURED
    return Outcome.SABOTAGE if target.profile.capital and scored > suffered else Outcome.REPELLED
