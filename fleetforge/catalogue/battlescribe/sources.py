"""Finding BattleScribe's `.cat` files in a folder, a zip or a single file."""

from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath

from fleetforge.errors import InputError
from fleetforge.files import archives, limits
from fleetforge.files.text import read_bytes

_ENDINGS = (".cat", ".catz")


def is_cat(path: PurePath) -> bool:
    return path.suffix.lower() in _ENDINGS and not path.name.startswith(".")


def in_folder(folder: Path) -> dict[str, bytes]:
    """In the folder or, as an unpacked archive has them, one folder further down."""
    for pattern in ("*", "*/*"):
        if paths := sorted(filter(is_cat, folder.glob(pattern))):
            return _unpacked(((str(each), read_bytes(each)) for each in paths), str(folder))
    return {}


def in_file(data: bytes, place: str) -> dict[str, bytes]:
    if archives.is_zip(data):
        return _unpacked(_in_zip(data, place), place)
    return {place: data} if is_cat(PurePath(place)) else {}


def _in_zip(data: bytes, place: str) -> Iterator[tuple[str, bytes]]:
    return ((m.place, m.read()) for m in archives.members(data, place) if is_cat(m.path))


def _unpacked(files: Iterable[tuple[str, bytes]], place: str) -> dict[str, bytes]:
    """A `.catz` is a zip of one `.cat`."""
    found, size = {}, 0
    for name, data in files:
        for inner, content in _in_zip(data, name) if archives.is_zip(data) else [(name, data)]:
            found[inner] = content
            size += len(content)
            if size > limits.BATTLESCRIBE_BYTES:
                most = limits.in_megabytes(limits.BATTLESCRIBE_BYTES)
                raise InputError(f"{place}: its BattleScribe files come to over {most}.")
    return found
