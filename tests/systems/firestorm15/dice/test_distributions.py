from collections import Counter
from itertools import product

import pytest

from fleetforge.systems.firestorm15.dice.distributions import hits_of, net_hits, plus
from fleetforge.systems.firestorm15.dice.pools import Pool, needing, roll_pool
from fleetforge.systems.firestorm15.dice.sources import ScriptedDice, SeededDice
from support.oracle import furthest_apart, oracle

FLAGS = list(product((True, False), repeat=3))


@pytest.mark.parametrize("need", range(1, 7))
def test_every_kind_of_pool_agrees_with_icepool(need):
    for flags in FLAGS:
        pool = Pool(3, need, *flags)
        assert furthest_apart(hits_of(pool), oracle(pool)) < 1e-12, pool


def test_cancelling_agrees_with_icepool():
    attack, fire, shields = Pool(9, 5), Pool(4, reroll_hits=True), Pool(2)
    exact = (oracle(attack) - oracle(fire) - oracle(shields)).map(lambda hits: max(0, hits))
    assert furthest_apart(net_hits(attack, fire, shields), exact) < 1e-12


def test_two_pools_add_up_to_one_of_both():
    assert plus(hits_of(Pool(2)), hits_of(Pool(3)))[:30] == pytest.approx(hits_of(Pool(5))[:30])


@pytest.mark.parametrize("dice", [0, 1, 300])
def test_nothing_is_lost_at_any_size(dice):
    assert sum(hits_of(Pool(dice))) == pytest.approx(1, abs=1e-12)
    mean = sum(hits * chance for hits, chance in enumerate(hits_of(Pool(dice))))
    assert mean == pytest.approx(0.8 * dice)


@pytest.mark.parametrize("flags", FLAGS)
def test_rolled_dice_follow_the_distribution(flags):
    pool, dice, rolls = Pool(4, 5, *flags), SeededDice(7), 4000
    seen = Counter(roll_pool(pool, dice).hits for _ in range(rolls))
    assert max(abs(seen[hits] / rolls - p) for hits, p in enumerate(hits_of(pool))) < 0.025


def test_a_six_that_is_rerolled_does_not_explode_and_extra_dice_are_not_rerolled():
    with ScriptedDice([6, 4, 1, 6, 2, 5]) as dice:
        roll = roll_pool(Pool(3, reroll_hits=True), dice)
    assert (roll.hits, roll.discarded, roll.extra) == (3, [6, 4], [5])


def test_a_natural_six_always_scores():
    assert needing(6, -2) == 6
    assert roll_pool(Pool(1, 6), ScriptedDice([6, 5])).hits == 2
