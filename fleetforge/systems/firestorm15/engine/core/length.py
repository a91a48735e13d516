"""The course of a game: the Initiative, how long it lasts, and when reserves arrive."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from fleetforge.systems.firestorm15.engine.core.pieces import Ship

ANOTHER_TURN_ON = 4


def roll_off(two_dice: Callable[[int], int], bonuses: Sequence[int]) -> tuple[int, list[int]]:
    """The side whose 2D6 and bonus come higher, and both totals. Ties are rolled again."""
    while True:
        totals = [two_dice(side) + bonus for side, bonus in enumerate(bonuses)]
        if totals[0] != totals[1]:
            return int(totals[1] > totals[0]), totals


def espionage_bonus(fleet: Iterable[Ship]) -> int:
    """What a fleet adds to its Initiative roll in a game without Game Cards."""
    return int(any("espionage" in ship.profile.mars and ship.in_play for ship in fleet))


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
