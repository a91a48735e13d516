import asyncio
import json

import pytest
from click.testing import CliRunner
from textual.app import App

from fleetforge.app.odds import odds_as_typed, odds_for_form
from fleetforge.cli.commands.odds import command
from fleetforge.errors import InputError
from fleetforge.tui.odds import AttackOddsScreen
from support.star_wars import FLAGSHIP, cards, judge

BARE = {"tokens": "none", "shields": "0"}


def figures(attacker, target, **answers):
    return odds_as_typed(cards(), {"attacker": attacker, "target": target, **answers}).data()[
        "figures"
    ]


@pytest.mark.parametrize(("reach", "mean"), [("close", 3.25), ("medium", 2.25), ("long", 1.5)])
def test_the_range_settles_the_dice(reach, mean):
    assert figures("tack", "anvil", range=reach, **BARE)["hull"] == mean


def test_only_a_bombers_crits_count_and_only_against_ships():
    assert figures("beetle-squadron", "anvil", **BARE)["hull"] == 1
    assert figures("beetle-squadron", "anvil", **BARE)["faceup"] == 0.25
    assert figures("gnat-squadron", "anvil", **BARE)["hull"] == 0.75
    assert figures("gnat-squadron", "anvil", **BARE)["faceup"] == 0
    assert figures("beetle-squadron", "gnat-squadron") == {"hull": 1, "destroyed": 0}
    assert figures("anvil", "gnat-squadron", range="medium")["hull"] == 0.5


def test_only_a_smaller_ship_may_discard_evade():
    kept, spent = (figures("anvil", "tack", **{"discard-evade": e}) for e in ("no", "yes"))
    assert spent["shields"] < kept["shields"]
    with pytest.raises(InputError, match='no "discard-evade"'):
        figures("tack", "anvil", **{"discard-evade": "yes"})


def test_a_form_drops_an_answer_that_no_longer_fits():
    odds = odds_for_form(cards(), {"target": "tack-corvette", "hull": "9"})
    assert odds.data()["answers"]["hull"] == "4"


@pytest.fixture
def run(tmp_path):
    cards().write(tmp_path / "cards")
    return lambda *args: CliRunner().invoke(command, [*args, "--cards", str(tmp_path / "cards")])


def test_the_command_gives_text_and_json(run):
    assert "own effects are left out" in run("anvil", "tack").output
    data = json.loads(run("anvil", "tack", "--with", "Range=Long", "--format", "json").output)
    assert data["answers"]["range"] == "long"
    assert sum(data["spreads"]["hull"]) == pytest.approx(1)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["heron", "tack"], "could be heron-mark-i or heron-mark-ii"),
        (["anvil", "tack", "--with", "range=far"], "close, medium or long"),
        (["anvil", "tack", "--with", "range"], "not KEY=VALUE"),
        (["anvil", "tack", "--cloaked"], "--cloaked is for Firestorm"),
    ],
)
def test_the_command_refuses_with_the_cause(run, args, cause):
    result = run(*args)
    assert result.exit_code
    assert cause in f"{result.output} {result.exception}"


def test_the_screen_asks_what_suits_the_attacker():
    async def drive():
        screen = AttackOddsScreen(judge(FLAGSHIP, "birch"), "birch")
        async with (app := App()).run_test(size=(80, 24)) as pilot:
            await app.push_screen(screen)
            await pilot.pause()
            assert "range" not in screen.rows
            await pilot.press("t")
            await app.workers.wait_for_complete()
            await pilot.pause()
            assert screen.odds.sheet.heading.startswith("Tack Corvette (front) against")
            shown = [each.term.key for each in screen.query("_Question")]
            assert shown == [each.key for each in screen.odds.questions]
            assert "range" in shown

    asyncio.run(drive())
