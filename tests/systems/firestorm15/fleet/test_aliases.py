"""Several classes may be aliases of one card. The one that the player chose is shown and kept."""

import pytest

import fleetforge
from fleetforge.app.offers import Search, addition, offered
from fleetforge.core.context import Context
from fleetforge.organiser.worded_waivers import describes
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.engine.forces import force_of
from fleetforge.systems.firestorm15.fleet.switching import switched
from support.builder import bench_of, line_of_battle
from support.fleets import fleet, ship, squadron
from support.typed import read


@pytest.fixture(scope="module")
def kin(cards):
    """The conformance cards, in which a Warden is also a Beadle and a Verger."""
    azure = cards.factions["azure"]
    warden = azure.cards["warden"].but(aliases=("Beadle", "Verger"))
    azure = azure.but(cards=azure.cards | {"warden": warden})
    return FleetCatalogue(cards.info, (cards.factions | {"azure": azure}).values())


def checked(listed, catalogue):
    return Context(catalogue=catalogue).check(listed)


def with_cruisers(*ships):
    whole = line_of_battle()
    flag, _, darts = whole.squadrons
    return whole.but(squadrons=(flag, *fleet(squadron(*ships)).squadrons, darts))


def cruisers(report):
    return [(each.name, each.count) for each in report.priced.known if each.card_name == "Warden"]


def test_a_card_given_by_an_alias_is_saved_with_it_and_has_the_same_seal(kin):
    report, plain = (checked(with_cruisers(ship(x, 2)), kin) for x in ("beadle", "warden"))
    saved = report.stamped.squadrons[1].ships[0]
    assert (saved.card, saved.alias, report.seal) == ("warden", "Beadle", plain.seal)
    assert force_of(report).squadrons[1].ships[0].profile.name == "Beadle"
    assert "alias" not in fleetforge.export(plain, "toml")


@pytest.mark.parametrize("form", ["toml", "session", "text", "markdown", "code"])
def test_the_class_survives_each_export(kin, form, tmp_path):
    report = checked(with_cruisers(ship("Beadle"), ship("Verger"), ship("Warden")), kin)
    path = tmp_path / {"toml": "list.toml", "session": "list.json"}.get(form, "list.txt")
    path.write_text(fleetforge.export(report, form), encoding="utf-8")
    again = fleetforge.check(path, cards=kin)
    assert cruisers(again) == [("Beadle", 1), ("Verger", 1), ("Warden", 1)]


def test_a_typed_class_is_kept_in_the_plural_too(kin):
    typed = read("Azure, Open, 800\n2 beadles\n\n2 x VERGER\n\n2 Wardens", kin).report.fleet
    assert [each.alias for each in typed.entries()] == ["Beadle", "Verger", None]


def test_a_finding_names_the_class_and_a_waiver_holds_under_any(kin):
    (error,), (plain,) = (checked(with_cruisers(ship(x)), kin).errors for x in ("Beadle", "warden"))
    assert "Beadle squadrons need" in error.message
    assert error.key == plain.key
    assert describes(plain.message, error)


def test_a_repair_adds_a_ship_of_the_same_class(kin):
    repair = fleetforge.fix(checked(with_cruisers(ship("Verger")), kin)).proposals[0]
    assert cruisers(repair.report) == [("Verger", 2)]
    assert "Verger" in repair.steps[0]


@pytest.mark.parametrize(
    ("typed", "name"), [("verg", "Verger"), ("2 beadles cruiser", "Beadle"), ("ward", "Warden")]
)
def test_the_builder_adds_the_class_that_was_sought(kin, typed, name):
    editor, search = bench_of(fleet(faction="azure"), kin), Search.of(typed)
    found = offered(editor, editor.menus(())["add"].choices, search)
    editor.make(addition(editor, search.best(found, kin), search))
    assert cruisers(editor.report) == [(name, 2)]
    others = editor.menus((0,))["replace"].choices
    editor.make(next(each.edit for each in others if each.label == "Beadle"))
    assert cruisers(editor.report) == [("Beadle", 2)]


def test_a_class_with_its_own_card_in_one_catalogue_keeps_its_name_in_another(cards, kin):
    azure = cards.factions["azure"]
    own = azure.but(cards=azure.cards | {"beadle": azure.cards["warden"].but(name="Beadle")})
    apart = FleetCatalogue(cards.info, (cards.factions | {"azure": own}).values())
    there = checked(switched(checked(with_cruisers(ship("beadle", 2)), apart).priced, kin), kin)
    assert cruisers(there) == [("Beadle", 2)]
    back = switched(there.priced, apart).squadrons[1].ships[0]
    assert (back.card, back.alias) == ("beadle", None)
