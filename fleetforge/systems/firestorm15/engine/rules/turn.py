"""Initiative and alternating activations (Order of Play)."""

from collections.abc import Sequence

from fleetforge.systems.firestorm15.engine.battle import Battle
from fleetforge.systems.firestorm15.engine.cards.deck import Moment
from fleetforge.systems.firestorm15.engine.cards.playing import offer_action
from fleetforge.systems.firestorm15.engine.cards.turn_cards import turn_card_phase
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.core.length import espionage_bonus
from fleetforge.systems.firestorm15.engine.decisions.choices import NextActivation, choose
from fleetforge.systems.firestorm15.engine.rules.boarding import boarding_segment
from fleetforge.systems.firestorm15.engine.rules.combat import combat_segment
from fleetforge.systems.firestorm15.engine.rules.command import attach_escorts, command_segment
from fleetforge.systems.firestorm15.engine.rules.flights import activate_flight
from fleetforge.systems.firestorm15.engine.rules.movement import active_ships, movement_segment
from fleetforge.systems.firestorm15.engine.rules.reserves import enter_from_edge
from fleetforge.systems.firestorm15.engine.state import (
    Activation,
    Model,
    Phase,
    Squadron,
    State,
    Waiting,
)


def start_turn(battle: Battle) -> Steps[None]:
    state = battle.state
    state.turn += 1
    battle.log("turn", turn=state.turn)
    if state.settings.deck:
        extra = yield from turn_card_phase(battle)
    else:
        extra = [espionage_bonus(fleet) for fleet in state.fleets]
    bonuses = [side.tactics_bonus + more for side, more in zip(state.sides, extra, strict=True)]
    state.initiative = state.up_next = battle.roll_off("initiative", bonuses)
    _pass_play(state, state.initiative)


def _may_activate(ship: Model) -> bool:
    return (
        not ship.activated
        and ship.lost is None
        and (not ship.waiting or ship.waiting is Waiting.EDGE)
    )


def ready_units(state: State, side: int) -> list[int]:
    """The squadrons and Flights that have yet to activate this turn."""
    squadrons = dict.fromkeys([each.squadron for each in state.fleets[side] if _may_activate(each)])
    return [*squadrons, *[each.id for each in state.flights_of(side) if not each.activated]]


def _pass_play(state: State, side: int) -> None:
    """To this side if it has anything left, else to the other, else to the End Phase."""
    for each in (side, 1 - side):
        if any(map(_may_activate, state.fleets[each])) or ready_units(state, each):
            state.phase, state.up_next = Phase.ACTIVATION, each
            return
    state.phase = Phase.END


def activate_next(battle: Battle) -> Steps[None]:
    state, side = battle.state, battle.state.up_next
    unit = yield from choose(NextActivation(side, ready_units(state, side)))
    flight = state.flight.get(unit)
    members = () if flight else state.squadron[unit].members
    ships = [state.ship[each] for each in members if _may_activate(state.ship[each])]
    state.activation = Activation(side, unit, [unit] if flight else [each.id for each in ships])
    battle.log("activation", side=side, unit=unit)
    if flight:
        flight.activated = True
        yield from activate_flight(battle, flight)
    else:
        yield from _activate_squadron(battle, state.squadron[unit], ships)
    state.activation = None
    _pass_play(state, 1 - side)


def _activate_squadron(battle: Battle, squadron: Squadron, ships: Sequence[Model]) -> Steps[None]:
    state = battle.state
    for ship in ships:
        ship.activated = True
    if entering := [each for each in ships if each.reserve]:
        yield from enter_from_edge(battle, entering)
    yield from command_segment(battle, squadron)
    if state.settings.deck:
        yield from offer_action(battle, active_ships(state), Moment.MOVING)
    yield from movement_segment(battle)
    if ships := active_ships(state):  # Escorts whose Parent has just gone are a new squadron.
        attach_escorts(battle, state.squadron[ships[-1].squadron])
    acting = [each for each in ships if each.id not in state.active.idle]
    yield from combat_segment(battle, acting)
    yield from boarding_segment(battle, acting)
    squadron.element = [each.id for each in state.members(squadron.id) if not each.out_of_command]
