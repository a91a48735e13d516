"""Moving a fleet to another catalogue. Cards are matched by id, name or alias; none is dropped."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from fleetforge.core.catalogue import AmbiguousNameError
from fleetforge.systems.firestorm15.catalogue.cards import Card
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.fleet.model import Entry, Fleet
from fleetforge.systems.firestorm15.fleet.pricing import (
    AnyEntry,
    PricedEntry,
    PricedFleet,
    find_option,
)

Found = TypeVar("Found")


def switched(priced: PricedFleet, catalogue: FleetCatalogue) -> Fleet:
    faction = _faction(priced, catalogue)

    def moved(entries: Iterable[AnyEntry]) -> tuple[Entry, ...]:
        return tuple(_entry(each, catalogue, faction) for each in entries)

    squadrons = tuple(
        each.squadron.but(ships=moved(each.ships), escorts=moved(each.escorts))
        for each in priced.squadrons
    )
    ref = (priced.fleet.catalogue or catalogue.ref).but(
        name=catalogue.info.name, version=catalogue.info.version, fingerprint=None
    )
    return priced.fleet.but(catalogue=ref, faction=faction, points=None, squadrons=squadrons)


def _faction(priced: PricedFleet, catalogue: FleetCatalogue) -> str | None:
    own, written = priced.faction, priced.fleet.faction
    if written is None:
        return None
    names = (own.id, own.name, *own.aliases) if own else (written,)
    found = _first(catalogue.find_faction, names)
    return found.id if found else _unmatched(catalogue.find_faction, written)


def _entry(old: AnyEntry, catalogue: FleetCatalogue, faction: str | None) -> Entry:
    names: Sequence[str] = (old.entry.card,)
    home = faction
    if isinstance(old, PricedEntry):
        names = (*filter(None, [old.alias]), old.listing.id, old.card_name, *old.card.aliases)
        side = old.listing.faction
        # An ally's ship is looked for among that ally's cards first.
        if same := _first(catalogue.find_faction, (side.id, side.name, *side.aliases)):
            home = same.id
    found = _first(lambda name: catalogue.find_card(name, home), names)
    if found is None:
        kept = _unmatched(lambda name: catalogue.find_card(name, faction), old.entry.card)
        return old.entry.but(card=kept)
    printed = old.listing.card if isinstance(old, PricedEntry) else None
    options = tuple(_option(each, printed, found.card) for each in old.entry.options)
    alias = found.card.alias_named(old.entry.alias) or found.card.alias_named(old.name)
    return old.entry.but(card=found.id, alias=alias, options=options)


def _option(written: str, old_card: Card | None, new_card: Card) -> str:
    old = find_option(old_card, written) if old_card else None
    names = (old.id, old.name, *old.aliases) if old else (written,)
    found = _first(lambda name: find_option(new_card, name), names)
    return found.id if found else _unmatched(lambda name: find_option(new_card, name), written)


def _first(find: Callable[[str], Found | None], names: Iterable[str]) -> Found | None:
    for name in names:
        try:
            if (found := find(name)) is not None:
                return found
        except AmbiguousNameError:
            continue
    return None


def _unmatched(find: Callable[[str], object], written: str) -> str:
    """As written, unless that has two meanings now, which would make the list unreadable."""
    try:
        find(written)
    except AmbiguousNameError:
        return f"{written[:180]} (ambiguous)"
    return written
