"""Where a player's work is kept, and the catalogue, event and terms that lists are judged under."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from fleetforge.core.catalogue import Catalogue
from fleetforge.core.context import Context
from fleetforge.core.library import Library
from fleetforge.core.registry import ANY_BATTLESCRIBE, DEFAULT_SYSTEM, OWN_GAME, REGISTRY
from fleetforge.errors import InputError
from fleetforge.files import places
from fleetforge.files.words import capitalised


class CatalogueOffer(NamedTuple):
    folder: Path
    spec: str  # What `Library.open` takes for it, without a path: `house@1`.
    label: str  # `house 1: house values`.
    system: str

    @property
    def game(self) -> str:
        """Its game's name. One that the registry has no name for goes by the catalogue's."""
        if self.system in (ANY_BATTLESCRIBE, OWN_GAME):
            return capitalised(self.spec.rpartition("@")[0].replace("-", " "))
        return REGISTRY[self.system].name


@dataclass(frozen=True)
class Workspace:
    """Every use case is given one. Its home is that of its context's library."""

    context: Context = field(default_factory=Context)

    @classmethod
    def at(cls, home: Path) -> "Workspace":
        return cls(Context(library=Library(home)))

    @property
    def library(self) -> Library:
        return self.context.library

    @property
    def system(self) -> str:
        """The game in use: that of --cards or the event, else that of the default catalogue."""
        return self.context.system or self.library.default_system()

    @property
    def home(self) -> Path:
        return self.library.home

    @property
    def drafts_folder(self) -> Path:
        return self.home / "drafts"

    @property
    def recent_file(self) -> Path:
        return self.home / "recent.json"

    @property
    def collection_file(self) -> Path:
        return self.home / "collection.toml"

    def but(self, **changes: Any) -> "Workspace":
        """The same home, with some fields of the context replaced."""
        return Workspace(replace(self.context, **changes))

    def for_system(self, system: str) -> "Workspace":
        """An event or --cards applies to the lists of its own game, and to no others."""
        is_ours = self.context.system in (None, system)
        return self if is_ours else self.but(catalogue=None, event=None)

    def afresh(self) -> "Workspace":
        """The same workspace, with the catalogues that are on disk now."""
        return self.but(library=Library(self.home))

    def bundled_catalogue(self) -> Catalogue:
        return self.library.load(places.bundled("stat_cards"))

    def catalogues(self, *more: Catalogue, system: str | None = None) -> list[CatalogueOffer]:
        """The installed catalogues and any `more`, game by game. An event allows one game."""
        event = self.context.event
        system = system or (event.system if event else None)
        known = {each.folder: each for each in more if each.folder}
        here = self.library.of_system(system) if system else self.library.installed()
        found = {folder: info for info, folder in here}
        found |= {folder: each.info for folder, each in known.items()}
        offers = [
            CatalogueOffer(
                folder,
                f"{info.name}@{info.version}",
                f"{info.name} {info.version}: {self._about(folder, info.system, known)}",
                info.system,
            )
            for folder, info in found.items()
            if system in (None, info.system)
        ]
        return sorted(offers, key=lambda each: list(REGISTRY).index(each.system))

    def catalogues_for_new_lists(self) -> list[CatalogueOffer]:
        """Every game's. With an event or --cards: those in force, and other games' installed."""
        given, own = self.context.catalogue, self.context.system
        if not own:
            return [each for game in REGISTRY for each in self.catalogues(system=game)]
        ours = self.catalogues(*[given] if given else [], system=own)
        others = {x.info.system for x in self.library.installed() if not x.is_bundled} - {own}
        return [each for each in ours if not given or each.folder == given.folder] + [
            each for game in REGISTRY if game in others for each in self.catalogues(system=game)
        ]

    def _about(self, folder: Path, system: str, known: Mapping[Path, Catalogue]) -> str:
        """Where the default game's figures come from. Of another, its name, which loads nothing."""
        if system != DEFAULT_SYSTEM:
            return REGISTRY[system].name
        try:
            return (known.get(folder) or self.library.load(folder)).figures
        except InputError:
            return "cannot be read"
