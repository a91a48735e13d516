"""What a game can do for `cards import`. Packs and catalogues' folders need nothing of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol, runtime_checkable

from fleetforge.core.catalogue import Catalogue
from fleetforge.core.library import Library
from fleetforge.errors import InputError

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


class ImportPlan(Protocol):
    """What a sheet or a pack would change. It is shown first, and only then carried out."""

    notes: list[str]
    is_pack: bool

    @property
    def catalogue(self) -> Catalogue: ...
    @property
    def replaces(self) -> Catalogue | None: ...
    @property
    def alters_what_is_in_use(self) -> bool: ...
    @property
    def unconfirmed(self) -> int:
        """How many of the changed cards would not count as printed."""

    @property
    def question(self) -> str: ...
    def preview(self) -> list[str]: ...
    def beside(self) -> "ImportPlan":
        """The same result without overwriting anything."""

    def carry_out(self) -> tuple[Catalogue, list[str]]:
        """The saved catalogue, and what to tell the user."""


@runtime_checkable
class Converting(Protocol):
    def convert(self, files: SourceFiles, place: str) -> Converted:
        """A catalogue from BattleScribe's files."""


@runtime_checkable
class ReadingSheets(Protocol):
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
    ) -> ImportPlan:
        """What a sheet or a pack of this game would change."""
