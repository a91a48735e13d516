"""Taking one faction from somebody else's catalogue."""

from collections.abc import Callable
from typing import NamedTuple

from fleetforge.core.figures import Figures
from fleetforge.errors import InputError
from fleetforge.files.words import counted, fold, listed
from fleetforge.systems.firestorm15.catalogue import edits
from fleetforge.systems.firestorm15.catalogue.cards import Card
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.factions import Faction

_MARKS: tuple[Callable[[str, Card], object], ...] = (
    lambda card_id, card: (card_id, fold(card.name)),
    lambda _, card: fold(card.name),
    lambda card_id, _: card_id,
)
"""What shows two cards to be of one class, surest first."""


class Merged(NamedTuple):
    catalogue: FleetCatalogue
    notes: list[str]  # What was kept, or could not come along.


def faction_named(catalogue: FleetCatalogue, name: str) -> Faction:
    """By its id, name or alias, or by a word that only its name has."""
    if found := catalogue.find_faction(name):
        return found
    having = [e for e in catalogue.factions.values() if fold(name) in fold(e.name).split()]
    if len(having) == 1:
        return having[0]
    known = listed(catalogue.factions) or "none"
    raise InputError(f'{catalogue.label} has no faction "{name}"; it has {known}.')


def merge_faction(ours: FleetCatalogue, theirs: FleetCatalogue, faction: Faction) -> Merged:
    """Their figures win, except over our printed ones when theirs are not printed.

    Our ids and our other cards stay, so that every fleet still finds its ships.
    """
    old = _same_faction(ours, faction)
    faction_id = old.id if old else edits.free_id(faction.id, ours.factions)
    ids = _card_ids(ours, faction, old)
    cards, kept = dict(old.cards) if old else {}, []
    for their_id, card in faction.cards.items():
        figures, card_id = theirs.figures_of(card), ids[their_id]
        if card_id in cards and _outranks(ours.figures_of(cards[card_id]), figures):
            kept.append(cards[card_id].name)
        else:
            cards[card_id] = edits.with_figures(ours, card, figures)
    notes = [f"Your printed figures were kept for {listed(kept)}."] if kept else []
    if only_ours := len(cards) - len(ids):
        notes.append(f"{counted(only_ours, 'card')} that only you have will stay.")
    merged = edits.with_percentages(ours, faction, theirs.percentages_of(faction))
    if old and _outranks(ours.percentages_of(old), theirs.percentages_of(faction)):
        merged = merged.but(max_percent=old.max_percent, percentages=old.percentages)
        notes.append("Your printed percentages were kept.")
    merged, lost = _with_our_ids(merged.but(id=faction_id, cards=cards), ours, theirs, ids)
    if lost:
        notes.append(f"Left out of its allies and starter box, as you lack them: {listed(lost)}.")
    return Merged(edits.with_faction(ours, merged), notes)


def _outranks(ours: Figures, theirs: Figures) -> bool:
    return ours is Figures.PRINTED and theirs is not Figures.PRINTED


def _same_faction(ours: FleetCatalogue, faction: Faction) -> Faction | None:
    found = (ours.find_faction(each) for each in (faction.id, faction.name, *faction.aliases))
    return next(filter(None, found), None)


def _card_ids(ours: FleetCatalogue, faction: Faction, old: Faction | None) -> dict[str, str]:
    """Our id for each of their cards: that of the same class, or else a free one."""
    unmatched = dict(old.cards) if old else {}
    ids: dict[str, str] = {}
    for mark in _MARKS:
        by_mark = {mark(key, card): key for key, card in reversed(unmatched.items())}
        for their_id, card in faction.cards.items():
            if their_id not in ids and (our_id := by_mark.pop(mark(their_id, card), None)):
                ids[their_id] = our_id
                del unmatched[our_id]
    taken = {*ours.cards, *faction.cards}
    for their_id in faction.cards:
        if their_id not in ids:
            is_free = their_id not in ours.cards
            ids[their_id] = their_id if is_free else edits.free_id(their_id, taken, faction.id)
            taken.add(ids[their_id])
    return ids


def _with_our_ids(
    faction: Faction, ours: FleetCatalogue, theirs: FleetCatalogue, ids: dict[str, str]
) -> tuple[Faction, list[str]]:
    """The faction with its allies and starter box in our ids; and the names of those we lack."""
    lost, starter, allies = [], {}, []
    for card_id, count in faction.starter.items():
        listing, known = theirs.cards[card_id], ours.cards.get(card_id)
        if card_id in ids or (known and fold(known.card.name) == fold(listing.card.name)):
            starter[ids.get(card_id, card_id)] = count
        else:
            lost.append(listing.card.name)
    for ally in map(theirs.factions.__getitem__, faction.allies.factions if faction.allies else ()):
        if same := _same_faction(ours, ally):
            allies.append(same.id)
        else:
            lost.append(ally.name)
    kept = faction.allies.but(factions=tuple(allies)) if faction.allies and allies else None
    return faction.but(starter=starter, allies=kept), lost
