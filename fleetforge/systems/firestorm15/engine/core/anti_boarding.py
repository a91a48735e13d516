"""Declaring Boarding Assaults, and the Point Defence that meets them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from fleetforge.systems.firestorm15.dice.pools import Pool
from fleetforge.systems.firestorm15.engine.core.decisions import Answer, Choice, Namer, Steps
from fleetforge.systems.firestorm15.engine.core.defences import pd_dice, pd_pool, pd_problem
from fleetforge.systems.firestorm15.engine.core.defensive_fire import Defending
from fleetforge.systems.firestorm15.engine.core.pieces import Piece, Ship

ANTI_BOARDING_NEEDS = 5


class Assault(NamedTuple):
    """`guards` are the target's friends whose Point Defence reaches it, itself included."""

    target: Ship
    boarders: Sequence[Piece]
    guards: Sequence[Ship] = ()


@dataclass(slots=True)
class AntiBoarding(Defending):
    kind: ClassVar[str] = "anti-boarding"

    guards: Sequence[Ship]

    def conflict(self, answer: Sequence[Answer]) -> str | None:
        problems = map(pd_problem, _by_target(self.guards, answer).values())
        return next(filter(None, problems), None)

    def question(self, name: Namer) -> str:
        return "Boarders are coming. Who fires at them? One squadron may answer each assault."


@dataclass(slots=True)
class SplitAntiBoarding(Choice):
    """How many dice of the fire for one ship go to another, which has none."""

    kind: ClassVar[str] = "split-anti-boarding"
    routine: ClassVar[bool] = True

    defended: int
    undefended: int

    def question(self, name: Namer) -> str:
        return f"Split off how many dice from {name(self.defended)} to {name(self.undefended)}?"


def anti_boarding_pool(dice: int, boarders: Sequence[Piece]) -> Pool:
    blitz = any(isinstance(b, Ship) and "assault-blitz" in b.profile.mars for b in boarders)
    return Pool(dice, ANTI_BOARDING_NEEDS, reroll_hits=blitz)


def faces_fire(assault: Assault) -> bool:
    """A Flight has run the gauntlet already, as it moved."""
    return isinstance(assault.boarders[0], Ship)


def best_guards(guards: Sequence[Ship]) -> list[Ship]:
    """Those among some ships who can together roll the most dice."""
    groups: dict[tuple[str, int], list[Ship]] = {}
    for ship in guards:
        if ship.in_play and pd_dice(ship):
            key = ("squadron", ship.squadron) if ship.commanded else ("alone", ship.id)
            groups.setdefault(key, []).append(ship)
    return max(groups.values(), key=pd_pool, default=[])


def declare_anti_boarding(assaults: Sequence[Assault]) -> Steps[dict[int, int]]:
    """The dice that meet the assault on each target, by its id."""
    assaults = [assault for assault in assaults if faces_fire(assault)]
    rows = _offers(assaults)
    if not rows:
        return {}
    guards = list(rows)
    answer = yield AntiBoarding(guards[0].side, [g.id for g in guards], [*rows.values()], guards)
    firing = _by_target(guards, answer)
    dice = {target: pd_pool(ships) for target, ships in firing.items()}
    for assault in assaults:
        yield from _split(assault, firing, dice)
    return dice


def _offers(assaults: Sequence[Assault]) -> dict[Ship, list[int | None]]:
    """Each ship's options. The default gives each assault in turn the best squadron still free."""
    rows: dict[Ship, list[int | None]] = {}
    for assault in assaults:
        best = best_guards([g for g in assault.guards if rows.get(g, [None])[0] is None])
        for guard in dict.fromkeys(assault.guards):
            if guard.in_play and pd_dice(guard):
                row = rows.setdefault(guard, [None])
                row.insert(0 if guard in best else len(row), assault.target.id)
    return rows


def _by_target(guards: Sequence[Ship], answer: Sequence[Answer]) -> dict[int, list[Ship]]:
    firing: dict[int, list[Ship]] = {}
    for guard, target in zip(guards, answer, strict=True):
        if target is not None:
            firing.setdefault(target, []).append(guard)
    return firing


def _split(assault: Assault, firing: Mapping[int, list[Ship]], dice: dict[int, int]) -> Steps[None]:
    target = assault.target
    for other, ships in firing.items():
        if target.id not in dice and dice[other] > 1 and all(s in assault.guards for s in ships):
            options = list(range(dice[other]))
            if share := (yield SplitAntiBoarding(target.side, options, other, target.id)):
                dice[other] -= share
                dice[target.id] = share
