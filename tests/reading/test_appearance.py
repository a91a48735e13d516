"""Tables, ticks, styles and forms: each is read as a person would read it, or is a question."""

import csv
import io

import pytest
from docx.shared import RGBColor
from openpyxl.styles import Font, PatternFill
from pypdf import PdfWriter
from pypdf.annotations import Line
from pypdf.generic import DecodedStreamObject

from fleetforge.core.context import Context
from fleetforge.core.doubts import SKIP, DoubtfulLinesError
from fleetforge.reading.loading import load_bytes
from fleetforge.reading.submissions import submissions_in
from support.containers import divs, mail, pdf, saved, text_box, word, workbook
from support.typed import brief

LINES = ["Bastion, admiral", "3 Wardens", "4 Darts"]
TEXT, FLEET = "\n".join(LINES), "bastion*; 3 warden; 4 dart"
WHOLE = f"{FLEET}; paragon"
ROWS = [["Ship", "Qty"], ["Bastion, admiral", 1], ["Warden", 3], ["Dart", 4], ["Paragon", 1]]
COUNT_TITLES = ["Number", "No.", "#", "Models", "Ships", "Nr", "Squad size", "Qty taken", "Anzahl"]


@pytest.fixture
def context(cards):
    return Context(cards, None, "tournament", 800)


@pytest.fixture
def fleet_in(context):
    def fleet(data, meanings=None, place="a"):
        data = data.encode() if isinstance(data, str) else data
        return brief(load_bytes(data, place, context, meanings).report.fleet)

    return fleet


@pytest.fixture
def asked(fleet_in):
    def doubts(data, place="a"):
        with pytest.raises(DoubtfulLinesError) as caught:
            fleet_in(data, place=place)
        return caught.value.doubts

    return doubts


def table(*rows):
    return "\n".join(each.replace("|", "\t") for each in rows)


@pytest.mark.parametrize("title", COUNT_TITLES)
@pytest.mark.parametrize("total", ["Total", "Pts"])
def test_a_blank_count_is_not_one_under_any_title(fleet_in, asked, title, total):
    rows = [f"Class|Cost|{title}|{total}", "Bastion, admiral||1", "Warden||3", "Dart||4"]
    assert fleet_in(table(*rows, "Paragon|250||0")) == FLEET
    assert [each.text for each in asked(table(*rows, "Paragon|250"))] == ["Paragon\t250"]


def word_table(*rows, merge=None):
    def change(document):
        added = document.add_table(len(rows), len(rows[0]))
        for row, texts in zip(added.rows, rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
        if merge:
            added.cell(*merge[0]).merge(added.cell(*merge[1]))

    return word([], change)


def sheet(**style):
    return workbook(ROWS, lambda s: [setattr(c, *each) for c in s[5] for each in style.items()])


def page(rest, style=""):
    return mail(f"{TEXT}\nParagon", page=f"<style>{style}</style>{divs(LINES)}{rest}")


def drawn(before=b"", after=b"", note=None):
    writer = PdfWriter(clone_from=io.BytesIO(pdf(*((50, each) for each in LINES))))
    stream, own = DecodedStreamObject(), writer.pages[0].get_contents().get_data()
    stream.set_data(own + before + b" BT /F 12 Tf 50 758 Td (Paragon) Tj ET " + after)
    writer.pages[0].replace_contents(stream)
    if note:
        writer.add_annotation(0, note)
    return saved(writer.write)


def white_run(document):
    document.paragraphs[-1].runs[0].font.color.rgb = RGBColor(255, 255, 255)


def inherited_strike(document):
    base, heir = (document.styles.add_style(each, 1) for each in ("Cut", "Cut too"))
    base.font.strike, heir.base_style = True, base
    document.add_paragraph("Paragon", style=heir)


def low_row(sheet):
    sheet.row_dimensions[5].height = 0.75


NUMBERED = ["Squadron|Ship|Qty", "1|Bastion, admiral|1", "2|Warden|3"]
OPTIONS = [["Ship", "Qty", "Options"], ["Bastion", "1", "Extra Shield"], ["Paragon", "1", ""]]
STRIKE = "{text-decoration:line-through;}"

# Each with words of the one line that is asked about.
ASKED = {
    "no heading": ("Paragon", lambda: table("Bastion|180|1", "Paragon|250", "Warden||3")),
    "option's blank count": (
        "Shield",
        lambda: table("Item|Cost|Qty", "Bastion||1", "Extra Shield|15", "Tuned Engines|5|1"),
    ),
    "Use": ("Paragon", lambda: table("Ship|Qty|Use?", "Bastion|1|x", "Paragon|1")),
    "ticks": ("Paragon", lambda: table("Bastion|1|✓", "Warden|3|✓", "Paragon|1")),
    "count or number": ("Paragon", lambda: table("#|Ship", "1|Bastion", "2|Paragon")),
    "total Wings": ("bombers", lambda: table("Ship|Qty|Total wings", "Aerie|2|6 bombers")),
    "3-4": ("Dart", lambda: table(*NUMBERED, "3-4|Dart|4")),
    "C, D": ("Dart", lambda: table(*NUMBERED, "C, D|Dart|4")),
    "count alone": ("3\t\t2", lambda: table(*NUMBERED, "3||2")),
    "example": ("Dart", lambda: table(*NUMBERED, "Example|Dart|4")),
    "two players": ("Bo", lambda: "Player,Ship,Qty\nAda,Bastion,1\nAda,Warden,3\nBo,Dart,4"),
    "ditto": ("Paragon", lambda: workbook([*OPTIONS[:2], ["Paragon", 1, '"']])),
    "merged in a sheet": ("Paragon", lambda: workbook(OPTIONS, lambda s: s.merge_cells("C2:C3"))),
    "merged in Word": ("Paragon", lambda: word_table(*OPTIONS, merge=((1, 2), (2, 2)))),
    "merged in HTML": (
        "Paragon",
        lambda: "<html><table><tr><td>Bastion<td rowspan=2>Extra Shield<tr><td>Paragon</table>",
    ),
    "counts in a cell": ("Dart", lambda: word_table(["Ship", "Qty"], ["Warden\nDart", "3\n4"])),
    "squadrons in a cell": ("Warden", lambda: word_table(["Medium", "2 Wardens\n2 Lancers"])),
    "option below a box": (
        "Shield",
        lambda: word(
            ["Bastion", "Extra Shield"], lambda d: d.paragraphs[0]._p.append(text_box(["Paragon"]))
        ),
    ),
    "white cell": ("Paragon", lambda: sheet(font=Font(color="FFFFFF"))),
    "empty format": ("Paragon", lambda: sheet(number_format=";;;")),
    "white in Word": ("Paragon", lambda: word([*LINES, "Paragon"], white_run)),
    "white in HTML": ("Paragon", lambda: page('<p style="color:#FFF">Paragon')),
    "nested rule": ("Paragon", lambda: page("<p class=a>Paragon", f".b .a{STRIKE}")),
    "on some screens": ("Paragon", lambda: page("<p id=a>Paragon", "@media print{#a{opacity:0}}")),
    "white in a PDF": ("Paragon", lambda: drawn(b"1 g")),
    "bar in a PDF": ("Paragon", lambda: drawn(after=b"50 761.5 36 0.6 re f")),
    "line in a PDF": ("Paragon", lambda: drawn(b"50 761 m 90 761 l S")),
    "covered in a PDF": ("Paragon", lambda: drawn(after=b"1 g 45 754 80 14 re f")),
    "line by hand": ("Paragon", lambda: drawn(note=Line((48, 762), (90, 762), (48, 760, 90, 764)))),
}


@pytest.mark.parametrize("name", ASKED)
def test_the_line_in_doubt_is_asked_about(asked, name):
    words, data = ASKED[name]
    [doubt] = asked(data())
    assert words in doubt.text


def test_a_caveat_is_settled_either_way(fleet_in, asked):
    data = sheet(font=Font(color="FFFFFF"))
    [doubt] = asked(data)
    assert fleet_in(data, {doubt.number: SKIP}) == FLEET
    assert fleet_in(data, {doubt.number: "Paragon"}) == WHOLE


def test_a_settled_row_does_not_turn_the_numbers_below_it_into_counts(fleet_in):
    text = table("#|Ship", "1|Bastion", "2|Aerie", "3|Paragon")
    with pytest.raises(DoubtfulLinesError, match="Paragon"):
        fleet_in(text, {3: SKIP})
    assert fleet_in(text, {3: SKIP, 4: "Paragon"}) == "bastion; paragon"


@pytest.mark.parametrize("rows", [ROWS, ROWS[1:], [each[::-1] for each in ROWS]])
def test_a_table_of_a_cell_to_a_line_is_asked_about(asked, rows):
    body = "\n\n".join(str(cell) for row in rows for cell in row)
    assert {"Warden", "Dart"} <= {each.text for each in asked(mail(body))}


@pytest.mark.parametrize(
    ("unticked", "ticked"),
    [
        *[("{} []", "{} [x]"), ("○ {}", "● {}"), ("◯ {}", "◉ {}"), ("__ {}", "_x_ {}")],
        *[("{}", "{} ✓"), ("{} ___", "{} X"), ("[-] {}", "[+] {}"), ("{}\t", "{}\tx")],
        ("o {}", "x {}"),
    ],
)
def test_an_option_without_a_tick_is_not_simply_bought(asked, unticked, ticked):
    [doubt] = asked(f"Bastion\n{unticked.format('Extra Shield')}\n{ticked.format('Tuned Engines')}")
    assert "Shield" in doubt.text


READ = {
    "rule over two lines": (FLEET, lambda: page("<p class=a>Paragon", f"\n.a\n\t{STRIKE}")),
    "rule in a comment": (FLEET, lambda: page("<p class=a>Paragon", f"<!--\np.a\n{STRIKE}-->")),
    "two selectors": (FLEET, lambda: page("<p class=a>Paragon", f".a,.b{STRIKE}")),
    "by id": (FLEET, lambda: page("<p id=a>Paragon", f"#a{STRIKE}")),
    "transparent": (FLEET, lambda: page('<p style="opacity:0">Paragon')),
    "no height": (FLEET, lambda: page('<p style="max-height:0;overflow:hidden">Paragon')),
    "template": (FLEET, lambda: page("<template>Paragon</template>")),
    "inherited in Word": (FLEET, lambda: word(LINES, inherited_strike)),
    "low row": (FLEET, lambda: workbook(ROWS, low_row)),
    "another tag's rule": (WHOLE, lambda: page("<p class=a>Paragon", f"span.a{STRIKE}")),
    "size given back": (
        WHOLE,
        lambda: page('<div style="font-size:0"><p style="font-size:9pt">Paragon'),
    ),
    "white on navy": (WHOLE, lambda: page('<p style="color:white;background:navy">Paragon')),
    "white on a fill": (
        WHOLE,
        lambda: sheet(font=Font(color="FFFFFF"), fill=PatternFill("solid", fgColor="000080")),
    ),
    "white on black in a PDF": (WHOLE, lambda: drawn(b"45 754 80 14 re f 1 g")),
    "underlined in a PDF": (WHOLE, lambda: drawn(after=b"50 756.5 36 0.6 re f")),
    "framed in a PDF": (WHOLE, lambda: drawn(after=b"45 754 80 14 re S")),
    "field": (f"{FLEET}; 2 paragon", lambda: page("<p>Paragon x <input type=number value=2>")),
    "colspan": (
        FLEET,
        lambda: (
            "<html><table><tr><th>Type<th>Ship<th>Qty<tr><td colspan=2>Bastion, admiral<td>1"
            "<tr><td>Cruiser<td>Warden<td>3<tr><td colspan=2>Dart<td>4</table>"
        ),
    ),
    "numbered rows": (
        FLEET,
        lambda: table("#|Squadron|Models", "1|Bastion, admiral|1", "2|Warden|3", "3|Dart|4"),
    ),
    "placeholders": (
        FLEET,
        lambda: table(
            "Class|No|Option", "Bastion|1|Admiral", "Warden|3|-- select --", "Dart|4|(none)"
        ),
    ),
    "an option's column": (
        "bastion shield; 3 warden",
        lambda: table("Ship|Qty|Extra Shield", "Bastion|1|x", "Warden|3"),
    ),
    "round bullets": ("bastion shield; 3 warden", lambda: "● Bastion\n○ Extra Shield\n● 3 Wardens"),
}


@pytest.mark.parametrize("name", READ)
def test_what_is_plain_to_a_person_needs_no_question(fleet_in, name):
    fleet, data = READ[name]
    assert fleet_in(data()) == fleet


@pytest.mark.parametrize(
    "message",
    [
        *("2026-12-12 19:02 Mo Green: {}", "19:02 Mo: {}", "Mo (19:02): {}", "[Sat 19:02] Mo: {}"),
        *("[12 Dec 2026, 19:02] Mo: {}", "mo_g99 — 12/12/2026 7:02 PM\n{} (edited)"),
        "[12/12/2026, 19:03] Mo: {} <This message was edited>",
        "12/12/2026, 19:00 - Messages and calls are end-to-end encrypted. No one outside of this "
        "chat can read them.\n12/12/2026, 19:02 - Mo: {}",
    ],
)
def test_a_chats_stamps_are_no_part_of_the_list(fleet_in, message):
    assert fleet_in("\n".join(map(message.format, LINES))) == FLEET


def form(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


@pytest.mark.parametrize(
    "titles",
    [
        ["Timestamp", "Your name", "Fleet list", "Grudge match: name a player"],
        ["Timestamp", "Your name", "Fleet list", "Name of emergency contact"],
        ["Timestamp", "Full name", "Fleet list", "Discord name"],
        ["Timestamp", "What is your name?", "Paste your 800 points list", "Club"],
        ["Timestamp", "Name", "Army", "Club"],
        ["Zeitstempel", "Name", "Liste", "Verein"],
        ["Timestamp", "Name", "Fleet list", "Is your fleet painted?"],
    ],
)
def test_a_form_gives_each_list_to_its_own_player(context, titles):
    data = form(titles, *(["1", name, TEXT, "Other"] for name in ("Ada", "Bo")))
    found = submissions_in(data, "a.csv", context)
    assert [(e.sender, e.data.decode()) for e in found] == [("Ada", TEXT), ("Bo", TEXT)]


def test_a_form_may_hold_each_list_on_one_line(context):
    data = form(["Date", "Player", "List"], ["7/12", "Ada", "3 Wardens"], ["7/12", "Bo", "4 Darts"])
    assert [each.sender for each in submissions_in(data, "a.csv", context)] == ["Ada", "Bo"]


def answered(context, titles, answers):
    data = form(["Timestamp", "Name", *titles], ["1", "Ada", *answers])
    return brief(load_bytes(data, "a.csv", context).report.fleet)


def test_a_forms_other_answers_are_not_lost(context):
    titles = ["Squadron 1", "How many?", "Squadron 2", "How many?"]
    assert answered(context, titles, ["Bastion", 1, "Paragon", 2]) == "bastion; 2 paragon"
    with pytest.raises(DoubtfulLinesError):
        answered(context, ["List", "Extra Shield on flagship?"], [TEXT, "Yes"])


@pytest.mark.parametrize(
    "title", ["May we publish your list?", "Is your fleet painted?", "Paid?", "Do you need lunch?"]
)
def test_a_forms_yes_that_buys_nothing_is_no_question(context, title):
    assert answered(context, ["List", title], [TEXT, "Yes"]) == FLEET
