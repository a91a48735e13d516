"""The register as the checking of lists needs it: whom to expect, and at what address."""

from pathlib import Path

from fleetforge.core.event import Event
from fleetforge.organiser.rounds.stored import read_rounds, rounds_beside
from fleetforge.organiser.rounds.tournament import Tournament


def register_of(event: Event | None, event_file: Path | None) -> dict[str, str | None]:
    """Each registered player's address, by name. It is empty until a register is stored."""
    if not (event and event_file and (path := rounds_beside(event_file)).exists()):
        return {}
    players = Tournament(event, read_rounds(path)).players
    return {name: each.address for name, each in players.items()}
