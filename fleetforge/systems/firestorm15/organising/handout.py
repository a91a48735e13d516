"""One page for players who install nothing: the limits, the costs, and a template to type into."""

from typing import NamedTuple

from fleetforge.core.figures import WORDS, Figures
from fleetforge.core.stored_list import STARTER
from fleetforge.exports.pages import render
from fleetforge.files.words import listed
from fleetforge.systems.firestorm15.catalogue.cards import Card, Option, OptionGroup
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.designations import Designation
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.catalogue.wings import (
    MAX_FLIGHTS,
    MAX_WINGS_IN_FLIGHT,
    WING_COST,
)
from fleetforge.systems.firestorm15.event import FleetEvent, admitted
from fleetforge.systems.firestorm15.exports.table_aids import terms_of_play
from fleetforge.systems.firestorm15.fleet.model import Entry, Fleet, GameType, Squadron
from fleetforge.systems.firestorm15.organising.template import typing_template
from fleetforge.systems.firestorm15.rules.limits import Cap, allied_ids
from fleetforge.systems.firestorm15.rules.report import FleetReport, check

# Past this many cards, the options move to a fold of their own, so that the page stays legible.
_MOST_CARDS_IN_FULL = 30


class HandoutShip(NamedTuple):
    card: Card
    options: str
    boxed: int | None  # How many the starter box holds, in a starter game.
    unconfirmed: bool


class FleetList(NamedTuple):
    faction: Faction
    ships: list[HandoutShip]
    caps: dict[str, int]
    allies: str


def handout_html(event: FleetEvent, catalogue: FleetCatalogue) -> str:
    """The event must be bound to the catalogue."""
    factions = admitted(event, catalogue)
    cards = [card for each in factions for card in _cards_on_offer(each, event).values()]
    samplers = [_sampler(each, event, catalogue) for each in factions]
    fleets = [_fleet_list(each, event) for each in samplers]
    figures = {catalogue.figures_of(card) for card in cards}
    return render(
        "fleetforge.systems.firestorm15.exports",
        "handout.html.j2",
        event=event,
        catalogue=catalogue,
        figures=listed(words for kind, words in WORDS.items() if kind in figures),
        rules=_rules(event, catalogue, samplers),
        pools=list(dict.fromkeys(cap.label for cap in _caps_in_order(samplers))),
        fleets=fleets,
        is_crowded=len(cards) > _MOST_CARDS_IN_FULL,
        to_type=typing_template(event, catalogue),
    )


def _sampler(faction: Faction, event: FleetEvent, catalogue: FleetCatalogue) -> FleetReport:
    """One of every ship open to the faction: its report holds the caps that lists will meet."""
    open_to = [faction, *_allies(faction, event, catalogue)]
    cards = [key for each in open_to for key in _cards_on_offer(each, event)]
    squadrons = tuple(Squadron(ships=(Entry(card=key),)) for key in cards)
    fleet = Fleet(game=event.game, mfv=event.mfv, faction=faction.id, squadrons=squadrons)
    return check(fleet, catalogue, event)


def _allies(faction: Faction, event: FleetEvent, catalogue: FleetCatalogue) -> list[Faction]:
    allied = allied_ids(faction) if event.game is GameType.TOURNAMENT else ()
    return [each for each in admitted(event, catalogue) if each.id in allied]


def _caps_in_order(samplers: list[FleetReport]) -> list[Cap]:
    order = {each.value: n for n, each in enumerate(Designation)}
    caps = [cap for each in samplers for cap in each.caps if cap.pool != "points"]
    return sorted(caps, key=lambda cap: order.get(cap.pool, len(order) + (cap.pool == "allies")))


def _cards_on_offer(faction: Faction, event: FleetEvent) -> dict[str, Card]:
    return {
        key: card
        for key, card in faction.cards.items()
        if key not in event.banned and (event.mfv != STARTER or key in faction.starter)
    }


def _fleet_list(sampler: FleetReport, event: FleetEvent) -> FleetList:
    faction, catalogue = sampler.priced.faction, sampler.catalogue
    assert faction is not None
    ships = [
        HandoutShip(
            card,
            "; ".join(_group(each) for each in card.option_groups if each.options),
            faction.starter.get(key) if sampler.is_starter else None,
            event.require_printed and catalogue.figures_of(card) is not Figures.PRINTED,
        )
        for key, card in _cards_on_offer(faction, event).items()
    ]
    allies = listed(each.name for each in _allies(faction, event, catalogue))
    caps = {cap.label: cap.allowed for cap in sampler.caps if allies or cap.pool != "allies"}
    return FleetList(faction, ships, caps, allies if caps else "")


def _group(group: OptionGroup) -> str:
    limits = group.pick is not None and group.pick < sum(each.max for each in group.options)
    options = ", ".join(_option(each, group.pick) for each in group.options)
    return f"pick {group.pick}: {options}" if limits else options


def _option(option: Option, pick: int | None) -> str:
    most = min(option.max, pick or option.max)
    return f"{option.name} {option.cost}" + (f" (×{most})" if most > 1 else "")


def _rules(event: FleetEvent, catalogue: FleetCatalogue, samplers: list[FleetReport]) -> list[str]:
    banned = listed(catalogue.cards[each].card.name for each in event.banned)
    invited = listed(catalogue.factions[each].name for each in event.factions)
    play = terms_of_play(event.play) if event.play else ""
    rules = [
        "Take only the models of your faction's starter box."
        if event.mfv == STARTER
        else f"Spend at most {event.mfv} points.",
        invited and f"The factions admitted are {invited}.",
        banned and f"Banned: {banned}.",
        any(each.minimums for each in samplers)
        and "Take at least one Small, one Medium and one Large or Massive squadron of your own "
        "faction. Escorts do not count.",
        f"You {'must' if event.require_admiral else 'may'} put the Star Admiral, at no cost, "
        "on one Large or Massive Capital ship.",
        event.game is GameType.TOURNAMENT and "Take ships of your own faction and its allies only.",
        "A squadron is of one class, except that a faction's ordinary, Heavy, Light and Variant "
        "Cruisers may mix. Escorts attach to one Large or Massive ship.",
        f"A Wing costs {WING_COST} and is a Fighter, Bomber, Interceptor or Assaulter. A ship "
        f"carries at most {MAX_FLIGHTS} Flights, each of up to {MAX_WINGS_IN_FLIGHT} of one type.",
        event.require_printed
        and "Only printed figures are admitted: a ship marked † has yet to be confirmed.",
        play and f"Games are played with {play}.",
    ]
    return [each for each in rules if each]
