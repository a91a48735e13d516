"""Opening a list of any form. What it leaves unsaid comes back as a question, until none is left.

answers = Answers()
while isinstance(step := open_list(source, workspace, answers), Question):
    answers = ...  # `answers.with_terms`, `.with_meaning` or `.with_cards`
"""

from pathlib import Path
from typing import Any, NamedTuple, Protocol, runtime_checkable

from fleetforge.app.editor import ListEditor
from fleetforge.app.saving import FleetFile
from fleetforge.app.workspace import CatalogueOffer, Workspace
from fleetforge.core.catalogue import Catalogue
from fleetforge.core.context import Context
from fleetforge.core.doubts import (
    SKIP,
    Doubt,
    DoubtfulLinesError,
    Meanings,
    MissingTermsError,
    NoListError,
    quoted,
)
from fleetforge.core.menus import Edited, Term
from fleetforge.core.report import Report
from fleetforge.core.stored_list import StoredList, typed_mfv
from fleetforge.core.system import Loaded, system_of
from fleetforge.errors import InputError
from fleetforge.files.record import Record
from fleetforge.files.text import read_bytes
from fleetforge.reading.containers.kinds import kind_of
from fleetforge.reading.loading import load_bytes, load_text

_STAMPS = ("format", "system", "catalogue", "points")


class ListSource(NamedTuple):
    """A file's bytes or pasted text. Without a `path`, the list opens as unsaved work."""

    content: bytes | str
    place: str = "the pasted list"  # Names it in messages; its ending hints at the form.
    path: Path | None = None

    @classmethod
    def of_file(cls, path: Path) -> "ListSource":
        return cls(read_bytes(path), str(path), path)

    def read(self, context: Context, meanings: Meanings) -> Loaded:
        if isinstance(self.content, bytes):
            return load_bytes(self.content, self.place, context, meanings)
        data = self.content.lstrip().encode(errors="replace")
        if data.startswith(b"<") and kind_of(data, self.place) == "roster":
            return load_bytes(data, self.place, context, meanings)
        return load_text(self.content, self.place, context, meanings)


class Answers(Record):
    """What the player has said so far. It is plain data, so a page can carry it along."""

    game: str | None = None
    mfv: str | None = None
    meanings: dict[int, str] = {}
    cards: str | None = None  # As `Library.open` takes it.

    def with_terms(self, values: dict[str, str]) -> "Answers":
        """Raises InputError if the points limit is none."""
        if "mfv" in values:
            typed_mfv(values["mfv"])
        return self.but(game=values.get("game", self.game), mfv=values.get("mfv", self.mfv))

    def with_meaning(self, number: int, meaning: str) -> "Answers":
        """The meaning is a candidate's, `SKIP`, `Doubt.as_card` or what `retyped` gives."""
        return self.but(meanings=self.meanings | {number: meaning})

    def with_cards(self, cards: str | Path) -> "Answers":
        return self.but(cards=str(cards))

    def over(self, workspace: Workspace) -> Workspace:
        """The workspace under these answers."""
        context = workspace.context
        return workspace.but(
            game=self.game or context.game,
            mfv=typed_mfv(self.mfv) if self.mfv else context.mfv,
            catalogue=workspace.library.open(self.cards) if self.cards else context.catalogue,
        )


class TermsQuestion(NamedTuple):
    terms: tuple[Term, ...]  # Those that the list does not state.


class LineQuestion(NamedTuple):
    doubts: tuple[Doubt, ...]  # Any or all of them may be answered at once.
    text: str  # The whole list, as it was read.


class CatalogueQuestion(NamedTuple):
    reason: str
    offers: tuple[CatalogueOffer, ...]


Question = TermsQuestion | LineQuestion | CatalogueQuestion


class Opened(NamedTuple):
    editor: ListEditor
    loaded: Loaded

    @property
    def account(self) -> dict[str, list[str]]:
        """What the player should know of how a typed list was read: lines under headings."""
        if not (typed := self.loaded.typed):
            return {}
        skipped = [f"line {each.number}, {quoted(each.text)}" for each in typed.skipped]
        parts = {"Please confirm:": typed.notes, "Skipped, as no part of the fleet:": skipped}
        return {heading: lines for heading, lines in parts.items() if lines}


def open_list(
    source: ListSource, workspace: Workspace, answers: Answers | None = None
) -> Opened | Question:
    """The list in an editor, or the next question about it. Any other fault is raised."""
    answers = answers or Answers.model_construct()  # Its validator is slow to build.
    asked = answers.over(workspace)
    try:
        loaded = source.read(asked.context, answers.meanings)
    except MissingTermsError as error:
        if not (terms := _missing_terms(error, asked.context)):
            raise
        return TermsQuestion(terms)
    except DoubtfulLinesError as error:
        return LineQuestion(error.doubts, error.text)
    except InputError as error:
        if not _wants_another_catalogue(error, source, asked):
            raise
        return CatalogueQuestion(str(error), tuple(workspace.catalogues()))
    return Opened(_editor_for(loaded, source, workspace), loaded)


def line_as_sent(text: str, number: int) -> str:
    return text.split("\n")[number - 1]


def retyped(text: str, number: int, typed: str) -> str:
    """The meaning of a line typed anew. It keeps the indent, which says whose child it is."""
    sent = line_as_sent(text, number)
    return sent[: len(sent) - len(sent.lstrip())] + typed.strip() if typed.strip() else SKIP


def catalogue_of_text(text: str, context: Context) -> Catalogue:
    """The usual catalogue of the game that a typed list is for."""
    from fleetforge.reading.which_game import game_of

    game, context = game_of(text, context)
    return context.catalogue_for(None, game)


def _missing_terms(error: MissingTermsError, context: Context) -> tuple[Term, ...]:
    catalogue = catalogue_of_text(error.text, context)
    known = {"game": error.game, "mfv": error.mfv}
    terms = system_of(catalogue.info.system).terms(catalogue, None)
    missing = (each for each in terms if each.key in known and known[each.key] is None)
    return tuple(x._replace(choices=tuple(c for c in x.choices if c[0])) for x in missing)


def _wants_another_catalogue(error: InputError, source: ListSource, workspace: Workspace) -> bool:
    """Whether the fault goes away once a catalogue is given, as when its own is not installed."""
    if workspace.context.catalogue:
        return False
    if isinstance(error, NoListError):
        return bool(error.text.strip()) and len(workspace.library.installed()) > 1
    try:
        source.read(workspace.but(catalogue=workspace.bundled_catalogue()).context, {})
    except InputError as other:
        return other.problems != error.problems
    return True


def _editor_for(loaded: Loaded, source: ListSource, workspace: Workspace) -> ListEditor:
    report, path = loaded.report, source.path
    if path and isinstance(source.content, bytes) and loaded.can_be_saved_over:
        return ListEditor(report, workspace, file=FleetFile.of(path, source.content))
    if loaded.session and not report.catalogue.folder:
        report = loaded.session.with_every_card(report, workspace.context)
        if report.event:
            workspace = workspace.but(event=report.event, catalogue=report.catalogue)
    return ListEditor(report, workspace, source=path and path.absolute(), unsaved=path is None)


@runtime_checkable
class Joining(Protocol):
    """A game in which one list can be added to another."""

    def joined(self, report: Any, other: Any) -> Edited[StoredList]: ...


def pasting_workspace(editor: ListEditor) -> Workspace:
    """What a list pasted into this one is read under: its cards and, by default, its terms."""
    fleet = editor.fleet
    return editor.workspace.but(catalogue=editor.catalogue, game=fleet.game, mfv=fleet.mfv)


def can_join(editor: ListEditor) -> bool:
    return bool(editor.rows) and isinstance(editor.system, Joining)


def paste_into(editor: ListEditor, pasted: Report, *, join: bool) -> None:
    """Adds a list to the open one, or replaces whatever that list states, as one step."""
    if join and isinstance(editor.system, Joining):
        edited = editor.system.joined(editor.report, pasted)
        editor.apply(edited.fleet, edited.words, edited.path)
    else:
        stated = {key: value for key, value in pasted.fleet if value and key not in _STAMPS}
        editor.apply(editor.fleet.but(**stated), "Pasted a list", (0,))
