"""What the conformance lists leave open: the wording of findings, and the edges of the rulings."""

import pytest

from fleetforge.core.figures import Figures
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.rules.report import RULES, check
from support.fleets import conformance_list, fleet, ship, squadron
from support.paths import ROOT

CORE = (ship("bastion", admiral=True), ship("warden", 2), ship("dart", 2))


def tournament(*more, **rest):
    return fleet(*CORE, *more, **{"game": "tournament", "faction": "azure"} | rest)


def ids(report):
    return {each.rule for each in report.findings}


def bombers(wings):
    return {"type": "bomber", "wings": wings}


def test_a_cap_finding_gives_the_numbers_and_the_cut(cards):
    report = check(tournament(ship("aerie", 2, flights=[bombers(2)])), cards)
    [finding] = report.findings
    assert finding.message == "Carriers cost 250; 30% of 800 allows 240. Cut 10."


def test_a_squadron_finding_names_its_squadron(cards):
    [finding] = check(tournament(squadron(ship("dart", 8), name="Screen")), cards).findings
    assert finding.squadron == 4
    assert finding.message == (
        "Squadron 4 (Screen): has 8 models; Dart squadrons hold at most 6. Remove 2."
    )


def test_caps_are_whole_numbers_and_a_share_of_the_mfv_not_of_what_is_spent(cards):
    allowed = {cap.pool: cap.allowed for cap in check(tournament(), cards).caps}
    assert allowed["destroyer"] == 232  # 0.29 * 800 is 231.99... in floating point
    assert allowed["battleship"] == 320
    assert allowed["battle-carrier"] == allowed["carrier"] == 240
    odd = {cap.pool: cap.allowed for cap in check(tournament(mfv=799), cards).caps}
    assert odd["destroyer"] == 231


def test_one_run_shows_every_fault_errors_first(cards):
    faulty = fleet(ship("bastion"), ship("dart", 7), ship("picket"), game="friendly", mfv=300)
    report = check(faulty.but(faction="azure"), cards)
    assert ids(report) == {
        *("points.limit", "friendly.size-cap", "minimum.medium"),
        *("squadron.size", "escort.unattached", "admiral.missing"),
    }
    assert report.findings[-1].rule == "admiral.missing"


def test_an_unknown_ship_costs_nothing_counts_toward_size_and_silences_guesses(cards):
    unknown = squadron(ship("bastoin", flights=[bombers(2)]), escorts=[ship("picket")])
    report = check(fleet(unknown, game="tournament", faction="azure", points=999), cards)
    assert (report.points, ids(report)) == (20, {"card.unknown"})
    assert "Did you mean Bastion?" in report.findings[0].message
    crowded = fleet(squadron(ship("warden", 4), ship("nothing")))
    assert ids(check(crowded, cards)) == {"card.unknown", "squadron.size"}


def test_an_unknown_escort_does_not_silence_the_minimums(cards):
    escorted = squadron(ship("bastion", admiral=True), escorts=[ship("nothing")])
    report = check(fleet(escorted, game="friendly", faction="azure"), cards)
    assert ids(report) == {"card.unknown", "minimum.small", "minimum.medium"}


@pytest.mark.parametrize(
    "terms", [{"game": "friendly"}, {"game": "tournament"}, {"mfv": "starter"}]
)
def test_a_game_that_needs_a_faction_says_only_that(terms, cards):
    assert ids(check(fleet(ship("dart", 2), **terms), cards)) == {"faction.unknown"}


def test_the_size_cap_needs_no_faction(cards):
    report = check(fleet(ship("dart", 6), game="friendly", mfv=200, faction="nobody"), cards)
    assert ids(report) == {"faction.unknown", "friendly.size-cap"}


def test_a_faction_without_a_box_has_an_empty_one(cards):
    report = check(fleet(ship("moth", 2), mfv="starter", faction="jade"), cards)
    assert ids(report) == {"starter.contents"}
    assert report.caps == ()


def test_allies_count_toward_the_designation_caps(cards):
    report = check(tournament(ship("lotus")), cards)
    assert [each.message for each in report.findings] == [
        "Battleships cost 350; 40% of 800 allows 320. Cut 30."
    ]


def test_the_highest_minimum_of_a_mixed_squadron_holds(cards):
    assert ids(check(fleet(squadron(ship("marshal"), ship("warden"))), cards)) == set()
    azure = cards.factions["azure"]
    warden = azure.cards["warden"]
    strict = azure.but(
        cards=azure.cards | {"warden": warden.but(squadron=warden.squadron.but(min=3))}
    )
    report = check(
        fleet(squadron(ship("marshal"), ship("warden"))), FleetCatalogue(cards.info, [strict])
    )
    assert ids(report) == {"squadron.size"}


def test_one_card_under_two_spellings_is_not_a_mixed_squadron(cards):
    assert check(fleet(squadron(ship("DART"), ship("Dart"))), cards).findings == ()


def test_an_unknown_option_costs_nothing_and_fills_no_pick(cards):
    options = ["shield", "hangar", "jacuzzi", "jacuzzi"]
    report = check(fleet(ship("bastion", admiral=True, options=options)), cards)
    assert (report.points, [each.rule for each in report.findings]) == (200, ["option.unknown"])


def test_a_group_within_another_uses_up_its_picks(cards):
    azure = cards.factions["azure"]
    bastion = azure.cards["bastion"]
    hardpoints, upgrades = bastion.option_groups
    nested = bastion.but(option_groups=(hardpoints, upgrades.but(within="Hardpoints")))
    laden = fleet(ship("bastion", admiral=True, options=["shield", "hangar", "veterans"]))
    assert check(laden, cards).legal
    changed = FleetCatalogue(cards.info, [azure.but(cards={"bastion": nested})])
    assert ids(check(laden, changed)) == {"option.limit"}


@pytest.mark.parametrize(
    ("ships", "core"),
    [
        ([ship("dart", 2), ship("thorn", 2)], "crimson"),
        ([ship("saber", 2), ship("warden", 2)], "crimson"),
        ([ship("warden", 2), ship("saber", 2)], "azure"),
    ],
)
def test_an_open_lists_core_fleet_has_most_points_and_comes_first_on_a_tie(ships, core, cards):
    assert check(fleet(*ships, faction="jade"), cards).core_fleet.id == core


@pytest.mark.parametrize(
    ("named", "differs"),
    [
        ({"name": "Conformance", "version": "1"}, False),
        ({"name": "conformance"}, False),
        ({"name": "conformance", "version": "2"}, True),
        ({"name": "house", "version": "1"}, True),
    ],
)
def test_another_catalogue_is_a_warning(named, differs, cards):
    report = check(tournament(catalogue=named), cards)
    assert report.legal
    assert ids(report) == ({"catalogue.differs"} if differs else set())


def test_a_verdict_says_whose_figures_it_rests_on(cards):
    azure = cards.factions["azure"]
    printed = azure.cards | {"dart": azure.cards["dart"].but(figures=Figures.PRINTED)}
    mixed = FleetCatalogue(cards.info.but(figures=Figures.HOUSE), [azure.but(cards=printed)])
    assert check(tournament(), mixed).provenance.summary == (
        "house values for 2 of 3 cards and the percentages; printed figures for 1 of 3 cards"
    )
    assert (
        check(fleet(ship("warden", 2), ship("kite", 2)), mixed).provenance.summary
        == "house values for 2 of 2 cards"
    )
    assert check(conformance_list("empty"), mixed).provenance.summary.startswith("house values")


def test_the_manual_states_every_rule():
    manual = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    assert [each.id for each in RULES if f"`{each.id}`" not in manual] == []
