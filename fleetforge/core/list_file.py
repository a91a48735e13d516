"""A fleet's own file, in TOML or JSON."""

from typing import Any

from fleetforge.files.documents import Syntax, parse, validated
from fleetforge.files.writing import to_data, to_toml
from fleetforge.systems.firestorm15.fleet.model import Fleet


def parse_fleet(text: str, syntax: Syntax, place: str) -> Fleet:
    return validated(Fleet, parse(text, syntax, place), place)


def fleet_data(fleet: Fleet) -> dict[str, Any]:
    data = to_data(fleet)
    # The name is always written, and near the top, so that a file shows where it goes.
    head = {key: data[key] for key in ("format", "system", "catalogue") if key in data}
    return head | {"name": fleet.name} | data


def fleet_toml(fleet: Fleet) -> str:
    """The fleet as it stands; pass it through `pricing.stamped` first to save it."""
    return to_toml(fleet_data(fleet), sections=("squadrons",))
