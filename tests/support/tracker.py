"""Tracked games between the example fleets, or between ships made for a test."""

from functools import cache

from fleetforge.core.context import Context
from fleetforge.reading.loading import load
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.folder import load_catalogue
from fleetforge.systems.firestorm15.play.loading import admit
from fleetforge.systems.firestorm15.play.tracker.fighting import Aim, Declared, Fire
from fleetforge.systems.firestorm15.play.tracker.tracker import Tracker
from fleetforge.systems.firestorm15.rules.report import check
from support.fleets import fleet, ship, squadron
from support.paths import ROOT

FLEETS = ROOT / "examples" / "fleets"


@cache
def _house():
    return load_catalogue(ROOT / "stat_cards")


@cache
def example(name):
    return admit(load(FLEETS / f"{name}.toml", Context(_house())).report, name)


def examples(first="terran", second="dindrenzi"):
    return [example(first), example(second)]


def tracked(*names):
    return Tracker([each.report for each in examples(*names)], seed=1)


def made_up(*sides):
    """Each side is a list of squadrons, and each squadron a list of cards.

    A card may come as (card, its entry's other keys).
    """
    faction, cards = _house().factions["terran"], {}

    def entry(card):
        card, keys = card if isinstance(card, tuple) else (card, {})
        cards[name := f"c{len(cards)}"] = card
        return ship(name, **keys)

    fleets = [fleet(*(squadron(*map(entry, each)) for each in side)) for side in sides]
    catalogue = FleetCatalogue(_house().info, [faction.but(cards=cards)])
    return Tracker([check(each, catalogue) for each in fleets], seed=1)


def named(tracker, name):
    return next(each for each in tracker.tally.pieces.values() if each.name == name)


def fire(target, *firers, gun=0, band=1, **conditions):
    weapons = [Aim(ship=each.id, gun=gun, band=band) for each in firers]
    return Fire(attacks=[Declared(target=target.id, weapons=weapons, **conditions)])


def enter(tracker, action, *entries):
    """See an action through, and give the words of each roll that was asked for."""
    tracker.begin(action)
    asked = []
    for entry in entries:
        asked.append(getattr(tracker.prompt, "text", None))
        tracker.enter(entry)
    assert tracker.prompt is None
    return asked
