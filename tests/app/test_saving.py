import errno
import os

import pytest

from fleetforge.app.saving import ChangedOnDiskError, FleetFile, save, save_as
from fleetforge.core.context import Context
from fleetforge.core.stored_list import list_toml
from fleetforge.errors import SaveError
from fleetforge.exports.formats import export
from fleetforge.reading.loading import load
from fleetforge.systems.firestorm15.rules.report import check
from support.builder import line_of_battle

FLEET = line_of_battle()


def opened(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return FleetFile.of(path, path.read_bytes())


@pytest.mark.parametrize("name", ["a.toml", "a.json", "A.JSON"])
def test_a_saved_fleet_reads_back(tmp_path, cards, name):
    saved = save(FLEET, save_as(FLEET.but(name="Old"), tmp_path / name).file)
    assert load(tmp_path / name, Context(cards)).report.fleet == FLEET
    assert saved.backup is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("comment", ["# Café's list\n", 'player = "a" # it\'s "mine"\n'])
def test_comments_are_kept_in_a_backup(tmp_path, comment, encoding):
    file = opened(tmp_path / "a.toml", comment + list_toml(FLEET), encoding)
    before = file.path.read_bytes()
    saved = save(FLEET, file)
    assert saved.backup.read_bytes() == before
    assert save(FLEET, saved.file).backup is None


@pytest.mark.parametrize("notes", ['"#1 \\" #2"', "'#1'", '"""\n# a "" b\n"""', "'''\n#'''"])
def test_a_hash_in_a_string_is_no_comment(tmp_path, notes):
    file = opened(tmp_path / "a.toml", f"notes = {notes}\n{list_toml(FLEET)}")
    assert save(FLEET, file).backup is None


def test_the_comments_of_an_export_need_no_backup(tmp_path, cards):
    file = opened(tmp_path / "a.toml", export(check(FLEET, cards), "toml"))
    assert save(FLEET, file).backup is None


def test_a_file_changed_on_disk_is_refused_or_backed_up(tmp_path):
    file = opened(tmp_path / "a.toml", list_toml(FLEET))
    file.path.write_text("theirs")
    with pytest.raises(ChangedOnDiskError):
        save(FLEET, file)
    assert file.path.read_text() == "theirs"
    assert save(FLEET, file, overwrite=True).backup.read_text() == "theirs"


def test_a_file_that_was_deleted_is_written_again(tmp_path):
    file = opened(tmp_path / "a.toml", "")
    file.path.unlink()
    assert save(FLEET, file).file.path.read_text() == list_toml(FLEET)


@pytest.mark.parametrize(
    ("name", "form"), [("a.json", "session"), ("a.toml", "text"), ("a.txt", "text")]
)
def test_a_session_or_a_typed_list_is_never_saved_over(tmp_path, cards, name, form):
    text = export(check(FLEET, cards), form)
    opened(tmp_path / name, text)
    with pytest.raises(SaveError, match="not saved"):
        save_as(FLEET, tmp_path / name)
    assert (tmp_path / name).read_text(encoding="utf-8") == text


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = opened(tmp_path / "a.toml", "mfv = 1")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SaveError, match="No space left"):
        save(FLEET, file)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["mfv = 1"]
