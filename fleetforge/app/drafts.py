"""Unsaved work, kept in the user's folder after every edit so that a kill loses nothing."""

import contextlib
import os
from pathlib import Path
from typing import NamedTuple

from fleetforge.core.any_game import AnyEvent, AnyList
from fleetforge.errors import FleetforgeError
from fleetforge.files import places
from fleetforge.files.atomic import write_atomic
from fleetforge.files.documents import read_record
from fleetforge.files.locks import Lock
from fleetforge.files.record import Versioned
from fleetforge.files.writing import to_data, to_json


class Draft(Versioned):
    fleet: AnyList
    cards: str | None = None  # The catalogue's folder, which may not be an installed one.
    event: AnyEvent | None = None
    file: str | None = None
    digest: str = ""  # Of the file when it was opened.
    source: str | None = None


class DraftStore:
    """One builder's draft. Its lock tells other builders that the draft is not abandoned."""

    def __init__(self, name: str | None = None) -> None:
        name = name or os.urandom(8).hex()
        self._path, self._lock = _folder() / f"{name}.json", Lock(name)
        self._held = False

    def keep(self, draft: Draft) -> None:
        self._held = self._held or self._lock.acquire()
        write_atomic(self._path, to_json(to_data(draft)))

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self._path.unlink()
        self.let_go()

    def let_go(self) -> None:
        self._lock.release()
        self._held = False


class Abandoned(NamedTuple):
    name: str
    draft: Draft
    modified: float


def abandoned() -> list[Abandoned]:
    """The drafts of builders that are no longer running, newest first."""
    found = []
    for path in places.found_in(_folder(), "*.json"):
        # One that is damaged, or from a newer fleetforge, is left where it is.
        with contextlib.suppress(FleetforgeError, OSError):
            if Lock(path.stem).is_free():
                found.append(Abandoned(path.stem, read_record(path, Draft), path.stat().st_mtime))
    return sorted(found, key=lambda each: -each.modified)


def _folder() -> Path:
    return places.home() / "drafts"
