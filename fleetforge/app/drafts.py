"""Unsaved work, kept in the user's folder after every edit so that a kill loses nothing."""

import contextlib
import os
from functools import cached_property
from typing import NamedTuple

from fleetforge.app.workspace import Workspace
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

    def __init__(self, workspace: Workspace, name: str | None = None) -> None:
        self._home, self._held = workspace.home, False
        self._path = workspace.drafts_folder / f"{name or os.urandom(8).hex()}.json"

    @cached_property
    def _lock(self) -> Lock:
        return Lock(self._path.stem, self._home)  # Not sooner: the first one is slow to make.

    def keep(self, draft: Draft) -> None:
        self._held = self._held or self._lock.acquire()
        write_atomic(self._path, to_json(to_data(draft)))

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self._path.unlink()
            self._lock.remove()
        self.let_go()

    def let_go(self) -> None:
        if self._held:
            self._lock.release()
        self._held = False


class Abandoned(NamedTuple):
    name: str
    draft: Draft
    modified: float


def abandoned(workspace: Workspace) -> list[Abandoned]:
    """The drafts of builders that are no longer running, newest first."""
    found = []
    for path in places.found_in(workspace.drafts_folder, "*.json"):
        # One that is damaged, or from a newer fleetforge, is left where it is.
        with contextlib.suppress(FleetforgeError, OSError):
            if Lock(path.stem, workspace.home).is_free():
                found.append(Abandoned(path.stem, read_record(path, Draft), path.stat().st_mtime))
    return sorted(found, key=lambda each: -each.modified)
