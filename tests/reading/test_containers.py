"""What a person sees in a file is read, the rest is not, and lines keep their numbers."""

import csv
import io

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font

from fleetforge.core.context import Context
from fleetforge.core.doubts import SKIP, DoubtfulLinesError, UnreadableKindError
from fleetforge.reading.loading import load_bytes
from fleetforge.reading.submissions import submissions_in
from support.containers import (
    divs,
    mail,
    outlook_mail,
    text_box,
    winmail,
    word,
    word_xml,
    workbook,
)
from support.organising import zipped
from support.typed import brief

LINES = ["Bastion, admiral", "3 Wardens", "4 Darts"]
TEXT, FLEET = "\n".join(LINES), "bastion*; 3 warden; 4 dart"
MORE = [*LINES, "2 Kites"]
ROWS = [["Ship", "Qty", "Options"], ["Bastion", 1, "Admiral"], ["Warden", 3], ["Dart", 4]]


@pytest.fixture
def context(cards):
    return Context(cards, None, "tournament", 800)


@pytest.fixture
def fleet_in(context):
    return lambda data, meanings=None: brief(load_bytes(data, "a", context, meanings).report.fleet)


def last_run(**font):
    def change(document):
        for name, value in font.items():
            setattr(document.paragraphs[-1].runs[0].font, name, value)

    return change


def page(rest, style=""):
    return mail("\n".join(MORE), page=f"<style>{style}</style>{divs(LINES)}{rest}")


def strike_row(sheet):
    for cell in sheet[5]:
        cell.font = Font(strike=True)


LEFT_OUT = {
    "struck in Word": lambda: word(MORE, last_run(strike=True)),
    "struck twice in Word": lambda: word(MORE, last_run(double_strike=True)),
    "hidden in Word": lambda: word(MORE, last_run(hidden=True)),
    "struck by a style": lambda: page('<p style="text-decoration:line-through">2 Kites</p>'),
    "struck by a class": lambda: page(
        '<p class="c1">2 Kites</p>', ".c1{text-decoration:line-through}"
    ),
    "not displayed": lambda: page('<div style="display:none"><b>2 Kites</b></div>'),
    "unticked": lambda: page("<p><input type=checkbox>2 Kites<p><input type=checkbox checked>Done"),
    "struck row": lambda: workbook([*ROWS, ["Kite", 2]], strike_row),
    "hidden row": lambda: workbook(
        [*ROWS, ["Kite", 2]], lambda s: s.row_dimensions.group(5, hidden=True)
    ),
    "no quantity": lambda: workbook([*ROWS, ["Kite", 0]]),
}


@pytest.mark.parametrize("name", LEFT_OUT)
def test_what_is_left_out_is_not_counted_but_is_shown(context, name):
    loaded = load_bytes(LEFT_OUT[name](), "a", context)
    assert brief(loaded.report.fleet) == FLEET
    assert any("Kite" in each.text for each in loaded.typed.skipped)


def comment(sheet):
    sheet["B4"].comment = Comment("should be 6", "Zoë")


def footer(document):
    document.sections[0].footer.paragraphs[0].text = "Plus 2 Kites"


@pytest.mark.parametrize(
    "data",
    [
        lambda: workbook(ROWS, comment),
        lambda: word(LINES, footer),
        lambda: workbook([*ROWS, ["Paragon"]]),
        lambda: workbook([["Ship", "Qty", "Taken"], ["Bastion", 1, True], ["Kite", 2, False]]),
        lambda: word(
            [*LINES, "Paragon"], lambda d: (last_run(strike=True)(d), d.add_paragraph("Admiral"))
        ),
    ],
    ids=["comment", "footer", "blank quantity", "box in a cell", "option of a struck ship"],
)
def test_what_stands_in_a_margin_or_is_half_said_is_asked_about(fleet_in, data):
    with pytest.raises(DoubtfulLinesError):
        fleet_in(data())


def dropdown(document):
    entries = '<w:listEntry w:val="Paragon"/><w:listEntry w:val="4 Darts"/>'
    field = f'<w:ffData><w:ddList><w:result w:val="1"/>{entries}</w:ddList></w:ffData>'
    document.add_paragraph()._p.append(word_xml(f"<w:r><w:fldChar>{field}</w:fldChar></w:r>"))


def corrected_count(sheet):
    sheet["B4"] = CellRichText(TextBlock(InlineFont(strike=True), "6"), " 4")


def hidden_column(sheet):
    sheet["D3"], sheet.column_dimensions["D"].hidden = "Paragon", True


def far_cell(sheet):
    sheet["XFD1048576"].font = Font(bold=True)


SEEN = {
    "dropdown": lambda: word(LINES[:2], dropdown),
    "half a cell struck": lambda: workbook(ROWS, corrected_count),
    "hidden column": lambda: workbook(ROWS, hidden_column),
    "distant cell": lambda: workbook(ROWS, far_cell),
    "one cell": lambda: workbook([[TEXT]]),
    "table for layout": lambda: mail(TEXT, page=f"<table><tr><td></td><td>{divs(LINES)}</table>"),
    "table": lambda: mail(
        "Ship\nQty\nBastion\nAdmiral\n1\nWarden\n3\nDart\n4",
        page="<table><tr><th>Ship<th>Qty<tr><td><p>Bastion<br>Admiral<td>1<tr><td>Warden<td>3"
        "<tr><td>Dart<td>4</table>",
    ),
    "only a notice in HTML": lambda: mail(TEXT, page="<p>Sent</p>"),
    "Outlook": lambda: outlook_mail(TEXT),
    "Outlook attachment": lambda: outlook_mail("Attached.", attachment=("a.txt", TEXT.encode())),
    "winmail.dat": lambda: mail("Attached.", ("winmail.dat", winmail("a.txt", TEXT.encode()))),
    "empty winmail.dat": lambda: mail(TEXT, ("winmail.dat", b"x\x9f>\x22\0\0")),
    "body and attachment alike": lambda: mail(f"Hi,\n{TEXT}", ("a.txt", TEXT.encode())),
}


@pytest.mark.parametrize("name", SEEN)
def test_what_a_person_sees_is_read(fleet_in, name):
    assert fleet_in(SEEN[name]()) == FLEET


@pytest.mark.parametrize(
    "indented",
    [
        '<blockquote style="margin:0 0 0 40px;border:none"><div>1 Marshal</div></blockquote>',
        '<p style="margin-left:.5in">1 Marshal</p>',
        '<p style="mso-list:l0 level2 lfo1">o 1 Marshal</p>',
    ],
)
def test_a_mail_programs_indent_makes_a_child_line(fleet_in, indented):
    data = mail("2 Wardens\n1 Marshal", page=f"<div>2 Wardens</div>{indented}")
    assert fleet_in(data) == "2 warden + marshal"


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (zipped({"Index/Document.iwa": "", "preview.jpg": ""}), "Pages"),
        (winmail("a", b""), "winmail"),
    ],
    ids=["pages", "winmail"],
)
def test_a_file_that_cannot_be_read_is_named_once(context, data, kind):
    assert len(submissions_in(data, "a", context)) == 1
    with pytest.raises(UnreadableKindError, match=kind):
        load_bytes(data, "a", context)


def boxed(document):
    document.paragraphs[0]._p.append(text_box(LINES[:2]))
    document.sections[0].header.paragraphs[0].text = "Winter Open"


def hide_second_row(sheet):
    sheet.row_dimensions[2].hidden = True


WRAPPED = "Hi\n\nBastion, admiral\n3\nWardens\n4 Dartz"
STORED = {
    "text box": (
        lambda: word(["", "4 Dartz"], boxed),
        {1: "Bastion, admiral\n3 Wardens", 2: "4 Darts"},
    ),
    "hidden row": (
        lambda: workbook(
            [["Bastion, admiral"], ["2 Zzz"], [], ["3 Wardens"], ["4 Dartz"]], hide_second_row
        ),
        {2: SKIP, 5: "4 Darts"},
    ),
    "line of both parts": (
        lambda: mail(
            "Hi\n\n\nBastion, admiral\n3 Wardens\n4 Dartz", page=divs(["Hi", *LINES[:2], "4 Dartz"])
        ),
        {6: "4 Darts"},
    ),
    "line of the plain part": (
        lambda: mail(WRAPPED, page=divs(["Hi", *LINES[:2], "4 Dartz"])),
        {4: SKIP, 5: "3 Wardens", 6: "4 Darts"},
    ),
    "HTML alone": (
        lambda: mail(f"<p>Hi</p><br><hr>{divs([*LINES[:2], '4 Dartz'])}", subtype="html"),
        {5: "4 Darts"},
    ),
}


@pytest.mark.parametrize("name", STORED)
def test_a_decision_of_release_1_0_means_the_same_line(fleet_in, name):
    data, meanings = STORED[name]
    assert fleet_in(data(), meanings) == FLEET


def test_a_line_of_a_text_box_is_settled_alone(fleet_in):
    data = word([""], lambda d: d.paragraphs[0]._p.append(text_box([*LINES, "2 Zzzs"])))
    with pytest.raises(DoubtfulLinesError) as caught:
        fleet_in(data)
    assert fleet_in(data, {caught.value.doubts[0].number: SKIP}) == FLEET


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


@pytest.mark.parametrize(("place", "write"), [("a.csv", as_csv), ("a.xlsx", workbook)])
@pytest.mark.parametrize(
    "titles",
    [
        ["Timestamp", "Email Address", "Your name", "Fleet name", "Paste your list"],
        ["Completion time", "Email", "Name", "Club", "Fleet list"],
        ["Id", "E-mail", "Player", "Comments", "Roster"],
    ],
)
def test_a_forms_sheet_gives_a_list_for_each_row(context, place, write, titles):
    rows = [["1", f"{name}@example.org", name, "Void", TEXT] for name in ("Ada", "Ben")]
    found = submissions_in(write([["Winter Open"], titles, *rows]), place, context)
    assert [(each.place, each.sender, each.data.decode()) for each in found] == [
        (f"{place}/row-3", "Ada", TEXT),
        (f"{place}/row-4", "Ben", TEXT),
    ]


@pytest.mark.parametrize(
    ("subject", "opening"),
    [
        ("Fwd: list", "---------- Forwarded message ---------\nFrom: Nina Berg <nina@example.org>"),
        ("list", 'Begin forwarded message:\n\nFrom: "Nina Berg" <nina@example.org>'),
        ("FW: list", "From: Nina Berg [mailto:nina@example.org]\nSent: Monday"),
    ],
)
def test_a_forwarded_list_is_its_first_senders(context, subject, opening):
    data = mail(f"For you.\n\n{opening}\n\n{TEXT}", subject=subject)
    [found] = submissions_in(data, "a.eml", context)
    assert (found.sender, found.address) == ("Nina Berg", "nina@example.org")
    assert brief(load_bytes(data, "a.eml", context).report.fleet) == FLEET
