import json

import pytest

from fleetforge.core.context import Context
from fleetforge.reading.loading import load
from support.contract import catalogue_in
from support.paths import outside
from support.star_wars import FLAGSHIP, ID, OBJECTIVES, errors, judge, many, ship

ANVIL, MALLET, TACK = "anvil-star-destroyer", "mallet-cruiser", "tack-corvette"
BARGE, MOUNTAIN, OAK = "barge-tenders", "mountain-dreadnought", "admiral-oak"
ACES = ["birch", "cedar", "elm", "fir"]


def beside(*picks):
    return [FLAGSHIP, *picks]


# A rule, a list that breaks only it, and the nearest one that is legal.
CASES = [
    ("card.unknown", beside(ship(TACK, "wizard")), beside(ship(TACK, "purser"))),
    ("points.limit", beside(many(7, TACK), "beetle-squadron"), beside(many(7, TACK))),
    ("faction.card", beside(ship(TACK, "sedge")), beside(ship(TACK, "pilot-fish"))),
    ("faction.card", beside("swift-squadron"), beside("gnat-squadron")),
    ("faction.card", beside("heron-mark-i"), beside(TACK)),
    ("commander.missing", [ANVIL], beside()),
    ("commander.duplicate", beside(ship(TACK, "lord-ash-commander")), beside(TACK)),
    ("commander.flotilla", [ANVIL, ship(BARGE, OAK)], [ship(TACK, OAK), BARGE]),
    (
        "squadrons.points",
        beside(many(15, "beetle-squadron")),
        beside(many(8, "gnat-squadron"), many(6, "beetle-squadron")),
    ),
    ("squadrons.aces", beside(*ACES, "lord-ash-squadron"), beside(*ACES, "red-gnats")),
    ("flotillas.limit", beside(many(2, BARGE), BARGE), beside(many(2, BARGE))),
    ("unique.name", beside(many(2, "birch")), beside(many(2, "gnat-squadron"))),
    ("unique.name", beside("cedar", "damson"), beside("cedar", "elm")),
    (
        "unique.name",
        beside(ship(TACK, "lord-ash-officer"), "lord-ash-squadron"),
        beside(ship(TACK, "lord-ash-officer")),
    ),
    (
        "unique.name",
        beside(ship(TACK, "pilot-fish", count=2)),
        beside(ship(TACK, "purser", count=2)),
    ),
    ("upgrade.slot", beside(ship(TACK, "long-boats")), beside(ship(MALLET, "long-boats"))),
    (
        "upgrade.slot",
        beside(ship(TACK, "purser", "pilot-fish")),
        beside(ship(ANVIL, "purser", "pilot-fish")),
    ),
    ("upgrade.slot", beside(ship(TACK, "press-gang")), beside(ship(MALLET, "press-gang"))),
    (
        "upgrade.slot",
        beside(ship(MALLET, "press-gang", "long-boats")),
        beside(ship(MALLET, "gun-crew", "long-boats")),
    ),
    ("upgrade.slot", beside(ship(ANVIL, "close-up")), beside(ship(ANVIL, "close-up", "chimaera"))),
    (
        "upgrade.slot",
        beside(ship(MALLET, "sandbags")),
        beside(ship(MALLET, "sandbags", "minister-tua")),
    ),
    (
        "upgrade.duplicate",
        beside(ship(ANVIL, "purser", "purser")),
        beside(ship(ANVIL, "purser"), ship(TACK, "purser")),
    ),
    ("upgrade.duplicate", beside(ship(ANVIL, many(2, "long-nines"))), beside(ANVIL)),
    (
        "upgrade.modification",
        [ship(ANVIL, OAK, "long-nines", "flag-bridge")],
        [ship(ANVIL, OAK, "carronades", "flag-bridge")],
    ),
    ("upgrade.title", beside(ship(TACK, "sledge")), beside(ship(MALLET, "sledge"))),
    ("upgrade.title", beside(ship(TACK, "brad", "radiant-vii")), beside(ship(TACK, "brad"))),
    *(
        ("upgrade.restriction", beside(wrong), beside(right))
        for wrong, right in [
            (ship(ANVIL, "disposable-capacitors"), ship(MALLET, "disposable-capacitors")),
            (ship(ANVIL, "clone-gunners"), ship(MALLET, "clone-gunners")),
            (ship(ANVIL, "minister-tua"), ship(TACK, "minister-tua")),
            (ship(MOUNTAIN, "minister-tua"), ship(MOUNTAIN, "purser")),
            (ship(MALLET, "chimaera"), ship(ANVIL, "chimaera")),
            (ship(TACK, "radiant-vii", "carronades"), ship(TACK, "radiant-vii", "sandbags")),
            (
                ship(MALLET, "seventh-fleet-star-destroyer"),
                ship(ANVIL, "seventh-fleet-star-destroyer", count=2),
            ),
        ]
    ),
    (
        "upgrade.restriction",
        beside(ship(MALLET, "flag-bridge")),
        [ship(MALLET, OAK, "flag-bridge")],
    ),
]


@pytest.mark.parametrize(("rule", "illegal", "legal"), CASES)
def test_a_rule_refuses_one_list_and_passes_its_neighbour(rule, illegal, legal):
    assert errors(*illegal) == [rule]
    assert judge(*legal).findings == ()


def test_an_empty_list_has_only_that_fault():
    assert errors(objectives=()) == ["fleet.empty"]


def test_a_name_that_a_title_needs_is_a_whole_word():
    assert errors(ship("heron-mark-i", "general-reed", "amity"), faction="rebel") == []
    assert errors(ship("heron-mark-ii", "general-reed", "amity"), faction="rebel") == [
        "upgrade.restriction"
    ]


def test_chimaera_goes_by_the_printed_bar():
    assert errors(ship(ANVIL, OAK, "flag-bridge", "chimaera")) == []


@pytest.mark.parametrize(
    "chosen", [(), OBJECTIVES[:2], (*OBJECTIVES, "siege"), (*OBJECTIVES, "long-haul")]
)
def test_wrong_objectives_are_an_error_but_in_a_casual_game(chosen):
    assert errors(FLAGSHIP, objectives=chosen) == ["objectives.choice"]
    casual = judge(FLAGSHIP, objectives=chosen, game="casual")
    assert (casual.legal, [each.rule for each in casual.warnings]) == (True, ["objectives.choice"])


@pytest.mark.parametrize(
    ("terms", "limits"),
    [
        ({"game": None}, (400, 134, 4, None)),
        ({"game": "casual", "mfv": 299}, (299, 100, 2, None)),
        ({"game": "tournament"}, (400, 134, 4, 2)),
        ({"game": "task-force"}, (200, 67, 2, 1)),
        ({"game": "sector-fleet", "mfv": 650}, (650, 162, 6, 3)),
        ({"event": {"mfv": 600}}, (600, 200, 6, 2)),
        (
            {"event": {"limits": {"squadron_points": 90, "aces": 1, "flotillas": 0}}},
            (400, 90, 1, 0),
        ),
        (
            {"event": {"limits": {"squadron_percent": 10, "points_per_ace": 200, "flotillas": -1}}},
            (400, 40, 2, None),
        ),
    ],
)
def test_the_limits_of_a_game_type_or_an_event(terms, limits):
    report = judge(FLAGSHIP, **terms)
    most = {each.id: each.most for each in report.gauges}
    assert tuple(most[each] for each in ("points", "squadrons", "aces", "flotillas")) == limits
    assert report.findings == ()


def test_an_unusual_limit_is_only_a_warning():
    report = judge(FLAGSHIP, game="sector-fleet", mfv=400)
    assert (report.legal, [each.rule for each in report.warnings]) == (True, ["game.limit"])


def test_an_event_bans_one_card_or_all_that_bear_a_name():
    fleet = beside(ship(TACK, "lord-ash-officer"))
    assert errors(*fleet, event={"banned": ["Lord Ash"]}) == ["event.banned"]
    assert errors(*fleet, event={"banned": ["lord-ash-commander"]}) == []


def test_an_event_can_do_without_objectives():
    assert errors(FLAGSHIP, objectives=(), event={"limits": {"require_objectives": 0}}) == []


def test_a_finding_leads_to_its_card_and_gives_its_figures():
    (found,) = judge(FLAGSHIP, ship(MALLET, "long-boats", "press-gang")).errors
    assert (found.squadron, found.path) == (2, (1, 1))
    assert found.facts == {
        "card": "Press Gang", "slot": "Offensive Retrofit", "count": 2, "limit": 1, "over": 1
    }  # fmt: skip


def test_the_bid_is_what_is_left():
    assert {each.id: each.used for each in judge(FLAGSHIP).gauges}["bid"] == 280


def test_a_list_without_a_faction_has_that_of_its_first_ship():
    report = judge(ship("heron-mark-i", "general-reed"), faction=None)
    assert (report.faction.id, report.errors) == ("rebel", [])


@pytest.mark.slow
def test_the_conformance_lists_give_their_points_and_errors():
    context = Context(catalogue_in(ID, outside("data/star-wars-armada")), None, "tournament", 400)
    folder = outside("conformance/star-wars")
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    reports = {name: load(folder / name, context).report for name in expected}
    assert expected == {
        name: {"points": report.points, "errors": sorted({each.rule for each in report.errors})}
        for name, report in reports.items()
    }
