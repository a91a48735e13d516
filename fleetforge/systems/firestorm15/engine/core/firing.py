"""Resolving attacks on ships (the Combat Sequence)."""

from collections.abc import Mapping, Sequence

from fleetforge.systems.firestorm15.catalogue.cards import Arc
from fleetforge.systems.firestorm15.catalogue.designations import Size
from fleetforge.systems.firestorm15.dice.pools import Pool, needing
from fleetforge.systems.firestorm15.engine.core.attacks import (
    Attack,
    Why,
    attack_pool,
    run_pool,
    to_hit_bonus,
)
from fleetforge.systems.firestorm15.engine.core.criticals import Blow, blow_on, suffer
from fleetforge.systems.firestorm15.engine.core.damage import Aftermath, add_effect
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.core.defences import (
    Aspects,
    defensive_pool,
    pd_pool,
    pd_problem,
    ratings,
    shield_dice,
)
from fleetforge.systems.firestorm15.engine.core.defensive_fire import declare_defensive_fire
from fleetforge.systems.firestorm15.engine.core.pieces import Effect, Flight, Piece, Ship
from fleetforge.systems.firestorm15.engine.core.referee import Referee

DISRUPTOR_NEEDS = (4, 5, 6, 6)  # By Range Band.
DISRUPTIONS = (
    Effect.PD_OFFLINE,
    Effect.ENGINE_FAILURE,
    Effect.WEAPON_DAMAGE,
    *[Effect.SECONDARY_OFFLINE] * 3,
)


def fire_primary(
    ref: Referee, attack: Attack, scattered: Sequence[Attack] = ()
) -> Steps[Aftermath]:
    """`scattered` is the same shot against each further ship in a Scatter Cannon's way."""
    _announce(ref, attack)
    pool = attack_pool(attack)
    roll = ref.roll(pool, "attack", attack.target)
    blows = [(attack.target, _through_shields(ref, attack, roll.hits))]
    for other in scattered:
        _announce(ref, other)
        theirs = pool._replace(need=attack_pool(other).need)
        read = roll if theirs == pool else ref.reread(roll, theirs, "attack", other.target)
        blows.append((other.target, _through_shields(ref, other, read.hits)))
    aftermath: Aftermath = []
    for ship, blow in blows:
        aftermath += yield from suffer(ref, ship, [blow])
    return aftermath


def fire_torpedoes(
    ref: Referee, attacks: Sequence[Attack], defenders: Mapping[int, Sequence[Piece]]
) -> Steps[Aftermath]:
    """All of an activation's torpedoes. `defenders` has the pieces near each target, by its id."""
    pools = [attack_pool(attack) for attack in attacks]
    shares = yield from declare_defensive_fire(attacks, pools, defenders)
    blows: dict[Ship, list[Blow]] = {}
    for attack, pool, share in zip(attacks, pools, shares, strict=True):
        _announce(ref, attack)
        hits = ref.roll(pool, "attack", attack.target).hits
        hits = cancel(ref, hits, defensive_pool(share, attack), "defensive-fire", attack.target)
        blows.setdefault(attack.target, []).append(_through_shields(ref, attack, hits))
    aftermath: Aftermath = []
    for ship, landed in blows.items():
        aftermath += yield from suffer(ref, ship, landed)
    return aftermath


def run_problem(flight: Flight, target: Ship) -> str | None:
    if not flight.in_play or not flight.wing.torpedo:
        return f"{flight.name} has no torpedoes to fire."
    if not flight.armed:
        return f"{flight.name} must land to rearm before it attacks again."
    if target.side == flight.side or not target.in_play:
        return f"{target.name} is not an enemy on the board."
    return None


def attack_run(
    ref: Referee, flight: Flight, target: Ship, aspect: Arc | None = None, projected: int = 0
) -> Steps[Aftermath]:
    """A Flight's torpedoes, against which there is no Defensive Fire."""
    ref.log("attack", weapon="run", by=[flight.id], guns=[], piece=target.id)
    flight.armed = False
    hits = ref.roll(run_pool(flight, target), "attack", target).hits
    hits = cancel(ref, hits, Pool(shield_dice(target, [aspect], projected)), "shields", target)
    return (yield from suffer(ref, target, [blow_on(target, hits, [aspect])]))


def barrage_problem(ships: Sequence[Ship], target: Ship) -> str | None:
    for ship in ships:
        if "point-defence-barrage" not in ship.profile.mars:
            return f"{ship.name} has no Point Defence Barrage, so its PD cannot target a ship."
        if target.side == ship.side or not target.in_play:
            return f"{target.name} is not an enemy on the board."
    if target.profile.size is not Size.SMALL:
        return "A Point Defence Barrage can attack only Small ships."
    return pd_problem(ships)


def barrage_pool(ships: Sequence[Ship], target: Ship, why: Why = None) -> Pool:
    return Pool(pd_pool(ships, why), needing(4, to_hit_bonus(target, why=why)))


def barrage(
    ref: Referee, ships: Sequence[Ship], target: Ship, aspects: Aspects = ()
) -> Steps[Aftermath]:
    """Point Defence against a Small ship, whose shields are no help."""
    ref.log("attack", weapon="barrage", by=[ship.id for ship in ships], guns=[], piece=target.id)
    hits = ref.roll(barrage_pool(ships, target), "attack", target).hits
    return (yield from suffer(ref, target, [Blow(hits, *ratings(target, aspects), ships)]))


def can_disrupt(ship: Ship) -> bool:
    return "disruptor" in ship.profile.mars and ship.in_play and not ship.cloaked


def disruptor_needs(ships: int, band: int) -> int:
    return max(1, DISRUPTOR_NEEDS[band - 1] - (ships - 1))


def disrupt(ref: Referee, ships: Sequence[Ship], target: Ship, band: int) -> None:
    """A Disruption Attack. `band` is that of the furthest ship."""
    need = disruptor_needs(len(ships), band)
    face = ref.throw(1, "disruptor", target)
    ref.log("disruptor", by=[ship.id for ship in ships], piece=target.id, need=need, face=face)
    if face >= need:
        add_effect(ref, target, DISRUPTIONS[ref.throw(1, "disruption", target) - 1])


def cancel(ref: Referee, hits: int, pool: Pool, purpose: str, ship: Ship) -> int:
    """The hits that are left after a defensive roll, which is not made against none."""
    if not (hits and pool.dice) or (ref.skips_idle_rolls and hits < min(ratings(ship))):
        return hits
    return max(0, hits - ref.roll(pool, purpose, ship).hits)


def _through_shields(ref: Referee, attack: Attack, hits: int) -> Blow:
    target, aspects = attack.target, attack.aspects
    hits = cancel(
        ref, hits, Pool(shield_dice(target, aspects, attack.projected)), "shields", target
    )
    mars = frozenset.union(*[shot.gun.mars for shot in attack.shots])
    return Blow(hits, *ratings(target, aspects), [shot.ship for shot in attack.shots], mars)


def _announce(ref: Referee, attack: Attack) -> None:
    ref.log(
        "attack",
        weapon="torpedo" if attack.torpedo else "primary",
        by=[shot.ship.id for shot in attack.shots],
        guns=[shot.gun.name for shot in attack.shots],
        piece=attack.target.id,
    )
