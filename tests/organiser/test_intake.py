"""Mailboxes and mails in a batch, whose lists they are, and what is shown of skipped text."""

import json
import re

import pytest

from fleetforge.organiser.overview import overview_html, sign_in_html
from fleetforge.organiser.replies import replies
from fleetforge.organiser.sources import content_key
from fleetforge.tui.desk.panes import matters
from support.containers import mail
from support.organising import DOUBTFUL, ILLEGAL, LEGAL
from support.paths import CONFORMANCE

OTHER = CONFORMANCE / "intake" / "other"
PLAYERS = ["Erin O'Neill", "Karl Müller", "Ian Smith", "Jo Smith", "Li Wei"]
IAN = "Ian Smith <ian@example.org>"


def attached(name, **about):
    return mail("Attached.", (name, LEGAL.encode()), **about)


@pytest.mark.parametrize(
    ("name", "content", "player"),
    [
        ("erin oneill.txt", LEGAL, "Erin O'Neill"),
        ("ErinONeill_800pts.txt", LEGAL, "Erin O'Neill"),
        ("karl mueller.txt", LEGAL, "Karl Müller"),
        ("muller azure union list.txt", LEGAL, "Karl Müller"),
        ("smith.txt", LEGAL, None),
        ("a.eml", attached("jo.txt", sender=IAN), "Jo Smith"),
        ("a.eml", attached("list.txt", sender=IAN), "Ian Smith"),
        ("a.eml", attached("smith.txt", sender=IAN), "Ian Smith"),
        ("a.eml", mail(LEGAL, sender="fan88@example.org", subject="Open list - Li Wei"), "Li Wei"),
        ("a.eml", mail(LEGAL, sender="fan88 <li.wei@example.org>"), "Li Wei"),
        ("a.eml", mail(LEGAL, sender="fan88 <f@example.org>", subject="Smith's list"), None),
        ("a.eml", mail(LEGAL, sender=IAN, subject="List for Jo Smith"), None),
        ("a.eml", mail(LEGAL, sender="fan88 <f@example.org>"), "fan88"),
    ],
    ids=lambda each: each if isinstance(each, str) and "\n" not in each else "",
)
def test_a_list_goes_to_the_player_that_it_names_or_is_asked_about(office, name, content, player):
    assert list(office({name: content}, PLAYERS).by_name("player").values()) == [player]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("takeout.mbox", [("/mail-1.eml", "Ada Quill", 465), ("/mail-2.eml", "Ben Marsh", 280)]),
        ("google-form.csv", [("/row-2", "Ada", 465), ("/row-3", "Ben", 280)]),
        ("withdrawal.eml", [("", "Ada Lovell", None)]),
        ("forwarded.eml", [("", "Nina Berg", 565)]),
        ("mac.zip", [("/Chloé.txt", None, 465)]),
        ("a-model-a-line.txt", [("", None, 450)]),
        ("far.xlsx", [("", None, 75)]),
    ],
)
def test_a_file_gives_each_of_its_lists(run, name, expected):
    found = run("check", OTHER / name, "--event", OTHER.parent / "event.toml", "--format", "json")
    lists = json.loads(found.stdout)["lists"]
    assert (
        sorted((e["file"].partition(name)[2], e["player"], e["points"]) for e in lists) == expected
    )


def test_a_subtotal_is_not_taken_for_the_total(run):
    said = run("check", OTHER / "subtotal-as-total.txt", "--event", OTHER.parent / "event.toml")
    assert (said.exit_code, "states" in said.stdout) == (0, False)


def test_a_decision_on_a_covering_note_still_holds(office):
    body = "Please add 2 Wardens.\n"
    here = office({"a.eml": mail(body, ("a.txt", LEGAL.encode()))})
    assert here.by_name("status") == {"a.eml/a.txt": "unreadable"}
    stored = f'file = "a.eml"\ncontent = "{content_key(body.encode())}"\nset_aside = true'
    decisions = here.event.with_name("event.decisions.toml")
    decisions.write_text(f'kind = "decisions"\n[[submissions]]\n{stored}', encoding="utf-8")
    assert [each.standing for each in here.desk().batch.results] == ["set aside", "legal"]


def test_skipped_text_is_shown_wherever_the_verdict_is(office):
    here = office({"kim.txt": f"{LEGAL}~~2 Kites~~"})
    batch = here.desk().batch
    at_the_desk = [
        cell.plain for row, _ in matters(batch.results[0], []) for cell in row.columns[1].cells
    ]
    for shown in (
        overview_html(batch),
        replies(batch)[0].text,
        " ".join(at_the_desk),
        here.check().stdout,
    ):
        assert "2 Kites" in shown


def test_the_sign_in_sheet_has_one_row_for_each_player(office):
    files = {"ada.txt": LEGAL, "ada (1).txt": LEGAL, "ben.txt": DOUBTFUL, "cy.txt": LEGAL}
    here = office(files | {"cy v2.txt": ILLEGAL}, ["Ada", "Ben", "Cy", "Di"])
    page = sign_in_html(here.desk().batch)
    assert re.findall("<b>(.*?)</b>", page) == ["Ada", "Ben", "Cy", "Di"]
    to_settle = ["The list is unreadable", "2 lists: which counts?", "No list"]
    assert re.findall("<i>(.*?)</i>", page) == to_settle
