"""The exact chance of each number of hits."""

from collections.abc import Sequence
from functools import lru_cache
from operator import mul
from typing import TypeAlias

from fleetforge.systems.firestorm15.dice.pools import Pool

Distribution: TypeAlias = tuple[float, ...]
"""The chance of 0, 1, 2... hits. Explosions have no end, so chances under 1e-18 are left off."""

_NEGLIGIBLE = 1e-18


@lru_cache(maxsize=4096)
def hits_of(pool: Pool) -> Distribution:
    """As a generating function in x, each die is a cubic over (1 - x²/6) if sixes explode.

    Multiplying by the one and dividing by the other takes a single pass a die, at any depth.
    """
    a, b, c, d = _cubic(pool)
    again = 1 / 6 if pool.explodes else 0.0
    chances = [1.0]
    for _ in range(pool.dice):
        old, chances = [0.0, 0.0, 0.0, *chances, 0.0, 0.0, 0.0], [0.0, 0.0]
        for w, x, y, z in zip(old[3:], old[2:], old[1:], old, strict=False):
            chances.append(a * w + b * x + c * y + d * z + again * chances[-2])
        while chances[-1] + chances[-2] > _NEGLIGIBLE:
            chances.append(again * chances[-2])
        del chances[:2]
        while chances[-1] < _NEGLIGIBLE:
            chances.pop()
    return tuple(max(0.0, chance) for chance in chances)


def _cubic(pool: Pool) -> tuple[float, float, float, float]:
    miss, hit = (pool.need - 1) / 6, (6 - pool.need) / 6
    first_miss, first_hit, first_six = initial_die(pool)
    if not pool.explodes:
        return first_miss, first_hit + first_six, 0.0, 0.0
    return first_miss, first_hit, first_six * miss - first_miss / 6, first_six * hit - first_hit / 6


def initial_die(pool: Pool) -> tuple[float, float, float]:
    """The chance that one die, after any re-roll, is a miss, a plain hit, and a six."""
    miss, hit, six = (pool.need - 1) / 6, (6 - pool.need) / 6, 1 / 6
    rerolled = miss * pool.reroll_misses + (hit + six) * pool.reroll_hits
    misses, hits = rerolled + (not pool.reroll_misses), rerolled + (not pool.reroll_hits)
    return miss * misses, hit * hits, six * hits


@lru_cache(maxsize=8192)
def net_hits(attack: Pool, *cancelling: Pool) -> Distribution:
    """The hits that are left once each of the other pools has cancelled what it can."""
    if not cancelling:
        return hits_of(attack)
    return less(net_hits(attack, *cancelling[:-1]), hits_of(cancelling[-1]))


def less(hits: Sequence[float], cancelled: Sequence[float]) -> Distribution:
    """The difference of two independent rolls, never below zero."""
    some = [sum(map(mul, hits[left:], cancelled)) for left in range(1, len(hits))]
    return (max(0.0, 1 - sum(some)), *some)


def plus(first: Sequence[float], second: Sequence[float]) -> Distribution:
    """The sum of two independent rolls."""
    total = [0.0] * (len(first) + len(second) - 1)
    for hits, chance in enumerate(first):
        for more, other in enumerate(second, hits):
            total[more] += chance * other
    return tuple(total)
