"""Turning hits into damage, and the Critical Hit Table."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fleetforge.systems.firestorm15.catalogue.cards import Arc
from fleetforge.systems.firestorm15.engine.core.admiral import (
    Reroll,
    admiral_near,
    offer_reroll,
    yes_or_no,
)
from fleetforge.systems.firestorm15.engine.core.damage import (
    Aftermath,
    Rupture,
    add_effect,
    lose,
    lose_crew,
    mark_hull,
)
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.core.defences import Aspects, ratings
from fleetforge.systems.firestorm15.engine.core.pieces import Effect, Loss, Ship
from fleetforge.systems.firestorm15.engine.core.referee import Referee


class Critical(NamedTuple):
    name: str
    reminder: str
    effect: Effect | None = None
    crew: int = 0


MAGAZINE, HARD_POUNDING, RUPTURE = 2, 7, 12
CRITICAL_HULL = 2
CRITICALS = {
    2: Critical(
        "Magazine Explosion", 'Destroyed; all within 4" take twice its starting HP in dice'
    ),
    3: Critical("Point Defence Offline", "No Point Defence", Effect.PD_OFFLINE),
    4: Critical("Raging Fire", "1 CP or AP lost, and it burns", Effect.FIRE, crew=1),
    5: Critical("Systems Offline", "No shields, cloak or launching", Effect.SYSTEMS_OFFLINE),
    6: Critical("Weapon Damage", "Primary weapons roll half dice", Effect.WEAPON_DAMAGE),
    7: Critical("Hard Pounding", "D3 CP or AP lost"),
    8: Critical("Engine Failure", "Half Move", Effect.ENGINE_FAILURE),
    9: Critical("Decompression", "1 CP or AP lost, and it vents", Effect.DECOMPRESSION, crew=1),
    10: Critical("Containment Leak", "CR falls to its DR", Effect.CONTAINMENT_LEAK),
    11: Critical("Secondary Systems Offline", "No torpedoes or mines", Effect.SECONDARY_OFFLINE),
    12: Critical("Fold Space Rupture", 'Thrown 2D6" (D6: 1-2 fore, 3 port, 4 starboard, 5-6 aft)'),
}
_THROWN = (Arc.FORE, Arc.FORE, Arc.PORT, Arc.STARBOARD, Arc.AFT, Arc.AFT)
_WORTH_KEEPING = (MAGAZINE, 5, 6, 10)  # To an attacker who could roll again.


class Blow(NamedTuple):
    """The hits of one attack that got through, against the ratings that the ship had then."""

    hits: int
    dr: int
    cr: int
    firers: Sequence[Ship] = ()
    mars: frozenset[str] = frozenset()  # Of the weapons.


def blow_on(ship: Ship, hits: int, aspects: Aspects = ()) -> Blow:
    return Blow(hits, *ratings(ship, aspects))


def harm(hits: int, dr: int, cr: int) -> tuple[int, int]:
    """The plain Hull Points lost, and the criticals, which replace them."""
    return (0, hits // cr) if hits >= cr else (int(hits >= dr), 0)


def fragile(ship: Ship) -> bool:
    """Any critical destroys it, with no roll."""
    return ship.profile.hp <= CRITICAL_HULL


class _Rolled(NamedTuple):
    total: int
    damaging: bool = True  # If not, only the effect applies.
    shielded: bool = True  # If not, Protected Systems has no say.


@dataclass(slots=True)
class _Fate:
    explodes: bool = False
    ruptures: Aftermath = field(default_factory=list)


def suffer(ref: Referee, ship: Ship, blows: Sequence[Blow]) -> Steps[Aftermath]:
    """Apply attacks that land together. All their criticals are rolled before any takes hold."""
    rolled: list[_Rolled] = []
    harms = [harm(blow.hits, blow.dr, blow.cr) for blow in blows]
    doomed = ship.hp <= sum([hull + CRITICAL_HULL * criticals for hull, criticals in harms])
    for blow, (hull, criticals) in zip(blows, harms, strict=True):
        ref.log(
            "damage", piece=ship.id, hits=blow.hits, dr=blow.dr, cr=blow.cr, criticals=criticals
        )
        mark_hull(ref, ship, hull)
        if criticals:
            rolled += yield from _roll_for(
                ref, ship, criticals, blow, doomed or _explodes(ship, rolled)
            )
        if (hull or criticals) and ship.hp and "biohazard-ammo" in blow.mars:
            yield from lose_crew(ref, ship, 1)
    return (yield from _apply_all(ref, ship, rolled)) if rolled or not ship.hp else []


def suffer_critical(ref: Referee, ship: Ship) -> Steps[Aftermath]:
    """One critical that nobody fired, as from Sabotage."""
    rolled = yield from _roll_for(ref, ship, 1, blow_on(ship, 0))
    return (yield from _apply_all(ref, ship, rolled))


def _explodes(ship: Ship, rolled: Sequence[_Rolled]) -> bool:
    return _Rolled(MAGAZINE) in rolled and "pride-of-the-fleet" not in ship.profile.mars


def _roll_for(
    ref: Referee, ship: Ship, count: int, blow: Blow, doomed: bool = False
) -> Steps[list[_Rolled]]:
    """`doomed` says that it is destroyed whatever is rolled, so no re-roll is advised."""
    if fragile(ship):
        mark_hull(ref, ship, ship.hp)
        return []
    rolled = []
    for _ in range(count):
        rolled.append(_Rolled((yield from _roll(ref, ship, blow.firers, doomed))))
        doomed = doomed or _explodes(ship, rolled)
    if "disruption-cannon" in blow.mars:
        total = yield from _roll(ref, ship, blow.firers, doomed, "disruption-cannon")
        if total not in (MAGAZINE, RUPTURE):
            rolled.append(_Rolled(total, damaging=False))
    return rolled


def _roll(
    ref: Referee,
    ship: Ship,
    firers: Sequence[Ship],
    doomed: bool = False,
    purpose: str = "critical",
) -> Steps[int]:
    """Roll on the table. The attacker may roll again, and then the ship's own Admiral."""
    total = ref.throw(2, purpose, ship)
    if (yield from _attacker_rerolls(ref, ship, firers, total, doomed)):
        total = ref.throw(2, purpose, ship)
    vessel = admiral_near(ref, [ship]) if ship.admiral else None
    if (yield from offer_reroll(ref, vessel, ship, CRITICALS[total].name, total == MAGAZINE)):
        total = ref.throw(2, purpose, ship)
    return total


def _attacker_rerolls(
    ref: Referee, ship: Ship, firers: Sequence[Ship], total: int, doomed: bool
) -> Steps[bool]:
    result, advised = CRITICALS[total].name, not doomed and total not in _WORTH_KEEPING
    if "vulnerable" not in ship.profile.mars and "disengage-freight" not in ship.used:
        return (yield from offer_reroll(ref, admiral_near(ref, firers), ship, result, advised))
    # This re-roll is free and its result must be accepted, so the Admiral's is never offered.
    taken: bool = yield Reroll(1 - ship.side, yes_or_no(advised), ship.id, result, False)
    if taken:
        ref.log("reroll", piece=ship.id, side=1 - ship.side, admiral=False, result=result)
    return taken


def _apply_all(ref: Referee, ship: Ship, rolled: list[_Rolled]) -> Steps[Aftermath]:
    fate = _Fate()
    for each in rolled:
        yield from _apply(ref, ship, each, fate)
    return fate.ruptures if ship.hp else lose(ref, ship, Loss.DESTROYED, fate.explodes)


def _apply(ref: Referee, ship: Ship, rolled: _Rolled, fate: _Fate) -> Steps[None]:
    total, mars = rolled.total, ship.profile.mars
    ref.log("critical", piece=ship.id, total=total, damaging=rolled.damaging)
    proud = total == MAGAZINE and "pride-of-the-fleet" in mars
    protection = 0
    if rolled.shielded and "protected-systems" in mars:
        protection = ref.throw(1, "protected-systems", ship)
    ignored = proud or protection >= 4
    if ignored:
        mar = "pride-of-the-fleet" if proud else "protected-systems"
        ref.log("shrugged", piece=ship.id, effect=None, mar=mar)
    if rolled.damaging:
        mark_hull(ref, ship, ship.hp if total == MAGAZINE and not proud else CRITICAL_HULL)
        yield from _casualties(ref, ship, total)
    if not ignored:
        _take_effect(ref, ship, total, fate)
    if protection == 1 and ship.hp:
        extra = yield from _roll(ref, ship, ())
        if extra != MAGAZINE:
            yield from _apply(ref, ship, _Rolled(extra, damaging=False, shielded=False), fate)


def _casualties(ref: Referee, ship: Ship, total: int) -> Steps[None]:
    if ship.hp:
        crew = ref.d3("hard-pounding", ship) if total == HARD_POUNDING else CRITICALS[total].crew
        yield from lose_crew(
            ref, ship, crew // 2 if "superior-design" in ship.profile.mars else crew
        )


def _take_effect(ref: Referee, ship: Ship, total: int, fate: _Fate) -> None:
    if total == MAGAZINE:
        fate.explodes = True
    elif total == RUPTURE and ship.hp:
        direction = _THROWN[ref.throw(1, "rupture-direction", ship) - 1]
        inches = ref.throw(2, "rupture-distance", ship)
        ref.log("rupture", piece=ship.id, direction=direction.value, inches=inches)
        fate.ruptures.append(Rupture(ship, direction, inches))
    elif (effect := CRITICALS[total].effect) and ship.hp:
        add_effect(ref, ship, effect)
