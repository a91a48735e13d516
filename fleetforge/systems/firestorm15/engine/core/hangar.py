"""Whether a Flight may launch or land, and what landing does to it."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from fleetforge.systems.firestorm15.catalogue.wings import MAX_FLIGHTS, MAX_WINGS_IN_FLIGHT
from fleetforge.systems.firestorm15.engine.core.flak import lose_wings
from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Ship
from fleetforge.systems.firestorm15.engine.core.referee import Referee

AnyFlight = TypeVar("AnyFlight", bound=Flight)

MERGED = "merged"  # In place of a Loss: its Wings fly on in a Split Berth squadron's one Flight.


def room_aboard(carrier: Ship, aboard: Sequence[Flight]) -> int:
    return carrier.profile.wings - sum(flight.wings for flight in aboard)


def launch_problem(flight: Flight, carrier: Ship) -> str | None:
    if not carrier.in_play:
        return f"{carrier.name} is not on the board."
    if not carrier.can_launch:
        return f"{carrier.name} has Systems Offline and cannot launch."
    if flight.grounded:
        return f"{flight.name} landed or defended its carrier this turn, and cannot launch."
    return None


def ready_to_launch(carrier: Ship, aboard: Iterable[AnyFlight]) -> list[AnyFlight]:
    return [flight for flight in aboard if not launch_problem(flight, carrier)]


def launches_ready(carrier: Ship) -> bool:
    """Whether its Flights may activate in the turn that they launch."""
    return "quick-launch" in carrier.profile.mars


def has_split_berth(squadron: Iterable[Ship]) -> bool:
    """Whether all its Wings launch at once, as one Flight."""
    return any("split-berth" in ship.profile.mars for ship in squadron)


def merge_flights(ref: Referee, flight: Flight, others: Iterable[Flight]) -> None:
    """Those that would take it past six Wings stay aboard."""
    for other in others:
        if other.type is flight.type and flight.wings + other.wings <= MAX_WINGS_IN_FLIGHT:
            flight.wings, flight.full = flight.wings + other.wings, flight.full + other.full
            other.wings, other.lost = 0, MERGED
            ref.log("merged", piece=other.id, into=flight.id, wings=flight.wings)


def berth_problem(flight: Flight, carrier: Ship, aboard: Sequence[Flight]) -> str | None:
    if carrier.side != flight.side or not carrier.in_play:
        return "A Flight lands only on a carrier of its own fleet that is on the board."
    if "split-berth" in carrier.profile.mars:
        return "A Flight cannot land on a model with Split Berth."
    if room_aboard(carrier, aboard) < 1 or len(aboard) >= MAX_FLIGHTS:
        return f"{carrier.name} has no room for another Flight."
    return None


def take_aboard(ref: Referee, flight: Flight, carrier: Ship) -> None:
    """It rearms, and Wings for which there is no room are destroyed."""
    lose_wings(ref, flight, max(0, flight.wings - room_aboard(carrier, ref.aboard(carrier))))
    flight.carrier, flight.armed, flight.grounded = carrier.id, True, True
