"""What the players agree before a game (Game Setup)."""

from dataclasses import dataclass, field
from typing import Literal

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.engine.cards.deck import GameCard
from fleetforge.systems.firestorm15.engine.core.length import Length
from fleetforge.systems.firestorm15.engine.space.geometry import Area
from fleetforge.systems.firestorm15.engine.space.terrain import Terrain

SHORTEST_EDGE, LONGEST_EDGE = 24, 240
TERRAIN_METHODS = (0, 1, 2, 3)

Orders = Literal["none", "open", "secret"]


@dataclass(frozen=True, slots=True)
class Settings:
    width: int = 72
    height: int = 48
    terrain_method: int = 2  # 0 adds nothing to `scenery`.
    scenery: tuple[Terrain, ...] = ()  # A scenario's own terrain, such as Distortion Fields.
    length: Length = field(default_factory=Length)
    orders: Orders = "none"
    deck: tuple[GameCard, ...] = ()  # Each side has a copy. Empty: no Game Cards.

    def __post_init__(self) -> None:
        if not all(SHORTEST_EDGE <= edge <= LONGEST_EDGE for edge in (self.width, self.height)):
            raise InputError(f'board: each edge must be {SHORTEST_EDGE}" to {LONGEST_EDGE}" long.')
        if self.terrain_method not in TERRAIN_METHODS:
            raise InputError("terrain: the method must be 1, 2 or 3, or 0 for none.")

    @property
    def board(self) -> Area:
        return Area(0, 0, self.width, self.height)
