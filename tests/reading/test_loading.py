"""One list in every kind of file."""

import io
import sys
import zipfile

import docx
import pytest

from fleetforge.core.context import Context
from fleetforge.core.doubts import DoubtfulLinesError, UnreadableKindError
from fleetforge.errors import InputError
from fleetforge.exports.formats import export
from fleetforge.files.tables import to_xlsx
from fleetforge.reading.containers import documents
from fleetforge.reading.loading import load_bytes, load_submission
from fleetforge.reading.submissions import is_archive, submissions_in
from fleetforge.systems.firestorm15.fleet.model import GameType
from fleetforge.systems.firestorm15.rules.report import check
from support.containers import mail, pdf, saved
from support.fleets import fleet, ship
from support.typed import brief

TEXT = "Zoë’s fleet\nBastion – admiral\n  2 Pickets\n2 × Warden\n  1 Marshal\n"
FLEET = "bastion* / 2 picket; 2 warden + marshal"
TOML = b'game = "open"\nmfv = 500\n[[squadrons]]\nships = [{ card = "dart", count = 2 }]\n'
PHOTO = b"\xff\xd8\xff\xe0\x00\x10JFIF"


@pytest.fixture
def context(cards):
    return Context(cards, None, GameType.OPEN, 800)


def word_list():
    document = docx.Document()
    document.add_heading("Third Line")
    for text, level in (
        ("Bastion, admiral", ""),
        ("2 Pickets", " 2"),
        ("2 Wardens", ""),
        ("Marshal", " 2"),
    ):
        document.add_paragraph(text, f"List Bullet{level}")
    return saved(document.save)


def word_table():
    document = docx.Document()
    rows = [
        ("Ship", "Qty"),
        ("Bastion\nAdmiral", "1"),
        ("Picket", "2"),
        ("Warden + 1 Marshal", "2"),
    ]
    for row, texts in zip(document.add_table(4, 2).rows, rows, strict=True):
        row.cells[0].text, row.cells[1].text = texts
    return saved(document.save)


def sheet():
    rows = [
        ["My list"],
        [],
        ["Squadron", "Ship", "Qty", "Notes"],
        ["Flag", "Bastion", 1, "Admiral"],
    ]
    return to_xlsx(
        {"List": [*rows, ["", "Picket", 2], ["Line", "Warden", 2], ["Line", "Marshal", 1]]}
    )


HTML = (
    "<style>p{}</style><p>Hi</p>"
    "<ul><li><b>Bastion</b>, admiral<ul><li>2&nbsp;Pickets</ul><li>2 Wardens &amp;\n"
    "Marshal</ul>"
)
FILES = {
    "utf-8.txt": lambda: TEXT.encode("utf-8-sig"),
    "utf-16.txt": lambda: TEXT.replace("\n", "\r\n").encode("utf-16"),
    "cp1252.md": lambda: TEXT.encode("cp1252"),
    "-": lambda: TEXT.encode(),
    "plain.eml": lambda: mail(TEXT, cte="quoted-printable"),
    "no-ending": lambda: mail(TEXT, cte="base64"),
    "html.eml": lambda: mail(HTML, subtype="html"),
    "page.html": lambda: f"<!DOCTYPE html><html>{HTML}".encode(),
    "attached.eml": lambda: mail("I kept the Bastion, see the file.", ("../a.docx", word_list())),
    "with-photo.eml": lambda: mail(TEXT, ("fleet.jpg", PHOTO)),
    "forwarded.eml": lambda: mail("FYI", ("first.eml", mail(TEXT))),
    "list.docx": word_list,
    "table.docx": word_table,
    "list.xlsx": sheet,
    "list.pdf": lambda: pdf(
        (50, "Bastion, admiral"), (80, "2 Pickets"), (50, "2 Wardens"), (80, "Marshal")
    ),
}


@pytest.mark.parametrize("place", FILES)
def test_every_kind_of_file_gives_the_same_fleet(context, place):
    loaded = load_bytes(FILES[place](), place, context)
    assert brief(loaded.report.fleet) == FLEET
    assert (loaded.form, loaded.can_be_saved_over) == ("typed", False)


@pytest.mark.parametrize("place", ["list.docx", "list.xlsx", "list.pdf"])
def test_a_truncated_document_is_refused(context, place):
    data = FILES[place]()
    with pytest.raises(InputError, match=f"^{place}: not a readable"):
        load_bytes(data[: len(data) // 2], place, context)


@pytest.mark.parametrize("place", ["list.docx", "list.xlsx", "list.pdf"])
def test_a_document_gets_only_so_much_time(context, place, monkeypatch):
    monkeypatch.setattr(documents, "_MOST_SECONDS", 0)
    with pytest.raises(InputError, match=f"^{place}: this .* takes too long"):
        load_bytes(FILES[place](), place, context)
    assert sys.getprofile() is None


def test_a_vast_word_file_is_refused_unparsed(context):
    data = io.BytesIO(word_list())
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/footer9.xml", b" " * 10_000_001)
    with pytest.raises(InputError, match="far too long"):
        load_bytes(data.getvalue(), "list.docx", context)


@pytest.mark.parametrize("fence", [b"```", b"```toml"])
def test_a_fleet_file_pasted_in_a_code_fence_is_read(context, fence):
    pasted = load_bytes(fence + b"\n" + TOML + b"\n```\n", "post.txt", context)
    assert pasted.report.fleet == load_bytes(TOML, "-", context).report.fleet


def test_json_under_a_comment_is_not_taken_for_a_typed_list(context):
    with pytest.raises(InputError, match=r"not valid JSON.*line 1"):
        load_bytes(b'// mine\n{"mfv": 800}', "-", context)


@pytest.mark.parametrize("place", ["-", "list.txt", "list.toml"])
def test_toml_is_known_by_its_content_even_when_broken(context, place):
    assert load_bytes(TOML, place, context).can_be_saved_over
    with pytest.raises(InputError, match="not valid TOML"):
        load_bytes(TOML.replace(b"}]", b"]"), place, context)


def test_only_sessions_and_documents_may_pass_a_megabyte(context, cards):
    padding = b" " * 1_000_000
    session = export(check(fleet(ship("dart", 2)), cards), "session").encode()
    assert load_bytes(session + padding, "-", context).form == "session"
    for data in (TOML, TEXT.encode(), b'{"game": "open", "mfv": 5}'):
        with pytest.raises(InputError, match="over the limit of 1 MB"):
            load_bytes(data + padding, "-", context)


@pytest.mark.parametrize(
    ("data", "kind"), [(PHOTO, "a photo"), (b"{\\rtf1", "Rich Text"), (None, "scan")]
)
def test_an_unreadable_kind_is_named(context, data, kind):
    with pytest.raises(UnreadableKindError, match=kind):
        load_bytes(data or pdf(), "list", context)


def test_a_mail_gives_its_sender_and_each_attachment(context):
    data = mail("Hi, both attached.", ("a.toml", TOML), ("b.txt", TEXT.encode()), ("c.jpg", PHOTO))
    found = submissions_in(data, "zoe.eml", context)
    assert [each.place for each in found] == ["zoe.eml/a.toml", "zoe.eml/b.txt", "zoe.eml/c.jpg"]
    assert (found[0].address, found[0].sent.day) == ("zoe@example.org", 2)
    loaded = load_submission(found[0], context)
    assert (loaded.player, loaded.can_be_saved_over) == ("Zoë Kane", False)
    with pytest.raises(InputError, match="different lists"):
        load_bytes(data, "zoe.eml", context)


def test_a_note_that_changes_the_attachment_is_not_dropped(context):
    with pytest.raises(DoubtfulLinesError, match="add 2 Wardens"):
        load_bytes(mail("Hi, please add 2 Wardens to this.", ("a.toml", TOML)), "zoe.eml", context)


def test_two_sheets_are_not_added_together(context):
    with pytest.raises(DoubtfulLinesError, match="another sheet"):
        load_bytes(to_xlsx({"New": [["Bastion"]], "Old": [["Paragon"]]}), "a.xlsx", context)


def test_a_document_is_no_archive():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("a.toml", TOML)
    assert is_archive(file.getvalue(), "lists.zip")
    assert not is_archive(sheet(), "list.zip")
