"""Saving a fleet without losing anything: comments, another program's changes, or a source."""

import hashlib
import os
from pathlib import Path
from typing import NamedTuple

from fleetforge.core.context import head_of
from fleetforge.core.registry import DEFAULT_SYSTEM
from fleetforge.core.stored_list import StoredList, list_data, list_toml
from fleetforge.core.system import system_of
from fleetforge.errors import InputError, SaveError
from fleetforge.files.atomic import keep_backup, write_atomic
from fleetforge.files.documents import Syntax, parse, toml_comments, validated
from fleetforge.files.locks import updating
from fleetforge.files.text import decode, read_bytes
from fleetforge.files.writing import to_json

SUFFIXES = (".toml", ".json")


class ChangedOnDiskError(SaveError):
    """The file is no longer what was opened."""


class FleetFile(NamedTuple):
    """A fleet's file as it was last read or written."""

    path: Path
    digest: str

    @classmethod
    def of(cls, path: Path, data: bytes) -> "FleetFile":
        return cls(path.absolute(), hashlib.sha256(data).hexdigest())


class Saved(NamedTuple):
    file: FleetFile
    backup: Path | None


def save(
    fleet: StoredList, file: FleetFile, *, overwrite: bool = False, home: Path | None = None
) -> Saved:
    """Saves over the list's own file. Changes made by others are refused, or else backed up."""
    with updating(file.path, home):
        old = _contents(file.path)
        if old is None or FleetFile.of(file.path, old).digest == file.digest:
            return _write(fleet, file.path, backup=_has_comments(old, file.path))
        if not overwrite:
            raise ChangedOnDiskError(f"{file.path} has changed on disk since it was opened here.")
        return _write(fleet, file.path, backup=True)


def save_as(fleet: StoredList, path: Path, home: Path | None = None) -> Saved:
    """Saves to a new file or over another list file; never over a typed list or a session."""
    if path.suffix.lower() not in SUFFIXES:
        raise SaveError(f"{path}: not saved: a fleet's file ends in .toml or .json.")
    with updating(path, home):
        old = _contents(path)
        if old and not _is_a_fleet_file(old, path):
            raise SaveError(f"{path}: not saved: it holds something other than a fleet file.")
        return _write(fleet, path, backup=_has_comments(old, path))


def stored_list(data: bytes, path: Path) -> StoredList:
    """The list in a fleet file, unchecked, so that it needs no catalogue. Raises InputError."""
    table = parse(decode(data, str(path)), _syntax(path), str(path))
    game = system_of(head_of(table, str(path)).system or DEFAULT_SYSTEM)
    return validated(game.list_type, table, str(path))


def is_same_file(one: Path, other: Path) -> bool:
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def _write(fleet: StoredList, path: Path, *, backup: bool) -> Saved:
    text = to_json(list_data(fleet)) if _syntax(path) == "json" else list_toml(fleet)
    # A read-only file is about to be refused, and needs no backup.
    kept = keep_backup(path) if backup and os.access(path, os.W_OK) else None
    write_atomic(path, text)
    return Saved(FleetFile.of(path, text.encode()), kept)


def _contents(path: Path) -> bytes | None:
    return read_bytes(path) if os.path.isfile(path) else None  # noqa: PTH113 (it never raises)


def _syntax(path: Path) -> Syntax:
    return "json" if path.suffix.lower() == ".json" else "toml"


def _is_a_fleet_file(data: bytes, path: Path) -> bool:
    try:
        stored_list(data, path)
    except InputError:
        return False
    return True


def _has_comments(data: bytes | None, path: Path) -> bool:
    from fleetforge.exports.formats import GENERATED_COMMENT

    if not data or _syntax(path) == "json":
        return False
    comments = toml_comments(decode(data, str(path)))
    return any(not each.startswith(GENERATED_COMMENT) for each in comments)
