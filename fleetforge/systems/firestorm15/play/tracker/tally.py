"""Everything that the tracker knows about a game. It has no positions."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.engine.core import victory
from fleetforge.systems.firestorm15.engine.core.hangar import has_split_berth
from fleetforge.systems.firestorm15.engine.core.length import Length, espionage_bonus
from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Piece, Ship, flights_aboard
from fleetforge.systems.firestorm15.engine.core.victory import Margin, Result
from fleetforge.systems.firestorm15.engine.forces import force_of
from fleetforge.systems.firestorm15.engine.initial_state import initial_state
from fleetforge.systems.firestorm15.engine.settings import Settings
from fleetforge.systems.firestorm15.engine.state import SIDES
from fleetforge.systems.firestorm15.rules.report import FleetReport

LAST_TURN = 999
_BRIEF = {2: "all Large", 3: "all Medium", 4: "each size", 5: "all Small", 6: "board the Admiral"}


@dataclass(slots=True, eq=False, kw_only=True)
class Miniature(Ship):
    never_arrives: bool = False
    checked: bool = False  # It has made its rolls of this End Phase.
    launched: int | None = None  # The Flight that it launched in this turn.
    fired_at: int = 0  # A bit for the id of each of this turn's targets: stored values are scalars.


@dataclass(slots=True, eq=False)
class Side:
    name: str
    mfv: int
    tactics_bonus: int
    order: int | None = None  # Until it is rolled, the default applies.
    extra_points: int = 0
    conceded: bool = False


@dataclass(slots=True, eq=False)
class Progress:
    turn: int = 1
    initiative: int | None = None
    length: str = Length().kind
    turns: int = Length().turns
    minutes: int = 120
    orders: str = "none"
    game_cards: bool = False
    over: bool = False
    dice_used: int = 0
    # The End Phase's checklist:
    end_checked: bool = False
    mines_checked: bool = False
    cards_checked: bool = False


class Squadron(NamedTuple):
    id: int
    side: int
    name: str


class Tally:
    """The pieces have the ids and names that they would have in a game on screen."""

    def __init__(self, reports: Sequence[FleetReport]) -> None:
        state = initial_state([force_of(report) for report in reports], Settings())
        self.reports = reports
        self.progress = Progress()
        self.sides = [Side(each.name, each.mfv, each.tactics_bonus) for each in state.sides]
        self.squadrons = [Squadron(each.id, each.side, each.name) for each in state.squadrons]
        self.ships = [Miniature(**_part(Ship, each, reserve=False)) for each in state.ships]
        self.flights = [Flight(**_part(Flight, each)) for each in state.flights]
        self.homes = {each.id: each.home for each in state.flights}  # Whose Flight each is.
        self.pieces: dict[int, Piece] = {each.id: each for each in self.ships}
        self.pieces |= {each.id: each for each in self.flights}

    def piece(self, piece_id: int) -> Piece:
        if piece_id not in self.pieces:
            raise InputError(f"There is no ship or Flight with the id {piece_id}.")
        return self.pieces[piece_id]

    def ship(self, ship_id: int) -> Miniature:
        if not isinstance(piece := self.piece(ship_id), Miniature):
            raise InputError(f"{piece.name} is not a ship.")
        return piece

    def flight(self, flight_id: int) -> Flight:
        if not isinstance(piece := self.piece(flight_id), Flight):
            raise InputError(f"{piece.name} is not a Flight.")
        return piece

    def name(self, piece_id: int) -> str:
        return self.piece(piece_id).name

    def members(self, squadron_id: int) -> list[Miniature]:
        return [ship for ship in self.ships if ship.squadron == squadron_id]

    def unit(self, piece: Piece) -> Sequence[Piece]:
        """All that activates together with a piece."""
        return self.members(piece.squadron) if isinstance(piece, Ship) else [piece]

    def unit_name(self, piece: Piece) -> str:
        if isinstance(piece, Flight):
            return piece.name
        return next(each.name for each in self.squadrons if each.id == piece.squadron)

    def of_side(self, side: int) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.side == side]

    def aboard(self, carrier: Ship) -> list[Flight]:
        return flights_aboard(carrier, self.flights)

    def yet_to_activate(self, side: int) -> int:
        waiting = [each for each in self.of_side(side) if each.in_play and not each.activated]
        return len({each.squadron if isinstance(each, Ship) else each.id for each in waiting})

    def initiative_bonus(self, side: int) -> int:
        fleet = [] if self.progress.game_cards else [s for s in self.ships if s.side == side]
        return self.sides[side].tactics_bonus + espionage_bonus(fleet)

    @property
    def is_deploying(self) -> bool:
        """Nothing has activated yet, in the whole game."""
        return self.progress.turn == 1 and not any(p.activated for p in self.pieces.values())

    def has_split_berth(self, carrier: Ship) -> bool:
        return has_split_berth(self.members(carrier.squadron))

    @property
    def length(self) -> Length:
        return Length(self.progress.length, self.progress.turns, self.progress.minutes)

    def order(self, side: int) -> int:
        rolled = self.sides[side].order if self.progress.orders != "none" else None
        enemy = [ship for ship in self.ships if ship.side != side]
        return victory.effective_order(rolled or victory.DEFAULT_ORDER, enemy)

    def order_text(self, side: int) -> str:
        """`Score 70% of the enemy's MFV (560 VP)`"""
        order = self.order(side)
        needed = victory.points_needed(order, self.sides[1 - side].mfv)
        return victory.ORDERS[order].replace("MFV", f"MFV ({needed} VP)")

    def order_in_brief(self, side: int) -> str:
        """`Order: 400 VP and all Medium`"""
        order = self.order(side)
        needed = victory.points_needed(order, self.sides[1 - side].mfv)
        return "Order: " + " and ".join(
            filter(None, [f"{needed} VP" * bool(needed), _BRIEF.get(order)])
        )

    @property
    def early_result(self) -> Result | None:
        """The result, if an Order has been met."""
        orders = None if self.progress.orders == "none" else [self.order(side) for side in SIDES]
        mfvs = [side.mfv for side in self.sides]
        return victory.early_result(self.ships, mfvs, orders, self._extra_points)

    @property
    def result(self) -> Result:
        """As it would be if the game ended now."""
        result = self.early_result or victory.final_result(self.ships, self._extra_points)
        conceded = [side.conceded for side in self.sides]
        if conceded.count(True) == 1:
            return Result(conceded.index(False), Margin.MAJOR, result.victory_points)
        return result

    @property
    def _extra_points(self) -> list[int]:
        return [side.extra_points for side in self.sides]

    @property
    def verdict(self) -> str:
        """`Major Triumph for Third Line`"""
        winner, margin, _ = self.result
        if winner is None:
            return margin.label
        how = " by concession" if sum(side.conceded for side in self.sides) == 1 else ""
        return f"{margin.label} for {self.sides[winner].name}{how}"


def _part(kind: type[Piece], piece: Piece, **changes: Any) -> dict[str, Any]:
    return {each.name: getattr(piece, each.name) for each in fields(kind)} | changes
