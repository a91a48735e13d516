"""What a game can do for `cards import`. Packs and catalogues' folders need nothing of it."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, Self, runtime_checkable

from fleetforge.core import own_copies as own
from fleetforge.core.card_changes import CardChange, card_changes, summary
from fleetforge.core.catalogue import Catalogue, is_catalogue
from fleetforge.core.library import Library, save_catalogue
from fleetforge.core.registry import DEFAULT_SYSTEM
from fleetforge.core.system import C
from fleetforge.errors import InputError, SaveError
from fleetforge.files.words import counted

SourceFiles = Mapping[str, bytes | InputError]
"""By the place that errors should name: each file's contents, or why they cannot be had."""


class Converted(NamedTuple):
    catalogue: Catalogue
    summary: list[str]
    details: str = ""  # The whole report, which is saved beside the cards.


@dataclass(frozen=True, slots=True)
class Destination:
    """What the user asked for. With nothing stated, changes go to their own copy."""

    folder: Path | None = None
    name: str | None = None
    version: str | None = None

    @property
    def is_stated(self) -> bool:
        return bool(self.folder or self.name or self.version)

    def chosen(self, over: str | None, library: Library, system: str | None = None) -> Catalogue:
        """The catalogue that changes are to: the one named, or in the folder, or the default."""
        if over is None and self.folder and is_catalogue(self.folder):
            return library.open(self.folder)
        return library.default(system) if over is None else library.open(over)

    def to_change(self, chosen: C, library: Library) -> C:
        """The same catalogue, or the user's copy of it."""
        base = own.own_copy(chosen, library)
        return chosen.renamed(base.info.name) if self.is_stated else base


@dataclass
class ImportPlan(Generic[C]):
    """What a sheet or a pack would change. It is shown first, and only then carried out."""

    catalogue: C
    library: Library
    folder: Path | None = None  # None: among the installed catalogues.
    origin: C | None = None  # What the catalogue is a changed copy of.
    notes: list[str] = field(default_factory=list)
    is_pack: bool = False

    @classmethod
    def of_pack(cls, packed: C, library: Library, to: Destination) -> Self:
        """Its changes are shown against the newest version that is installed, which stays."""
        catalogue = packed.renamed(to.name, to.version)
        older = [] if to.folder else library.of_name(catalogue.info.name)
        origin = own.of_same_game(library.load(older[0].folder), catalogue) if older else None
        plan = cls(catalogue, library, to.folder, origin, is_pack=True)
        if origin and own.is_bundled(origin) and not plan.is_idle:
            raise SaveError(f'"{catalogue.info.name}" is the bundled catalogue; use another name.')
        return plan

    @classmethod
    def of_change(cls, changed: C, origin: C, library: Library, to: Destination) -> Self:
        if not to.is_stated and changed.folder is None and not card_changes(origin, changed):
            return cls(origin, library, origin.folder)  # No reason yet to have a copy.
        folder = to.folder if to.is_stated else changed.folder
        return cls(changed.renamed(to.name, to.version), library, folder, origin)

    @cached_property
    def replaces(self) -> C | None:
        if self.folder is None:
            return own.installed_as(self.catalogue, self.library)
        return (
            own.of_same_game(self.library.load(self.folder), self.catalogue)
            if is_catalogue(self.folder)
            else None
        )

    @cached_property
    def changes(self) -> list[CardChange]:
        before = self.replaces or self.origin
        return card_changes(before, self.catalogue) if before else []

    @property
    def is_idle(self) -> bool:
        return self.replaces == self.catalogue

    @property
    def alters_what_is_in_use(self) -> bool:
        """It overwrites figures, or starts the own copy that may become the default."""
        is_first_copy = self.folder is None and self.origin is not None and not self.is_pack
        return not self.is_idle and (self.replaces is not None or is_first_copy)

    @property
    def contents(self) -> str:
        catalogue = self.catalogue
        factions, cards = len(catalogue.faction_names), counted(len(catalogue.index), "card")
        sizes = f"{counted(factions, 'faction')}, {cards}" if factions else cards
        return f"{sizes}, fingerprint {catalogue.fingerprint}"

    def preview(self) -> list[str]:
        return [*self.details(), *self.remarks()]

    def details(self) -> list[str]:
        return [line for each in self.changes for line in each.lines()]

    def remarks(self) -> list[str]:
        before = self.replaces or self.origin
        lines = [f"Against {before.label}: {summary(self.changes)}."] if before else []
        return [*lines, *self.warnings(), *self.notes]

    def warnings(self) -> list[str]:
        return []

    @property
    def unconfirmed(self) -> int:
        """How many of the changed cards would not count as printed, in a game that tells."""
        return 0

    @property
    def question(self) -> str:
        if self.replaces is None:
            return f"Save this as your own copy, {self.catalogue.label}?"
        if self.is_pack:
            return f"Replace {self.replaces.label}, which has other contents, with this pack?"
        return f"Save these changes in {self.replaces.label}?"

    def beside(self) -> Self:
        """The same result without overwriting anything: as a new version, if need be."""
        if self.replaces is None or self.is_idle:
            return self
        return type(self)(
            own.next_revision(self.catalogue, self.library), self.library, None, self.replaces
        )

    def carry_out(self) -> tuple[C, list[str]]:
        """The saved catalogue, and what to tell the user."""
        saved = self._saved()
        lines = [f"{self._verb} {saved.label} ({self.contents}): {saved.folder}"]
        is_own_copy = self.origin and not (self.folder or self.is_pack)
        if self.origin and is_own_copy and own.adopt(saved, self.origin, self.library):
            lines.append("New fleets now use it; `fleetforge cards default` changes that.")
        elif saved.info.system != DEFAULT_SYSTEM:
            is_installed = any(
                e.folder == saved.folder for e in self.library.of_name(saved.info.name)
            )
            cards = shlex.quote(str(saved.info.name if is_installed else saved.folder))
            lines.append(f"Use it with `--cards {cards}`.")
        return saved, lines

    @property
    def _verb(self) -> str:
        if self.is_idle:
            return "Already there:"
        return "Saved" if self.folder or self.replaces else "Installed"

    def _saved(self) -> C:
        if self.replaces and self.is_idle:
            return self.replaces
        if self.is_pack and self.folder is None:
            return own.install_pack(self.catalogue, self.library, replace=True)
        if self.folder and not self.replaces:
            return save_catalogue(self.catalogue, self.folder)
        if self.replaces and not own.is_editable(self.replaces):
            raise SaveError(f"{self.replaces.label} is not yours to change; use another name.")
        return own.save_own(self.catalogue, self.replaces, self.library)


@runtime_checkable
class Converting(Protocol):
    def convert(self, files: SourceFiles, place: str) -> Converted:
        """A catalogue from BattleScribe's files."""


@runtime_checkable
class ReadingSheets(Protocol):
    def write_sheet(self, catalogue: Any, as_workbook: bool) -> bytes:
        """The catalogue's cards as a sheet to start from."""

    def sheet_catalogue(self, data: bytes, place: str, over: Catalogue | None) -> Catalogue:
        """The cards of a sheet, laid over a catalogue unless the sheet is whole."""

    def plan_import(
        self,
        data: bytes,
        place: str,
        library: Library,
        to: Destination,
        over: str | None,
        printed: bool,
    ) -> ImportPlan[Any]:
        """What a sheet or a pack of this game would change."""
