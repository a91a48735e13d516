"""The 2nd edition in a builder: on invented cards, and on every real ship if they are here."""

from itertools import takewhile

import pytest

from fleetforge.core.advice import repair
from fleetforge.core.context import Context, parse_event
from fleetforge.core.outline import walk
from fleetforge.exports.formats import export
from fleetforge.reading.loading import load_bytes
from fleetforge.rosters.menus import additions
from support.contract import Player, catalogue_in, sample_cards, sample_lists
from support.paths import outside

GAME = "firestorm-armada-2"


@pytest.fixture
def player():
    return Player(sample_cards(GAME), faction="terran", mfv="1200")


def test_a_list_reads_in_a_player_s_words():
    (report,) = sample_lists(GAME)
    assert [each.words for each in report.outline] == [
        "Anvil (+3 WC, Quick Launch, 3 Bombers) with 2 x Tack",
        "3 x Merlin (+1 HP, Beam Primaries)",
        "2 x Kestrel with Maul",
        "3 x Rivet",
        "2 x Rivet",
        "Natural Allies: Hawker Industries (2 x Bobbin)",
    ]
    squadron = report.outline[0]
    assert [each.is_attached for each in squadron.rows] == [False, True]
    assert sum(each.points for each in squadron.rows) == squadron.points


def test_a_class_that_borrows_a_profile_keeps_its_own_name(player):
    at = player.add("Merlin")
    assert (player.said, player.words) == ("Added 2 × Merlin", ["2 x Merlin"])
    assert player.system.fitted_card(player.report, at).name == "Merlin"


def test_every_ship_of_a_squadron_pays_for_its_options(player):
    at = player.add("Kestrel")
    player.make("options", "+1 HP", at, 1)
    two = player.report.points
    player.make("size", at=at, number=3)
    assert (two > 90, player.report.points) == (True, two // 2 * 3)


def test_a_heavy_cruiser_changes_tier_with_the_mfv(player):
    player.make("rename", at=player.add("Maul", 3), text="Hammers")
    for mfv, tier in (("800", "Tier 1"), ("1200", "Tier 2")):
        player.change_terms(mfv=mfv)
        assert (player.row("Maul").kind, player.row("Maul").count) == (f"Heavy Cruiser, {tier}", 3)
        assert player.choice("add", "Maul").remark == f"Heavy Cruiser, {tier}"
        assert player.report.outline[0].nickname == "Hammers"
        assert set(player.errors) == {"tier.minimum"}


@pytest.mark.parametrize("by_event", [False, True])
def test_a_saved_heavy_cruiser_changes_tier_where_a_ros_keeps_its_entry(player, by_event):
    player.add("Maul", 3)
    cards, terms = player.catalogue, {"mfv": 800}
    if by_event:
        terms = {"event": parse_event({"name": "Small", "mfv": 800}, "event", GAME)}

    def verdict(to):
        written = export(player.report, to, True)
        return load_bytes(written.encode(), f"list.{to}", Context(cards, **terms)).report

    moved = verdict("toml")
    assert [each.kind for each in walk(moved.outline) if each.card] == ["Heavy Cruiser, Tier 1"]
    assert {each.rule for each in moved.errors} == {"tier.minimum"}
    assert Context(cards).check(moved.stamped, cards).errors == moved.errors
    assert "designation.maximum" in {each.rule for each in verdict("ros").errors}


def test_wings_are_counted_in_wings_and_tokens(player):
    at = player.add("Anvil")
    player.make("options", "+3 WC", at, 1)
    assert player.row("Anvil").hint == "room for 3 Wings"
    player.make("wings", "Bombers", at, 2)
    bombers = player.choice("wings", "Bombers", at)
    assert (bombers.heading, bombers.most) == ("2 of 3 Wings aboard, in 1 of 2 tokens", 3)
    player.make("wings", "Bombers", at, 1, nth=1)
    assert player.row("Anvil").details == ("+3 WC", "2 Bombers", "1 Bomber")
    assert player.refusal("wings", "Bombers", at, 3).short == "no room"
    player.make("wings", "Bombers", at, 0)
    assert player.row("Anvil").details == ("+3 WC", "1 Bomber")


def test_one_class_of_escorts_gives_way_to_another(player):
    at = player.add("Anvil")
    player.make("escorts", "Tack", at, 2)
    player.make("escorts", "Rivet", player.row("Tack").path, 1)
    assert player.words == ["Anvil with Rivet"]


def test_an_escort_is_added_to_the_squadron_that_can_take_it(player):
    assert "Tack" not in [each.label for each in player.menu("add").choices]
    player.add("Anvil")
    assert player.add("Tack", 2) == player.row("Tack").path
    assert player.words == ["Anvil with 2 x Tack"]


def test_a_replacement_takes_a_ship_s_place_in_a_full_squadron(player):
    at = player.add("Merlin", 3)
    assert player.refusal("mix", "Maul", at, 1) is None
    player.make("mix", "Maul", at, 1)
    assert player.words == ["2 x Merlin with Maul"]


def test_another_class_keeps_the_size_options_and_attached_ships(player):
    at = player.add("Merlin")
    player.make("options", "Beam Primaries", at, 1)
    player.make("mix", "Maul", at, 1)
    player.make("replace", "Kestrel", at)
    assert player.words == ["2 x Kestrel (Beam Primaries) with Maul"]


def test_an_ally_s_ship_makes_the_force_that_suits_it(player):
    for name in ("Bobbin", "Wren", "Spindle", "Rivet"):
        player.add(name)
    assert player.words == [
        "2 x Rivet",
        "Natural Allies: Hawker Industries (2 x Bobbin; 2 x Spindle)",
        "Unaligned Mercenaries: Corsair (2 x Wren)",
    ]
    assert player.refusal("add", "Pebble").short == "not an ally"


def test_the_kind_of_an_allied_force_can_be_changed(player):
    player.add("Wren")
    player.make("move", "Aligned Mercenaries", (0,))
    assert player.words == ["Aligned Mercenaries: Corsair (2 x Wren)"]
    player.make("move", "Allies", player.row("Wren").path)
    assert player.words == ["Allies: Corsair (2 x Wren)"]
    assert len(player.report.fleet.picks[0].picks) == 1


def test_a_force_of_mercenaries_goes_with_its_last_squadron(player):
    player.make("delete", at=player.add("Wren"))
    assert player.report.fleet.picks == ()


def test_a_new_faction_keeps_the_old_one_s_squadrons_as_allies(player):
    player.add("Rivet")
    player.add("Wren")
    player.change_terms(faction="corsair")
    assert player.words == ["2 x Wren", "Allies: Terran (2 x Rivet)"]


@pytest.mark.slow
def test_the_kind_of_fleet_follows_the_faction():
    player = Player(catalogue_in(GAME, outside("battlescribe")), faction="corsair")
    assert player.report.fleet.force == "marauder-fleet"
    player.change_terms(faction="terran", force="marauder-fleet")
    assert player.report.stamped.force == "standard-fleet"


def test_a_fitted_card_shows_the_upgraded_weapons(player):
    at = player.add("Kestrel")
    player.make("options", "Beam Primaries", at, 1)
    player.make("options", '+2" Mv', at, 1)
    sheet = player.system.fitted_card(player.report, at)
    (weapons,) = sheet.tables
    assert [each.label for each in sheet.stats if each.is_changed] == ["Mv"]
    assert weapons.heading == ("Weapon", "Arc", "Band", "1", "2", "3", "4", "Rules")
    assert [weapons.rows[each][0] for each in weapons.changed] == ["Beam"]


def test_a_repair_fills_the_tiers(player):
    player.add("Anvil")
    best = repair(player.report).proposals[0]
    assert (best.edits, best.report.legal) == (3, True)


@pytest.mark.slow
@pytest.mark.parametrize("mfv", ["800", "1200", "2000"])
def test_every_real_ship_is_added_as_a_legal_squadron_under_its_name(mfv):
    catalogue = catalogue_in(GAME, outside("battlescribe"))
    for faction, name in catalogue.faction_names.items():
        player = Player(catalogue, faction=faction, mfv=mfv)
        empty = player.report
        own = [*takewhile(lambda each, name=name: each.heading == name, additions(empty.tree))]
        assert own
        for choice in own:
            player.judge(player.system.apply(empty, choice.edit).fleet)
            rows = [(e.label, e.count, e.points) for e in walk(player.report.outline) if e.card]
            assert rows == [(choice.label, choice.first, choice.first * choice.cost)]
            too_large = {"designation.maximum"} if mfv == "800" else set()
            assert set(player.errors) <= {"tier.minimum", *too_large}, choice.label
