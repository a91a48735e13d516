"""The command as a process of its own, in surroundings that a test cannot imitate from within."""

import os
import subprocess
import sys

import pytest

from support.paths import ROOT

TERRAN = ROOT / "examples" / "fleets" / "terran.toml"
STRICT = ("-X", "warn_default_encoding", "-W", "error::EncodingWarning")
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}


def process(*args, env=None, stdout=subprocess.PIPE):
    command = [sys.executable, *STRICT, "-m", "fleetforge", *map(str, args)]
    env = os.environ | (env or {})
    return subprocess.run(command, env=env, stdout=stdout, stderr=subprocess.PIPE, timeout=120)


def test_names_survive_a_locale_that_has_only_ascii(run, tmp_path):
    lists, event, report = tmp_path / "Łódź", tmp_path / "été.toml", tmp_path / "résumé"
    lists.mkdir()
    (lists / "Michał.toml").write_bytes(TERRAN.read_bytes())
    players = ("--players", "-")
    run("event", "new", "Été", "--mfv", 800, *players, "-o", event, input="Michał".encode())
    done = process("check", lists, "--event", event, "--report", report, env=ASCII)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "event Ete" in done.stdout.decode("ascii")
    assert "Michał" in (report / "replies" / "michał.txt").read_text("utf-8")


def test_a_name_given_in_such_a_locale_is_stored_as_meant(run, tmp_path):
    pack = tmp_path / "pack.zip"
    assert process("cards", "pack", "--name", "Łódź", "-o", pack, env=ASCII).returncode == 0
    assert process("cards", "import", pack, env=ASCII).returncode == 0
    assert "Łódź@1" in run("cards", "default").stdout


def test_a_closed_pipe_costs_neither_the_report_nor_the_exit_code(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    done = process("check", TERRAN, "--report", tmp_path, stdout=writer)
    helped = process("--help", stdout=writer)
    os.close(writer)
    assert (helped.returncode, helped.stderr) == (0, b"")
    assert (done.returncode, done.stderr) == (0, b"")
    assert (tmp_path / "overview.html").is_file()


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
def test_a_full_disk_behind_standard_output_is_no_success():
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        done = process("cards", "export", "--to", "xlsx", stdout=full)
    assert done.returncode == 2
    assert done.stderr == b"Error: the output could not be written: No space left on device.\n"


def test_redirected_output_is_utf_8_in_any_locale(tmp_path):
    (path := tmp_path / "list.toml").write_bytes(
        'player = "Łukasz"\n'.encode() + TERRAN.read_bytes()
    )
    windows = (
        "import sys; sys.stdout.reconfigure(encoding='cp1252');"
        "from fleetforge.cli.main import main; main()"
    )
    done = subprocess.run([sys.executable, "-c", windows, "check", path], capture_output=True)
    assert "Łukasz" in done.stdout.decode()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell that can close a stream")
@pytest.mark.parametrize(("words", "code"), [("export --to text", 2), ("fix", 0)])
def test_closed_output_fails_only_a_command_whose_work_it_is(words, code):
    command = ["sh", "-c", f'"$0" -m fleetforge {words} "$1" >&-', sys.executable, TERRAN]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == code
    assert ("standard output is closed" in done.stderr) if code else not done.stderr
