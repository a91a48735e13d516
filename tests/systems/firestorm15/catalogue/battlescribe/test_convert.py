"""Each irregularity of the community's data, on invented ships."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.catalogue.battlescribe.convert import convert
from fleetforge.systems.firestorm15.catalogue.folder import catalogue_from_texts
from support.battlescribe import (
    cat,
    converted,
    entry,
    group,
    gun,
    hull,
    limits,
    link,
    modifier,
    per,
    rule,
    ship,
    small_fleet,
    squadron,
    tag,
    when,
    wrapper,
)


def otter(*children, parts=(), modifiers=()):
    return converted(hull("Otter"), *parts, ship("Otter", *children, modifiers=modifiers))[0][
        "Otter"
    ]


def fitted(card, *names):
    return card.fitted([card.options_named(name)[0] for name in names])


def ids(mars):
    return [mar.id for mar in mars]


def test_a_fleet_becomes_a_faction_that_says_where_its_figures_are_from():
    catalogue = convert({"Umber.cat": small_fleet()}, "data").catalogue
    umber = catalogue.find_faction("Umber Fleet")
    assert (umber.id, umber.tactics_bonus, umber.command_distance) == ("umber", 2, 7)
    assert list(umber.cards) == ["umber-gnat", "umber-otter", "umber-elan"]
    assert catalogue.label == "bsdata 3"
    assert (catalogue.info.figures, catalogue.info.percentages) == ("community", "house")


@pytest.mark.parametrize(
    ("designation", "label"),
    [
        ("Battlecruiser", "Battle Cruiser"),
        ("R&D_Cruiser", "R&D Cruiser"),
        ("Battle_Carrier", "Battle Carrier"),
        ("Assualt_Carrier", "Carrier"),
        ("Escort_Carrier", "Cruiser"),
        ("Heavy_Gunship", "Gunship"),
        ("Battlestation", "Space Station"),
        ("Defense Satellite", "Weapon Platform"),
        ("DRONE", "Frigate"),
        ("Captured_Large", "Battleship"),
        ("Transport", "Transport"),
    ],
)
def test_designations(designation, label):
    cards, _ = converted(hull("Otter ", designation), ship("Otter"))
    assert cards["Otter"].type_label == label


def test_a_cruiser_whose_profile_says_carrier_stays_medium():
    listed = squadron("Assault Cruiser Squadron (Tier 2)", wrapper("Otter", "Otter"))
    cards, details = converted(hull("Otter", "Assault_Carrier"), ship("Otter"), listed)
    assert cards["Otter"].designation == "cruiser"
    assert "listed as Assault Cruiser" in details


def test_odd_values():
    cards, _ = converted(hull("Otter", Mv="1/6", Sh="Cloack", MN="", DR="5(3)"), ship("Otter"))
    stats = cards["Otter"].stats
    assert (stats.mv, stats.shield, stats.mn, stats.dr, cards["Otter"].cloak) == (1, 0, 0, 5, True)


def test_what_is_no_ship_or_cannot_be_read_is_left_out_and_reported():
    hulls = hull("Otter"), hull("Door", "Gate"), hull("Blur", HP="lots"), hull("Ghost", HP=0)
    cards, details = converted(*hulls, *map(ship, ("Otter", "Door", "Blur", "Ghost")))
    assert list(cards) == ["Otter"]
    assert 'Door (Umber): 1.5 has nothing like a "Gate"' in details
    assert 'Blur (Umber): its HP is "lots"' in details
    assert "Ghost (Umber): hp must be at least 1" in details


@pytest.mark.parametrize(
    ("arc", "category", "expected"),
    [
        ("Starboard/Port", "Beam", ("broadside", "port-starboard", False)),
        ("Fore_Fixed", "Kinetic", ("broadside", "fore", True)),
        ("Turrets", "Nuclear", ("turret", "all", False)),
        ("Any", "Primary", ("turret", "all", False)),
        ("Any", "Nuclear_Torpedo", ("torpedo", "all", False)),
        ("Port_OR_Starboard", "Scatter", ("gun-rack", "port-starboard", False)),
        ("Port_OR_Starboard", "Torpedo", ("torpedo", "port-starboard", False)),
        ("Aft", "Gravity", ("other", "aft", False)),
    ],
)
def test_weapons(arc, category, expected):
    card = otter(*[link("Gun profile")] * 2, parts=[gun("Gun", arc, "- 7 8 6", category)])
    assert [(w.kind, w.arc, w.fixed, w.dice) for w in card.weapons] == [
        (*expected, (0, 7, 8, 6))
    ] * 2


def test_rules_become_mars_or_stay_as_words():
    names = "Maneuverable", "Reinforced (Fore)", "Biohazard", "Durable", "Shield Projector"
    card = otter(
        *map(link, names[:3]),
        link("Durable", modifier("append", "name", " (2)")),
        link("Gun profile"),
        entry('Shield Projector (6")', limits(1, 1), link("Shield Projector")),
        parts=[*map(rule, names), gun("Gun", mars=" .Torpedo_Spook. Biohazard_Ammo,High_Energy")],
    )
    assert ids(card.mars) == [
        "manoeuverable",
        "reinforced-fore",
        "shield-projector",
        "torpedo-spook",
    ]
    assert card.other_rules == ("Durable (2)",)
    weapon = card.weapons[0]
    assert (ids(weapon.mars), weapon.other_rules) == (["biohazard-ammo"], ("High Energy",))
    assert card.options == []


def test_squadron_limits_and_aliases_follow_the_links():
    small_games = modifier("set", "maxSelections", 2, when("any", "atMost", 800, "limit::points"))
    cards, _ = converted(
        *(hull("Otter"), hull("Gnat", "Escort"), ship("Otter"), ship("Gnat")),
        squadron(
            "Cruiser Squadron",
            wrapper("Otter Cruiser", "Otter", limits(2, 4), small_games, cost=50),
            wrapper("Sea Dog Heavy Cruisers (Uses Gnat Profile Below)", "Otter", limits(2, 4)),
            group("Otter Accompaniments", wrapper("Midge Escorts", "Gnat", limits(most=1))),
            group("Otter Replacement", wrapper("Gnat Escort", "Otter", limits(most=1))),
        ),
        squadron("Umber Escorts", wrapper("Gnat", "Gnat", limits(most=9))),
    )
    found = {name: (card.squadron.label, card.aliases, card.cost) for name, card in cards.items()}
    assert found == {"Otter": ("2-4", ("Sea Dog",), 50), "Gnat": ("1-3", ("Midge",), 50)}


def test_options_change_stats_and_mars():
    card = otter(
        link("No FSD", modifier("set", "hidden", "true", when("Refit", "greaterThan", 0))),
        link("Durable", modifier("set", "hidden", "true", when("Refit", "equalTo", 1))),
        group(
            "Hardpoints",
            limits(most=3),
            entry('+1" Mv', limits(most=2), cost=5),
            entry('-1" Mv'),
            entry("Refit", link("Agile")),
            entry('+2" Command Distance'),
        ),
        group("Wings", entry("Bombers")),
        parts=map(rule, ("No FSD", "Durable", "Agile")),
        modifiers=[
            modifier("increment", "Mv", 1, per('+1" Mv')),
            modifier("decrement", "Mv", 1, per('-1" Mv')),
            modifier("set", "Sh", "Cloak", per("Refit")),
        ],
    )
    assert [(each.id, each.cost, each.max) for each in card.options] == [
        ("plus-1-mv", 5, 2),
        ("minus-1-mv", 0, 1),
        ("refit", 0, 1),
        ("plus-2-command-distance", 0, 1),
    ]
    assert fitted(card, "+1 Mv", "+1 mv").stats.mv == 10
    assert fitted(card, "-1 Mv").stats.mv == 7
    refit = fitted(card, "Refit")
    assert (ids(refit.mars), refit.other_rules) == (["agile"], ())
    assert (refit.cloak, refit.stats.shield) == (True, 0)
    assert '+2" Command Distance' in fitted(card, "+2 Command Distance").other_rules


def test_options_add_reveal_exchange_and_alter_weapons():
    plague = modifier("append", "name", " .Biohazard_Ammo.", per("Plague"))
    card = otter(
        link(
            "Main profile",
            plague,
            modifier("set", "name", "Fore_Fixed", per("Rails")),
            modifier("set", "name", "Kinetic", per("Rails")),
            modifier("set", "name", '12"', per("Rails")),
        ),
        link(
            "Hidden profile", plague, modifier("set", "hidden", "true", when("Buy", "equalTo", 0))
        ),
        link("Old profile", modifier("set", "hidden", "true", when("Swap", "atLeast", 1))),
        group(
            "Upgrades",
            *(entry("Rails"), entry("Buy"), entry("Swap", link("New profile"))),
            entry("Plague", link("Biohazard")),
        ),
        parts=[
            *(gun("Main"), gun("Hidden", "Aft"), gun("Old", "Turrets")),
            *(gun("New", "Any", category="Torpedo"), rule("Biohazard")),
        ],
    )
    assert [each.arc for each in card.weapons] == ["fore", "all"]
    everything = fitted(card, "Plague", "Rails", "Buy", "Swap")
    assert everything.mars == ()
    assert [(w.label, w.arc_label, ids(w.mars)) for w in everything.weapons] == [
        ("Kinetic Broadside", "Fore Fixed", ["biohazard-ammo"]),
        ("Broadside", "Aft", ["biohazard-ammo"]),
        ("Torpedo", "360", []),
    ]


def test_nested_groups_count_toward_the_outer_limit_and_conditions_are_noted():
    needs_a = modifier("set", "hidden", "true", when("A", "equalTo", 0))
    inner = group("Weapon MAR", limits(most=1), entry("B", needs_a), entry("C"))
    card = otter(group("Hardpoints", limits(most=2), entry("A"), inner))
    groups = [(each.name, each.pick, each.within) for each in card.option_groups]
    assert groups == [("Hardpoints", 2, None), ("Weapon MAR", 1, "Hardpoints")]
    assert [each.notes for each in card.options] == [None, "Only with A.", None]


def test_a_compulsory_refit_is_paid_for_and_applied_once():
    refit = entry("+6 AP and gain Agile, Remove Planetfall", limits(1, 1), cost=10)
    card = otter(
        group("Hardpoints", limits(most=2), refit, entry("Spare")),
        modifier("increment", "points", "5.0", per("Unaligned Mercenaries")),
        modifiers=[modifier("increment", "AP", 6)],
    )
    assert (card.cost, card.stats.ap, ids(card.mars)) == (60, 8, ["agile"])
    assert [(g.pick, [each.name for each in g.options]) for g in card.option_groups] == [
        (1, ["Spare"])
    ]


def test_second_entries_for_one_profile_become_an_option_or_a_card():
    winged, corvette = "Otter (Wing Capable)", "Otter (Corvette)"
    surcharge = modifier("increment", "points", "5.0")
    cards, _ = converted(
        *(hull("Otter"), gun("Gun"), ship("Otter", link("Gun profile"))),
        ship(winged, link("Gun profile"), hull="Otter", modifiers=[modifier("increment", "WC", 3)]),
        ship(corvette, hull="Otter"),
        squadron("Cruiser Squadron", wrapper("Otter", winged, modifiers=[surcharge])),
    )
    with_wings = fitted(cards["Otter"], "Wing Capable")
    assert (with_wings.stats.wings, len(with_wings.weapons)) == (3, 1)
    assert cards["Otter"].options[0].cost == 5
    assert cards["Otter Corvette"].designation == "corvette"


def test_an_invasion_list_only_adds_what_its_fleet_lacks():
    ships = hull("Otter", "Frigate"), hull("Barge"), ship("Otter"), ship("Barge")
    files = {"A.cat": cat(*ships, name="Umber Invasion Fleet"), "B.cat": small_fleet()}
    catalogue = convert(files, "data").catalogue
    assert list(catalogue.factions) == ["umber"]
    assert catalogue.find_card("Otter").card.designation == "cruiser"
    assert catalogue.find_card("Barge")


def test_allies_are_the_alliances_factions_that_are_present():
    names = "Terran", "Hawker", "Terquai", "Kedorian", "Ba'Kash", "Umber"
    files = {name: small_fleet(name=f"{name} Fleet") for name in names}
    factions = convert(files, "data").catalogue.factions
    assert factions["terran"].allies.factions == ("hawker", "terquai")
    assert factions["kedorian"].allies.factions == ("bakash",)
    assert factions["umber"].allies is None


def test_a_fleet_finds_its_alliance_however_its_file_names_it():
    names = ("Terran", "Hawker Industries", "Terquai Empire", "Ba'Kash", "The Kedorians")
    files = {each: small_fleet(name=f"{each} Fleet") for each in names}
    factions = convert(files, "data").catalogue.factions
    assert factions["terran"].allies.factions == ("hawker-industries", "terquai-empire")
    assert factions["bakash"].allies.factions == ("the-kedorians",)


def test_a_misspelt_designation_is_taken_from_the_squadrons_heading():
    listing = squadron("Cruiser Squadron", wrapper("Otter", "Otter"))
    cards, details = converted(hull("Otter", "Crusier"), ship("Otter"), listing)
    assert cards["Otter"].designation == "cruiser"
    assert "Crusier is now Cruiser" in details


def test_percentages_rise_until_the_dearest_squadron_fits():
    listed = squadron("Gunship Squadron", wrapper("Otter", "Otter", limits(3, 3)))
    others = [part for d in ("Battleship", "Cruiser", "Frigate") for part in (hull(d, d), ship(d))]
    data = cat(hull("Otter", "Gunship"), ship("Otter", cost=110), listed, *others)
    assert convert({"a": data}, "data").catalogue.factions["umber"].max_percent["gunship"] == 45


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_other_encodings_and_line_ends_read_the_same(encoding):
    saved = small_fleet().decode().replace("\n", "\r\n").encode(encoding)
    assert (
        convert({"a": saved}, "data").catalogue == convert({"a": small_fleet()}, "data").catalogue
    )


def test_groups_that_link_to_themselves_end():
    loop = group("Loop", entry("A"), tag("entryLink", targetId="group Loop"))
    assert [each.name for each in otter(loop).options] == ["A"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (small_fleet()[:900], r"Umber\.cat: not valid XML: .*line \d+"),
        (b'<!DOCTYPE catalogue [<!ENTITY a "b">]><catalogue/>', "no DOCTYPE"),
        (b"<roster/>", "not a BattleScribe catalogue"),
        (b"<catalogue>" * 5000 + b"</catalogue>" * 5000, "nested more than 32"),
        (cat(), "no ships of Firestorm Armada"),
        (cat(hull("A"), ship("A", *(entry(f"o{n}") for n in range(101)))), "over 100 options"),
    ],
    ids=["cut", "doctype", "roster", "deep", "empty", "crowded"],
)
def test_bad_files_are_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        convert({"Umber.cat": data}, "data")


VALUES = ["", " ", "0", "-1", "999999", "9" * 5000, "(", "²", "İ" * 300, "Otter", "[/red]", "con"]


@given(st.lists(st.tuples(st.integers(0, 10_000), st.sampled_from(VALUES)), max_size=25))
def test_changed_values_give_a_catalogue_that_saves_or_a_refusal(changes):
    head, body = small_fleet().decode().split("\n", 1)
    pieces = body.split('"')
    for place, value in changes:
        pieces[place * 2 % (len(pieces) - 1) | 1] = value
    try:
        catalogue = convert({"Umber.cat": (head + '"'.join(pieces)).encode()}, "data").catalogue
    except InputError as error:
        assert error.problems[0].startswith(("Umber.cat: ", "data: "))
    else:
        assert catalogue_from_texts(catalogue.texts(), "saved") == catalogue
