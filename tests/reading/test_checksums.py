"""Typed costs decide unclear lines, and a total that fits another reading is a question."""

import pytest

from fleetforge.core.doubts import AS_IT_STANDS
from support.typed import brief, doubts_in, read

HEAD = "Terran Alliance\n"
SHIPS = "Razorthorn, Admiral\n3 Sentinels\n4 Pilgrims"  # 465 points.
UNCLEAR = {
    "Razorthorn with extra sheild, Admiral\n3 Sentinels\n4 Pilgrims": 480,
    "Razorthorn, Admiral\n3 shiny Sentinels\n4 Pilgrims": 465,
    "Razorthorn, Admiral\n3 Sentinels\nThe Razorthorn\n4 Pilgrims": 635,
    "Razorthorn, Admiral\n3 Sentinels\n  Flak Batteries x3 (one each)\n4 Pilgrims": 480,
}


@pytest.mark.parametrize(("text", "points"), UNCLEAR.items())
def test_a_right_total_decides_an_unclear_line(house, text, points):
    loaded = read(f"{HEAD}{text}\nTotal {points}", house)
    assert loaded.report.points == points
    [note] = loaded.typed.notes
    assert "was unclear, and was read as" in note


@pytest.mark.parametrize("text", UNCLEAR)
@pytest.mark.parametrize("ending", ["", "\nTotal 700"])
def test_without_it_the_line_is_a_question(house, text, ending):
    assert len(doubts_in(HEAD + text + ending, house)) == 1


def test_every_ships_right_cost_decides_too(house):
    text = "Razorthorn with extra sheild, Admiral 185\n3 Sentinels 195\n4 Pilgrims"
    assert read(f"{HEAD}{text} 100", house).report.points == 480
    assert doubts_in(HEAD + text, house)


@pytest.mark.parametrize(
    "line",
    [
        *("4 Pilgrms", "4 Pilgrims + Tyrant", "4 Pilgrims with lasers", "4 Pilgrims (cancelled)"),
        *("4 Pilgrims, scrap these", "4 Missionaries (using Pilgrims)", "not 4 Pilgrims"),
    ],
)
def test_a_right_total_excuses_no_misspelt_ship_addition_or_correction(house, line):
    [doubt] = doubts_in(f"{HEAD}Razorthorn, Admiral\n3 Sentinels\n{line}\nTotal 465", house)
    assert doubt.text == line


@pytest.mark.parametrize(
    ("total", "line", "fits"),
    [(515, "4 Pilgrims", "6 of these, not 4"), (400, "3 Sentinels", "2 of these, not 3")],
)
def test_a_total_that_fits_another_count_is_asked_about_once(house, total, line, fits):
    text = f"{HEAD}{SHIPS}\nTotal {total}"
    [doubt] = doubts_in(text, house)
    assert (doubt.text, doubt.reason.endswith(fits)) == (line, True)
    meanings = {doubt.number: dict(doubt.candidates)[AS_IT_STANDS]}
    assert read(text, house, meanings).report.points == 465


@pytest.mark.parametrize(
    "text", [f"{SHIPS}\nTotal 470", "Razorthorn 170\n3 Sentinels 195\n4 Pilgrims 100\nTotal 515"]
)
def test_a_total_that_is_merely_wrong_is_a_warning(house, text):
    assert "points.declared" in {each.rule for each in read(HEAD + text, house).report.warnings}


def test_an_unticked_ship_that_the_total_includes_is_asked_about(house):
    text = f"{HEAD}[x] Razorthorn, Admiral\n[x] 3 Sentinels\n[ ] 4 Pilgrims\n"
    assert brief(read(f"{text}Total 365", house).report.fleet) == "razorthorn*; 3 sentinel"
    assert doubts_in(f"{text}Total 465", house)[0].text == "[ ] 4 Pilgrims"
    assert doubts_in(f"{text}\nTicks show what is painted.", house)


def test_a_cost_with_room_for_an_option_taken_again_is_asked_about(house):
    [doubt] = doubts_in(f"{HEAD}Razorthorn, Tuned Engines 180\n3 Sentinels", house)
    assert "fits another reading" in doubt.reason
