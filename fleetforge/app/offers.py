"""The ships on offer: which are listed, where one would go, and what the validator would say."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from fleetforge.app.editor import Cursor, ListEditor
from fleetforge.errors import InputError
from fleetforge.files.words import fold
from fleetforge.systems.firestorm15.catalogue.catalogue import Listing
from fleetforge.systems.firestorm15.catalogue.search import fits, shelf_order
from fleetforge.systems.firestorm15.fleet import edits
from fleetforge.systems.firestorm15.fleet.model import Entry, Fleet
from fleetforge.systems.firestorm15.fleet.pricing import Place, PricedSquadron
from fleetforge.systems.firestorm15.rules.limits import allied_ids
from fleetforge.systems.firestorm15.rules.report import FleetReport
from fleetforge.systems.firestorm15.rules.squadrons import can_take_escorts

Owned = Mapping[str, tuple[int, int]]
"""For a card's id, the miniatures owned and those used."""

_IN_SHORT = {
    "tournament.faction": "not an ally",
    "starter.contents": "not in the box",
    "event.banned": "banned",
    "event.faction": "not admitted",
    "event.printed": "not from print",
    "escort.unattached": "needs a parent",
    "squadron.size": "squadron size",
    "squadron.mixed": "cannot mix",
    "squadron.uncommon": "Uncommon Class",
}


class ShipFilter(StrEnum):
    """The filters of the ships pane."""

    FACTION = "Faction"
    FITS = "Fits"
    OWNED = "Owned"
    ALL = "All"


class Search(NamedTuple):
    """`3 heavy cloak <90`: three models, of a card with those words, costing under 90."""

    models: int | None
    words: tuple[str, ...]
    under: int | None

    @classmethod
    def of(cls, typed: str) -> "Search":
        text = fold(typed)
        count = re.match(r"([1-9]\d?) ?x?(?: |$)", text)
        under = re.search(r"< ?(\d{1,6})", text)
        words = re.sub(r"< ?\d*", " ", text[count.end() if count else 0 :]).split()
        return cls(
            int(count[1]) if count else None,
            tuple(words),
            int(under[1]) if under else None,
        )

    def finds(self, listing: Listing) -> bool:
        is_cheap = self.under is None or listing.card.cost < self.under
        return is_cheap and fits(listing, self.words)

    def alias(self, listing: Listing) -> str | None:
        """The other name that the card was found by, if its own is not what was typed."""
        wanted, card = " ".join(self.words), listing.card
        aliases = () if wanted in fold(card.name) else card.aliases
        return next((each for each in aliases if wanted in fold(each)), None)

    def rank(self, listing: Listing) -> int:
        """Lower is better: a whole name, then its start, then a part of it, then anything else."""
        wanted = " ".join(self.words)
        names = [fold(each) for each in (listing.card.name, *listing.card.aliases)]
        tests = (
            wanted in names,
            any(x.startswith(wanted) for x in names),
            any(wanted in x for x in names),
            True,
        )
        return tests.index(True)


def at_home(report: FleetReport, listings: Iterable[Listing]) -> list[Listing]:
    """Those of the fleet's faction and its allies; all of them if it has no faction."""
    own = report.priced.faction
    welcome = (own.id, *allied_ids(own)) if own else report.catalogue.factions
    return [each for each in listings if each.faction.id in welcome]


def in_order(report: FleetReport, listings: Iterable[Listing]) -> list[Listing]:
    """The fleet's own faction first; within a faction by designation, dearest first."""
    own = report.priced.faction
    return sorted(listings, key=lambda each: (each.faction is not own, shelf_order(each)))


def listed_ships(
    editor: ListEditor, shelf: ShipFilter, search: Search, owned: Owned
) -> list[Listing]:
    found = [each for each in editor.catalogue.cards.values() if search.finds(each)]
    if shelf is ShipFilter.OWNED:
        found = [each for each in found if owned.get(each.id, (0, 0))[0]]
    elif shelf is not ShipFilter.ALL:
        # A search that finds nothing at home looks further afield.
        found = at_home(editor.report, found) or (found if search.words else [])
    if shelf is ShipFilter.FITS:
        found = [each for each in found if not objection(editor, each, search.models)]
    return in_order(editor.report, found)


class Addition(NamedTuple):
    fleet: Fleet
    cursor: Cursor
    edit: str


def addition(editor: ListEditor, listing: Listing, count: int | None = None) -> Addition:
    """A squadron of the smallest size; Escorts attach to a parent if there is one."""
    card = listing.card
    parent = _parent(editor) if card.is_escort else None
    joining = parent is not None and bool(parent.escorts)
    entry = Entry(card=listing.id, count=count or (1 if joining else card.squadron.min))
    what = f"{entry.count} × {card.name}" if entry.count > 1 else card.name
    if parent is None:
        fleet = edits.add_squadron(editor.fleet, entry)
        return Addition(fleet, Cursor(len(fleet.squadrons) - 1), f"Added {what}")
    fleet = edits.add_models(editor.fleet, parent.index, "escorts", entry)
    cursor = Cursor.at(Place(parent.index, "escorts", len(parent.escorts)))
    return Addition(fleet, cursor, f"Attached {what} to {parent.label}")


def _parent(editor: ListEditor) -> PricedSquadron | None:
    if editor.squadron and can_take_escorts(editor.squadron):
        return editor.squadron
    able = filter(can_take_escorts, editor.report.priced.squadrons)
    return min(able, key=lambda each: bool(each.escorts), default=None)


class Objection(NamedTuple):
    short: str
    message: str


def objection(editor: ListEditor, listing: Listing, count: int | None = None) -> Objection | None:
    """The limit that adding this ship would break, or break further."""
    try:
        after = editor.judged(addition(editor, listing, count).fleet)
    except InputError as error:
        return Objection("too many", str(error))
    known = {each.key for each in editor.report.errors}
    new = [each for each in after.errors if each.key not in known]
    for finding in new:
        if finding.rule in _IN_SHORT:
            return Objection(_IN_SHORT[finding.rule], finding.message)
    spent = {(cap.rule, cap.pool): cap.spent for cap in editor.report.caps}
    for cap in sorted(after.caps, key=lambda cap: cap.left):
        if cap.left < 0 and cap.spent > spent.get((cap.rule, cap.pool), 0):
            limit = "MFV" if cap.pool == "points" else "allies" if cap.pool == "allies" else "cap"
            message = " ".join(each.message for each in new if each.rule == cap.rule)
            return Objection(f"over {limit}", message)
    return None
