"""What `--printed` can vouch for in a whole sheet, most of which may never have been touched."""

from fleetforge.core.figures import Figures
from fleetforge.systems.firestorm15.catalogue.cards import Card
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.edits import same_figures
from fleetforge.systems.firestorm15.catalogue.factions import Faction

_NOT_FROM_PRINT = (Figures.HOUSE, Figures.COMMUNITY)


def without_untouched(
    vouched: FleetCatalogue, as_stated: FleetCatalogue, exported: FleetCatalogue
) -> FleetCatalogue:
    """House or community figures that came back as they went out stay as the sheet states them."""

    def card(card_id: str, new: Card) -> Card:
        old = exported.cards.get(card_id)
        if old and exported.figures_of(old.card) in _NOT_FROM_PRINT and same_figures(old.card, new):
            return as_stated.cards[card_id].card
        return new

    def faction(new: Faction) -> Faction:
        new = new.but(cards={key: card(key, each) for key, each in new.cards.items()})
        old = exported.factions.get(new.id)
        is_same = old is not None and old.max_percent == new.max_percent
        if old and is_same and exported.percentages_of(old) in _NOT_FROM_PRINT:
            return new.but(percentages=as_stated.factions[new.id].percentages)
        return new

    return FleetCatalogue(vouched.info, map(faction, vouched.factions.values()), vouched.folder)
