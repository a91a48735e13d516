"""The Star Admiral's one re-roll of the turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from fleetforge.systems.firestorm15.engine.core.decisions import Choice, Namer, Steps
from fleetforge.systems.firestorm15.engine.core.pieces import Piece, Ship
from fleetforge.systems.firestorm15.engine.core.referee import Referee

ADMIRAL_RANGE = 8


@dataclass(slots=True)
class Reroll(Choice):
    """Whether to roll again and keep the second result."""

    kind: ClassVar[str] = "reroll"

    piece: int
    result: str  # What was rolled, in words.
    by_admiral: bool = True

    def question(self, name: Namer) -> str:
        right = "with the Admiral" if self.by_admiral else "for Vulnerable"
        return f"{name(self.piece)}: {self.result}. Re-roll {right}?"


def yes_or_no(default: bool) -> tuple[bool, bool]:
    return default, not default


def admiral_near(ref: Referee, pieces: Sequence[Piece]) -> Ship | None:
    """The Admiral's vessel, if it has its re-roll and is in range of one of these friends."""
    for ship in ref.ships if pieces else ():
        if ship.admiral and ship.side == pieces[0].side:
            ready = ship.in_play and not ship.reroll_spent
            near = ready and any(p is ship or ref.within(ship, p, ADMIRAL_RANGE) for p in pieces)
            return ship if near else None
    return None


def offer_reroll(
    ref: Referee, vessel: Ship | None, piece: Piece, result: str, advised: bool = True
) -> Steps[bool]:
    """Ask the vessel's player, and spend the re-roll if they take it."""
    if vessel is None or not (yield Reroll(vessel.side, yes_or_no(advised), piece.id, result)):
        return False
    vessel.reroll_spent = True
    ref.log("reroll", piece=piece.id, side=vessel.side, admiral=True, result=result)
    return True
