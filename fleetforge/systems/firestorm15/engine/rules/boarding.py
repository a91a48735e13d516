"""Declaring Boarding Assaults, which the core then fights (Boarding)."""

from collections.abc import Sequence
from math import hypot

from fleetforge.systems.firestorm15.engine.battle import Battle
from fleetforge.systems.firestorm15.engine.cards.deck import Moment
from fleetforge.systems.firestorm15.engine.cards.playing import offer_action, react, withdraw
from fleetforge.systems.firestorm15.engine.core.boarding import (
    Assault,
    board,
    boarding_problem,
    boarding_range,
)
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.decisions.choices import Boarders, NextAssault, choose
from fleetforge.systems.firestorm15.engine.queries.hazards import touches
from fleetforge.systems.firestorm15.engine.queries.targeting import guards_of
from fleetforge.systems.firestorm15.engine.rules.coherency import refresh
from fleetforge.systems.firestorm15.engine.rules.travel import resolve
from fleetforge.systems.firestorm15.engine.space.geometry import TOLERANCE
from fleetforge.systems.firestorm15.engine.state import Model, Placed, State, Token


def boarding_targets(state: State, piece: Placed, enemies: Sequence[Model]) -> list[Model]:
    active = state.active
    if not (piece.ap and piece.in_play) or piece.id in active.collided:
        return []
    if isinstance(piece, Token):
        near = [each for each in enemies if touches(piece, each)]
    else:
        x, y, reach = piece.x, piece.y, boarding_range(piece) + TOLERANCE
        near = [each for each in enemies if hypot(x - each.x, y - each.y) <= reach]
    return [
        each
        for each in near
        if (piece.id, each.id) not in active.fired_at and not boarding_problem(piece, each)
    ]


def boarding_segment(battle: Battle, pieces: Sequence[Placed]) -> Steps[None]:
    state, side = battle.state, battle.state.active.side
    enemies = state.ships_of(1 - side)
    if state.settings.deck:
        able = [each for each in pieces if boarding_targets(state, each, enemies)]
        yield from offer_action(battle, pieces, Moment.BOARDING, able)
    reach = {each: near for each in pieces if (near := boarding_targets(state, each, enemies))}
    if not reach:
        return
    options = [_advised_first(piece, reach) for piece in reach]
    chosen = yield Boarders(side, [each.id for each in reach], options)
    parties: dict[int, list[Placed]] = {}
    for piece, target in zip(reach, chosen, strict=True):
        if target is not None:
            parties.setdefault(target, []).append(piece)
    assaults = []
    while parties:
        target = state.ship[(yield from choose(NextAssault(side, list(parties))))]
        assaults.append(Assault(target, parties.pop(target.id), guards_of(state, target)))
    if assaults:
        yield from _assault(battle, assaults)


def _advised_first(piece: Placed, reach: dict[Placed, list[Model]]) -> list[int | None]:
    """Marines go when they outnumber the defenders. Assaulters have no other use."""

    def advantage(target: Model) -> int:
        return sum(each.ap for each in reach if target in reach[each]) - target.cp - target.ap

    targets = sorted(reach[piece], key=advantage, reverse=True)
    ids = [each.id for each in targets]
    return [*ids, None] if isinstance(piece, Token) or advantage(targets[0]) > 0 else [None, *ids]


def _assault(battle: Battle, assaults: Sequence[Assault]) -> Steps[None]:
    targets = [battle.state.ship[each.target.id] for each in assaults]
    reactions = []
    for target in targets:
        reactions.append((yield from react(battle, target, Moment.BOARDED)))
    aftermath = yield from board(battle, assaults)
    for target, reaction in zip(targets, reactions, strict=True):
        withdraw(target, reaction)
        refresh(battle.state, target.squadron)
    yield from resolve(battle, aftermath)
