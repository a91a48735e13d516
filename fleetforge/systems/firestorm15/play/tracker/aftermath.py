"""What the engine would settle by measuring, asked of the players instead."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from fleetforge.systems.firestorm15.engine.core.damage import (
    BLAST_RADIUS,
    Aftermath,
    Blast,
    Rupture,
    lose,
)
from fleetforge.systems.firestorm15.engine.core.decisions import (
    Allotment,
    Answer,
    Choice,
    Namer,
    Steps,
)
from fleetforge.systems.firestorm15.engine.core.flak import DRIVEN_OFF_INCHES
from fleetforge.systems.firestorm15.engine.core.hazards import collide, explode
from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Loss, Piece, Ship
from fleetforge.systems.firestorm15.play.tracker.asking import AskingReferee

_LANDINGS = {
    "clear": "In clear space",
    "asteroids": "In asteroids",
    "destroyed": "In a planetoid, or off the board",
}


@dataclass(slots=True)
class Caught(Allotment):
    """For each piece, whether a blast reaches it."""

    kind: ClassVar[str] = "caught"

    blast: Blast

    def question(self, name: Namer) -> str:
        ship, dice, magazine = self.blast
        cover = ", and not behind blocking terrain" if magazine else ""
        return f'{ship.name} explodes with {dice} dice. What is within {BLAST_RADIUS}"{cover}?'


@dataclass(slots=True)
class Landing(Choice):
    kind: ClassVar[str] = "landing"

    rupture: Rupture

    def question(self, name: Namer) -> str:
        ship, direction, inches = self.rupture
        return f'Move {ship.name} {inches}" to {direction}, keeping its heading. Where is it now?'

    def label(self, option: Answer, name: Namer) -> str:
        return _LANDINGS[option]


def settle(ref: AskingReferee, aftermath: Aftermath) -> Steps[None]:
    """Resolve blasts and ruptures, and any that they cause in their turn."""
    waiting = list(aftermath)
    while waiting:
        each = waiting.pop(0)
        waiting += yield from _blast(ref, each) if isinstance(each, Blast) else _thrown(ref, each)


def _blast(ref: AskingReferee, blast: Blast) -> Steps[Aftermath]:
    near = [each for each in ref.tally.pieces.values() if each.in_play]
    near = [each for each in near if blast.magazine or isinstance(each, Ship)]
    near.sort(key=lambda each: each.side != blast.ship.side)  # Its friends are likeliest.
    if not near:
        return []
    rows = [(False, True)] * len(near)
    caught = yield Caught(blast.ship.side, [each.id for each in near], rows, blast)
    victims = [each for each, hit in zip(near, caught, strict=True) if hit]
    return (yield from blow_up(ref, blast.dice, victims, blast.cause))


def blow_up(
    ref: AskingReferee, dice: int, victims: Sequence[Piece], cause: str, projected: int = 0
) -> Steps[Aftermath]:
    ships = [each for each in victims if isinstance(each, Ship)]
    flights = [each for each in victims if isinstance(each, Flight)]
    shields = {ship.id: projected for ship in ships}
    aftermath, driven_off = yield from explode(ref, dice, ships, flights, cause, shields)
    for flight in driven_off:
        drive_off(ref, flight)
    return aftermath


def drive_off(ref: AskingReferee, flight: Flight) -> None:
    ref.note(f'Move {flight.name} {DRIVEN_OFF_INCHES}" straight away from the cause.')


def _thrown(ref: AskingReferee, rupture: Rupture) -> Steps[Aftermath]:
    ship = rupture.ship
    if not ship.in_play:
        return []
    landing = yield Landing(ship.side, list(_LANDINGS), rupture)
    ship.in_asteroids = landing == "asteroids"
    if ship.in_asteroids:
        return (yield from collide(ref, ship))
    return lose(ref, ship, Loss.DESTROYED) if landing == "destroyed" else []
