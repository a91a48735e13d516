"""The least that a legal list can hold, or the limits that leave no list legal."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations_with_replacement, islice
from typing import NamedTuple

from fleetforge.files.words import listed
from fleetforge.systems.firestorm15.advice.search.edits import with_option
from fleetforge.systems.firestorm15.advice.search.remedies import can_command, options_of
from fleetforge.systems.firestorm15.advice.search.search_space import (
    OVER_MFV,
    Fit,
    Formation,
    Layout,
    Limit,
    Model,
    SearchSpace,
    excesses,
)
from fleetforge.systems.firestorm15.catalogue.designations import Size
from fleetforge.systems.firestorm15.rules.report import check

NO_LEGAL_LIST = "No legal list exists"
_MOST_MIXES = 2_000
_MOST_REASONS = 4
_BARRED_AS = {
    "event.banned": "is banned",
    "event.faction": "is of a faction that the event does not admit",
    "event.printed": "is not on printed figures",
}


class Demand(NamedTuple):
    label: str
    met_by: Callable[[Model], bool]


def foundation(space: SearchSpace) -> tuple[Layout | None, tuple[str, ...]]:
    """The smallest legal fleet, or else the reasons why there is none."""
    report = space.report
    errors = check(report.fleet.but(squadrons=()), report.catalogue, report.event).errors
    if stuck := [e.message for e in errors if e.rule not in ("fleet.empty", "event.admiral")]:
        return None, (f"{NO_LEGAL_LIST} until you choose a faction that can play.", *stuck)
    if report.is_starter and (own := report.priced.faction) and not own.starter:
        no_box = f"{own.name} has no starter box in {report.catalogue.label}; set an MFV in points."
        return None, (f"{NO_LEGAL_LIST}.", no_box)
    smallest = _smallest_fleet(space)
    within = "" if space.owned is None else " within the collection"
    return smallest, () if smallest else (f"{NO_LEGAL_LIST}{within}.", *_conflicts(space))


def _smallest_fleet(space: SearchSpace) -> Layout | None:
    """Every legal list holds one of these, so if there is none, no list is legal."""
    demands = _demands(space)
    choices = [[f for f in _squadrons(space, each) if not excesses([f])] for each in demands]

    def completed(layout: Layout, at: int) -> Layout | None:
        if at == len(demands):
            return layout
        if any(demands[at].met_by(model) for each in layout for model in each.ships):
            return completed(layout, at + 1)
        fitting = (each for each in choices[at] if not excesses((*layout, each)))
        return next(filter(None, (completed((*layout, each), at + 1) for each in fitting)), None)

    return completed((), 0) if all(choices) else None


def _conflicts(space: SearchSpace) -> list[str]:
    demands = _demands(space)
    choices = [[f for f in _squadrons(space, each) if not excesses([f])] for each in demands]
    unmet = [demand for demand, fitting in zip(demands, choices, strict=True) if not fitting]
    if unmet:
        return [f"The list needs {each.label}, but {_obstacles(space, each)}." for each in unmet]
    cheapest: list[Formation] = []
    for demand, fitting in zip(demands, choices, strict=True):
        if not any(demand.met_by(model) for each in cheapest for model in each.ships):
            cheapest.append(fitting[0])
    return [
        f"The list needs {listed(each.label for each in demands)}. The cheapest, "
        f"{listed(map(_contents, cheapest))}, cost {sum(each.cost for each in cheapest)} "
        f"together, but {listed(each.label for each in excesses(cheapest))}."
    ]


def _demands(space: SearchSpace) -> list[Demand]:
    def minimum(size: Size) -> Demand:
        return Demand(f"a {size.title()} squadron", lambda model: model.meets is size)

    demands = [minimum(each.size) for each in space.report.minimums]
    if space.report.event and space.report.event.require_admiral:
        demands.insert(0, Demand("a vessel for the Star Admiral", can_command))
    return demands or [Demand("a squadron", lambda model: model.role == "ships")]


def _squadrons(space: SearchSpace, demand: Demand) -> list[Formation]:
    """The cheapest sound squadron for each set of limits that one could use; cheapest first."""
    models = [_stripped(space, each) for each in space.recruits if demand.met_by(each)]
    best: dict[frozenset[Limit], Formation] = {}
    found = (space.formation(ships) for ships in _companies(space, models))
    for each in sorted(found, key=lambda each: (bool(excesses([each])), each.cost)):
        if each.is_sound:
            best.setdefault(frozenset(each.uses), each)
    return list(best.values())


def _companies(space: SearchSpace, models: Sequence[Model]) -> Iterator[Sequence[Model]]:
    """Mixing only helps a card that cannot make up its own numbers."""
    for model in models:
        size = model.listing.card.squadron.min if model.listing else 1
        yield (plain := [model] * size)
        has_one = not excesses([model])
        if has_one and size > 1 and (excesses(plain) or not space.formation(plain).is_sound):
            mates = [each for each in models if space.shares(model, each) and not excesses([each])]
            mixes = combinations_with_replacement(mates, size - 1)
            yield from ((model, *mix) for mix in islice(mixes, _MOST_MIXES))
        elif size > 1:
            mates = [
                each for each in models if space.shares(model, each) and each.cost < model.cost
            ]
            yield from ((model, *[each] * (size - 1)) for each in mates if space.owned is not None)


def _stripped(space: SearchSpace, model: Model) -> Model:
    """With the options that make it cheaper."""
    for option in sorted(options_of(model), key=lambda each: each.cost):
        for _ in range(option.max if option.cost < 0 else 0):
            cheaper = space.model(with_option(model.fit, option.id))
            model = model if cheaper.faults else cheaper
    return model


def _obstacles(space: SearchSpace, demand: Demand) -> str:
    reasons: dict[object, str] = {}
    for each in _squadrons(space, demand):
        limit = min(excesses([each]), key=lambda limit: (limit.rule != OVER_MFV, limit.allowed))
        if limit.in_points:
            reasons.setdefault(limit, f"{limit.label} and {_contents(each)} costs {each.cost}")
        else:
            reasons["stock"] = f"{_stock(space)} too few models to make one"
    found = [*reasons.values(), *_barred(space, demand)]
    more = [f"{len(found) - _MOST_REASONS} more limits"] if found[_MOST_REASONS:] else []
    return "; ".join([*found[:_MOST_REASONS], *more]) or "the catalogue has no card to make one"


def _stock(space: SearchSpace) -> str:
    if space.owned is None:
        return "the starter box has"
    both = space.report.is_starter
    return "the starter box and the collection share" if both else "the collection has"


def _barred(space: SearchSpace, demand: Demand) -> Iterator[str]:
    for model in (space.model(Fit(card_id)) for card_id in space.report.catalogue.cards):
        if demand.met_by(model):
            why = [words for rule, words in _BARRED_AS.items() if rule in model.faults]
            yield from (f"{model.priced.name} {words}" for words in why[:1])


def _contents(formation: Formation) -> str:
    names = [each.priced.name for each in formation.ships]
    return " with ".join(f"{names.count(name)} x {name}" for name in dict.fromkeys(names))
