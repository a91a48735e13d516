import json

import pytest

from fleetforge.systems.firestorm15.advice.fix import fix
from fleetforge.systems.firestorm15.advice.search.search_space import MODEL_RULES, SQUADRON_RULES
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.event import FleetEvent
from fleetforge.systems.firestorm15.rules.report import RULES, check
from support.adviser import SKELETON, cards_in
from support.fleets import conformance_list, fleet, ship, squadron
from support.paths import CONFORMANCE

EXPECTED = json.loads((CONFORMANCE / "expected.json").read_text(encoding="utf-8"))
BOMBERS = [{"type": "bomber", "wings": 4}]


def summaries(advice):
    return [each.summary for each in advice.proposals]


def azure(*squadrons, game="tournament", **rest):
    return fleet(*squadrons, game=game, faction="azure", **rest)


@pytest.mark.parametrize("name", [each for each in EXPECTED if each != "unknown-faction.toml"])
def test_every_conformance_list_is_legal_or_has_a_proven_repair(name, cards):
    given = conformance_list(name.removesuffix(".toml"))
    advice = fix(check(given, cards))
    assert bool(advice.proposals) == bool(EXPECTED[name]["errors"])
    assert advice.proven
    assert not advice.remarks
    assert len({each.edits for each in advice.proposals}) <= 1
    assert len({each.report.seal for each in advice.offered}) == len(advice.offered)
    for each in advice.offered:
        after = each.fleet
        assert check(after, cards).legal
        assert (after.game, after.mfv, after.faction) == (given.game, given.mfv, given.faction)


def test_the_search_knows_of_every_rule():
    of_the_fleet = {"fleet.empty", "faction.unknown", "event.admiral", "admiral.duplicate"}
    of_the_fleet |= {"minimum.small", "minimum.medium", "minimum.large", "starter.contents"}
    caps = {"points.limit", "friendly.size-cap", "tournament.designation-cap", "tournament.allies"}
    errors = {each.id for each in RULES if each.severity == "error"}
    assert errors == MODEL_RULES | SQUADRON_RULES | of_the_fleet | caps


@pytest.mark.parametrize(
    ("name", "best"),
    [
        ("squadron-under", "Add one Warden to squadron 2: 350, legal"),
        ("mixed-lowest-max", "Move the Marshal to a new squadron: 265, legal"),
        ("mixed-small", "Move two Darts from squadron 1 to a new squadron: 80, legal"),
        ("option-unknown", 'Drop "shield" from each Warden in squadron 1: 120, legal'),
        ("wings-no-hangar", "Add Hangar Bay to the Bastion: 190, legal"),
        ("wings-flight-of-seven", "Move one Bomber Wing to a new Flight on the Aerie: 150, legal"),
        ("tournament-foreign", "Drop squadron 4 (2 x Thorn): 350, legal"),
        ("escort-not-minimum", "Add two Darts as a new squadron: 410, legal"),
        ("mixed-factions", "Replace the Reed with one Warden: 120, legal"),
        ("admiral-on-cruiser", "Drop the Star Admiral from the Lancer: 120, legal"),
    ],
)
def test_the_best_repair_in_players_words(name, best, cards):
    assert summaries(fix(check(conformance_list(name), cards)))[0] == best


def test_ties_go_to_the_most_points_kept(cards):
    given = fleet(ship("aerie", flights=BOMBERS), ship("dart", 3), ship("warden", 3), mfv=388)
    assert summaries(fix(check(given, cards))) == [
        "Drop one Bomber Wing from the Aerie: 385, legal",
        "Drop one Dart from squadron 2: 365, legal",
        "Drop one Warden from squadron 3: 330, legal",
    ]


def test_points_added_are_not_points_kept(cards):
    best = fix(check(conformance_list("wings-three-flights"), cards)).proposals[0]
    assert (best.edits, best.report.points) == (2, 135)


def test_one_move_mends_two_squadrons(cards):
    advice = fix(check(fleet(ship("dart", 7), ship("dart", 1)), cards))
    assert summaries(advice) == ["Move one Dart from squadron 1 to squadron 2: 200, legal"]


def test_one_move_mends_a_squadron_and_replaces_a_dropped_parent(cards):
    overloaded = ship("bastion", flights=[{"type": "bomber", "wings": 7}])
    given = fleet(
        squadron(overloaded, escorts=[ship("picket", 3)]), squadron(ship("talon"), ship("aerie"))
    )
    advice = fix(check(given, cards))
    assert (advice.proposals[0].edits, advice.proven) == (2, True)


def test_a_wing_moves_to_another_pool_rather_than_go(cards):
    given = azure(*SKELETON, ship("aerie", flights=BOMBERS), ship("citadel"))
    event = FleetEvent(name="Cup", game="tournament", mfv=1000, max_percent={"carrier": 13})
    best = fix(check(given, cards, event)).proposals[0]
    assert best.steps == ("Move one Bomber Wing from the Aerie to the Citadel",)


def test_an_events_faults_are_mended_together(cards):
    event = FleetEvent(
        name="Cup", game="friendly", mfv=800, banned=["bastion"], require_admiral=True
    )
    best = fix(check(azure(*SKELETON, ship("aerie")), cards, event)).proposals[0]
    assert best.steps == ("Drop the Bastion", "Add the Star Admiral to the Aerie")
    assert best.fleet.game == "tournament"


def test_a_gentler_repair_is_offered_beside_the_smallest(cards):
    advice = fix(check(conformance_list("tournament-wings-count"), cards))
    assert summaries(advice) == ["Drop one Aerie from squadron 4: 475, legal"]
    assert advice.gentler.steps == ("Drop one Bomber Wing from each Aerie in squadron 4",)


def test_a_misspelt_card_can_be_respelt(cards):
    advice = fix(check(conformance_list("unknown-card"), cards))
    assert advice.offered[0].summary == 'Change "wardan" to Warden: 350, legal'


def test_two_letters_swapped_in_a_short_name_are_a_slip(cards):
    assert fix(check(fleet(ship("drat", 2)), cards)).respelt.steps == ('Change "drat" to Dart',)


def test_respelling_covers_options_and_goes_on_to_the_other_faults(cards):
    given = fleet(ship("bastoin", options=["shild"], notes="mine"), ship("dart", 7))
    first = fix(check(given, cards)).offered[0]
    assert first.steps == (
        'Change "bastoin" to Bastion',
        'Change "shild" to Extra Shield',
        "Drop one Dart from squadron 2",
    )
    assert (first.report.points, first.fleet.squadrons[0].ships[0].notes) == (345, "mine")


@pytest.mark.parametrize(
    "slip",
    [
        ship("dragon"),
        ship("bastion", options=["sails"]),
        ship("bastion", options=["shield", "shild"]),
    ],
    ids=["far card", "far option", "must go anyway"],
)
def test_no_respelling_that_is_a_wild_guess_or_in_vain(slip, cards):
    advice = fix(check(fleet(slip, ship("dart", 2)), cards))
    assert advice.proposals
    assert advice.respelt is None


def test_a_gentler_repair_may_drop_one_model_to_spare_another(cards):
    carrier = ship("aerie", flights=[*BOMBERS, {"type": "fighter", "wings": 6}])
    given = fleet(carrier, ship("lancer", 3), ship("dart", 2), mfv=445)
    advice = fix(check(given, cards))
    assert advice.proposals[0].steps[0] == "Drop the Aerie"
    assert cards_in(advice.gentler.report) == {"aerie": 1, "lancer": 2, "dart": 2}
    assert (advice.gentler.edits, advice.gentler.report.points) == (3, 445)


def test_a_ship_swapped_for_its_like_is_called_bare(cards):
    given = azure(ship("bastion", flights=[{"type": "bomber", "wings": 6}]), *SKELETON[1:])
    advice = fix(check(given, cards), {"bastion": 1, "warden": 2, "dart": 2})
    assert advice.proposals[0].steps == ("Replace the Bastion with one bare Bastion",)
    assert cards_in(advice.gentler.report)["bastion"] == 1


def test_names_and_notes_survive(cards):
    flights = [{"type": "bomber", "wings": 5, "notes": "red"}, {"type": "bomber", "wings": 4}]
    carrier = squadron(ship("Aerie", flights=flights, notes="painted"), name="Nest", notes="left")
    after = fix(check(fleet(carrier, name="Mine", points=160), cards)).proposals[0].fleet
    (nest,) = after.squadrons
    assert (after.name, after.points, nest.name, nest.notes) == ("Mine", 155, "Nest", "left")
    assert (nest.ships[0].notes, nest.ships[0].flights[0].notes) == ("painted", "red")


def test_a_legal_list_is_brought_within_a_collection(cards):
    report = check(azure(*SKELETON), cards)
    advice = fix(report, {"bastion": 1, "warden": 1, "herald": 1, "dart": 6})
    assert advice.faults == ("The collection has 1 Warden; the list has 2.",)
    assert cards_in(advice.proposals[0].report) == {
        "bastion": 1,
        "warden": 1,
        "herald": 1,
        "dart": 2,
    }


@pytest.mark.parametrize(
    ("given", "terms", "owned", "reason"),
    [
        (azure(*SKELETON, game="friendly", mfv=138), {}, None, "Medium models may cost 69"),
        (fleet(ship("dart", 2), mfv=20), {}, None, "the MFV is 20 and 2 x Gnat costs 30"),
        (azure(*SKELETON), {}, {"bastion": 1, "dart": 6}, "the collection has too few models"),
        (azure(*SKELETON), {"banned": ["dart", "gnat"]}, None, "Dart is banned"),
        (azure(*SKELETON), {"factions": ["jade"]}, None, "Cup admits only Jade Clans"),
        (fleet(*SKELETON, game="friendly"), {}, None, "must name its faction"),
        (fleet(*SKELETON, mfv="starter", faction="jade"), {}, None, "has no starter box"),
        (azure(*SKELETON, mfv="starter"), {}, {"gnat": 4}, "box and the collection share too few"),
    ],
)
def test_without_a_legal_list_it_names_the_limits(given, terms, owned, reason, cards):
    event = FleetEvent(name="Cup", game=given.game, mfv=given.mfv, **terms) if terms else None
    advice = fix(check(given, cards, event), owned)
    assert not advice.proposals
    assert advice.remarks[0].startswith("No legal list exists")
    assert reason in " ".join(advice.remarks)


def test_minimums_that_fit_alone_but_not_together(cards):
    report = check(azure(*SKELETON, game="friendly", mfv=144), cards)
    owned = {"hauler": 1, "herald": 1, "dart": 2}
    assert fix(report, owned).remarks[1].endswith("cost 165 together, but the MFV is 144.")


def test_an_option_that_lowers_the_cost_can_be_the_repair(cards):
    faction = cards.factions["azure"]
    card = faction.cards["bastion"]
    group = card.option_groups[1]
    hulk = group.but(options=(group.options[0].but(name="Hulk", cost=-30),))
    cheap = FleetCatalogue(
        cards.info, [faction.but(cards={"bastion": card.but(option_groups=(hulk,))})]
    )
    advice = fix(check(fleet(ship("bastion"), mfv=160), cheap))
    assert summaries(advice) == ["Add Hulk to the Bastion: 150, legal"]


def test_a_search_cut_short_says_so_and_is_still_legal(cards):
    report = check(azure(*SKELETON, ship("dart", 9), ship("warden", 7), ship("gnat", 3)), cards)
    hurried = fix(report, work=300)
    assert not hurried.proven
    assert hurried.remarks[0].startswith("Not proven smallest")
    assert hurried.proposals[0].report.legal
    assert fix(report).proposals[0].edits < hurried.proposals[0].edits


def test_a_whole_fleet_typed_as_one_squadron_is_sorted_out(cards):
    everything = [ship(key, each.card.squadron.min) for key, each in cards.cards.items()]
    report = check(fleet(squadron(*everything), mfv=5000), cards)
    assert fix(report).proposals[0].report.points > 0.9 * report.points


def test_a_repair_too_long_to_search_ends(cards):
    advice = fix(check(fleet(*[ship("dart")] * 450, mfv=100_000), cards), work=20_000)
    assert advice.proposals[0].report.legal
    assert not advice.proven


def test_a_vast_list_still_gets_a_repair(cards):
    event = FleetEvent(name="Cup", game="tournament", mfv=800, require_admiral=True)
    advice = fix(check(azure(*[ship("dart", 100)] * 9, ship("warden", 3)), cards, event))
    assert advice.proposals[0].report.legal
    assert cards_in(advice.proposals[0].report)["warden"] >= 3


def test_dropping_two_wings_is_offered_where_one_edit_would_cost_more(house):
    wings = [{"type": "bomber", "wings": 4}, {"type": "fighter", "wings": 4}]
    carrier = ship("zenith", admiral=True, flights=wings)
    report = check(fleet(carrier, ship("sentinel", 3), ship("pilgrim", 4)), house)
    advice = fix(check(report.fleet.but(mfv=report.points - 10), house))
    assert (advice.gentler.edits, advice.gentler.report.points) == (2, report.points - 10)


def test_dropping_two_wings_is_offered_beside_dropping_an_option(house):
    dear = max(house.cards["zenith"].card.options, key=lambda each: each.cost)
    carrier = ship(
        "zenith", admiral=True, options=[dear.id], flights=[{"type": "bomber", "wings": 4}]
    )
    report = check(fleet(carrier, ship("sentinel", 3)), house)
    advice = fix(check(report.fleet.but(mfv=report.points - 10), house))
    assert dear.cost > 10
    assert [each.report.points for each in (advice.proposals[0], advice.gentler)] == [
        report.points - dear.cost,
        report.points - 10,
    ]
