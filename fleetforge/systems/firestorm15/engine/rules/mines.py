"""Laying mines and moving them (Mines, and the MARs of mines). `travel` sets them off."""

from collections.abc import Sequence

from fleetforge.systems.firestorm15.catalogue.cards import Arc
from fleetforge.systems.firestorm15.engine.battle import Battle, in_reach
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.core.profiles import Gun
from fleetforge.systems.firestorm15.engine.decisions.answers import Spot
from fleetforge.systems.firestorm15.engine.decisions.choices import MineSource, choose
from fleetforge.systems.firestorm15.engine.decisions.placing import (
    DropMine,
    LayMinefield,
    MoveDrone,
    place,
)
from fleetforge.systems.firestorm15.engine.queries.hazards import MINE_REACH
from fleetforge.systems.firestorm15.engine.queries.layout import lattice
from fleetforge.systems.firestorm15.engine.rules.proximity import pose
from fleetforge.systems.firestorm15.engine.rules.travel import detonate
from fleetforge.systems.firestorm15.engine.space.geometry import (
    HALF_WIDTH,
    TOLERANCE,
    Located,
    bearing,
    distance,
    offset,
    seen_from,
    shifted,
    within,
)
from fleetforge.systems.firestorm15.engine.space.paths import Path, end_of
from fleetforge.systems.firestorm15.engine.state import Edge, Mine, Model, Placed, State

DROP_REACH, LAUNCHER_REACH, DRONE_MOVE = 4, 8, 2
MINEFIELD_MINES, MINEFIELD_DICE, MINEFIELD_DEPTH = 3, 5, 12
_WORTH_A_MINE = 12  # By default one is dropped when an enemy is this near the spot.


def mines_carried(ship: Model) -> int:
    """How many it may drop in an activation."""
    return 0 if not ship.profile.mn else 2 if "double-mines" in ship.profile.mars else 1


def launchers(ship: Model) -> list[Gun]:
    """A ship that is entering Fold Space can use no weapon."""
    return [gun for gun in ship.profile.guns if "mine-launchers" in gun.mars and not ship.shunting]


def offer_mines(battle: Battle, ship: Model, mines: int, to_come: Path = ()) -> Steps[int]:
    """Returns how many are left."""
    state = battle.state
    while mines and ship.can_drop_mines:
        decision = DropMine(
            ship.side,
            [ship.id],
            state.board.around(ship, LAUNCHER_REACH if launchers(ship) else DROP_REACH),
            lambda spots: _drop_problem(state, ship, spots[0]),
            lambda: _useful_drop(state, ship, to_come),
            decline="No mine",
        )
        if not (spots := (yield from place(decision))):
            break
        if not _in_channel(ship, spots[0], Arc.AFT, DROP_REACH):
            yield from _use_launcher(state, ship)
        _lay(battle, ship, spots[0], ship.profile.mn)
        mines -= 1
    return mines


def _in_channel(ship: Model, at: Located, arc: Arc, reach: float) -> bool:
    starboard, ahead = seen_from(ship, at)
    out = ahead if arc is Arc.FORE else -ahead
    return (
        out >= -TOLERANCE and abs(starboard) <= HALF_WIDTH + TOLERANCE and within(ship, at, reach)
    )


def _drop_problem(state: State, ship: Model, at: Located) -> str | None:
    if not state.board.holds(at):
        return "A mine must be on the board."
    if _in_channel(ship, at, Arc.AFT, DROP_REACH):
        return None
    if not launchers(ship):
        return 'A mine is dropped within 4" of the peg, in the Fixed Aft arc.'
    if _in_channel(ship, at, Arc.FORE, LAUNCHER_REACH):
        return None
    return 'A mine is dropped within 4" dead astern, or launched within 8" dead ahead.'


def _useful_drop(state: State, ship: Model, to_come: Path) -> list[Spot] | None:
    """Near the enemy, with no friend left in its blast."""
    end = end_of(ship, to_come)
    friends = [each for each in state.ships_of(ship.side) if each is not ship]
    for ahead in (-DROP_REACH, LAUNCHER_REACH) if launchers(ship) else (-DROP_REACH,):
        at = offset(ship, 0, ahead)
        if (
            not within(end, at, MINE_REACH)
            and any(within(each, at, _WORTH_A_MINE) for each in state.ships_of(1 - ship.side))
            and not any(within(each, at, MINE_REACH) for each in friends)
            and not _drop_problem(state, ship, at)
        ):
            return [Spot(*at)]
    return None


def _use_launcher(state: State, ship: Model) -> Steps[None]:
    silenced = state.active.silenced
    guns = sorted(launchers(ship), key=lambda g: ((ship.id, g.index) not in silenced, max(g.dice)))
    names = [f"{gun.name} (weapon {gun.index + 1})" for gun in guns]
    name = yield from choose(MineSource(ship.side, names, ship.id))
    silenced.append((ship.id, guns[names.index(name)].index))


def _lay(battle: Battle, ship: Model, at: Located, dice: int) -> None:
    mine = Mine(battle.state.new_id(), ship.side, ship.id, dice, at.x, at.y)
    battle.state.mines.append(mine)
    battle.log("mine", piece=ship.id, mine=mine.id, dice=dice, at=pose(mine))


def lay_minefields(battle: Battle, ship: Model) -> Steps[None]:
    state = battle.state
    edge, board = state.sides[ship.side].edge, state.board
    middle = board.centre
    if edge in (Edge.SOUTH, Edge.NORTH):
        belt = board._replace(bottom=middle.y - MINEFIELD_DEPTH, top=middle.y + MINEFIELD_DEPTH)
    else:
        belt = board._replace(left=middle.x - MINEFIELD_DEPTH, right=middle.x + MINEFIELD_DEPTH)

    def problem(spots: Sequence[Located]) -> str | None:
        if not belt.holds(spots[0]):
            return 'Minefields lie within 12" of the centre line.'
        pieces: list[Placed] = [each for each in state.piece.values() if each.in_play]
        if any(in_reach(spots[0], each, MINE_REACH) for each in pieces) or any(
            within(spots[0], each, MINE_REACH) for each in state.mines
        ):
            return 'A Minefields mine cannot be within 4" of a model, a Flight or another mine.'
        return None

    def suggest() -> list[Spot] | None:
        points = lattice(belt, shifted(middle, edge.heading, 6), 7, 7, 0)
        return next(([Spot(*each)] for each in points if not problem([each])), None)

    for _ in range(MINEFIELD_MINES):
        decision = LayMinefield(ship.side, [ship.id], belt, problem, suggest, "No more mines")
        if not (spots := (yield from place(decision))):
            return
        _lay(battle, ship, spots[0], MINEFIELD_DICE)


def move_drone(battle: Battle, mine: Mine) -> Steps[None]:
    state = battle.state
    enemies: list[Placed] = [*state.ships_of(1 - mine.side), *state.flights_of(1 - mine.side)]

    def problem(spots: Sequence[Spot]) -> str | None:
        legal = within(mine, spots[0], DRONE_MOVE) and state.board.holds(spots[0])
        return None if legal else 'A Drone Mine moves up to 2", and stays on the board.'

    def suggest() -> list[Spot] | None:
        prey = min(enemies, key=lambda each: distance(mine, each), default=None)
        to = shifted(mine, bearing(mine, prey), DRONE_MOVE) if prey else mine
        spots = [Spot(to.x, to.y)]
        unsafe = any(within(to, each, MINE_REACH) for each in state.ships_of(mine.side))
        return None if prey is None or unsafe or problem(spots) else spots

    area = state.board.around(mine, DRONE_MOVE)
    decision = MoveDrone(mine.side, [mine.layer], area, problem, suggest, "Leave it")
    if spots := (yield from place(decision)):
        mine.x, mine.y = spots[0].x, spots[0].y
        battle.log("mine-moved", mine=mine.id, at=pose(mine), cause="drone")
        if any(in_reach(mine, each, MINE_REACH) for each in enemies):
            yield from detonate(battle, mine)
