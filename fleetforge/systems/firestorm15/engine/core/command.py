"""What a ship decides for itself in the Command Segment."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from fleetforge.systems.firestorm15.engine.core.admiral import yes_or_no
from fleetforge.systems.firestorm15.engine.core.decisions import Answer, Namer, ShipChoice, Steps
from fleetforge.systems.firestorm15.engine.core.hangar import room_aboard
from fleetforge.systems.firestorm15.engine.core.pieces import Ship
from fleetforge.systems.firestorm15.engine.core.profiles import SECTORS
from fleetforge.systems.firestorm15.engine.core.referee import Referee
from fleetforge.systems.firestorm15.engine.core.repairs import restore_hull, restore_wings


@dataclass(slots=True)
class DisengageFreight(ShipChoice):
    kind: ClassVar[str] = "disengage-freight"
    asks: ClassVar[str] = "{}: drop its freight, regaining 1 HP but becoming Vulnerable?"


@dataclass(slots=True)
class Cloak(ShipChoice):
    """Whether the cloak is on."""

    kind: ClassVar[str] = "cloak"
    asks: ClassVar[str] = "{}: cloak on? It is harder to hit, but its primaries are halved."


@dataclass(slots=True)
class EnergyTransfer(ShipChoice):
    """The index of the gun that gains 2 dice, or None."""

    kind: ClassVar[str] = "energy-transfer"
    asks: ClassVar[str] = "{}: give one primary weapon +2 dice, and the others -1?"

    guns: Sequence[str]

    def label(self, option: Answer, name: Namer) -> str:
        return "No transfer" if option is None else self.guns[int(option)]


@dataclass(slots=True)
class SectorShielding(ShipChoice):
    """The arc that gains a shield, or None."""

    kind: ClassVar[str] = "sector-shielding"
    asks: ClassVar[str] = "{}: +1 Shield in one arc, and -1 in the others?"


@dataclass(slots=True)
class DeckCrews(ShipChoice):
    """The id of the Flight aboard that regains Wings, or None."""

    kind: ClassVar[str] = "deck-crews"
    asks: ClassVar[str] = "{}: use its Deck Crews, once a game, to restore D3 Wings?"

    def label(self, option: Answer, name: Namer) -> str:
        return "Not now" if option is None else name(option)


def command_ship(ref: Referee, ship: Ship) -> Steps[None]:
    if ship.profile.cloak:
        yield from _cloak(ref, ship)
    for mar, steps in _COMMAND_MARS.items():
        if mar in ship.profile.mars and mar not in ship.used:
            yield from steps(ref, ship)


def _cloak(ref: Referee, ship: Ship) -> Steps[None]:
    on = yield Cloak(ship.side, yes_or_no(ship.cloak_on), ship.id)
    if on != ship.cloak_on:
        ship.cloak_on = on
        ref.log("command", piece=ship.id, rule="cloak", choice="on" if on else "off")


def _disengage_freight(ref: Referee, ship: Ship) -> Steps[None]:
    advised = yes_or_no(2 * ship.hp <= ship.profile.hp)
    if ship.hp < ship.profile.hp and (yield DisengageFreight(ship.side, advised, ship.id)):
        _use_up(ref, ship, "disengage-freight")
        restore_hull(ref, ship)


def _energy_transfer(ref: Referee, ship: Ship) -> Steps[None]:
    guns = ship.profile.guns
    if primaries := [gun.index for gun in guns if not gun.torpedo]:
        options = [*primaries, None] if len(primaries) == 1 else [None, *primaries]
        names = [gun.name for gun in guns]
        ship.energy_to = yield EnergyTransfer(ship.side, options, ship.id, names)
        if ship.energy_to is not None:
            ref.log("command", piece=ship.id, rule="energy-transfer", choice=names[ship.energy_to])


def _sector_shielding(ref: Referee, ship: Ship) -> Steps[None]:
    options = [None, *(arc.value for arc in SECTORS)]
    ship.shielded_arc = yield SectorShielding(ship.side, options, ship.id)
    if ship.shielded_arc is not None:
        ref.log("command", piece=ship.id, rule="sector-shielding", choice=ship.shielded_arc)


def _deck_crews(ref: Referee, ship: Ship) -> Steps[None]:
    aboard = ref.aboard(ship)
    room = room_aboard(ship, aboard)
    short = {flight.id: flight for flight in aboard if flight.wings < flight.full}
    if room > 0 and short:
        chosen = yield DeckCrews(ship.side, [*short, None], ship.id)
        if chosen is not None:
            _use_up(ref, ship, "deck-crews")
            restore_wings(ref, short[chosen], min(room, ref.d3("deck-crews", ship)))


def _use_up(ref: Referee, ship: Ship, mar: str) -> None:
    ship.used.append(mar)
    ref.log("command", piece=ship.id, rule=mar, choice="used")


_COMMAND_MARS = {
    "disengage-freight": _disengage_freight,
    "energy-transfer": _energy_transfer,
    "sector-shielding": _sector_shielding,
    "deck-crews": _deck_crews,
}
