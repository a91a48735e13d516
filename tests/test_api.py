import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import fleetforge
from support.paths import CONFORMANCE, ROOT

LISTS = CONFORMANCE / "lists"
TERRAN = ROOT / "examples" / "fleets" / "terran.toml"


def test_check_takes_paths_fleets_and_data(cards):
    by_path = fleetforge.check(LISTS / "tournament-800.toml", cards=str(CONFORMANCE / "cards"))
    assert (by_path.status, by_path.points) == ("legal", 795)
    assert fleetforge.check(by_path.fleet, cards=cards).seal == by_path.seal
    typed = CONFORMANCE / "typed" / "email.txt"
    assert fleetforge.check(typed, cards=cards, event=CONFORMANCE / "event.toml").points == 795
    empty = fleetforge.check({"game": "open", "mfv": 500})
    assert [each.rule for each in empty.errors] == ["fleet.empty"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: fleetforge.check("nowhere.toml"), "no such file"),
        (lambda: fleetforge.check({"game": "open", "mvf": 500}), '"mfv"'),
        (lambda: fleetforge.load_catalogue("nothing"), "Installed: house"),
        (lambda: fleetforge.export(fleetforge.check(TERRAN), "pdf"), "no format"),
        (lambda: fleetforge.bot("perfect"), "easy"),
        (lambda: fleetforge.start_game(TERRAN, TERRAN, turns=0), "turns"),
        (lambda: fleetforge.start_game(TERRAN, TERRAN, orders="loud"), "orders"),
    ],
)
def test_a_mistake_is_an_input_error(call, words):
    with pytest.raises(fleetforge.InputError, match=words):
        call()


def test_an_illegal_list_neither_exports_nor_plays_unless_allowed(cards):
    illegal = fleetforge.check(LISTS / "one-point-over.toml", cards=cards)
    with pytest.raises(fleetforge.InputError):
        fleetforge.export(illegal, "session")
    with pytest.raises(fleetforge.InputError):
        fleetforge.start_game(illegal, TERRAN)
    session = json.loads(fleetforge.export(illegal, "session", allow_illegal=True))
    assert session["verdict"]["status"] == "illegal"
    assert fleetforge.start_game(illegal, TERRAN, allow_illegal=True).pending


def test_a_report_is_judged_again_under_the_games_event(cards):
    legal_when_open = fleetforge.check(LISTS / "open-anything.toml", cards=cards)
    with pytest.raises(fleetforge.InputError, match="must name its faction"):
        fleetforge.start_game(legal_when_open, legal_when_open, event=CONFORMANCE / "event.toml")


def test_a_game_refuses_a_bad_answer_and_plays_on():
    game = fleetforge.start_game(TERRAN, TERRAN, seed=3, turns=1)
    with pytest.raises(fleetforge.IllegalAnswer):
        game.submit("nonsense")
    while game.pending:
        game.submit(game.pending.default)
    assert game.state.turn == 1
    assert game.result.margin
    assert "Third Line" in " ".join(fleetforge.describe(each, game) for each in game.events)


def test_simulation_is_the_same_on_an_executor():
    alone = fleetforge.simulate(TERRAN, TERRAN, games=2, seed=5)
    with ThreadPoolExecutor(2) as pool:
        pooled = fleetforge.simulate(TERRAN, TERRAN, games=2, seed=5, executor=pool)
    assert pooled.to_data() == alone.to_data()
    assert sum(alone.wins) + alone.draws == alone.games == 2


def test_checking_a_list_loads_neither_screens_nor_the_engine():
    code = (
        "import sys, fleetforge; fleetforge.check(sys.argv[1]);"
        "print(*{'textual', 'click', 'rich', 'fleetforge.engine'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code, TERRAN]).strip() == b""


PROGRAM_FOR_1_0 = """
import fleetforge

def size(report: fleetforge.Report) -> int:
    return len(report.fleet.squadrons) + report.points + len(report.catalogue.factions)

cards: fleetforge.Catalogue = fleetforge.load_catalogue()
report = fleetforge.check("fleet.toml", cards=cards)
fleet: fleetforge.Fleet = fleetforge.fix(report).proposals[0].fleet
print(size(report), size(fleetforge.fill(report).proposals[0].report), cards.factions)
"""


@pytest.mark.slow
def test_a_program_written_for_1_0_still_passes_a_type_check(tmp_path):
    pytest.importorskip("mypy")
    (program := tmp_path / "program.py").write_text(PROGRAM_FOR_1_0)
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", program]
    checked = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr
