import pytest

from fleetforge.catalogue.catalogue import Catalogue
from fleetforge.fleet import edits
from fleetforge.fleet.model import GameType
from fleetforge.fleet.pricing import Place
from fleetforge.legality.event import Event
from fleetforge.tui.builder.bench import Cursor
from fleetforge.tui.builder.commands import COMMANDS, GROUPS
from fleetforge.tui.builder.offers import Search, Shelf, addition, listed_ships, objection
from support.builder import bench_of, line_of_battle
from support.fleets import fleet, ship
from support.paths import ROOT


def test_undo_and_redo_have_no_limit_and_know_what_is_saved(cards):
    bench = bench_of(line_of_battle(), cards)
    for mfv in range(1, 301):
        bench.apply(bench.fleet.but(mfv=mfv), "MFV")
    for _ in range(301):
        bench.undo()
    assert (bench.fleet, bench.is_unsaved, bench.said) == (
        line_of_battle(),
        False,
        "Nothing to undo",
    )
    bench.redo()
    assert (bench.fleet.mfv, bench.is_unsaved) == (1, True)
    bench.apply(bench.fleet.but(mfv=7), "MFV")
    bench.redo()
    assert bench.fleet.mfv == 7


def test_the_selection_survives_the_loss_of_its_row(cards):
    bench = bench_of(line_of_battle(), cards)
    pickets = Place(0, "escorts", 0)
    bench.cursor = Cursor.at(pickets)
    bench.apply(edits.remove_entry(bench.fleet, pickets), "Removed")
    assert bench.entry.name == "Bastion"
    bench.undo()
    assert bench.entry.name == "Picket"


def test_a_list_is_kept_whole_when_the_cards_have_changed(cards):
    ships = ship("ghost", 2, options=["veil"]), ship("bastion", options=["gone"], notes="mine")
    listed = fleet(*ships, points=999, **{"x-club": 1})
    bench = bench_of(listed, cards)
    assert bench.stamped.but(catalogue=None) == listed
    assert {"card.unknown", "option.unknown"} <= {each.rule for each in bench.report.errors}
    assert not bench.is_unsaved


def test_a_stale_total_is_reported_until_the_first_edit(cards):
    bench = bench_of(line_of_battle(points=500), cards)
    assert [each.rule for each in bench.report.findings] == ["points.declared"]
    bench.apply(bench.fleet.but(name="Other"), "Renamed")
    assert not bench.report.findings


@pytest.mark.parametrize(
    ("card", "changes", "reason"),
    [
        ("aerie", {}, None),
        ("paragon", {}, "over cap"),
        ("aerie", {"mfv": 600}, "over MFV"),
        ("tyrant", {}, "not an ally"),
        ("tyrant", {"game": GameType.OPEN}, None),
        ("aerie", {"mfv": "starter"}, "not in the box"),
        ("picket", {}, None),
        ("augur", {}, "squadron size"),
        ("picket", {"squadrons": ()}, "needs a parent"),
    ],
)
def test_a_ship_is_marked_with_the_limit_that_it_would_break(cards, card, changes, reason):
    against = objection(bench_of(line_of_battle(**changes), cards), cards.cards[card])
    assert (against and against.short) == reason


def test_a_banned_ship_is_marked_under_an_event(cards):
    bench = bench_of(line_of_battle(), cards)
    bench.context.event = Event(name="Open", game="open", mfv=2000, banned=("aerie",))
    assert objection(bench, cards.cards["aerie"]).message.endswith("Aerie is banned at Open.")


def test_escorts_attach_to_a_parent_wherever_the_selection_is(cards):
    bench = bench_of(line_of_battle(), cards)
    bench.cursor = Cursor(2)
    assert addition(bench, cards.cards["picket"]).fleet.squadrons[0].escorts[0].count == 3


@pytest.mark.parametrize(
    ("typed", "shelf", "found"),
    [
        ("3 WARD", Shelf.FACTION, ["warden"]),
        ("heavy cruisers azure", Shelf.FACTION, ["marshal"]),
        ("elusive azure <20", Shelf.ALL, ["gnat"]),
        ("tyrant", Shelf.FACTION, ["tyrant"]),
        ("battleship azure", Shelf.FITS, []),
        ("", Shelf.OWNED, ["dart"]),
    ],
)
def test_searching_and_filtering(cards, typed, shelf, found):
    bench, owned = bench_of(line_of_battle(), cards), {"dart": (4, 6), "warden": (0, 2)}
    assert [each.id for each in listed_ships(bench, shelf, Search.of(typed), owned)] == found


def test_no_key_does_two_things_and_the_manual_has_them_all():
    keys = [key for group in GROUPS.values() for each in group for key in each.keys.split(",")]
    assert len(keys) == len(set(keys))
    manual = (ROOT / "docs" / "building.md").read_text(encoding="utf-8")
    assert [key for key in COMMANDS if f"`{key}`" not in manual] == []


def test_corrected_cards_reprice_the_fleet_and_its_history(cards, tmp_path):
    def with_darts_at(cost):
        azure = cards.factions["azure"]
        azure = azure.but(cards=azure.cards | {"dart": azure.cards["dart"].but(cost=cost)})
        return Catalogue(cards.info.but(name="mine"), [azure], tmp_path)

    bench = bench_of(line_of_battle(), cards)
    bench.reprice(with_darts_at(30), "Corrected")
    assert (bench.report.points, bench.fleet.catalogue.name, bench.is_unsaved) == (
        520,
        "mine",
        True,
    )
    bench.apply(bench.fleet.but(name="Other"), "Renamed")
    bench.reprice(with_darts_at(20), "Corrected")
    bench.undo()
    assert (bench.report.points, bench.fleet.name) == (460, "Third Line")
    bench.undo()
    assert bench.report.points == 490
