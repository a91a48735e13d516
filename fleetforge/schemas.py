"""Generates the published JSON Schemas from the models: `python -m fleetforge.schemas`."""

from typing import Any

from pydantic import BaseModel

from fleetforge.app.collection import Collection
from fleetforge.core.catalogue import CatalogueInfo
from fleetforge.core.finished_game import FinishedGame
from fleetforge.core.pack import PackLabel
from fleetforge.files import places
from fleetforge.files.atomic import write_atomic
from fleetforge.files.writing import to_json
from fleetforge.organiser.decisions import Decisions
from fleetforge.organiser.report_json import CheckReport
from fleetforge.organiser.rounds.stored import Rounds
from fleetforge.rosters.roster import Roster, RosterEvent
from fleetforge.rosters.tracking.stored import TrackedRosters
from fleetforge.rosters.written_forms import WrittenFaction, WrittenFromSheets, WrittenGame
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.event import FleetEvent
from fleetforge.systems.firestorm15.exports.session import Session
from fleetforge.systems.firestorm15.fleet.model import Fleet
from fleetforge.systems.firestorm15.play.deck import Deck
from fleetforge.systems.firestorm15.play.saves import SavedGame
from fleetforge.systems.firestorm15.play.tracker.saving import TrackedGame

MODELS: dict[str, type[BaseModel]] = {
    "catalogue": CatalogueInfo,
    "collection": Collection,
    "decisions": Decisions,
    "deck": Deck,
    "event": FleetEvent,
    "faction": Faction,
    "fleet": Fleet,
    "report": CheckReport,
    "result": FinishedGame,
    "roster": Roster,
    "roster-event": RosterEvent,
    "roster-faction": WrittenFaction,
    "roster-from-sheets": WrittenFromSheets,
    "roster-game": WrittenGame,
    "rounds": Rounds,
    "saved-game": SavedGame,
    "pack": PackLabel,
    "session": Session,
    "tracked-game": TrackedGame,
    "tracked-rosters": TrackedRosters,
}


def schema_of(model: type[BaseModel]) -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **model.model_json_schema()}


def schema_files() -> dict[str, str]:
    return {f"{name}.schema.json": to_json(schema_of(model)) for name, model in MODELS.items()}


if __name__ == "__main__":
    for file_name, text in schema_files().items():
        write_atomic(places.bundled("schemas") / file_name, text)
