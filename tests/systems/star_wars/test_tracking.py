import pytest

from fleetforge.errors import InputError
from support.at_table import Seat
from support.star_wars import FLAGSHIP, judge, many, ship


def seat(game="casual"):
    first = judge(FLAGSHIP, "barge-tenders", many(2, "gnat-squadron"), game=game, mfv=400, name="A")
    huge = ship("mountain-dreadnought", "admiral-oak")
    return Seat.at(first, judge(huge, "tack-corvette", "birch", game=game, mfv=400, name="B"))


def worth(table, side, name):
    return int(table.owner(side, name).about.split()[0])


def test_a_ship_has_the_counters_of_its_card_and_each_squadron_its_own():
    table = seat()
    shown = {each.label: each.text for each in table.owner(0, "Anvil").counters}
    assert shown.items() >= {"Front": "3/3", "Rear": "1/1", "Brace": "ready", "Speed": "1"}.items()
    table.set(0, "Gnat Squadron 2", "Hull", 0)
    assert [each.is_out for each in table.view.sides[0].models] == [False, False, False, True]
    assert table.scores == (0, 10)
    with pytest.raises(InputError, match="Speed cannot be 3"):
        table.set(0, "Anvil", "Speed", 3)


def test_a_huge_ship_gives_half_its_cost_at_half_its_hull_and_all_when_destroyed():
    table = seat()
    cost = worth(table, 1, "Mountain")
    assert cost > 200
    table.set(1, "Mountain", "Face down", 9)
    table.set(0, "Anvil", "Face down", 8)
    assert table.scores == (0, 0)
    table.set(1, "Mountain", "Face up", 1)
    assert (table.scores, table.marks(1, "Mountain")[0]) == (((cost + 1) // 2, 0), "crippled")
    table.set(1, "Mountain", "Face up", 11)
    assert table.scores == (cost, 0)


def test_repairs_spend_engineering_points_and_a_token_gives_half_rounded_up():
    table = seat()
    for label, value in (("Front", 1), ("Face up", 1), ("Repair", 1)):
        table.set(0, "Anvil", label, value)
    assert "Recover a shield (2)" not in [each.label for each in table.owner(0, "Anvil").moves]
    table.do("Repair dial", 0, "Anvil")
    table.do("Repair token", 0, "Anvil")
    assert table.counter(0, "Anvil", "Engineering points").value == 3 + 2
    table.do("Move a shield", 0, "Anvil")
    assert [each.label for each in table.view.question.answers] == [
        "Left (2)",
        "Right (2)",
        "Rear (1)",
    ]
    table.answer("Rear")
    table.do("Discard a face-up", 0, "Anvil")
    labels = ("Front", "Rear", "Face up", "Repair", "Engineering points")
    assert [table.counter(0, "Anvil", each).value for each in labels] == [2, 0, 0, 0, 1]


def test_a_new_round_readies_what_is_exhausted_but_not_what_is_discarded():
    table = seat()
    for label, value in (("Brace", 1), ("Evade", 2), ("Navigate", 1), ("Engineering points", 2)):
        table.set(0, "Anvil", label, value)
    table.game.make(table.owner(0, "Anvil").activated.set_to(1))
    table.do("Next round")
    assert (table.view.round, table.owner(0, "Anvil").activated.value) == ("Round 2 of 6", 0)
    assert table.marks(0, "Anvil") == ["Evade discarded", "Navigate"]


@pytest.mark.parametrize(("first", "winner"), [("A", "B"), ("B", "A")])
def test_equal_scores_go_to_the_second_player(first, winner):
    table = seat()
    table.set(1, "Tack", "Destroyed", 1)
    table.set(1, None, "Victory tokens", 2)
    table.set(1, None, "Points for each token", 20)
    table.do("End the game")
    assert (table.scores, table.view.is_over) == ((40, 40), False)
    table.answer(first)
    assert table.view.verdict == f"{winner} wins as second player"
    assert [each.won for each in table.game.file.result.sides] == [winner == "A", winner == "B"]


def test_a_fleet_without_ships_loses_whatever_the_score():
    table = seat()
    table.set(1, "Mountain", "Destroyed", 1)
    table.set(0, "Anvil", "Destroyed", 1)
    assert table.view.verdict.startswith("A leads")
    table.set(0, "Barge", "Destroyed", 1)
    assert table.scores[0] > table.scores[1]
    assert table.view.verdict == "B leads by wiping out the enemy"
    assert [each.label for each in table.view.moves if each.is_main] == ["End the game"]


def test_in_a_tournament_flotillas_alone_are_wiped_out_and_count_as_the_limit():
    table = seat("tournament")
    table.set(0, "Anvil", "Destroyed", 1)
    assert table.scores == (0, 400)
