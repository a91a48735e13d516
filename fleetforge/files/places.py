"""Where the bundled data and the user's own data are kept."""

import os
from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(folder: Literal["stat_cards", "schemas", "examples"]) -> Path:
    """A data folder: inside the package when installed, beside it in a checkout."""
    installed = _PACKAGE / "_data" / folder
    return installed if installed.is_dir() else _PACKAGE.parent / folder


def of_game(folder: str) -> Path:
    """A data folder that stands with its game's code."""
    return _PACKAGE / "systems" / folder


def home() -> Path:
    """The user's catalogues, settings and recovered work. FLEETFORGE_HOME moves them."""
    if chosen := os.environ.get("FLEETFORGE_HOME"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_data_path("fleetforge", appauthor=False)


def found_in(folder: Path, pattern: str) -> list[Path]:
    """A user's folder that cannot be entered holds nothing, and stops nothing else."""
    try:
        return sorted(folder.glob(pattern))
    except OSError:
        return []
