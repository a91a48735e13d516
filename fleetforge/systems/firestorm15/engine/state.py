"""Everything on the table, as plain data that both players may see."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

from fleetforge.systems.firestorm15.engine.cards.deck import GameCard
from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Ship, flights_aboard
from fleetforge.systems.firestorm15.engine.core.victory import Result
from fleetforge.systems.firestorm15.engine.settings import Settings
from fleetforge.systems.firestorm15.engine.space.geometry import HALF_LENGTH, Area
from fleetforge.systems.firestorm15.engine.space.paths import Helm
from fleetforge.systems.firestorm15.engine.space.terrain import Terrain

SIDES = (0, 1)


class Phase(StrEnum):
    TERRAIN = "terrain"
    EDGES = "edges"
    DEPLOYMENT = "deployment"
    PREPARATION = "preparation"  # Scouts, Minefields, Orders and the first hands.
    INITIATIVE = "initiative"
    ACTIVATION = "activation"
    END = "end"
    OVER = "over"


class Edge(StrEnum):
    SOUTH = "south"  # y = 0
    WEST = "west"
    NORTH = "north"
    EAST = "east"

    @property
    def heading(self) -> float:
        """The way into the board."""
        return 90.0 * list(Edge).index(self)

    @property
    def opposite(self) -> "Edge":
        return list(Edge)[list(Edge).index(self) - 2]

    def zone(self, board: Area, depth: float | None = None) -> Area:
        """The board from this edge to some depth, or else to the centre line."""
        across = board.top if self in (Edge.SOUTH, Edge.NORTH) else board.right
        depth = across / 2 if depth is None else depth
        if self is Edge.SOUTH:
            return board._replace(top=depth)
        if self is Edge.WEST:
            return board._replace(right=depth)
        if self is Edge.NORTH:
            return board._replace(bottom=across - depth)
        return board._replace(left=across - depth)


class Waiting(StrEnum):
    """Why a model is not on the board yet."""

    UNDEPLOYED = "undeployed"
    SHUNT = "shunt"
    EDGE = "edge"  # There was no room in the Deployment Zone.
    NEVER = "never"


@dataclass(slots=True, eq=False, kw_only=True)
class Model(Ship):
    """A ship with a place. A Lost one keeps its last."""

    x: float = 0.0
    y: float = 0.0
    heading: float = 0.0
    half_length: float = HALF_LENGTH
    command_distance: float = 6
    waiting: Waiting | None = None  # Set exactly when it is in reserve.
    listed_in: int = 0  # Its squadron's place in the list, from 0, wherever it serves now.


@dataclass(slots=True, eq=False, kw_only=True)
class Token(Flight):
    """A Flight with a place, which means nothing while it is aboard a carrier."""

    x: float = 0.0
    y: float = 0.0
    home: int = 0  # The carrier that it was bought with.
    # Until the End Phase:
    launched: bool = False
    intercepted: bool = False


Placed: TypeAlias = Model | Token


@dataclass(slots=True, eq=False)
class Mine:
    id: int
    side: int
    layer: int
    dice: int
    x: float
    y: float


@dataclass(slots=True, eq=False)
class Squadron:
    id: int
    side: int
    name: str
    members: list[int]  # Attached escorts too, and the Lost.
    element: list[int] = field(default_factory=list)  # The Commanded Element, as last declared.
    seeking: int | None = None  # The new Parent Model of unattached escorts.


@dataclass(slots=True, eq=False)
class Side:
    name: str
    faction: str
    mfv: int
    tactics_bonus: int
    edge: Edge = Edge.SOUTH
    order: int | None = None  # None if there are no Orders, or while they are secret.
    in_play: list[int] = field(default_factory=list)  # Game Cards, until the End Phase.
    discards: list[int] = field(default_factory=list)
    trashed: list[int] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Activation:
    """What is remembered until an activation ends. Each list holds ids."""

    side: int
    unit: int  # A squadron or a Flight.
    pieces: list[int]
    moving: int | None = None  # In mid-move, when it may overlap another stand.
    helm: Helm | None = None
    moved: list[int] = field(default_factory=list)
    idle: list[int] = field(default_factory=list)  # Doing nothing.
    collided: list[int] = field(default_factory=list)
    pd_spent: list[int] = field(default_factory=list)  # Of either side.
    silenced: list[tuple[int, int]] = field(default_factory=list)  # (ship, Mine Launcher)
    fired_at: list[tuple[int, int]] = field(default_factory=list)  # (ship, target)
    card_played: bool = False


@dataclass(eq=False)
class State:
    settings: Settings
    sides: list[Side]
    squadrons: list[Squadron]
    ships: list[Model]
    flights: list[Token]
    next_id: int
    terrain: list[Terrain] = field(default_factory=list)
    mines: list[Mine] = field(default_factory=list)
    phase: Phase = Phase.TERRAIN
    turn: int = 0
    initiative: int = 0
    up_next: int = 0  # The side to deploy or to activate.
    seconds: float = 0.0  # On the clock, in a timed game.
    activation: Activation | None = None
    result: Result | None = None

    def __post_init__(self) -> None:
        self.board = self.settings.board
        self.ship = {each.id: each for each in self.ships}
        self.flight = {each.id: each for each in self.flights}
        self.piece: dict[int, Placed] = {**self.ship, **self.flight}
        self.squadron = {each.id: each for each in self.squadrons}
        self.fleets = [[each for each in self.ships if each.side == side] for side in SIDES]
        self._by_mar: dict[str, list[Model]] = {}
        for ship in self.ships:
            for mar in ship.profile.mars:
                self._by_mar.setdefault(mar, []).append(ship)

    @property
    def active(self) -> Activation:
        assert self.activation is not None
        return self.activation

    def ships_of(self, side: int) -> list[Model]:
        """Those on the board."""
        return [each for each in self.fleets[side] if each.lost is None and not each.reserve]

    def flights_of(self, side: int) -> list[Token]:
        """Those on the board."""
        return [e for e in self.flights if e.side == side and e.lost is None and e.carrier is None]

    def on_board(self) -> list[Model]:
        return [each for each in self.ships if each.lost is None and not each.reserve]

    def members(self, squadron: int) -> list[Model]:
        """Its ships on the board."""
        ship, ids = self.ship, self.squadron[squadron].members
        return [ship[each] for each in ids if ship[each].lost is None and not ship[each].reserve]

    def waiting(self, squadron: int, why: Waiting) -> list[Model]:
        ships = map(self.ship.__getitem__, self.squadron[squadron].members)
        return [each for each in ships if each.waiting is why and each.lost is None]

    def with_mar(self, mar: str, side: int | None = None) -> list[Model]:
        """The ships on the board that have a MAR."""
        ships = self._by_mar.get(mar)
        return (
            [each for each in ships if each.in_play and side in (None, each.side)] if ships else []
        )

    def aboard(self, carrier: Ship) -> list[Token]:
        return flights_aboard(carrier, self.flights)

    def card(self, card_id: int) -> GameCard:
        """Cards have negative ids, the same in both sides' decks."""
        return self.settings.deck[-card_id - 1]

    def name(self, any_id: int) -> str:
        """Of a ship, a Flight, a squadron, a mine or a Game Card."""
        if any_id < 0:
            return self.card(any_id).name
        named = self.piece.get(any_id) or self.squadron.get(any_id)
        return named.name if named else "a mine"

    def new_id(self) -> int:
        self.next_id += 1
        return self.next_id - 1
