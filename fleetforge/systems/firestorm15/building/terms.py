"""What a form asks of a fleet: its faction, game type and MFV."""

from collections.abc import Mapping

from fleetforge.core.menus import Term
from fleetforge.core.stored_list import typed_mfv
from fleetforge.files.documents import validated
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.event import FleetEvent
from fleetforge.systems.firestorm15.fleet.model import Fleet, GameType

_GAME = Term(
    "game",
    "Game",
    GameType.TOURNAMENT.value,
    (
        (GameType.TOURNAMENT.value, "Tournament: a cap for each designation"),
        (GameType.FRIENDLY.value, "Friendly: at most half in any one size"),
        (GameType.OPEN.value, "Open: any ships, up to the MFV"),
    ),
)
_MFV = Term("mfv", "MFV", "800", hint='points, or "starter"')


def terms(catalogue: FleetCatalogue, event: FleetEvent | None) -> list[Term]:
    """The terms to ask. An event settles the game type and the MFV, and may limit the factions."""
    invited = event.factions if event else ()
    factions = [each for each in catalogue.factions.values() if not invited or each.id in invited]
    choices = (*((each.id, each.name) for each in factions), ("", "None (Open games only)"))
    notes = tuple((each.id, each.notes) for each in factions if each.notes)
    faction = Term("faction", "Faction", choices[0][0], choices, notes=notes)
    return [faction] if event else [faction, _GAME, _MFV]


def with_terms(fleet: Fleet | None, given: Mapping[str, str]) -> Fleet:
    """The fleet, or an empty one, under the terms given. Those left out stay as they are."""
    fleet = fleet or Fleet(game=GameType(_GAME.default), mfv=int(_MFV.default))
    mfv = typed_mfv(given.get("mfv", str(fleet.mfv)))
    faction = given.get("faction", fleet.faction) or None
    stated = {"game": given.get("game", fleet.game), "mfv": mfv, "faction": faction}
    valid = validated(Fleet, stated, "the terms")
    return fleet.but(game=valid.game, mfv=valid.mfv, faction=valid.faction)
