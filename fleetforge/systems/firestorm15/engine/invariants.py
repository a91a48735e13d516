"""What is true of every state that the rules can reach. A restored game must pass too."""

from collections.abc import Iterator, Sequence

from fleetforge.systems.firestorm15.catalogue.cards import STAT_LABELS
from fleetforge.systems.firestorm15.catalogue.wings import MAX_WINGS_IN_FLIGHT
from fleetforge.systems.firestorm15.engine.battle import Secrets
from fleetforge.systems.firestorm15.engine.core.pieces import Effect
from fleetforge.systems.firestorm15.engine.core.victory import ORDERS, victory_points
from fleetforge.systems.firestorm15.engine.queries.hazards import on_planetoid, overlapped
from fleetforge.systems.firestorm15.engine.rules.turn import ready_units
from fleetforge.systems.firestorm15.engine.space.geometry import (
    HALF_LENGTH,
    LARGE_HALF_LENGTH,
    TOKEN_RADIUS,
    Located,
)
from fleetforge.systems.firestorm15.engine.state import (
    SIDES,
    Mine,
    Model,
    Phase,
    Squadron,
    State,
    Token,
    Waiting,
)

_EFFECTS = frozenset(each.value for each in Effect)
_LARGEST_FIGURE = 10_000


def broken_invariants(
    state: State, secrets: Sequence[Secrets], at_boundary: bool = False
) -> list[str]:
    """In the middle of an action a stand may be on its way off the board, or off another."""
    if problems := list(_references(state, secrets)):
        return problems
    problems = [*_ships(state), *_flights(state), *_cards(state, secrets), *_scores(state)]
    if at_boundary or (state.activation is None and state.phase is not Phase.END):
        problems += misplaced(state)
    return [*problems, *_sequence(state), *_figures(state)] if at_boundary else problems


def _references(state: State, secrets: Sequence[Secrets]) -> Iterator[str]:
    owned: list[Model | Token | Squadron | Mine] = [
        *state.ships,
        *state.flights,
        *state.squadrons,
        *state.mines,
    ]
    ids = [each.id for each in owned]
    if len(set(ids)) < len(ids) or not all(0 < each < state.next_id for each in ids):
        yield "ids are repeated or out of range."
    sides = [state.initiative, state.up_next, *(each.side for each in owned)]
    if len(state.sides) != len(SIDES) or not set(sides) <= set(SIDES):
        yield "a game has two sides."
    ships = [
        *(each.parent for each in state.ships),
        *(each for flight in state.flights for each in (flight.carrier, flight.home)),
        *(each.seeking for each in state.squadrons),
        *(each.layer for each in state.mines),
    ]
    listed = sorted((each, s.id, s.side) for s in state.squadrons for each in s.members)
    if not set(ships) - {None} <= state.ship.keys():
        yield "something belongs to a ship that is not in the game."
    if listed != sorted((each.id, each.squadron, each.side) for each in state.ships):
        yield "each ship is in exactly one squadron, of its own side."
    orders = [each.order for each in secrets]
    if not set(orders) - {None} <= ORDERS.keys() or (orders.count(None) == 1 and state.turn):
        yield "there is no such Order."


def _ships(state: State) -> Iterator[str]:
    for ship in state.ships:
        card = ship.profile
        if not (0 <= ship.hp <= card.hp and 0 <= ship.cp <= card.cp and 0 <= ship.ap <= card.ap):
            yield f"{ship.name} has HP, CP or AP below zero or above its card's."
        if ship.reserve is not (ship.waiting is not None):
            yield f"{ship.name} is both in reserve and not."
        if ship.parent and ship.lost is None and state.ship[ship.parent].squadron != ship.squadron:
            yield f"{ship.name} is not in its Parent's squadron."
        if ship.assaulted and ship.ap:
            yield f"{ship.name} has AP after launching an assault."
        if not all(effect in _EFFECTS and count > 0 for effect, count in ship.effects.items()):
            yield f"{ship.name} has a marker that is no Critical Hit Effect."
        if min(card.dr, card.cr, card.hp) < 1 or any(
            len(gun.dice) != 4 or gun.index != place for place, gun in enumerate(card.guns)
        ):
            yield f"{ship.name} has an impossible card."
        if sum(each.wings for each in state.aboard(ship)) > card.wings:
            yield f"{ship.name} carries more Wings than it can."


def _flights(state: State) -> Iterator[str]:
    for flight in state.flights:
        if flight.lost is None and not 1 <= flight.wings <= MAX_WINGS_IN_FLIGHT:
            yield f"{flight.name} has {flight.wings} Wings."
        if flight.lost is None and flight.carrier and state.ship[flight.carrier].lost:
            yield f"{flight.name} is aboard a Lost carrier."


def _cards(state: State, secrets: Sequence[Secrets]) -> Iterator[str]:
    yield from (problem for card in state.settings.deck for problem in card.problems())
    for side, own in zip(state.sides, secrets, strict=True):
        cards = sorted([*own.deck, *own.hand, *side.in_play, *side.discards, *side.trashed])
        if cards != (list(range(-len(state.settings.deck), 0)) if own.shuffles else []):
            yield f"{side.name} has lost or gained Game Cards."


def _scores(state: State) -> Iterator[str]:
    for side in SIDES:
        most = sum(each.profile.cost for each in state.fleets[1 - side])
        if not 0 <= victory_points(state.ships, side) <= most:
            yield f"{state.sides[side].name} has more Victory Points than the enemy cost."


def misplaced(state: State) -> Iterator[str]:
    if state.phase is Phase.OVER:  # A game can end in the middle of a move.
        return
    for ship in state.on_board():
        if not state.board.holds_stand(ship) or on_planetoid(state, ship):
            yield f"{ship.name} is off the board or on a Planetoid."
        if other := overlapped(state, ship, ship):
            yield f"{ship.name} overlaps {other.name}."
        if ship.hp == 0:
            yield f"{ship.name} has no Hull Points, and is not Lost."
    for flight in state.flights:
        if flight.in_play and not state.board.holds(flight, TOKEN_RADIUS):
            yield f"{flight.name} is off the board."


def _figures(state: State) -> Iterator[str]:
    """Far outside any card, and so only in a damaged save, where it could hang the game."""
    figures: list[float] = [state.turn, *state.settings.length[1:]]
    for ship in state.ships:
        figures += [getattr(ship.profile, stat) for stat in STAT_LABELS]
        figures += [dice for gun in ship.profile.guns for dice in gun.dice]
        figures += [*ship.effects.values(), ship.profile.repair_shuttles, ship.command_distance]
    figures += [amount for each in state.piece.values() for amount in each.boosts.values()]
    figures += [amount for card in state.settings.deck for _, amount in card.effects]
    figures += [each.dice for each in state.mines] + [each.radius for each in state.terrain]
    placed: list[Located] = [*state.piece.values(), *state.mines, *state.terrain]
    figures += [abs(each.x) + abs(each.y) for each in placed]
    figures += [abs(each.heading) for each in state.ships]
    if not all(0 <= each <= _LARGEST_FIGURE for each in figures):
        yield f"a figure is below zero or above {_LARGEST_FIGURE:,}."
    if any(each.half_length not in (HALF_LENGTH, LARGE_HALF_LENGTH) for each in state.ships):
        yield "a stand has an impossible size."


def _sequence(state: State) -> Iterator[str]:
    if state.activation or (state.result is None) is (state.phase is Phase.OVER):
        yield "it is not between two steps of a game."
    if state.phase is Phase.ACTIVATION and not ready_units(state, state.up_next):
        yield "the side to play has nothing to activate."
    undeployed = any(each.waiting is Waiting.UNDEPLOYED for each in state.fleets[state.up_next])
    if state.phase is Phase.DEPLOYMENT and not undeployed:
        yield "the side to deploy has nothing left."
