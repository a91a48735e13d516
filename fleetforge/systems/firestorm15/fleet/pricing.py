"""A fleet with its cards looked up and its costs added."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fleetforge.core.catalogue import AmbiguousNameError
from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.catalogue.cards import Card, Option
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, Listing
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.catalogue.wings import WING_COST
from fleetforge.systems.firestorm15.fleet.model import Entry, Fleet, Role, Squadron


class Place(NamedTuple):
    """Where an entry stands in a fleet, counting from 0."""

    squadron: int
    role: Role
    position: int


@dataclass(slots=True)
class PricedEntry:
    """An entry whose card is in the catalogue."""

    place: Place
    entry: Entry
    listing: Listing
    card: Card  # With its options, and named as chosen; `listing.card` is as printed.
    options: tuple[Option, ...]
    unknown_options: tuple[str, ...]
    count: int
    wings: int  # Aboard each model.
    each: int  # The cost of one model, with its options and Wings.
    points: int

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def card_name(self) -> str:
        """The card's own name, for a finding's facts: a waiver holds under any alias."""
        return self.listing.card.name

    @property
    def alias(self) -> str | None:
        return None if self.name == self.card_name else self.name


@dataclass(slots=True)
class UnknownEntry:
    """An entry whose card is not in the catalogue. It costs nothing, and is never dropped."""

    place: Place
    entry: Entry
    count: int
    points: int = 0

    @property
    def name(self) -> str:
        return self.entry.card

    card_name = name


AnyEntry = PricedEntry | UnknownEntry


@dataclass(slots=True)
class PricedSquadron:
    index: int
    squadron: Squadron
    ships: tuple[AnyEntry, ...]
    escorts: tuple[AnyEntry, ...]
    known: tuple[PricedEntry, ...]  # Ships, then escorts.
    points: int

    @property
    def number(self) -> int:
        return self.index + 1

    @property
    def contents(self) -> str:
        """Its ships in short: `2 x Warden, Marshal`."""
        counts: dict[str, int] = {}
        for each in self.ships:
            counts[each.name] = counts.get(each.name, 0) + each.count
        return ", ".join(name if n == 1 else f"{n} x {name}" for name, n in counts.items())

    @property
    def label(self) -> str:
        return self.squadron.name or self.contents

    def members(self, role: Role) -> tuple[AnyEntry, ...]:
        return self.ships if role == "ships" else self.escorts


@dataclass(slots=True)
class PricedFleet:
    fleet: Fleet
    catalogue: FleetCatalogue
    faction: Faction | None  # The one that the list states, if the catalogue has it.
    squadrons: tuple[PricedSquadron, ...]
    entries: tuple[AnyEntry, ...]
    known: tuple[PricedEntry, ...]
    points: int

    @property
    def is_fully_known(self) -> bool:
        return len(self.known) == len(self.entries)

    def at(self, place: Place) -> AnyEntry:
        return self.squadrons[place.squadron].members(place.role)[place.position]


def price(fleet: Fleet, catalogue: FleetCatalogue) -> PricedFleet:
    """Raises InputError if a name could mean several cards, options or factions."""
    try:
        faction = catalogue.find_faction(fleet.faction) if fleet.faction else None
    except AmbiguousNameError as error:
        raise InputError(f"faction: {error}") from None
    faction_id = faction.id if faction else None
    squadrons = tuple(
        _squadron(index, each, catalogue, faction_id) for index, each in enumerate(fleet.squadrons)
    )
    entries = tuple(entry for each in squadrons for entry in (*each.ships, *each.escorts))
    known = tuple(entry for each in squadrons for entry in each.known)
    points = sum(each.points for each in squadrons)
    return PricedFleet(fleet, catalogue, faction, squadrons, entries, known, points)


def _squadron(
    index: int, squadron: Squadron, catalogue: FleetCatalogue, faction_id: str | None
) -> PricedSquadron:
    members: dict[Role, list[AnyEntry]] = {"ships": [], "escorts": []}
    known, points = [], 0
    try:
        for role, priced in members.items():
            for position, entry in enumerate(squadron.members(role)):
                each = _entry(Place(index, role, position), entry, catalogue, faction_id)
                priced.append(each)
                if isinstance(each, PricedEntry):
                    known.append(each)
                    points += each.points
    except AmbiguousNameError as error:
        raise InputError(f"squadron {index + 1}: {error}") from None
    ships, escorts = tuple(members["ships"]), tuple(members["escorts"])
    return PricedSquadron(index, squadron, ships, escorts, tuple(known), points)


def _entry(
    place: Place, entry: Entry, catalogue: FleetCatalogue, faction_id: str | None
) -> AnyEntry:
    listing = catalogue.find_card(entry.card, faction_id)
    if listing is None:
        return UnknownEntry(place, entry, entry.count)
    alias = _alias(entry, listing) if listing.card.aliases else None
    if (key := ("fit", listing.id, alias, entry.options)) not in catalogue.memo:
        catalogue.memo[key] = _fit(listing.card.called(alias), entry.options)
    card, options, unknown, cost = catalogue.memo[key]
    wings = sum(flight.wings for flight in entry.flights) if entry.flights else 0
    each = cost + WING_COST * wings
    return PricedEntry(
        place, entry, listing, card, options, unknown, entry.count, wings, each, each * entry.count
    )


def _alias(entry: Entry, listing: Listing) -> str | None:
    """A card that is given by an alias keeps it, whatever `alias` is left from before."""
    by_name = None if entry.card == listing.id else listing.card.alias_named(entry.card)
    return by_name or listing.card.alias_named(entry.alias)


def _fit(card: Card, names: Sequence[str]) -> tuple[Card, tuple[Option, ...], tuple[str, ...], int]:
    """The fitted card, its options, the names that are none, and its cost without Wings."""
    found = [(name, find_option(card, name)) for name in names]
    options = tuple(option for _, option in found if option)
    unknown = tuple(name for name, option in found if option is None)
    return card.fitted(options), options, unknown, card.cost + sum(each.cost for each in options)


def find_option(card: Card, name: str) -> Option | None:
    found = card.options_named(name)
    if len(found) > 1:
        raise AmbiguousNameError(name, [f"{each.name} (id {each.id})" for each in found])
    return found[0] if found else None


def with_ids(priced: PricedFleet) -> Fleet:
    """The same list with ids for names. What the catalogue lacks stays as it was written."""
    squadrons = tuple(
        each.squadron.but(
            ships=tuple(map(_entry_with_ids, each.ships)),
            escorts=tuple(map(_entry_with_ids, each.escorts)),
        )
        for each in priced.squadrons
    )
    faction = priced.faction.id if priced.faction else priced.fleet.faction
    return priced.fleet.but(faction=faction, squadrons=squadrons)


def _entry_with_ids(priced: AnyEntry) -> Entry:
    if isinstance(priced, UnknownEntry):
        return priced.entry
    found = [(name, find_option(priced.listing.card, name)) for name in priced.entry.options]
    options = tuple(option.id if option else name for name, option in found)
    alias = priced.alias or priced.entry.alias
    return priced.entry.but(card=priced.listing.id, alias=alias, options=options)


def stamped(priced: PricedFleet) -> Fleet:
    """The fleet as it is saved: with ids, its catalogue and its total."""
    ref = priced.catalogue.ref
    if priced.fleet.catalogue:  # Keeps the notes that were on it.
        ref = priced.fleet.catalogue.but(name=ref.name, version=ref.version, fingerprint=None)
    # With unknown cards the sum is no total, so the one that the list states is kept.
    points = max(0, priced.points) if priced.is_fully_known else priced.fleet.points
    return with_ids(priced).but(catalogue=ref, points=points)
