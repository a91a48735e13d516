"""Limits that, as the data writes them, can never count anything.

Such a limit leaves out what a force's selections hold, although only that could count. Its author
surely meant it to count, but the data does not say so: hence a warning, and no error.
"""

from dataclasses import replace

from fleetforge.rosters.battlescribe.compiler import Compiled
from fleetforge.rosters.battlescribe.importing import views_of
from fleetforge.rosters.data import Constraint, DataEntry, DataModifier, Query, within
from fleetforge.rosters.offerings import FactionView

_HEADING = "Limits that count nothing as they are written (a list over one gets a warning)"
_DOUBT = (
    ", and the data seems to allow {limit}. "
    "As it is written, that limit counts nothing: look at the game's rules."
)
_OF_COST = "{name} come to {count} with all that they hold" + _DOUBT
_OF_NUMBER = "The list has {count} of {name}" + _DOUBT


def warn_of_idle_limits(data: Compiled) -> None:
    """Makes each such limit count what the selections hold; a maximum as a warning."""
    views = views_of(data)
    _on_free_holders(data, views)
    _on_options(data, views)


def _on_options(data: Compiled, views: list[FactionView]) -> None:
    """Limits in a force or the roster, on what only stands within a selection."""
    at_top = {part.id for v in views for e in v.main_forces[0].everything for part in e.parts}
    for file in (data.game.common, *data.factions):
        for entry in within((*file.entries, *file.shared)):
            if at_top.isdisjoint((entry.id, entry.link)):
                entry.constraints = tuple(
                    _counting(each, entry, data) for each in entry.constraints
                )


def _counting(limit: Constraint, owner: DataEntry, data: Compiled) -> Constraint:
    query = limit.query
    if query.deep or query.field != "selections" or query.scope not in ("force", "roster"):
        return limit
    limit = replace(limit, query=replace(query, deep=True))
    if limit.kind == "min":  # As it is written, no list could meet it.
        return limit
    data.remark(_HEADING, owner.name or owner.id)
    return replace(limit, message=_OF_NUMBER, is_warning=True)


def _on_free_holders(data: Compiled, views: list[FactionView]) -> None:
    """Limits on the cost of a category whose selections are all free themselves."""
    priced = {
        (category, field)
        for view in views
        for each in view.main_forces[0].offers
        for category in each.categories
        for field in (*(f"cost:{cost}" for cost in each.costs), *each.modifiers)
    }
    # A modifier could put any priced selection into its category.
    files = (data.game.common, *data.factions)
    modifiers = (e for file in files for entry in file.every_entry() for e in entry.modifiers)
    joined = {each.value for each in modifiers if each.field == "category"}
    for file in files:
        for category in file.categories:
            if category.id not in joined:
                _warn_of(category, priced, data)


def _warn_of(category: DataEntry, priced: set[tuple[str, str]], data: Compiled) -> None:
    constraints, changed = list(category.constraints), set[str]()
    for at, each in enumerate(constraints):
        is_shallow = each.query.field.startswith("cost:") and not each.query.deep
        if is_shallow and each.kind == "max" and (category.id, each.query.field) not in priced:
            whole = _whole(each.query)
            constraints[at] = replace(each, query=whole, message=_OF_COST, is_warning=True)
            changed.add(f"constraint:{each.id}")
            data.remark(_HEADING, category.name)
    category.constraints = tuple(constraints)
    category.modifiers = tuple(
        _of_whole_costs(each) if each.field in changed else each for each in category.modifiers
    )


def _of_whole_costs(modifier: DataModifier) -> DataModifier:
    repeats = (tuple(replace(e, query=_whole(e.query)) for e in some) for some in modifier.repeats)
    return replace(modifier, repeats=tuple(repeats))


def _whole(query: Query) -> Query:
    return replace(query, deep=True) if query.field.startswith("cost:") else query
