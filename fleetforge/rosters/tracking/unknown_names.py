"""The names in a tracking table that no card has, and that would silently track nothing."""

from collections.abc import Iterable, Iterator

from fleetforge.files.words import did_you_mean, fold
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.sheets import card
from fleetforge.rosters.tracking_sums import compared, summands
from fleetforge.rosters.tracking_table import BUILT_IN, ModelRule, TrackingTable


def unknown_names(table: TrackingTable, catalogue: RosterCatalogue) -> Iterator[tuple[str, str]]:
    """Each such name's path of keys, and what is wrong with it."""
    sheets = [card(catalogue, each) for each in catalogue.index]
    stats = {stat.label for sheet in sheets for stat in sheet.stats}
    columns = {name for sheet in sheets for each in sheet.tables for name in each.heading}
    parts = stats | columns | set(_option_kinds(catalogue))
    for kind, rule in table.models.items():
        place, counters = f"tracking.models.{kind}", {*table.model(kind).counters, *BUILT_IN}
        if rule.has:
            yield from _unknown(f"{place}.has", rule.has, stats, "stat")
        for key, counter in rule.counters.items():
            if counter.each:
                what = "stat, column or kind of option"
                yield from _unknown(f"{place}.counters.{key}.each", counter.each, parts, what)
        for key, amount in _sums(rule):
            for each in summands(amount):
                if not (each.is_number or each.name in counters):
                    yield from _unknown(f"{place}.{key}", each.name, stats, "stat", counters)


def _unknown(
    place: str, name: str, known: set[str], what: str, others: Iterable[str] = ()
) -> Iterator[tuple[str, str]]:
    if fold(name) not in map(fold, known):
        hint = did_you_mean(name, sorted({*known, *others}), 1)
        yield place, f'no card has the {what} "{name}", so it tracks nothing.{hint}'


def _option_kinds(catalogue: RosterCatalogue) -> Iterator[str]:
    for each in catalogue.index:
        for option in catalogue.offering_of(each).offers:
            for offering in (option, *option.offers):
                yield from (offering.role, *offering.categories)


def _sums(rule: ModelRule) -> Iterator[tuple[str, int | str]]:
    """Every sum that a kind of model states itself, with the key that it stands under."""
    yield from (("shows", each) for each in rule.shows.values())
    for key, counter in rule.counters.items():
        amounts = (counter.full, counter.start, counter.most)
        yield from ((f"counters.{key}", each) for each in amounts if each is not None)
    for status in rule.statuses:
        left, _, right = compared(status.when)
        yield from (("statuses", each) for each in (left, right, *status.most.values()))
    for action in rule.actions:
        yield from (("actions", each) for each in (*action.spend.values(), *action.gain.values()))
