import csv
import io
import re
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fleetforge.errors import InputError
from fleetforge.files.tables import to_xlsx
from fleetforge.systems.firestorm15.catalogue import edits
from fleetforge.systems.firestorm15.catalogue.diff import changes
from fleetforge.systems.firestorm15.catalogue.notation.weapons import write_weapons
from fleetforge.systems.firestorm15.catalogue.sheets.layout import open_sheet
from fleetforge.systems.firestorm15.catalogue.sheets.reading import catalogue_from
from fleetforge.systems.firestorm15.catalogue.sheets.writing import catalogue_csv, sheet_rows
from support.catalogues import read_sheet


def saved(rows, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


def in_column(rows, label, change):
    at = rows[0].index(label)
    changed = (
        [*row[:at], change(row[at]) if row[at] != "" else "", *row[at + 1 :]] for row in rows[1:]
    )
    return [rows[0], *changed]


def as_date(size):
    least, _, most = str(size).partition(" to ")
    return f"{most}/{least}/2026" if most else size


HABITS = {
    "semicolons": lambda rows: saved(rows, ";"),
    "tabs in UTF-16": lambda rows: saved(rows, "\t", "utf-16"),
    "Windows-1252": lambda rows: saved([["Cartes d’été"], *rows], ";", "cp1252"),
    "title": lambda rows: saved([["Our cards, winter"], ["Faction", "all"], [], *rows]),
    "empty rows": lambda rows: saved(each for row in rows for each in (row, [], [""] * 9)),
    "margin": lambda rows: saved(["", *row, ""] for row in rows),
    "column order": lambda rows: saved(row[::-1] for row in rows),
    "row order": lambda rows: saved([rows[0], *rows[:0:-1]]),
    "letter case": lambda rows: saved(
        in_column([[each.upper() for each in rows[0]], *rows[1:]], "WEAPONS", str.upper)
    ),
    "padding": lambda rows: saved([f" {cell}\xa0" for cell in row] for row in rows),
    "inches": lambda rows: saved(in_column(rows, "Mv", '{}"'.format)),
    "bare percentages": lambda rows: saved(in_column(rows, "Max %", lambda e: e.replace("%", ""))),
    "dashes": lambda rows: saved([cell or "-" for cell in row] for row in rows),
    "ranges": lambda rows: saved(
        in_column(rows, "Squadron", lambda e: str(e).replace(" to ", "-"))
    ),
    "dates": lambda rows: saved(in_column(rows, "Squadron", as_date)),
    "one line": lambda rows: saved([str(cell).replace("\n", "; ") for cell in row] for row in rows),
    "header again": lambda rows: saved([*rows[:5], rows[0], *rows[5:]]),
    "sum": lambda rows: saved([*rows, ["Total", "", "", "", 2000], ["# checked"]]),
    "own column": lambda rows: saved([*row, "Painted"] for row in rows),
    "cover sheet": lambda rows: to_xlsx({"Read me": [["Hello"]], "Cards": rows}),
}


@pytest.mark.parametrize("habit", HABITS)
def test_habits_read_as_the_clean_sheet(cards, habit):
    assert read_sheet(HABITS[habit](sheet_rows(cards)), "s") == cards


@pytest.mark.parametrize(("delimiter", "encoding"), [(";", "cp1252"), ("\t", "utf-8-sig")])
def test_all_the_habits_at_once(cards, delimiter, encoding):
    rows = in_column(in_column(sheet_rows(cards), "Mv", '{}"'.format), "Squadron", as_date)
    rows = [[each.lower() for each in rows[0]], *rows[:0:-1]]
    rows = [each for row in rows for each in (["", *(cell or "-" for cell in row[::-1])], [])]
    assert read_sheet(saved([["Cartes d’été, 2026"], [], *rows], delimiter, encoding), "s") == cards


def laid(text, base, **how):
    return read_sheet(text.encode(), "s.csv", base, **how)


def changed_lines(text, base):
    return [line.strip() for each in changes(base, laid(text, base)) for line in each.lines()]


def problems(text, base):
    with pytest.raises(InputError) as caught:
        laid(text, base)
    return caught.value.problems


@pytest.mark.parametrize(
    "text",
    [
        "Class,Cost\nBastion,185\nWarden,\n",
        "Points (each);Ship\n185 pts;BASTION\n",
        "Id,Cost\nbastion,185\n",
        "Class,Cost,Painted,Owned,Qty\nBastion,185,yes,2,1\n",
        "Name,Class,Cost\nBastion,Battleship,185\n",
        "Class,Cost\nAzure Union\nBastion Class Battleship,185\nTotal,185\n",
        "Ship name\tPoint value\nAzure Bastion Battleship\t185\n",
        "Class,Size,Cost,Escorts\nBastion,Large Capital,185,3\n\nChecked by Sam on Tuesday\n",
    ],
)
def test_a_partial_sheet_changes_only_what_it_states(cards, text):
    assert changed_lines(text, cards) == ["~ Bastion (Azure Union)", "Cost: 180 -> 185"]


def test_a_dash_takes_away_and_an_empty_cell_does_not(cards):
    aerie = laid("Class,Sh,MARs,Weapons,Cost\nAerie,-,-,,-\n", cards).cards["aerie"].card
    assert (aerie.stats.shield, aerie.mars, len(aerie.weapons), aerie.cost) == (0, (), 1, 115)


def test_columns_as_people_lay_them_out(cards):
    text = "Class,Min,Max,Weapon 1,Weapon 2,Max %,x-shelf\nReed,3,5,fore 1 2,aft 3,55%,top\n"
    _, jade, reed = laid(text, cards).cards["reed"]
    assert (reed.squadron.label, reed.model_extra) == ("3-5", {"x-shelf": "top"})
    assert [each.arc for each in reed.weapons] == ["fore", "aft"]
    assert jade.max_percent == {"battleship": 40, "cruiser": 55, "frigate": 40}


@pytest.mark.parametrize(
    "text",
    [
        "Class,Fore (Fixed),Turret,Aft,Port/Starboard Torpedoes\nReed,5/6/3,4 4,-,3/3/3/3\n",
        "Class,Weapons\nReed,f fixed 5 6 3\n,tu 4 4\n\n,to ps 3 3 3 3\n",
    ],
    ids=["a column each", "a row each"],
)
def test_weapons_spread_over_cells(cards, text):
    assert write_weapons(laid(text, cards).cards["reed"].card.weapons).split("\n") == [
        "Broadside Fore Fixed 5/6/3/-",
        "Turret 360 4/4/-/-",
        "Torpedo Port/Starboard 3/3/3/3",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Faction,Battleships,Cruiser,Frigate,Carrier\nJade,,30%,25,-\n",
        "Faction,Designation,Max percentage\nJade,Cruiser,30%\n,Frigates,25%\n",
        "Class,Max % Cruiser,Frigate %\nReed,30,25\n",
    ],
)
def test_a_table_of_percentages_changes_only_those_that_it_gives(cards, text):
    percents = laid(text, cards).factions["jade"].max_percent
    assert percents == {"battleship": 40, "cruiser": 30, "frigate": 25}


def test_a_cloak_may_stand_in_the_shields_place(cards):
    bastion = laid("Class,Shields\nBastion,Cloak\n", cards).cards["bastion"].card
    assert (bastion.cloak, bastion.stats.shield) == (True, 0)


def test_a_title_with_all_its_figures_is_a_new_card(cards):
    head = "Faction,Class,Type,Cost,Squadron,DR,CR,Mv,HP,CP,AP,PD,TL"
    new = laid(f"{head}\nJade,Reed Cruiser,Cruiser,1,1,1,1,1,1,1,1,1,1\n", cards)
    assert [(each.kind, each.card) for each in changes(cards, new)] == [("added", "reed-cruiser")]


def test_a_version_survives_a_spreadsheet_that_takes_it_for_a_number(cards):
    def as_number(cell):
        return float(cell) if re.fullmatch(r"[\d.]+", str(cell)) else cell

    rows = in_column(sheet_rows(cards.renamed(None, "1.10")), "Version", as_number)
    assert read_sheet(saved(rows), "s").info.version == "1.10"


def test_a_workbook_with_a_sheet_for_each_faction_a_date_and_a_percentage(cards):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, name in (("Azure Union", "Warden"), ("Jade", "Reed")):
        tab = book.create_sheet(title)
        tab.append(["Class", "Size", "Max %"])
        tab.append([name, datetime(2026, 3, 2), 0.3])
        tab["C2"].number_format = "0%"
    book.save(file)
    sheet = open_sheet(file.getvalue(), "s.xlsx")
    _, jade, reed = catalogue_from(sheet, cards).cards["reed"]
    assert (reed.squadron.label, jade.max_percent["cruiser"]) == ("2-3", 30)
    assert 'sheet "Jade", row 2, column B (Squadron), the date 2026-03-02' in sheet.notes[1]


def test_a_new_faction_beside_its_cards(house):
    text = (
        "Faction,Tactics,Command,Class,Type,Cost,Squadron,DR,CR,Mv,HP,CP,AP,PD,TL,Max %,Starter\n"
        "Ba'kash,1,6,Fury,Heavy Cruiser,80,2-3,4,7,9,5,4,4,3,1,45%,3\n"
        ",,,Shard,Frigate,20,2-5,3,4,12,2,2,1,1,0,30%,\n"
    )
    new = laid(text, house)
    faction = new.factions["bakash"]
    assert (list(faction.cards), faction.starter) == (["bakash-fury", "shard"], {"bakash-fury": 3})
    assert new.cards["fury"] == house.cards["fury"]
    assert new.figures_of(faction.cards["shard"]) == new.percentages_of(faction) == "unstated"


def test_figures_count_as_printed_only_when_something_says_so(house):
    def figures(text, base=house, **how):
        new = laid(text, base, **how)
        return [new.figures_of(new.cards[each].card) for each in ("razorthorn", "zenith")]

    assert figures("Class,Cost\nRazorthorn,1\n") == ["house", "house"]
    assert figures("Class,Cost\nRazorthorn,1\n", printed=True) == ["printed", "house"]
    assert figures("Class,Printed\nRazorthorn,no\nZenith,x\n") == ["house", "printed"]
    confirmed = edits.confirmed(house, "terran", "zenith", printed=True)
    assert figures("Class,Cost\nZenith,1\n", confirmed) == ["house", "unstated"]
    assert figures("Class,Notes\nZenith,mine\n", confirmed) == ["house", "printed"]


def test_percentages_count_as_printed_once_all_are_given(cards):
    def percentages(text):
        new = laid(f"Class,Max %\n{text}", cards, printed=True)
        return new.percentages_of(new.factions["jade"])

    assert percentages("Lotus,40\n") == "unstated"
    assert percentages("Lotus,40\nReed,50\nMoth,40\n") == "printed"


def test_all_errors_come_at_once_with_row_and_column(cards):
    text = (
        "Title\nClass,Cost,Squadron,Weapns,Max %\nBastion,lots,46056\nBastoin,5\n"
        "Warden,60,,,45\nWarden,61\nReed,1,2,,,00\nLotus,,,,0.4\n"
    )
    assert [each.removeprefix("s.csv: ")[:70] for each in problems(text, cards)] == [
        'row 2, column D: "Weapns" is no known heading. Did you mean Weapons? S',
        'row 3, column B (Cost): "lots" is not a whole number.',
        "row 3, column C (Squadron): the spreadsheet turned this size into the ",
        'row 4, column A (Class): there is no card "Bastoin". Did you mean Bast',
        "row 6, column A (Class): row 5 is the same card (warden) with other fi",
        'row 7, column F: "00" has no heading. Is there a separator too many in',
        'row 8, column E (Max %): "0.4" is not a whole number.',
    ]


def test_a_shared_name_is_never_guessed(cards):
    twin = edits.with_card(cards, "jade", "jade-warden", cards.cards["warden"].card)
    assert "give a Faction or Id" in problems("Class,Cost\nWarden,1\n", twin)[0]
    assert laid("Faction,Class,Cost\nJade,Warden,1\n", twin).cards["jade-warden"].card.cost == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no header row"),
        ("Class,Cost\n", "nothing under the header"),
        ("Faction,Class,Cost\nJaed,Reed,1\n", 'no faction "Jaed". Did you mean jade'),
        ("Faction,Allies\nJade,azure\n", r"column Allies %: is missing"),
        ("Faction,Starter box\nJade,2 x Raed\n", 'no card "Raed"'),
        ("Faction,Cruiser\nJade,lots\n", 'row 2, column B: "lots" is not'),
        ("Faction,Cruiser\n,30\n", "a percentage needs its faction"),
        ("Class,Squadron\nReed,02-Şub\n", "made a date of it"),
        ("Class,Cost\nBastion Frigate,1\n", 'no card "Bastion Frigate"'),
        ("Class,Cost,Points\nReed,1,2\n", "Cost is column B too"),
        ("Class,Max %\nBastion,40\nParagon,45\n", "row 2 gives 40%"),
    ],
)
def test_refusals(cards, text, cause):
    with pytest.raises(InputError, match=cause):
        laid(text, cards)


def test_a_newer_format_is_refused(cards):
    with pytest.raises(InputError, match="newer fleetforge"):
        read_sheet(saved(in_column(sheet_rows(cards), "Format", lambda _: 2)), "s")


SCRAPS = [
    "",
    "-",
    "0",
    "x",
    "{",
    "{ id = 1 }",
    "{ stats = 1, cards = 2 }",
    "(",
    ":",
    "azure",
    "dart",
]


@given(
    st.lists(
        st.tuples(st.integers(0, 30), st.integers(0, 41), st.sampled_from(SCRAPS)), max_size=30
    ),
    st.booleans(),
)
def test_damaged_cells_give_a_catalogue_or_name_the_file(cards, damage, is_partial):
    rows = sheet_rows(cards)
    for row, column, scrap in damage:
        rows[row % len(rows)][column % len(rows[0])] = scrap
    try:
        read = read_sheet(saved(rows), "s.csv", cards if is_partial else None)
    except InputError as error:
        assert all(each.startswith("s.csv: ") for each in error.problems)
    else:
        assert read_sheet(catalogue_csv(read), "s.csv") == read
