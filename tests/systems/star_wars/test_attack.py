"""The solver against figures worked out on paper, and against a brute force that shares no code."""

import random
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest

from fleetforge.systems.star_wars.attack import StarWarsAttack, outcomes

# h hit, c critical, a accuracy.
SIDES = {
    "red": ["", "", "h", "h", "c", "c", "hh", "a"],
    "blue": ["h", "h", "h", "h", "c", "c", "a", "a"],
    "black": ["", "", "h", "h", "h", "h", "hc", "hc"],
}


def means(attack):
    found = outcomes(attack)
    assert sum(found.values()) == 1
    return tuple(sum(each[n] * chance for each, chance in found.items()) for n in range(3))


def average(results):
    results = list(results)
    return tuple(Fraction(sum(column), len(results)) for column in zip(*results, strict=True))


def subsets(items, most):
    return [some for n in range(most + 1) for some in combinations(items, n)]


def throws(colours):
    return product(*([(colour, side) for side in SIDES[colour]] for colour in colours))


def thrown(kept, colours):
    return [tuple(sorted((*kept, *new))) for new in throws(colours)]


def less(dice, places):
    return [die for n, die in enumerate(dice) if n not in places]


def damage(attack, icons, spent, redirected):
    icons = "" if "scatter" in spent else icons
    crits = icons.count("c") if attack.crits_count else 0
    total = icons.count("h") + crits
    total -= total // 2 if "brace" in spent else 0
    hull, own = 0, attack.shields
    for _ in range(redirected, total):
        if own:
            own -= 1
        elif hull < attack.hull:
            hull += 1
    return hull, int(bool(hull and crits and "contain" not in spent)), total


def brute_force(attack):
    """Every side of every die, and every legal choice, the foolish ones too."""

    @cache
    def other_tokens(icons, usable):
        return min(
            damage(attack, icons, spent, redirected)
            for spent in subsets(usable, len(usable))
            for redirected in range(1 + (attack.shields_beside if "redirect" in spent else 0))
        )

    def icons(dice):
        return "".join(sorted("".join(side for _, side in dice)))

    @cache
    def defend(dice, usable):
        results = []
        for places in subsets(range(len(dice)), attack.evaded_dice if "evade" in usable else 0):
            again = [] if attack.evade_cancels else [dice[n][0] for n in places]
            after = thrown(less(dice, places), again)
            results.append(average(other_tokens(icons(each), usable) for each in after))
        return min(results)

    @cache
    def modify(dice, dial, token):
        locks = subsets(range(len(attack.tokens)), icons(dice).count("a"))
        results = [defend(dice, tuple(less(attack.tokens, places))) for places in locks]
        for n, (colour, _) in enumerate(dice):
            if dial:
                results.append(average(modify(x, False, token) for x in thrown(dice, [colour])))
            if token:
                after = thrown(less(dice, [n]), [colour])
                results.append(average(modify(x, dial, False) for x in after))
        return max(results)

    removals = [[n] for n in range(len(attack.dice))] if attack.is_obstructed else [[]]
    return max(
        average(
            modify(dice, attack.adds_die, attack.rerolls_die)
            for dice in thrown([], less(attack.dice, places))
        )
        for places in removals
    )


def random_attack(seed):
    pick = random.Random(seed)
    kinds = ["brace", "redirect", "evade", "evade", "scatter", "contain", "salvo"]
    return StarWarsAttack(
        dice=tuple(pick.choices(list(SIDES), k=pick.choice([1, 2, 2, 3]))),
        hull=pick.randint(1, 4),
        shields=pick.randint(0, 2),
        shields_beside=pick.randint(0, 2),
        tokens=tuple(pick.choices(kinds, k=pick.randint(0, 3))),
        crits_count=pick.random() < 0.7,
        evade_cancels=pick.random() < 0.4,
        evaded_dice=pick.choice([1, 1, 2]),
        is_obstructed=pick.random() < 0.2,
        adds_die=pick.random() < 0.4,
        rerolls_die=pick.random() < 0.4,
    )


@pytest.mark.parametrize("seed", range(60))
def test_it_agrees_exactly_with_brute_force(seed):
    attack = random_attack(seed)
    assert means(attack) == brute_force(attack)


@pytest.mark.parametrize(
    ("colour", "with_crits", "without"),
    [("red", 0.75, 0.5), ("blue", 0.75, 0.5), ("black", 1, 0.75)],
)
def test_a_dies_mean_damage(colour, with_crits, without):
    assert means(StarWarsAttack((colour,) * 4, hull=20))[0] == 4 * with_crits
    assert means(StarWarsAttack((colour,) * 4, hull=20, crits_count=False))[0] == 4 * without


def test_only_an_accuracy_gets_past_scatter():
    # One of two blue dice shows an accuracy and the other damage: 2 x 1/4 x 3/4.
    assert means(StarWarsAttack(("blue", "blue"), hull=3, tokens=("scatter",)))[0] == Fraction(3, 8)
    assert means(StarWarsAttack(("black",) * 4, hull=3, tokens=("scatter",)))[0] == 0


def test_a_second_token_of_a_kind_needs_a_second_accuracy():
    assert means(StarWarsAttack(("blue", "blue"), hull=3, tokens=("scatter", "scatter")))[0] == 0


def test_redirect_adds_the_shields_beside():
    found = outcomes(
        StarWarsAttack(("black",) * 2, 9, shields=1, shields_beside=2, tokens=("redirect",))
    )
    assert {(each.damage, each.shields, each.hull) for each in found} == {
        (0, 0, 0), (1, 1, 0), (2, 2, 0), (3, 3, 0), (4, 3, 1)
    }  # fmt: skip


def test_no_dice_do_nothing():
    assert means(StarWarsAttack((), hull=3, adds_die=True, is_obstructed=True)) == (0, 0, 0)
