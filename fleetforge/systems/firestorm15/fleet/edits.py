"""Every change that a player can make to a fleet. Each gives a new Fleet and judges nothing.

Cards and options are compared as written, so edit a fleet that has ids (`pricing.with_ids`).
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.fleet.model import (
    MAX_COUNT,
    ROLES,
    Entry,
    Fleet,
    Flight,
    Role,
    Squadron,
)
from fleetforge.systems.firestorm15.fleet.pricing import Place

Item = TypeVar("Item")
Change = Callable[[Entry], Entry]


def entry_at(fleet: Fleet, place: Place) -> Entry:
    return fleet.squadrons[place.squadron].members(place.role)[place.position]


def places(fleet: Fleet) -> list[Place]:
    return [
        Place(index, role, position)
        for index, squadron in enumerate(fleet.squadrons)
        for role in ROLES
        for position in range(len(squadron.members(role)))
    ]


def add_squadron(fleet: Fleet, *ships: Entry, at: int | None = None) -> Fleet:
    index = len(fleet.squadrons) if at is None else at
    return _with_squadrons(fleet, _spliced(fleet.squadrons, index, 0, Squadron(ships=ships)))


def add_squadrons(fleet: Fleet, squadrons: Iterable[Squadron]) -> Fleet:
    """Those of another list, without its Star Admiral if this fleet has one."""
    if any(entry.admiral for entry in fleet.entries()):
        squadrons = map(_without_admiral, squadrons)
    return _with_squadrons(fleet, (*fleet.squadrons, *squadrons))


def remove_squadron(fleet: Fleet, index: int) -> Fleet:
    """Its escorts stay, unattached."""
    return _with_members(fleet, index, "ships", ())


def move_squadron(fleet: Fleet, index: int, to: int) -> Fleet:
    others = _spliced(fleet.squadrons, index, 1)
    return _with_squadrons(fleet, _spliced(others, max(0, to), 0, fleet.squadrons[index]))


def rename_squadron(fleet: Fleet, index: int, name: str) -> Fleet:
    return _replaced(fleet, index, fleet.squadrons[index].but(name=name or None))


def duplicate_squadron(fleet: Fleet, index: int) -> Fleet:
    """The copy follows the original, without its name or the Star Admiral."""
    original = fleet.squadrons[index]
    return _replaced(fleet, index, original, _without_admiral(original).but(name=None))


def add_models(fleet: Fleet, index: int, role: Role, entry: Entry) -> Fleet:
    """Mixes a card into a squadron, or attaches escorts to it."""
    members = fleet.squadrons[index].members(role)
    return _with_members(fleet, index, role, _joined(members, entry))


def set_count(fleet: Fleet, place: Place, count: int) -> Fleet:
    """Zero removes the entry. Further models of the Admiral's vessel sail without an Admiral."""
    entry = entry_at(fleet, place)
    if count > MAX_COUNT:
        raise InputError(f"An entry holds at most {MAX_COUNT} models.")
    if entry.admiral and count > entry.count:
        more = entry.but(count=count - entry.count, admiral=False)
        return add_models(fleet, place.squadron, place.role, more)
    return replace_entry(fleet, place, *([entry.but(count=count)] if count > 0 else []))


def remove_entry(fleet: Fleet, place: Place) -> Fleet:
    return replace_entry(fleet, place)


def replace_entry(fleet: Fleet, place: Place, *entries: Entry) -> Fleet:
    """A squadron left without ships goes; its escorts stay, unattached."""
    members = fleet.squadrons[place.squadron].members(place.role)
    changed = _spliced(members, place.position, 1, *entries)
    return _with_members(fleet, place.squadron, place.role, changed)


def change_one(fleet: Fleet, place: Place, change: Change) -> Fleet:
    """Changes one model of an entry, which keeps the place; the others follow it."""
    entry = entry_at(fleet, place)
    rest = [entry.but(count=entry.count - 1)] if entry.count > 1 else []
    return replace_entry(fleet, place, change(entry.but(count=1)), *rest)


def merge_alike(fleet: Fleet, index: int) -> Fleet:
    """Joins a squadron's entries that differ in nothing but their count."""
    squadron = fleet.squadrons[index]
    merged = {role: _merged(squadron.members(role)) for role in ROLES}
    return _replaced(fleet, index, squadron.but(**merged))


def with_option(entry: Entry, option: str, times: int) -> Entry:
    """The entry with an option taken so many times by each model."""
    at = entry.options.index(option) if option in entry.options else len(entry.options)
    others = [each for each in entry.options if each != option]
    return entry.but(options=_spliced(others, at, 0, *[option] * times))


def with_wings(entry: Entry, position: int, kind: WingType, wings: int) -> Entry:
    """Sets the Flight at `position`; one past the last adds a Flight, and no Wings remove it."""
    old = entry.flights[position] if position < len(entry.flights) else Flight(type=kind, wings=1)
    new = [old.but(type=kind, wings=min(wings, MAX_COUNT))] if wings > 0 else []
    return entry.but(flights=_spliced(entry.flights, position, 1, *new))


def move_models(fleet: Fleet, place: Place, to: int, role: Role, count: int | None = None) -> Fleet:
    """Moves an entry, or `count` of its models, to the ships or escorts of squadron `to`."""
    entry = entry_at(fleet, place)
    moving = min(count or entry.count, entry.count)
    if (to, role) == (place.squadron, place.role):
        return fleet
    arrived = add_models(fleet, to, role, entry.but(count=moving))
    return set_count(arrived, place, entry.count - moving)


def detach(fleet: Fleet, place: Place) -> Fleet:
    """An entry leaves to form a squadron of its own, just after the one that it was in."""
    if place.role == "ships" and len(fleet.squadrons[place.squadron].ships) == 1:
        return fleet
    return add_squadron(remove_entry(fleet, place), entry_at(fleet, place), at=place.squadron + 1)


def place_admiral(fleet: Fleet, place: Place) -> Fleet:
    """Puts the Star Admiral on one model, and off every other."""
    return change_one(remove_admiral(fleet), place, lambda entry: entry.but(admiral=True))


def remove_admiral(fleet: Fleet) -> Fleet:
    return fleet.but(squadrons=tuple(map(_without_admiral, fleet.squadrons)))


def _without_admiral(squadron: Squadron) -> Squadron:
    def relieved(entries: Iterable[Entry]) -> tuple[Entry, ...]:
        return tuple(each.but(admiral=False) if each.admiral else each for each in entries)

    return squadron.but(ships=relieved(squadron.ships), escorts=relieved(squadron.escorts))


def _are_alike(one: Entry, other: Entry) -> bool:
    def kind(entry: Entry) -> Entry:
        return entry.but(count=1, options=tuple(sorted(entry.options)))

    return one.card == other.card and kind(one) == kind(other)


def _joined(members: Sequence[Entry], entry: Entry) -> tuple[Entry, ...]:
    for position, each in enumerate(members):
        if _are_alike(each, entry) and each.count + entry.count <= MAX_COUNT:
            return _spliced(members, position, 1, each.but(count=each.count + entry.count))
    return (*members, entry)


def _merged(members: Sequence[Entry]) -> tuple[Entry, ...]:
    merged: tuple[Entry, ...] = ()
    for entry in members:
        merged = _joined(merged, entry)
    return merged


def _with_members(fleet: Fleet, index: int, role: Role, members: tuple[Entry, ...]) -> Fleet:
    squadron = fleet.squadrons[index].but(**{role: members})
    if squadron.ships:
        return _replaced(fleet, index, squadron)
    orphans = [Squadron(ships=squadron.escorts)] if squadron.escorts else []
    return _replaced(fleet, index, *orphans)


def _replaced(fleet: Fleet, index: int, *squadrons: Squadron) -> Fleet:
    return _with_squadrons(fleet, _spliced(fleet.squadrons, index, 1, *squadrons))


def _with_squadrons(fleet: Fleet, squadrons: tuple[Squadron, ...]) -> Fleet:
    # The stated total was that of the list before the edit.
    edited = fleet.but(squadrons=squadrons, points=None)
    if sum(entry.count for entry in edited.entries()) > limits.MODELS_IN_FLEET:
        raise InputError(f"A fleet holds at most {limits.MODELS_IN_FLEET:,} models.")
    return edited


def _spliced(items: Sequence[Item], at: int, dropped: int, *new: Item) -> tuple[Item, ...]:
    return (*items[:at], *new, *items[at + dropped :])
