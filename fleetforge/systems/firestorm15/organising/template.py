"""The handout's template: a short list, legal at the event if one can be, to type over."""

from collections.abc import Iterator

from fleetforge.files.text import printable
from fleetforge.files.words import times
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.event import FleetEvent, admitted
from fleetforge.systems.firestorm15.fleet.describing import flight_names, option_names
from fleetforge.systems.firestorm15.fleet.model import Entry, Fleet, Flight, Squadron
from fleetforge.systems.firestorm15.fleet.pricing import AnyEntry
from fleetforge.systems.firestorm15.rules.limits import SIZE_BRACKETS
from fleetforge.systems.firestorm15.rules.models import can_carry_admiral
from fleetforge.systems.firestorm15.rules.report import FleetReport, check

# What a list breaks only because it is not finished, and what no choice of ships can mend.
_UNFINISHED = ("minimum.", "event.admiral", "event.printed")


def typing_template(event: FleetEvent, catalogue: FleetCatalogue) -> str:
    example = example_list(event, catalogue)
    faction = example.priced.faction
    lines = [
        "Player:",
        "Fleet:",
        f"Faction: {faction.name if faction else ''}",
        "// One squadron a line. Type over this example.",
        *map(_line, example.priced.entries),
    ]
    return "".join(f"{printable(each)}\n" for each in lines)


def example_list(event: FleetEvent, catalogue: FleetCatalogue) -> FleetReport:
    """That of the first faction for which a legal one is found."""
    best = check(Fleet(game=event.game, mfv=event.mfv), catalogue, event)
    for faction in admitted(event, catalogue):
        example = _example_for(faction, event, catalogue)
        if example.legal:
            return example
        best = max(best, example, key=lambda each: len(each.fleet.squadrons))
    return best


def _example_for(faction: Faction, event: FleetEvent, catalogue: FleetCatalogue) -> FleetReport:
    """A squadron of each size, and then whatever fits of the things that need showing."""
    fleet = Fleet(game=event.game, mfv=event.mfv, faction=faction.id)

    def first_allowed(tries: Iterator[tuple[Squadron, ...]]) -> Fleet:
        for squadrons in tries:
            report = check(fleet.but(squadrons=squadrons), catalogue, event)
            if all(each.rule.startswith(_UNFINISHED) for each in report.errors):
                return report.fleet
        return fleet

    for size in reversed(SIZE_BRACKETS):
        added = (each for each, of in _smallest_squadrons(faction) if of is size)
        fleet = first_allowed((*fleet.squadrons, each) for each in added)
    for refit in (_with_wings, _with_an_option, _with_escorts) if fleet.squadrons else ():
        first, *rest = fleet.squadrons
        fleet = first_allowed((each, *rest) for each in refit(first, faction))
    return check(fleet, catalogue, event)


def _smallest_squadrons(faction: Faction) -> Iterator[tuple[Squadron, str]]:
    """Warships first, carriers first of all, and then the cheapest."""
    cards = sorted(
        faction.cards.items(),
        key=lambda item: (
            not can_carry_admiral(item[1]),
            not (item[1].weapons and item[1].stats.mv),
            not (item[1].is_large and item[1].stats.wings),
            item[1].cost,
        ),
    )
    for key, card in cards:
        admiral = can_carry_admiral(card) and card.squadron.min == 1
        entry = Entry(card=key, count=card.squadron.min, admiral=admiral)
        yield Squadron(ships=(entry,)), card.model_size.bracket


def _with_wings(squadron: Squadron, _faction: Faction) -> Iterator[Squadron]:
    flights = (Flight(type=WingType.BOMBER, wings=2), Flight(type=WingType.FIGHTER, wings=2))
    for taken in (flights, flights[:1]):
        yield squadron.but(ships=(squadron.ships[0].but(flights=taken),))


def _with_an_option(squadron: Squadron, faction: Faction) -> Iterator[Squadron]:
    for option in faction.cards[squadron.ships[0].card].options:
        yield squadron.but(ships=(squadron.ships[0].but(options=(option.id,)),))


def _with_escorts(squadron: Squadron, faction: Faction) -> Iterator[Squadron]:
    for key, card in faction.cards.items():
        if card.is_escort:
            yield squadron.but(escorts=(Entry(card=key, count=card.squadron.min),))


def _line(entry: AnyEntry) -> str:
    """Escorts get a line of their own, which keeps every line short enough not to wrap."""
    admiral = ["Admiral"] if entry.entry.admiral else []
    parts = [times(entry.count, entry.name), *admiral, *option_names(entry), *flight_names(entry)]
    return ("  " if entry.place.role == "escorts" else "") + ", ".join(parts)
