import os
import select
import subprocess
import sys
import time

import pytest

from fleetforge.app.drafts import abandoned
from fleetforge.app.workspace import Workspace
from fleetforge.core.stored_list import list_toml
from support.builder import line_of_battle
from support.paths import CONFORMANCE


def test_a_bad_file_gets_a_message_and_no_screen(run, tmp_path):
    (tmp_path / "a.toml").write_text('game = "open"\nmfv = 0')
    result = run(tmp_path / "a.toml")
    assert result.exit_code == 2
    assert "a.toml: mfv: must be a whole number" in result.stderr


def test_a_pipe_gets_a_message_and_no_screen(run):
    result = run()
    assert result.exit_code == 2
    assert "needs a terminal" in result.stderr


def test_the_start_screen_is_drawn_without_the_models():
    modules = "fleetforge.cli.commands.build, fleetforge.tui.app, fleetforge.tui.start.screen"
    code = f"import sys, {modules}; print(*sys.modules)"
    assert (
        "pydantic" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
    )


def test_keys_typed_ahead_in_a_real_terminal_survive_a_kill(tmp_path, home):
    pty = pytest.importorskip("pty")
    (tmp_path / "a.toml").write_text(list_toml(line_of_battle()))
    keyboard, terminal = pty.openpty()
    command = [
        sys.executable,
        "-m",
        "fleetforge",
        tmp_path / "a.toml",
        "--cards",
        CONFORMANCE / "cards",
    ]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)

    def until(happened):
        seen, deadline = b"", time.monotonic() + 60
        while not happened(seen):
            assert time.monotonic() < deadline, seen[-2000:]
            if select.select([keyboard], [], [], 0.05)[0]:
                seen += os.read(keyboard, 65536)

    with subprocess.Popen(command, **streams) as builder:
        try:
            until(lambda seen: b"Third Line" in seen)
            os.write(keyboard, b"a3 gnat\rrdead quick\r")
            until(lambda _: any("quick" in x.read_text() for x in home.glob("drafts/*.json")))
            assert abandoned(Workspace()) == []
        finally:
            builder.kill()
    for each in (keyboard, terminal):
        os.close(each)
    last = abandoned(Workspace())[0].draft.fleet.squadrons[-1]
    assert (last.name, last.ships[0].card, last.ships[0].count) == ("dead quick", "gnat", 3)
