"""Drawing, discarding and the size of a Hand (Game Cards)."""

from fleetforge.systems.firestorm15.dice.sources import SeededDice
from fleetforge.systems.firestorm15.engine.battle import Battle
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.decisions.choices import (
    Discard,
    EnemyDiscard,
    UseDirtySecrets,
)
from fleetforge.systems.firestorm15.engine.state import State

LARGEST_HAND = 5


def hand_size(state: State, side: int) -> int:
    ships = [each for each in state.fleets[side] if each.lost is None]
    squadrons = {s.squadron for s in ships if not (s.profile.escort or s.profile.installation)}
    return min(len(squadrons), LARGEST_HAND) + bool(state.with_mar("espionage", side))


def draw(battle: Battle, side: int) -> None:
    """Up to the Hand size, making a new deck of the discards if need be."""
    state, secrets = battle.state, battle.secrets[side]
    held = len(secrets.hand)
    for _ in range(hand_size(state, side) - held):
        if not secrets.deck:
            _shuffle(battle, side)
        secrets.hand += secrets.deck[-1:]
        del secrets.deck[-1:]
    if len(secrets.hand) > held:
        battle.log("draw", side=side, cards=len(secrets.hand) - held)


def _shuffle(battle: Battle, side: int) -> None:
    """A stream of its own, so that the size of a deck has no bearing on the dice."""
    secrets, discards = battle.secrets[side], battle.state.sides[side].discards
    cards = discards if secrets.shuffles else range(-len(battle.state.settings.deck), 0)
    secrets.deck = SeededDice(battle.seed, f"deck/{side}/{secrets.shuffles}").shuffled(cards)
    secrets.shuffles += 1
    discards.clear()


def discard(battle: Battle, side: int, card: int) -> None:
    battle.secrets[side].hand.remove(card)
    battle.state.sides[side].discards.append(card)


def redraw(battle: Battle, side: int) -> Steps[None]:
    hand, limit = list(battle.secrets[side].hand), hand_size(battle.state, side)
    options = [
        (True, False) if place < len(hand) - limit else (False, True) for place in range(len(hand))
    ]
    answer = (yield Discard(side, hand, options, limit)) if hand and limit else [True] * len(hand)
    if gone := [card for card, goes in zip(hand, answer, strict=True) if goes]:
        for card in gone:
            discard(battle, side, card)
        battle.log("discard", side=side, cards=gone)
    draw(battle, side)


def dirty_secrets(battle: Battle, side: int) -> Steps[None]:
    for ship in battle.state.with_mar("dirty-secrets", side):
        hand = list(battle.secrets[1 - side].hand)
        if "dirty-secrets" in ship.used or not hand:
            continue
        if (yield UseDirtySecrets(side, (True, False), ship.id)):
            ship.used.append("dirty-secrets")
            discard(battle, 1 - side, card := (yield EnemyDiscard(side, hand)))
            battle.log("dirty-secrets", piece=ship.id, card=card)
