"""A game between two steps, to and from data that JSON can hold."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError, with_config

from fleetforge.errors import InputError
from fleetforge.files.documents import field_problems
from fleetforge.systems.firestorm15.engine.battle import Secrets
from fleetforge.systems.firestorm15.engine.state import State


@with_config(ConfigDict(allow_inf_nan=False))
@dataclass(slots=True)
class Snapshot:
    seed: int
    dice_rolled: int
    state: State
    secrets: tuple[Secrets, Secrets]


@cache
def snapshot_adapter() -> TypeAdapter[Snapshot]:
    """Also the source of a snapshot's JSON Schema."""
    return TypeAdapter(Snapshot)


def to_data(snapshot: Snapshot) -> dict[str, Any]:
    data: dict[str, Any] = snapshot_adapter().dump_python(snapshot, mode="json")
    for ship in data["state"]["ships"]:  # A set's order differs from one process to the next.
        for holder in (ship["profile"], *ship["profile"]["guns"]):
            holder["mars"].sort()
    return data


def from_data(data: Any) -> Snapshot:
    try:
        return snapshot_adapter().validate_python(data)
    except ValidationError as error:
        place, cause = field_problems(error)[0]
        raise InputError(f"not a game's state: {'.'.join(map(str, place))}: {cause}") from None
