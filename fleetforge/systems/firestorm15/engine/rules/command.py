"""A squadron's Command Segment: its Element, its escorts' Parent, its shuttles and its decks."""

from collections.abc import Sequence

from fleetforge.systems.firestorm15.engine.battle import Battle
from fleetforge.systems.firestorm15.engine.cards.playing import offer_squadron_card
from fleetforge.systems.firestorm15.engine.core.command import command_ship
from fleetforge.systems.firestorm15.engine.core.damage import lose
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.core.pieces import IN_FOLD_SPACE, Loss
from fleetforge.systems.firestorm15.engine.core.repairs import (
    SHUTTLE_RANGE,
    medical_shuttle,
    repair_shuttle,
)
from fleetforge.systems.firestorm15.engine.decisions.choices import (
    NewParent,
    ShuttleRecipient,
    choose,
)
from fleetforge.systems.firestorm15.engine.rules.coherency import (
    declare_element,
    in_command_distance,
    refresh,
    transfer,
)
from fleetforge.systems.firestorm15.engine.rules.launching import launch_flights
from fleetforge.systems.firestorm15.engine.rules.movement import active_ships
from fleetforge.systems.firestorm15.engine.rules.travel import resolve
from fleetforge.systems.firestorm15.engine.space.geometry import distance, within
from fleetforge.systems.firestorm15.engine.state import Model, Squadron, State


def command_segment(battle: Battle, squadron: Squadron) -> Steps[None]:
    state = battle.state
    for ship in [each for each in active_ships(state) if each.shunting]:
        ship.shunting += 1
        if ship.shunting == IN_FOLD_SPACE:
            yield from resolve(battle, lose(battle, ship, Loss.SHUNTED))
    if not (ships := active_ships(state)):
        return
    yield from declare_element(state, squadron)
    if all(each.profile.escort and each.parent is None for each in ships):
        yield from _seek_parent(battle, state.squadron[ships[0].squadron], ships)
    yield from offer_squadron_card(battle, ships)
    for ship in ships:
        if ship.profile.cloak or ship.profile.mars:
            yield from command_ship(battle, ship)
            yield from _shuttles(battle, ship)
    if any(each.profile.cloak for each in ships):
        refresh(state, ships[0].squadron)
    yield from launch_flights(battle, ships)


def free_parents(state: State, side: int) -> list[Model]:
    """Each the one Large model of a squadron that has no escorts."""
    parents = []
    for squadron in state.squadrons:
        ships = state.members(squadron.id) if squadron.side == side else []
        large = [each for each in ships if each.profile.large]
        if len(large) == 1 and not any(each.profile.escort for each in ships):
            parents += large
    return parents


def _seek_parent(battle: Battle, squadron: Squadron, escorts: Sequence[Model]) -> Steps[None]:
    free = free_parents(battle.state, squadron.side)
    options = [each.id for each in sorted(free, key=lambda each: distance(each, escorts[0]))]
    if squadron.seeking not in options:
        decision = NewParent(squadron.side, options or [None], squadron.id)
        squadron.seeking = yield from choose(decision)
    attach_escorts(battle, squadron)


def attach_escorts(battle: Battle, squadron: Squadron) -> None:
    """Unattached escorts join their new Parent once one of them is in Command Distance."""
    state = battle.state
    if squadron.seeking is None or not (parent := state.ship[squadron.seeking]).in_play:
        return
    escorts = state.members(squadron.id)
    if any(in_command_distance(each, parent) for each in escorts):
        for escort in escorts:
            escort.parent = parent.id
        squadron.seeking = None
        transfer(state, escorts, state.squadron[parent.squadron])
        battle.log("attached", pieces=[each.id for each in escorts], parent=parent.id)


def _shuttles(battle: Battle, ship: Model) -> Steps[None]:
    medical, repairs = "medical-shuttles" in ship.profile.mars, ship.profile.repair_shuttles
    if not (medical or repairs):
        return
    near = [each for each in battle.state.ships_of(ship.side) if within(ship, each, SHUTTLE_RANGE)]
    for friend in near if medical else ():
        medical_shuttle(battle, friend)
    stricken = sorted((each for each in near if each.effects), key=lambda s: -s.profile.cost)
    options = [each.id for each in stricken]
    for _ in range(repairs):
        if not (
            chosen := (yield from choose(ShuttleRecipient(ship.side, [*options, None], ship.id)))
        ):
            break
        options.remove(chosen)
        repair_shuttle(battle, battle.state.ship[chosen])
        refresh(battle.state, battle.state.ship[chosen].squadron)
