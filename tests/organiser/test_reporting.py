import csv
import io
import json

import pytest

from fleetforge.errors import SaveError
from fleetforge.organiser import report_folder
from fleetforge.organiser.manifest import MANIFEST
from fleetforge.organiser.overview import factions_taken, ships_taken
from fleetforge.organiser.report_folder import replace_report
from fleetforge.systems.firestorm15.exports.session import check_against_schema
from support.organising import DOUBTFUL, ILLEGAL, LEGAL, fleet_file


@pytest.fixture
def here(office):
    here = office(
        {"ann.txt": LEGAL, "bo.txt": ILLEGAL, "cy.txt": DOUBTFUL}, ["Ann", "Bo", "Cy", "Di"]
    )
    here.check("--report", here.report, "--repairs")
    return here


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_the_report_holds_every_part(here):
    written = here.written()
    assert set(written) == {
        *(MANIFEST, "overview.html", "lists.csv", "sessions/ann.json"),
        *(f"replies/{each}.txt" for each in ("ann", "bo", "cy", "di")),
        *(f"print/{each}.html" for each in ("rosters", "sign-in", "table-aids")),
    }
    assert [
        (row["player"], row["status"], row["points"]) for row in rows_of(written["lists.csv"])
    ] == [
        ("Bo", "illegal", "535"),
        ("Cy", "unreadable", ""),
        ("Ann", "legal", "460"),
        ("Di", "missing", ""),
    ]
    session = json.loads(written["sessions/ann.json"])
    check_against_schema(session, "ann.json")
    assert (session["event"]["name"], session["fleet"]["player"]) == ("Open", "Ann")
    seal = session["verdict"]["seal"].encode()
    for name in ("overview.html", "lists.csv", "replies/ann.txt", "print/rosters.html"):
        assert seal in written[name]
    assert b"http" not in written["overview.html"]


def test_each_reply_says_what_to_do(here):
    replies = {name: data.decode() for name, data in here.written().items()}
    assert replies["replies/ann.txt"].startswith(
        "Hello Ann,\n\nYour list (ann.txt) for Open is legal"
    )
    assert "Remove 1." in replies["replies/bo.txt"]
    assert "One way to mend it:\n- " in replies["replies/bo.txt"]
    assert '"2 Lanzzers"' in replies["replies/cy.txt"]
    assert "We have no list from you for Open" in replies["replies/di.txt"]
    assert not any(str(here.root) in text for name, text in replies.items() if "replies/" in name)
    here.check("--report", here.report)
    assert b"One way" not in here.written()["replies/bo.txt"]


def test_factions_and_ships_are_counted(office):
    lists = office(
        {"a": LEGAL, "b": ILLEGAL, "c": "Paragon\n2 Darts\n2 Darts", "d": DOUBTFUL}
    ).desk()
    assert factions_taken(lists.batch.counting) == [("Azure Union", 3, "100%")]
    assert ships_taken(lists.batch.counting)[:2] == [
        ("Dart (Azure Union)", 3, "15"),
        ("Warden (Azure Union)", 2, "6"),
    ]


def test_players_text_is_never_markup_a_formula_or_a_path(office):
    names = ["../../up", "=1+1", "<script>x</script>", "CON", "Zoë", "Zoe!", "김민준", "長" * 200]
    here = office({f"{n}.toml": fleet_file(name, name) for n, name in enumerate(names)})
    here.check("--report", here.report)
    written = here.written()
    assert here.check("--report", here.report).exit_code == 0
    assert here.written() == written
    assert {each.name for each in here.root.iterdir()} == {"event.toml", "lists", "report"}
    assert sum(name.startswith(("replies/", "sessions/")) for name in written) == 2 * len(names)
    assert not any(b"<script>x" in data for name, data in written.items() if name.endswith("html"))
    assert not any(
        cell[:1] == "=" for row in rows_of(written["lists.csv"]) for cell in row.values()
    )


def test_a_rerun_leaves_nothing_stale_and_deletes_nothing_else(here):
    (here.report / "replies" / "mine.txt").write_text("mine")
    (here.report / "lists.csv").write_text("with my own column")
    here.put({"ann.txt": ILLEGAL})
    assert "lists.csv.bak" in here.check("--report", here.report).stdout
    written = here.written()
    assert not (here.report / "sessions").exists()
    assert (written["replies/mine.txt"], written["lists.csv.bak"]) == (
        b"mine",
        b"with my own column",
    )


def test_a_strangers_file_is_not_replaced(tmp_path):
    (tmp_path / "b").write_text("mine")
    with pytest.raises(SaveError, match="no part of an earlier report"):
        replace_report(tmp_path, {"a": b"1", "b": b"2"})
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("b", "mine")]


def test_a_manifest_cannot_reach_outside_its_folder(tmp_path):
    replace_report(tmp_path / "out", {"a": b"1"})
    (tmp_path / "a").write_bytes(b"1")
    manifest = tmp_path / "out" / MANIFEST
    manifest.write_text(manifest.read_text().replace('"a"', '"../a"'))
    replace_report(tmp_path / "out", {})
    assert (tmp_path / "a").exists()


def test_a_run_that_was_cut_short_is_tidied_by_the_next(tmp_path, monkeypatch):
    real = report_folder.write_atomic

    def full_at_c(path, data):
        if path.name == "c":
            raise SaveError("full")
        real(path, data)

    replace_report(tmp_path, {"a": b"1"})
    monkeypatch.setattr(report_folder, "write_atomic", full_at_c)
    with pytest.raises(SaveError):
        replace_report(tmp_path, {"a": b"2", "b": b"2", "c": b"2"})
    assert replace_report(tmp_path, {"d": b"3"}) == []
    assert {each.name for each in tmp_path.iterdir()} == {MANIFEST, "d"}


def test_a_report_leaves_the_json_alone_on_standard_output(office):
    here = office({"a.txt": LEGAL})
    assert here.data("--report", here.report)["lists"][0]["status"] == "legal"
    assert "overview.html" in here.written()


def test_a_reply_puts_a_misspelt_card_right_rather_than_dropping_it(office):
    ships = ['"bastion", admiral = true', '"wardan", count = 3', '"dart", count = 4']
    squadrons = "".join(f"[[squadrons]]\nships = [{{ card = {each} }}]\n" for each in ships)
    head = 'game = "tournament"\nmfv = 800\nfaction = "azure"\n'
    here = office({"ann.toml": head + squadrons}, ["Ann"])
    here.check("--report", here.report, "--repairs")
    assert b"to Warden: 460, legal" in here.written()["replies/ann.txt"]
