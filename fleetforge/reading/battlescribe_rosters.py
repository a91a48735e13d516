"""Reading a BattleScribe roster with an installed catalogue of its game."""

from fleetforge.core.context import Context
from fleetforge.core.registry import REGISTRY, systems_of_data
from fleetforge.core.system import Loaded, game_name, system_of
from fleetforge.errors import InputError
from fleetforge.rosters.battlescribe.ros_reader import RosFile, open_ros
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.system import BattleScribeSystem


def load_ros(data: bytes, place: str, context: Context) -> Loaded:
    """A `.ros` or a `.rosz`, judged by --cards or the event's catalogue, else by its own game's."""
    file = open_ros(data, place)
    catalogue = context.catalogue or _installed_for(file, context)
    system = system_of(catalogue.info.system)
    if not (_is_of(catalogue, file) and isinstance(system, BattleScribeSystem)):
        raise InputError(
            f"{place}: it is a roster of {_game_of(file)}, but the catalogue {catalogue.label} is "
            f"for {game_name(catalogue)}. {_how_to_import(file)}"
        )
    assert isinstance(catalogue, RosterCatalogue)
    return system.read_ros(file, catalogue, context)


def _installed_for(file: RosFile, context: Context) -> RosterCatalogue:
    """The user's default if it will do; else one with rules of ours before one without."""
    library = context.library
    for system in filter(_reads_rosters, dict.fromkeys([*_own_systems(file), *REGISTRY])):
        folders = [each.folder for each in library.of_system(system)]
        default = [library.default(system)] if library.default_system() == system else []
        for each in (*default, *map(library.load, folders)):
            if isinstance(each, RosterCatalogue) and _is_of(each, file):
                return each
    raise InputError(
        f"{file.place}: it is a roster of {_game_of(file)}, and no catalogue of that game is "
        f"installed. {_how_to_import(file)}"
    )


def _is_of(catalogue: object, file: RosFile) -> bool:
    is_compiled = isinstance(catalogue, RosterCatalogue) and catalogue.is_from_battlescribe
    return is_compiled and catalogue.game.common.source_id == file.game_id  # type: ignore[attr-defined]


def _reads_rosters(system: str) -> bool:
    return isinstance(system_of(system), BattleScribeSystem)


def _own_systems(file: RosFile) -> list[str]:
    return list(filter(_reads_rosters, systems_of_data(file.game_id, file.game_name)))


def _game_of(file: RosFile) -> str:
    own = [REGISTRY[each].name for each in _own_systems(file)]
    return own[0] if own else f'"{file.game_name}"' if file.game_name else "an unnamed game"


def _how_to_import(file: RosFile) -> str:
    if own := _own_systems(file):
        return f"Its own cards come from `fleetforge cards import {REGISTRY[own[0]].source}`."
    return "Give the folder or zip of its BattleScribe data to `fleetforge cards import`."
