"""An unknown card or option is most often a slip of the keys, and should not have to go."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from fleetforge.files.words import closest, fold
from fleetforge.systems.firestorm15.catalogue.cards import Card, Option
from fleetforge.systems.firestorm15.fleet.edits import replace_entry
from fleetforge.systems.firestorm15.fleet.model import Fleet
from fleetforge.systems.firestorm15.fleet.pricing import AnyEntry, PricedEntry, find_option
from fleetforge.systems.firestorm15.rules.report import FleetReport

_MOST_SLIPS = 8  # With more, the list was made for another catalogue.
_LIKENESS = 0.8
_LONGEST_NAME = 80


class Respelling(NamedTuple):
    fleet: Fleet
    steps: tuple[str, ...]


def respelt(report: FleetReport) -> Respelling | None:
    """The list with each name put right that is plainly one card's or option's."""
    slips = [
        each
        for each in report.priced.entries
        if not isinstance(each, PricedEntry) or each.unknown_options
    ]
    if len(slips) > _MOST_SLIPS:
        return None
    fleet, steps = report.fleet, []
    for priced in slips:
        entry = priced.entry
        if not (meant := _card_meant(priced, report)):
            continue
        card_id, card = meant
        if isinstance(priced, PricedEntry):
            alias = priced.alias
        else:
            spelt = closest(entry.card, (card.name, *card.aliases), most=1)
            alias = card.alias_named(next(iter(spelt), None))
            steps.append(f'Change "{entry.card}" to {alias or card.name}')
        options = {name: _option_meant(name, card) for name in entry.options}
        steps += (f'Change "{name}" to {each.name}' for name, each in options.items() if each)
        ids = tuple(each.id if (each := options[name]) else name for name in entry.options)
        fleet = replace_entry(
            fleet, priced.place, entry.but(card=card_id, alias=alias, options=ids)
        )
    return Respelling(fleet, tuple(dict.fromkeys(steps))) if steps else None


def _card_meant(priced: AnyEntry, report: FleetReport) -> tuple[str, Card] | None:
    if isinstance(priced, PricedEntry):
        return priced.listing.id, priced.listing.card
    cards = report.catalogue.cards
    near = _nearest(priced.name, {k: (k, v.card.name, *v.card.aliases) for k, v in cards.items()})
    near = [each for each in near if cards[each].faction is report.core_fleet] or near
    return (near[0], cards[near[0]].card) if len(near) == 1 else None


def _option_meant(name: str, card: Card) -> Option | None:
    """None for a name that is right already, too."""
    if card.options_named(name):
        return None
    near = _nearest(name, {each.id: (each.id, each.name, *each.aliases) for each in card.options})
    return find_option(card, near[0]) if len(near) == 1 else None


def _nearest(name: str, names_by_id: dict[str, tuple[str, ...]]) -> list[str]:
    """The ids that tie for the nearest name, if that is near enough."""
    matcher = SequenceMatcher(b=fold(name[:_LONGEST_NAME]))
    likeness = {key: _likeness(matcher, names) for key, names in names_by_id.items()}
    best = max([_LIKENESS, *likeness.values()])
    return [key for key, each in likeness.items() if each == best]


def _likeness(matcher: "SequenceMatcher[str]", names: Iterable[str]) -> float:
    best = 0.0
    for name in names:
        matcher.set_seq1(fold(name))
        if (letters := matcher.quick_ratio()) >= _LIKENESS:
            # Two letters swapped are a slip even in a name too short to score well.
            best = max(best, matcher.ratio(), _LIKENESS if letters == 1 else 0)
    return best
