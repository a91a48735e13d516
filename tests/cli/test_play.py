"""`play` with saves, and `replay`."""

import json

import pytest

from fleetforge.core.verdict import verdict_data
from fleetforge.systems.firestorm15.play.autosave import SaveFile
from fleetforge.systems.firestorm15.play.saves import read_save
from support.playing import PAIR, advance, entrants, example_match

SHORT = ("--auto", "--seed", 1, "--turns", 1)


def test_the_screen_needs_a_terminal_and_nothing_is_saved(run, home):
    refused = run("play", *PAIR)
    assert refused.exit_code == 2
    assert "needs a terminal" in refused.stderr
    assert "--auto" in refused.stderr
    assert list(home.iterdir()) == []


def test_auto_saves_only_when_asked_and_replay_prints_the_same_log(run, home, tmp_path):
    log = run("play", *PAIR, *SHORT, "--level", "easy", "--save", tmp_path / "g.json").stdout
    assert read_save(tmp_path / "g.json").seats == ("easy", "easy")
    assert run("replay", tmp_path / "g.json").stdout == log
    assert not (home / "games").exists()


def test_resume_finishes_the_last_game_as_an_unbroken_one(run):
    match = example_match(("person", "good"), file=SaveFile.for_new_game("AB"), turns=1)
    advance(match, lambda each: each.kind == "move").save()
    assert run("play", "--resume", "--auto").stdout == run("play", *PAIR, *SHORT).stdout
    assert read_save(match.file.path).seats == ("good", "good")
    assert "no unfinished game" in run("play", "--resume", "--auto").stderr
    assert "after 1 turn" in run("replay").stdout


def test_a_typed_list_on_standard_input_plays_on_the_terms_that_are_given(run, home):
    flags = ("--game", "open", "--mfv", 300, "--format", "json", "--level", "easy")
    result = json.loads(run("play", "-", PAIR[1], *SHORT, *flags, input="3 Sentinel\n").stdout)
    assert result.keys() >= {"winner", "turns", "victory_points"}
    assert [result["sides"][0][key] for key in ("game", "mfv")] == ["open", 300]
    assert result["sides"][1].items() >= verdict_data(entrants()[1].report).items()
    assert list(home.iterdir()) == []


def test_save_replaces_neither_a_list_nor_an_unfinished_game(run, tmp_path):
    listed, game = tmp_path / "list.toml", tmp_path / "game.json"
    listed.write_bytes(PAIR[0].read_bytes())
    example_match(file=SaveFile(game)).save()
    for path in (listed, game):
        before = path.read_bytes()
        assert run("play", *PAIR, *SHORT, "--save", path).exit_code == 2
        assert path.read_bytes() == before


def test_a_save_that_fails_still_gives_the_result(run, tmp_path):
    (tmp_path / "file").write_text("")
    flags = ("--save", tmp_path / "file" / "g.json", "--format", "json", "--level", "easy")
    result = run("play", *PAIR, *SHORT, *flags)
    assert (result.exit_code, json.loads(result.stdout)["turns"]) == (2, 1)
    assert "not saved" in result.stderr


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ([PAIR[0], "--auto"], "Name two lists"),
        ([*PAIR, "--resume", "--auto"], "at most one saved game"),
        ([*PAIR, "--auto", "--watch"], "only one of"),
        ([*PAIR, "--format", "json"], "needs --auto"),
        (["--resume", "--auto", "--seed", 0], "leave out --seed"),
        (["--resume", "--auto", PAIR[0]], "not a saved game"),
    ],
)
def test_a_wrong_call_says_why(run, args, said):
    refused = run("play", *args)
    assert (refused.exit_code, said in refused.stderr) == (2, True)
