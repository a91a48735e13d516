"""A repair without a search, for a list too large or too broken to search."""

from collections.abc import Iterator, Sequence

from fleetforge.systems.firestorm15.advice.search.edits import ModelChange, RepairEdit, with_option
from fleetforge.systems.firestorm15.advice.search.search_space import (
    ONE_ADMIRAL,
    Fit,
    Formation,
    Layout,
    SearchSpace,
    spent_by,
)
from fleetforge.systems.firestorm15.fleet.model import ROLES


def fallback_repair(space: SearchSpace, smallest: Layout) -> tuple[RepairEdit, ...]:
    """Keeps whole squadrons while they fit beside the smallest fleet."""
    spent = spent_by(smallest)
    edits: list[RepairEdit] = []
    kept: list[Formation] = []
    for index, each in enumerate(space.start):
        after = spent | {limit: spent.get(limit, 0) + n for limit, n in each.uses.items()}
        if each.is_sound and all(after[limit] <= limit.allowed for limit in each.uses):
            spent = after
            kept.append(each)
        else:
            leaving = ((role, model) for role in ROLES for model in each.members(role))
            edits += (
                RepairEdit("drop", "model", m.fit.card, (ModelChange(index, role, m, None),))
                for role, m in leaving
            )
    return (*edits, *_founding(space, smallest, kept))


def _founding(
    space: SearchSpace, smallest: Layout, kept: Sequence[Formation]
) -> Iterator[RepairEdit]:
    """Adds those of the smallest fleet's squadrons that the kept ones leave a demand for."""
    event = space.report.event
    unled = bool(event and event.require_admiral) and ONE_ADMIRAL not in spent_by(kept)
    met = {size for each in kept for size in each.meets}
    index = len(space.start)
    for formation in smallest:
        if not (unled or not kept or formation.meets - met - {None}):
            continue
        for model in formation.ships:
            last = space.model(Fit(model.fit.card))
            yield RepairEdit(
                "add", "model", model.fit.card, (ModelChange(index, "ships", None, last),)
            )
            for option in model.fit.options:
                before, last = last, space.model(with_option(last.fit, option))
                yield RepairEdit(
                    "add", "option", option, (ModelChange(index, "ships", before, last),)
                )
        if unled:
            led = space.model(last.fit._replace(admiral=True))
            yield RepairEdit("add", "admiral", "", (ModelChange(index, "ships", last, led),))
        index, unled = index + 1, False
