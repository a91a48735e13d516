import json
import os
import subprocess
import sys

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fleetforge.core.context import Context
from fleetforge.organiser import results
from fleetforge.organiser.batch import Batch
from fleetforge.organiser.intake import Intake
from fleetforge.organiser.sources import Source
from fleetforge.reading.submissions import Submission
from support.organising import CARDS, DOUBTFUL, ILLEGAL, LEGAL, PHOTO, fleet_file, mail, zipped
from support.paths import CONFORMANCE, ROOT


def verdicts(result):
    return {
        os.path.split(each["file"])[1]: (
            each["status"],
            each["points"],
            {f["rule"] for f in each["findings"] if f["severity"] == "error"},
        )
        for each in json.loads(result.stdout)["lists"]
    }


@pytest.mark.parametrize(
    ("folder", "answers", "flags"),
    [
        ("lists", "expected.json", ()),
        ("typed", "typed-expected.json", ("--event", CONFORMANCE / "event.toml")),
    ],
)
def test_the_conformance_folders_get_their_verdicts(run, folder, answers, flags):
    expected = json.loads((CONFORMANCE / answers).read_text(encoding="utf-8"))
    result = run("check", CONFORMANCE / folder, "--cards", CARDS, "--format", "json", *flags)
    assert verdicts(result) == {
        name: (
            each.get("status", "illegal" if each["errors"] else "legal"),
            each["points"],
            set(each["errors"]),
        )
        for name, each in expected.items()
    }


@pytest.mark.parametrize(
    ("texts", "code"),
    [([LEGAL], 0), ([LEGAL, ILLEGAL], 1), ([LEGAL, ILLEGAL, DOUBTFUL], 2), ([], 2)],
)
def test_the_worst_list_gives_the_exit_code(office, texts, code):
    here = office({f"{n}.txt": text for n, text in enumerate(texts)})
    result = here.check("--format", "json")
    assert (here.check().exit_code, result.exit_code) == (code, code)
    assert len(json.loads(result.stdout)["lists"]) == len(texts)


@pytest.mark.parametrize(
    "flags",
    [("--event", "nowhere.toml"), ("--cards", "none"), ("--decisions", "x"), ("--repairs",)],
)
def test_a_wrong_call_gives_its_errors_as_json(run, flags):
    result = run("check", CONFORMANCE / "lists", "--format", "json", *flags)
    (error,) = json.loads(result.stdout)["errors"]
    assert result.exit_code == 2
    assert f"Error: {error}" in result.stderr


def test_standard_input_and_a_missing_file(run):
    result = run("check", "-", "no.toml", "--cards", CARDS, "--format", "json", input=fleet_file())
    assert verdicts(result) == {
        "-": ("legal", 460, set()),
        "no.toml": ("unreadable", None, {"file.unreadable"}),
    }


def test_one_list_reads_at_a_glance(office):
    lines = office({"a.toml": fleet_file("Sam", darts=7)}).check().stdout.splitlines()
    assert lines[0] == "ILLEGAL  535 / 800  Line, Sam, Azure Union"
    assert lines[1].startswith("  error    Squadron 3 (7 x Dart): has 7 models")
    assert "  Tournament, MFV 800, event Open, catalogue conformance 1" in lines


def test_the_table_puts_illegal_lists_first(office):
    lines = (
        office({"a.txt": LEGAL, "b.txt": DOUBTFUL, "c.txt": ILLEGAL}).check().stdout.splitlines()
    )
    assert [each.split()[0] for each in lines[1:4]] == ["ILLEGAL", "UNREADABLE", "LEGAL"]
    assert lines[-1] == "3 lists: 1 illegal, 1 unreadable, 1 legal."


def test_typed_costs_and_skipped_lines_are_shown(office):
    here = office({"a.txt": "Hello there\n" + LEGAL.replace("Darts", "Darts (90)")})
    assert "typed as 90; the cards make it 100" in here.check().stdout
    assert "line 1: Hello there" in here.check("-v").stdout


def test_the_json_fits_its_schema(office):
    files = {"sam.txt": LEGAL, "sam-v2.txt": DOUBTFUL, "p.jpg": PHOTO, ".x": "", "c.txt": ILLEGAL}
    data = office(files, players=["Sam", "Kim"]).data()
    schema = (ROOT / "schemas" / "report.schema.json").read_text(encoding="utf-8")
    jsonschema.validate(data, json.loads(schema))
    assert data["notices"] and data["skipped"]
    assert {(each["event"], each["mfv"]) for each in data["lists"]} == {("Open", 800)}


def test_zips_and_mails_are_opened_down_to_their_lists(office):
    inner = zipped({"deep.txt": ILLEGAL})
    letter = mail("Kim <k@example.org>", "Attached.", attachments={"k.zip": inner, "k.jpg": PHOTO})
    here = office({"all.zip": zipped({"../up.txt": LEGAL, "kim.eml": letter, "__MACOSX/._a": "x"})})
    assert {name: (e["status"], e["player"]) for name, e in here.by_name().items()} == {
        "all.zip/../up.txt": ("legal", None),
        "all.zip/kim.eml/k.zip/deep.txt": ("illegal", "Kim"),
        "all.zip/kim.eml/k.jpg": ("unreadable", "Kim"),
    }


def test_bad_files_are_named_and_stop_nothing(office):
    nested = zipped({"a.txt": LEGAL})
    for _ in range(6):
        nested = zipped({"n.zip": nested})
    bad = {
        "p.jpg": PHOTO,
        "cut.zip": nested[:60],
        "none.zip": zipped({}),
        "0.toml": "",
        "d.zip": nested,
    }
    statuses = office(bad | {"z.txt": LEGAL}).by_name("status")
    assert statuses.pop("z.txt") == "legal"
    assert {name.split("/")[0]: s for name, s in statuses.items()} == dict.fromkeys(
        bad, "unreadable"
    )


def test_a_reader_that_fails_spoils_only_its_own_file(office, monkeypatch):
    real = results.try_submission
    monkeypatch.setattr(
        results, "try_submission", lambda part, *rest: real(part, *rest) if part.data[0] else 1 / 0
    )
    assert office({"a": b"\0", "b": LEGAL}).by_name("status") == {"a": "unreadable", "b": "legal"}


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs pipes and links")
def test_pipes_and_links_in_a_folder_do_not_hang(office):
    here = office({"a.txt": LEGAL})
    os.mkfifo(here.lists / "pipe")
    (here.lists / "loop").symlink_to(here.lists)
    (here.lists / "gone").symlink_to(here.root / "gone")
    assert here.by_name("status") == {"a.txt": "legal", "gone": "unreadable", "pipe": "unreadable"}


def test_what_is_no_submission_is_named_but_not_checked(office):
    here = office({"a.txt": LEGAL, "b.txt": LEGAL})
    here.check("--report", here.lists / "out")
    here.run("event", "handout", here.event, "--cards", CARDS, "-o", here.lists / "h.html")
    event = here.event.read_bytes()
    others = {
        ".a.txt": LEGAL,
        "a.txt.bak": LEGAL,
        "~$a.docx": "",
        "event.toml": event,
        ".git/x": "",
    }
    others |= {"x.decisions.toml": 'kind = "decisions"', "winter.toml": event}
    others |= {f"cards/{each.name}": each.read_bytes() for each in CARDS.iterdir()}
    here.put(others)
    assert set(here.by_name()) == {"a.txt", "b.txt"}
    skipped = {here.short(each["file"]) for each in here.data()["skipped"]}
    assert skipped >= {*others, "h.html", "out/overview.html", "out/sessions/a.json"} - {".git/x"}


def test_a_list_is_checked_whatever_its_name_or_neighbours(office):
    here = office({"a.txt": LEGAL})
    here.check("--report", here.lists / "out")
    lists = (
        "event.toml",
        "decisions.toml",
        "out/late.toml",
        "cards/catalogue.toml",
        "overview.toml",
    )
    here.put(dict.fromkeys(lists, fleet_file()))
    assert set(here.by_name()) == {"a.txt", *lists}


def test_a_named_backup_is_checked_and_no_file_twice(office):
    here = office({"a.txt": LEGAL, "b.bak": LEGAL})
    files = [
        each["file"] for each in here.data(here.lists / "a.txt", here.lists / "b.bak")["lists"]
    ]
    assert [here.short(each) for each in files] == ["a.txt", "b.bak"]


def test_players_text_cannot_steer_the_terminal(office):
    here = office({"a.toml": fleet_file("\x1b[2J[/red]", "\x1b]0;x\x07"), "b.txt": LEGAL})
    shown = here.check("-v").stdout
    assert "\x1b" not in shown and "\x07" not in shown and "[/red]" in shown


@settings(max_examples=60)
@given(st.integers(0, 700), st.binary(min_size=1, max_size=4))
def test_a_damaged_zip_gives_results_in_our_own_words(cards, at, junk):
    good = zipped({"a.toml": fleet_file(), "b/.x": "x", "c.zip": zipped({"d.toml": fleet_file()})})
    data = good[:at] + junk + good[at + len(junk) :]
    batch = Batch(Context(cards)).check(Intake([Source("z.zip", "z.zip", lambda: data)]))
    assert batch.results
    assert not any("Error:" in f.message for each in batch.results for f in each.findings)


def test_checking_one_list_imports_nothing_heavy():
    script = (
        "import sys, atexit; atexit.register(lambda: print(*sys.modules));"
        "from fleetforge.cli.main import main; main(['check', sys.argv[1]])"
    )
    fleet = ROOT / "examples" / "fleets" / "terran.toml"
    done = subprocess.run([sys.executable, "-c", script, fleet], capture_output=True, check=True)
    heavy = {
        "rich",
        "jinja2",
        "jsonschema",
        "textual",
        "openpyxl",
        "fleetforge.systems.firestorm15.engine",
    }
    assert not heavy & set(done.stdout.decode().split())


def test_a_long_batch_gives_each_file_the_result_that_it_has_alone():
    good = (ROOT / "examples" / "fleets" / "terran.toml").read_bytes()
    contents = [good] * 120
    contents[3], contents[60] = b"mfv = [", b"game = \0"
    contents[61], contents[119] = good.decode().encode("utf-16"), good.replace(b"800", b"700")
    files = [
        Source(f"{n}.toml", f"{n}.toml", lambda data=data: data) for n, data in enumerate(contents)
    ]
    context = Context()
    batch = Batch(context).check(Intake(files))
    alone = [results.judge(e, Submission(e.file, e.read()), context, None) for e in files]
    assert [(e.source, e.verdict, e.findings) for e in batch.results] == [
        (e.source, e.verdict, e.findings) for e in alone
    ]
    assert batch.tally == {"illegal": 1, "unreadable": 2, "legal": 117, "set aside": 0}
