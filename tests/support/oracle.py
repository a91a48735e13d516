"""The same dice, told to icepool, which counts in exact fractions."""

import icepool

from fleetforge.systems.firestorm15.dice.pools import Pool


def oracle(pool: Pool, depth: int = 16) -> icepool.Die:
    def plain(face):
        return int(face >= pool.need)

    later = icepool.Die([*map(plain, range(1, 6)), 2])
    for _ in range(depth):
        later = icepool.Die([*map(plain, range(1, 6)), 2 + later])
    scores = [*map(plain, range(1, 6)), 2 + later if pool.explodes else 1]
    again = icepool.Die(scores)
    rerolled = [pool.reroll_hits if f >= pool.need else pool.reroll_misses for f in range(1, 7)]
    first = icepool.Die([again if r else s for s, r in zip(scores, rerolled, strict=True)])
    return pool.dice @ first


def furthest_apart(chances, die):
    exact = dict(zip(die.outcomes(), die.probabilities(), strict=True))
    ours = dict(enumerate(chances))
    return max(abs(ours.get(hits, 0) - float(exact.get(hits, 0))) for hits in {*ours, *exact})
