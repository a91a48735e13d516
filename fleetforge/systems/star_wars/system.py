"""Star Wars: Armada behind the System protocol."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from fleetforge.core.findings import ListPath
from fleetforge.core.menus import Edit, Edited, Menu
from fleetforge.core.outline import CardSheet, Gauge
from fleetforge.core.system import Export, Judging, Loaded
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.gauges import cost_gauges
from fleetforge.rosters.report import RosterReport
from fleetforge.rosters.roster import Roster, RosterEvent
from fleetforge.rosters.system import BattleScribeSystem
from fleetforge.rosters.tree import Tree
from fleetforge.systems.star_wars.fleet import ArmadaFleet, with_faction
from fleetforge.systems.star_wars.layout import ArmadaLayout
from fleetforge.systems.star_wars.rules import findings

if TYPE_CHECKING:
    from fleetforge.app.odds import Ask, OddsSheet
    from fleetforge.rosters.battlescribe.compiler import Compiled
    from fleetforge.rosters.battlescribe.ros_reader import RosFile
    from fleetforge.rosters.typed.assembler import Assembler


class StarWarsSystem(BattleScribeSystem):
    rules = (findings,)
    layout = ArmadaLayout()
    scoring_file = Path(__file__).with_name("scoring.toml")
    tracking_file = Path(__file__).with_name("tracking.toml")

    def evaluate(
        self, fleet: Roster, catalogue: RosterCatalogue, event: RosterEvent | None
    ) -> Tree:
        return Tree(with_faction(fleet, catalogue), catalogue, event)

    def gauges(self, tree: Tree) -> Sequence[Gauge]:
        return [*cost_gauges(tree), *ArmadaFleet(tree).gauges()]

    def menus(self, report: RosterReport, at: ListPath) -> Iterable[Menu]:
        from fleetforge.systems.star_wars.menus import menus

        return menus(report.tree, at)

    def apply(self, report: RosterReport, edit: Edit) -> Edited[Roster]:
        from fleetforge.rosters.edits import apply
        from fleetforge.systems.star_wars.edits import ACTIONS

        return apply(report.tree, edit, ACTIONS)

    def card(self, catalogue: RosterCatalogue, card_id: str) -> CardSheet:
        from fleetforge.systems.star_wars.sheets import card_sheet

        return card_sheet(catalogue, card_id)

    def fitted_card(self, report: RosterReport, at: ListPath) -> CardSheet | None:
        from fleetforge.systems.star_wars.sheets import fitted_sheet

        return fitted_sheet(report.tree, at)

    def adapt(self, data: "Compiled") -> None:
        from fleetforge.systems.star_wars.importing import adapt

        adapt(data)

    def exports(self, catalogue: RosterCatalogue) -> Sequence[Export]:
        from fleetforge.systems.star_wars.ros import in_the_datas_shape

        return in_the_datas_shape(super().exports(catalogue))

    def assembler(self) -> "type[Assembler]":
        from fleetforge.systems.star_wars.typed.fleets import FleetAssembler

        return FleetAssembler

    def text_exports(self) -> Sequence[Export]:
        from fleetforge.systems.star_wars.typed.export import EXPORTS

        return EXPORTS

    def read_ros(self, file: "RosFile", catalogue: RosterCatalogue, context: Judging) -> Loaded:
        from fleetforge.systems.star_wars.ros import read_ros

        return read_ros(file, catalogue, context)

    def odds(self, catalogue: RosterCatalogue, ask: "Ask") -> "OddsSheet":
        from fleetforge.systems.star_wars.odds import odds

        return odds(catalogue, ask)


SYSTEMS = {"star-wars-armada": StarWarsSystem("star-wars-armada")}
