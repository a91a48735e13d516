"""A whole catalogue in memory, and finding its cards and factions by id, name or alias."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from fleetforge.errors import InputError
from fleetforge.files.record import (
    ANY_CASE,
    DEFAULT_SYSTEM,
    Firestorm15Id,
    Name,
    Record,
    Version,
    Versioned,
)
from fleetforge.files.words import closest, fold, listed
from fleetforge.systems.firestorm15.catalogue.cards import Card, Figures
from fleetforge.systems.firestorm15.catalogue.factions import Faction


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

    system: Firestorm15Id = DEFAULT_SYSTEM
    name: Name
    version: Version
    source: str = ""
    figures: Annotated[Figures, ANY_CASE] = Figures.UNSTATED
    percentages: Annotated[
        Annotated[Figures, ANY_CASE] | None,
        Field(description="Where the percentages come from, if not as `figures`."),
    ] = None


class Listing(NamedTuple):
    """A card with its place in a catalogue."""

    id: str
    faction: Faction
    card: Card

    @property
    def label(self) -> str:
        return f"{self.card.name} ({self.faction.name}, id {self.id})"


class FleetCatalogue:
    """Immutable: to change one, make another from changed factions."""

    def __init__(
        self, info: CatalogueInfo, factions: Iterable[Faction], folder: Path | None = None
    ) -> None:
        self.info = info
        self.folder = folder
        self.factions = {each.id: each for each in sorted(factions, key=lambda each: each.id)}
        self.cards = {
            card_id: Listing(card_id, faction, card)
            for faction in self.factions.values()
            for card_id, card in faction.cards.items()
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FleetCatalogue) and self._content() == other._content()

    def _content(self) -> tuple[CatalogueInfo, dict[str, Faction]]:
        return self.info, self.factions

    @cached_property
    def ref(self) -> CatalogueRef:
        return CatalogueRef(name=self.info.name, version=self.info.version)

    @property
    def label(self) -> str:
        return self.ref.label

    def is_named_by(self, ref: CatalogueRef) -> bool:
        return fold(ref.name) == fold(self.info.name) and ref.version in (None, self.info.version)

    def find_card(self, name: str, faction_id: str | None = None) -> Listing | None:
        """An id wins, then a name in the given faction. Raises if the name is still ambiguous."""
        if name in self.cards:
            return self.cards[name]
        found = self.cards_named(name, faction_id)
        if len(found) > 1:
            raise AmbiguousNameError(name, [each.label for each in found])
        return found[0] if found else None

    def cards_named(self, name: str, faction_id: str | None = None) -> list[Listing]:
        """Every card that a name could still mean, after `find_card`'s preferences."""
        key = fold(name)
        if key in self._by_id:
            return [self._by_id[key]]
        found = self._by_name.get(key, [])
        found = [each for each in found if each.faction.id == faction_id] or found
        if len({each.faction.id for each in found}) == 1:
            # Within one faction, a card's own name outranks another card's alias.
            return [each for each in found if fold(each.card.name) == key] or found
        return found

    def find_faction(self, name: str) -> Faction | None:
        if name in self.factions:
            return self.factions[name]
        key, factions = fold(name), self.factions.values()
        found = [each for each in factions if fold(each.id) == key] or [
            each for each in factions if key in map(fold, (each.name, *each.aliases))
        ]
        if len(found) > 1:
            raise AmbiguousNameError(name, [f"{each.name} (id {each.id})" for each in found])
        return found[0] if found else None

    def closest_cards(self, name: str) -> list[str]:
        if name not in self._closest:
            cards = [each.card for each in self.cards.values()]
            names = [each for card in cards for each in (card.name, *card.aliases)]
            self._closest[name] = closest(name, names) or closest(name, self.cards)
        return self._closest[name]

    def figures_of(self, card: Card) -> Figures:
        if card.figures:
            return card.figures
        if card.source:
            # A source of its own means that the catalogue's figures are not this card's.
            return next((each for each in Figures if each == fold(card.source)), Figures.UNSTATED)
        return self.info.figures

    def percentages_of(self, faction: Faction) -> Figures:
        return faction.percentages or self.info.percentages or self.info.figures

    @cached_property
    def fingerprint(self) -> str:
        """Names the figures and their origin; notes, order, name and version do not change it."""
        content = {
            "factions": {key: fingerprint_data(each) for key, each in self.factions.items()},
            "figures": {key: self.figures_of(each.card) for key, each in self.cards.items()},
            "percentages": {key: self.percentages_of(each) for key, each in self.factions.items()},
        }
        return digest(content)[:16]

    @cached_property
    def memo(self) -> dict[Any, Any]:
        """What later layers have worked out from these cards, which never change."""
        return {}

    @cached_property
    def _closest(self) -> dict[str, list[str]]:
        return {}

    @cached_property
    def _by_id(self) -> dict[str, Listing]:
        return {fold(card_id): listing for card_id, listing in self.cards.items()}

    @cached_property
    def _by_name(self) -> dict[str, list[Listing]]:
        index = defaultdict(list)
        for listing in self.cards.values():
            for key in dict.fromkeys(map(fold, (listing.card.name, *listing.card.aliases))):
                index[key].append(listing)
        return dict(index)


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
    canonical = json.dumps(content, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode()).hexdigest()
