"""The only place that names the games. Each is imported when it is first asked for."""

from functools import cache
from importlib import import_module
from typing import Annotated, Any, Final, NamedTuple

from fleetforge.files.words import did_you_mean, listed

DEFAULT_SYSTEM: Final = "firestorm-armada-1.5"
"""What a file without `system` means."""

ANY_BATTLESCRIBE: Final = "battlescribe"
"""What BattleScribe's data is imported as, unless it is of a game that has rules of ours."""

OWN_GAME: Final = "custom"
"""A game that a player has written in TOML."""


class Registered(NamedTuple):
    """What can be said of a game without importing it."""

    name: str
    module: str  # Within `fleetforge.systems`. Its `SYSTEMS` holds the game under its id.
    source: str = ""  # What `cards import` takes to fetch its community's data.
    game_types: tuple[str, ...] = ()  # What `--game` takes.
    address: str = ""  # Where `source` is fetched from.
    data: tuple[str, ...] = ()  # The id and the name by which BattleScribe's files know the game.
    marks: tuple[str, ...] = ()  # Patterns that are all found in its builders' exports alone.
    cards: str = ""  # Within `fleetforge/systems`: its bundled catalogue, which has its id as name.


_FIRESTORM_ADDRESS = "https://github.com/BSData/Firestorm-Armada-v2/archive/HEAD.zip"
_FIRESTORM_DATA = ("417a1fa3-3f8e-7789-d5ec-a4ebd35323cd", "Firestorm-Armada-v2")
_STAR_WARS_MARKS = (
    # A layout: `Assault:`, `= 84 Points`, `(96 + 37: 133)`, `2 • `, `• Title (2)`, `ship:`.
    r"(?m)^[ \t>]*(?:(?:Assault|Navigation|Commander)[ \w]{0,10}:|= ?\d|\d+ •|ship:|•.*\(\d)"
    r"|\(\d+ \+ \d+[:)]|/\d+\)\s+===",
    # One of its ships, or its objectives.
    r"(?i)star ?(?:destroyer|dread)|\b(?:isd|ssd|mc[378]|cr-?90|gr-?75|nebulon|gozanti|arquitens"
    r"|onager|quasar ?fire|starhawk|pelta|acclamator|venator|munificent|recusant|hardcell"
    r"|(?:imperial|victory|gladiator|raider|executor) ?ii?\b|assault ?frigate ?m(?:ar)?k"
    r"|consular.{0,7}(?:armed|charger)|providence.{0,7}(?:carrier|dread)|hammerhead ?(?:scout|torp)"
    r"|interdictor.{0,7}(?:combat|supp))|\bdefense[ \w]{0,10}:.*\s+navigation[ \w]{0,10}:",
)


REGISTRY: Final = {
    DEFAULT_SYSTEM: Registered(
        "Firestorm Armada 1.5",
        "firestorm15.system",
        "bsdata",
        ("open", "friendly", "tournament"),
        _FIRESTORM_ADDRESS,
        _FIRESTORM_DATA,
    ),
    "firestorm-armada-2": Registered(
        "Firestorm Armada, 2nd edition",
        "firestorm2.system",
        "firestorm-2",
        address=_FIRESTORM_ADDRESS,
        data=_FIRESTORM_DATA,
    ),
    "star-wars-armada": Registered(
        "Star Wars: Armada",
        "star_wars.system",
        "star-wars-armada",
        ("casual", "tournament", "task-force", "sector-fleet"),
        "https://github.com/BSData/star-wars-armada/archive/HEAD.zip",
        ("4007-48b0-a016-7a8e", "Star_Wars_Armada"),
        _STAR_WARS_MARKS,
    ),
    "space-fighting": Registered(
        "Space fighting in the 41st millennium", "custom.system", cards="space_fighting/cards"
    ),
    "sailing-armada": Registered(
        "Armada (sailing ships)", "sailing_armada.system", cards="sailing_armada/cards"
    ),
    "firestorm-prime": Registered(
        "Firestorm: Prime Edition", "custom.system", cards="firestorm_prime/cards"
    ),
    OWN_GAME: Registered("a game of your own", "custom.system"),
    ANY_BATTLESCRIBE: Registered("another BattleScribe game", "battlescribe.system"),
}


def systems_of_data(source_id: str, name: str) -> list[str]:
    """The games that can be made of a BattleScribe game system with this id or name."""
    return [key for key, game in REGISTRY.items() if {source_id, name} & set(game.data)]


def known_system(given: str) -> str:
    """The id itself. Raises ValueError if no game has it."""
    if given not in REGISTRY:
        hint = did_you_mean(given, REGISTRY, 1) or f" It knows {listed(REGISTRY)}."
        raise ValueError(f'"{given}" is no game that this fleetforge knows.{hint}')
    return given


class _KnownSystem:
    """Validates a game's id. The command line reads this module, and must not wait for pydantic."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        from pydantic import AfterValidator

        from fleetforge.files.record import ANY_CASE

        return handler.generate_schema(Annotated[str, ANY_CASE, AfterValidator(known_system)])


SystemId = Annotated[str, _KnownSystem()]


@cache
def import_system(system_id: str) -> Any:
    """A game's object, untyped. `system.system_of` is the typed way to it."""
    return import_module(f"fleetforge.systems.{REGISTRY[system_id].module}").SYSTEMS[system_id]
