"""What the counting dialogs count: a model's options and Wings, a squadron's ships and escorts."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from fleetforge.app.offers import at_home, in_order
from fleetforge.systems.firestorm15.catalogue.catalogue import Listing
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.catalogue.wings import (
    MAX_FLIGHTS,
    MAX_WINGS_IN_FLIGHT,
    WING_COST,
    WingType,
)
from fleetforge.systems.firestorm15.catalogue.wording import group_heading, option_effects
from fleetforge.systems.firestorm15.fleet import edits
from fleetforge.systems.firestorm15.fleet.model import Entry, Fleet, Role
from fleetforge.systems.firestorm15.fleet.pricing import Place, PricedEntry
from fleetforge.systems.firestorm15.rules.report import FleetReport
from fleetforge.systems.firestorm15.rules.squadrons import can_share_squadron


class Choice(NamedTuple):
    """A row with a number that goes up and down."""

    label: str
    remark: str
    cost: int
    number: int
    recount: Callable[[int], Fleet]
    most: int  # Where the space bar comes round to nothing; the other keys may go past it.
    first: int = 1  # Where it starts from nothing.


Choices = Callable[[FleetReport], Iterator[Choice | str]]
"""The rows for a draft of the fleet. A plain string is a heading."""


def option_steps(place: Place, report: FleetReport) -> Iterator[Choice | str]:
    priced = report.priced.at(place)
    taken = priced.entry.options

    def recount(option: str, times: int) -> Fleet:
        return edits.replace_entry(
            report.fleet, place, edits.with_option(priced.entry, option, times)
        )

    if isinstance(priced, PricedEntry):
        card = priced.listing.card
        for group in card.option_groups:
            yield group_heading(group)
            for each in group.options:
                effects, change = option_effects(each, card), partial(recount, each.id)
                yield Choice(each.name, effects, each.cost, taken.count(each.id), change, each.max)
    if unknown := priced.unknown_options if isinstance(priced, PricedEntry) else taken:
        yield "Not on this card"
        for name in dict.fromkeys(unknown):
            yield Choice(name, "", 0, taken.count(name), partial(recount, name), 0)


def wing_steps(place: Place, report: FleetReport) -> Iterator[Choice | str]:
    priced = report.priced.at(place)
    flights = priced.entry.flights
    room = priced.card.stats.wings if isinstance(priced, PricedEntry) else 0
    aboard = sum(each.wings for each in flights)

    def recount(position: int, kind: WingType, wings: int) -> Fleet:
        entry = edits.with_wings(priced.entry, position, kind, wings)
        return edits.replace_entry(report.fleet, place, entry)

    yield f"{aboard} of {room} Wings aboard, in {len(flights)} of {MAX_FLIGHTS} Flights"
    for kind in WingType:
        held = [(n, each.wings) for n, each in enumerate(flights) if each.type is kind]
        spare = [(len(flights), 0)] if not held or len(flights) < MAX_FLIGHTS else []
        for nth, (position, wings) in enumerate(held + spare):
            remark = "another Flight" if nth else ""
            most = min(MAX_WINGS_IN_FLIGHT, room - aboard + wings)
            change = partial(recount, position, kind)
            yield Choice(f"{titled(kind)}s", remark, WING_COST, wings, change, most)


def escort_cards(report: FleetReport) -> list[Listing]:
    escorts = [each for each in report.catalogue.cards.values() if each.card.is_escort]
    return in_order(report, at_home(report, escorts) or escorts)


def mixable_cards(report: FleetReport, index: int) -> list[Listing]:
    ships = report.priced.squadrons[index].ships
    first = next((each.listing for each in ships if isinstance(each, PricedEntry)), None)
    cards = report.catalogue.cards.values()
    return in_order(report, (x for x in cards if first and can_share_squadron([first, x])))


def model_steps(
    index: int, role: Role, cards: list[Listing], report: FleetReport
) -> Iterator[Choice | str]:
    members = report.fleet.squadrons[index].members(role)
    for listing in cards:
        card = listing.card
        side = "" if listing.faction is report.priced.faction else f"{listing.faction.name} "
        remark = f"{side}{card.type_label}, squadron {card.squadron.label}"
        count = sum(each.count for each in members if each.card == listing.id)
        change = partial(_recounted, report.fleet, index, role, listing.id)
        first = 1 if members else card.squadron.min
        yield Choice(card.name, remark, card.cost, count, change, card.squadron.max, first)


def _recounted(fleet: Fleet, index: int, role: Role, card: str, count: int) -> Fleet:
    members = fleet.squadrons[index].members(role)
    excess = sum(each.count for each in members if each.card == card) - count
    if excess < 0:
        return edits.add_models(fleet, index, role, Entry(card=card, count=-excess))
    if role == "ships":  # The squadron must outlast the dialog.
        excess = min(excess, sum(each.count for each in members) - 1)
    for position, entry in reversed(list(enumerate(members))):
        if entry.card == card and (cut := min(excess, entry.count)):
            fleet = edits.set_count(fleet, Place(index, role, position), entry.count - cut)
            excess -= cut
    return fleet
