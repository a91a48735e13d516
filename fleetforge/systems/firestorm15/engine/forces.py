"""A fleet as a game takes it in: profiles in squadrons, with no catalogue behind them."""

from dataclasses import dataclass

from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.engine.core.profiles import Profile, profile_of
from fleetforge.systems.firestorm15.fleet.pricing import PricedEntry, PricedSquadron
from fleetforge.systems.firestorm15.rules.report import FleetReport


@dataclass(frozen=True, slots=True)
class Hull:
    """One model of a list."""

    profile: Profile
    command_distance: int = 6
    admiral: bool = False
    flights: tuple[tuple[WingType, int], ...] = ()


@dataclass(frozen=True, slots=True)
class Formation:
    """One squadron of a list, with its Escort Squadron."""

    name: str
    ships: tuple[Hull, ...]
    escorts: tuple[Hull, ...] = ()
    points: int = 0  # As paid, Wings included.


@dataclass(frozen=True, slots=True)
class Force:
    """One side's fleet. It is immutable, so any number of games may share it."""

    name: str
    mfv: int
    squadrons: tuple[Formation, ...]
    tactics_bonus: int = 0
    faction: str = ""

    @property
    def hulls(self) -> list[Hull]:
        return [hull for each in self.squadrons for hull in (*each.ships, *each.escorts)]

    @property
    def points(self) -> int:
        return sum(each.points for each in self.squadrons)


def force_of(report: FleetReport) -> Force:
    """The models of a checked list, legal or not. Cards that are unknown cannot come."""
    core, known = report.core_fleet, report.priced.known
    core = core or (known[0].listing.faction if known else None)
    return Force(
        name=report.fleet.name or report.fleet.player or report.fleet.title,
        mfv=report.mfv if isinstance(report.mfv, int) else max(1, report.points),
        squadrons=tuple(_formation(each) for each in report.priced.squadrons if each.known),
        tactics_bonus=core.tactics_bonus if core else 0,
        faction=core.name if core else "",
    )


def _formation(squadron: PricedSquadron) -> Formation:
    def hulls(role: str) -> tuple[Hull, ...]:
        entries = [each for each in squadron.known if each.place.role == role]
        return tuple(hull for each in entries for hull in [_hull(each)] * each.count)

    return Formation(squadron.label, hulls("ships"), hulls("escorts"), squadron.points)


def _hull(priced: PricedEntry) -> Hull:
    cost = priced.listing.card.cost + sum(option.cost for option in priced.options)
    return Hull(
        profile_of(priced.card, max(0, cost)),
        priced.listing.faction.command_distance,
        priced.entry.admiral,
        tuple((flight.type, flight.wings) for flight in priced.entry.flights),
    )
