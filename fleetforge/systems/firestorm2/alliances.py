"""Who may ally with whom, from `alliances.toml`. Marauders are of neither alliance."""

from functools import cache
from importlib.resources import files
from typing import Any

import tomli


@cache
def _table() -> dict[str, Any]:
    return tomli.loads(files(__package__).joinpath("alliances.toml").read_text("utf-8"))


@cache
def _race_and_alliance(faction_id: str) -> tuple[str, str]:
    """An invasion fleet is of the same race as the fleet that it is named after."""
    name = faction_id.replace("-", "")
    for alliance, races in _table()["alliances"].items():
        for race in races:
            if race in name:
                return race, alliance
    return name, ""


def alliance_of(faction_id: str) -> str:
    """The alliance's name. It is empty for a faction of neither."""
    return _race_and_alliance(faction_id)[1]


def are_enemies(first: str, second: str) -> bool:
    return len({alliance_of(first), alliance_of(second)} - {""}) == 2


def are_natural_allies(first: str, second: str) -> bool:
    races = {_race_and_alliance(each)[0] for each in (first, second)}
    return len(races) == 1 or any(races == set(pair) for pair in _table()["natural_allies"])
