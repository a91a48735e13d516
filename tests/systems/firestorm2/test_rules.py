"""The 2nd edition's rules, on invented ships. Each has a legal and an illegal case."""

import json

import pytest

from fleetforge.core.context import Context
from fleetforge.core.system import system_of
from fleetforge.reading.loading import load, load_text
from fleetforge.rosters.battlescribe.sources import in_folder
from fleetforge.rosters.roster import Roster, RosterEvent
from support.contract import SAMPLES, catalogue_in, sample_cards, sample_lists
from support.paths import outside

SYSTEM = "firestorm-armada-2"


def pick(card, *picks, count=1):
    return {"card": card, "picks": picks, "count": count}


def squadron(designation, kind, ship, count=1, options=(), beside=(), profile=None):
    ships = pick(ship, pick(profile or ship, *options), count=count)
    return pick(designation, pick(f"{ship}-{kind}", ships, *beside))


def anvil(*options, beside=()):
    return squadron("battleship", "battleship", "anvil", 1, options, beside)


def roost(*wings):
    return squadron("carrier", "carrier", "roost", 1, [token(each) for each in wings])


def token(wings):
    return pick("bomber-token", pick("bomber", count=wings))


def kestrels(count=2, *options, beside=()):
    return squadron("cruiser-squadron", "cruiser", "kestrel", count, options, beside)


def frigates(ship="rivet", count=2):
    return squadron("frigate-squadron", "frigate", ship, count)


def mauls(tier):
    return squadron(f"heavy-cruiser-squadron-tier-{tier}", "heavy-cruiser", "maul", 2)


def allies(force, faction, *picks):
    return {"force": force, "faction": faction, "picks": picks}


def check(*picks, mfv=600, faction="terran", event=None, cards=None):
    roster = Roster(system=SYSTEM, faction=faction, mfv=mfv, picks=picks)
    return system_of(SYSTEM).check(roster, cards or sample_cards(SYSTEM), event)


def errors(report):
    return [f"{each.rule}: {each.message}" for each in report.errors]


CORE = (anvil(), kestrels(), frigates())
MAUL = pick("maul-heavy-cruiser", "maul")
TACKS = pick("tack-escorts", pick("tack", count=3))
LOOM = squadron("battleship", "battleship", "loom")
SLAB = pick("dreadnought", pick("slab-dreadnought", "slab"))
DINDRENZI = (
    squadron("battleship", "battleship", "boulder"),
    squadron("cruiser-squadron", "cruiser", "cobble", 2),
    *[frigates("pebble")] * 2,
)


@pytest.mark.parametrize(
    ("picks", "mfv", "points"),
    [
        (CORE, 310, 310),
        ((anvil("3-wc", "quick-launch", token(3), beside=[TACKS]), *CORE[1:]), 800, 385),
        ((roost(6, 2), kestrels(3, "1-hp"), frigates()), 800, 365),
        ((anvil(), kestrels(beside=[MAUL]), frigates()), 800, 385),
        ((mauls(1), *CORE[1:]), 800, 290),
        ((anvil(), anvil(), mauls(2), frigates(), frigates()), 801, 590),
        ((*CORE, allies("allied", "hawker-industries", frigates("bobbin", 4))), 400, 390),
        (
            (*CORE, allies("mercenary", "corsair", "aligned-mercenaries", frigates("wren"))),
            600,
            350,
        ),
        (
            (*CORE, allies("mercenary", "corsair", "unaligned-mercenaries", frigates("wren"))),
            600,
            360,
        ),
    ],
)
def test_legal_fleets(picks, mfv, points):
    report = check(*picks, mfv=mfv)
    assert (report.points, errors(report)) == (points, [])


@pytest.mark.parametrize(
    ("first", "error"),
    [
        (
            anvil(pick("1-hp", count=2), "3-wc"),
            "option.limit: Anvil takes at most 2 hardpoints; this has 3.",
        ),
        (anvil("3-wc", "3-wc"), "option.limit: Anvil takes +3 WC only once; this has it 2 times."),
        (anvil("quick-launch"), "option.requires: Quick Launch needs +3 WC."),
        (anvil(token(1)), "wings.capacity: Anvil has no Wing Capacity: a token needs +3 WC."),
        (roost(5, 4), "wings.capacity: Roost has room for 8 Wings; this carries 9."),
        (roost(1, 1, 1), "wings.flights: Roost has at most 2 tokens; this has 3."),
        (roost(7), "wings.flight-size: A token has at most 6 Wings; this Bomber Token has 7."),
        (pick("battleship"), "squadron.size: This Battleship squadron has no ships."),
        (
            anvil(beside=[TACKS, pick("rivet-frigates", "rivet")]),
            "accompaniment.limit: Anvil takes at most 1 kind of accompaniment; this has 2.",
        ),
        (
            anvil(beside=[pick("tack-escorts", pick("tack", count=4))]),
            "accompaniment.limit: An accompaniment has at most 3 ships of the Tack class; "
            "this has 4.",
        ),
    ],
)
def test_an_illegal_tier_1_squadron(first, error):
    report = check(first, *CORE[1:])
    assert errors(report) == [error]
    assert (report.errors[0].squadron, report.errors[0].path[0]) == (1, 0)


@pytest.mark.parametrize(
    ("picks", "mfv", "error"),
    [
        ((), 600, "fleet.empty: The fleet has no squadrons yet."),
        (CORE, None, "fleet.size: The list has no MFV"),
        (CORE, 2001, "fleet.size: The largest fleet is a Grand Fleet of 2000; this MFV is 2001."),
        (CORE, 801, "tier.minimum: A Battle Fleet needs at least 2 Tier 3 squadrons; this has 1."),
        (
            (*CORE, roost(), roost()),
            800,
            "tier.maximum: A Patrol Fleet has at most 2 Tier 1 squadrons; this has 3.",
        ),
        (
            (anvil(), kestrels(1), frigates()),
            500,
            "squadron.size: A Kestrel squadron has at least 2",
        ),
        (
            (anvil(), kestrels(3, beside=[MAUL]), frigates()),
            600,
            "squadron.size: A Kestrel squadron has at most 2 ships beside its Maul; this has 3.",
        ),
        (
            (anvil(), kestrels(3, {"card": "1-hp", "total": 2}), frigates()),
            600,
            "option.limit: All ships",
        ),
        (
            (*CORE, mauls(2)),
            800,
            "designation.maximum: In a Patrol Fleet a Heavy Cruiser squadron is Tier 1",
        ),
        (
            (*CORE, allies("natural-allies", "hawker-industries", LOOM)),
            600,
            "designation.maximum: A Terran Patrol Fleet has at most 1 Battleship squadron, "
            "allies included; this has 2.",
        ),
        (
            (anvil(), kestrels(), allies("allied", "hawker-industries", frigates("bobbin"))),
            500,
            "tier.minimum: A Patrol Fleet needs at least 1 Tier 3 squadron of its own",
        ),
        (
            (roost(), *CORE[1:], allies("allied", "hawker-industries", LOOM)),
            500,
            "allies.share: Allies may cost at most 25% of the MFV (125 points); they cost 140.",
        ),
        (
            (*CORE, allies("allied", "hawker-industries", frigates("bobbin"))),
            800,
            "allies.share: With allies, the main force must cost at least 50% "
            "of the MFV (400 points)",
        ),
        (
            (*CORE, allies("allied", "dindrenzi", frigates("pebble"))),
            600,
            "allies.faction: Dindrenzi ships are of the Zenian League",
        ),
        (
            (*CORE, allies("mercenary", "corsair", frigates("wren"))),
            600,
            "data.limit: The Corsair force (Mercenary) is either Aligned or Unaligned",
        ),
    ],
)
def test_an_illegal_fleet(picks, mfv, error):
    (found,) = errors(check(*picks, mfv=mfv))
    assert found.startswith(error)


def test_an_underspent_fleet_and_an_unnatural_ally_are_only_warned_of():
    assert [(e.rule, e.is_error) for e in check(*CORE, mfv=800).findings] == [
        ("points.minimum", False)
    ]
    report = check(*CORE, allies("natural-allies", "corsair", frigates("wren")))
    assert [(each.rule, each.is_error) for each in report.findings] == [("allies.faction", False)]


def test_gauges_show_the_points_each_tier_and_the_allies():
    report = check(*CORE, allies("allied", "hawker-industries", frigates("bobbin")))
    assert [each[1:5] for each in report.gauges] == [
        ("Points", 350, 600, None),
        ("Tier 1", 1, 2, 1),
        ("Tier 2", 1, 2, 1),
        ("Tier 3", 2, 3, 1),
        ("Allies", 40, 150, None),
    ]


def test_an_event_replaces_a_tier_s_limit_and_bans_a_class_by_its_own_name():
    stated = RosterEvent(name="E", mfv=900, banned=("Merlin",), limits={"Tier 3 min": 1})
    event = system_of(SYSTEM).resolve_event(stated, sample_cards(SYSTEM), "event")
    merlins = squadron("cruiser-squadron", "cruiser", "merlin", 2, profile="kestrel")
    assert errors(check(*CORE, merlins, event=event)) == ["event.banned: Merlin is banned at E."]


def test_a_dindrenzi_battle_fleet_is_legal_with_one_dreadnought_or_none():
    rules = [
        [
            each.rule
            for each in check(*DINDRENZI, *[SLAB] * count, mfv=1000, faction="dindrenzi").errors
        ]
        for count in range(3)
    ]
    assert rules == [[], [], ["designation.maximum"]]


def test_a_weapon_upgrade_changes_the_weapon_and_not_its_name():
    tree = check(kestrels(3, "beam-primaries", "2-mv")).tree
    ship, weapon = tree.infos(tree.at((0, 0, 0, 0)))
    assert (ship.values["Mv"], weapon.name) == ('10"', "Fore")
    assert [weapon.values[e] for e in ("Category", "Incr.", "MARs")] == [
        "Beam",
        '10"',
        "Split Fire",
    ]


def test_a_correction_steps_aside_when_the_data_is_mended():
    files = dict(in_folder(SAMPLES / SYSTEM / "cards"))
    name = next(each for each in files if "Dindrenzi" in each)
    before = system_of(SYSTEM).convert(files, "data")
    files[name] = files[name].replace(b'field="minInRoster"', b'field="maxInRoster"')
    files[name] = files[name].replace(
        b'field="maxInRoster" value="1"', b'field="maxInRoster" value="2"'
    )
    after = system_of(SYSTEM).convert(files, "data")
    applied = [each.details.partition("does not need")[0] for each in (before, after)]
    assert ["Dindrenzi Dreadnought" in each for each in applied] == [True, False]
    assert check(*DINDRENZI, SLAB, SLAB, mfv=1000, faction="dindrenzi", cards=after.catalogue).legal


def rewritten(faction, *changes):
    """The invented cards, with some text of one fleet's file replaced."""
    files = dict(in_folder(SAMPLES / SYSTEM / "cards"))
    name = next(each for each in files if faction in each)
    for old, new in changes:
        assert old.encode() in files[name]
        files[name] = files[name].replace(old.encode(), new.encode())
    return system_of(SYSTEM).convert(files, "data").catalogue


def test_groups_are_known_however_a_fleet_names_them():
    cards = rewritten(
        "Terran",
        ("Anvil Accompaniments", "Anvil Escorts"),
        ('name="Wings"', 'name="SRS"'),
        ('name="Hardpoints"', 'name="Hard Points"'),
        ("Ship Class", "Ship Type"),
    )
    firsts = (
        anvil(beside=[TACKS, pick("rivet-frigates", "rivet")]),
        anvil(pick("1-hp", count=2), "3-wc"),
        roost(5, 4),
        roost(1, 1, 1),
    )
    for first in firsts:
        assert errors(check(first, *CORE[1:], cards=cards)) == errors(check(first, *CORE[1:])) != []


@pytest.mark.parametrize("name", ["Battleships", "BattleShip Squadrons", "Battleship Tier 1 "])
def test_a_designation_counts_across_allies_however_it_is_spelt(name):
    cards = rewritten("Hawker", ('"hawker-1" name="Battleship"', f'"hawker-1" name="{name}"'))
    loom = squadron(name, "battleship", "loom")
    report = check(*CORE, allies("natural-allies", "hawker-industries", loom), cards=cards)
    assert [each.rule for each in report.errors] == ["designation.maximum"]


def test_a_class_that_the_data_spells_in_two_ways_is_one_card():
    cards = rewritten("Terran", ('name="Rivet Frigates"', 'name="Pirahna"'), ("Rivet", "Piranha"))
    assert [each.name for each in cards.cards.values() if "Pir" in each.name] == ["Piranha"]


def test_a_class_keeps_its_name_where_its_ships_are_entered_under_another():
    cards = rewritten("Terran", ('name="Merlin"', 'name="Kestrel"'))
    assert {"Merlin", "Kestrel"} <= {each.name for each in cards.cards.values()}


@pytest.mark.parametrize("marker", ["aligned", "unaligned"])
def test_a_marker_in_an_allied_force_allows_more_and_never_less(marker):
    def with_limit(start, then, markers):
        counted = f'field="selections" scope="roster" childId="{marker}" value="{markers}"'
        limit = (
            '<constraints><constraint id="m" type="max" field="selections" scope="roster" '
            f'value="{start}"/></constraints><modifiers><modifier type="set" field="m" '
            f'value="{then}"><conditions><condition type="equalTo" {counted}/></conditions>'
            "</modifier></modifiers>"
        )
        head = 'id="corsair-3" name="Frigate Squadron" type="upgrade" categoryEntryId="t3">'
        return rewritten("Corsair", (head, head + limit))

    hired = allies("mercenary", "corsair", f"{marker}-mercenaries", frigates("wren"))
    for markers in (0, 1):
        assert errors(check(*CORE, hired, cards=with_limit(0, 1, markers))) == []
    assert errors(check(*CORE, hired, cards=with_limit(0, 1, 2))) != []


def test_an_unknown_squadron_is_not_also_reported_as_a_missing_tier():
    rules = [[e.rule for e in check(*CORE[:n], "Rivvet").errors] for n in (2, 1)]
    assert rules == [["card.unknown"], ["card.unknown"]]
    assert "tier.minimum" in {e.rule for e in check(*CORE[:2], "Rivvet", mfv=1000).errors}


def test_two_tokens_of_one_kind_give_one_row_of_figures():
    head = 'name="Bomber Token" type="upgrade">'
    figures = "".join(f'<characteristic name="{each}" value="3"/>' for each in ("Mv", "AD"))
    profile = f'<profile id="b" name="Bomber" profileTypeId="SRS"><characteristics>{figures}'
    cards = rewritten(
        "Terran", (head, f"{head}<profiles>{profile}</characteristics></profile></profiles>")
    )
    sheet = system_of(SYSTEM).fitted_card(check(roost(3, 2), cards=cards), (0,))
    assert sheet.tables[-1].rows == (("Bomber", "3", "3"),)


@pytest.mark.slow
def test_the_conformance_rosters_on_the_community_s_data():
    folder = outside("conformance/second-edition")
    context = Context(catalogue_in(SYSTEM, outside("battlescribe")))
    expected = json.loads((folder / "expected.json").read_text())
    reports = {name: load(folder / name, context).report for name in expected}
    assert expected == {
        name: {"points": each.points, "errors": sorted({e.rule for e in each.errors})}
        for name, each in reports.items()
    }


def by_hand(picks):
    text = f'system = "{SYSTEM}"\nfaction = "Terrans"\nmfv = 1000\npicks = [{picks}]'
    return load_text(text, "a.toml", Context(sample_cards(SYSTEM))).report


def test_a_list_written_by_hand_may_name_classes_directly():
    report = by_hand("""
        { card = "Anvil", name = "Flag", picks = [
            "+3 WC", "Quick Launch",
            { card = "Bomber", count = 3 }, { card = "Tack", count = 2 }] },
        { card = "Merlin", count = 3, picks = ["+1 HP", "Beam Primaries"] },
        { card = "Kestrel", count = 2, picks = ["Maul"] },
        { card = "Rivet", count = 3 }, { card = "rivet", count = 2 },
        { force = "Natural Allies", faction = "Hawker Industries", picks = [
            { card = "Bobbin", count = 2 }] },
    """)
    assert (report.seal, report.fleet.picks[0].name) == (sample_lists(SYSTEM)[0].seal, "Flag")


def test_naming_classes_directly_mends_nothing():
    report = by_hand("""
        { card = "Anvil", picks = ["Tack", "Rivet", "Ram"] },
        { card = "Kestrel", count = 3, picks = ["Maul", "+1 HP", "+1 HP"] }, "Anvel",
    """)
    rules = {"accompaniment.limit", "card.unknown", "squadron.size", "option.limit", "tier.minimum"}
    assert {each.rule for each in report.errors} == rules
    assert report.errors[1].message.endswith("Did you mean Anvil?")
