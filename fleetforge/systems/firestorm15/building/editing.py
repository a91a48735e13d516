"""Making the edits that the menus offer, and telling which rule one would break.

A path is `(squadron,)` or a `Place`. Where an entry is needed, a squadron stands for its first.
"""

from collections import Counter
from collections.abc import Callable
from typing import Final

from fleetforge.core.findings import ListPath
from fleetforge.core.menus import Edit, Edited, Refusal
from fleetforge.errors import InputError
from fleetforge.files.words import so_many
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, Listing
from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.fleet import edits
from fleetforge.systems.firestorm15.fleet.model import MAX_COUNT, ROLES, Entry, Fleet, Role
from fleetforge.systems.firestorm15.fleet.pricing import AnyEntry, Place, PricedSquadron
from fleetforge.systems.firestorm15.rules.report import FleetReport, check
from fleetforge.systems.firestorm15.rules.squadrons import can_take_escorts

_IN_SHORT: Final = {
    "tournament.faction": "not an ally",
    "starter.contents": "not in the box",
    "event.banned": "banned",
    "event.faction": "not admitted",
    "event.printed": "not from print",
    "escort.unattached": "needs a parent",
    "escort.parent": "needs a parent",
    "squadron.size": "squadron size",
    "squadron.mixed": "cannot mix",
    "squadron.uncommon": "Uncommon Class",
    "option.limit": "over the limit",
    "wings.capacity": "no room",
    "wings.flights": "too many Flights",
    "wings.flight-size": "Flight too large",
    "wings.split-berth": "Split Berth",
    "admiral.vessel": "not a flagship",
}
_STALE = "That choice no longer fits the fleet."


def apply(report: FleetReport, edit: Edit) -> Edited[Fleet]:
    if edit.action not in _ACTIONS:
        raise InputError(_STALE)
    return _ACTIONS[edit.action](report, edit)


def refusal(report: FleetReport, edit: Edit) -> Refusal | None:
    """The rule that an edit would break, or break further."""
    try:
        after = check(apply(report, edit).fleet, report.catalogue, report.event)
    except InputError as error:
        return Refusal("too many", str(error))
    known, worse = {each.key for each in report.errors}, _breaches(after) - _breaches(report)
    new = [each for each in after.errors if each.key not in known]
    for finding in new:
        if finding.rule in _IN_SHORT and finding.rule in worse:
            return Refusal(_IN_SHORT[finding.rule], finding.message)
    spent = {(cap.rule, cap.pool): cap.spent for cap in report.caps}
    for cap in sorted(after.caps, key=lambda cap: cap.left):
        if cap.left < 0 and cap.spent > spent.get((cap.rule, cap.pool), 0):
            limit = "MFV" if cap.pool == "points" else "allies" if cap.pool == "allies" else "cap"
            message = " ".join(each.message for each in new if each.rule == cap.rule)
            return Refusal(f"over {limit}", message)
    return None


def _breaches(report: FleetReport) -> Counter[str]:
    """How far each rule is broken, over all of its findings."""
    total: Counter[str] = Counter()
    for each in report.errors:
        facts = each.facts
        unconfirmed = len(str(facts.get("unconfirmed", "")))  # One finding names them all.
        total[each.rule] += int(facts.get("over") or facts.get("short") or unconfirmed or 1)
    return total


def squadron_at(report: FleetReport, at: ListPath) -> PricedSquadron:
    squadrons = report.priced.squadrons
    if not (at and isinstance(at[0], int) and 0 <= at[0] < len(squadrons)):
        raise InputError(_STALE)
    return squadrons[at[0]]


def entry_at(report: FleetReport, at: ListPath) -> AnyEntry:
    squadron = squadron_at(report, at)
    for each in (*squadron.ships, *squadron.escorts):
        if len(at) == 1 or each.place == at:
            return each
    raise InputError(_STALE)


def listing_of(catalogue: FleetCatalogue, card_id: str) -> Listing:
    if card_id not in catalogue.cards:
        raise InputError(f'"{card_id}" is not a card of {catalogue.label}.')
    return catalogue.cards[card_id]


def _count(edit: Edit) -> int:
    if edit.number > MAX_COUNT:
        raise InputError(f"An entry holds at most {MAX_COUNT} models.")
    return edit.number


def _add(report: FleetReport, edit: Edit) -> Edited[Fleet]:
    """Adds a squadron of the smallest size. Escorts attach to a parent if there is one."""
    card = listing_of(report.catalogue, edit.target).card
    parent = _parent(report, edit.near) if card.is_escort else None
    usual = 1 if parent and parent.escorts else card.squadron.min
    entry = Entry(card=edit.target, alias=card.alias_named(edit.text), count=_count(edit) or usual)
    name = entry.alias or card.name
    what = so_many(entry.count, name)
    if parent is None:
        fleet = edits.add_squadron(report.fleet, entry)
        return Edited(fleet, f"Added {what}", (len(fleet.squadrons) - 1,))
    fleet = edits.add_models(report.fleet, parent.index, "escorts", entry)
    last = len(fleet.squadrons[parent.index].escorts) - 1
    return Edited(fleet, f"Attached {what} to {parent.label}", (parent.index, "escorts", last))


def _parent(report: FleetReport, near: ListPath) -> PricedSquadron | None:
    """The selected squadron if it can take escorts; else the first that can and has none."""
    able = filter(can_take_escorts, report.priced.squadrons)
    return min(able, key=lambda each: ((each.index,) != near[:1], bool(each.escorts)), default=None)


def _size(report: FleetReport, edit: Edit) -> Edited[Fleet]:
    entry = entry_at(report, edit.path)
    by = edit.number - entry.count
    words = f"{'Added' if by > 0 else 'Removed'} {'one' if abs(by) == 1 else f'{abs(by)} ×'}"
    fleet = edits.set_count(report.fleet, entry.place, edit.number)
    return Edited(fleet, f"{words} {entry.name}", edit.path)


def _option(report: FleetReport, edit: Edit) -> Edited[Fleet]:
    entry = entry_at(report, edit.path)
    if not edit.target.strip() or len(edit.target) > 200:
        raise InputError(_STALE)
    fitted = edits.with_option(entry.entry, edit.target, min(edit.number, MAX_COUNT))
    fleet = edits.replace_entry(report.fleet, entry.place, fitted)
    return Edited(fleet, f"Options for {entry.name}", edit.path)


def _wings(report: FleetReport, edit: Edit) -> Edited[Fleet]:
    """The target is a type of Wing and its Flight's position: `bomber 0`."""
    entry, (kind, _, position) = entry_at(report, edit.path), edit.target.partition(" ")
    if kind not in list(WingType) or not (position.isdecimal() and len(position) < 6):
        raise InputError(_STALE)
    loaded = edits.with_wings(entry.entry, int(position), WingType(kind), edit.number)
    fleet = edits.replace_entry(report.fleet, entry.place, loaded)
    return Edited(fleet, f"Wings for {entry.name}", edit.path)


def _models(report: FleetReport, edit: Edit) -> Edited[Fleet]:
    """Sets how many models of one card a squadron has, among its ships or its escorts."""
    squadron, fleet = squadron_at(report, edit.path), report.fleet
    role: Role = "escorts" if edit.action == "escorts" else "ships"
    card, members = listing_of(report.catalogue, edit.target).id, squadron.squadron.members(role)
    excess = sum(each.count for each in members if each.card == card) - _count(edit)
    if excess < 0:
        alias = next((each.alias for each in reversed(members) if each.card == card), None)
        more = Entry(card=card, alias=alias, count=-excess)
        fleet = edits.add_models(fleet, squadron.index, role, more)
    if role == "ships":  # The squadron must outlast its menu.
        excess = min(excess, sum(each.count for each in members) - 1)
    for position, entry in reversed(list(enumerate(members))):
        if entry.card == card and (cut := min(excess, entry.count)) > 0:
            fleet = edits.set_count(fleet, Place(squadron.index, role, position), entry.count - cut)
            excess -= cut
    return Edited(fleet, models_title(squadron, role), edit.path)


def models_title(squadron: PricedSquadron, role: Role) -> str:
    if role == "escorts":
        return f"Escorts for {squadron.label}"
    return f"Ships of squadron {squadron.number}"


def _admiral(report: FleetReport, edit: Edit) -> Edited[Fleet]:
    vessel = entry_at(report, edit.path)
    fleet = edits.place_admiral(report.fleet, vessel.place)
    return Edited(fleet, f"The Star Admiral boards the {vessel.name}", edit.near or edit.path)


def _no_admiral(report: FleetReport, edit: Edit) -> Edited[Fleet]:
    return Edited(edits.remove_admiral(report.fleet), "The Star Admiral stands down", edit.path)


def _delete(report: FleetReport, edit: Edit) -> Edited[Fleet]:
    squadron, entry = squadron_at(report, edit.path), entry_at(report, edit.path)
    if is_whole := len(edit.path) == 1:
        fleet, what = edits.remove_squadron(report.fleet, squadron.index), squadron.label
    else:
        fleet, what = edits.remove_entry(report.fleet, entry.place), entry.name
    orphans = squadron.escorts and (is_whole or squadron.ships == (entry,))
    return Edited(fleet, f"Removed {what}{'; its escorts stay' if orphans else ''}", edit.path)


def _copy(report: FleetReport, edit: Edit) -> Edited[Fleet]:
    squadron = squadron_at(report, edit.path)
    fleet = edits.duplicate_squadron(report.fleet, squadron.index)
    return Edited(fleet, f"Copied {squadron.label}", (squadron.index + 1,))


def _rename(report: FleetReport, edit: Edit) -> Edited[Fleet]:
    squadron = squadron_at(report, edit.path)
    fleet = edits.rename_squadron(report.fleet, squadron.index, edit.text.strip())
    return Edited(fleet, f"Renamed squadron {squadron.number}", edit.path)


def _reorder(report: FleetReport, edit: Edit) -> Edited[Fleet]:
    squadron = squadron_at(report, edit.path)
    to = squadron_at(report, (squadron.index + (1 if edit.action == "down" else -1),)).index
    fleet = edits.move_squadron(report.fleet, squadron.index, to)
    return Edited(fleet, f"Moved {squadron.label} {edit.action}", (to,))


def _split(report: FleetReport, edit: Edit) -> Edited[Fleet]:
    entry = entry_at(report, edit.path)
    fleet = edits.change_one(report.fleet, entry.place, lambda each: each)
    return Edited(fleet, f"Set one {entry.name} apart", tuple(entry.place))


def _join(report: FleetReport, edit: Edit) -> Edited[Fleet]:
    fleet = edits.merge_alike(report.fleet, squadron_at(report, edit.path).index)
    return Edited(fleet, "Joined the models that are alike", edit.path)


def _move(report: FleetReport, edit: Edit) -> Edited[Fleet]:
    """The target is a role, and the number is the index of the squadron to join."""
    entry, to = entry_at(report, edit.path), squadron_at(report, (edit.number,)).index
    if (role := next((each for each in ROLES if each == edit.target), None)) is None:
        raise InputError(_STALE)
    fleet = edits.move_models(report.fleet, entry.place, to, role)
    closed_up = len(fleet.squadrons) < len(report.fleet.squadrons) and entry.place.squadron < to
    return Edited(fleet, f"Moved {entry.name}", (to - closed_up,))


def _detach(report: FleetReport, edit: Edit) -> Edited[Fleet]:
    entry = entry_at(report, edit.path)
    fleet = edits.detach(report.fleet, entry.place)
    return Edited(fleet, f"Moved {entry.name}", (entry.place.squadron + 1,))


def _replace(report: FleetReport, edit: Edit) -> Edited[Fleet]:
    """Puts another card in an entry's place, with the options that both have."""
    entry, card = entry_at(report, edit.path), listing_of(report.catalogue, edit.target).card
    found = (card.options_named(each) for each in entry.entry.options)
    kept = tuple(each[0].id for each in found if len(each) == 1)
    swapped = entry.entry.but(card=edit.target, alias=card.alias_named(edit.text), options=kept)
    fleet = edits.replace_entry(report.fleet, entry.place, swapped)
    return Edited(fleet, f"{swapped.alias or card.name} in place of {entry.name}", edit.path)


_ACTIONS: Final[dict[str, Callable[[FleetReport, Edit], Edited[Fleet]]]] = {
    "add": _add,
    "size": _size,
    "option": _option,
    "wings": _wings,
    "escorts": _models,
    "ships": _models,
    "admiral": _admiral,
    "no-admiral": _no_admiral,
    "delete": _delete,
    "copy": _copy,
    "rename": _rename,
    "up": _reorder,
    "down": _reorder,
    "split": _split,
    "join": _join,
    "move": _move,
    "detach": _detach,
    "replace": _replace,
}


def joined(report: FleetReport, other: FleetReport) -> Edited[Fleet]:
    """The fleet with another's squadrons after its own."""
    fleet = edits.add_squadrons(report.fleet, other.fleet.squadrons)
    return Edited(fleet, "Added the pasted list", (len(report.fleet.squadrons),))
