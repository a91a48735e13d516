"""Point Defence against Flights, and what hits do to a Flight."""

from collections.abc import Sequence

from fleetforge.systems.firestorm15.dice.pools import Pool, Roll, needing
from fleetforge.systems.firestorm15.engine.core.attacks import Why, to_hit_bonus
from fleetforge.systems.firestorm15.engine.core.damage import lose
from fleetforge.systems.firestorm15.engine.core.defences import pd_pool
from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Loss, Piece
from fleetforge.systems.firestorm15.engine.core.referee import Referee

SHIPS_HIT_FLIGHTS_ON = 5
DRIVEN_OFF_INCHES = 5


def flak_pool(pieces: Sequence[Piece], flight: Flight, why: Why = None) -> Pool:
    first = pieces[0]
    base = first.wing.hits_flights_on if isinstance(first, Flight) else SHIPS_HIT_FLIGHTS_ON
    dice = pd_pool(pieces, why)
    bonus = to_hit_bonus(flight, first if isinstance(first, Flight) else None, why)
    return Pool(dice, needing(base, bonus), explodes=False)


def fire_at_flight(
    ref: Referee, pieces: Sequence[Piece], flight: Flight, dice: int | None = None
) -> bool:
    """Whether the Flight is Driven Off. `dice` is a share of the pool, under Split Fire."""
    return hit_flight(ref, flight, _roll(ref, pieces, flight, dice))


def dogfight(
    ref: Referee, a: Flight, b: Flight, a_fires: bool = True, b_fires: bool = True
) -> tuple[bool, bool]:
    """Two Flights fire at once. Whether each is Driven Off."""
    on_b = _roll(ref, [a], b) if a_fires else None
    on_a = _roll(ref, [b], a) if b_fires else None
    b_driven_off = on_b is not None and hit_flight(ref, b, on_b)
    return on_a is not None and hit_flight(ref, a, on_a), b_driven_off


def _roll(ref: Referee, pieces: Sequence[Piece], flight: Flight, dice: int | None = None) -> Roll:
    pool = flak_pool(pieces, flight)
    ref.log("attack", weapon="pd", by=[piece.id for piece in pieces], guns=[], piece=flight.id)
    return ref.roll(pool if dice is None else pool._replace(dice=dice), "flak", flight)


def drives_off(wings: int, hits: int, sixes: int) -> bool:
    """Sixes destroy Wings; the other hits must match those that are left."""
    return 0 < wings - sixes <= hits - sixes


def hit_flight(ref: Referee, flight: Flight, roll: Roll) -> bool:
    driven_off = drives_off(flight.wings, roll.hits, roll.sixes)
    lose_wings(ref, flight, roll.sixes)
    if driven_off:
        flight.driven_off = True
        ref.log("driven-off", piece=flight.id)
    return driven_off


def lose_wings(ref: Referee, flight: Flight, count: int) -> None:
    if count := min(count, flight.wings):
        flight.wings -= count
        ref.log("wings", piece=flight.id, lost=count, left=flight.wings)
    if not flight.wings:
        lose(ref, flight, Loss.DESTROYED)
