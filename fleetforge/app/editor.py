"""The list being built: its verdict, its history, the selection and its file. No widgets."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from fleetforge.app import saving
from fleetforge.app.saving import FleetFile, Saved
from fleetforge.app.switching import switched
from fleetforge.app.workspace import Workspace
from fleetforge.core.catalogue import Catalogue
from fleetforge.core.context import Context
from fleetforge.core.findings import ListPath
from fleetforge.core.menus import Choice, Edit, Menu, Refusal
from fleetforge.core.outline import OutlineRow, walk
from fleetforge.core.report import Report
from fleetforge.core.stored_list import StoredList
from fleetforge.core.system import Words, system_of
from fleetforge.files.words import counted


class ShownRow(NamedTuple):
    """A row of the outline as a builder lists it. A wrapper has given way to its only row."""

    depth: int
    row: OutlineRow


class _Version(NamedTuple):
    fleet: StoredList
    catalogue: Catalogue
    cursor: ListPath
    words: str  # What was done to leave this version, or would be redone to reach it.


class _WorkedOut:
    """What has been asked of one verdict so far. Screens ask for it again at every key."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.menus: dict[ListPath, dict[str, Menu]] = {}
        self.refusals: dict[Edit, Refusal | None] = {}

    @cached_property
    def rows(self) -> dict[ListPath, ShownRow]:
        return {each.row.path: each for each in _shown(self.report.outline, 0)}


class ListEditor:
    """One open list of any game. Every change is one step of undo."""

    def __init__(
        self,
        report: Report,
        workspace: Workspace,
        *,
        file: FleetFile | None = None,
        source: Path | None = None,
        unsaved: bool = False,
    ) -> None:
        self.workspace, self.system, given = workspace, system_of(report.system), report.fleet
        with_ids = report.stamped.but(points=given.points, catalogue=given.catalogue)
        self.report = self.context.check(with_ids, report.catalogue)
        self.file = file
        self.source = source  # What it was read from, if that must never be written over.
        self.draft_name: str | None = None  # The abandoned draft that it was recovered from.
        self.browsing: Callable[[], str | None] = lambda: None  # A card among those on offer.
        self.said = ""
        self.on_change: Callable[[], None] = lambda: None
        self._cursor: ListPath = ()
        self._worked_out = _WorkedOut(self.report)
        self._saved = None if unsaved else self._content()
        self._past: list[_Version] = []
        self._future: list[_Version] = []

    @property
    def context(self) -> Context:
        return self.workspace.context

    @property
    def fleet(self) -> StoredList:
        return self.report.fleet

    @property
    def catalogue(self) -> Catalogue:
        return self.report.catalogue

    @property
    def stamped(self) -> StoredList:
        return self.report.stamped

    @property
    def words(self) -> Words:
        return self.system.words(self.catalogue)

    @property
    def models(self) -> int:
        """How many miniatures the list has. An unknown card counts as one."""
        index, rows = self.catalogue.index, walk(self.report.outline)
        return sum(x.count for x in rows if x.is_unknown or (x.card and index[x.card].is_model))

    @property
    def size(self) -> str:
        """`3 squadrons, 11 models`."""
        words, outline = self.words, self.report.outline
        count = counted(self.models, words.unit if words.unit == words.model else "model")
        is_grouped = words.unit not in (words.model, "card")
        return f"{counted(_units(outline), words.unit)}, {count}" if is_grouped else count

    @property
    def is_unsaved(self) -> bool:
        return self._content() != self._saved

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @property
    def rows(self) -> dict[ListPath, ShownRow]:
        """The rows that can be selected, in order, by their paths."""
        return self._known().rows

    @property
    def cursor(self) -> ListPath:
        """The selected row's path; if that row is gone, its nearest. Empty in an empty list."""
        if self._cursor not in self.rows:
            self._cursor = _nearest(self._cursor, list(self.rows))
        return self._cursor

    @cursor.setter
    def cursor(self, path: ListPath) -> None:
        self._cursor = path

    @property
    def row(self) -> OutlineRow | None:
        return self.rows[self.cursor].row if self.rows else None

    @property
    def model_row(self) -> OutlineRow | None:
        """The selected row; for one without a card, such as a squadron, the first card in it."""
        rows = walk([self.row] if self.row else [])
        return next((each for each in rows if each.card or each.is_unknown), self.row)

    @property
    def card_id(self) -> str | None:
        """The card in view: the one being browsed, or else the selected row's."""
        return self.browsing() or (self.model_row.card if self.model_row else None)

    def row_holding(self, path: ListPath) -> ListPath:
        """The path of the innermost row that holds a path, such as a finding's; else `()`."""
        return next((path[:n] for n in range(len(path), 0, -1) if path[:n] in self.rows), ())

    def menus(self, at: ListPath | None = None) -> dict[str, Menu]:
        """The menus of a row by id: of the selected one, or with `()` of the list itself."""
        at = self.cursor if at is None else at
        if at not in (known := self._known().menus):
            known[at] = {each.id: each for each in self.system.menus(self.report, at)}
        return known[at]

    def awaited(self) -> Menu | None:
        """What the selected row, or one within it, has yet to be told: a name or a cost."""
        rows = (
            each.path for each in walk([self.row] if self.row else []) if each.path in self.rows
        )
        return next((e for at in rows for e in self.menus(at).values() if e.is_awaited), None)

    def shows_cost(self, choice: Choice) -> bool:
        """In a game without points, a cost of nothing says nothing."""
        return bool(choice.cost) or (choice.cost == 0 and self.report.has_points)

    def refusal(self, edit: Edit) -> Refusal | None:
        """The rule that an edit would break, or break further."""
        if edit not in (known := self._known().refusals):
            known[edit] = self.system.refusal(self.report, edit)
        return known[edit]

    def judged(self, fleet: StoredList) -> Report:
        """What the verdict on another list would be."""
        return self.context.check(fleet, self.catalogue)

    def make(self, edit: Edit, hint: str = "") -> None:
        """Makes an edit that a menu offered, legal or not. Raises InputError if it cannot be."""
        edited = self.system.apply(self.report, edit)
        self.apply(edited.fleet, edited.words, edited.path, hint=hint)

    def apply(
        self,
        fleet: StoredList,
        words: str,
        cursor: ListPath | None = None,
        catalogue: Catalogue | None = None,
        hint: str = "",
    ) -> None:
        """Puts another list in this one's place, as one step."""
        catalogue = catalogue or self.catalogue
        if catalogue is self.catalogue and _unstamped(fleet) == _unstamped(self.fleet):
            return
        before = _Version(self.fleet, self.catalogue, self._cursor, words)
        self._enter(_Version(fleet.but(points=None), catalogue, cursor or self._cursor, words))
        self._past.append(before)
        self._future.clear()
        self.say(f"{words} · {hint}" if hint else words)

    def join_last_steps(self) -> None:
        """Makes the last step part of the one before it, so that one undo takes back both."""
        if len(self._past) > 1:
            self._past.pop()

    def reprice(self, corrected: Catalogue, words: str) -> None:
        """Takes up cards that were just saved. Undo never brings back their old figures."""

        def current(catalogue: Catalogue) -> Catalogue:
            return corrected if catalogue.folder == corrected.folder else catalogue

        given = self.context.catalogue
        self.workspace = self.workspace.afresh().but(catalogue=given and current(given))
        for versions in (self._past, self._future):
            versions[:] = [each._replace(catalogue=current(each.catalogue)) for each in versions]
        self.report = self.context.check(self.fleet, current(self.catalogue))
        if self.catalogue is not corrected:
            self.apply(switched(self.report, corrected), words, catalogue=corrected)
        self.say(words)

    def undo(self) -> None:
        self._travel(self._past, self._future, "Undone", "Nothing to undo")

    def redo(self) -> None:
        self._travel(self._future, self._past, "Redone", "Nothing to redo")

    def say(self, remark: str) -> None:
        self.said = remark
        self.on_change()

    def save(self, *, overwrite: bool = False) -> Saved:
        """Saves over the list's own file. Raises ChangedOnDiskError unless told to `overwrite`."""
        assert self.file, "a list without a file is saved with save_as"
        home = self.workspace.home
        return self._note(saving.save(self.stamped, self.file, overwrite=overwrite, home=home))

    def save_as(self, path: Path) -> Saved:
        """Saves to a file that becomes the list's own."""
        if self.file and saving.is_same_file(path, self.file.path):
            return self.save()
        return self._note(saving.save_as(self.stamped, path, self.workspace.home))

    def _known(self) -> _WorkedOut:
        if self._worked_out.report is not self.report:
            self._worked_out = _WorkedOut(self.report)
        return self._worked_out

    def _note(self, saved: Saved) -> Saved:
        self.file = saved.file
        self.report = self.judged(self.stamped)
        self._saved = self._content()
        self.say(f"Saved {saved.file.path.name}")
        return saved

    def _travel(self, away: list[_Version], back: list[_Version], done: str, nothing: str) -> None:
        if not away:
            self.say(nothing)
            return
        version = away.pop()
        back.append(_Version(self.fleet, self.catalogue, self._cursor, version.words))
        self._enter(version)
        self.say(f"{done}: {version.words}")

    def _enter(self, version: _Version) -> None:
        self.report = self.context.check(version.fleet, version.catalogue)
        self._cursor = version.cursor

    def _content(self) -> tuple[StoredList, str]:
        return _unstamped(self.fleet), self.catalogue.label


def _unstamped(fleet: StoredList) -> StoredList:
    return fleet.but(points=None, catalogue=None)


def _units(rows: Iterable[OutlineRow]) -> int:
    """How many squadrons there are. A heading is none, but holds some."""
    return sum(
        1
        if row.card or row.is_unknown or any(x.card or x.is_unknown for x in row.rows)
        else _units(row.rows)
        for row in rows
    )


def _shown(rows: Iterable[OutlineRow], depth: int) -> Iterator[ShownRow]:
    for row in rows:
        drawn = replace(row.rows[0], path=row.path) if row.is_wrapper else row
        yield ShownRow(depth, drawn)
        yield from _shown(drawn.rows, depth + 1)


def _nearest(path: ListPath, paths: Sequence[ListPath]) -> ListPath:
    """The path itself if it is there; else the row before it, its parent, or the first row."""
    while path:
        if path in paths:
            return path
        parent, last = path[:-1], path[-1]
        earlier = (
            each
            for each in reversed(paths)
            if each[:-1] == parent and isinstance(each[-1], int) and isinstance(last, int)
            if each[-1] < last
        )
        if found := next(earlier, None):
            return found
        path = parent
    return paths[0] if paths else ()
