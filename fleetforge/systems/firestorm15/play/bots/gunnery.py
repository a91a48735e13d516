"""Declaring fire: whichever of massed, spread and split attacks may expect the most points."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter, itemgetter
from typing import NamedTuple

from fleetforge.systems.firestorm15.engine.core.attacks import Attack, Shot, attack_pool, half
from fleetforge.systems.firestorm15.engine.core.declaring import link_problem, linkable, scatters
from fleetforge.systems.firestorm15.engine.core.defences import pd_dice
from fleetforge.systems.firestorm15.engine.decisions.answers import Volley
from fleetforge.systems.firestorm15.engine.decisions.attacking import DeclareFire
from fleetforge.systems.firestorm15.engine.game import View
from fleetforge.systems.firestorm15.engine.queries.targeting import Aim
from fleetforge.systems.firestorm15.engine.space.geometry import built
from fleetforge.systems.firestorm15.engine.state import Model
from fleetforge.systems.firestorm15.play.bots.assaults import best_assault
from fleetforge.systems.firestorm15.play.bots.firepower import link, needs
from fleetforge.systems.firestorm15.play.bots.worth import harms, is_closing, mark_of, priority

_MOST_TARGETS = 4  # For one group of weapons that can link.
_WORTH_SPLITTING = 6
_HOPELESS = 0.003  # Of the target's cost: an attack that expects less is not made.
_SPARE_DICE = 0.1  # The part of a linked attack's points that its focus would score alone.
_THRIFT = 0.9  # The power of the dice spent by which a thrifty plan divides an attack's points.
_YET_TO_FIRE = 1.2  # How much more a ship counts before its activation.

Weapon = tuple[int, int]
"""A ship's id and a gun's index."""
_ByTarget = defaultdict[int, list[Aim]]


class Quarry:
    """One target of one group of weapons, with the aims at it that can link, ship by ship."""

    __slots__ = ("aims", "harms", "least", "weight")

    def __init__(self, view: View, aims: list[Aim], closing: bool, alive: float) -> None:
        """`alive` is its chance of outlasting the attacks that are already planned."""
        target, shot = view.state.ship[aims[0].target], aims[0].shot
        assert shot is not None
        flak = _defensive_dice(view, target) if shot.gun.torpedo else 0
        self.harms = harms(mark_of(target, closing), *_need(shot, target), flak)
        urgency = 1 if closing or target.activated else _YET_TO_FIRE
        self.weight = alive * urgency * priority(view.state, target, view.order)
        self.least = _HOPELESS * target.profile.cost
        self.aims = aims if len(aims) == 1 else _ship_by_ship(aims)


class Salvo(NamedTuple):
    points: float
    quarry: Quarry
    aims: list[Aim]
    dice: int


_OWN_DICE, _WEAPON = attrgetter("dice"), attrgetter("ship", "weapon")


def _need(shot: Shot, target: Model) -> tuple[int, bool]:
    """The face that it needs, and whether its hits are re-rolled."""
    if shot.impeded or shot.spotted or shot.ship.boosts or target.boosts:
        pool = attack_pool(Attack(target, (shot,)))
        return pool.need, pool.reroll_hits
    return needs(shot.ship.profile, target.profile, target.cloaked)[shot.band - 1][shot.gun.torpedo]


def _ship_by_ship(aims: list[Aim]) -> list[Aim]:
    """The strongest first, without those that cannot link with their own ship's others."""
    by_ship: dict[int, list[Aim]] = {}
    for aim in sorted(aims, key=_OWN_DICE, reverse=True):
        by_ship.setdefault(aim.ship, []).append(aim)
    return [aim for own in by_ship.values() for aim in (own if len(own) == 1 else _linking(own))]


def _linking(aims: list[Aim]) -> list[Aim]:
    shots = [aim.shot for aim in aims if aim.shot]
    if not link_problem(shots):
        return aims
    linked = linkable(shots)
    return [aim for aim in aims if aim.shot in linked]


def _defensive_dice(view: View, target: Model) -> int:
    """About the Defensive Fire that its squadron would give it."""
    mates = view.state.members(target.squadron) if target.commanded else [target]
    return sum(
        [
            pd_dice(each) if each is target or each.profile.escort else half(pd_dice(each))
            for each in mates
            if not each.out_of_command or each is target
        ]
    )


def declare_fire(decision: DeclareFire, view: View) -> list[Volley]:
    aims, state = decision.aims, view.state
    salvos = _salvos(view, aims)
    close = dict.fromkeys([aim.ship for aim in aims if aim.shot and aim.shot.band == 1])
    if assault := best_assault(view, [state.ship[each] for each in close]):
        points, target, party = assault
        boarders = [each.id for each in party]
        others = [aim for aim in aims if aim.target != target.id or aim.ship not in boarders]
        if points + _total(holding := _salvos(view, others)) > _total(salvos):
            aims, salvos = others, holding
    return _legal(decision, aims, salvos)


def _total(salvos: Sequence[Salvo]) -> float:
    return sum([each.points for each in salvos])


def _salvos(view: View, aims: Sequence[Aim]) -> list[Salvo]:
    groups: defaultdict[object, _ByTarget] = defaultdict(lambda: defaultdict(list))
    for aim in aims:
        if shot := aim.shot:
            groups[_group(shot)][aim.target].append(aim)
    salvos: list[Salvo] = []
    closing, fired = is_closing(view.state), set[Weapon]()
    alive: defaultdict[int, float] = defaultdict(lambda: 1.0)
    for by_target in groups.values():
        likeliest = _likeliest(view, list(by_target.values()), closing)
        quarries = [Quarry(view, each, closing, alive[each[0].target]) for each in likeliest]
        free = _unfired({each: each.aims for each in quarries}, fired)
        plan = _allot(free, thrifty=False)
        if any(map(_has_dice_to_spare, plan)):
            plan = max(plan, _allot(free, thrifty=True), key=_total)
        salvos += plan
        for _, quarry, used, dice in plan:
            fired.update(map(_WEAPON, used))
            alive[used[0].target] *= 1 - quarry.harms[dice].kill
    return sorted(salvos, key=itemgetter(0), reverse=True)


def _has_dice_to_spare(salvo: Salvo) -> bool:
    """Whether its weapons might do better in smaller attacks."""
    _, quarry, aims, dice = salvo
    if aims[0].ship == aims[-1].ship:
        return False
    return quarry.harms[aims[0].dice].points > _SPARE_DICE * quarry.harms[dice].points


def _group(shot: Shot) -> object:
    """Weapons can link only if they share this."""
    ship = shot.ship
    if not ship.commanded or (shot.gun.mars and scatters(shot)):
        return ship.id, shot.gun.index, "alone"
    return ship.squadron, ship.profile.escort, shot.gun.torpedo


def _likeliest(view: View, by_target: list[list[Aim]], closing: bool) -> list[list[Aim]]:
    """A rough cut of the targets, before their odds are looked up."""
    if len(by_target) <= _MOST_TARGETS:
        return by_target
    state, order = view.state, view.order

    def promise(aims: list[Aim]) -> float:
        target = state.ship[aims[0].target]
        need = 4 if target.profile.capital or not state.ship[aims[0].ship].profile.capital else 5
        points = harms(mark_of(target, closing), need, False, 0)[_dice(aims)].points
        return points * priority(state, target, order) if order else points

    return sorted(by_target, key=promise, reverse=True)[:_MOST_TARGETS]


def _dice(aims: Sequence[Aim]) -> int:
    return aims[0].dice if len(aims) == 1 else link([aim.dice for aim in aims])


def _unfired(aims: dict[Quarry, list[Aim]], fired: set[Weapon]) -> dict[Quarry, list[Aim]]:
    if not fired:
        return aims
    return {
        quarry: left
        for quarry, own in aims.items()
        if (left := [aim for aim in own if aim[:2] not in fired])
    }


def _allot(free: dict[Quarry, list[Aim]], thrifty: bool) -> list[Salvo]:
    """The best attack again and again: the greatest, or if `thrifty` the greatest for its dice."""
    weights = {each: each.weight for each in free}
    plan: list[Salvo] = []
    while free:
        merit = -1.0
        for quarry, own in free.items():
            for aims, dice, spent in _links(own) if thrifty else [(own, _dice(own), 1)]:
                points = weights[quarry] * quarry.harms[dice].points
                if (worth := points / spent**_THRIFT) > merit:
                    best, merit = (points, quarry, aims, dice), worth
        plan.append(built(Salvo, best))
        _, quarry, aims, dice = best
        weights[quarry] *= 1 - quarry.harms[dice].kill
        free = _unfired(free, set(map(_WEAPON, aims)))
    return plan


def _links(aims: list[Aim]) -> Iterator[tuple[list[Aim], int, int]]:
    """The first ship, the first two and so on, with the dice rolled and the dice spent."""
    halves = focus = spent = 0
    for count, (ship, _, _, dice, _, _) in enumerate(aims, 1):
        halves, focus, spent = halves + half(dice), dice if dice > focus else focus, spent + dice
        if count == len(aims) or aims[count].ship != ship:
            yield aims[:count], halves + focus - half(focus), spent or 1


def _legal(decision: DeclareFire, aims: Sequence[Aim], salvos: Sequence[Salvo]) -> list[Volley]:
    """The plan as volleys, then any weapon that it left idle and that may still fire."""
    hopeful = [each for each in salvos if each.quarry.harms[each.dice].points > each.quarry.least]
    volleys = [volley for each in hopeful for volley in _volleys(decision, each)]
    on_a_line = any(aim.limited for each in hopeful for aim in each.aims)
    if on_a_line or len({each.target for each in volleys}) < len(volleys):
        volleys = _allowed(decision, [[each] for each in volleys if each.share is None], volleys)
    fired = {weapon for each in volleys for weapon in each.weapons}
    if len(hopeful) < len(salvos):
        fired |= {aim[:2] for each in salvos if each not in hopeful for aim in each.aims}
    for aim in sorted(
        [each for each in aims if each[:2] not in fired], key=_OWN_DICE, reverse=True
    ):
        if aim[:2] in fired:
            continue
        more = [*volleys, Volley(aim.target, (aim[:2],))]
        fresh = not aim.limited and all(each.target != aim.target for each in volleys)
        if fresh or not decision.problem(more):
            volleys = more
            fired.add(aim[:2])
    return volleys


def _allowed(decision: DeclareFire, parts: list[list[Volley]], whole: list[Volley]) -> list[Volley]:
    """The whole if it is legal, and otherwise as many of its parts as are."""
    if not decision.problem(whole):
        return whole
    kept: list[Volley] = []
    for part in parts:
        kept = kept if decision.problem(kept + part) else kept + part
    return kept


def _volleys(decision: DeclareFire, salvo: Salvo) -> list[Volley]:
    aims = sorted(salvo.aims, key=_OWN_DICE, reverse=True)
    if len(aims) == 1 and aims[0].dice >= _WORTH_SPLITTING and (split := _split(decision, salvo)):
        return split
    return [Volley(aims[0].target, tuple([aim[:2] for aim in aims]))]


def _split(decision: DeclareFire, salvo: Salvo) -> list[Volley]:
    """One heavy weapon shared between two targets in a band, if that is the better use of it."""
    (aim,), state = salvo.aims, decision.state
    if not aim.shot or aim.shot.halved or aim.shot.gun.torpedo or scatters(aim.shot):
        return []
    best, volleys, own = salvo.points, [], salvo.quarry
    for other in decision.aims:
        shot = other.shot
        if not shot or shot.gun is not aim.shot.gun or other.ship != aim.ship or other is aim:
            continue
        if shot.band == aim.shot.band and not shot.halved:
            target = state.ship[other.target]
            theirs = harms(mark_of(target, is_closing(state)), *_need(shot, target), 0)
            for share in range(2, aim.dice - 1):
                points = own.weight * own.harms[share].points + theirs[aim.dice - share].points
                if points > best:
                    shares = ((aim.target, share), (other.target, aim.dice - share))
                    best, volleys = points, [Volley(t, (aim[:2],), dice) for t, dice in shares]
    return volleys
