"""Any other BattleScribe game behind the System protocol. It adds no rule of ours."""

from fleetforge.core.registry import ANY_BATTLESCRIBE
from fleetforge.rosters.system import BattleScribeSystem

SYSTEMS = {ANY_BATTLESCRIBE: BattleScribeSystem(ANY_BATTLESCRIBE)}
