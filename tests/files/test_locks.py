import subprocess
import sys

import pytest

from fleetforge.errors import SaveError
from fleetforge.files import locks
from fleetforge.files.locks import Lock, updating

COUNTER = """
import sys
from pathlib import Path
from fleetforge.files.atomic import write_atomic
from fleetforge.files.locks import updating
path = Path(sys.argv[1])
for _ in range(40):
    with updating(path):
        write_atomic(path, str(int(path.read_text()) + 1))
"""


def test_programs_that_update_one_file_lose_nothing_and_leave_no_litter(tmp_path):
    (path := tmp_path / "count.txt").write_text("0")
    spellings = (path, tmp_path / ".." / tmp_path.name / "count.txt", path)
    running = [subprocess.Popen([sys.executable, "-c", COUNTER, each]) for each in spellings]
    assert [each.wait() for each in running] == [0, 0, 0]
    assert (path.read_text(), list(tmp_path.iterdir())) == ("120", [path])


def test_a_program_that_hangs_gives_a_message(tmp_path, monkeypatch):
    monkeypatch.setattr(locks, "_WAIT_SECONDS", 0.01)
    refused = pytest.raises(SaveError, match="another program")
    with updating(tmp_path / "a"), refused, updating(tmp_path / "a"):
        pass


def test_a_lock_is_free_once_it_is_let_go():
    held = Lock("draft")
    assert (held.acquire(), Lock("draft").is_free()) == (True, False)
    held.release()
    assert Lock("draft").is_free()


def test_work_goes_on_where_no_lock_can_be_kept(home):
    (home / "locks").write_text("in the way")
    assert Lock("draft").acquire()
