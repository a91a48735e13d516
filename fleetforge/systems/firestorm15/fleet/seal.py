"""A short code that ties the list on the table to the list that was submitted.

Seal version 1 covers the faction, what each squadron holds, and the figures of the cards and
options taken. Its fields are spelt out here so that no change to the models can alter a seal.
"""

import json
from collections.abc import Iterable
from typing import Any

from fleetforge.core.catalogue import digest
from fleetforge.files.words import fold
from fleetforge.systems.firestorm15.catalogue.cards import Card, Weapon
from fleetforge.systems.firestorm15.catalogue.mars import Mar
from fleetforge.systems.firestorm15.fleet.pricing import AnyEntry, PricedEntry, PricedFleet

_STATS = ("dr", "cr", "mv", "hp", "cp", "ap", "pd", "mn", "shield", "wings", "turn_limit")


def seal(priced: PricedFleet) -> str:
    """64 bits of SHA-256, as `1a2b-3c4d-5e6f-7a8b`."""
    faction = priced.faction.id if priced.faction else fold(priced.fleet.faction or "")
    memo = priced.catalogue.memo
    squadrons = sorted([_models(s.ships, memo), _models(s.escorts, memo)] for s in priced.squadrons)
    code = digest(["fleetforge-seal", 1, faction, squadrons])
    return "-".join(code[start : start + 4] for start in range(0, 16, 4))


def _models(entries: Iterable[AnyEntry], memo: dict[Any, Any]) -> list[tuple[str, int]]:
    """Counted by kind, so that two entries of one model seal like one entry of two."""
    counts: dict[str, int] = {}
    for each in entries:
        entry = each.entry
        flights = sorted([(x.type, x.wings) for x in entry.flights]) if entry.flights else []
        card = each.listing.id if isinstance(each, PricedEntry) else (each.name,)
        key = ("seal", card, entry.options, entry.admiral, *flights)
        if (kind := memo.get(key)) is None:
            kind = memo[key] = json.dumps([_choices(each), flights, entry.admiral])
        counts[kind] = counts.get(kind, 0) + each.count
    return sorted(counts.items())


def _choices(entry: AnyEntry) -> list[Any]:
    if not isinstance(entry, PricedEntry):
        return [fold(entry.name), sorted(map(fold, entry.entry.options))]
    options = sorted([*(each.id for each in entry.options), *map(fold, entry.unknown_options)])
    return [entry.listing.id, options, entry.each, _figures(entry.card)]


def _figures(card: Card) -> list[Any]:
    return [
        [card.designation, card.sub_designation, card.sub_class],
        [card.model_size, card.is_capital, card.is_installation],
        [card.squadron.min, card.squadron.max],
        [getattr(card.stats, name) for name in _STATS],
        card.cloak,
        _mars(card.mars),
        sorted(map(_weapon, card.weapons)),
    ]


def _weapon(weapon: Weapon) -> list[Any]:
    return [weapon.kind, weapon.arc, weapon.fixed, weapon.dice, _mars(weapon.mars)]


def _mars(mars: Iterable[Mar]) -> list[tuple[str, int]]:
    return sorted((mar.id, -1 if mar.value is None else mar.value) for mar in mars)
