"""The fleet being built: its verdict, its history, the selection and its file. No widgets."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from fleetforge.app.saving import FleetFile
from fleetforge.core.context import Context
from fleetforge.core.library import Library
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, Listing
from fleetforge.systems.firestorm15.fleet.model import Fleet
from fleetforge.systems.firestorm15.fleet.pricing import (
    AnyEntry,
    Place,
    PricedEntry,
    PricedSquadron,
    stamped,
    with_ids,
)
from fleetforge.systems.firestorm15.fleet.switching import switched
from fleetforge.systems.firestorm15.rules.report import FleetReport


class Cursor(NamedTuple):
    """A whole squadron, or one of its entries."""

    squadron: int
    place: Place | None = None

    @classmethod
    def at(cls, place: Place) -> "Cursor":
        return cls(place.squadron, place)


class State(NamedTuple):
    fleet: Fleet
    catalogue: FleetCatalogue
    cursor: Cursor
    edit: str  # What was done to leave this state, or would be redone to reach it.


class ListEditor:
    def __init__(
        self,
        report: FleetReport,
        context: Context,
        *,
        file: FleetFile | None = None,
        source: Path | None = None,
        unsaved: bool = False,
    ) -> None:
        self.context = context
        self.report = context.check(with_ids(report.priced), report.catalogue)
        self.file = file
        self.source = source  # What it was read from, if that must never be written over.
        self.draft_name: str | None = None  # The abandoned draft that it was recovered from.
        self.cursor = Cursor(0)
        self.browsing: Callable[[], Listing | None] = lambda: None  # Among the ships on offer.
        self.said = ""
        self.on_change: Callable[[], None] = lambda: None
        self._saved = None if unsaved else self._content()
        self._past: list[State] = []
        self._future: list[State] = []

    @property
    def fleet(self) -> Fleet:
        return self.report.fleet

    @property
    def catalogue(self) -> FleetCatalogue:
        return self.report.catalogue

    @property
    def stamped(self) -> Fleet:
        return stamped(self.report.priced)

    @property
    def is_unsaved(self) -> bool:
        return self._content() != self._saved

    @property
    def squadron(self) -> PricedSquadron | None:
        squadrons = self.report.priced.squadrons
        return squadrons[self.cursor.squadron] if squadrons else None

    @property
    def entry(self) -> AnyEntry | None:
        """The selected entry; for a whole squadron, its first."""
        if self.cursor.place:
            return self.report.priced.at(self.cursor.place)
        return self.squadron.ships[0] if self.squadron else None

    @property
    def listing(self) -> Listing | None:
        """The card in view: that of the ship being browsed, or else of the selected entry."""
        entry = self.entry
        return self.browsing() or (entry.listing if isinstance(entry, PricedEntry) else None)

    def judged(self, fleet: Fleet) -> FleetReport:
        """What the verdict would be."""
        return self.context.check(fleet, self.catalogue)

    def apply(
        self,
        fleet: Fleet,
        edit: str,
        cursor: Cursor | None = None,
        catalogue: FleetCatalogue | None = None,
        hint: str = "",
    ) -> None:
        """One undoable step."""
        catalogue = catalogue or self.catalogue
        if catalogue is self.catalogue and _choices(fleet) == _choices(self.fleet):
            return
        before = State(self.fleet, self.catalogue, self.cursor, edit)
        self._enter(State(fleet.but(points=None), catalogue, cursor or self.cursor, edit))
        self._past.append(before)
        self._future.clear()
        self.say(f"{edit} · {hint}" if hint else edit)

    def reprice(self, corrected: FleetCatalogue, edit: str) -> None:
        """After cards were saved. Undo must not bring back figures that are no longer on disk."""

        def current(catalogue: FleetCatalogue) -> FleetCatalogue:
            return corrected if catalogue.folder == corrected.folder else catalogue

        given = self.context.catalogue
        self.context = replace(self.context, catalogue=given and current(given), library=Library())
        for states in (self._past, self._future):
            states[:] = [each._replace(catalogue=current(each.catalogue)) for each in states]
        self.report = self.context.check(self.fleet, current(self.catalogue))
        if self.catalogue is not corrected:
            self.apply(switched(self.report.priced, corrected), edit, catalogue=corrected)
        self.say(edit)

    def undo(self) -> None:
        self._travel(self._past, self._future, "Undone", "Nothing to undo")

    def redo(self) -> None:
        self._travel(self._future, self._past, "Redone", "Nothing to redo")

    def say(self, remark: str) -> None:
        self.said = remark
        self.on_change()

    def mark_saved(self, file: FleetFile | None) -> None:
        self.file = file
        self.report = self.judged(self.stamped)
        self._saved = self._content()

    def _travel(self, away: list[State], back: list[State], done: str, nothing: str) -> None:
        if not away:
            self.say(nothing)
            return
        state = away.pop()
        back.append(State(self.fleet, self.catalogue, self.cursor, state.edit))
        self._enter(state)
        self.say(f"{done}: {state.edit}")

    def _enter(self, state: State) -> None:
        self.report = self.context.check(state.fleet, state.catalogue)
        self.cursor = _nearest(state.cursor, state.fleet)

    def _content(self) -> tuple[Fleet, str]:
        return _choices(self.fleet), self.catalogue.label


def _choices(fleet: Fleet) -> Fleet:
    """Without what saving stamps on it."""
    return fleet.but(points=None, catalogue=None)


def _nearest(cursor: Cursor, fleet: Fleet) -> Cursor:
    if cursor.squadron >= len(fleet.squadrons):
        return Cursor(max(0, len(fleet.squadrons) - 1))
    place = cursor.place
    if place and (members := fleet.squadrons[cursor.squadron].members(place.role)):
        return Cursor.at(place._replace(position=min(place.position, len(members) - 1)))
    return Cursor(cursor.squadron)
