"""A fleet builder and list validator for tabletop fleet games, with an engine for one of them.

The names in `__all__` are the public API, as docs/python.md describes it. Every submodule is
private. Names are imported on first use, so that a command loads only what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fleetforge.api import PublicCatalogue as Catalogue
    from fleetforge.api import PublicReport as Report
    from fleetforge.api import (
        bot,
        check,
        describe,
        export,
        fill,
        fix,
        load_catalogue,
        simulate,
        start_game,
    )
    from fleetforge.core.findings import Finding
    from fleetforge.errors import FleetforgeError, InputError
    from fleetforge.systems.firestorm15.engine.core.decisions import IllegalAnswer
    from fleetforge.systems.firestorm15.engine.game import Game
    from fleetforge.systems.firestorm15.fleet.model import Fleet

__version__ = "1.1.0"

__all__ = [
    "Catalogue",
    "Finding",
    "Fleet",
    "FleetforgeError",
    "Game",
    "IllegalAnswer",
    "InputError",
    "Report",
    "bot",
    "check",
    "describe",
    "export",
    "fill",
    "fix",
    "load_catalogue",
    "simulate",
    "start_game",
]

_CLASSES = {
    "Catalogue": "core.catalogue",
    "Finding": "core.findings",
    "Fleet": "systems.firestorm15.fleet.model",
    "FleetforgeError": "errors",
    "Game": "systems.firestorm15.engine.game",
    "IllegalAnswer": "systems.firestorm15.engine.core.decisions",
    "InputError": "errors",
    "Report": "core.report",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'fleetforge' has no attribute {name!r}")
    return getattr(import_module(f"fleetforge.{_CLASSES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
