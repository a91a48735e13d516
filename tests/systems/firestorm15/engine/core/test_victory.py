import pytest

from fleetforge.systems.firestorm15.dice.sources import ScriptedDice
from fleetforge.systems.firestorm15.engine.core.length import Length, arrival, goes_on
from fleetforge.systems.firestorm15.engine.core.victory import (
    by_points,
    early_result,
    effective_order,
    order_met,
    victory_points,
)
from support.combat import enemy, ship


@pytest.mark.parametrize(
    ("designation", "state", "points"),
    [
        ("battleship", {"hp": 5}, 0),
        ("battleship", {"hp": 4}, 52),
        ("cruiser", {"hp": 1}, 0),
        ("cruiser", {"lost": "left-the-board"}, 105),
        ("battleship", {"hp": 1, "lost": "shunted-out"}, 52),
        ("battleship", {"reserve": True}, 0),
    ],
)
def test_victory_points(designation, state, points):
    ships = [enemy(designation=designation, cost=105, state=state)]
    assert (victory_points(ships, 0), victory_points(ships, 1)) == (points, 0)


@pytest.mark.parametrize(
    ("points", "winner", "margin"),
    [
        ((150, 100), 0, "major-triumph"),
        ((100, 149), 1, "minor-victory"),
        ((130, 100), 0, "minor-victory"),
        ((110, 100), 0, "marginal-success"),
        ((109, 100), None, "draw"),
        ((0, 5), 1, "major-triumph"),
        ((0, 0), None, "draw"),
    ],
)
def test_margins(points, winner, margin):
    assert by_points(*points) == (winner, margin, points)


def fleet(lost, how="destroyed"):
    """A battleship, its escort, two cruisers and two lone frigates: B E C c F f, 100 each."""
    kinds = ["battleship", "escort", "cruiser", "cruiser", "frigate", "frigate"]
    return [
        enemy(
            designation=kind,
            squadron=squadron,
            cost=100,
            state={"lost": how if letter in lost else None, "admiral": letter == "B"},
        )
        for letter, kind, squadron in zip("BECcFf", kinds, (1, 1, 2, 2, 3, 4), strict=True)
    ]


@pytest.mark.parametrize(
    ("order", "met", "unmet"),
    [
        (1, ["BECcF"], ["BECc"]),
        (2, ["B"], ["ECcFf"]),
        (3, ["CcF"], ["Cc", "BECFf"]),
        (4, ["BCcF"], ["BECc", "BCFf", "ECcFf"]),
        (5, ["EFf"], ["BCcFf"]),
        (6, [], ["BECcFf"]),
    ],
)
def test_orders(order, met, unmet):
    assert [lost for lost in met + unmet if order_met(order, fleet(lost), 0, 600)] == met


def test_the_admiral_must_be_taken_by_boarding():
    assert order_met(6, fleet("B", "boarded"), 0, 600)


@pytest.mark.parametrize("order", [2, 4, 5, 6])
def test_an_order_against_absent_ships_becomes_the_default(order):
    assert not order_met(order, [enemy()], 0, 80)
    assert order_met(order, [enemy(state={"lost": "destroyed"})], 0, 80)


def test_an_early_win_is_crushing_only_with_orders_and_both_at_once_go_to_margins():
    ours, theirs = ship(cost=100), enemy(state={"lost": "destroyed"})
    assert early_result([ours, enemy()], (100, 60)) is None
    assert early_result([ours, theirs], (100, 60)) == (0, "major-triumph", (60, 0))
    assert early_result([ours, theirs], (100, 60), (1, 1))[:2] == (0, "crushing-triumph")
    ours.lost = "destroyed"
    assert early_result([ours, theirs], (100, 60), (1, 1))[:2] == (1, "major-triumph")


@pytest.mark.parametrize(
    ("kind", "turn", "faces", "more"),
    [
        ("fixed", 5, [], True),
        ("fixed", 6, [], False),
        ("variable", 5, [], True),
        ("variable", 6, [3], False),
        ("variable", 6, [4], True),
        ("variable", 7, [4], False),
        ("variable", 8, [6], True),
        ("variable", 9, [], False),
        ("timed", 20, [], True),
    ],
)
def test_game_length(kind, turn, faces, more):
    with ScriptedDice(faces) as dice:
        assert goes_on(Length(kind), turn, dice.d6) is more


def test_a_timed_game_ends_with_the_turn_in_which_time_ran_out():
    assert not goes_on(Length("timed", minutes=90), 1, ScriptedDice().d6, out_of_time=True)


def test_shunt_deployment():
    delays = ["delayed"] * 3
    expected = ["never", *delays, *["arrives"] * 3, *delays, "destroyed"]
    assert [arrival(total) for total in range(2, 13)] == expected


@pytest.mark.parametrize("how", ["shunted-out", "left-the-board"])
def test_a_ship_that_gets_away_is_not_destroyed_and_the_default_order_applies(how):
    assert not order_met(2, fleet("B", how), 0, 600)
    assert not order_met(3, fleet("CcF", how), 0, 600)
    assert effective_order(2, fleet("B", how)) == effective_order(4, fleet("Cc", how)) == 1
    assert effective_order(4, fleet("F", how)) == 4
