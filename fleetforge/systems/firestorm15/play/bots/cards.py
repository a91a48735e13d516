"""Game Cards, judged by their effects and not their names, so that any deck can be played."""

from collections.abc import Sequence

from fleetforge.systems.firestorm15.engine.cards.deck import GameCard, Symbol
from fleetforge.systems.firestorm15.engine.core.decisions import Answer
from fleetforge.systems.firestorm15.engine.decisions.choices import (
    CounterCard,
    Discard,
    EnemyDiscard,
    PlayCard,
)
from fleetforge.systems.firestorm15.engine.game import View
from fleetforge.systems.firestorm15.engine.space.geometry import distance
from fleetforge.systems.firestorm15.engine.state import Placed, State, Token

# About how many points one step of an effect is worth, on a ship of 100 that has a use for it.
_ATTACK = {"attack-dice": 3, "to-hit": 8, "reroll-misses": 10}
_DEFENCE = {"evasion": 6, "dr": 3, "cr": 2, "shield": 3, "pd": 1}
_MENDING = {"clear-effect": 4, "repair": 1, "restore-hull": 12, "restore-crew": 3}
_OTHERS = {"move": 1, "turn-limit": 1, "boarding-dice": 3, "initiative": 2}
_WORTHS = {**_ATTACK, **_DEFENCE, **_MENDING, **_OTHERS, "restore-wings": 4, "rearm": 15}
_WORTH_PLAYING, _WORTH_CANCELLING, _WORTH_KEEPING = 1, 6, 3
_BATTLE_RANGE, _BOARDING_RANGE = 16, 4


def face_value(card: GameCard) -> float:
    return sum(_WORTHS.get(effect, 1) * amount for effect, amount in card.effects)


def play(decision: PlayCard, view: View) -> Answer:
    """The card and the piece that gain the most. A card with no use yet is kept."""
    plays = [each for each in decision.options if each is not None]
    worths = [_worth(view, view.state.card(card), on) for card, on in plays]
    return plays[worths.index(max(worths))] if max(worths, default=0) >= _WORTH_PLAYING else None


def _worth(view: View, card: GameCard, on: int | str) -> float:
    state = view.state
    if on == "counter":
        return 0.0
    pieces = [e for e in _pieces(state, view.side, on) if isinstance(e, Token) is card.wing]
    return sum(
        _WORTHS.get(effect, 1) * amount * _use(state, effect, card, pieces)
        for effect, amount in card.effects
    )


def _pieces(state: State, side: int, on: int | str) -> Sequence[Placed]:
    if isinstance(on, str):
        return [*state.ships_of(side), *state.flights_of(side)]
    return [state.piece[on]] if on in state.piece else state.members(on)


def _use(state: State, effect: str, card: GameCard, pieces: Sequence[Placed]) -> float:
    """How much of the fleet, in hundreds of points, the effect would help now."""
    useful = [each for each in pieces if _helps(state, effect, card, each)]
    if effect == "initiative":
        return float(bool(useful))
    return sum(
        each.wings / 5 if isinstance(each, Token) else each.profile.cost / 100 for each in useful
    )


def _helps(state: State, effect: str, card: GameCard, piece: Placed) -> bool:
    if card.symbol is Symbol.REACTION:
        return True
    if effect in ("clear-effect", "repair"):
        return not isinstance(piece, Token) and bool(piece.effects)
    gap = min((distance(piece, each) for each in state.ships_of(1 - piece.side)), default=0.0)
    if effect == "boarding-dice":
        return bool(piece.ap) and gap <= _BOARDING_RANGE + piece.move / 2
    if effect in _ATTACK or effect in _DEFENCE or effect in ("turn-limit", "initiative"):
        return gap <= piece.move + (0 if isinstance(piece, Token) else _BATTLE_RANGE)
    return True


def counter(decision: CounterCard, view: View) -> int | None:
    """A strong card is cancelled, with the weakest Counter in the hand."""
    state = view.state
    theirs = face_value(state.card(decision.piece or -1))
    counters: list[int] = [each for each in decision.options if each is not None]
    cheapest = min(counters, key=lambda each: face_value(state.card(each)))
    return cheapest if theirs >= max(_WORTH_CANCELLING, face_value(state.card(cheapest))) else None


def discard(decision: Discard, view: View) -> list[bool]:
    """Weak cards go, and Wing cards when no Flights are left, in the hope of better."""
    state = view.state
    flies = any(each.side == view.side and each.lost is None for each in state.flights)

    def worth(card_id: int) -> float:
        card = state.card(card_id)
        return face_value(card) * (flies or not card.wing) + card.counter

    kept = sorted(decision.pieces, key=worth, reverse=True)[: decision.limit]
    return [each not in kept or worth(each) < _WORTH_KEEPING for each in decision.pieces]


def enemy_discard(decision: EnemyDiscard, view: View) -> int:
    best: int = max(decision.options, key=lambda each: face_value(view.state.card(each)))
    return best
