"""Writing a new event's file, with the settings that it leaves out shown as comments."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fleetforge.core.catalogue import Catalogue
from fleetforge.core.event import Event
from fleetforge.core.registry import REGISTRY
from fleetforge.core.system import system_of
from fleetforge.errors import InputError, SaveError
from fleetforge.files.atomic import keep_backup, saving, write_atomic
from fleetforge.files.documents import validated
from fleetforge.files.locks import updating
from fleetforge.files.writing import to_data, to_toml
from fleetforge.organiser.rounds.stored import RegisteredPlayer, Rounds, rounds_beside, rounds_toml

_PLACE = "the new event"
_USUAL_GAME = "tournament"


def new_event(settings: dict[str, Any], catalogue: Catalogue, pin: bool = False) -> Event:
    """An event of the catalogue's game. `pin` fixes the exact figures.

    Raises InputError if the event could not do what it says.
    """
    system, game = system_of(catalogue.info.system), REGISTRY[catalogue.info.system]
    given = {key: value for key, value in settings.items() if value or type(value) in (int, str)}
    if foreign := [key for key in given if key not in system.event_type.model_fields]:
        raise InputError(*(f"{_PLACE}: {key} is no setting of {game.name}." for key in foreign))
    if _USUAL_GAME in game.game_types:
        given.setdefault("game", _USUAL_GAME)
    ref = to_data(catalogue.ref) | ({"fingerprint": catalogue.fingerprint} if pin else {})
    event = validated(system.event_type, given | {"system": system.id, "catalogue": ref}, _PLACE)
    return system.resolve_event(event, catalogue, _PLACE)


def event_toml(event: Event, catalogue: Catalogue) -> str:
    """Every table is inline, so that any comment can be made a setting where it stands."""
    data = to_data(event)
    hints: dict[str, Any] = {
        "factions": list(catalogue.faction_names)[:2],
        "banned": list(catalogue.index)[:1],
        "players": ["First Player", "Second Player"],
        "date": "2026-03-14",
        "venue": "Town Hall",
        "deadline": "2026-03-07 18:00",
        "rounds": 4,
        "round_minutes": 135,
        "pairing": "swiss",
        "cut": 4,
        "notes": "What the handout should also say.",
    }
    hints |= event.example_settings()
    unused = to_toml({key: value for key, value in hints.items() if key not in data})
    comments = "".join(f"# {line}\n" for line in unused.splitlines() if line)
    return to_toml(data) + (f"\n# Other settings, as examples:\n{comments}" if comments else "")


def save_new_event(path: Path, text: str, players: Sequence[RegisteredPlayer]) -> list[str]:
    """Writes the event, and beside it the clubs and addresses. Gives lines that tell of those."""
    beside, said = rounds_beside(path), []
    with updating(beside):
        if path.is_file():
            raise SaveError(f"{path}: not saved: the file exists. Edit it, or choose another name.")
        if beside.is_file():
            said.append(f"An earlier event's rounds are kept as {keep_backup(beside)}.")
            with saving(beside):
                beside.unlink()
        # The register first: an event's file that exists would stop a second attempt.
        if any(each.club or each.address for each in players):
            register = tuple(each.but(listed_as=each.name) for each in players)
            write_atomic(beside, rounds_toml(Rounds(kind="rounds", players=register)))
            said.append(f"Clubs and addresses are in {beside}, which is for you alone.")
        write_atomic(path, text)
    return said
