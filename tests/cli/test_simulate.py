import json
import os
import signal
import subprocess
import sys
import time

import pytest

from support.fleets import fleet, ship
from support.paths import CONFORMANCE
from support.simulating import skirmishers, written

CARDS = ("--cards", CONFORMANCE / "cards")


@pytest.fixture
def lists(tmp_path):
    return written(tmp_path, "Mine"), written(tmp_path, "Theirs")


def test_json_is_the_same_whatever_the_jobs(run, lists):
    common = ("simulate", *lists, *CARDS, "--games", 5, "--seed", 1, "--format", "json")
    one, two = (run(*common, "--jobs", jobs) for jobs in (1, 2))
    assert (one.exit_code, one.stdout) == (0, two.stdout)
    data = json.loads(one.stdout)
    assert data["games"] == sum(data["wins"]) + data["draws"] == 5
    assert [each["name"] for each in data["sides"]] == ["Mine", "Theirs"]
    assert data["intervals"][0][0] <= data["win_rates"][0] <= data["intervals"][0][1]


def test_the_text_says_what_it_measures_and_keeps_names_as_text(run, lists, tmp_path):
    odd = written(tmp_path, "odd", skirmishers("[/red]\x1b[2J"))
    said = run("simulate", odd, lists[1], *CARDS, "--games", 2, "--jobs", 1).stdout
    for words in ("[/red]", "between bots", "95% confidence", "Major Triumph", "Earned", "Seed"):
        assert words in said
    assert "\x1b" not in said


def test_a_gauntlet_goes_on_past_files_that_cannot_play(run, lists, tmp_path):
    (tmp_path / "broken.toml").write_text("format = [", encoding="utf-8")
    written(tmp_path, "illegal", fleet(ship("dart", 40), game="open"))
    common = ("simulate", lists[0], tmp_path, *CARDS, "--games", 2, "--jobs", 1, "--seed", 2)
    result = run(*common, "--format", "json")
    data = json.loads(result.stdout)
    assert [each["sides"][1]["name"] for each in data["opponents"]] == ["Mine", "Theirs"]
    assert data["games"] == 4
    assert data["wins"][0] == sum(each["wins"][0] for each in data["opponents"])
    assert len(data["skipped"]) == result.stderr.count("Left out") == 2
    assert data["skipped"][0]["file"] == str(tmp_path / "broken.toml")
    assert data["sides"][0]["figures"]["summary"]
    assert "Mine against 2 lists" in run(*common).stdout


def test_typed_lists_take_their_terms_from_the_flags_and_twins_are_told_apart(run, tmp_path):
    (typed := tmp_path / "list.txt").write_text("3 Pilgrims", encoding="utf-8")
    terms = ("--game", "open", "--mfv", 300, "--allow-illegal")
    first_line = run("simulate", typed, typed, *terms, "--games", 1).stdout.splitlines()[0]
    assert " (A) against " in first_line


def test_what_cannot_be_played_is_refused(run, lists, tmp_path):
    (empty := tmp_path / "empty").mkdir()
    for args, said in (
        ((empty,), "no list in it"),
        ((tmp_path / "absent.toml",), "absent.toml"),
        ((lists[1], "--games", 0), "--games"),
        ((lists[1], "--jobs", 0), "--jobs"),
    ):
        result = run("simulate", lists[0], *args, *CARDS)
        assert (result.exit_code, result.stdout) == (2, "")
        assert said in result.stderr


@pytest.mark.skipif(os.name != "posix", reason="signals a process group")
def test_ctrl_c_gives_the_results_so_far(lists):
    import pty

    args = ["simulate", *lists, *CARDS, "--games", 10**6, "--jobs", 2, "--format", "json"]
    terminal, stderr = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "fleetforge", *map(str, args)],
        stdout=subprocess.PIPE,
        stderr=stderr,
        start_new_session=True,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "100"},
    ) as process:
        os.close(stderr)
        try:
            shown, deadline = b"", time.monotonic() + 120
            while b"wins" not in shown and time.monotonic() < deadline:
                shown += os.read(terminal, 4096)
            os.killpg(process.pid, signal.SIGINT)
            data = json.loads(process.communicate(timeout=60)[0])
        finally:
            process.kill()
            os.close(terminal)
    assert (process.returncode, data["interrupted"]) == (130, True)
    assert 0 < data["games"] == sum(data["wins"]) + data["draws"]
