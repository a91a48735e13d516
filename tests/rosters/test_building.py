"""Building a list of a game that has only its data to go by."""

import pytest

from fleetforge.app.editor import ListEditor
from fleetforge.app.offers import Search, addition
from fleetforge.app.workspace import Workspace
from fleetforge.core.library import open_folder
from fleetforge.core.menus import Edit
from fleetforge.errors import InputError
from fleetforge.rosters.roster import RosterPick
from support.contract import Player, sample_cards
from support.paths import FORMATS_1_1


@pytest.fixture
def player():
    return Player(sample_cards("battlescribe"), faction="Copper League", mfv="300")


def test_the_index_holds_no_wrapper_and_no_fixed_part(player):
    names = {each.name for each in player.catalogue.index.values()}
    assert names >= {"Kettle", "Ladle", "Convoy", "Urn", "Mortar"}
    assert not names & {"Ladles", "Popgun"}


def test_required_choices_take_the_default_or_else_the_cheapest(player):
    for name in ("Kettle", "Ladle", "Convoy"):
        player.add(name)
    assert player.words == ["Kettle (Cannon)", "2 x Ladle", "Convoy with Jug"]
    assert (player.errors, player.report.points) == ([], 170)


def test_a_unit_of_several_models_is_found_by_any_of_them(player):
    found = {name: player.choice("add", name).members for name in ("Convoy", "Kettle")}
    assert {"Urn", "Jug"} <= set(found["Convoy"])
    assert "Mortar" not in found["Kettle"]


@pytest.mark.parametrize("model", ["Urn", "Jug"])
def test_a_unit_is_added_with_the_model_that_was_sought(player, model):
    editor = ListEditor(player.report, Workspace())
    search, convoy = Search.of(model.lower()), player.choice("add", "Convoy")
    assert search.finds(convoy, player.catalogue)
    player.judge(player.system.apply(player.report, addition(editor, convoy, search)).fleet)
    assert player.words == [f"Convoy with {model}"]


def test_a_wrapper_gives_way_to_its_model(player):
    player.add("Ladle", 3)
    (squadron,) = player.report.outline
    assert squadron.is_wrapper
    assert [(each.label, each.count, each.points) for each in squadron.rows] == [("Ladle", 3, 60)]


def test_options_follow_the_number_of_models(player):
    at = player.add("Ladle")
    player.make("options", "Ram", at, 1)
    player.make("size", at=at, number=4)
    assert (player.words, player.report.points) == (["4 x Ladle (Ram)"], 100)


def test_one_model_can_be_fitted_apart_from_the_others(player):
    player.add("Ladle", 3)
    player.make("options", "Ram", player.make("split", at=(0, 0)), 1)
    assert (player.words, player.report.points) == (["Ladle (Ram) with 2 x Ladle"], 65)


def test_a_required_choice_gives_way_to_another(player):
    at = player.add("Kettle")
    assert player.refusal("options", "Mortar", at, 1) is None
    player.make("options", "Mortar", at, 1)
    assert player.said == "Mortar in place of Cannon, for Kettle"
    assert player.words == ["Kettle (Mortar)"]


def test_a_withheld_option_stays_in_the_menu_with_the_reason(player):
    at = player.add("Kettle")
    assert "needs Tall Boiler" in player.refusal("options", "Steam Whistle", at, 1).message
    player.make("options", "Tall Boiler", at, 1)
    assert player.refusal("options", "Steam Whistle", at, 1) is None


def test_what_a_list_still_lacks_is_no_reason_to_refuse(player):
    assert player.refusal("add", "Ladle") is None
    for _ in range(3):
        player.add("Convoy")
    assert player.refusal("add", "Kettle").short == "Line is full"
    player.add("Kettle")
    assert player.refusal("add", "Ladle") is None
    assert player.refusal("add", "Convoy") is not None
    assert player.refusal("delete", at=(0,)) is None


def test_another_faction_s_force_comes_and_goes_with_its_units(player):
    assert player.choice("add", "Tankard").is_foreign
    player.add("Tankard")
    player.add("Kettle")
    assert player.words == ["Kettle (Cannon)", "Flotilla: Pewter Crown (Tankard)"]
    player.make("delete", at=player.row("Tankard").path)
    assert len(player.report.fleet.picks) == 1


def test_changing_the_faction_loses_nothing(player):
    player.add("Kettle")
    player.add("Tankard")
    player.change_terms(faction="Pewter Crown")
    assert player.words == ["Tankard", "Flotilla: Copper League (Kettle (Cannon))"]


@pytest.mark.parametrize(
    ("terms", "words"),
    [({"mfv": "starter"}, "no starter"), ({"mfv": "x"}, "whole"), ({"faction": "Coper"}, "Copper")],
)
def test_bad_terms_are_refused(player, terms, words):
    with pytest.raises(InputError, match=words):
        player.change_terms(**terms)


def test_units_are_named_copied_and_reordered(player):
    player.add("Ladle")
    player.make("rename", at=player.add("Kettle"), text="Old Faithful")
    player.make("up", at=player.make("copy", at=(1,)))
    player.make("up", at=(1,))
    rows = player.report.outline
    assert [each.nickname for each in rows] == [None, None, "Old Faithful"]
    assert player.words == ["Kettle (Cannon)", "2 x Ladle", "Kettle (Cannon)"]
    assert not player.menu("up", (0,)).choices


def test_unknown_names_are_shown_and_can_be_mended(player):
    picks = (RosterPick(card="Ketle", picks=("Tall Boiler", "Flag")),)
    player.judge(player.report.fleet.but(picks=picks))
    assert player.report.outline[0].is_unknown
    assert player.choice("replace", at=(0,)).label == "Kettle"
    player.make("replace", at=(0,))
    assert player.words == ["Kettle (Cannon, Tall Boiler)"]


@pytest.mark.parametrize(
    "edit",
    [
        Edit(action="explode"),
        Edit(action="delete", path=(7,)),
        Edit(action="add", target="copper-league nothing"),
        Edit(action="take", path=(0,), target="nothing"),
        Edit(action="size", path=(3,)),
        Edit(action="move", path=(0,), target="nowhere"),
        Edit(action="up", path=("x",)),
        Edit(action="rename"),
    ],
    ids=lambda each: each.action,
)
def test_an_edit_that_no_menu_offers_is_refused(player, edit):
    player.add("Kettle")
    with pytest.raises(InputError):
        player.system.apply(player.report, edit)


def test_a_fitted_card_marks_what_options_changed(player):
    at = player.add("Kettle")
    for name in ("Tall Boiler", "Mortar", "Steam Whistle"):
        player.make("options", name, at, 1)
    sheet = player.system.fitted_card(player.report, at)
    assert [each[:3] for each in sheet.stats] == [("Speed", '8"', True), ("Hull", "8", False)]
    assert (sheet.tables[0].rows, sheet.tables[0].changed) == ((("Mortar", '24"', "2"),), {0})
    assert sheet.rules == (("Shrill", 'Friends within 6" hear it first.'),)
    assert (sheet.cost, sheet.boxes) == (135, (("Hull", 8),))


def test_a_printed_card_says_what_each_option_does(player):
    sheet = player.system.card(player.catalogue, "kettle")
    assert not any(each.is_changed for each in sheet.stats)
    assert ("Tall Boiler", 'Speed 7" → 8"', "+10") in sheet.options[0].rows
    assert sheet.options[1].heading[0] == "Main gun, exactly 1"


def test_a_player_names_and_prices_an_open_card():
    player = Player(open_folder(FORMATS_1_1 / "paper-boats" / "cards"))
    at = player.add("Passenger")
    player.make("price", at=at, text="12.5")
    player.make("rename", at=at, text="Beetle")
    assert (player.words, player.report.points) == (["Beetle"], 12.5)
    for typed in ("nan", "1e99", "a few"):
        with pytest.raises(InputError, match="no number of points"):
            player.make("price", at=at, text=typed)
