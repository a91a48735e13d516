"""Any other BattleScribe game behind the System protocol. It adds no rule of ours."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fleetforge.core.findings import Finding
from fleetforge.core.registry import ANY_BATTLESCRIBE
from fleetforge.rosters.findings import DATA_LIMIT, name_of, warning
from fleetforge.rosters.layout import Layout
from fleetforge.rosters.system import BattleScribeSystem
from fleetforge.rosters.tree import Tree

if TYPE_CHECKING:
    from fleetforge.rosters.battlescribe.compiler import Compiled


class AnyLayout(Layout):
    SEVERAL_FORCES = True


def unlisted_units(tree: Tree) -> Iterator[Finding]:
    """A force offers what its categories hold. No limit says so, hence a warning."""
    for unit in tree.units:
        force = unit.force.offering
        listed = {each.entry.id for each in force.category_links}
        if listed and unit.primary in force.view.categories.keys() - listed:
            name, category = name_of(tree, unit), force.view.name_of(unit.primary)
            message = f"The data lists no {category} in {force.name}, so {name} has no place there."
            yield warning(DATA_LIMIT, unit, message, card=name)


class AnyBattleScribeSystem(BattleScribeSystem):
    layout = AnyLayout()
    rules = (*BattleScribeSystem.rules, unlisted_units)

    def adapt(self, data: "Compiled") -> None:
        from fleetforge.systems.battlescribe.idle_limits import warn_of_idle_limits

        warn_of_idle_limits(data)


SYSTEMS = {ANY_BATTLESCRIBE: AnyBattleScribeSystem(ANY_BATTLESCRIBE)}
