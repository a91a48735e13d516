"""How long a game lasts, and when reserves arrive."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

ANOTHER_TURN_ON = 4


class Length(NamedTuple):
    kind: str = "fixed"  # Or "variable", or "timed".
    turns: int = 6
    minutes: int = 0


def goes_on(length: Length, turn: int, d6: Callable[[], int], out_of_time: bool = False) -> bool:
    """Whether another turn follows this one. The die is rolled only if it can matter."""
    if length.kind == "timed":
        return not out_of_time
    if turn < length.turns:
        return True
    need = ANOTHER_TURN_ON + turn - length.turns
    return length.kind == "variable" and need <= 6 and d6() >= need


class Arrival(StrEnum):
    ARRIVES = "arrives"
    DELAYED = "delayed"
    NEVER = "never"
    DESTROYED = "destroyed"


def arrival(total: int) -> Arrival:
    """What 2D6 do to a squadron that tries Shunt Deployment."""
    if 6 <= total <= 8:
        return Arrival.ARRIVES
    return {2: Arrival.NEVER, 12: Arrival.DESTROYED}.get(total, Arrival.DELAYED)
