import pytest

from support.tracker import FLEETS, examples

A, B = FLEETS / "terran.toml", FLEETS / "dindrenzi.toml"


def test_the_sheet_is_filled_in_for_two_lists(run, tmp_path):
    assert run("track", A, B, "--sheet", tmp_path / "game.html").exit_code == 0
    page = (tmp_path / "game.html").read_text("utf-8")
    assert all(each.report.seal in page for each in examples())


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "no tracked game to resume"),
        ([A], "not a tracked game"),
        ([A, B, A], "Name two lists"),
        ([A, "--restart"], "go with two lists"),
        ([A, "missing.toml"], "no such file"),
        ([A, B, "--sheet", A], "the game's own files"),
        ([A, B], "needs a terminal"),
    ],
)
def test_a_wrong_call_says_why_and_writes_nothing(run, home, args, cause):
    result = run("track", *args)
    assert (result.exit_code, cause in result.output) == (2, True)
    assert not list(home.rglob("*.json"))
