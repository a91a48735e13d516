import json
from contextlib import suppress

import pytest

from fleetforge.core.context import Context
from fleetforge.core.doubts import DoubtfulLinesError, MissingTermsError
from fleetforge.exports.formats import export
from fleetforge.reading.loading import load
from fleetforge.rosters.roster import RosterPick
from fleetforge.systems.star_wars.cards import cards_of
from support.contract import catalogue_in, sample_cards
from support.paths import outside
from support.typed_rosters import (
    ODD_NAMES,
    assert_reads_back,
    assert_survives_mutation,
    doubts,
    read,
)

GAME = "star-wars-armada"
CONTEXT = Context(sample_cards(GAME))
OBJECTIVES = "Assault: Raid | Defense: Picket | Navigation: Shoals"
LAYOUTS = {
    "kingston": f"Name: T | Faction: Imperial | Commander: Lord Ash | {OBJECTIVES}"
    " | Anvil Star Destroyer (100) | • Lord Ash (30) | • Long Nines (6) | = 136 Points"
    " | Squadrons: | • 2 x Gnat Squadron (20) | • Cedar (15) | = 35 Points | Total Points: 171",
    "star forge": f" Name: T | Faction: Empire | Commander: Lord Ash (30) | {OBJECTIVES}"
    " | Anvil-class Star Destroyer {IMP} (100) | • Lord Ash [ARC] (30) | • Long Nines (6)"
    " | Squadrons: | • 2 x Gnat Squadron (20) | • Cedar - Old Boot (15) | Total Points: 171",
    "warlords": "!VASSAL | 2 Gnats, no Birch | Author: Sam | Faction: Galactic Empire\t"
    " | Points: 171/400 | Commander: Lord Ash (com) | Assault Objective: Raid"
    " | Defense Objective: Picket | Navigation Objective: Shoals"
    " | [ flagship ] Anvil Star Destroyer (100 points) | -  Lord Ash (com)\t ( 30\t points)"
    " | -  Long Nines |  ( 6 |  points) | = 136 total ship cost | 2\tGnat Squadrons ( 20 points)"
    " | 1\tCedar ( 15 points) | = 35 total squadron cost",
    "fab's": "[ EMPIRE FLEET (171 points) | 1 • Anvil Star Destroyer - Lord Ash - Long Nines (136)"
    " | 2 • Gnat Squadron (10) | 3 • Gnat Squadron (10) | 4 • Cedar Old Boot (15)"
    " | 5 • Objectives - Raid - Picket - Shoals (0)",
    "fleets designer": "3 Anvils (35/171/400) | ====== | Anvil Star Destroyer (100 + 36: 136)"
    " | \t+ Lord Ash (30) | \t+ Long Nines (6) | Cedar (15) | 2 x Gnat Squadron (2 x 10)"
    " | Raid | Picket | Shoals",
    "fleet builder": "T (171/400) | Empire  - Author: Sam | Commander: Lord Ash"
    " | Objectives: Raid, Picket, Shoals | [flagship] Anvil Star Destroyer (100)"
    " |  - Lord Ash (30) |  - Long Nines (6) | = 136 total points | Squadrons (35/134):"
    " | 2x Gnat Squadron (20) | 1x Old Boot - Cedar (15)",
    "flagship": f"Sledge | Author: Sam | Faction: Empire | {OBJECTIVES}"
    " | [flagship] Anvil Star Destroyer (100) | - Lord Ash (30) | - Long Nines (6) | = 136 points"
    " | 2 Gnat Squadron (10) | 1 Cedar (15) | = 35 points",
    "aff": "ship:anvilstardestroyer | upgrade:lordash | upgrade:longnines | squadron:cedar"
    " | squadron:Gnat Squadron | squadron:gnatsquadron | objective:raid | objective:picket"
    " | objective:shoals",
    "typed": "Empire, 400 points | Commander: Lord Ash | Anvil Star Destroyer | - Long Ninnes (6)"
    " | two Gnat Squadrons, Cedar | Raid, Picket and Shoals",
}


def cards(text, context=CONTEXT):
    return [each.offering.key for each in read(text, context).report.tree.nodes]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_fleet(layout):
    loaded = read(LAYOUTS[layout], CONTEXT)
    report = loaded.report
    assert (report.points, report.mfv, report.game, report.findings) == (171, 400, "casual", ())
    assert report.seal == read(LAYOUTS["kingston"], CONTEXT).report.seal
    assert (loaded.typed.notes, loaded.typed.skipped) == ([], ())


@pytest.mark.parametrize(
    ("lines", "card"),
    [
        ("• Lord Ash (4)", "officer"),
        ("• Lord Ash (off)", "officer"),
        ("• Admiral Oak | • Lord Ash", "officer"),
        ("• Lord Ash", "commander"),
        ("• Purser (2) | Lord Ash (20)", "squadron"),
        ("Squadrons: | • Lord Ash", "squadron"),
    ],
)
def test_namesakes_are_told_apart(lines, card):
    assert cards(f"Tack Corvette (40) | {lines}")[-1] == f"lord-ash-{card}"


def test_a_price_that_fits_no_namesake_is_asked_about_however_near():
    text = "Tack Corvette (40) | • Lord Ash (5)"
    [doubt] = doubts(text, CONTEXT)
    meaning = next(each.meaning for each in doubt.candidates if "lord-ash-officer" in each.label)
    assert read(text, CONTEXT, {2: meaning}).report.points == 44


@pytest.mark.parametrize(
    "line",
    [
        "• 2 x Gnat Squadron (30)",
        "• Lord Ash (off) (30)",
        "• Gun Crew [Legends] (9)",
        "• Captain Nobody (5)",
        "• no Disposable Capacitors (2)",
        "• Gnat Squadrons",
        "• Lord Ash - Gnat Squadron (20)",
        "Birch Beetle Squadron",
        "Name: Another",
        "Version: drop the Tack",
        "Title: Nonesuch",
        "• Officer (4)",
        "• 6 Long Nines",
        "Mallet Cruiser with turbolasers",
        "2 Mallet Cruisers, 1 Long Nines",
        "60 Mallet Cruiser",
        "4 Gnat Squadrons including Cedar",
        "4 Gnat Squadrons -> 6",
        "4 Gnat Squadrons (10) = 50",
        "The Tack Corvette has Long Nines",
        "-1 Tack Corvette",
    ],
)
def test_lines_with_no_single_reading_are_asked_about(line):
    text = f"Name: One | Tack Corvette (40) | • Admiral Oak (20) | {line}"
    assert [each.number for each in doubts(text, CONTEXT)] == [4]


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Mallet Cruiser (60) + Long Nines (6) = 66", 66),
        ("Mallet Cruiser 60 Long Nines 6 | 66 | Total 66", 66),
        ("Mallet Cruiser\tAdmiral Oak, Long Nines\t86", 86),
        ("Mallet Cruiser with Ash (commander)", 90),
        ("2 Mallet Cruisers, 2 Long Nines", 132),
        ("Mallet Cruiser | Turbolasers: Long Nines | Gnat Squadron x 3 - 30", 96),
        ("Mallet Cruiser | Upgrades: none | no squadrons", 60),
    ],
)
def test_lines_as_players_type_them(text, points):
    loaded = read(text, CONTEXT)
    assert (loaded.report.points, loaded.typed.notes) == (points, [])


def test_a_title_below_a_ship_is_its_card_and_not_the_lists_name():
    assert cards("Mallet Cruiser | Title: Sledge")[-1] == "sledge"


def test_a_price_that_the_builder_marks_is_never_a_question():
    loaded = read("Squadrons: | • 2 x Gnat Squadron (30)!", CONTEXT)
    assert loaded.report.points == 20
    assert "out of date" in loaded.typed.notes[0]


def test_a_commander_in_the_header_alone_needs_a_flagship():
    ships = "Commander: Admiral Oak | Tack Corvette (40) | Mallet Cruiser (60)"
    assert [each.number for each in doubts(ships, CONTEXT)] == [1]
    assert cards(f"{ships} [flagship]")[-1] == "admiral-oak"
    assert "admiral-oak" not in cards(f"{ships} | Total Points: 100")


def test_a_withdrawn_card_is_unknown():
    report = read("Tack Corvette | • Admiral Oak | • Strategic Adviser (4)", CONTEXT).report
    assert [each.rule for each in report.errors] == ["card.unknown"]
    assert "Strategic Adviser has been withdrawn" in report.errors[0].message


def test_an_unknown_game_type_is_asked_for_in_the_games_own_words():
    fleet = "Gamemode: Campaign | Tack Corvette | • Admiral Oak"
    with pytest.raises(MissingTermsError, match='such as "Game type: Casual"'):
        read(fleet, CONTEXT)
    assert read(f"Game type: Casual | {fleet}", CONTEXT).report.game == "casual"


def test_a_guess_gives_the_printed_name_and_no_short_form():
    (doubt,) = doubts("Tack Corvette | • Admiral Oak | • Heron Mk1z (1)", CONTEXT)
    assert "Heron Mark I" in doubt.message and "Heron Mk1 " not in doubt.message


@pytest.mark.parametrize("name", ODD_NAMES)
def test_exports_read_back_with_odd_names_unknown_cards_and_terms(name):
    fleet = read(LAYOUTS["kingston"], CONTEXT).report.fleet
    held = (RosterPick(card="No {such} card"), RosterPick(card="lord-ash-officer", count=2))
    more = (RosterPick(card="heron-mark-i", name=name, count=2, picks=held), held[0])
    fleet = fleet.but(name=name, player=name, game="sector-fleet", mfv=600, points=None)
    assert_reads_back(CONTEXT.check(fleet.but(picks=(*fleet.picks, *more))), CONTEXT)


def test_the_text_export_is_in_kingstons_layout():
    text = assert_reads_back(read(LAYOUTS["kingston"], CONTEXT).report, CONTEXT)
    lines = [each for each in text.splitlines() if each]
    assert " | ".join(lines).replace(" (Gnat)", "") == LAYOUTS["kingston"]


@pytest.mark.slow
def test_damaged_exports_give_a_verdict_or_a_refusal():
    assert_survives_mutation(list(LAYOUTS.values()), CONTEXT, 600)


def real_cards():
    return catalogue_in(GAME, outside("data/star-wars-armada"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("folder", "game"), [("star-wars-lists", "casual"), ("conformance/star-wars", "tournament")]
)
def test_real_exports_give_their_expected_results(folder, game):
    context = Context(real_cards(), game=game, mfv=400)
    expected = json.loads((outside(folder) / "expected.json").read_text("utf-8"))
    for path in sorted(outside(folder).glob("*.txt")):
        report = load(path, context).report
        errors = sorted({each.rule for each in report.errors})
        found = {"points": report.points, "status": report.status, "errors": errors}
        assert expected.get(path.name, {}).items() <= found.items(), path.name


@pytest.mark.slow
def test_every_real_card_is_found_at_every_price_that_it_has_had():
    context = Context(real_cards())
    places = {"upgrade": "CR90 A (44) | • ", "squadron": "Squadrons: | • ", "ship": ""}
    for card in (each for each in cards_of(context.catalogue).values() if each.kind in places):
        name = card.name.replace('"', "").replace("'", "").replace("-class", "")
        name += f" - {card.craft}" if card.is_unique and card.craft else ""
        for price in (card.cost, *card.earlier_costs):
            faction = (*card.factions, "rebel")[0]
            text = f"Faction: {faction} | {places[card.kind]}{name} ({price})"
            assert cards(text, context)[card.kind == "upgrade" :] == [card.id]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_squadron_added_anywhere_is_counted_or_asked_about(layout):
    lines = LAYOUTS[layout].split(" | ")
    for at in range(len(lines) + 1):
        with suppress(DoubtfulLinesError):
            text = "\n".join([*lines[:at], "2 x Beetle Squadron (18)", *lines[at:]])
            assert read(text, CONTEXT).report.points > 171, at


@pytest.mark.slow
@pytest.mark.parametrize(
    ("faction", "line", "card"),
    [
        ("Republic", "2 x Y-wing Squadron (20)", "btl-b-y-wing-squadron"),
        ("Rebel", "2 x Y-wing Squadron (20)", "y-wing-squadron"),
        ("Rebel", "Nebulon-B Support Frigate (51)", "nebulon-b-support-refit"),
        ("Imperial", "Quasar I Cruiser-Carrier (54)", "quasar-fire-i-class-cruiser-carrier"),
        ("Imperial", "Darth Vader [TIE/D] (25)", "darth-vader-tie-defender"),
        ("Separatist", "Transport (47)", "hardcell-class-transport"),
        ("Separatist", "Baktoid Prototype - Hyena Bomber Squadron (16)", "baktoid-prototypes"),
    ],
)
def test_other_builders_spellings(faction, line, card):
    assert cards(f"Faction: {faction} | {line}", Context(real_cards())) == [card]


@pytest.mark.slow
@pytest.mark.parametrize("faction", ["empire", "rebel", "republic", "separatist"])
def test_every_real_card_reads_back_in_any_factions_export(faction):
    context = Context(real_cards())
    fleet = read(f"Faction: {faction} | CR90 A", context).report.fleet
    for card in cards_of(context.catalogue).values():
        pick = RosterPick(card=card.id)
        pick = fleet.picks[0].but(picks=(pick,)) if card.kind == "upgrade" else pick
        report = context.check(fleet.but(picks=(pick,)))
        assert read(export(report, "text", True), context).report.seal == report.seal, card.id


@pytest.mark.parametrize(
    ("game", "limit"),
    [(None, 1000), ("casual", 1000), ("sector-fleet", 1000), ("tournament", 400)],
)
def test_a_list_cannot_raise_the_limit_of_the_game_that_it_is_checked_for(game, limit):
    context = Context(CONTEXT.catalogue, game=game)
    assert read("Points: 990/1000 | Tack Corvette | • Admiral Oak", context).report.mfv == limit


def test_an_export_with_objectives_alone_is_empty():
    report = read(f"Faction: Imperial | {OBJECTIVES} | Total Points: 0", CONTEXT).report
    assert [each.rule for each in report.errors] == ["fleet.empty"]
