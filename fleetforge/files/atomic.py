"""Saving so that a crash leaves the old file or the new one, never half of either."""

import contextlib
import os
import re
import shutil
import time
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from pathlib import Path

from fleetforge.errors import SaveError
from fleetforge.files.text import cause_of

_SET_ASIDE = ".replaced"
_DRAFT = re.compile(r"\.(.+)\.[0-9a-f]{8}\.tmp")
_NAME_IN_DRAFT = 40
_PAUSES = (0.02, 0.1, 0.4) if os.name == "nt" else ()
_STALE_SECONDS = 3600  # A younger draft may be another program's save in progress.


def write_atomic(path: Path, content: str | bytes) -> None:
    data = content.encode() if isinstance(content, str) else content
    with saving(path):
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A pipe or a device must not be replaced.
            return
        target = path.resolve()  # Write through a link rather than over it.
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError("the file is read-only")
        _make_folder(target.parent)
        _replace(target, data)
    _sweep(target)


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        file = next((each for each in (folder, *folder.parents) if each.is_file()), folder)
        raise NotADirectoryError(f"{file} is not a folder") from None


def _replace(target: Path, data: bytes) -> None:
    draft = _beside(target)
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        _rename(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _rename(source: Path, target: Path) -> None:
    """Windows refuses while another program, often a virus scanner, has either one open."""
    for pause in _PAUSES:
        with contextlib.suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


@contextlib.contextmanager
def staged_folder(target: Path) -> Iterator[Path]:
    """A scratch folder that becomes `target`, replacing it, only if the block succeeds."""
    target = target.resolve()
    draft, old = _beside(target), target.with_name(f".{target.name}{_SET_ASIDE}")
    with saving(target):
        restore_interrupted(target.parent, target.name)
        _make_folder(draft)
        try:
            yield draft
            if target.exists():
                shutil.rmtree(old, ignore_errors=True)
                _rename(target, old)
            _rename(draft, target)
        finally:
            if old.exists() and not target.exists():
                old.rename(target)
            shutil.rmtree(draft, ignore_errors=True)
            with contextlib.suppress(OSError):
                # Renamed first, so that a half-deleted folder is never put back.
                shutil.rmtree(old.rename(draft))
    _sweep(target)


def restore_interrupted(parent: Path, name: str | None = None) -> None:
    """Put back a folder, or all, that a kill caught between the two renames of `staged_folder`."""
    with contextlib.suppress(OSError, ValueError):
        found = (
            parent.glob(f".*{_SET_ASIDE}") if name is None else [parent / f".{name}{_SET_ASIDE}"]
        )
        for old in found:
            target = old.with_name(old.name[1:].removesuffix(_SET_ASIDE))
            if old.is_dir() and not target.exists():
                old.rename(target)


def keep_backup(path: Path) -> Path:
    """Copy a file to the first free name of `x.bak`, `x.2.bak`, ..."""
    names = (f"{path.name}.bak" if n == 1 else f"{path.name}.{n}.bak" for n in count(1))
    backup = next(path.with_name(name) for name in names if not path.with_name(name).exists())
    with saving(backup):
        write_atomic(backup, path.read_bytes())
    return backup


@contextlib.contextmanager
def saving(path: Path) -> Iterator[None]:
    """Turns the system's refusals into a message about `path`."""
    try:
        yield
    except (OSError, UnicodeError) as error:
        raise SaveError(f"{path}: not saved: {cause_of(error)}.") from None


def _beside(target: Path) -> Path:
    return target.with_name(f".{target.name[:_NAME_IN_DRAFT]}.{os.urandom(4).hex()}.tmp")


def _sweep(target: Path) -> None:
    """Remove the drafts of `target` that a kill left behind."""
    with contextlib.suppress(OSError):
        for name, draft in _drafts_in(target.parent):
            if name == target.name[:_NAME_IN_DRAFT] and _is_stale(draft):
                (shutil.rmtree if draft.is_dir() else os.remove)(draft)


def _is_stale(draft: Path) -> bool:
    return draft.exists() and time.time() - draft.stat().st_mtime > _STALE_SECONDS


@lru_cache(maxsize=64)  # So that saving a thousand files lists their folder once.
def _drafts_in(folder: Path) -> list[tuple[str, Path]]:
    return [(found[1], each) for each in folder.iterdir() if (found := _DRAFT.fullmatch(each.name))]
