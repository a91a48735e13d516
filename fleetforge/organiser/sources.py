"""A file that was handed in, wherever it lies: in a folder, a zip, a mail or a pipe."""

import hashlib
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, NoReturn

from fleetforge.errors import InputError
from fleetforge.files.text import printable


@dataclass(frozen=True, slots=True)
class Source:
    """One file, not yet read."""

    file: str  # As the user would find it: `lists/late.zip/sam.txt`.
    name: str  # The same within the folder that was given, whichever way that was spelt.
    read: Callable[[], bytes]  # Raises InputError.
    sender: str | None = None
    address: str | None = None
    sent: datetime | None = None
    subject: str = ""

    def __post_init__(self) -> None:
        # Decisions store the name, so it must be text that reads back from a file unchanged.
        object.__setattr__(self, "name", unicodedata.normalize("NFC", printable(self.name)))

    @property
    def base_name(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def stem(self) -> str:
        return self.base_name.rpartition(".")[0] or self.base_name


class Skipped(NamedTuple):
    """A file that is known to be no submission."""

    file: str
    reason: str


def failing(error: InputError) -> Callable[[], bytes]:
    """A source's `read`, when it is already known that there is nothing to read."""

    def read() -> NoReturn:
        raise error

    return read


def content_key(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


@contextmanager
def contained(place: str) -> Iterator[None]:
    """Whatever one file does to a reader, it is that file's refusal and not the batch's end."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {str(error)[:200]}"
        raise InputError(f"{place}: cannot be read: {cause}.") from error
