"""A squadron's Combat Segment (the Combat Sequence), and the MARs that act in or after it."""

from collections.abc import Sequence

from fleetforge.systems.firestorm15.engine.battle import Battle, in_reach
from fleetforge.systems.firestorm15.engine.cards.deck import Moment
from fleetforge.systems.firestorm15.engine.cards.playing import (
    offer_action,
    offer_action_again,
    react,
    withdraw,
)
from fleetforge.systems.firestorm15.engine.core.attacks import Attack, Shot, gun_dice
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.core.declaring import link_problem, scatters
from fleetforge.systems.firestorm15.engine.core.defences import PD_RANGE
from fleetforge.systems.firestorm15.engine.core.firing import (
    can_disrupt,
    disrupt,
    fire_primary,
    fire_torpedoes,
)
from fleetforge.systems.firestorm15.engine.decisions.attacking import DeclareFire, declare
from fleetforge.systems.firestorm15.engine.decisions.choices import (
    CounterMeasures,
    DisruptorCrew,
    DisruptorTarget,
    NextAttack,
    choose,
)
from fleetforge.systems.firestorm15.engine.queries.targeting import (
    Aim,
    aims_of,
    attack_of,
    ready_guns,
)
from fleetforge.systems.firestorm15.engine.rules.coherency import in_command_distance, refresh
from fleetforge.systems.firestorm15.engine.rules.point_defence import remaining_attacks
from fleetforge.systems.firestorm15.engine.rules.travel import resolve
from fleetforge.systems.firestorm15.engine.space.arcs import LONGEST_RANGE, range_band
from fleetforge.systems.firestorm15.engine.space.geometry import distance, within
from fleetforge.systems.firestorm15.engine.space.terrain import line_of_sight
from fleetforge.systems.firestorm15.engine.state import Model, Placed, State

JAMMING_REACH = 4


def combat_segment(battle: Battle, ships: Sequence[Model]) -> Steps[None]:
    """`ships` are those of the active squadron that are not doing nothing."""
    state = battle.state
    for ship in ships:
        if "counter-measures" in ship.profile.mars:
            yield from _counter_measures(battle, ship)
    yield from remaining_attacks(battle, ships)
    aims = _aims(state, ships)
    if state.settings.deck:
        armed = [each for each in ships if any(aim.ship == each.id for aim in aims)]
        if (yield from offer_action(battle, armed, Moment.FIRING)):
            aims = _aims(state, ships)
    decision = DeclareFire(state.active.side, state, aims)
    if volleys := (yield from declare(decision)):
        state.active.fired_at += [(ship, v.target) for v in volleys for ship, _ in v.weapons]
        yield from _resolve_attacks(battle, decision.attacks(volleys))
    if disruptors := [each for each in ships if can_disrupt(each)]:
        yield from _disruption_attack(battle, disruptors)


def _aims(state: State, ships: Sequence[Model]) -> list[Aim]:
    enemies = state.ships_of(1 - state.active.side)
    return [aim for ship in ships if ship.lost is None for aim in aims_of(state, ship, enemies)]


def _resolve_attacks(battle: Battle, attacks: list[Attack]) -> Steps[None]:
    state, side = battle.state, battle.state.active.side
    primaries = [each for each in attacks if not each.torpedo]
    torpedoes = [each for each in attacks if each.torpedo]
    calm = True  # Until something is destroyed or displaced, every line of fire stands.
    while primaries := [each for each in primaries if each.target.lost is None]:
        options = [[a.target.id, a.shots[0].ship.id, a.shots[0].gun.name] for a in primaries]
        attack = primaries.pop(options.index((yield from choose(NextAttack(side, options)))))
        if current := attack if calm else _still_bearing(state, attack):
            calm &= yield from _fire_primary(battle, current)
            if state.settings.deck:
                yield from offer_action_again(battle, _yet_to_fire(state, [*primaries, *torpedoes]))
    if not calm:
        torpedoes = list(filter(None, [_still_bearing(state, each) for each in torpedoes]))
    if torpedoes:
        yield from _fire_torpedoes(battle, torpedoes)


def _yet_to_fire(state: State, attacks: Sequence[Attack]) -> list[Model]:
    ids = [shot.ship.id for each in attacks if each.target.lost is None for shot in each.shots]
    return [state.ship[each] for each in dict.fromkeys(ids)]


def _still_bearing(state: State, attack: Attack) -> Attack | None:
    """Sight and arc are applied again. A weapon that has lost its target cannot take another."""
    target = state.ship[attack.target.id]
    shots: list[Shot] = []
    for declared in attack.shots:
        ship = state.ship[declared.ship.id]
        guns = [gun for gun in ready_guns(state, ship) if gun is declared.gun]
        for shot in (aim.shot for aim in aims_of(state, ship, [target], guns) if aim.shot):
            share = declared.share and min(declared.share, gun_dice(ship, shot.gun, shot.band))
            if not link_problem([*shots, shot]):
                shots.append(shot._replace(share=share))
    return attack_of(state, target, shots) if shots else None


def _fire_primary(battle: Battle, attack: Attack) -> Steps[bool]:
    """Whether the board is as it was."""
    state, target = battle.state, battle.state.ship[attack.target.id]
    scattered = _scattered(state, attack) if scatters(attack.shots[0]) else []
    state.active.fired_at += [(each.shots[0].ship.id, each.target.id) for each in scattered]
    reaction = yield from react(battle, target, Moment.SHOT_AT)
    aftermath = yield from fire_primary(battle, attack, scattered)
    withdraw(target, reaction)
    victims = [target, *(state.ship[each.target.id] for each in scattered)]
    _refresh_networks(state, victims)
    yield from resolve(battle, aftermath)
    return not (aftermath or scattered or target.lost or "shield-projector" in target.profile.mars)


def _refresh_networks(state: State, victims: Sequence[Model]) -> None:
    """A shared cloak fails with its provider's systems."""
    for ship in victims:
        if ship.cloak_on:
            refresh(state, ship.squadron)


def _scattered(state: State, attack: Attack) -> list[Attack]:
    shot = attack.shots[0]
    ship = state.ship[shot.ship.id]
    others = [each for each in state.ships_of(attack.target.side) if each is not attack.target]
    return [
        attack_of(state, state.ship[aim.target], [aim.shot])
        for aim in aims_of(state, ship, others, [shot.gun])
        if aim.shot and scatters(aim.shot)
    ]


def _fire_torpedoes(battle: Battle, attacks: Sequence[Attack]) -> Steps[None]:
    state = battle.state
    targets = [state.ship[each] for each in dict.fromkeys(a.target.id for a in attacks)]
    reactions = []
    for target in targets:
        reactions.append((yield from react(battle, target, Moment.TORPEDOED)))
    defenders = {each.id: defenders_of(state, each) for each in targets}
    aftermath = yield from fire_torpedoes(battle, attacks, defenders)
    for target, reaction in zip(targets, reactions, strict=True):
        withdraw(target, reaction)
    _refresh_networks(state, targets)
    yield from resolve(battle, aftermath)


def defenders_of(state: State, target: Model) -> list[Placed]:
    mates = [each for each in state.members(target.squadron) if each is not target]
    return [
        target,
        *[each for each in mates if each.profile.escort or in_command_distance(each, target)],
        *[each for each in state.flights_of(target.side) if in_reach(target, each, PD_RANGE)],
    ]


def _counter_measures(battle: Battle, ship: Model) -> Steps[None]:
    state = battle.state
    near = [each for each in state.ships_of(1 - ship.side) if within(ship, each, JAMMING_REACH)]
    squadrons = dict.fromkeys(each.squadron for each in near if not each.jammed)
    # A squadron of one model is never Out of Command.
    options = [each for each in squadrons if len(state.members(each)) > 1]
    if squadron := (yield from choose(CounterMeasures(ship.side, [*options, None], ship.id))):
        for each in state.members(squadron):
            each.jammed = True
        battle.log("jammed", piece=ship.id, squadron=squadron)


def _disruption_attack(battle: Battle, ships: Sequence[Model]) -> Steps[None]:
    state, side = battle.state, battle.state.active.side
    sighted = {
        target.id: crew
        for target in state.ships_of(1 - side)
        if (crew := [each for each in ships if _has_clear_shot(state, each, target)])
    }
    options = sorted(sighted, key=lambda each: distance(sighted[each][0], state.ship[each]))
    if not (chosen := (yield from choose(DisruptorTarget(side, [*options, None])))):
        return
    crew, target = sighted[chosen], state.ship[chosen]
    if len(crew) > 1:
        joins = yield DisruptorCrew(side, [each.id for each in crew], [(True, False)] * len(crew))
        crew = [each for each, joined in zip(crew, joins, strict=True) if joined]
    disrupt(battle, crew, target, range_band(max(distance(each, target) for each in crew)))


def _has_clear_shot(state: State, ship: Model, target: Model) -> bool:
    return within(ship, target, LONGEST_RANGE) and line_of_sight(state.terrain, ship, target).clear
