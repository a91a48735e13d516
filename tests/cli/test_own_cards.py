import json
import re
import shutil

import pytest

from fleetforge.cli import importing
from fleetforge.core.library import Library
from fleetforge.systems.firestorm15.catalogue.folder import load_catalogue
from support.battlescribe import small_fleet, zipped
from support.paths import CONFORMANCE

CARDS = CONFORMANCE / "cards"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "costs.csv").write_text("Class;Cost\nRazorthorn;999\n", encoding="utf-8")
    (tmp_path / "dear.csv").write_text("Class;Cost\nBastion;400\n", encoding="utf-8")


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(importing, "has_terminal", lambda: True)


def installed():
    return [each.spec for each in Library().installed()]


@pytest.mark.parametrize("file", ["cards.csv", "cards.xlsx"])
def test_export_and_import(run, cards, tmp_path, file):
    assert run("cards", "export", "--cards", CARDS, "-o", file).exit_code == 0
    assert run("cards", "import", file, "-o", "back").exit_code == 0
    assert load_catalogue(tmp_path / "back") == cards


@pytest.mark.usefixtures("terminal")
@pytest.mark.parametrize(("flags", "answer"), [((), "n\n"), ((), ""), (("--dry-run",), "y\n")])
def test_a_partial_sheet_is_shown_and_not_saved_unasked(run, flags, answer):
    result = run("cards", "import", "costs.csv", *flags, input=answer)
    assert "-> 999" in result.output
    assert "Nothing was saved" in result.output
    assert installed() == ["house@1"]


def test_a_script_is_never_asked_and_overwrites_nothing(run, cards, tmp_path):
    folder = shutil.copytree(CARDS, tmp_path / "club")
    for cost in (400, 401):
        (tmp_path / "dear.csv").write_text(f"Class,Cost\nBastion,{cost}\n", encoding="utf-8")
        result = run("cards", "import", "dear.csv", "--cards", folder)
        assert (result.exit_code, f"180 -> {cost}" in result.output) == (0, True)
    assert installed() == ["house@1", "conformance@1-rev3", "conformance@1-rev2"]
    assert Library().open("conformance").cards["bastion"].card.cost == 401
    assert run("cards", "import", "dear.csv", "-o", folder).exit_code == 2
    assert load_catalogue(folder) == cards


def test_a_script_gets_its_own_copy_of_the_bundled_cards(run):
    assert run("cards", "import", "costs.csv").exit_code == 0
    assert Library().default().cards["razorthorn"].card.cost == 999


def test_untouched_house_values_in_a_whole_sheet_never_count_as_printed(run, tmp_path):
    sheet = re.sub(rb"(,Zenith,Carrier,,)\d+", rb"\g<1>7", run("cards", "export").stdout_bytes)
    (tmp_path / "all.csv").write_bytes(sheet)
    result = run("cards", "import", "all.csv", "--printed", "-o", "mine")
    assert "still those of house 1 do not count" in result.output
    mine = load_catalogue(tmp_path / "mine")
    assert [e.id for e in mine.cards.values() if mine.figures_of(e.card) != "house"] == ["zenith"]
    assert set(map(mine.percentages_of, mine.factions.values())) == {"house"}


def test_a_sheet_is_not_written_under_another_formats_name(run, tmp_path):
    assert "is .xlsx or .csv" in run("cards", "export", "-o", "cards.ods").stderr
    assert not (tmp_path / "cards.ods").exists()


def test_diff_takes_whatever_import_does(run, tmp_path):
    (tmp_path / "old.cat").write_bytes(small_fleet())
    (tmp_path / "new.zip").write_bytes(zipped({"a.cat": small_fleet().replace(b"170.0", b"175.0")}))
    assert "Cost: 170 -> 175" in run("cards", "diff", "old.cat", "new.zip").output


@pytest.mark.usefixtures("terminal")
def test_a_partial_sheet_over_the_bundled_cards_goes_to_the_own_copy(run, house, tmp_path):
    assert run("cards", "import", "costs.csv", "--printed", input="y\n").exit_code == 0
    (tmp_path / "more.csv").write_text("Class,Cost\nZenith,998\n", encoding="utf-8")
    assert run("cards", "import", "more.csv", "--cards", "house", "--yes").exit_code == 0
    mine = Library().default()
    assert [mine.cards[each].card.cost for each in ("razorthorn", "zenith")] == [999, 998]
    assert mine.figures_of(mine.cards["razorthorn"].card) == "printed"
    assert (installed(), Library().open("house")) == (["house@1", "my-house@1"], house)


def test_the_bundled_sheet_filled_in_goes_to_the_own_copy(run, tmp_path):
    sheet = run("cards", "export").stdout_bytes.replace(b",Zenith,", b",Nadir,")
    (tmp_path / "all.csv").write_bytes(sheet)
    assert "Class: Zenith -> Nadir" in run("cards", "import", "all.csv", "--yes").output
    assert Library().open("my-house").cards["zenith"].card.name == "Nadir"


def test_a_failed_import_changes_nothing(run, home, tmp_path):
    (tmp_path / "bad.csv").write_text("Class,Cost\nZenith,1\nRazorthorn,x\n", encoding="utf-8")
    result = run("cards", "import", "bad.csv", "--yes")
    assert (result.exit_code, list(home.iterdir())) == (2, [])
    assert "bad.csv: row 3, column B (Cost)" in result.stderr


def two_packs(run):
    run("cards", "import", "dear.csv", "--cards", CARDS, "-o", "dear")
    run("cards", "pack", "--cards", "dear", "--name", "club", "--version", "2")
    return run("cards", "pack", "--cards", CARDS, "--name", "club")


def test_an_event_pins_a_pack_and_a_new_version_keeps_the_old(run, cards, tmp_path):
    pin = two_packs(run).output.splitlines()[2]
    assert cards.fingerprint in pin
    run("cards", "import", "club-1.zip")
    assert "Cost: 180 -> 400" in run("cards", "import", "club-2.zip").output
    assert installed() == ["house@1", "club@2", "club@1"]
    event = f'name = "E"\ngame = "tournament"\nmfv = 800\n{pin}\n'
    (tmp_path / "event.toml").write_text(event, encoding="utf-8")
    fleet = CONFORMANCE / "lists" / "tournament-800.toml"
    assert run("check", fleet, "--event", "event.toml").exit_code == 0


def test_a_pack_does_not_silently_replace_another_of_its_version(run, cards):
    two_packs(run)
    run("cards", "import", "club-1.zip")
    assert run("cards", "import", "club-2.zip", "--version", "1").exit_code == 2
    assert Library().open("club").fingerprint == cards.fingerprint


@pytest.mark.usefixtures("terminal")
def test_merge(run):
    two_packs(run)
    result = run("cards", "merge", "club-1.zip", "clans", input="y\n")
    assert "+ Lotus (Jade Clans)" in result.output
    assert {"jade", "terran"} <= Library().open("my-house").factions.keys()
    assert "it has azure, crimson and jade" in run("cards", "merge", "club-1.zip", "x").stderr


def test_diff_tells_which_fleets_suffer_and_rewrites_none(run, tmp_path):
    two_packs(run)
    (tmp_path / "lists").mkdir()
    for name in ("tournament-800.toml", "tournament-800-crimson.toml"):
        shutil.copy(CONFORMANCE / "lists" / name, tmp_path / "lists")
    before = {each: each.read_bytes() for each in (tmp_path / "lists").iterdir()}
    result = run("cards", "diff", "club-1.zip", "club-2.zip", "lists")
    assert result.exit_code == 1
    assert "points, becomes illegal" in result.output
    assert "points, still legal" in result.output
    data = json.loads(run("cards", "diff", CARDS, "dear.csv", "lists", "--format", "json").stdout)
    assert data["changes"][0]["fields"] == [{"field": "Cost", "old": "180", "new": "400"}]
    assert sorted(e["new"]["points"] - e["old"]["points"] for e in data["lists"]) == [0, 220]
    assert before == {each: each.read_bytes() for each in before}
