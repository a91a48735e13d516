"""Armada's sailing ships behind the System protocol: its cards' own rules, and odds."""

from typing import TYPE_CHECKING

from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.written_system import WrittenSystem

if TYPE_CHECKING:
    from fleetforge.app.odds import Ask, OddsSheet


class SailingSystem(WrittenSystem):
    def odds(self, catalogue: RosterCatalogue, ask: "Ask") -> "OddsSheet":
        from fleetforge.systems.sailing_armada.odds import odds

        return odds(catalogue, ask)


SYSTEMS = {"sailing-armada": SailingSystem("sailing-armada")}
