"""What a command knows before it reads a list: --cards, --event, --game and --mfv."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from fleetforge.core.catalogue import Catalogue, CatalogueRef
from fleetforge.core.library import Library
from fleetforge.core.registry import DEFAULT_SYSTEM, REGISTRY, SystemId
from fleetforge.core.report import Report
from fleetforge.core.stored_list import StoredList
from fleetforge.core.system import game_name, system_of
from fleetforge.errors import InputError, placed
from fleetforge.files import limits, wrong_kind
from fleetforge.files.documents import read_table, validated
from fleetforge.files.record import Record

if TYPE_CHECKING:
    from fleetforge.core.event import Event

TERMS_SERVE = "--game and --mfv serve typed lists, and give way to an event."


@dataclass(slots=True)
class Context:
    catalogue: Catalogue | None = None
    event: Event | None = None  # Resolved against `catalogue`, if there is one.
    game: str | None = None  # These two serve typed lists only.
    mfv: int | Literal["starter"] | None = None
    library: Library = field(default_factory=Library)
    takes_empty_lists: bool = False  # A text may state terms and no ship, to be filled.

    @classmethod
    def of(
        cls,
        cards: Catalogue | str | Path | None = None,
        event_file: Path | None = None,
        game: str | None = None,
        mfv: int | Literal["starter"] | None = None,
        library: Library | None = None,
    ) -> Context:
        library = library or Library()
        data = read_table(event_file, limits.FLEET_BYTES) if event_file else None
        catalogue = library.open(cards) if isinstance(cards, str | Path) else cards
        if data is None:
            return cls(catalogue, None, game, mfv, library)
        place = str(event_file)
        head = head_of(data, place)
        if head.catalogue and catalogue is None:
            try:
                catalogue = library.named_by(head.catalogue, exactly=True)
            except InputError as error:
                raise placed(error, place) from None
        event = parse_event(
            data, place, head.system or (catalogue.info.system if catalogue else None)
        )
        return cls(catalogue, _resolved(event, catalogue, place), game, mfv, library)

    @property
    def system(self) -> str | None:
        """The game that --cards or the event has settled, if either has."""
        if self.catalogue:
            return self.catalogue.info.system
        return self.event.system if self.event else None

    def catalogue_for(self, named: CatalogueRef | None, system: str | None = None) -> Catalogue:
        """--cards or the event's, else the one that the list names, else the game's default."""
        if self.catalogue:
            return self.catalogue
        if named:
            return self.library.named_by(named)
        return self.library.default(system or self.system)

    def installed_exactly(self, named: CatalogueRef) -> Catalogue | None:
        try:
            return self.library.named_by(named, exactly=True)
        except InputError:
            return None

    def check(self, fleet: StoredList, catalogue: Catalogue | None = None) -> Report:
        catalogue = catalogue or self.catalogue_for(fleet.catalogue, fleet.system)
        _require_same_game("the list", fleet.system, catalogue)
        return system_of(fleet.system).check(fleet, catalogue, self.event_for(catalogue))

    def event_for(self, catalogue: Catalogue) -> Event | None:
        """The event, resolved against this catalogue. Raises InputError if they do not suit."""
        if self.event and catalogue is not self.catalogue:
            return _resolved(self.event, catalogue, f"the event {self.event.name}")
        return self.event

    def is_unheeded_by(self, game: str | None, mfv: int | str | None) -> bool:
        """Whether a verdict's terms are not those that --game and --mfv asked for."""
        return (game is not None and self.game not in (None, game)) or self.mfv not in (None, mfv)


class FileHead(Record):
    """The keys of a list's or an event's file that tell which game must read the rest."""

    system: SystemId | None = None
    catalogue: CatalogueRef | None = None


def head_of(data: dict[str, Any], place: str) -> FileHead:
    """A file that a newer fleetforge wrote has no head: its own game's reader will say so."""
    keys = {key.lower(): value for key, value in data.items()}
    if keys.get("format", 1) != 1:
        return FileHead()
    return validated(FileHead, {key: keys.get(key) for key in ("system", "catalogue")}, place)


def parse_event(data: dict[str, Any], place: str, system: str | None) -> Event:
    """An event of the given game, which its file need not name."""
    system = system or DEFAULT_SYSTEM
    with wrong_kind.expecting(wrong_kind.EVENT, data, place):
        return validated(system_of(system).event_type, data, place).but(system=system)


def _resolved(event: Event, catalogue: Catalogue | None, place: str) -> Event:
    if catalogue is None:
        return event
    _require_same_game(place, event.system, catalogue)
    return system_of(event.system).resolve_event(event, catalogue, place)


def _require_same_game(what: str, system: str, catalogue: Catalogue) -> None:
    if system != catalogue.info.system:
        raise InputError(
            f"{what} is for {REGISTRY[system].name}, but the catalogue {catalogue.label} is for "
            f"{game_name(catalogue)}."
        )
