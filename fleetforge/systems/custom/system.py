"""Every game that is TOML alone, behind the System protocol."""

from fleetforge.core.registry import OWN_GAME, REGISTRY
from fleetforge.rosters.written_system import WrittenSystem

SYSTEMS = {
    key: WrittenSystem(key)
    for key, game in REGISTRY.items()
    if game.module == REGISTRY[OWN_GAME].module
}
