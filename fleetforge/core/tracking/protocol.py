"""The capability of keeping score at the table."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from fleetforge.core.report import Report
from fleetforge.core.stored_list import StoredList
from fleetforge.core.tracking.store import TrackedFile
from fleetforge.core.tracking.view import TableMove, TableView


def why_not_played(report: Report, place: str) -> list[str]:
    """The problems with which a command turns an illegal list away from a game."""
    return [
        f"{place}: the list is illegal ({report.terms}); --allow-illegal plays it anyway.",
        *(f"{place}: {each.message} [{each.rule}]" for each in report.errors),
    ]


class GameAtTable(Protocol):
    """One game in hand. It saves itself after every entry."""

    @property
    def file(self) -> TrackedFile: ...

    @property
    def fleets(self) -> Sequence[StoredList]: ...

    def view(self) -> TableView: ...

    def make(self, move: TableMove) -> None:
        """Raises InputError, changing nothing, if the move cannot be made."""

    def undo(self) -> str | None:
        """Takes back the last entry, and says what it was. None if there is none."""

    def redo(self) -> str | None: ...


@runtime_checkable
class KeepsScore(Protocol):
    def start_tracking(
        self, reports: Sequence[Any], path: Path | None, new: bool, home: Path | None
    ) -> GameAtTable:
        """The unfinished game of two lists, unless `new`; otherwise a fresh one."""

    def resume_tracking(self, path: Path, home: Path | None) -> GameAtTable:
        """The game in a file, which needs no catalogue and is not written until it changes."""
