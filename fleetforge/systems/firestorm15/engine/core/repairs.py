"""Damage Repair Tests in the End Phase, and the other ways that a ship mends."""

from dataclasses import dataclass
from typing import ClassVar

from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.catalogue.wings import MAX_WINGS_IN_FLIGHT
from fleetforge.systems.firestorm15.engine.core.admiral import admiral_near, offer_reroll
from fleetforge.systems.firestorm15.engine.core.damage import (
    Aftermath,
    add_effect,
    lose_crew,
    lose_hull,
)
from fleetforge.systems.firestorm15.engine.core.decisions import Choice, Namer, Steps
from fleetforge.systems.firestorm15.engine.core.pieces import Boost, Effect, Flight, Ship
from fleetforge.systems.firestorm15.engine.core.referee import Referee

COMPULSORY = (Effect.FIRE, Effect.DECOMPRESSION)
REPAIRS_ON = 3
SHUTTLE_RANGE = 8
SHUTTLES_NEED = 5


@dataclass(slots=True)
class AttemptRepair(Choice):
    kind: ClassVar[str] = "attempt-repair"
    routine: ClassVar[bool] = True

    ship: int
    effect: str

    def question(self, name: Namer) -> str:
        return f"{name(self.ship)}: try to repair {titled(self.effect)}?"


def repairs_on(ship: Ship) -> int:
    """The highest face that succeeds. A 6 always fails."""
    skilled = "experienced-engineers" in ship.profile.mars
    return min(5, REPAIRS_ON + skilled + ship.boosts.get(Boost.REPAIR, 0))


def repair(ref: Referee, ship: Ship) -> Steps[Aftermath]:
    """Test each marker that the ship has now. A fire that spreads waits for the next turn."""
    markers = [effect for effect in Effect for _ in range(ship.effects.get(effect, 0))]
    aftermath: Aftermath = []
    for effect in markers:
        if not ship.in_play:
            break
        optional = AttemptRepair(ship.side, (True, False), ship.id, effect.value)
        if effect in COMPULSORY or (yield optional):
            aftermath += yield from _test(ref, ship, effect)
    return aftermath


def _test(ref: Referee, ship: Ship, effect: Effect) -> Steps[Aftermath]:
    purpose, highest = f"repair:{effect}", repairs_on(ship)
    face = ref.throw(1, purpose, ship)
    if face > highest:
        vessel, result = admiral_near(ref, [ship]), f"failed repair of {titled(effect)}"
        if (yield from offer_reroll(ref, vessel, ship, result)):
            face = ref.throw(1, purpose, ship)
    ref.log("repair", piece=ship.id, effect=effect.value, face=face, mended=face <= highest)
    if face <= highest:
        _take_marker(ship, effect)
    elif effect in COMPULSORY:
        yield from lose_crew(ref, ship, 1)
        if face == 6 and effect is Effect.DECOMPRESSION:
            return lose_hull(ref, ship, 1)
        if face == 6:
            add_effect(ref, ship, Effect.FIRE)
    return []


def _take_marker(ship: Ship, effect: str) -> None:
    ship.effects[effect] -= 1
    if not ship.effects[effect]:
        del ship.effects[effect]


def remove_effect(ref: Referee, ship: Ship, effect: str) -> None:
    """Take off one marker, if it has one."""
    if effect in ship.effects:
        _take_marker(ship, effect)
        ref.log("restored", piece=ship.id, what=str(effect), points=1)


def restore_hull(ref: Referee, ship: Ship, points: int = 1) -> None:
    ship.hp += _restored(ref, ship.id, "hp", min(points, ship.profile.hp - ship.hp))


def restorable(ship: Ship) -> tuple[int, int]:
    """The CP and AP that it could regain. After an assault, its AP are gone for good."""
    return ship.profile.cp - ship.cp, 0 if ship.assaulted else ship.profile.ap - ship.ap


def restore_crew(ref: Referee, ship: Ship, points: int = 1) -> None:
    """That many CP, and as many AP."""
    cp, ap = restorable(ship)
    ship.cp += _restored(ref, ship.id, "cp", min(points, cp))
    ship.ap += _restored(ref, ship.id, "ap", min(points, ap))


def restore_wings(ref: Referee, flight: Flight, wings: int) -> None:
    missing = min(flight.full, MAX_WINGS_IN_FLIGHT) - flight.wings
    flight.wings += _restored(ref, flight.id, "wings", min(wings, missing))


def _restored(ref: Referee, piece: int, what: str, points: int) -> int:
    if points > 0:
        ref.log("restored", piece=piece, what=what, points=points)
    return max(0, points)


def medical_shuttle(ref: Referee, ship: Ship) -> None:
    if any(restorable(ship)) and _shuttle_arrives(ref, ship, "medical-shuttles"):
        restore_crew(ref, ship)


def repair_shuttle(ref: Referee, ship: Ship) -> None:
    if ship.effects and _shuttle_arrives(ref, ship, "repair-shuttles"):
        for effect in Effect:
            _restored(ref, ship.id, effect.value, ship.effects.pop(effect, 0))


def _shuttle_arrives(ref: Referee, ship: Ship, mar: str) -> bool:
    face = ref.throw(1, mar, ship)
    ref.log("test", piece=ship.id, test=mar, face=face, failed=face < SHUTTLES_NEED)
    return face >= SHUTTLES_NEED
