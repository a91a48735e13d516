"""One finished game, cut down to its result and to what each squadron did."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from fleetforge.systems.firestorm15.engine.core.pieces import Loss
from fleetforge.systems.firestorm15.engine.core.referee import Event
from fleetforge.systems.firestorm15.engine.core.victory import Margin, points_for
from fleetforge.systems.firestorm15.engine.game import Game
from fleetforge.systems.firestorm15.engine.state import Model, State

# After these, harm is nobody's doing until the next attack.
_ENDS_AN_ATTACK = ("activation", "end-phase", "test", "crash")


class Service(NamedTuple):
    """What one squadron of a list did, with its escorts, Wings and mines."""

    damage: float = 0  # Hull Points taken from the enemy.
    earned: float = 0  # Victory Points.
    survivors: int = 0


class Record(NamedTuple):
    winner: int | None
    margin: Margin
    victory_points: tuple[int, ...]
    turns: int
    squadrons: tuple[tuple[Service, ...], ...]  # By side, in the order of its list.

    def swapped(self) -> "Record":
        winner = None if self.winner is None else 1 - self.winner
        points, squadrons = self.victory_points[::-1], self.squadrons[::-1]
        return Record(winner, self.margin, points, self.turns, squadrons)


def record_of(game: Game, squadrons: Sequence[int]) -> Record:
    """`squadrons` is how many each side listed."""
    state, result = game.state, game.result
    assert result is not None
    damage: defaultdict[tuple[int, int], float] = defaultdict(float)
    earned: defaultdict[tuple[int, int], float] = defaultdict(float)
    for (striker, victim), hull in blows(state, game.events).items():
        squadron = striker.side, striker.listed_in
        damage[squadron] += hull
        earned[squadron] += points_for(victim) * hull / _hull_missing(victim)
    alive = Counter((each.side, each.listed_in) for each in state.ships if _survived(each))
    services = tuple(
        tuple(Service(damage[side, n], earned[side, n], alive[side, n]) for n in range(count))
        for side, count in enumerate(squadrons)
    )
    return Record(result.winner, result.margin, result.victory_points, state.turn, services)


def _hull_missing(ship: Model) -> int:
    return ship.profile.hp - (0 if ship.lost else ship.hp)


def _survived(ship: Model) -> bool:
    return ship.lost in (None, Loss.SHUNTED)


def blows(state: State, events: Sequence[Event]) -> dict[tuple[Model, Model], float]:
    """The Hull Points that each ship took from each enemy. A capture takes all that are left."""
    taken: dict[tuple[Model, Model], float] = {}
    layers: dict[int, int] = {}
    striker = None
    for event in events:
        kind, hull = event["kind"], 0
        if kind in ("attack", "assault"):
            striker = _answerable(state, event["by"][0])
        elif kind == "mine":
            layers[event["mine"]] = event["piece"]
        elif kind == "explosion":
            striker = state.ship[layers[event["mine"]]]
        elif kind in _ENDS_AN_ATTACK:
            striker = None
        elif kind == "hull":
            hull = event["lost"]
        elif kind == "lost" and event["how"] == Loss.BOARDED:
            hull = state.ship[event["piece"]].hp
        if hull and striker and (victim := state.ship[event["piece"]]).side != striker.side:
            taken[striker, victim] = taken.get((striker, victim), 0) + hull
    return _without_repairs(taken)


def _answerable(state: State, piece: int) -> Model:
    """A Flight's deeds count for the carrier that it was bought with."""
    return state.ship[state.flight[piece].home if piece in state.flight else piece]


def _without_repairs(taken: dict[tuple[Model, Model], float]) -> dict[tuple[Model, Model], float]:
    """Hull Points that were mended are nobody's gain, so no ship yields more than it has lost."""
    totals: dict[Model, float] = {}
    for (_, victim), hull in taken.items():
        totals[victim] = totals.get(victim, 0) + hull
    return {
        (striker, victim): hull * min(1, missing / totals[victim])
        for (striker, victim), hull in taken.items()
        if (missing := _hull_missing(victim))
    }
