import json
import shutil

import pytest

from fleetforge.catalogue.folder import load_catalogue
from fleetforge.catalogue.library import Library
from support.paths import CONFORMANCE

CARDS = CONFORMANCE / "cards"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "costs.csv").write_text("Class;Cost\nRazorthorn;999\n", encoding="utf-8")
    (tmp_path / "dear.csv").write_text("Class;Cost\nBastion;400\n", encoding="utf-8")


def installed():
    return [each.spec for each in Library().installed()]


@pytest.mark.parametrize("file", ["cards.csv", "cards.xlsx"])
def test_export_and_import(run, cards, tmp_path, file):
    assert run("cards", "export", "--cards", CARDS, "-o", file).exit_code == 0
    assert run("cards", "import", file, "-o", "back").exit_code == 0
    assert load_catalogue(tmp_path / "back") == cards


@pytest.mark.parametrize(("flags", "answer"), [((), "n\n"), ((), ""), (("--dry-run",), "y\n")])
def test_a_partial_sheet_is_shown_and_not_saved_unasked(run, flags, answer):
    result = run("cards", "import", "costs.csv", *flags, input=answer)
    assert "-> 999" in result.output
    assert "Nothing was saved" in result.output
    assert installed() == ["house@1"]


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


def test_merge(run):
    two_packs(run)
    result = run("cards", "merge", "club-1.zip", "Jade Clans", input="y\n")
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
