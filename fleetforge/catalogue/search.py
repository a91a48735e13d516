"""Finding cards by a few words."""

from fleetforge.catalogue.catalogue import Catalogue, Listing
from fleetforge.catalogue.designations import Designation
from fleetforge.files.words import fold

_ORDER = {designation: place for place, designation in enumerate(Designation)}


def matching(catalogue: Catalogue, query: str) -> list[Listing]:
    """The cards that every word fits, by faction, largest designation first."""
    words = [word.removesuffix("s") for word in fold(query).split()]
    found = [each for each in catalogue.cards.values() if all(w in _text(each) for w in words)]
    return sorted(found, key=lambda e: (e.faction.id, _ORDER[e.card.designation], -e.card.cost))


def _text(listing: Listing) -> str:
    card, faction = listing.card, listing.faction
    mars = (mar.label for each in card.weapons for mar in each.mars)
    names = (listing.id, card.name, *card.aliases, faction.id, faction.name, *faction.aliases)
    kinds = (card.type_label, card.designation, card.model_size, "cloak" if card.cloak else "")
    return fold(" ".join((*names, *kinds, *mars, *(mar.label for mar in card.mars))))
