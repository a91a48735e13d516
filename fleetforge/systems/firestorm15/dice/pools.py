"""A handful of dice rolled for hits, with exploding sixes and re-rolls."""

from typing import NamedTuple

from fleetforge.systems.firestorm15.dice.sources import Dice


class Pool(NamedTuple):
    """Dice to roll and the face that they need. Re-rolls touch only the initial dice, once."""

    dice: int
    need: int = 4
    explodes: bool = True
    reroll_hits: bool = False
    reroll_misses: bool = False

    def score(self, face: int) -> int:
        if face == 6:
            return 2 if self.explodes else 1
        return int(face >= self.need)

    def rerolls(self, face: int) -> bool:
        return self.reroll_hits if self.score(face) else self.reroll_misses

    @property
    def label(self) -> str:
        """`8 dice at 4+, re-rolling hits`"""
        dice = "1 die" if self.dice == 1 else f"{self.dice} dice"
        rerolled = ["hits"] * self.reroll_hits + ["misses"] * self.reroll_misses
        again = f", re-rolling {' and '.join(rerolled)}" if rerolled else ""
        return f"{dice} at {self.need}{'+' if self.need < 6 else ''}{again}"


class Roll(NamedTuple):
    """What a pool scored. `faces` are the initial dice as they stood after any re-roll."""

    hits: int
    sixes: int
    faces: list[int]
    extra: list[int]
    discarded: list[int]


def needing(base: int, bonus: int) -> int:
    """The face needed after modifiers. A natural 6 always scores."""
    return min(6, max(1, base - bonus))


def roll_pool(pool: Pool, dice: Dice) -> Roll:
    faces, discarded = dice.roll(pool.dice), []
    if pool.reroll_hits or pool.reroll_misses:
        discarded = [face for face in faces if pool.rerolls(face)]
        faces = [face for face in faces if not pool.rerolls(face)] + dice.roll(len(discarded))
    extra: list[int] = []
    sixes = owed = faces.count(6)
    while owed and pool.explodes:
        more = dice.roll(owed)
        extra += more
        owed = more.count(6)
        sixes += owed
    return Roll(_hits(pool, faces + extra, sixes), sixes, faces, extra, discarded)


def scored(pool: Pool, roll: Roll) -> Roll:
    """The same faces, read against this pool's number."""
    return roll._replace(hits=_hits(pool, roll.faces + roll.extra, roll.sixes))


def _hits(pool: Pool, faces: list[int], sixes: int) -> int:
    need, hits = pool.need, sixes if pool.explodes else 0
    for face in faces:
        if face >= need:
            hits += 1
    return hits
