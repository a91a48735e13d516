"""What every game's catalogue has: a name, a version, a fingerprint, files and an index."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field

from fleetforge.core.figures import Figures
from fleetforge.core.registry import DEFAULT_SYSTEM, SystemId
from fleetforge.errors import InputError
from fleetforge.files.documents import validated
from fleetforge.files.record import ANY_CASE, Name, Record, Version, Versioned
from fleetforge.files.words import closest, fold, listed

INFO_FILE = "catalogue.toml"

Points = int | float
"""A whole number wherever the figure is one."""


class AmbiguousNameError(InputError):
    """A name that could mean several things."""

    def __init__(self, name: str, candidates: Iterable[str] = ()) -> None:
        self.name, self.candidates = name, tuple(candidates)
        super().__init__(f'"{name}" could be {listed(self.candidates, "or")}; write the id.')


class CatalogueRef(Record):
    """How a fleet or an event names a catalogue."""

    name: Name
    version: Version | None = None
    fingerprint: Annotated[
        Name | None, Field(description="In an event: pins the exact figures.")
    ] = None

    @property
    def label(self) -> str:
        return f"{self.name} {self.version}" if self.version else self.name


class CatalogueInfo(Versioned):
    """`catalogue.toml`."""

    system: SystemId = DEFAULT_SYSTEM
    name: Name
    version: Version
    source: str = ""
    figures: Annotated[Figures, ANY_CASE] = Figures.UNSTATED
    percentages: Annotated[
        Annotated[Figures, ANY_CASE] | None,
        Field(description="Where the percentages come from, if not as `figures`."),
    ] = None


class IndexEntry(NamedTuple):
    """One card, as searches, bans and the collection know it. `System.card` gives it in full."""

    id: str
    name: str
    kind: str  # `Heavy Cruiser`, `Officer`.
    faction: str  # Its name; empty for a card that suits all.
    cost: Points
    aliases: tuple[str, ...] = ()
    is_model: bool = True  # A miniature, as against an upgrade or an objective.

    @property
    def label(self) -> str:
        return f"{self.name} ({self.faction or self.kind}, id {self.id})"


class Catalogue(ABC):
    """One version of one game's cards. It never changes."""

    def __init__(self, info: CatalogueInfo, folder: Path | None = None) -> None:
        self.info = info
        self.folder = folder

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """Names the figures and their origin; notes, order, name and version do not change it."""

    @property
    @abstractmethod
    def faction_names(self) -> Mapping[str, str]:
        """The factions' names, by id."""

    @property
    @abstractmethod
    def index(self) -> Mapping[str, IndexEntry]:
        """Every card, by id."""

    @property
    @abstractmethod
    def figures(self) -> str:
        """Where its figures come from, in words."""

    @abstractmethod
    def texts(self) -> dict[str, str]:
        """The files that hold it, by name. `System.open_catalogue` reads them back."""

    @abstractmethod
    def write(self, folder: Path) -> None:
        """Saves it in a folder, whole or not at all."""

    @abstractmethod
    def with_info(self, info: CatalogueInfo, folder: Path | None = None) -> Self:
        """The same cards under other particulars; in the same folder, unless given another."""

    def renamed(self, name: str | None, version: str | None = None) -> Self:
        new = {"name": name or self.info.name, "version": version or self.info.version}
        validated(CatalogueInfo, new, "the catalogue")
        return self.with_info(self.info.but(**new))

    @cached_property
    def ref(self) -> CatalogueRef:
        return CatalogueRef.model_construct(name=self.info.name, version=self.info.version)

    @property
    def label(self) -> str:
        return self.ref.label

    @property
    def fitting_names(self) -> Iterable[str]:
        """What a list may hold that the index does not, such as options, for the audit of talk."""
        return ()

    def is_named_by(self, ref: CatalogueRef) -> bool:
        return fold(ref.name) == fold(self.info.name) and ref.version in (None, self.info.version)

    @property
    def figure_counts(self) -> dict[Figures, int]:
        """How many of its cards have each kind of figures."""
        return {self.info.figures: len(self.index)}

    def faction_of(self, card: IndexEntry) -> str:
        """The id of a card's faction; empty for a card that suits several."""
        return next((key for key, name in self.faction_names.items() if name == card.faction), "")

    def indexed_as(self, name: str) -> list[IndexEntry]:
        """The cards that an id, or else a name or an alias, could mean."""
        key, entries = fold(name), self.index.values()
        return [each for each in entries if fold(each.id) == key] or [
            each for each in entries if key in map(fold, (each.name, *each.aliases))
        ]

    def closest_cards(self, name: str) -> list[str]:
        if (key := ("closest", name)) not in self.memo:
            names = [each for card in self.index.values() for each in (card.name, *card.aliases)]
            self.memo[key] = closest(name, names) or closest(name, self.index)
        return list(self.memo[key])

    @cached_property
    def memo(self) -> dict[Any, Any]:
        """What later layers have worked out from these cards."""
        return {}


def is_catalogue(folder: Path) -> bool:
    """Whether it has a catalogue.toml, in any letter case."""
    try:
        return (folder / INFO_FILE).is_file() or any(
            each.name.lower() == INFO_FILE for each in folder.iterdir()
        )
    except (OSError, ValueError):  # No folder, or not even a path.
        return False


_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False)
_REMARKS = ("notes", "source", "figures", "percentages", "format")


def fingerprint_data(value: Any) -> Any:
    """Plain data without remarks. Defaults are left out, so that a new field changes no digest."""
    if isinstance(value, Record):
        return {
            name: fingerprint_data(getattr(value, name))
            for name, field in type(value).model_fields.items()
            if name not in _REMARKS and getattr(value, name) != field.default
        }
    if isinstance(value, dict):
        return {key: fingerprint_data(each) for key, each in value.items()}
    return [fingerprint_data(each) for each in value] if isinstance(value, tuple) else value


def digest(content: Any) -> str:
    return hashlib.sha256(_CANONICAL.encode(content).encode()).hexdigest()


def is_card_file(name: str) -> bool:
    return name.lower().endswith(".toml") and not name.startswith(".")
