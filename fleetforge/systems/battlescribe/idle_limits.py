"""Limits on a category's cost that, as the data writes them, can never count anything.

Such a limit leaves out what the category's selections hold, although they themselves are all free.
Its author surely meant the whole cost, but the data does not say so: hence a warning, and no error.
"""

from dataclasses import replace

from fleetforge.rosters.battlescribe.compiler import Compiled
from fleetforge.rosters.battlescribe.importing import views_of
from fleetforge.rosters.data import DataEntry, DataModifier, Query

_HEADING = "Limits that count nothing as they are written (a list over one gets a warning)"
_MESSAGE = (
    "{name} come to {count} with all that they hold, and the data seems to allow {limit}. "
    "As it is written, that limit counts nothing: look at the game's rules."
)


def warn_of_idle_limits(data: Compiled) -> None:
    """Makes each such maximum count the whole cost, as a warning."""
    priced = {
        (category, field)
        for view in views_of(data)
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
            constraints[at] = replace(each, query=whole, message=_MESSAGE, is_warning=True)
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
