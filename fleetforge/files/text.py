"""Bytes to text, whatever saved them, and text that is safe to show or to name a file with."""

import math
import os
import re
import stat
import sys
import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakSet

from fleetforge.errors import FleetforgeError, InputError
from fleetforge.files import limits

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# Control codes, direction overrides, and halves of surrogate pairs.
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_UNDECODED = re.compile("[\udc80-\udcff]+")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
_drained: WeakSet[object] = WeakSet()


def read_bytes(path: Path, limit: int = limits.DOCUMENT_BYTES) -> bytes:
    try:
        found = path.stat()
        if stat.S_ISDIR(found.st_mode):
            raise InputError(f"{path}: this is a folder, not a file.")
        # A read of a given size sets that much memory aside first, however small the file.
        is_small = stat.S_ISREG(found.st_mode) and 0 < found.st_size <= limit
        with path.open("rb", buffering=0 if is_small else -1) as file:
            data = file.read(-1 if is_small else limit + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file.") from None
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot be read: {cause_of(error)}.") from None
    return within_limit(data, str(path), limit)


def read_input(path: Path) -> bytes:
    """A file, or standard input for `-`."""
    if str(path) != "-":
        return read_bytes(path)
    if sys.stdin is None or sys.stdin in _drained:
        raise InputError("-: standard input is closed, or was read already; it holds one file.")
    _drained.add(sys.stdin)
    return sys.stdin.buffer.read(limits.DOCUMENT_BYTES + 1)


def within_limit(data: bytes, place: str, limit: int) -> bytes:
    if len(data) > limit:
        raise InputError(f"{place}: the file is over the limit of {limits.in_megabytes(limit)}.")
    return data


def cause_of(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).rstrip(".")


def problems_of(error: FleetforgeError | OSError) -> tuple[str, ...]:
    """Ours as they are; one of the system's that no reader or writer foresaw, in the same form."""
    if isinstance(error, FleetforgeError):
        return error.problems
    return (f"{error.filename}: {cause_of(error)}." if error.filename else f"{cause_of(error)}.",)


def decode(data: bytes, place: str) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with plain newlines and composed accents."""
    from charset_normalizer import from_bytes

    # A short list is too little to judge by its look, so no reading is ruled out for that,
    # and a small sample will do.
    matches = from_bytes(
        data,
        steps=1,
        chunk_size=32,
        threshold=math.inf,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    )
    found = min(matches, key=_rank, default=None)
    if found is None:
        raise InputError(f"{place}: this is not text in UTF-8, UTF-16 or Windows-1252.")
    if "\0" in (text := str(found)):
        raise InputError(f"{place}: this is not a text file.")
    return plain_text(text)


def _rank(match: "CharsetMatch") -> tuple[bool, bool, bool]:
    """Valid UTF-8 wins, and then Windows-1252, unless they leave half the bytes empty."""
    encodings = match.could_be_from_charset
    return "\0" in str(match), "utf_8" not in encodings, "cp1252" not in encodings


def plain_text(text: str) -> str:
    """Text with plain newlines and composed accents, and with no byte order mark."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def read_text(path: Path, limit: int = limits.DOCUMENT_BYTES) -> str:
    return decode(read_bytes(path, limit), str(path))


def printable(text: str) -> str:
    """One line that cannot steer a terminal."""
    if text.isprintable():
        return text
    return re.sub(
        _UNPRINTABLE, lambda found: " " if found[0].isspace() else "\ufffd", as_meant(text)
    )


def as_meant(text: str) -> str:
    """An argument or a file's name, with the bytes that the locale could not decode made good."""
    return _UNDECODED.sub(lambda found: _meant(found[0].encode(errors="surrogateescape")), text)


def as_path(text: str) -> str:
    """The reverse: text that can name a file even where the locale has no such letters."""
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        return os.fsdecode(text.encode(errors="replace"))
    return text


def _meant(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def file_stem(text: str, fallback: str = "unnamed") -> str:
    return as_path(slug(text, fallback))


def slug(text: str, fallback: str = "unnamed") -> str:
    """Lower-case words joined by hyphens: fit for an id, or a file name on any system."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", bare.casefold()))
    joined = "-".join(words)[:60].strip("-") or fallback
    return f"{joined}-1" if _WINDOWS_DEVICE.fullmatch(joined) else joined
