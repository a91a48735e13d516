import json

import pytest

from support.tracker import FLEETS


@pytest.fixture
def odds(run):
    return lambda *args: json.loads(run("odds", *args, "--format", "json").stdout)


def test_one_die_against_plain_ratings(odds):
    (attack,) = odds(1, "--dr", 1, "--cr", 2)["attacks"]
    assert [attack[key] for key in ("none", "hull", "critical")] == pytest.approx(
        [1 / 2, 1 / 3, 1 / 6]
    )


def test_ships_in_words_are_the_same_as_the_squadron_of_a_list(odds):
    listed = odds(3, "conqueror", "--fleet", FLEETS / "terran.toml")
    assert odds("Templar+shield, 2 x Sentinels", "Conqueror") == listed
    assert (listed["catalogue"]["name"], listed["figures"]["summary"]) == ("house", "house values")


@pytest.mark.parametrize(
    ("flags", "key", "value"),
    [
        (["--cloaked"], "roll", {"dice": 10, "need": 5, "reroll_hits": False}),
        (["--impeded", "--halved"], "roll", {"dice": 5, "need": 5, "reroll_hits": False}),
        (["--damage", 3], "roll", {"dice": 7, "need": 4, "reroll_hits": False}),
        (
            ["--torpedoes", "--pd", 9],
            "defensive_fire",
            {"dice": 9, "need": 4, "reroll_hits": False},
        ),
        (["--shields", 4], "shields", 4),
        (["--band", 3], "bands", [3]),
        (["--arc", "aft"], "arcs", ["aft"]),
    ],
)
def test_each_flag_has_its_effect(odds, flags, key, value):
    assert odds(10, "sentinel", *flags)["attacks"][0][key] == value


def test_boarding(odds, run):
    alone, escorted = (odds(8, target, "--boarding")["boarding"] for target in ("fury", "3x fury"))
    assert alone["destroyed"] + alone["sabotage"] + alone["repelled"] == pytest.approx(1)
    assert escorted["repelled"] > alone["repelled"]
    assert "Sabotage" in run("odds", "4 assaulters", "fury", "--boarding").output


def test_the_text_explains_itself_and_names_its_figures(run):
    output = run("odds", "3x sentinel", "pilgrim", "--why").output
    assert "linked" in output and "Needs 5 for a Capital ship" in output
    assert "house values" in output and "Any critical destroys" in output


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["12"], "give both --dr and --cr"),
        (["12", "--dr", 6, "--cr", 4], "cannot be less than"),
        (["0", "fury"], "from 1 to 300"),
        (["9" * 5000, "fury"], "from 1 to 300"),
        (["sentinal", "fury"], "Did you mean Sentinel"),
        (["sentinel+wheels", "fury"], "not an option"),
        (["999999999x sentinel", "fury"], "up to 100 ships"),
        (["100x razorthorn", "fury"], "up to 300"),
        (["0x sentinel", "fury"], "at least 1"),
        (["9 bombers", "fury"], "1 to 6 Wings"),
        (["sentinel", "3 bombers"], "never a target"),
        (["3 bombers", "fury", "--boarding"], "no Assault Points"),
        (["6", "fury", "--boarding", "--band", 2, "--cloaked"], "no notice of --band or --cloaked"),
        (["6", "fury", "--pd", 3], "add --torpedoes"),
        (["", ","], "not a card"),
        (["9", "fury", "--fleet", FLEETS / "terran.toml"], "not a squadron"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused(run, args, cause):
    result = run("odds", *args)
    assert (result.exit_code, cause in result.output) == (2, True)


def test_why_gives_both_sides_dice_in_a_boarding_assault(run):
    shown = run("odds", "executioner+special-forces", "fury", "--boarding", "--why").stdout
    assert "3 dice at 4+, re-rolling misses" in shown and "Defenders: 7 dice at 4+" in shown
