"""Keeping score through the one use case, in every game."""

import json
import random
import shutil
import subprocess
import sys

import pytest

from fleetforge.app.tracking import code_of, resume_game, saved_games
from fleetforge.app.workspace import Workspace
from fleetforge.core.finished_game import read_result_code
from fleetforge.core.registry import DEFAULT_SYSTEM, REGISTRY
from fleetforge.core.tracking.view import TableMove
from fleetforge.errors import InputError
from support.at_table import Seat, any_move
from support.contract import sample_lists
from support.paths import FORMATS_1_1, ROOT
from support.tracker import examples

FROZEN = FORMATS_1_1 / "tracked-rosters.json"
STAR_WARS = "star-wars-armada"


def seat(system, **options):
    reports = sample_lists(system)
    return Seat.at(reports[0], reports[-1], **options)


def figures(view):
    models = [(m.name, m.counters, m.marks) for side in view.sides for m in side.models]
    return view.round, view.verdict, models


@pytest.mark.slow
@pytest.mark.parametrize("system", REGISTRY)
def test_any_moves_on_offer_are_saved_and_can_all_be_undone(system):
    table, dice = seat(system), random.Random(1)
    fresh = figures(table.view)
    for _ in range(50):
        move = any_move(table.view, dice)
        try:
            table.game.make(TableMove.model_validate_json(move.model_dump_json()))
        except InputError as error:
            assert "cannot be done now" not in str(error) and "question in hand" not in str(error)
    while table.view.question:
        table.game.undo()
    last = figures(table.view)
    assert last != fresh
    assert figures(resume_game(Workspace()).view()) == last
    undone = sum(1 for _ in iter(table.game.undo, None))
    assert figures(table.view) == fresh
    for _ in range(undone):
        table.game.redo()
    assert figures(table.view) == last


@pytest.mark.parametrize("system", [each for each in REGISTRY if each != DEFAULT_SYSTEM])
def test_a_whole_fleet_is_worth_its_points(system):
    table, report = seat(system), sample_lists(system)[0]
    assert sum(each.worth for each in table.game.counters.saved.sides[0].models) == report.points
    for model in table.view.sides[0].models:
        table.set(0, model.name, "Destroyed", 1)
    assert table.scores[1] == (400 if system == STAR_WARS else report.points)


def test_an_attack_and_the_end_phase_of_the_first_edition_as_questions():
    table = Seat.at(*(each.report for each in examples()))
    cruiser = next(e.name for e in table.view.sides[0].models if "Cruiser" in e.about)
    table.do("Attack", 0, cruiser)
    table.answer("Fury 1")
    band = table.view.question.fields[0]
    table.game.make(band.set_to(band.states.index("1")))
    [odds] = table.view.question.explanations
    assert "dice at 4+" in odds.heading and sum(dict(odds.chances).values()) == pytest.approx(1)
    table.answer("Roll", "9")
    table = Seat(resume_game(Workspace()))  # As after a reload, at the very roll.
    table.answer("4")
    while table.view.question:
        table.answer("No")
    assert table.counter(1, "Fury 1", "Hull Points").value == 2
    assert "Raging Fire" in table.marks(1, "Fury 1")
    table.do("End Phase")
    assert any(each.label.startswith("Repair Fury 1") for each in table.view.question.answers)
    with pytest.raises(InputError, match="question in hand"):
        table.set(1, "Fury 1", "Hull Points", 1)
    table.game.make(table.view.question.cancel)
    assert code_of(table.game) is None
    table.do("End the game now")
    assert read_result_code(code_of(table.game)).sides[0].score == table.scores[0]


def test_two_trackers_on_one_game_lose_nothing_and_the_newest_resumes():
    first, second = seat(STAR_WARS), seat(STAR_WARS)
    first.set(0, "Anvil", "Front", 0)
    second.do("Next round")
    assert [each.view().log for each in saved_games(Workspace())] == [
        ("Round 2 begins.",),
        (f"{first.owner(0, 'Anvil').name}: Front shields 3 → 0.",),
    ]
    again = seat(STAR_WARS)
    assert again.view.round == "Round 2 of 6"
    assert str(first.game.file.path) in again.game.file.notices[-1]
    assert seat(STAR_WARS, new=True).view.log == ()


def test_lists_of_two_games_are_refused():
    with pytest.raises(InputError, match="different games"):
        Seat.at(examples()[0].report, sample_lists(STAR_WARS)[0])


def test_the_frozen_sample_opens_without_its_catalogue(tmp_path):
    table = Seat(resume_game(Workspace(), shutil.copy(FROZEN, tmp_path / "game.json")))
    assert (table.view.verdict, table.scores) == ("Ada wins by 60", (70, 10))
    assert table.marks(0, "Anvil") == ["Face up 1", "Brace discarded"]
    table.game.redo()
    assert not table.view.is_over


def test_a_mutated_save_opens_or_is_refused(tmp_path):
    dice, path, refused = random.Random(2), tmp_path / "game.json", 0
    for _ in range(150):
        data = holder = json.loads(FROZEN.read_text("utf-8"))
        while True:
            key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (holder[key] and isinstance(holder[key], dict | list)) or dice.random() < 0.1:
                break
            holder = holder[key]
        holder[key] = dice.choice([None, 0, -7, 5000, "", "x", "half -", [], {}, True, [1, 99]])
        path.write_text(json.dumps(data), "utf-8")
        try:
            game = resume_game(Workspace(), path)
            assert len(game.view().sides) == 2 and "ffr1/" in game.file.slip_text
        except InputError as error:
            refused += 1
            assert "game.json" in str(error)
    assert 0 < refused < 150


@pytest.mark.slow
def test_it_needs_nothing_that_the_browser_lacks():
    program = f"""
import sys, threading
sys.path.insert(0, {str(ROOT / "tests")!r})
from support.contract import sample_lists
lists = [sample_lists(each) for each in {[DEFAULT_SYSTEM, STAR_WARS]!r}]
threading.Thread.start = None
sys.modules.update(dict.fromkeys("jsonschema lxml rapidfuzz rustworkx rich textual".split()))
from fleetforge.app import tracking, workspace
for each in lists:
    game = tracking.start_game(workspace.Workspace(), [each[0], each[-1]])
    game.make(game.view().moves[0].move)
    assert tracking.resume_game(workspace.Workspace()).view().sides
"""
    subprocess.run([sys.executable, "-c", program], check=True, cwd=ROOT)
