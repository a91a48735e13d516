"""Finding cards by a few words."""

from collections.abc import Sequence

from fleetforge.files.words import fold
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, Listing
from fleetforge.systems.firestorm15.catalogue.designations import Designation

_ORDER = {designation: place for place, designation in enumerate(Designation)}


def matching(catalogue: FleetCatalogue, query: str) -> list[Listing]:
    """The cards that every word fits, by faction, largest designation first."""
    words = fold(query).split()
    return sorted((each for each in catalogue.cards.values() if fits(each, words)), key=shelf_order)


def fits(listing: Listing, words: Sequence[str]) -> bool:
    """Whether each folded word, or its singular, is part of what the card says of itself."""
    text = searched_text(listing) if words else ""
    return all(word.removesuffix("s") in text for word in words)


def shelf_order(listing: Listing) -> tuple[str, int, int]:
    return listing.faction.id, _ORDER[listing.card.designation], -listing.card.cost


def searched_text(listing: Listing) -> str:
    """All that a card can be found by, folded."""
    card, faction = listing.card, listing.faction
    mars = (*card.mars, *(mar for each in card.weapons for mar in each.mars))
    names = (listing.id, card.name, *card.aliases, faction.id, faction.name, *faction.aliases)
    kinds = (card.type_label, card.designation, card.model_size)
    marks = ("cloaking field" if card.cloak else "", "wings" if card.stats.wings else "")
    return fold(" ".join((*names, *kinds, *marks, *(mar.label for mar in mars))))
