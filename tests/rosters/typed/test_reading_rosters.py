import pytest

from fleetforge.core.context import Context
from fleetforge.core.doubts import MissingTermsError
from support.contract import catalogue_in, sample_cards
from support.paths import outside
from support.typed_rosters import assert_survives_mutation, doubts, read, words

CARDS = sample_cards("firestorm-armada-2")
AT_800 = Context(CARDS, mfv=800)

BATTLESCRIBE = """++ Standard Fleet (Terran Fleet) [320pts] ++

+ Tier 1 [180pts] +

Battleship [180pts]
. Categories: Tier 1
. Anvil Battleship [180pts]
. . Anvil [180pts]
. . . Anvil [180pts]
. . . . Bomber Token [10pts]: 2x Bomber [10pts]

+ Tier 2 [110pts] +

Cruiser Squadron [110pts]
. Merlin Cruiser (Uses Kestrel Profile Below) [110pts]
. . 2x Merlin [110pts]
. . . 2x Kestrel [110pts]: 2x +1 HP [20pts]

++ Allied (Hawker Industries Fleet) [40pts] ++

Frigate Squadron [40pts]
. Bobbin Frigate: 2x Bobbin

++ Total: [330pts] ++

Created with BattleScribe (https://battlescribe.net)
"""


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("3x Kestrel, +1 HP", ["3 x Kestrel (+1 HP)"]),
        ("three kestrel cruisers w/ beam primaries", ["3 x Kestrel (Beam Primaries)"]),
        ("Kestrel x3 [135pts]", ["3 x Kestrel"]),
        ("Kestrel 3 135", ["3 x Kestrel"]),
        ("3 Kestrels @ 45", ["3 x Kestrel"]),
        ("3 Kestrels with 3x +1 HP - 165 pts", ["3 x Kestrel (+1 HP)"]),
        ("Roost with 4 bombers and 2 fighters", ["Roost (4 Bombers, 2 Fighters)"]),
        ("Roost | 2 bomber wings | 2 wings of bombers", ["Roost (2 Bombers, 2 Bombers)"]),
        ("Anvil | 2 Tack escorts | 2 Rivets", ["Anvil with 2 x Tack", "2 x Rivet"]),
        ("- Anvil |   - +1 HP |   - 2 Rivets", ["Anvil (+1 HP) with 2 x Rivet"]),
        ("2 Kestrels + 1 Maul", ["2 x Kestrel with Maul"]),
        ("Anvil | 3 Rivet Frigates", ["Anvil", "3 x Rivet"]),
        ("T2: 3 Kestrels (Hardpoint: +1 Hull)", ["3 x Kestrel (+1 HP)"]),
        ('3 Kestrels, +2" Move', ['3 x Kestrel (+2" Mv)']),
        ("Anvil, +3 Wing Capacity", ["Anvil (+3 WC)"]),
        (
            "Terran | Anvil | Mercenaries (aligned): | 2 Wrens",
            ["Anvil", "Aligned Mercenaries: Corsair (2 x Wren)"],
        ),
        (
            "Terran | Anvil | Unaligned Mercenaries: Corsair | 2 Wrens",
            ["Anvil", "Unaligned Mercenaries: Corsair (2 x Wren)"],
        ),
        ("3 Kestrels w/ beams", ["3 x Kestrel (Beam Primaries)"]),
        ("3 Kestrels (Beam)", ["3 x Kestrel (Beam Primaries)"]),
        ("3 Kestrels // my favourite", ["3 x Kestrel"]),
        ("3 Kestrels (no upgrades) | Anvil | Upgrades: none", ["3 x Kestrel", "Anvil"]),
        ("Roost with 2 flights of 3 fighters", ["Roost (3 Fighters, 3 Fighters)"]),
        ("Roost |   2 tokens of 3 fighters", ["Roost (3 Fighters, 3 Fighters)"]),
        ("Roost |   Token 1: 4 Bombers |   Token 2: 2 Fighters", ["Roost (4 Bombers, 2 Fighters)"]),
        ("Anvil | 3 Rivets | Admiral on the Anvil", ["Anvil", "3 x Rivet"]),
        ("Anvil with | 2 Rivets", ["Anvil with 2 x Rivet"]),
        ("Cruiser squadron: 2 Kestrels, 1 Maul", ["2 x Kestrel with Maul"]),
        ("2 Kestrels led by a Maul", ["2 x Kestrel with Maul"]),
        ("Kestrel Cruiser Squadron | 3 x Kestrel", ["3 x Kestrel"]),
        ("Kestrel squadron (3 ships)", ["3 x Kestrel"]),
        ("Kestrel (45) x3 = 135 | Subtotal 135 | Total 135", ["3 x Kestrel"]),
        ("3 Kestrels, +1 HP @ 55 each = 165", ["3 x Kestrel (+1 HP)"]),
        ("Anvil (170) + +1 HP (10) = 180", ["Anvil (+1 HP)"]),
        ("135 3 Kestrels | 135 total", ["3 x Kestrel"]),
        ("Tier,Ship,Qty | 2,Kestrel,3", ["3 x Kestrel"]),
        ("Tier 2 (1-2): 3 Kestrels", ["3 x Kestrel"]),
        ("I'm taking an Anvil and three Kestrels.", ["Anvil", "3 x Kestrel"]),
        ("2x3 Rivets", ["3 x Rivet"] * 2),
        ("2 squadrons of 3 Rivets", ["3 x Rivet"] * 2),
        ("Tier 2: | Squadron 4: 2 Merlins, 3 Rivets", ["2 x Merlin", "3 x Rivet"]),
        ("Ship,Qty,Points | Anvil,1,170 | Maul,0,0 | Rivet,3,75", ["Anvil", "3 x Rivet"]),
        (
            "Terran | Anvil | Cruiser Squadron | . Merlin Cruiser: 2x Merlin",
            ["Anvil", "2 x Merlin"],
        ),
    ],
)
def test_lines_as_players_type_them(text, rows):
    loaded = read(text, AT_800)
    assert (words(loaded), loaded.typed.notes) == (rows, [])


@pytest.mark.parametrize(
    "header",
    [
        "Terran Patrol Fleet, 750 points",
        "Faction: Terran | MFV: 750",
        "Third Line (170/750)",
        "Terran Alliance 750",
        "Faction - Terran | Points,750",
        "hey mate, terran 750 for thursday",
    ],
)
def test_a_header_gives_the_limit(header):
    report = read(f"{header} | Anvil", Context(CARDS)).report
    assert (report.mfv, report.faction.id, report.points) == (750, "terran", 170)


def test_a_flag_replaces_the_lists_limit_and_one_of_them_is_needed():
    assert read("MFV 1200 | Anvil", AT_800).report.mfv == 800
    with pytest.raises(MissingTermsError, match='such as "Limit: 800"'):
        read("Terran | Anvil", Context(CARDS))
    assert read("Limit: 800 | Terran | Anvil", Context(CARDS)).report.mfv == 800


def test_the_terms_may_share_the_first_ships_line():
    report = read("Terrans, 750pts: Anvil, 3 Kestrels", Context(CARDS)).report
    assert (report.mfv, report.points) == (750, 305)


def test_a_limit_above_a_ship_is_not_its_count():
    assert words(read("Terran 800 | Anvil", Context(CARDS))) == ["Anvil"]


@pytest.mark.parametrize(
    "heading", ["Allies", "Allied (Hawker)", "Hawker:", "Natural Allies: Hawker Industries"]
)
def test_allies_stand_under_a_heading(heading):
    report = read(f"Anvil | {heading} | 2 Bobbins | 2 Spindles", AT_800).report
    allies = report.fleet.picks[-1]
    assert (report.faction.id, allies.force, len(allies.picks)) == ("terran", "natural-allies", 2)


def test_the_limit_chooses_between_twins_of_two_tiers():
    tiers = [read("2 Mauls", Context(CARDS, mfv=n)).report.tree for n in (800, 1200)]
    assert tiers[0].units[0].primary != tiers[1].units[0].primary
    assert not tiers[0].hidden and not tiers[1].hidden


def test_battlescribes_text():
    loaded = read(BATTLESCRIBE, AT_800)
    assert words(loaded)[:2] == ["Anvil (2 Bombers)", "2 x Merlin (+1 HP)"]
    assert (loaded.report.points, loaded.report.fleet.picks[-1].force) == (330, "allied")
    assert (loaded.typed.notes, loaded.typed.skipped) == ([], ())


@pytest.mark.parametrize(
    ("text", "answer", "rows"),
    [
        ("3 Kestrals", "Kestrel", ["3 x Kestrel"]),
        ("Kestrels", "3 x Kestrels", ["3 x Kestrel"]),
        ("Kestrel (3)", "3 x Kestrel", ["3 x Kestrel"]),
        ("2 Anvils", "2 squadrons of one", ["Anvil", "Anvil"]),
        ("Roost, 8 bombers", "6 x Bomber, 2 x Bomber", ["Roost (6 Bombers, 2 Bombers)"]),
        ("Anvil, 2 Rivets", "in the same squadron", ["Anvil with 2 x Rivet"]),
        ("Anvil, 2 Rivets", "a squadron of its own", ["Anvil", "2 x Rivet"]),
        ("Anvil and 2 Rivets", "a squadron of its own", ["Anvil", "2 x Rivet"]),
        ("Anvil\t2 Rivets", "in the same squadron", ["Anvil with 2 x Rivet"]),
        ("3x Kestrel Squadron", "3 together", ["3 x Kestrel"]),
        ("Anvil | The Anvil has +1 HP", "one more", ["Anvil", "Anvil (+1 HP)"]),
        ("Anvil | Loom", "Terran", ["Anvil", "Natural Allies: Hawker Industries (Loom)"]),
    ],
)
def test_a_candidate_settles_its_doubt(text, answer, rows):
    [doubt] = doubts(text, AT_800)
    meaning = next(each.meaning for each in doubt.candidates if each.label == answer)
    assert words(read(text, AT_800, {doubt.number: meaning})) == rows


@pytest.mark.parametrize(
    "line",
    [
        "3 Kestrels (90)",
        "3 Kestrels with lasers",
        "3 Kestrels, one with +1 HP",
        "3 Kestrels, no +1 HP",
        "3 Kestrels (Bean)",
        "3 Kestrels    3 Kestrels",
        "3 Kestrels|3 Kestrels",
        "Kestrel x3\tKestrel x3",
        "Roost    Roost",
        "Roost / Anvil",
        "Roost (Anvil)",
        "3 Kestrels\t1 Maul",
        "3 Kestrels -> 3 Merlins",
        "3 Kestrels -> 2",
        "3 Kestrels including 1 Maul",
        "3 Kestrels, including a Maul",
        "3 Kestrels (1 Maul)",
        "3 Kestrels each",
        "3 Kestrels, 1x Beam Primaries",
        "3 Kestrels, -1 HP",
        "3 Kestrels 45 90",
        "3 Kestrels // maybe",
        "// 3 Kestrels",
        "2x Kestrel Squadron",
        "75 Rivets",
        "Roost x0",
        "Roost with 2 tokens of bombers",
        "Roost, 2 bomber tokens",
        "Roost, 2 bomber flights",
        "Roost + wings",
        "Roost with escorts",
        "Upgrades: Death Ray",
        "Option B: Roost",
        "Notes: Roost",
        "The Anvil has +1 HP",
        "Flagship: Anvil",
        "Admiral on the Roost",
        "Version: drop the last one",
        "3 Kestrels with 2 bombers",
        "Roost or Maul",
        "Roost with bombers",
        "0 Kestrels",
        "Battleship - 170 pts",
        "Version: add 3 Rivets",
        "Squadrons 4 and 5: 3 Rivets each",
        "Reserves: 3 Rivets",
        "Faction: Dindrenzi",
    ],
)
def test_a_line_with_no_single_reading_is_asked_about(line):
    assert [each.number for each in doubts(f"Faction: Terran | Anvil | {line}", AT_800)] == [3]


def test_a_blank_count_in_a_table_is_asked_about():
    assert [each.number for each in doubts("Ship\tQty | Anvil\t1 | Roost\t", AT_800)] == [3]


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        (["Ship,Qty,Use", "Anvil,1,x", "Kestrel,3,", "Rivet,4,x"], "Kestrel,3,"),
        (["Player,Ship,Qty", ",Anvil,1", ",Kestrel,3", "Example,Rivet,4"], "Example,Rivet,4"),
        (["Anvil", "3 Kestrels", "Total 350"], "3 Kestrels"),
    ],
)
def test_a_tables_rows_and_the_total_are_audited_as_in_every_game(rows, line):
    assert line in [each.text for each in doubts("\n".join(rows), AT_800)]


def test_a_cost_that_is_merely_wrong_is_a_note():
    [difference] = read("3 Kestrels (140)", AT_800).typed.differences
    assert (difference.typed, difference.actual) == (140, 135)


def test_nicknames():
    loaded = read('Red Wing: 3 Rivets | Anvil "Roost" | Roost (Old Bess)', AT_800)
    assert [each.nickname for each in loaded.report.outline] == ["Red Wing", "Roost", "Old Bess"]
    assert [each.text for each in loaded.typed.nicknames] == ["Old Bess"]


@pytest.mark.slow
def test_damaged_lists_give_a_verdict_or_a_refusal():
    typed = "Terran, 800 pts | Anvil, +1 HP |   2 Tacks | 2x3 Rivets (150) | Allies | 2 Bobbins"
    exact = '{/battleship} "A" |   2 x {/anvil} in all | {//allied/terran} |   {/x} at 3 pts'
    table = "Ship,Qty,Cost | Roost with 3 bombers,1,125 | Rivet,3,75"
    assert_survives_mutation([typed, exact, table, BATTLESCRIBE], AT_800, 400)


@pytest.mark.slow
def test_battlescribes_text_means_the_namesake_that_is_on_offer():
    context = Context(catalogue_in("firestorm-armada-2", outside("battlescribe")), mfv=1200)
    text = (
        "++ Standard Fleet (Directorate Fleet) ++ | Battleship | . Anarchist Battleship"
        " | . . Anarchist: Anarchist | . Suppression Escort: 2x Suppression"
    )
    loaded = read(text, context)
    assert (words(loaded), loaded.report.tree.hidden) == (["Anarchist with 2 x Suppression"], [])
