"""Any other BattleScribe game behind the System protocol. It adds no rule of ours."""

from typing import TYPE_CHECKING

from fleetforge.core.registry import ANY_BATTLESCRIBE
from fleetforge.rosters.system import BattleScribeSystem

if TYPE_CHECKING:
    from fleetforge.rosters.battlescribe.compiler import Compiled


class AnyBattleScribeSystem(BattleScribeSystem):
    def adapt(self, data: "Compiled") -> None:
        from fleetforge.systems.battlescribe.idle_limits import warn_of_idle_limits

        warn_of_idle_limits(data)


SYSTEMS = {ANY_BATTLESCRIBE: AnyBattleScribeSystem(ANY_BATTLESCRIBE)}
