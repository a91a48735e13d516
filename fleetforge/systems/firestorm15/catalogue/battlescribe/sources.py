"""Finding BattleScribe's `.cat` files in a folder, a zip or a single file."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path, PurePath

from fleetforge.errors import InputError
from fleetforge.files import archives, limits
from fleetforge.files.text import read_bytes

Files = Mapping[str, bytes | InputError]
"""By the place that errors should name: each file's contents, or why they cannot be had."""

_Readers = Iterable[tuple[str, Callable[[], bytes]]]
_ENDINGS = (".cat", ".catz")


def is_cat(path: PurePath) -> bool:
    return path.suffix.lower() in _ENDINGS and not path.name.startswith(".")


def in_folder(folder: Path) -> Files:
    """In the folder or, as an unpacked archive has them, one folder further down."""
    for pattern in ("*", "*/*"):
        if paths := sorted(filter(is_cat, folder.glob(pattern))):
            return _gathered(((str(e), partial(read_bytes, e)) for e in paths), str(folder))
    return {}


def in_file(data: bytes, place: str) -> Files:
    if archives.is_zip(data):
        return _gathered(_in_zip(data, place), place)
    return {place: data} if is_cat(PurePath(place)) else {}


def _in_zip(data: bytes, place: str) -> _Readers:
    return ((each.place, each.read) for each in archives.members(data, place) if is_cat(each.path))


def _gathered(readers: _Readers, place: str) -> Files:
    found, size = {}, 0
    for name, content in (each for reader in readers for each in _contents(*reader)):
        found[name] = content
        # One that failed may have been unpacked up to its limit first.
        size += len(content) if isinstance(content, bytes) else limits.MB
        if size > limits.BATTLESCRIBE_BYTES:
            most = limits.in_megabytes(limits.BATTLESCRIBE_BYTES)
            raise InputError(f"{place}: its BattleScribe files come to over {most}.")
    return found


def _contents(name: str, read: Callable[[], bytes]) -> Iterator[tuple[str, bytes | InputError]]:
    """A `.catz` is a zip of one `.cat`."""
    try:
        data = read()
        if archives.is_zip(data):
            yield from ((inner, unpack()) for inner, unpack in _in_zip(data, name))
        else:
            yield name, data
    except InputError as error:
        yield name, error
