from collections import Counter

import pytest

from fleetforge.systems.firestorm15.dice.sources import ScriptedDice, ScriptError, SeededDice


def test_a_seed_gives_the_same_dice_for_ever():
    assert SeededDice(1).roll(12) == [6, 1, 1, 5, 4, 4, 4, 2, 6, 1, 5, 4]


@pytest.mark.parametrize("position", [0, 1, 255, 256, 700])
def test_a_stored_position_resumes_the_stream(position):
    assert SeededDice(5, position=position).roll(300) == SeededDice(5).roll(1000)[position:][:300]


def test_resuming_does_not_replay_the_stream():
    dice = SeededDice(5, position=10**15)
    assert len(dice.roll(3)) == 3
    assert dice.position == 10**15 + 3


def test_how_dice_are_grouped_makes_no_difference():
    dice = SeededDice(2)
    assert [dice.d6() for _ in range(600)] == SeededDice(2).roll(600)


def test_streams_and_seeds_are_separate():
    rolls = {tuple(SeededDice(s, stream).roll(20)) for s in (1, 2, -1) for stream in ("a", "b")}
    assert len(rolls) == 6


def chi_squared(values, kinds):
    counts, expected = Counter(values), len(values) / kinds
    assert len(counts) == kinds
    return sum((each - expected) ** 2 / expected for each in counts.values())


def test_faces_choices_and_shuffles_are_fair():
    dice = SeededDice(3)
    assert chi_squared(dice.roll(120_000), 6) < 20.5  # The 0.1% point.
    assert chi_squared([dice.below(7) for _ in range(7000)], 7) < 22.5
    assert chi_squared([tuple(dice.shuffled("abc")) for _ in range(3000)], 6) < 20.5


def test_a_d3_halves_a_d6():
    dice = ScriptedDice([1, 2, 3, 4, 5, 6])
    assert [dice.d3() for _ in range(6)] == [1, 1, 2, 2, 3, 3]


def test_a_script_fails_when_it_runs_out():
    with pytest.raises(ScriptError, match="2 dice were wanted"):
        ScriptedDice([1]).roll(2)


def test_a_script_fails_when_dice_are_left_over():
    with pytest.raises(ScriptError, match="never rolled"), ScriptedDice([1, 2]) as dice:
        dice.d6()
