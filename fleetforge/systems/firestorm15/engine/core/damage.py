"""Losing hull, crew and whole ships, and what the board must then see to."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple, TypeAlias

from fleetforge.systems.firestorm15.catalogue.cards import Arc
from fleetforge.systems.firestorm15.engine.core.decisions import Answer, Namer, ShipChoice, Steps
from fleetforge.systems.firestorm15.engine.core.pieces import Effect, Flight, Loss, Piece, Ship
from fleetforge.systems.firestorm15.engine.core.referee import Referee

BLAST_RADIUS = 4
_IMMUNITIES = {Effect.WEAPON_DAMAGE: "lots-of-guns", Effect.FIRE: "superior-design"}


class Blast(NamedTuple):
    """A destroyed ship explodes. Only a magazine harms Flights, or is stopped by terrain."""

    ship: Ship
    dice: int
    magazine: bool

    @property
    def cause(self) -> str:
        return "magazine" if self.magazine else "cargo"


class Rupture(NamedTuple):
    """A ship is thrown through Fold Space, keeping its heading."""

    ship: Ship
    direction: Arc
    inches: int


Aftermath: TypeAlias = list[Blast | Rupture]


@dataclass(slots=True)
class Casualty(ShipChoice):
    """Crew and Assault Points are level, so the owner says which one is lost."""

    kind: ClassVar[str] = "casualty"
    routine: ClassVar[bool] = True
    asks: ClassVar[str] = "{} loses an Assault Point or a Crew Point. Which?"

    def label(self, option: Answer, name: Namer) -> str:
        return "Assault Point" if option == "ap" else "Crew Point"


def lose(ref: Referee, piece: Piece, how: Loss, magazine: bool = False) -> Aftermath:
    """Take a piece out of the game, with any Wings aboard it. It explodes once at most."""
    if piece.lost is not None:
        return []
    on_board = piece.in_play
    piece.lost = how
    ref.log("lost", piece=piece.id, how=how.value)
    if isinstance(piece, Flight):
        ref.removed(piece)
        return []
    for flight in ref.aboard(piece):
        lose(ref, flight, Loss.DESTROYED if how is Loss.BOARDED else how)
    ref.removed(piece)
    cargo = "combustible-cargo" in piece.profile.mars and how in (Loss.DESTROYED, Loss.BOARDED)
    return (
        [Blast(piece, 2 * piece.profile.hp, magazine)] if on_board and (magazine or cargo) else []
    )


def mark_hull(ref: Referee, ship: Ship, points: int) -> None:
    """Take Hull Points off, leaving it to the caller to remove a ship that has none."""
    if points := min(points, ship.hp):
        ship.hp -= points
        ref.log("hull", piece=ship.id, lost=points, left=ship.hp)


def lose_hull(ref: Referee, ship: Ship, points: int) -> Aftermath:
    mark_hull(ref, ship, points)
    return [] if ship.hp else lose(ref, ship, Loss.DESTROYED)


def lose_crew(ref: Referee, ship: Ship, points: int) -> Steps[None]:
    """Take each point from the higher of CP and AP."""
    cp, ap = ship.cp, ship.ap
    for left in range(min(points, cp + ap), 0, -1):
        from_ap = ap >= cp
        if ap == cp and left == 1:  # With more to come, a tie evens itself out.
            from_ap = (yield Casualty(ship.side, ("ap", "cp"), ship.id)) == "ap"
        cp, ap = (cp, ap - 1) if from_ap else (cp - 1, ap)
    if (cp, ap) != (ship.cp, ship.ap):
        ref.log("crew", piece=ship.id, cp=ship.cp - cp, ap=ship.ap - ap)
        ship.cp, ship.ap = cp, ap


def add_effect(ref: Referee, ship: Ship, effect: Effect) -> None:
    if (mar := _IMMUNITIES.get(effect)) in ship.profile.mars:
        ref.log("shrugged", piece=ship.id, effect=effect.value, mar=mar)
    else:
        ship.effects[effect.value] = ship.effects.get(effect, 0) + 1
        ref.log("effect", piece=ship.id, effect=effect.value)
