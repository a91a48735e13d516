"""Finding BattleScribe's `.gst` and `.cat` files in a folder, a zip or a single file."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from html import unescape
from pathlib import Path, PurePath
from typing import NamedTuple

from fleetforge.core.importing import SourceFiles
from fleetforge.errors import InputError
from fleetforge.files import archives, limits
from fleetforge.files.text import read_bytes

_Readers = Iterable[tuple[str, Callable[[], bytes]]]
_GAME_ENDINGS = (".gst", ".gstz")
_ENDINGS = (".cat", ".catz", *_GAME_ENDINGS)
_OPENING_TAG = re.compile(r"<(gameSystem|catalogue)\s[^>]*battleScribeVersion[^>]*>")
_ATTRIBUTE = re.compile(r"""(\w+)\s*=\s*(["'])(.*?)\2""")  # `id="4007-48b0"`.


class SourceGame(NamedTuple):
    """The game system that some files belong to."""

    id: str = ""
    name: str = ""
    has_own_file: bool = False


def is_source_file(path: PurePath) -> bool:
    return path.suffix.lower() in _ENDINGS and not path.name.startswith(".")


def is_game_file(name: str) -> bool:
    return name.lower().endswith(_GAME_ENDINGS)


def game_of(files: SourceFiles) -> SourceGame:
    """As the game's own file states it, or else the first catalogue."""
    heads = [_head(each) for each in files.values() if isinstance(each, bytes)]
    for kind, stated in heads:
        if kind == "gameSystem":
            return SourceGame(stated.get("id", ""), stated.get("name", ""), has_own_file=True)
    return next((SourceGame(e.get("gameSystemId", "")) for kind, e in heads if kind), SourceGame())


def with_game_beside(files: SourceFiles, path: Path) -> SourceFiles:
    """One catalogue's file, with its game's file if that stands in the same folder."""
    if not (files and is_source_file(path)):
        return files
    paths = sorted(each for each in path.parent.iterdir() if is_game_file(each.name))
    beside = _gathered(((str(e), partial(read_bytes, e)) for e in paths), str(path.parent))
    wanted = game_of(files).id
    return {**files, **{k: each for k, each in beside.items() if game_of({k: each}).id == wanted}}


def of_game_file(path: Path) -> SourceFiles:
    """The files beside a game's own file, without those of other games."""
    files = in_folder(path.parent)
    wanted = game_of(in_file(read_bytes(path), str(path))).id
    return {k: each for k, each in files.items() if game_of({k: each}).id in (wanted, "")}


def _head(data: bytes) -> tuple[str, dict[str, str]]:
    """The root's tag and attributes, without reading the whole file."""
    found = _OPENING_TAG.search(data[:8000].replace(b"\0", b"").decode(errors="replace"))
    if found is None:
        return "", {}
    return found[1], {key: unescape(value) for key, _, value in _ATTRIBUTE.findall(found[0])}


def in_folder(folder: Path) -> SourceFiles:
    """In the folder or, as an unpacked archive has them, one folder further down."""
    for pattern in ("*", "*/*"):
        if paths := sorted(filter(is_source_file, folder.glob(pattern))):
            return _gathered(((str(e), partial(read_bytes, e)) for e in paths), str(folder))
    return {}


def in_file(data: bytes, place: str) -> SourceFiles:
    if archives.is_zip(data):
        return _gathered(_in_zip(data, place), place)
    # An address may end in anything, such as `.cat?raw=true`.
    return {place: data} if is_source_file(PurePath(place)) or _head(data)[0] else {}


def _in_zip(data: bytes, place: str) -> _Readers:
    return (
        (each.place, each.read)
        for each in archives.members(data, place)
        if is_source_file(each.path)
    )


def _gathered(readers: _Readers, place: str) -> SourceFiles:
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
    """A `.catz` is a zip of one `.cat`, and a `.gstz` of one `.gst`."""
    try:
        data = read()
        if archives.is_zip(data):
            yield from ((inner, unpack()) for inner, unpack in _in_zip(data, name))
        else:
            yield name, data
    except InputError as error:
        yield name, error
