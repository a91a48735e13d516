import pytest

from fleetforge.systems.firestorm15.advice.fill import fill
from fleetforge.systems.firestorm15.catalogue import edits
from fleetforge.systems.firestorm15.event import FleetEvent
from fleetforge.systems.firestorm15.rules.report import check
from support.adviser import SKELETON, cards_in, within
from support.fleets import conformance_list, fleet, ship, squadron


@pytest.mark.parametrize("game", ["open", "friendly", "tournament"])
@pytest.mark.parametrize("faction", ["terran", "aquan", "dindrenzi"])
def test_an_empty_list_becomes_three_fleets_that_a_player_would_field(game, faction, house):
    proposals = fill(check(fleet(game=game, faction=faction, mfv=1200), house)).proposals
    assert [each.report.points for each in proposals] == [1200] * 3
    assert len({frozenset(cards_in(each.report).items()) for each in proposals}) == 3
    for each in proposals:
        known = each.report.priced.known
        assert not each.report.findings  # Not even the warning of a missing Admiral.
        assert {entry.listing.faction.id for entry in known} == {faction}
        assert {entry.card.model_size.bracket for entry in known} == {"small", "medium", "large"}
        assert all(entry.wings for entry in known if entry.card.designation == "carrier")
        assert not any(entry.card.designation in ("transport", "civilian") for entry in known)


@pytest.mark.parametrize("mfv", [604, 801, 1234])
def test_it_lands_on_an_awkward_number(mfv, cards):
    advice = fill(check(fleet(game="tournament", faction="azure", mfv=mfv), cards))
    assert (advice.proposals[0].report.points, advice.remarks) == (mfv, ())


def test_it_says_when_it_falls_short(cards):
    advice = fill(check(conformance_list("friendly-on-cap"), cards))
    assert advice.remarks == (
        "The nearest fleet found within the limits is 10 points short of 360.",
    )


def test_a_seed_repeats_and_another_differs(cards):
    report = check(fleet(faction="azure"), cards)
    fleets = [[each.fleet for each in fill(report, seed=n).proposals] for n in (1, 1, 2)]
    assert fleets[0] == fleets[1] != fleets[2]


def test_what_was_chosen_stays_where_it_was(cards):
    flag = ship("aerie", admiral=True, flights=[{"type": "assaulter", "wings": 2}], notes="mine")
    given = fleet(squadron(flag, name="Flag"), ship("warden"), game="friendly", faction="azure")
    for each in fill(check(given, cards)).proposals:
        first, second = each.fleet.squadrons[:2]
        aerie = first.ships[0]
        assert (first.name, aerie.notes, aerie.admiral) == ("Flag", "mine", True)
        assert aerie.flights[0].type == "assaulter"
        assert aerie.flights[0].wings >= 2
        assert second.ships[0].card == "warden"
        assert second.ships[0].count >= 2


def test_a_starter_fleet_takes_the_whole_box(cards):
    proposals = fill(check(fleet(game="friendly", faction="azure", mfv="starter"), cards)).proposals
    assert len(proposals) == 3
    assert all(cards_in(each.report) == cards.factions["azure"].starter for each in proposals)


def test_it_keeps_to_an_event_and_a_collection(cards):
    event = FleetEvent(
        name="Cup", game="tournament", mfv=600, banned=["bastion"], require_admiral=True
    )
    owned = {"bastion": 1, "aerie": 1, "warden": 4, "dart": 8, "picket": 2}
    proposals = fill(check(fleet(faction="azure"), cards, event), owned).proposals
    assert proposals[0].report.points == 600
    for each in proposals:
        assert check(each.fleet, cards, event).legal
        assert within(each.report, owned)


def test_an_open_list_without_a_faction_is_filled_from_one(house):
    for each in fill(check(fleet(), house)).proposals:
        assert each.fleet.faction is None
        assert len({entry.listing.faction.id for entry in each.report.priced.known}) == 1


def test_a_list_that_must_lose_something_is_sent_to_fix(cards):
    advice = fill(check(fleet(*SKELETON, mfv=300), cards))
    assert not advice.proposals
    assert advice.remarks[1] == "The fleet costs 350; the MFV is 300. Cut 50."


def test_new_squadrons_follow_the_players_own_with_the_big_ships_first(cards):
    given = fleet(ship("dart", 2), game="tournament", faction="azure", mfv=1500)
    for each in fill(check(given, cards)).proposals:
        own, *new = (s.known[0].listing.card for s in each.report.priced.squadrons)
        assert own.name == "Dart"
        assert [card.cost for card in new] == sorted((card.cost for card in new), reverse=True)


def test_a_vast_mfv_stops_at_the_most_models_that_a_list_may_hold(cards, monkeypatch):
    monkeypatch.setattr("fleetforge.files.limits.MODELS_IN_FLEET", 300)
    advice = fill(check(fleet(faction="azure", mfv=1_000_000), cards))
    assert len(advice.proposals) == 1
    assert "the 300 models that a list may hold" in advice.remarks[0]


def test_the_admiral_boards_the_sturdiest_ship_and_not_the_dearest(house):
    dear = edits.with_card(house, "terran", "zenith", house.cards["zenith"].card.but(cost=200))
    report = check(fleet(ship("zenith"), ship("razorthorn")), dear)
    carrier, battleship = report.priced.known
    assert carrier.each > battleship.each
    filled = fill(check(report.fleet.but(mfv=report.points), dear)).proposals[0]
    assert [each.card for each in filled.fleet.entries() if each.admiral] == ["razorthorn"]
