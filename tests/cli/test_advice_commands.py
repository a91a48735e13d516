import json
import shutil

import pytest

from support.paths import CONFORMANCE

CARDS = ("--cards", CONFORMANCE / "cards")


def listed(name):
    return CONFORMANCE / "lists" / f"{name}.toml"


def test_fix_shows_repairs_and_writes_the_one_picked(run, tmp_path):
    out = tmp_path / "out.toml"
    result = run("fix", listed("friendly-escorts-are-small"), *CARDS, "-o", out, "--pick", 2)
    assert result.exit_code == 0
    assert "2. Drop one Dart from squadron 4: 635, legal" in result.stdout
    verdict = json.loads(run("check", out, *CARDS, "--format", "json").stdout)["lists"][0]
    assert (verdict["status"], verdict["points"]) == ("legal", 635)


def test_fix_writes_a_legal_list_unchanged(run, tmp_path):
    result = run("fix", listed("stale-total"), *CARDS, "-o", tmp_path / "out.toml")
    assert "Nothing needs mending." in result.stdout
    assert (tmp_path / "out.toml").read_bytes() == listed("stale-total").read_bytes()


def test_fix_in_place_keeps_the_old_file(run, tmp_path):
    mine = shutil.copy(listed("squadron-over"), tmp_path / "mine.toml")
    run("fix", mine, *CARDS, "-o", mine)
    assert (tmp_path / "mine.toml.bak").read_bytes() == listed("squadron-over").read_bytes()
    assert run("check", mine, *CARDS).exit_code == 0


def test_fix_writes_the_spelling_put_right(run, tmp_path):
    result = run("fix", listed("unknown-card"), *CARDS, "-o", tmp_path / "out.toml")
    assert '1. Change "wardan" to Warden' in result.stdout
    assert 'card = "warden"' in (tmp_path / "out.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["squadron-over", "stale-total"])
def test_what_is_written_to_a_json_file_reads_back(name, run, tmp_path):
    run("fix", listed(name), *CARDS, "-o", tmp_path / "out.json")
    assert run("check", tmp_path / "out.json", *CARDS).exit_code == 0


def test_a_collections_comments_live_on_in_one_backup(run, tmp_path):
    mine, text = tmp_path / "mine.toml", 'models = [{ card = "dart", notes = "#1" }] # attic\n'
    mine.write_text(text, encoding="utf-8")
    said = [run("collection", *CARDS, "--collection", mine, "--set", f"dart={n}") for n in (2, 3)]
    assert ["mine.toml.bak" in each.stderr for each in said] == [True, False]
    assert [each.read_text(encoding="utf-8") for each in tmp_path.glob("*.bak")] == [text]


def test_fix_never_writes_over_a_typed_list(run, tmp_path):
    typed = tmp_path / "post.txt"
    typed.write_text("7 x Dart\n", encoding="utf-8")
    result = run("fix", typed, *CARDS, "--game", "open", "--mfv", 500, "-o", typed)
    assert (result.exit_code, typed.read_text(encoding="utf-8")) == (2, "7 x Dart\n")
    assert "Drop one Dart" in result.stdout


def test_fix_exits_1_and_writes_nothing_when_no_list_is_legal(run, tmp_path):
    result = run("fix", listed("unknown-faction"), *CARDS, "-o", tmp_path / "out.toml")
    assert result.exit_code == 1
    assert "No legal list exists" in result.stdout
    assert not (tmp_path / "out.toml").exists()


def test_fix_as_json_under_an_event(run):
    event = ("--event", CONFORMANCE / "event.toml")
    data = json.loads(
        run("fix", listed("squadron-under"), *CARDS, *event, "--format", "json").stdout
    )
    assert data["list"]["event"]
    assert data["proven"] is True
    assert data["proposals"][0]["fleet"]["points"] == data["proposals"][0]["points"]


def test_fill_in_a_pipe_puts_only_the_fleet_on_standard_output(run):
    given = 'game = "tournament"\nmfv = 800\nfaction = "azure"\n'
    filled = run("fill", "-", *CARDS, "-o", "-", input=given).stdout
    assert "points = 800" in filled
    assert run("check", "-", *CARDS, input=filled).exit_code == 0


def test_the_collection_is_recorded_and_binds_fill(run):
    assert run("fill", listed("empty"), *CARDS, "--owned").exit_code == 2
    run("collection", *CARDS, "--set", "Dart=4", "--set", "bastion = 1")
    data = json.loads(run("fill", listed("empty"), *CARDS, "--owned", "--format", "json").stdout)
    squadrons = data["proposals"][0]["fleet"]["squadrons"]
    assert {ship["card"] for each in squadrons for ship in each["ships"]} == {"dart", "bastion"}
    assert (
        "To buy, 3 models: 3 x Dart." in run("collection", listed("squadron-over"), *CARDS).stdout
    )


@pytest.mark.parametrize(
    ("given", "cause"),
    [("Dart", "as in Pilgrim=6"), ("Dart=-1", "whole number"), ("Drat=1", "Did you mean Dart")],
)
def test_a_bad_count_changes_nothing(given, cause, run, home):
    result = run("collection", *CARDS, "--set", "Gnat=2", "--set", given)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert not (home / "collection.toml").exists()


def test_profile_sets_two_fleets_side_by_side(run):
    pair = listed("tournament-800"), listed("tournament-800-crimson")
    fleets = json.loads(run("profile", *pair, *CARDS, "--format", "json").stdout)["lists"]
    hull = next(
        line for line in run("profile", *pair, *CARDS).stdout.split("\n") if "Hull P" in line
    )
    figures = [int(word) for word in hull.partition("Hull Points")[2].split() if word.isdecimal()]
    assert figures == [each["hull"] for each in fleets]


def test_a_typed_list_of_terms_alone_can_be_filled_but_not_checked(run):
    typed = "Faction: Terran\nTournament, MFV 500\n"
    filled = json.loads(run("fill", "-", "--format", "json", input=typed).stdout)
    best = filled["proposals"][0]
    assert (best["fleet"]["faction"], best["points"]) == ("terran", 500)
    assert "No fleet list was found" in run("check", "-", input=typed).output
