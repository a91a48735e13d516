"""The rulebook's tables, row by row."""

import pytest

from fleetforge.systems.firestorm15.engine.core.attacks import run_pool
from fleetforge.systems.firestorm15.engine.core.defences import pd_dice
from fleetforge.systems.firestorm15.engine.core.firing import disrupt
from fleetforge.systems.firestorm15.engine.core.flak import flak_pool
from fleetforge.systems.firestorm15.engine.core.victory import points_needed
from support.combat import Script, enemy, flight, ship


@pytest.mark.parametrize(
    ("kind", "move", "torpedoes", "pd", "ap", "need"),
    [
        ("assaulter", 15, 0, 2, 2, 4),
        ("bomber", 12, 6, 2, 0, 4),
        ("fighter", 15, 2, 2, 0, 3),
        ("interceptor", 18, 0, 4, 0, 3),
    ],
)
def test_a_flight_of_two_wings(kind, move, torpedoes, pd, ap, need):
    pair = flight(kind, 2)
    assert (pair.move, run_pool(pair, enemy()).dice, pd_dice(pair)) == (move, torpedoes, pd)
    assert (pair.ap, flak_pool([pair], flight("bomber", 1, side=1)).need) == (ap, need)


@pytest.mark.parametrize(("band", "need"), [(1, 4), (2, 5), (3, 6), (4, 6)])
def test_what_a_disruptor_needs_in_each_band(band, need):
    for faces, marked in (([need - 1], False), ([need, 1], True)):
        firer, target = ship("disruptor"), enemy()
        disrupt(ref := Script(firer, target, faces=faces), [firer], target, band)
        ref.done()
        assert bool(target.effects) is marked


def test_the_points_that_each_order_asks_of_an_mfv_of_1000():
    assert [points_needed(order, 1000) for order in range(1, 7)] == [700, 0, 500, 500, 500, 0]
