import pytest

from fleetforge.exports.comparison import changes
from support.contract import Player, sample_cards, sample_lists


@pytest.fixture
def player():
    player = Player(sample_cards("battlescribe"))
    player.judge(sample_lists("battlescribe")[0].fleet)
    player.before = player.report
    return player


def told(player):
    return changes(player.before, player.report)


def test_order_is_no_change(player):
    player.judge(player.report.fleet.but(picks=player.report.fleet.picks[::-1]))
    assert told(player) == []


def test_terms_sizes_and_options_are_told(player):
    player.change_terms(mfv="500")
    player.make("size", None, player.row("Ladle").path, 4)
    player.make("options", "Steam Whistle", player.row("Kettle").path, 0)
    player.make("size", None, player.row("Jug").path, 1)
    assert told(player) == [
        "The points limit was 400 and is 500.",
        "Kettle (Old Faithful): loses Steam Whistle (-5).",
        "Ladle: goes from 3 to 4 (+25).",
        "Convoy: Jug goes from 2 to 1 (-30).",
    ]


def test_of_two_alike_the_changed_one_is_told(player):
    player.add("Kettle")
    assert told(player) == ["Adds Kettle (Cannon) (+100)."]
    assert changes(player.report, player.before) == ["Drops Kettle (Cannon) (-100)."]


def test_a_new_nickname_is_told(player):
    player.make("rename", None, (0,), text="Whistler")
    assert told(player) == ['Kettle (Whistler) was called "Old Faithful".']


def test_lists_of_two_games_are_not_compared(player):
    [line] = changes(sample_lists("firestorm-armada-1.5")[0], player.report)
    assert line.startswith("The lists are of different games: Firestorm Armada 1.5 and ")
