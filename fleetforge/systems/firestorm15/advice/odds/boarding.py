"""The exact odds of a Boarding Assault, with every choice in it taken at its default."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from fleetforge.systems.firestorm15.advice.odds.attacks import check_size
from fleetforge.systems.firestorm15.catalogue.mars import MARS
from fleetforge.systems.firestorm15.dice.distributions import hits_of, plus
from fleetforge.systems.firestorm15.dice.pools import Pool
from fleetforge.systems.firestorm15.engine.core import melee
from fleetforge.systems.firestorm15.engine.core.anti_boarding import (
    Assault,
    anti_boarding_pool,
    best_guards,
    faces_fire,
)
from fleetforge.systems.firestorm15.engine.core.defences import pd_pool
from fleetforge.systems.firestorm15.engine.core.melee import Outcome

_WORST_FIRST = (Outcome.REPELLED, Outcome.SABOTAGE, Outcome.CAPTURED)
_DEFENDING_MARS = ("impervious", "secured-bulkheads")  # The others show in the dice.


class BoardingOdds(NamedTuple):
    attackers: int
    anti_boarding: Pool
    defenders: int
    captured: float
    sabotage: float
    repelled: float

    @property
    def terms(self) -> str:
        fire = self.anti_boarding.label if self.anti_boarding.dice else "none"
        return f"{self.attackers} AP against {self.defenders} AP and CP; anti-boarding fire: {fire}"

    @property
    def outcomes(self) -> dict[str, float]:
        return {"Repelled": self.repelled, "Sabotage": self.sabotage, "Destroyed": self.captured}


def boarding_odds(assault: Assault, fire: int | None = None, garrison: int = 0) -> BoardingOdds:
    """`fire` replaces the guards' own dice; `garrison` is the AP of Assaulters aboard."""
    target, boarders, guards = assault
    if fire is None:
        fire = pd_pool(best_guards(guards))
    anti_boarding = anti_boarding_pool(fire if faces_fire(assault) else 0, boarders)
    parties = melee.parties(boarders)
    attackers, defenders = _strength(parties), target.cp + target.ap + garrison
    check_size(attackers, anti_boarding.dice, defenders)
    landings: dict[int, float] = {}
    for hits, chance in enumerate(hits_of(anti_boarding)):
        left = attackers - melee.turned_back(attackers, hits, target)
        landings[left] = landings.get(left, 0.0) + chance
    totals = [0.0] * len(_WORST_FIRST)
    for left, chance in landings.items():  # From the most boarders to the fewest.
        while _strength(parties) > left:
            parties = melee.thinned(parties, 0)
        for place, share in enumerate(_melee(assault, parties, defenders)):
            totals[place] += chance * share
    return BoardingOdds(attackers, anti_boarding, defenders, *reversed(totals))


def boarding_reasons(assault: Assault, garrison: int = 0) -> list[str]:
    """The dice of the melee if no boarder is shot down, and who fires at them on the way."""
    target, boarders, guards = assault
    why: list[str] = []
    pd_pool(best_guards(guards) if faces_fire(assault) else (), why)
    tactic = next(iter(melee.tactics(target)), None)
    pools = melee.attacking_pools(melee.parties(boarders), boarders, tactic)
    why += [f"Boarders: up to {pool.label}" for pool in pools]
    if defenders := target.cp + target.ap + garrison:
        why.append(f"Defenders: {melee.defending_pool(target, defenders, tactic).label}")
    held = [MARS[mar] for mar in _DEFENDING_MARS if mar in target.profile.mars]
    return [*why, *(f"{mar.name}: {mar.reminder}" for mar in held)]


def _strength(parties: Sequence[Pool]) -> int:
    return sum(party.dice for party in parties)


def _melee(assault: Assault, parties: list[Pool], defenders: int) -> list[float]:
    """The chance of each outcome, worst first."""
    target, attackers = assault.target, _strength(parties)
    tactic = next(iter(melee.tactics(target)), None)
    scoring: Sequence[float] = (1.0,)
    suffering: Sequence[float] = (1.0,)
    if attackers and defenders:
        scoring = reduce(
            plus, map(hits_of, melee.attacking_pools(parties, assault.boarders, tactic))
        )
        suffering = hits_of(melee.defending_pool(target, defenders, tactic))
    fewer_than = [0.0, *accumulate(scoring)]
    totals = [0.0] * len(_WORST_FIRST)
    for suffered, chance in enumerate(suffering):

        def rank(hits: int, suffered: int = suffered) -> int:
            scored = melee.past_bulkheads(hits, target)
            return _WORST_FIRST.index(melee.outcome(target, attackers, defenders, scored, suffered))

        # More hits never do worse, so each outcome is one run of them.
        scores = range(len(scoring))
        starts = [0, *(bisect_left(scores, n, key=rank) for n in (1, 2)), len(scores)]
        if starts[1] == len(scores):  # No roll survives these losses, nor any greater.
            totals[0] += sum(suffering[suffered:]) * fewer_than[-1]
            break
        for place in range(len(totals)):
            totals[place] += chance * (fewer_than[starts[place + 1]] - fewer_than[starts[place]])
    return totals
