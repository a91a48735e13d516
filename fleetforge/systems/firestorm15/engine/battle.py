"""What every sequence of a game is handed: the state, the secrets, the dice and the log."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from fleetforge.systems.firestorm15.dice.sources import Dice
from fleetforge.systems.firestorm15.engine.core.length import roll_off
from fleetforge.systems.firestorm15.engine.core.pieces import Piece, Ship
from fleetforge.systems.firestorm15.engine.core.referee import Referee
from fleetforge.systems.firestorm15.engine.core.victory import Result, early_result
from fleetforge.systems.firestorm15.engine.rules.coherency import refresh, release_escorts
from fleetforge.systems.firestorm15.engine.space.geometry import (
    TOKEN_RADIUS,
    TOLERANCE,
    Located,
    distance,
)
from fleetforge.systems.firestorm15.engine.state import Model, Placed, State, Token


@dataclass(slots=True)
class Secrets:
    """What one side knows and the other does not."""

    order: int | None = None
    hand: list[int] = field(default_factory=list)
    deck: list[int] = field(default_factory=list)  # Not even its owner sees this.
    shuffles: int = 0


class GameOver(Exception):
    """Unwinds whatever sequence was running when a side won."""

    def __init__(self, result: Result) -> None:
        self.result = result


class Battle(Referee):
    def __init__(self, state: State, secrets: Sequence[Secrets], dice: Dice, seed: int) -> None:
        super().__init__(dice, state.ships, state.flights)
        self.state, self.secrets, self.seed = state, secrets, seed
        # Nobody can have won until a piece is Lost, or a Large model's Hull Points change.
        self._large = [ship for ship in state.ships if ship.profile.large]
        self._hull_checked: list[int] | None = None

    def within(self, ship: Ship, piece: Piece, inches: float) -> bool:
        return in_reach(self.state.ship[ship.id], self.state.piece[piece.id], inches)

    def removed(self, piece: Piece) -> None:
        self._hull_checked = None
        if isinstance(piece, Model):
            release_escorts(self.state, piece)
            refresh(self.state, piece.squadron)

    def roll_off(self, purpose: str, bonuses: Sequence[int] = (0, 0)) -> int:
        winner, totals = roll_off(lambda _: sum(self.dice.roll(2)), bonuses)
        self.log("roll-off", purpose=purpose, side=winner, totals=totals)
        return winner

    def check_victory(self) -> None:
        """A game ends the moment that a side meets its Victory Condition."""
        hull = [ship.hp for ship in self._large]
        if hull == self._hull_checked:
            return
        self._hull_checked = hull
        orders = [each.order for each in self.secrets if each.order is not None]
        mfvs = [side.mfv for side in self.state.sides]
        if result := early_result(self.ships, mfvs, orders or None):
            raise GameOver(result)


def gap(origin: Located, piece: Placed) -> float:
    """From a point to a model's peg, or to the nearest part of a Flight."""
    return distance(origin, piece) - (TOKEN_RADIUS if isinstance(piece, Token) else 0)


def in_reach(origin: Located, piece: Placed, inches: float) -> bool:
    return gap(origin, piece) <= inches + TOLERANCE
