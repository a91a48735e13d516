"""Declaring fire: whichever of massed, spread and split attacks may expect the most points."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fleetforge.systems.firestorm15.engine.core.attacks import Attack, Shot, attack_pool, half
from fleetforge.systems.firestorm15.engine.core.declaring import linkable, scatters
from fleetforge.systems.firestorm15.engine.core.defences import can_defend, pd_pool
from fleetforge.systems.firestorm15.engine.decisions.answers import Volley
from fleetforge.systems.firestorm15.engine.decisions.attacking import DeclareFire
from fleetforge.systems.firestorm15.engine.game import View
from fleetforge.systems.firestorm15.engine.queries.targeting import Aim
from fleetforge.systems.firestorm15.engine.rules.coherency import in_command_distance
from fleetforge.systems.firestorm15.engine.state import Model
from fleetforge.systems.firestorm15.play.bots.assaults import best_assault
from fleetforge.systems.firestorm15.play.bots.firepower import link
from fleetforge.systems.firestorm15.play.bots.worth import Harm, harm, is_closing, mark_of, priority

_MOST_TARGETS = 4  # For one group of weapons that can link.
_WORTH_SPLITTING = 6


class Quarry:
    """One target of one group of weapons, with each ship's linkable aims at it, strongest first."""

    __slots__ = ("flak", "mark", "need", "ships", "stealthy", "target", "weight")

    def __init__(self, view: View, aims: list[Aim]) -> None:
        state, shots = view.state, tuple([aim.shot for aim in aims if aim.shot])
        self.target = target = state.ship[aims[0].target]
        self.mark, self.weight = (
            mark_of(target, is_closing(state)),
            priority(state, target, view.order),
        )
        pool = attack_pool(Attack(target, shots[:1]))
        self.need, self.stealthy = pool.need, pool.reroll_hits
        self.flak = _defensive_dice(view, target) if shots[0].gun.torpedo else 0
        by_ship: dict[int, list[Aim]] = {}
        for aim in sorted(aims, key=lambda each: -each.dice):
            by_ship.setdefault(aim.ship, []).append(aim)
        self.ships = [own if len(own) == 1 else _linking(own) for own in by_ship.values()]

    def harm(self, dice: int) -> Harm:
        return harm(self.mark, dice, self.need, self.stealthy, self.flak)

    def points(self, dice: int) -> float:
        return self.weight * harm(self.mark, dice, self.need, self.stealthy, self.flak).points


class Salvo(NamedTuple):
    points: float
    quarry: Quarry
    aims: list[Aim]


def _linking(aims: list[Aim]) -> list[Aim]:
    linked = linkable(aim.shot for aim in aims if aim.shot)
    return [aim for aim in aims if any(aim.shot is shot for shot in linked)]


def _defensive_dice(view: View, target: Model) -> int:
    mates = view.state.members(target.squadron)
    return pd_pool([e for e in mates if in_command_distance(e, target) and can_defend(e, target)])


def declare_fire(decision: DeclareFire, view: View) -> list[Volley]:
    aims, state = decision.aims, view.state
    salvos = _salvos(view, aims)
    ships = [state.ship[each] for each in dict.fromkeys([aim.ship for aim in aims])]
    if assault := best_assault(view, ships):
        points, target, party = assault
        boarders = [each.id for each in party]
        others = [aim for aim in aims if aim.target != target.id or aim.ship not in boarders]
        if points + _total(holding := _salvos(view, others)) > _total(salvos):
            aims, salvos = others, holding
    return _legal(decision, aims, salvos)


def _total(salvos: Sequence[Salvo]) -> float:
    return sum([each.points for each in salvos])


def _salvos(view: View, aims: Sequence[Aim]) -> list[Salvo]:
    groups: dict[object, dict[int, list[Aim]]] = {}
    for aim in aims:
        if aim.shot:
            groups.setdefault(_group(aim.shot), {}).setdefault(aim.target, []).append(aim)
    salvos: list[Salvo] = []
    spent: set[tuple[int, int]] = set()
    for by_target in groups.values():
        quarries = [Quarry(view, each) for each in _likeliest(view, list(by_target.values()))]
        plan = _allot(quarries, spent, thrifty=False)
        if any(len(each.aims) > 1 and each.quarry.harm(_dice(each.aims)).points for each in plan):
            plan = max(plan, _allot(quarries, spent, thrifty=True), key=_total)
        salvos += plan
        spent.update([aim[:2] for each in plan for aim in each.aims])
    return sorted(salvos, key=lambda each: -each.points)


def _group(shot: Shot) -> object:
    """Weapons can link only if they share this."""
    ship = shot.ship
    if not ship.commanded or scatters(shot):
        return ship.id, shot.gun.index, "alone"
    return ship.squadron, ship.profile.escort, shot.gun.torpedo


def _likeliest(view: View, by_target: list[list[Aim]]) -> list[list[Aim]]:
    """A rough cut of the targets, before their odds are looked up."""
    if len(by_target) <= _MOST_TARGETS:
        return by_target
    state, closing = view.state, is_closing(view.state)

    def promise(aims: list[Aim]) -> float:
        target = state.ship[aims[0].target]
        need = 4 if target.profile.capital or not state.ship[aims[0].ship].profile.capital else 5
        points = harm(mark_of(target, closing), _dice(aims), need).points
        return points * priority(state, target, view.order)

    return sorted(by_target, key=promise, reverse=True)[:_MOST_TARGETS]


def _dice(aims: Sequence[Aim]) -> int:
    return aims[0].dice if len(aims) == 1 else link([aim.dice for aim in aims])


def _allot(quarries: Sequence[Quarry], fired: set[tuple[int, int]], thrifty: bool) -> list[Salvo]:
    """The best attack again and again: the greatest, or if `thrifty` the greatest for its dice."""
    free = {each: _unspent(each.ships, fired) for each in quarries}
    alive = dict.fromkeys(quarries, 1.0)
    plan: list[Salvo] = []
    while True:
        best, merit = None, -1.0
        for quarry, ships in free.items():
            for aims, dice, spent in _links(ships, every_size=thrifty):
                points = alive[quarry] * quarry.points(dice)
                if (worth := points / spent if thrifty else points) > merit:
                    best, merit = Salvo(points, quarry, aims), worth
        if best is None:
            return plan
        plan.append(best)
        alive[best.quarry] *= 1 - best.quarry.harm(_dice(best.aims)).kill
        used = {aim[:2] for aim in best.aims}
        free = {each: left for each, ships in free.items() if (left := _unspent(ships, used))}


def _unspent(ships: list[list[Aim]], used: set[tuple[int, int]]) -> list[list[Aim]]:
    if not used:
        return ships
    return [left for own in ships if (left := [aim for aim in own if aim[:2] not in used])]


def _links(ships: list[list[Aim]], every_size: bool) -> Iterator[tuple[list[Aim], int, int]]:
    """The first ship, the first two and so on, with the dice rolled and the dice spent."""
    aims: list[Aim] = []
    halves = focus = spent = 0
    for own in ships:
        aims = aims + own
        for aim in own:
            halves, focus, spent = halves + half(aim.dice), max(focus, aim.dice), spent + aim.dice
        if every_size or own is ships[-1]:
            yield aims, halves + focus - half(focus), spent or 1


def _legal(decision: DeclareFire, aims: Sequence[Aim], salvos: Sequence[Salvo]) -> list[Volley]:
    """The plan as volleys, then any weapon that it left idle and that may still fire."""
    volleys = [volley for each in salvos for volley in _volleys(decision, each)]
    on_a_line = any(aim.limited for each in salvos for aim in each.aims)
    if on_a_line or len({each.target for each in volleys}) < len(volleys):
        volleys = _allowed(decision, [[each] for each in volleys if each.share is None], volleys)
    fired = {weapon for each in volleys for weapon in each.weapons}
    for aim in sorted([each for each in aims if each[:2] not in fired], key=lambda a: -a.dice):
        more = [*volleys, Volley(aim.target, (aim[:2],))]
        fresh = not aim.limited and all(each.target != aim.target for each in volleys)
        if aim[:2] not in fired and (fresh or not decision.problem(more)):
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
    aims = sorted(salvo.aims, key=lambda each: -each.dice)
    if len(aims) == 1 and aims[0].dice >= _WORTH_SPLITTING and (split := _split(decision, salvo)):
        return split
    return [Volley(aims[0].target, tuple([aim[:2] for aim in aims]))]


def _split(decision: DeclareFire, salvo: Salvo) -> list[Volley]:
    """One heavy weapon shared between two targets in a band, if that is the better use of it."""
    (aim,), state = salvo.aims, decision.state
    if not aim.shot or aim.shot.halved or aim.shot.gun.torpedo or scatters(aim.shot):
        return []
    best, volleys = salvo.points, []
    for other in decision.aims:
        shot = other.shot
        if other[:2] != aim[:2] or other is aim or not shot or shot.halved:
            continue
        if shot.band == aim.shot.band:
            target = state.ship[other.target]
            mark, pool = mark_of(target, is_closing(state)), attack_pool(Attack(target, (shot,)))
            for share in range(2, aim.dice - 1):
                rest = harm(mark, aim.dice - share, pool.need, pool.reroll_hits).points
                if (points := salvo.quarry.points(share) + rest) > best:
                    shares = ((aim.target, share), (other.target, aim.dice - share))
                    best, volleys = points, [Volley(t, (aim[:2],), dice) for t, dice in shares]
    return volleys
