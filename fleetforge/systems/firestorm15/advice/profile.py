"""What a fleet can do, in figures: firepower, torpedoes, defences, boarding and activations."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fleetforge.systems.firestorm15.catalogue.cards import Arc
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.engine.core.profiles import (
    BAND_INCHES,
    BANDS,
    WINGS,
    Gun,
    profile_of,
)
from fleetforge.systems.firestorm15.fleet.pricing import PricedFleet

ARCS = (Arc.FORE, Arc.PORT, Arc.STARBOARD, Arc.AFT)
BAND_LABELS = tuple(f'{(band - 1) * BAND_INCHES}-{band * BAND_INCHES}"' for band in BANDS)
NOTE = "Dice are summed as printed, before linking, damage and MARs."

ByBand = tuple[int, ...]
_Armed = tuple[int, Sequence[Gun]]  # So many models, each with these weapons.


@dataclass(frozen=True, slots=True)
class FleetProfile:
    """Unknown cards count for nothing but an activation."""

    name: str
    points: int
    firepower: dict[Arc, ByBand]  # Primary dice that bear on a target in each arc.
    torpedoes: ByBand  # Each ship's best arc.
    attack_runs: int
    point_defence: int
    wing_point_defence: int
    hull: int
    shields: int
    crew: int
    boarding: int
    wing_boarding: int
    models: int
    squadrons: int
    flights: int

    @property
    def activations(self) -> int:
        return self.squadrons + self.flights


class Bar(NamedTuple):
    label: str
    values: tuple[int, ...]  # One for each fleet.


class Chart(NamedTuple):
    """Bars on one scale."""

    title: str
    bars: tuple[Bar, ...]
    scale: int  # The value of a full bar; never 0.


def fleet_profile(priced: PricedFleet) -> FleetProfile:
    ships = [(each.count, profile_of(each.card)) for each in priced.known]
    primaries = [(n, [gun for gun in ship.guns if not gun.torpedo]) for n, ship in ships]
    torpedoes = [(n, [gun for gun in ship.guns if gun.torpedo]) for n, ship in ships]
    wings = _wings(priced)
    return FleetProfile(
        name=priced.fleet.title,
        points=priced.points,
        firepower={arc: _dice(primaries, [arc]) for arc in ARCS},
        torpedoes=_dice(torpedoes, ARCS),
        attack_runs=sum(n * WINGS[kind].torpedo for kind, n in wings.items()),
        point_defence=sum(n * ship.pd for n, ship in ships),
        wing_point_defence=sum(n * WINGS[kind].pd for kind, n in wings.items()),
        hull=sum(n * ship.hp for n, ship in ships),
        shields=sum(n * ship.shield for n, ship in ships),
        crew=sum(n * ship.cp for n, ship in ships),
        boarding=sum(n * ship.ap for n, ship in ships),
        wing_boarding=sum(n * WINGS[kind].ap for kind, n in wings.items()),
        models=sum(each.count for each in priced.entries),
        squadrons=len(priced.squadrons),
        flights=sum(_flights(priced)),
    )


def _wings(priced: PricedFleet) -> Counter[WingType]:
    wings: Counter[WingType] = Counter()
    for each in priced.known:
        for flight in each.entry.flights:
            wings[flight.type] += flight.wings * each.count
    return wings


def _flights(priced: PricedFleet) -> Iterable[int]:
    for squadron in priced.squadrons:
        flights = sum(len(each.entry.flights) * each.count for each in squadron.known)
        as_one = any(each.card.has_mar("split-berth") for each in squadron.known)
        yield min(flights, 1) if as_one else flights


def _dice(ships: Sequence[_Armed], arcs: Sequence[Arc]) -> ByBand:
    """At each band, the dice of every model in the best for it of these arcs."""

    def best(guns: Sequence[Gun], band: int) -> int:
        return max(sum(gun.dice[band - 1] for gun in guns if _bears(gun, arc)) for arc in arcs)

    return tuple(sum(n * best(guns, band) for n, guns in ships) for band in BANDS)


def _bears(gun: Gun, arc: Arc) -> bool:
    abeam = arc in (Arc.PORT, Arc.STARBOARD)
    return gun.arc in (arc, Arc.ALL) or (abeam and gun.arc is Arc.PORT_STARBOARD)


def charts(*profiles: FleetProfile) -> list[Chart]:
    """One fleet, or several side by side, as bars that any screen or page can draw."""

    def bar(label: str, field: str) -> Bar:
        return Bar(label, tuple(getattr(each, field) for each in profiles))

    torpedoes = _by_band([each.torpedoes for each in profiles], "Torpedoes ")
    return [
        *_firepower(profiles),
        _chart(
            "Torpedoes against Point Defence",
            *torpedoes,
            bar("Attack runs", "attack_runs"),
            bar("Ships' PD", "point_defence"),
            bar("Wings' PD", "wing_point_defence"),
        ),
        _chart("Hull", bar("Hull Points", "hull"), bar("Shields", "shields")),
        _chart(
            "Boarding",
            bar("Assault Points", "boarding"),
            bar("Assaulter Wings", "wing_boarding"),
            bar("Crew Points", "crew"),
        ),
        _chart("Activations", bar("Squadrons", "squadrons"), bar("Flights", "flights")),
    ]


def _firepower(profiles: Sequence[FleetProfile]) -> list[Chart]:
    """All arcs share a scale; Port and Starboard share a chart unless they differ."""
    titles = {arc: titled(arc) for arc in ARCS}
    if all(each.firepower[Arc.PORT] == each.firepower[Arc.STARBOARD] for each in profiles):
        titles[Arc.PORT] = "each side"
        del titles[Arc.STARBOARD]
    found = [
        _chart(f"Firepower, {title.lower()}", *_by_band([p.firepower[arc] for p in profiles]))
        for arc, title in titles.items()
    ]
    return [each._replace(scale=max(chart.scale for chart in found)) for each in found]


def _by_band(dice: Sequence[ByBand], prefix: str = "") -> list[Bar]:
    return [
        Bar(prefix + label, tuple(each[band] for each in dice))
        for band, label in enumerate(BAND_LABELS)
    ]


def _chart(title: str, *bars: Bar) -> Chart:
    return Chart(title, bars, max([1, *(value for bar in bars for value in bar.values)]))
