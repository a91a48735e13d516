import pytest

from fleetforge.core.advice import repair
from fleetforge.rosters import repairs
from fleetforge.rosters.roster import RosterPick
from support.contract import Player, sample_cards


def building(mfv, *names):
    player = Player(sample_cards("battlescribe"), faction="Copper League", mfv=str(mfv))
    for name in names:
        player.add(name)
    return player


def summaries(advice):
    assert all(each.report.legal for each in advice.offered)
    return [each.summary for each in advice.proposals]


def test_a_legal_list_needs_nothing():
    advice = repair(building(300, "Kettle").report)
    assert (advice.faults, advice.offered) == ((), ())


def test_the_repair_that_keeps_most_points_comes_first():
    player = building(145, "Kettle", "Ladle")
    player.make("options", "Tall Boiler", (0,), 1)
    advice = repair(player.report)
    assert summaries(advice)[:2] == [
        "Remove Tall Boiler from Kettle: 140, legal",
        "Remove 2 × Ladle: 110, legal",
    ]
    assert advice.proven


def test_what_is_lacking_is_added():
    assert summaries(repair(building(300, "Ladle").report))[0] == "Add Convoy: 70, legal"


def test_a_requirement_is_met_rather_than_the_option_lost():
    player = building(300, "Kettle")
    player.make("options", "Steam Whistle", (0,), 1)
    assert summaries(repair(player.report))[0] == "Add Tall Boiler to Kettle: 115, legal"


def test_two_edits_are_proven_by_trying_every_single_one():
    advice = repair(building(1000, *["Kettle"] * 5).report)
    assert (advice.proposals[0].edits, advice.proven) == (2, True)


def test_a_longer_repair_is_not_called_the_smallest():
    advice = repair(building(1000, *["Kettle"] * 6).report)
    assert (advice.proposals[0].edits, advice.proven) == (3, False)
    assert "shorter repair may exist" in advice.remarks[0]


def test_a_longer_repair_that_keeps_every_model_is_offered_too():
    player = building(205, "Kettle", "Kettle")
    for at in ((0,), (1,)):
        player.make("options", "Tall Boiler", at, 1)
    advice = repair(player.report)
    assert (advice.proposals[0].edits, advice.gentler.edits) == (1, 2)
    assert advice.gentler.report.points == 200


def test_a_misspelt_name_is_replaced():
    player = building(300)
    player.judge(player.report.fleet.but(picks=(RosterPick(card="Ketle"),)))
    assert summaries(repair(player.report))[0] == "Take Kettle in place of Ketle: 100, legal"


@pytest.mark.parametrize(
    ("owned", "first"),
    [
        ({"kettle": 1, "ladle": 2}, "Remove one Ladle: 140, legal"),
        ({"kettle": 1}, "Remove 3 × Ladle: 100, legal"),
    ],
)
def test_a_repair_keeps_within_the_collection(owned, first):
    player = building(300, "Kettle")
    player.add("Ladle", 3)
    assert summaries(repair(player.report, owned))[0] == first


def test_a_list_that_cannot_be_mended_says_so():
    advice = repair(building(10, "Kettle").report)
    assert not advice.offered
    assert "No repair was found" in advice.remarks[0]


def test_the_search_stops_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(repairs, "SECONDS", -1)
    advice = repair(building(300, "Ladle").report)
    assert (advice.remarks, advice.proven) == (("No repair was found in time.",), False)
