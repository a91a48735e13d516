"""Firestorm Armada's 2nd edition behind the System protocol."""

from fleetforge.rosters.system import BattleScribeSystem

FIRESTORM_2 = "firestorm-armada-2"

SYSTEMS = {FIRESTORM_2: BattleScribeSystem(FIRESTORM_2)}
