"""Replacing a report in its folder: no stale file stays, and nobody else's file is lost."""

import contextlib
from collections.abc import Mapping
from pathlib import Path

from fleetforge.errors import InputError, SaveError
from fleetforge.files import limits
from fleetforge.files.atomic import keep_backup, saving, write_atomic
from fleetforge.files.text import as_path, read_bytes
from fleetforge.files.writing import to_data, to_json
from fleetforge.organiser.manifest import MANIFEST, Manifest, parse_manifest
from fleetforge.organiser.sources import content_key

Keys = Mapping[str, tuple[str, ...]]


def replace_report(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """Gives the backups that were made of files which someone had edited since the last run."""
    with saving(folder):
        old = _written_before(folder)
        new = {name: (content_key(data),) for name, data in files.items()}
        found = {name: _key_on_disk(folder / as_path(name)) for name in {*old, *new}}
        _refuse_to_overwrite([folder / as_path(n) for n in new if found[n] and n not in old])
        edited = [n for n, keys in old.items() if found[n] not in (None, *keys)]
        backups = [keep_backup(folder / as_path(name)) for name in edited]
        # First of all, so that a run which is cut short leaves no file unaccounted for.
        _record(folder, {name: old.get(name, ()) + new.get(name, ()) for name in sorted(found)})
        for name, data in files.items():
            if found[name] not in new[name]:
                write_atomic(folder / as_path(name), data)
        for name in old.keys() - new.keys():
            _remove(folder / as_path(name), folder)
        _record(folder, new)
    return backups


def _written_before(folder: Path) -> Keys:
    if folder.exists() and not folder.is_dir():
        raise SaveError(f"{folder}: not saved: this is a file, and a report needs a folder.")
    if not (path := folder / MANIFEST).exists():
        return {}
    try:
        listed = parse_manifest(read_bytes(path), str(path)).files
    except InputError as error:
        raise SaveError(*error.problems, "Write the report to another folder.") from None
    return {name: keys for name, keys in listed.items() if _lies_within(folder, name)}


def _lies_within(folder: Path, name: str) -> bool:
    return "\0" not in name and folder.resolve() in (folder / as_path(name)).resolve().parents


def _key_on_disk(path: Path) -> str | None:
    return content_key(read_bytes(path, limits.ZIP_UNPACKED_BYTES)) if path.exists() else None


def _refuse_to_overwrite(strangers: list[Path]) -> None:
    if strangers:
        advice = "it is no part of an earlier report. Move it, or choose another folder"
        raise SaveError(*(f"{path}: not replaced: {advice}." for path in strangers[:10]))


def _record(folder: Path, keys: Keys) -> None:
    write_atomic(folder / MANIFEST, to_json(to_data(Manifest(files=dict(keys)))))


def _remove(path: Path, folder: Path) -> None:
    path.unlink(missing_ok=True)
    if path.parent != folder:
        with contextlib.suppress(OSError):  # It stays while it holds anything.
            path.parent.rmdir()
