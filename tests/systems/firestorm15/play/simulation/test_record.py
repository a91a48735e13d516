import pytest

from benchmarks.random_games import random_match
from fleetforge.systems.firestorm15.engine.game import Game
from fleetforge.systems.firestorm15.play.bots.good import GoodBot
from fleetforge.systems.firestorm15.play.bots.protocol import play_to_end
from fleetforge.systems.firestorm15.play.simulation.record import blows, record_of
from support.board import Table, still


def hull(ship, lost):
    ship.hp -= lost
    return {"kind": "hull", "piece": ship.id, "lost": lost}


def test_harm_is_put_down_to_ships_their_wings_and_their_mines_but_not_to_terrain():
    table = Table([still(1, 1), still(5, 5, flights=[("bomber", 3)])], [still(9, 9, hp=9)])
    (gunner, carrier), (victim,) = table.a, table.b
    events = [
        {"kind": "mine", "mine": 99, "piece": gunner.id},
        {"kind": "attack", "by": [gunner.id]},
        hull(victim, 1),
        hull(carrier, 1),
        {"kind": "attack", "by": [table.state.flights[0].id]},
        hull(victim, 2),
        {"kind": "explosion", "mine": 99},
        hull(victim, 2),
        {"kind": "test"},
        hull(victim, 1),
    ]
    assert blows(table.state, events) == {(gunner, victim): 3, (carrier, victim): 2}


def test_a_capture_takes_the_hull_that_is_left_and_repairs_are_given_back():
    table = Table([still(1, 1)], [still(9, 9, hp=5), still(20, 20, hp=5)])
    (raider,), (prize, mended) = table.a, table.b
    events = [{"kind": "assault", "by": [raider.id]}, hull(mended, 2)]
    events.append({"kind": "lost", "piece": prize.id, "how": "boarded"})
    prize.lost, mended.hp = "boarded", 4
    assert blows(table.state, events) == {(raider, prize): 5, (raider, mended): 1}


@pytest.mark.parametrize("seed", range(4))
def test_squadrons_earn_no_more_than_their_side_scored(seed):
    match = random_match(seed)
    game = Game.start(match.forces, match.settings, seed)
    result = play_to_end(game, [GoodBot(), GoodBot()])
    record = record_of(game, [len(each.squadrons) for each in match.forces])
    for side, squadrons in enumerate(record.squadrons):
        assert sum(each.earned for each in squadrons) <= result.victory_points[side] + 1e-6
        afloat = [each for each in game.state.fleets[side] if each.lost is None]
        assert sum(each.survivors for each in squadrons) == len(afloat)
    assert any(each.earned for squadrons in record.squadrons for each in squadrons)
    assert record.swapped().swapped() == record
