"""Firestorm Armada's 2nd edition behind the System protocol."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from fleetforge.core.outline import Gauge
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.data import POINTS
from fleetforge.rosters.roster import Roster, RosterEvent
from fleetforge.rosters.rules import SHARED_RULES
from fleetforge.rosters.system import BattleScribeSystem
from fleetforge.rosters.tree import Tree
from fleetforge.systems.firestorm2 import fleet_rules, squadron_rules
from fleetforge.systems.firestorm2.layout import SecondEditionLayout
from fleetforge.systems.firestorm2.sizes import HIGHEST_MFV, size_at

if TYPE_CHECKING:
    from fleetforge.rosters.battlescribe.compiler import Compiled

FIRESTORM_2 = "firestorm-armada-2"


class Firestorm2(BattleScribeSystem):
    layout = SecondEditionLayout()
    rules = (
        *SHARED_RULES,
        fleet_rules.fleet_size,
        fleet_rules.one_main_force,
        squadron_rules.broken_limits,
        fleet_rules.designations,
        fleet_rules.alliances,
        fleet_rules.unlisted_squadrons,
        squadron_rules.withheld,
        squadron_rules.uneven_options,
        squadron_rules.stated_sizes,
    )
    scoring_file = Path(__file__).with_name("scoring.toml")
    tracking_file = Path(__file__).with_name("tracking.toml")

    def adapt(self, data: "Compiled") -> None:
        from fleetforge.systems.firestorm2.adapting import adapt

        adapt(data)

    def evaluate(
        self, fleet: Roster, catalogue: RosterCatalogue, event: RosterEvent | None
    ) -> Tree:
        tree = Tree(fleet, catalogue, event)
        if size_at(tree.mfv) is None:
            # Its squadrons get the widest limits, so that `fleet.size` is all that is said of it.
            tree.queries.limits = {POINTS: HIGHEST_MFV}
        return tree

    def gauges(self, tree: Tree) -> Sequence[Gauge]:
        return [*super().gauges(tree), *fleet_rules.share_gauges(tree)]


SYSTEMS = {FIRESTORM_2: Firestorm2(FIRESTORM_2)}
