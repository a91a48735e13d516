"""Saving in real processes that are killed, that fill their disk, or that may not write."""

import os
import sys
import tempfile
import time
from pathlib import Path

import pytest

from benchmarks import kills
from fleetforge.files import atomic

pytestmark = [
    pytest.mark.skipif(sys.platform == "win32", reason="needs fork, modes and resource limits"),
    pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning"),
]
every_subject = pytest.mark.parametrize("subject", kills.SUBJECTS.values(), ids=kills.SUBJECTS)
NOBODY = 65534


@every_subject
def test_a_kill_leaves_the_old_file_or_the_new(subject):
    outcomes, _ = kills.kill_many(subject, 3)
    assert outcomes["old"] + outcomes["new"] == 3, outcomes


@every_subject
def test_a_save_that_is_not_atomic_would_be_caught(subject, monkeypatch, home):
    def in_place(target, data):
        if target.exists():
            os.truncate(target, target.stat().st_size // 2)
            os.close(os.open(target, os.O_WRONLY))
            time.sleep(kills.PATIENCE)
        target.write_bytes(data)

    monkeypatch.setattr(atomic, "_replace", in_place)
    left, cut_short = kills.kill_once(subject, home, doomed=2, delay=0)
    assert (left.startswith("damaged"), cut_short) == (True, True)


def full_disk(folder):
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (100, resource.RLIM_INFINITY))
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)


def read_only(folder):
    folders = [folder, *(each for each in folder.rglob("*") if each.is_dir())]
    for each in folders:
        each.chmod(0o555)
    is_root = os.geteuid() == 0
    if is_root:  # Modes do not bind root.
        os.seteuid(NOBODY)

    def mend():
        if is_root:
            os.seteuid(0)
        for each in folders:
            each.chmod(0o755)

    return mend


def save_through_a_fault(subject, folder, fault, parent):
    saves = subject.saves(folder)
    next(saves)
    before = contents(folder)
    mend = fault(folder)
    said = " ".join(next(saves))
    mend()
    untouched = contents(folder) == before
    next(saves)
    parent.send((said, untouched))


def contents(folder):
    return {each: each.read_bytes() for each in folder.rglob("*") if each.is_file()}


@every_subject
@pytest.mark.parametrize(
    ("fault", "cause"), [(full_disk, "file too large"), (read_only, "permission denied")]
)
def test_a_refused_write_is_told_spares_the_file_and_loses_no_work(
    subject, fault, cause, monkeypatch
):
    # Not pytest's own folder, which another user could not even enter.
    with tempfile.TemporaryDirectory() as scratch:
        monkeypatch.setenv("FLEETFORGE_HOME", scratch)
        ours, theirs = kills.PROCESSES.Pipe(duplex=False)
        arguments = (subject, Path(scratch), fault, theirs)
        child = kills.PROCESSES.Process(target=save_through_a_fault, args=arguments)
        child.start()
        theirs.close()
        said, untouched = ours.recv()
        child.join()
        assert f"not saved: {cause}" in said.lower()
        assert untouched
        assert subject.version(Path(scratch)) == 3
