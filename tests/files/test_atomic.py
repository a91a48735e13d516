import errno
import os
from pathlib import Path

import pytest

from fleetforge.errors import SaveError
from fleetforge.files.atomic import keep_backup, staged_folder, write_atomic


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    path = tmp_path / "list.toml"
    write_atomic(path, "old")

    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SaveError, match=r"list\.toml: not saved: No space left on device"):
        write_atomic(path, "new")
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_save_sweeps_up_only_its_own_old_drafts(tmp_path):
    stale, *kept = (".a.toml.0123abcd.tmp", ".b.toml.0123abcd.tmp", ".a.toml.mine.tmp")
    for name in (stale, *kept):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (0, 0))
    (fresh := tmp_path / ".a.toml.89abcdef.tmp").touch()
    write_atomic(tmp_path / "a.toml", "new")
    assert {each.name for each in tmp_path.iterdir()} == {"a.toml", fresh.name, *kept}


def test_a_folder_is_not_written_over(tmp_path):
    with pytest.raises(SaveError, match="not saved"):
        write_atomic(tmp_path, "text")


def test_a_backup_never_replaces_an_earlier_one(tmp_path):
    path = tmp_path / "list.toml"
    backups = []
    for text in ("first", "second"):
        write_atomic(path, text)
        backups.append(keep_backup(path))
    assert [each.read_bytes() for each in backups] == [b"first", b"second"]


def test_a_staged_folder_replaces_the_old_one_only_on_success(tmp_path):
    target = tmp_path / "cards"
    write_atomic(target / "old.toml", "old")
    with pytest.raises(ZeroDivisionError), staged_folder(target) as draft:
        write_atomic(draft / "new.toml", str(1 / 0))
    assert [each.name for each in tmp_path.rglob("*")] == ["cards", "old.toml"]
    with staged_folder(target) as draft:
        write_atomic(draft / "new.toml", "new")
    assert [each.name for each in tmp_path.rglob("*")] == ["cards", "new.toml"]


def test_a_save_outwaits_a_program_that_holds_the_file(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(13, "in use")], Path.replace

    def as_on_windows(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr("fleetforge.files.atomic._PAUSES", (0,))
    monkeypatch.setattr(Path, "replace", as_on_windows)
    write_atomic(tmp_path / "fleet.toml", "new")
    assert ((tmp_path / "fleet.toml").read_bytes(), refusals) == (b"new", [])
