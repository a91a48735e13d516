"""The fleets that were opened last. Only paths are kept: verdicts are worked out afresh."""

import contextlib
from dataclasses import replace
from pathlib import Path

from fleetforge.app.workspace import Workspace
from fleetforge.core.context import Context
from fleetforge.core.system import game_name
from fleetforge.errors import FleetforgeError, InputError
from fleetforge.files.atomic import write_atomic
from fleetforge.files.documents import read_record
from fleetforge.files.locks import updating
from fleetforge.files.record import Record, Versioned
from fleetforge.files.text import printable
from fleetforge.files.writing import to_data, to_json
from fleetforge.reading.loading import load

MOST = 8


class RecentFleet(Record):
    file: str
    cards: str | None = None  # The catalogue's folder, which may not be an installed one.

    def context(self, given: Context) -> Context:
        """The context with the stored catalogue, if the list names it and needs it."""
        if self.cards and given.catalogue and not given.event:
            with contextlib.suppress(InputError):
                own = given.library.load(Path(self.cards))
                if game_name(own) != game_name(given.catalogue):
                    return replace(given, catalogue=own)
        try:
            load(Path(self.file), given)
        except InputError:
            with contextlib.suppress(InputError):
                if self.cards and given.catalogue is None:
                    cards = given.library.load(Path(self.cards))
                    wider = replace(given, catalogue=cards)
                    named = load(Path(self.file), wider).report.fleet.catalogue
                    return wider if named and cards.is_named_by(named) else given
        return given


class Recent(Versioned):
    fleets: tuple[RecentFleet, ...] = ()


def recent_fleets(workspace: Workspace) -> tuple[RecentFleet, ...]:
    try:
        return read_record(workspace.recent_file, Recent).fleets
    except FleetforgeError:
        return ()


def storable(path: Path | None) -> str | None:
    """The absolute path as text; None if it is in no known encoding, which JSON would lose."""
    text = str(path.absolute()) if path else ""
    return text if text and printable(text) == text else None


def remember(workspace: Workspace, path: Path, cards: Path | None) -> None:
    if file := storable(path):
        _put_first(workspace, file, RecentFleet(file=file, cards=storable(cards)))


def forget(workspace: Workspace, path: Path) -> None:
    _put_first(workspace, str(path))


def _put_first(workspace: Workspace, file: str, *entry: RecentFleet) -> None:
    # A convenience: failing to note it must not look like a failed save.
    with contextlib.suppress(FleetforgeError), updating(workspace.recent_file, workspace.home):
        fleets = (*entry, *(each for each in recent_fleets(workspace) if each.file != file))
        write_atomic(workspace.recent_file, to_json(to_data(Recent(fleets=fleets[:MOST]))))
