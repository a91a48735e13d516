"""Harm that nobody aims: mines, exploding ships, asteroids and gravity wells."""

from collections.abc import Mapping, Sequence

from fleetforge.systems.firestorm15.catalogue.designations import Size
from fleetforge.systems.firestorm15.dice.pools import Pool, Roll, needing
from fleetforge.systems.firestorm15.engine.core.admiral import admiral_near, offer_reroll
from fleetforge.systems.firestorm15.engine.core.attacks import to_hit_bonus
from fleetforge.systems.firestorm15.engine.core.criticals import blow_on, suffer
from fleetforge.systems.firestorm15.engine.core.damage import Aftermath
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.core.defences import shield_dice
from fleetforge.systems.firestorm15.engine.core.firing import cancel
from fleetforge.systems.firestorm15.engine.core.flak import hit_flight, lose_wings
from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Piece, Ship
from fleetforge.systems.firestorm15.engine.core.referee import Referee

# The highest face that fails, by size; a Flight has no size.
COLLIDES_ON = {None: 1, Size.SMALL: 2, Size.MEDIUM: 3, Size.LARGE: 4, Size.MASSIVE: 4}
PULLED_ON = {None: 3, Size.SMALL: 3, Size.MEDIUM: 2, Size.LARGE: 1, Size.MASSIVE: 1}
_COLLISION_DICE = 3  # And a D3.


def blast_pool(dice: int, victim: Piece) -> Pool:
    return Pool(dice, needing(4, to_hit_bonus(victim)), explodes=isinstance(victim, Ship))


def explode(
    ref: Referee,
    dice: int,
    ships: Sequence[Ship],
    flights: Sequence[Flight],
    cause: str = "mine",
    projected: Mapping[int, int] | None = None,
) -> Steps[tuple[Aftermath, list[Flight]]]:
    """One roll for all the ships and one for all the Flights. Also gives those Driven Off."""
    ships = [ship for ship in ships if ship.in_play]
    flights = [flight for flight in flights if flight.in_play and cause != "cargo"]
    blows = []
    for ship, roll in zip(ships, _one_roll(ref, dice, ships, cause), strict=True):
        shields = Pool(shield_dice(ship, (), (projected or {}).get(ship.id, 0)))
        blows.append(blow_on(ship, cancel(ref, roll.hits, shields, "shields", ship)))
    aftermath: Aftermath = []
    for ship, blow in zip(ships, blows, strict=True):
        aftermath += yield from suffer(ref, ship, [blow])
    rolls = zip(flights, _one_roll(ref, dice, flights, cause), strict=True)
    return aftermath, [flight for flight, roll in rolls if hit_flight(ref, flight, roll)]


def _one_roll(ref: Referee, dice: int, victims: Sequence[Piece], cause: str) -> list[Roll]:
    rolls: dict[Pool, Roll] = {}
    pools = [blast_pool(dice, victim) for victim in victims]
    for victim, pool in zip(victims, pools, strict=True):
        if not rolls:
            rolls[pool] = ref.roll(pool, cause, victim)
        elif pool not in rolls:
            rolls[pool] = ref.reread(rolls[pools[0]], pool, cause, victim)
    return [rolls[pool] for pool in pools]


def collide(ref: Referee, piece: Piece) -> Steps[Aftermath]:
    """A Collision with asteroids, against which shields are no help."""
    extra = ref.d3("collision", piece)
    if isinstance(piece, Flight):
        lose_wings(ref, piece, extra)
        return []
    hits = ref.roll(Pool(_COLLISION_DICE + extra), "collision", piece).hits
    return (yield from suffer(ref, piece, [blow_on(piece, hits)]))


def manoeuvre_test(ref: Referee, piece: Piece, for_speed: bool = True) -> Steps[bool]:
    """Whether it collides. Agile spares a model only the test for moving fast."""
    if for_speed and isinstance(piece, Ship) and "agile" in piece.profile.mars:
        return False
    return (yield from _fails(ref, piece, "manoeuvre", COLLIDES_ON))


def gravity_test(ref: Referee, piece: Piece) -> Steps[bool]:
    """Whether it is pulled."""
    return (yield from _fails(ref, piece, "gravity", PULLED_ON))


def _fails(ref: Referee, piece: Piece, test: str, table: Mapping[Size | None, int]) -> Steps[bool]:
    highest = table[piece.profile.size if isinstance(piece, Ship) else None]
    face = ref.throw(1, test, piece)
    if face <= highest:
        vessel, result = admiral_near(ref, [piece]), f"failed {test.title()} Test"
        if (yield from offer_reroll(ref, vessel, piece, result)):
            face = ref.throw(1, test, piece)
    ref.log("test", piece=piece.id, test=test, face=face, failed=face <= highest)
    return face <= highest
