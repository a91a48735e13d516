"""Resolving a squadron's Boarding Assaults (the Boarding Assault Sequence)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from fleetforge.systems.firestorm15.dice.pools import Pool
from fleetforge.systems.firestorm15.engine.core import melee
from fleetforge.systems.firestorm15.engine.core.anti_boarding import (
    Assault,
    anti_boarding_pool,
    declare_anti_boarding,
)
from fleetforge.systems.firestorm15.engine.core.criticals import suffer_critical
from fleetforge.systems.firestorm15.engine.core.damage import Aftermath, lose, lose_crew
from fleetforge.systems.firestorm15.engine.core.decisions import (
    Answer,
    Choice,
    Namer,
    ShipChoice,
    Steps,
)
from fleetforge.systems.firestorm15.engine.core.flak import lose_wings
from fleetforge.systems.firestorm15.engine.core.melee import (
    Outcome,
    Tactic,
    boarding_problem,
    boarding_range,
)
from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Loss, Ship
from fleetforge.systems.firestorm15.engine.core.referee import Referee

__all__ = ["Assault", "board", "boarding_problem", "boarding_range"]


@dataclass(slots=True)
class BoardingLoss(Choice):
    """Which party of boarders, by its place in `parties`, loses a point on the way in."""

    kind: ClassVar[str] = "boarding-loss"
    routine: ClassVar[bool] = True

    parties: Sequence[Pool]

    def question(self, name: Namer) -> str:
        return "Which boarders lose an Assault Point?"

    def label(self, option: Answer, name: Namer) -> str:
        pool: Pool = self.parties[option]
        return pool.label


@dataclass(slots=True)
class SpecialForces(ShipChoice):
    kind: ClassVar[str] = "special-forces"
    asks: ClassVar[str] = "How do the Special Forces defend {}?"

    def label(self, option: Answer, name: Namer) -> str:
        return "Boarders re-roll their hits" if option == Tactic.BLUNT else "Re-roll own misses"


@dataclass(slots=True)
class AssaultersDefend(Choice):
    kind: ClassVar[str] = "assaulters-defend"

    flight: int

    def question(self, name: Namer) -> str:
        return f"Does {name(self.flight)} defend its carrier, and so not launch this turn?"


@dataclass(slots=True)
class Sabotage(ShipChoice):
    kind: ClassVar[str] = "sabotage"
    routine: ClassVar[bool] = True
    asks: ClassVar[str] = "Sabotage {}?"


def board(ref: Referee, assaults: Sequence[Assault]) -> Steps[Aftermath]:
    """All anti-boarding fire, then each melee in the order given. One assault to a target."""
    for target, boarders, _ in assaults:
        strength = sum(piece.ap for piece in boarders)
        ref.log("assault", by=[piece.id for piece in boarders], piece=target.id, strength=strength)
    fire = yield from declare_anti_boarding(assaults)
    landed = []
    for assault in assaults:
        landed.append((yield from _cross(ref, assault, fire.get(assault.target.id, 0))))
    aftermath: Aftermath = []
    for assault, pools in zip(assaults, landed, strict=True):
        aftermath += yield from _fight(ref, assault, pools)
    return aftermath


def _cross(ref: Referee, assault: Assault, dice: int) -> Steps[list[Pool]]:
    """The parties that get aboard."""
    target, boarders, _ = assault
    pools = melee.parties(boarders)
    hits = ref.roll(anti_boarding_pool(dice, boarders), "anti-boarding", target).hits if dice else 0
    strength = sum(pool.dice for pool in pools)
    losses = melee.turned_back(strength, hits, target)
    if losses == strength:
        return []
    for _loss in range(losses):
        place = 0
        if len(pools) > 1:
            place = yield BoardingLoss(boarders[0].side, list(range(len(pools))), pools)
        pools = melee.thinned(pools, place)
    return pools


def _fight(ref: Referee, assault: Assault, pools: list[Pool]) -> Steps[Aftermath]:
    target = assault.target
    attackers = sum(pool.dice for pool in pools)
    garrison = (yield from _garrison(ref, target)) if attackers else []
    defenders = target.cp + target.ap + sum(flight.ap for flight in garrison)
    scored = suffered = 0
    if attackers and defenders:
        scored, suffered = yield from _melee(ref, assault, pools, defenders)
    outcome = melee.outcome(target, attackers, defenders, scored, suffered)
    ref.log(
        "boarded",
        piece=target.id,
        outcome=outcome.value,
        attackers=max(0, attackers - suffered),
        defenders=max(0, defenders - scored),
    )
    _spend(ref, assault)
    yield from _casualties(ref, target, garrison, scored)
    if outcome is Outcome.CAPTURED:
        return lose(ref, target, Loss.BOARDED)
    if outcome is Outcome.SABOTAGE and (yield Sabotage(1 - target.side, (True, False), target.id)):
        return (yield from suffer_critical(ref, target))
    return []


def _garrison(ref: Referee, carrier: Ship) -> Steps[list[Flight]]:
    garrison = []
    for flight in ref.aboard(carrier):
        if flight.ap and (yield AssaultersDefend(carrier.side, (True, False), flight.id)):
            flight.grounded = True
            garrison.append(flight)
    return garrison


def _melee(
    ref: Referee, assault: Assault, pools: list[Pool], defenders: int
) -> Steps[tuple[int, int]]:
    target, tactic = assault.target, None
    if options := melee.tactics(target):
        tactic = Tactic((yield SpecialForces(target.side, [t.value for t in options], target.id)))
    pools = melee.attacking_pools(pools, assault.boarders, tactic)
    hits = sum(ref.roll(pool, "boarders", target).hits for pool in pools)
    suffered = ref.roll(melee.defending_pool(target, defenders, tactic), "defenders", target).hits
    return melee.past_bulkheads(hits, target), suffered


def _spend(ref: Referee, assault: Assault) -> None:
    for piece in assault.boarders:
        if isinstance(piece, Flight):
            lose(ref, piece, Loss.COMMITTED)
        else:
            piece.ap, piece.assaulted = 0, True


def _casualties(ref: Referee, ship: Ship, garrison: list[Flight], hits: int) -> Steps[None]:
    """The crew fall first, and then Assaulters aboard, a Wing to a hit."""
    beyond = hits - ship.cp - ship.ap
    yield from lose_crew(ref, ship, hits)
    for flight in garrison:
        killed = min(max(0, beyond), flight.wings)
        lose_wings(ref, flight, killed)
        beyond -= killed
