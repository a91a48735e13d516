"""A whole catalogue in memory, and finding its cards and factions by id, name or alias."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from fleetforge.core.catalogue import (
    INFO_FILE,
    AmbiguousNameError,
    Catalogue,
    CatalogueInfo,
    IndexEntry,
    digest,
    fingerprint_data,
)
from fleetforge.core.figures import WORDS, Figures, Provenance
from fleetforge.files.text import slug
from fleetforge.files.words import fold
from fleetforge.files.writing import to_data, to_toml
from fleetforge.systems.firestorm15.catalogue.cards import Card
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.ids import only_for_this_game


class Listing(NamedTuple):
    """A card with its place in a catalogue."""

    id: str
    faction: Faction
    card: Card

    @property
    def label(self) -> str:
        return f"{self.card.name} ({self.faction.name}, id {self.id})"


class FleetCatalogue(Catalogue):
    """Immutable: to change one, make another from changed factions."""

    def __init__(
        self, info: CatalogueInfo, factions: Iterable[Faction], folder: Path | None = None
    ) -> None:
        super().__init__(info, folder)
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

    def with_info(self, info: CatalogueInfo, folder: Path | None = None) -> Self:
        return type(self)(info, self.factions.values(), folder or self.folder)

    @cached_property
    def faction_names(self) -> dict[str, str]:
        return {key: each.name for key, each in self.factions.items()}

    @cached_property
    def index(self) -> dict[str, IndexEntry]:
        return {
            key: IndexEntry(key, card.name, card.type_label, faction.name, card.cost, card.aliases)
            for key, faction, card in self.cards.values()
        }

    @property
    def fitting_names(self) -> set[str]:
        options = {option.name for each in self.cards.values() for option in each.card.options}
        return options | set(WingType)

    def indexed_as(self, name: str) -> list[IndexEntry]:
        return [self.index[each.id] for each in self.cards_named(name)]

    @property
    def figures(self) -> str:
        """`house values`, or if cards differ, `house values for 60 of 62 cards; printed ...`."""
        return self.mixture(self.cards.values())

    @property
    def figure_counts(self) -> dict[Figures, int]:
        return self.kinds_of(self.cards.values())

    def kinds_of(self, listings: Iterable[Listing]) -> dict[Figures, int]:
        """How many of these cards have each kind of figures."""
        kinds = [self.figures_of(each.card) for each in listings]
        return {kind: kinds.count(kind) for kind in dict.fromkeys(kinds)}

    def mixture(self, listings: Iterable[Listing]) -> str:
        """Where these cards' figures come from, in words."""
        kinds = self.kinds_of(listings)
        if len(kinds) == 1:
            return WORDS[next(iter(kinds))]
        return Provenance(kinds, None, self.info.figures).summary

    def texts(self) -> dict[str, str]:
        texts = {INFO_FILE: to_toml(to_data(self.info))}
        for faction in self.factions.values():
            stem = slug(faction.id)
            while f"{stem}.toml" in texts:
                stem += "-fleet"
            texts[f"{stem}.toml"] = faction_text(faction)
        return texts

    def write(self, folder: Path) -> None:
        from fleetforge.systems.firestorm15.catalogue.rewriting import rewrite

        rewrite((self.info, *self.factions.values()), self.texts(), folder)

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
        content = {
            "factions": {key: fingerprint_data(each) for key, each in self.factions.items()},
            "figures": {key: self.figures_of(each.card) for key, each in self.cards.items()},
            "percentages": {key: self.percentages_of(each) for key, each in self.factions.items()},
        }
        return digest(content)[:16]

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


def faction_text(faction: Faction) -> str:
    return to_toml(to_data(faction), sections=("max_percent", "cards", "option_groups"))


def as_fleet_catalogue(catalogue: Catalogue, what: str) -> FleetCatalogue:
    """The same catalogue, for something that only this game has."""
    if not isinstance(catalogue, FleetCatalogue):
        raise only_for_this_game(what, catalogue.info.system)
    return catalogue


def with_cards_to_change(catalogue: Catalogue) -> FleetCatalogue:
    """The same catalogue, for the editor, sheets and merges. Another game's is refused."""
    return as_fleet_catalogue(catalogue, "Changing stat cards this way")
