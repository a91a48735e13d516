"""Finding the submissions in files, folders and zips. Nothing is left out without a word."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from fleetforge.core.doubts import UnreadableKindError
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.text import cause_of, read_bytes
from fleetforge.organiser.skip_rules import HIDDEN, sifted
from fleetforge.organiser.sources import Skipped, Source, failing
from fleetforge.reading.containers.kinds import APPLE_ENDINGS, APPLE_FILE

_COLLECTIONS = (".zip", ".mbox")


class Intake(NamedTuple):
    sources: Sequence[Source] = ()
    skipped: Sequence[Skipped] = ()
    is_one_file: bool = False  # As against a folder, which may just happen to hold one.


def take_in(paths: Sequence[Path], own_files: Sequence[Path] = (), piped: bytes = b"") -> Intake:
    """A file that is named is always taken, unless it is one of the organiser's `own_files`."""
    taken: dict[str, Source] = {}
    left_out: dict[str, Skipped] = {}
    folders: list[Skipped] = []
    own = {os.path.realpath(each) for each in own_files}
    own_names = {each.name for each in own_files}
    for path in paths:
        pipe = [(Source("-", "-", lambda: piped), None)]
        for source, reason in pipe if str(path) == "-" else _found_at(path, folders):
            spelling = os.path.abspath(source.file)  # noqa: PTH100  (Resolving links is slow.)
            if source.base_name in own_names and os.path.realpath(source.file) in own:
                reason = "the event's own file"
            if reason:
                left_out[spelling] = Skipped(source.file, reason)
            else:
                taken.setdefault(spelling, source)
    skipped = folders + [each for spelling, each in left_out.items() if spelling not in taken]
    is_one_file = [each.file for each in taken.values()] == [str(each) for each in paths]
    return Intake(list(taken.values()), skipped, is_one_file)


def _found_at(path: Path, skipped: list[Skipped]) -> Iterable[tuple[Source, str | None]]:
    if not os.path.isdir(path):  # noqa: PTH112  (Path.is_dir raises on some names.)
        return [(_file(path, path.name), None)]
    found = list(_walk(path, skipped))
    if not found:
        skipped.append(Skipped(str(path), "an empty folder"))
    return sifted(found)


def _walk(root: Path, skipped: list[Skipped]) -> Iterator[Source]:
    waiting, visited = [(root, "")], set[str]()
    while waiting:
        folder, prefix = waiting.pop()
        if (real := os.path.realpath(folder)) in visited:
            continue  # A link back to a folder that has been read.
        visited.add(real)
        try:
            entries = sorted(os.scandir(folder), key=lambda each: each.name.casefold())
        except OSError as error:
            yield _refused(folder, prefix.rstrip("/") or folder.name, cause_of(error))
            continue
        inner = []
        for entry in entries:
            path, name = folder / entry.name, prefix + entry.name
            if not _is_folder(entry):
                yield _file(path, name) if _is_plain(entry) else _refused(path, name, "not a file")
            elif entry.name.startswith(".") or entry.name == "__MACOSX":
                skipped.append(Skipped(str(path), HIDDEN))
            elif entry.name.lower().endswith(APPLE_ENDINGS):  # One document, saved as a folder.
                yield Source(str(path), name, failing(UnreadableKindError(str(path), *APPLE_FILE)))
            else:
                inner.append((path, f"{name}/"))
        waiting += reversed(inner)


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False


def _is_plain(entry: os.DirEntry[str]) -> bool:
    """Not a broken link, nor a pipe, which would be waited on for ever."""
    try:
        return entry.is_file()
    except OSError:
        return False


def _file(path: Path, name: str) -> Source:
    # A zip or a mailbox is far larger than any one document.
    limit = (
        limits.ZIP_UNPACKED_BYTES if name.lower().endswith(_COLLECTIONS) else limits.DOCUMENT_BYTES
    )
    return Source(str(path), name, partial(read_bytes, path, limit))


def _refused(path: Path, name: str, cause: str) -> Source:
    return Source(str(path), name, failing(InputError(f"{path}: cannot be read: {cause}.")))
