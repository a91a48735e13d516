"""What befalls a piece on the move: mines, terrain, blasts, and being pushed about.

These are one module because each can set off the others.
"""

from collections.abc import Sequence

from fleetforge.systems.firestorm15.engine.battle import Battle, in_reach
from fleetforge.systems.firestorm15.engine.core.damage import (
    BLAST_RADIUS,
    Aftermath,
    Blast,
    Rupture,
    lose,
)
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.core.flak import DRIVEN_OFF_INCHES
from fleetforge.systems.firestorm15.engine.core.hazards import collide, explode, manoeuvre_test
from fleetforge.systems.firestorm15.engine.core.pieces import Loss
from fleetforge.systems.firestorm15.engine.queries.hazards import (
    MINE_REACH,
    Hazard,
    enemies_in_contact,
    first_met,
    hazards_near,
    is_asteroids,
    is_fatal,
)
from fleetforge.systems.firestorm15.engine.queries.targeting import projected_shield
from fleetforge.systems.firestorm15.engine.rules.coherency import refresh
from fleetforge.systems.firestorm15.engine.rules.proximity import (
    log_move,
    make_way,
    pose,
    put,
    vector_clear,
)
from fleetforge.systems.firestorm15.engine.space.arcs import QUARTERS
from fleetforge.systems.firestorm15.engine.space.geometry import (
    Area,
    Located,
    bearing,
    shifted,
    within,
)
from fleetforge.systems.firestorm15.engine.space.terrain import Terrain, line_of_sight
from fleetforge.systems.firestorm15.engine.state import Mine, Model, Placed, Token

CASCADES_ON = 5


def meet(battle: Battle, piece: Placed, hazard: Hazard) -> Steps[bool]:
    """Whether anything came of it."""
    if isinstance(hazard, Mine):
        yield from trip_mines(battle, piece)
    elif isinstance(hazard, Area):
        yield from resolve(battle, lose(battle, piece, Loss.LEFT))
    elif not is_asteroids(hazard):
        battle.log("crash", piece=piece.id, terrain=hazard.kind)
        yield from resolve(battle, lose(battle, piece, Loss.DESTROYED))
    elif (yield from manoeuvre_test(battle, piece)):
        yield from _collide(battle, piece)
    else:
        return False
    return True


def _collide(battle: Battle, piece: Placed) -> Steps[None]:
    if battle.state.activation:
        battle.state.activation.collided.append(piece.id)
    yield from resolve(battle, (yield from collide(battle, piece)))


def trip_mines(battle: Battle, piece: Placed) -> Steps[None]:
    state = battle.state
    for mine in list(state.mines):
        live = piece.in_play and mine.side != piece.side and mine in state.mines
        if live and in_reach(mine, piece, MINE_REACH):
            yield from detonate(battle, mine)


def detonate(battle: Battle, first: Mine) -> Steps[None]:
    state, lit = battle.state, [first]
    state.mines.remove(first)
    for mine in lit:
        battle.log("explosion", mine=mine.id, side=mine.side, at=pose(mine))
        yield from _explode(battle, mine, mine.dice, "mine")
        for other in [each for each in state.mines if within(mine, each, MINE_REACH)]:
            face = battle.dice.d6()
            battle.log("cascade", mine=other.id, roll=face, explodes=face >= CASCADES_ON)
            if face >= CASCADES_ON:
                state.mines.remove(other)
                lit.append(other)
    battle.check_victory()


def _explode(battle: Battle, centre: Located, dice: int, cause: str) -> Steps[None]:
    state, radius = battle.state, MINE_REACH if cause == "mine" else BLAST_RADIUS

    def caught(piece: Placed) -> bool:
        if not (piece.in_play and in_reach(centre, piece, radius)):
            return False
        return cause != "magazine" or not line_of_sight(state.terrain, centre, piece).blocked

    ships = [each for each in state.ships if caught(each)]
    flights = [each for each in state.flights if caught(each)]
    shields = {each.id: projected_shield(state, [centre], each, aimed=False) for each in ships}
    aftermath, driven = yield from explode(battle, dice, ships, flights, cause, shields)
    yield from resolve(battle, aftermath, judge=False)
    for ship in ships:
        refresh(state, ship.squadron)
    for flight in driven:
        yield from drive_off(battle, state.flight[flight.id], centre)


def resolve(battle: Battle, aftermath: Aftermath, judge: bool = True) -> Steps[None]:
    """The part of an attack's damage that needs the board; then, whether someone has won."""
    for each in aftermath:
        if isinstance(each, Blast):
            wreck = battle.state.ship[each.ship.id]
            yield from _explode(battle, wreck, each.dice, each.cause)
        elif each.ship.in_play:
            yield from _rupture(battle, each)
    if judge:
        battle.check_victory()


def _rupture(battle: Battle, rupture: Rupture) -> Steps[None]:
    ship = battle.state.ship[rupture.ship.id]
    direction = ship.heading + 90 * QUARTERS.index(rupture.direction)
    yield from jump(battle, ship, shifted(ship, direction, rupture.inches), "rupture")


def jump(battle: Battle, ship: Model, to: Located, cause: str) -> Steps[None]:
    """A Battle Shunt or a Fold Space Rupture has no path, and meets only what is where it ends."""
    state, start, ruptured = battle.state, pose(ship), cause == "rupture"
    put(ship, to)
    log_move(battle, ship, [start], cause)
    hazards = hazards_near(state, ship.side, ship, 0)
    here = [each for each in hazards if first_met([each], ship, ship.heading, 0)]
    if fatal := next(filter(is_fatal, here), None):
        if ruptured and isinstance(fatal, Area):
            yield from resolve(battle, lose(battle, ship, Loss.DESTROYED))
        else:
            yield from meet(battle, ship, fatal)
        return
    yield from come_to_rest(battle, ship)
    field = next(filter(is_asteroids, here), None)
    if (
        field
        and ship.in_play
        and (ruptured or (yield from manoeuvre_test(battle, ship, for_speed=False)))
    ):
        yield from _collide(battle, ship)
    yield from trip_mines(battle, ship)


def push(
    battle: Battle,
    piece: Placed,
    direction: float,
    inches: float,
    cause: str,
    well: Terrain | None = None,
) -> Steps[None]:
    """Travel in a straight line that the owner did not choose. Asteroids do not test it."""
    while piece.in_play:
        near = hazards_near(battle.state, piece.side, piece, inches)
        hazards = [each for each in near if not is_asteroids(each)] + ([well] if well else [])
        met, start = first_met(hazards, piece, direction, inches), pose(piece)
        put(piece, reached := shifted(piece, direction, met.run if met else inches))
        log_move(battle, piece, [start], cause)
        if met is None:
            yield from come_to_rest(battle, piece)
            return
        yield from meet(battle, piece, met.hazard)
        if (piece.x, piece.y) != reached:
            return
        inches -= met.run


def come_to_rest(battle: Battle, piece: Placed, trail: Sequence[Located] = ()) -> Steps[None]:
    """With a trail, the move was the owner's, and Proximity Vectoring's limits apply."""
    if isinstance(piece, Token):
        make_way(battle, [piece], battle.state.on_board())
        return
    shifted_clear = yield from vector_clear(battle, piece, trail)
    if battle.state.flights:
        make_way(battle, battle.state.flights, [piece])
    if not trail:
        refresh(battle.state, piece.squadron)
    if shifted_clear:
        yield from trip_mines(battle, piece)


def drive_off(battle: Battle, flight: Token, cause: Located) -> Steps[None]:
    """It stops short rather than end in contact with an enemy."""
    if not flight.in_play:
        return
    away = bearing(cause, flight)
    runs = (DRIVEN_OFF_INCHES - step / 4 for step in range(4 * DRIVEN_OFF_INCHES))
    clear = (
        run
        for run in runs
        if not enemies_in_contact(battle.state, flight.side, shifted(flight, away, run))
    )
    yield from push(battle, flight, away, next(clear, 0), "driven-off")
