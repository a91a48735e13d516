import pytest

from fleetforge.app.tracking import code_of
from fleetforge.core.stored_list import list_toml
from support import star_wars
from support.at_table import Seat
from support.paths import ROOT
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


def test_lists_of_another_game_are_checked_before_they_are_tracked(run, tmp_path):
    ships = ROOT / "examples" / "small-games" / "sailing-armada.toml"
    assert "needs a terminal" in run("track", ships, ships).output
    assert "--allow-illegal" in run("track", ships, ships, "--mfv", "1").output
    assert "different games" in run("track", A, ships).output
    assert "score sheet" in run("track", ships, ships, "--sheet", tmp_path / "a.html").output


@pytest.mark.parametrize("form", ["save", "slip", "code"])
def test_the_desk_takes_a_roster_games_result_and_checks_its_seals(run, tmp_path, form):
    cards, event, lists = tmp_path / "cards", tmp_path / "cup.toml", tmp_path / "lists"
    star_wars.cards().write(cards)
    lists.mkdir()
    ada, ben, other = (
        star_wars.judge(star_wars.FLAGSHIP, ship, player=player, mfv=400)
        for player, ship in (("Ada", "birch"), ("Ben", "tack-corvette"), ("Ben", "mallet-cruiser"))
    )
    for each in (ada, ben):
        (lists / f"{each.fleet.player}.toml").write_text(list_toml(each.stamped), "utf-8")
    (tmp_path / "players.txt").write_text("Ada\nBen\n", "utf-8")
    terms = ["--mfv", 400, "--cards", cards, "--players", tmp_path / "players.txt"]
    run("event", "new", "Cup", *terms, "-o", event)
    run("event", "lists", event, lists, "--cards", cards)
    assert run("event", "pair", event).exit_code == 0

    def handed_in(second, ship):
        table = Seat.at(second, ada)
        table.set(0, ship, "Destroyed", 1)
        table.do("End the game")
        file = table.game.file
        given = {"save": file.path, "slip": file.slip_path, "code": code_of(table.game)}
        return run("event", "results", event, given[form]).output

    assert f"Ben played the list {other.seal}" in handed_in(other, "Mallet")
    assert "Ada beats Ben 40 to 0" in handed_in(ben, "Tack")
