"""Writing a new event's file, with the settings that it leaves out shown as comments."""

from typing import Any

from fleetforge.core.figures import Figures
from fleetforge.core.stored_list import STARTER
from fleetforge.files.documents import validated
from fleetforge.files.words import listed
from fleetforge.files.writing import to_data, to_toml
from fleetforge.organiser.players import ExpectedPlayers
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.event import FleetEvent, resolve_event
from fleetforge.systems.firestorm15.fleet.model import GameType

_PLACE = "the new event"


def new_event(settings: dict[str, Any], catalogue: FleetCatalogue, pin: bool = False) -> FleetEvent:
    """Raises InputError if the event could not do what it says. `pin` fixes the exact figures."""
    ref = to_data(catalogue.ref) | ({"fingerprint": catalogue.fingerprint} if pin else {})
    event = resolve_event(
        validated(FleetEvent, settings | {"catalogue": ref}, _PLACE), catalogue, _PLACE
    )
    return event.but(players=tuple(ExpectedPlayers(event.players).players.values()))


def event_toml(event: FleetEvent, catalogue: FleetCatalogue) -> str:
    """Every table is inline, so that any comment can be made a setting where it stands."""
    data = to_data(event)
    hints: dict[str, Any] = {
        "factions": list(catalogue.factions)[:2],
        "banned": list(catalogue.cards)[:1],
        "require_admiral": True,
        "require_printed": True,
        "players": ["First Player", "Second Player"],
        "max_percent": {"carrier": 25} if _has_percentages(event) else None,
        "play": {"length": "fixed", "turns": 6, "orders": "secret", "game_cards": True},
    }
    unused = to_toml({key: value for key, value in hints.items() if key not in data})
    comments = "".join(f"# {line}\n" for line in unused.splitlines() if line)
    return to_toml(data) + (f"\n# Other settings, as examples:\n{comments}" if comments else "")


def _has_percentages(event: FleetEvent) -> bool:
    return event.game is GameType.TOURNAMENT and event.mfv != STARTER


def admitted(event: FleetEvent, catalogue: FleetCatalogue) -> list[Faction]:
    return [catalogue.factions[key] for key in dict.fromkeys(event.factions or catalogue.factions)]


def still_to_confirm(event: FleetEvent, catalogue: FleetCatalogue) -> list[str]:
    """For an event that requires printed figures: a line for each faction that lacks some."""
    lines = []
    for faction in admitted(event, catalogue) if event.require_printed else ():
        names = [
            card.name
            for key, card in faction.cards.items()
            if key not in event.banned and catalogue.figures_of(card) is not Figures.PRINTED
        ]
        if _has_percentages(event) and catalogue.percentages_of(faction) is not Figures.PRINTED:
            names.append("its percentages")
        if names:
            lines.append(f"{faction.name}: {listed(names)}")
    return lines
