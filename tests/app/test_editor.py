import pytest

from fleetforge.app.offers import Search, ShipFilter, offered
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.tui.builder.commands import COMMANDS, GROUPS
from support.builder import bench_of, line_of_battle
from support.fleets import fleet, ship
from support.paths import ROOT


def test_undo_and_redo_have_no_limit_and_know_what_is_saved(cards):
    editor = bench_of(line_of_battle(), cards)
    for mfv in range(1, 301):
        editor.apply(editor.fleet.but(mfv=mfv), "MFV")
    for _ in range(301):
        editor.undo()
    assert (editor.fleet, editor.is_unsaved, editor.said) == (
        line_of_battle(),
        False,
        "Nothing to undo",
    )
    editor.redo()
    assert (editor.fleet.mfv, editor.is_unsaved) == (1, True)
    editor.apply(editor.fleet.but(mfv=7), "MFV")
    editor.redo()
    assert editor.fleet.mfv == 7


def test_the_selection_survives_the_loss_of_its_row(cards):
    editor = bench_of(line_of_battle(), cards)
    editor.cursor = (0, "escorts", 0)
    editor.make(editor.menus()["delete"].choices[0].edit)
    assert editor.model_row.label == "Bastion"
    editor.undo()
    assert editor.model_row.label == "Picket"
    editor.cursor = (2,)
    editor.make(editor.menus()["delete"].choices[0].edit)
    assert editor.cursor == (1,)


def test_a_list_is_kept_whole_when_the_cards_have_changed(cards):
    ships = ship("ghost", 2, options=["veil"]), ship("bastion", options=["gone"], notes="mine")
    listed = fleet(*ships, points=999, **{"x-club": 1})
    editor = bench_of(listed, cards)
    assert editor.stamped.but(catalogue=None) == listed
    assert {"card.unknown", "option.unknown"} <= {each.rule for each in editor.report.errors}
    assert not editor.is_unsaved


def test_a_stale_total_is_reported_until_the_first_edit(cards):
    editor = bench_of(line_of_battle(points=500), cards)
    assert [each.rule for each in editor.report.findings] == ["points.declared"]
    editor.apply(editor.fleet.but(name="Other"), "Renamed")
    assert not editor.report.findings


@pytest.mark.parametrize(
    ("typed", "shelf", "found"),
    [
        ("3 WARD", ShipFilter.FACTION, ["warden"]),
        ("heavy cruisers azure", ShipFilter.FACTION, ["marshal"]),
        ("elusive azure <20", ShipFilter.ALL, ["gnat"]),
        ("tyrant", ShipFilter.FACTION, ["tyrant"]),
        ("battleship azure", ShipFilter.FITS, []),
        ("", ShipFilter.OWNED, ["dart"]),
    ],
)
def test_searching_and_filtering(cards, typed, shelf, found):
    editor, owned = bench_of(line_of_battle(), cards), {"dart": (4, 6), "warden": (0, 2)}
    ships = editor.menus(())["add"].choices
    assert [each.card for each in offered(editor, ships, Search.of(typed), shelf, owned)] == found


def test_no_key_does_two_things_and_the_manual_has_them_all():
    keys = [key for group in GROUPS.values() for each in group for key in each.keys.split(",")]
    assert len(keys) == len(set(keys))
    manual = (ROOT / "docs" / "building.md").read_text(encoding="utf-8")
    assert [key for key in COMMANDS if f"`{key}`" not in manual] == []


def test_corrected_cards_reprice_the_fleet_and_its_history(cards, tmp_path):
    def with_darts_at(cost):
        azure = cards.factions["azure"]
        azure = azure.but(cards=azure.cards | {"dart": azure.cards["dart"].but(cost=cost)})
        return FleetCatalogue(cards.info.but(name="mine"), [azure], tmp_path)

    editor = bench_of(line_of_battle(), cards)
    editor.reprice(with_darts_at(30), "Corrected")
    assert (editor.report.points, editor.fleet.catalogue.name, editor.is_unsaved) == (
        520,
        "mine",
        True,
    )
    editor.apply(editor.fleet.but(name="Other"), "Renamed")
    editor.reprice(with_darts_at(20), "Corrected")
    editor.undo()
    assert (editor.report.points, editor.fleet.name) == (460, "Third Line")
    editor.undo()
    assert editor.report.points == 490
