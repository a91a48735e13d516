"""Changes to a catalogue. Each gives a new one, in which nothing refers to what is gone."""

from collections.abc import Container
from itertools import count

from fleetforge.core.catalogue import CatalogueInfo, fingerprint_data
from fleetforge.core.figures import Figures
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.text import slug
from fleetforge.systems.firestorm15.catalogue.cards import Card
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.factions import Faction


def empty_catalogue(name: str, figures: Figures = Figures.UNSTATED) -> FleetCatalogue:
    return FleetCatalogue(CatalogueInfo(name=name, version="1", figures=figures), ())


def with_faction(catalogue: FleetCatalogue, faction: Faction) -> FleetCatalogue:
    factions = catalogue.factions | {faction.id: faction}
    changed = FleetCatalogue(catalogue.info, factions.values(), catalogue.folder)
    if len(changed.cards) > limits.CARDS_IN_CATALOGUE:
        raise InputError(f"A catalogue holds at most {limits.CARDS_IN_CATALOGUE:,} cards.")
    return changed


def with_card(
    catalogue: FleetCatalogue, faction_id: str, card_id: str, card: Card
) -> FleetCatalogue:
    faction = catalogue.factions[faction_id]
    return with_faction(catalogue, faction.but(cards=faction.cards | {card_id: card}))


def without_card(catalogue: FleetCatalogue, card_id: str) -> FleetCatalogue:
    faction = catalogue.cards[card_id].faction
    rest = {key: card for key, card in faction.cards.items() if key != card_id}
    return without_loose_ends(with_faction(catalogue, faction.but(cards=rest)))


def without_faction(catalogue: FleetCatalogue, faction_id: str) -> FleetCatalogue:
    rest = [each for each in catalogue.factions.values() if each.id != faction_id]
    return without_loose_ends(FleetCatalogue(catalogue.info, rest, catalogue.folder))


def without_loose_ends(catalogue: FleetCatalogue) -> FleetCatalogue:
    """Starter boxes and allies, less the cards and factions that the catalogue lacks."""

    def tidied(faction: Faction) -> Faction:
        starter = {key: n for key, n in faction.starter.items() if key in catalogue.cards}
        allies = faction.allies
        if allies and allies.factions:
            left = tuple(each for each in allies.factions if each in catalogue.factions)
            allies = allies.but(factions=left) if left else None
        return faction.but(starter=starter, allies=allies)

    return FleetCatalogue(
        catalogue.info, map(tidied, catalogue.factions.values()), catalogue.folder
    )


def free_id(name: str, taken: Container[str], prefix: str = "") -> str:
    """An id from a name: `fury`, else `dindrenzi-fury`, else `fury-2`."""
    stem = slug(name)
    for each in (stem, slug(f"{prefix} {stem}")):
        if each not in taken:
            return each
    return next(each for n in count(2) if (each := f"{stem}-{n}") not in taken)


def with_figures(catalogue: FleetCatalogue, card: Card, figures: Figures) -> Card:
    """The card, stating where its figures come from unless the catalogue says so already."""
    return card if catalogue.figures_of(card) is figures else card.but(figures=figures)


def with_percentages(catalogue: FleetCatalogue, faction: Faction, figures: Figures) -> Faction:
    is_said = catalogue.percentages_of(faction) is figures
    return faction if is_said else faction.but(percentages=figures)


def confirmed(
    catalogue: FleetCatalogue, faction_id: str, card_id: str | None, *, printed: bool
) -> FleetCatalogue:
    """Marks a card, or else the faction's percentages, as printed; or takes the mark off."""
    faction = catalogue.factions[faction_id]
    if card_id is None:
        marked = marked_percentages(catalogue, faction, printed=printed)
        return with_faction(catalogue, marked)
    card = marked_card(catalogue, faction.cards[card_id], printed=printed)
    return with_card(catalogue, faction_id, card_id, card)


def marked_card(catalogue: FleetCatalogue, card: Card, *, printed: bool) -> Card:
    """Without its mark a card is again what the catalogue says, unless that is printed too."""
    if printed:
        return with_figures(catalogue, card, Figures.PRINTED)
    card = card.but(figures=None) if card.figures is Figures.PRINTED else card
    is_still_printed = catalogue.figures_of(card) is Figures.PRINTED
    return card.but(figures=Figures.UNSTATED) if is_still_printed else card


def marked_percentages(catalogue: FleetCatalogue, faction: Faction, *, printed: bool) -> Faction:
    if printed:
        return with_percentages(catalogue, faction, Figures.PRINTED)
    faction = faction.but(percentages=None) if faction.percentages is Figures.PRINTED else faction
    is_still_printed = catalogue.percentages_of(faction) is Figures.PRINTED
    return faction.but(percentages=Figures.UNSTATED) if is_still_printed else faction


def cloned_faction(catalogue: FleetCatalogue, faction: Faction, name: str) -> Faction:
    """A faction and its cards again, under ids that are free."""
    faction_id, taken = free_id(name, catalogue.factions), set(catalogue.cards)
    ids = {}
    for card_id in faction.cards:
        ids[card_id] = free_id(card_id, taken, faction_id)
        taken.add(ids[card_id])
    return faction.but(
        id=faction_id,
        name=name,
        aliases=(),
        cards={ids[key]: card for key, card in faction.cards.items()},
        starter={ids.get(key, key): number for key, number in faction.starter.items()},
    )


def same_figures(one: Card, other: Card) -> bool:
    """Whether two cards play and cost alike, whatever they are called."""
    return bool(
        fingerprint_data(one.but(name=other.name, aliases=other.aliases)) == fingerprint_data(other)
    )
