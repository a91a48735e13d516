"""The exact outcomes of one attack, when both players choose as well as they can.

The attacker wants, in this order, the most damage to the hull on average, the best chance of a
faceup card, and the most damage in all. The defender wants the least. Neither saves anything
for a later attack.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from typing import NamedTuple, TypeVar


class Face(NamedTuple):
    colour: str
    hits: int = 0
    crits: int = 0
    accuracies: int = 0


SIDES = 8
DICE = {
    "red": {
        Face("red"): 2,
        Face("red", hits=1): 2,
        Face("red", crits=1): 2,
        Face("red", hits=2): 1,
        Face("red", accuracies=1): 1,
    },
    "blue": {Face("blue", hits=1): 4, Face("blue", crits=1): 2, Face("blue", accuracies=1): 2},
    "black": {Face("black"): 2, Face("black", hits=1): 4, Face("black", hits=1, crits=1): 2},
}
"""How many of a die's sides show each face."""

Roll = tuple[Face, ...]  # Sorted, so that equal rolls are worked out once.
Die = TypeVar("Die", str, Face)  # Before it is rolled, or after.


@dataclass(frozen=True, slots=True)
class StarWarsAttack:
    dice: tuple[str, ...]  # A colour for each.
    hull: int  # What the defender has left.
    shields: int = 0  # In the defending hull zone.
    shields_beside: int = 0  # In the best zone that Redirect can choose.
    tokens: tuple[str, ...] = ()  # In lower case.
    crits_count: bool = True  # As damage, and for a critical effect.
    evade_cancels: bool = False  # As at long range. Otherwise it rerolls.
    evaded_dice: int = 1
    is_obstructed: bool = False
    adds_die: bool = False  # Concentrate Fire's dial.
    rerolls_die: bool = False  # Its token.


class AttackDamage(NamedTuple):
    hull: int
    is_faceup: bool  # The standard critical effect deals a card faceup.
    damage: int  # The total after Brace, even if it is more than the defender can suffer.
    shields: int
    has_crit: bool  # A critical icon is left in the pool, as an upgrade's effect needs.


def outcomes(attack: StarWarsAttack) -> dict[AttackDamage, Fraction]:
    """The chance of each outcome that can happen."""
    return _Solver(attack).solve()


class _Solver:
    """Works back from the damage through each choice: the attacker's `max`, the defender's `min`.

    The worth of a position is one integer, made of wide fields. The highest three hold the mean
    hull damage, faceup chance and mean total damage, so `max` and `min` choose as the players
    do. Each of the others holds one outcome's chance. Averaging integers averages every field
    at once, and exactly.
    """

    def __init__(self, attack: StarWarsAttack) -> None:
        self.attack = attack
        # Certainty stays whole when divided for each die that is rolled, added or rerolled.
        self.certain: int = SIDES ** (len(attack.dice) + 2 + attack.evaded_dice)
        most = 2 * (len(attack.dice) + 1)
        self.width: int = (self.certain * most).bit_length()
        ends = product(range(most + 1), (False, True), _subsets(attack.tokens))
        possible = sorted({self.outcome(*each) for each in ends})
        self.fields = {outcome: place for place, outcome in enumerate(possible)}
        self.modified, self.locked = cache(self._modified), cache(self._locked)
        self.defended, self.suffered = cache(self._defended), cache(self._suffered)
        self.with_die, self.evaded = cache(self._with_die), cache(self._evaded)

    def solve(self) -> dict[AttackDamage, Fraction]:
        dice = self.attack.dice
        pools = _without(dice, 1) if self.attack.is_obstructed and dice else [(dice, ())]
        worth = max(self.rolled(pool) for pool, _ in pools)
        mask = (1 << self.width) - 1
        shares = {each: worth >> self.width * place & mask for each, place in self.fields.items()}
        return {each: Fraction(share, self.certain) for each, share in shares.items() if share}

    def rolled(self, pool: tuple[str, ...]) -> int:
        adds, rerolls = self.attack.adds_die, self.attack.rerolls_die
        return _mean((self.modified(roll, adds, rerolls), ways) for roll, ways in _rolls(pool))

    def _modified(self, roll: Roll, adds: bool, rerolls: bool) -> int:
        """The worth of a roll with Concentrate Fire still to use, in either order or not at all."""
        damaging = tuple(face for face in roll if face.hits or face.crits)
        worths = [self.locked(damaging, sum(face.accuracies for face in roll))]
        for colour in {face.colour for face in roll} if adds else ():
            worths.append(self.with_die(roll, colour, False, rerolls))
        for rest, (face,) in _without(roll, 1) if rerolls else ():
            worths.append(self.with_die(rest, face.colour, adds, False))
        return max(worths)

    def _with_die(self, kept: Roll, colour: str, adds: bool, rerolls: bool) -> int:
        faces = DICE[colour].items()
        rolls = ((tuple(sorted((*kept, face))), sides) for face, sides in faces)
        return _mean((self.modified(roll, adds, rerolls), sides) for roll, sides in rolls)

    def _locked(self, roll: Roll, accuracies: int) -> int:
        """The worth once each accuracy has put one token out of use."""
        tokens = self.attack.tokens
        left = combinations(tokens, max(0, len(tokens) - accuracies))
        return max(self.defended(roll, usable) for usable in set(map(frozenset, left)))

    def _defended(self, roll: Roll, tokens: frozenset[str]) -> int:
        """The worth after the best use of Evade, which may be none."""
        hits, crits = _icons(roll)
        worths = [self.suffered(hits, crits, tokens)]
        for count in range(1, self.attack.evaded_dice + 1) if "evade" in tokens else ():
            for taken in set(combinations(roll, count)):
                fewer_hits, fewer_crits = _icons(taken)
                again = () if self.attack.evade_cancels else tuple(face.colour for face in taken)
                worths.append(self.evaded(hits - fewer_hits, crits - fewer_crits, again, tokens))
        return min(worths)

    def _evaded(self, hits: int, crits: int, again: tuple[str, ...], tokens: frozenset[str]) -> int:
        news = ((_icons(roll), ways) for roll, ways in _rolls(again))
        return _mean((self.suffered(hits + h, crits + c, tokens), ways) for (h, c), ways in news)

    def _suffered(self, hits: int, crits: int, tokens: frozenset[str]) -> int:
        crits *= self.attack.crits_count
        outcome = self.outcome(hits + crits, crits > 0, tokens)
        aims: int = (
            (outcome.hull << 2 * self.width) + (outcome.is_faceup << self.width) + outcome.damage
        )
        own_field: int = 1 << self.width * self.fields[outcome]
        return self.certain * ((aims << self.width * len(self.fields)) + own_field)

    def outcome(self, damage: int, has_crit: bool, tokens: frozenset[str]) -> AttackDamage:
        """What the other tokens leave. Spending them never hurts, so all are spent."""
        attack = self.attack
        if "scatter" in tokens:
            return AttackDamage(0, False, 0, 0, False)
        if "brace" in tokens:
            damage = (damage + 1) // 2
        shields = min(damage, attack.shields + attack.shields_beside * ("redirect" in tokens))
        hull = min(damage - shields, attack.hull)
        is_faceup = has_crit and hull > 0 and "contain" not in tokens
        return AttackDamage(hull, is_faceup, damage, shields, has_crit)


def _icons(roll: Roll) -> tuple[int, int]:
    return sum(face.hits for face in roll), sum(face.crits for face in roll)


def _rolls(colours: tuple[str, ...]) -> Iterable[tuple[Roll, int]]:
    """Each result of rolling these dice, with its number of ways."""
    rolls: dict[Roll, int] = {(): 1}
    for colour in colours:
        longer: Counter[Roll] = Counter()
        for (roll, ways), (face, sides) in product(rolls.items(), DICE[colour].items()):
            longer[tuple(sorted((*roll, face)))] += ways * sides
        rolls = longer
    return rolls.items()


def _mean(worths: Iterable[tuple[int, int]]) -> int:
    total = all_ways = 0
    for worth, ways in worths:
        total += worth * ways
        all_ways += ways
    return total // all_ways


def _without(dice: tuple[Die, ...], count: int) -> Iterator[tuple[tuple[Die, ...], ...]]:
    """Each distinct way to take some dice out: those that stay, and those that go."""
    for taken in set(combinations(dice, count)):
        rest = list(dice)
        for each in taken:
            rest.remove(each)
        yield tuple(rest), taken


def _subsets(tokens: tuple[str, ...]) -> set[frozenset[str]]:
    return {frozenset(some) for n in range(len(tokens) + 1) for some in combinations(tokens, n)}
