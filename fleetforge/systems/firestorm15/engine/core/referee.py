"""What every sequence of play is handed: the pieces, the dice and the log."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from fleetforge.systems.firestorm15.dice.pools import Pool, Roll, roll_pool, scored
from fleetforge.systems.firestorm15.dice.sources import Dice
from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Piece, Ship, flights_aboard

Event: TypeAlias = dict[str, Any]
"""Something that happened, as JSON holds it. `kind` says what; pieces appear as their ids."""


class Referee:
    """Rolls, keeps the log, and answers the few questions that the core has about the board.

    A game overrides `within` and `removed`. The table tracker overrides the rolls,
    to ask the players what their own dice showed.
    """

    skips_idle_rolls = False  # Whether to leave out a defence against hits too few to harm.

    def __init__(self, dice: Dice, ships: Sequence[Ship], flights: Sequence[Flight] = ()) -> None:
        self.dice, self.ships, self.flights = dice, ships, flights
        self.events: list[Event] = []

    def within(self, ship: Ship, piece: Piece, inches: float) -> bool:
        """Whether two pieces are this near. Without a board, the players judge."""
        return True

    def removed(self, piece: Piece) -> None:
        """Called once a piece is Lost."""

    def log(self, kind: str, **facts: Any) -> None:
        self.events.append({"kind": kind, **facts})

    def roll(self, pool: Pool, purpose: str, piece: Piece) -> Roll:
        """Roll for hits on, or on behalf of, a piece."""
        roll = roll_pool(pool, self.dice)
        self.log_roll(pool, roll, purpose, piece)
        return roll

    def reread(self, roll: Roll, pool: Pool, purpose: str, piece: Piece) -> Roll:
        """One roll serves several victims, and this one is hit on another number."""
        roll = scored(pool, roll)
        self.log_roll(pool, roll, purpose, piece)
        return roll

    def log_roll(self, pool: Pool, roll: Roll, purpose: str, piece: Piece) -> None:
        self.log(
            "roll",
            purpose=purpose,
            piece=piece.id,
            dice=pool.dice,
            need=pool.need,
            hits=roll.hits,
            faces=roll.faces,
            extra=roll.extra,
            discarded=roll.discarded,
        )

    def throw(self, count: int, purpose: str, piece: Piece) -> int:
        """The total of some plain dice, for a test, a table or a distance."""
        return sum(self.dice.roll(count))

    def d3(self, purpose: str, piece: Piece) -> int:
        return (self.throw(1, purpose, piece) + 1) // 2

    def aboard(self, carrier: Ship) -> list[Flight]:
        return flights_aboard(carrier, self.flights)
