"""Point Defence Attacks, by ships on Flights and Small ships, and between Flights (Making War)."""

from collections.abc import Sequence

from fleetforge.systems.firestorm15.engine.battle import Battle
from fleetforge.systems.firestorm15.engine.cards.deck import Moment
from fleetforge.systems.firestorm15.engine.cards.playing import react, withdraw
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.core.firing import barrage
from fleetforge.systems.firestorm15.engine.core.flak import dogfight, fire_at_flight
from fleetforge.systems.firestorm15.engine.decisions.answers import Volley
from fleetforge.systems.firestorm15.engine.decisions.attacking import DeclarePointDefence, declare
from fleetforge.systems.firestorm15.engine.decisions.choices import DogfightFire
from fleetforge.systems.firestorm15.engine.queries.targeting import (
    Aim,
    aspect_of,
    has_pd_attack,
    pd_aims,
)
from fleetforge.systems.firestorm15.engine.rules.coherency import refresh
from fleetforge.systems.firestorm15.engine.rules.travel import drive_off, resolve
from fleetforge.systems.firestorm15.engine.space.geometry import Point
from fleetforge.systems.firestorm15.engine.state import Model, Placed, Token


def attack_in_passing(battle: Battle, ship: Model) -> Steps[None]:
    """A moving ship's attack, with any of its squadron that are in range too."""
    state = battle.state
    if own := pd_aims(state, [ship], state.flights_of(1 - ship.side)):
        refresh(state, ship.squadron)
        targets = [state.flight[aim.target] for aim in own]
        yield from _attack(battle, ship.side, pd_aims(state, state.members(ship.squadron), targets))


def remaining_attacks(battle: Battle, ships: Sequence[Model]) -> Steps[None]:
    """The first step of the Combat Segment."""
    state, side = battle.state, battle.state.active.side
    flights = state.flights_of(1 - side)
    aims = pd_aims(state, ships, flights) if flights else []
    if barrages := [each for each in ships if "point-defence-barrage" in each.profile.mars]:
        aims += pd_aims(state, barrages, state.ships_of(1 - side))
    yield from _attack(battle, side, aims)


def fire_on_flight(battle: Battle, flight: Token) -> Steps[bool]:
    """The enemy's ships may attack the active Flight where it now is. Whether any did."""
    ships = battle.state.ships_of(1 - flight.side)
    return (yield from _attack(battle, 1 - flight.side, pd_aims(battle.state, ships, [flight])))


def _attack(battle: Battle, side: int, aims: list[Aim]) -> Steps[bool]:
    """Attacks declared together are simultaneous: a Flight flees only after all of them."""
    if not aims:
        return False
    state = battle.state
    volleys = yield from declare(DeclarePointDefence(side, state, aims))
    fleeing: dict[Token, Model] = {}
    for volley in volleys:
        ships = [state.ship[each] for each, _ in volley.weapons if state.ship[each].in_play]
        state.active.pd_spent += [each.id for each in ships]
        target = state.piece[volley.target]
        if ships and target.in_play and (yield from _fire(battle, ships, target, volley)):
            fleeing.setdefault(state.flight[target.id], ships[0])
    for flight, cause in fleeing.items():
        yield from drive_off(battle, flight, cause)
    return bool(volleys)


def _fire(battle: Battle, ships: list[Model], target: Placed, volley: Volley) -> Steps[bool]:
    """Whether a Flight is Driven Off."""
    reaction = yield from react(battle, target, Moment.SHOT_AT)
    if isinstance(target, Token):
        driven_off = fire_at_flight(battle, ships, target, volley.share)
        withdraw(target, reaction)
        return driven_off
    aftermath = yield from barrage(battle, ships, target, [aspect_of(target, s) for s in ships])
    withdraw(target, reaction)
    refresh(battle.state, target.squadron)
    yield from resolve(battle, aftermath)
    return False


def fight(battle: Battle, attacker: Token, defender: Token) -> Steps[None]:
    """Two Flights in contact. The defender fires back if it wishes, and still can."""
    state = battle.state
    replies = has_pd_attack(state, defender) and (
        yield DogfightFire(defender.side, (True, False), defender.id)
    )
    state.active.pd_spent += [attacker.id, defender.id] if replies else [attacker.id]
    passive = defender if attacker.side == state.active.side else attacker
    under_fire = passive is defender or replies
    reaction = (yield from react(battle, passive, Moment.SHOT_AT)) if under_fire else None
    driven = dogfight(battle, attacker, defender, True, replies)
    withdraw(passive, reaction)
    causes = Point(defender.x, defender.y), Point(attacker.x, attacker.y)
    for flight, flees, cause in zip((attacker, defender), driven, causes, strict=True):
        if flees:
            yield from drive_off(battle, flight, cause)
