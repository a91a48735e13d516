"""The fleets that were opened last. Only paths are kept: verdicts are worked out afresh."""

import contextlib
from dataclasses import replace
from pathlib import Path

from fleetforge.core.context import Context
from fleetforge.errors import FleetforgeError, InputError
from fleetforge.files import places
from fleetforge.files.atomic import write_atomic
from fleetforge.files.documents import read_record
from fleetforge.files.record import Record, Versioned
from fleetforge.files.text import printable
from fleetforge.files.writing import to_data, to_json
from fleetforge.reading.loading import load

MOST = 8


class RecentFleet(Record):
    file: str
    cards: str | None = None  # The catalogue's folder, which may not be an installed one.

    def context(self, given: Context) -> Context:
        """With that folder, if the list cannot be read without it and still names it."""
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


def recent_fleets() -> tuple[RecentFleet, ...]:
    try:
        return read_record(_file(), Recent).fleets
    except FleetforgeError:
        return ()


def storable(path: Path | None) -> str | None:
    """None for a name in no known encoding, which JSON could not give back."""
    text = str(path.absolute()) if path else ""
    return text if text and printable(text) == text else None


def remember(path: Path, cards: Path | None) -> None:
    if file := storable(path):
        _put_first(file, RecentFleet(file=file, cards=storable(cards)))


def forget(path: Path) -> None:
    _put_first(str(path))


def _put_first(file: str, *entry: RecentFleet) -> None:
    fleets = (*entry, *(each for each in recent_fleets() if each.file != file))
    # A convenience: failing to note it must not look like a failed save.
    with contextlib.suppress(FleetforgeError):
        write_atomic(_file(), to_json(to_data(Recent(fleets=fleets[:MOST]))))


def _file() -> Path:
    return places.home() / "recent.json"
