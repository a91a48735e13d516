"""The pieces to work out odds for: from a list's squadron, from words, or from bare figures."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from fleetforge.errors import InputError
from fleetforge.files.words import counted, did_you_mean, fold, listed, suggestion
from fleetforge.systems.firestorm15.catalogue.cards import STAT_LABELS, Card, Option
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, Listing
from fleetforge.systems.firestorm15.catalogue.wings import MAX_WINGS_IN_FLIGHT, WingType
from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Piece, Ship
from fleetforge.systems.firestorm15.engine.core.profiles import profile_of
from fleetforge.systems.firestorm15.fleet.pricing import PricedSquadron, find_option

MOST_SHIPS = 100
_COUNTED = re.compile(r"(\d{1,9})(?:\s*[x×*]\s+|\s+[x×*]\s*|\s+|[x×*])(.+)", re.IGNORECASE)


def ships_of(cards: Iterable[Card], side: int) -> list[Ship]:
    """One undamaged squadron, whose escorts are attached."""
    cards = list(cards)
    if len(cards) > MOST_SHIPS:
        raise InputError(f"Odds are worked out for squadrons of up to {MOST_SHIPS} ships.")
    totals, seen = Counter(card.name for card in cards), Counter[str]()
    ships = []
    for place, card in enumerate(cards):
        seen[card.name] += 1
        name = f"{card.name} {seen[card.name]}" if totals[card.name] > 1 else card.name
        first = side * MOST_SHIPS
        ship = Ship(id=first + place, side=side, squadron=side, name=name, profile=profile_of(card))
        ship.parent = first if card.is_escort else None
        ships.append(ship)
    return ships


def flight_of(kind: WingType, wings: int) -> Flight:
    if not 1 <= wings <= MAX_WINGS_IN_FLIGHT:
        raise InputError(f"A Flight holds 1 to {MAX_WINGS_IN_FLIGHT} Wings, not {wings}.")
    return Flight(id=-1, side=0, name=counted(wings, kind.title()), type=kind, wings=wings)


def squadron_ships(squadron: PricedSquadron, side: int) -> list[Ship]:
    return ships_of((each.card for each in squadron.known for _ in range(each.count)), side)


def squadron_flights(squadron: PricedSquadron) -> list[Flight]:
    """Each different Flight that it carries and that can attack a ship."""
    bought = [(f.type, f.wings) for each in squadron.known for f in each.entry.flights]
    flights = [flight_of(kind, min(n, MAX_WINGS_IN_FLIGHT)) for kind, n in dict.fromkeys(bought)]
    return [flight for flight in flights if flight.ap or flight.wing.torpedo]


def plain_card(name: str, dice: Sequence[int] = (), torpedo: bool = False, **stats: int) -> Card:
    """A Capital ship with no rules of its own, and one all-round weapon if `dice` are given."""
    card = Card.model_validate(
        {
            "name": name,
            "designation": "cruiser",
            "cost": 0,
            "squadron": {"min": 1, "max": 1},
            "stats": dict.fromkeys(STAT_LABELS, 0) | {"dr": 1, "cr": 1, "hp": 100},
            "weapons": [
                {"kind": "torpedo" if torpedo else "turret", "arc": "all", "dice": [0] * 4}
            ],
        }
    )
    weapons = tuple(each.but(dice=tuple(dice)) for each in card.weapons if dice)
    return card.but(stats=card.stats.but(**stats), weapons=weapons)


def described(
    text: str, catalogue: FleetCatalogue, side: int
) -> tuple[Sequence[Piece], list[Listing]]:
    """`templar+shield, 2x sentinel` or `5 bombers`, and the cards that it uses."""
    cards: list[Card] = []
    listings = []
    parts = [text] if catalogue.cards_named(text) else text.split(",")
    for count, name in (_counted(part.strip(), catalogue) for part in parts):
        kind = fold(name).removesuffix("s")
        if kind in list(WingType) and not catalogue.cards_named(name):
            if len(parts) > 1 or side:
                raise InputError(f'"{name}": a Flight attacks alone, and is never a target here.')
            return [flight_of(WingType(kind), count)], []
        name, *options = [name] if catalogue.cards_named(name) else name.split("+")
        listings.append(listing := _listing(name.strip(), catalogue))
        card = listing.card
        spelt = map(card.alias_named, (name.strip(), re.sub("[sS]$", "", name.strip())))
        card = card.called(next(filter(None, spelt), None))
        fitted = card.fitted([_option(card, each.strip()) for each in options])
        cards += [fitted] * min(count, MOST_SHIPS + 1)
    return ships_of(cards, side), listings


def _counted(part: str, catalogue: FleetCatalogue) -> tuple[int, str]:
    found = None if catalogue.cards_named(part) else _COUNTED.fullmatch(part)
    if found and not int(found[1]):
        raise InputError(f'"{part}": the count must be at least 1.')
    return (int(found[1]), found[2]) if found else (1, part)


def _listing(name: str, catalogue: FleetCatalogue) -> Listing:
    if listing := catalogue.find_card(name) or catalogue.find_card(re.sub("[sS]$", "", name)):
        return listing
    near = catalogue.closest_cards(name)
    hint = suggestion(near)
    raise InputError(f'"{name}" is not a card of {catalogue.label}.{hint}')


def _option(card: Card, name: str) -> Option:
    if option := find_option(card, name):
        return option
    ids = [each.id for each in card.options]
    hint = did_you_mean(name, ids) or (f" It has {listed(ids)}." if ids else "")
    raise InputError(f'"{name}" is not an option of the {card.name}.{hint}')


def prepare(attackers: Sequence[Piece], target: Ship, damage: int, cloaked: bool) -> None:
    """Each attacking ship has lost `damage` Hull Points, short of its last."""
    target.cloak_on = cloaked
    for ship in attackers:
        if isinstance(ship, Ship):
            ship.hp = max(1, ship.profile.hp - damage)


def roll_call(pieces: Sequence[Piece]) -> str:
    """`Templar, 2 x Sentinel`"""
    names = Counter(p.profile.name if isinstance(p, Ship) else p.name for p in pieces)
    return ", ".join(name if count == 1 else f"{count} x {name}" for name, count in names.items())
