"""The odds of 20 dice against 3 shields, beside icepool: `python -m benchmarks.odds`."""

import sys
import time
from collections.abc import Callable, Sequence

import icepool  # type: ignore[import-untyped]

from fleetforge.systems.firestorm15.dice import distributions
from fleetforge.systems.firestorm15.dice.pools import Pool
from fleetforge.systems.firestorm15.engine.core.chances import chances_of

DICE, SHIELDS, DR, CR = 20, 3, 6, 10
TOLERANCE, TARGET = 1e-9, 0.1


def ours() -> list[float]:
    """From cold caches."""
    for cached in (chances_of, distributions.net_hits, distributions.hits_of):
        cached.cache_clear()
    chances = chances_of(Pool(DICE), DR, CR, SHIELDS)
    return [chances.none, chances.hull, *chances.criticals]


def theirs(depth: int) -> list[float]:
    die = icepool.Die([0, 0, 0, 1, 1, 2]).explode([2], depth=depth)
    net = DICE @ die - SHIELDS @ die
    harm = net.map(lambda hits: 1 + hits // CR if hits >= CR else int(hits >= DR))
    return [float(chance) for chance in harm.probabilities()]


def gap(first: Sequence[float], second: Sequence[float]) -> float:
    size = max(len(first), len(second))
    padded = [[*each, *[0.0] * (size - len(each))] for each in (first, second)]
    return max(abs(a - b) for a, b in zip(padded[0], padded[1], strict=True))


def seconds(work: Callable[[], object], repeats: int) -> float:
    """The best of five runs, in CPU time."""

    def once() -> float:
        start = time.process_time()
        for _ in range(repeats):
            work()
        return (time.process_time() - start) / repeats

    return min(once() for _ in range(5))


def main() -> int:
    # icepool is given the shallowest explosions, and so the least work, that are deep enough.
    depth = next((n for n in range(1, 30) if gap(ours(), theirs(n)) <= TOLERANCE), 30)
    apart = gap(ours(), theirs(depth))
    own, peer = seconds(ours, 100), seconds(lambda: theirs(depth), 3)
    print(f"odds, {DICE} dice against {SHIELDS} shields, cold: {own * 1000:.2f} ms")
    print(f"icepool, exploding {depth} deep: {peer * 1000:.2f} ms")
    print(f"ratio {own / peer:.3f} (target {TARGET}); apart by {apart:.1e} (target {TOLERANCE})")
    return int(apart > TOLERANCE or own / peer > TARGET)


if __name__ == "__main__":
    sys.exit(main())
