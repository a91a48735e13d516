"""Playing Squadron, Action and Reaction Cards, cancelling them, and what their effects do."""

from collections.abc import Sequence

from fleetforge.systems.firestorm15.engine.battle import Battle
from fleetforge.systems.firestorm15.engine.cards.deck import EFFECTS, GameCard, Moment, Symbol
from fleetforge.systems.firestorm15.engine.cards.hands import discard
from fleetforge.systems.firestorm15.engine.core.decisions import Answer, Steps
from fleetforge.systems.firestorm15.engine.core.repairs import (
    remove_effect,
    restorable,
    restore_crew,
    restore_hull,
    restore_wings,
)
from fleetforge.systems.firestorm15.engine.decisions.choices import (
    CounterCard,
    EffectToClear,
    PlayCard,
    PlayCardLate,
    choose,
)
from fleetforge.systems.firestorm15.engine.rules.coherency import refresh
from fleetforge.systems.firestorm15.engine.state import Model, Placed, Token


def held(battle: Battle, side: int, symbol: Symbol) -> list[tuple[int, GameCard]]:
    """The cards of one type in a hand; copies of a card count once."""
    cards = {battle.state.card(each): each for each in battle.secrets[side].hand}
    return [(card_id, card) for card, card_id in cards.items() if card.symbol is symbol]


def reaches(piece: Placed, card: GameCard) -> bool:
    """Whether a card is for this kind of piece, and the piece is not Out of Command."""
    is_cut_off = isinstance(piece, Model) and piece.in_play and not piece.commanded
    return piece.lost is None and card.wing is isinstance(piece, Token) and not is_cut_off


def takes(piece: Placed, card: GameCard) -> bool:
    """Whether a card may be played on a piece, and would do something there now."""
    return (
        piece.in_play
        and reaches(piece, card)
        and any(_has_use(piece, effect) for effect, _ in card.effects)
    )


def _has_use(piece: Placed, effect: str) -> bool:
    if isinstance(piece, Token):
        return {"rearm": not piece.armed, "restore-wings": piece.wings < piece.full}.get(
            effect, True
        )
    return {
        "clear-effect": bool(piece.effects),
        "repair": bool(piece.effects),
        "restore-hull": piece.hp < piece.profile.hp,
        "restore-crew": any(restorable(piece)),
        "turn-limit": piece.profile.turn_limit > 0 and not piece.cut_engines,
        "move": piece.move > 0 and not piece.cut_engines,
        "initiative": False,
    }.get(effect, True)


def offer_squadron_card(battle: Battle, pieces: Sequence[Placed]) -> Steps[None]:
    active = battle.state.active
    if not battle.secrets[active.side].hand:
        return
    options = [
        [card_id, active.unit]
        for card_id, card in held(battle, active.side, Symbol.SQUADRON)
        if any(takes(each, card) for each in pieces)
    ]
    if play := (yield from _offer(active.side, options, "on the squadron")):
        active.card_played = True
        yield from _play(battle, active.side, play, pieces)


def offer_action(
    battle: Battle, pieces: Sequence[Placed], moment: Moment, boarders: Sequence[Placed] = ()
) -> Steps[bool]:
    """One Action Card in an activation, and none after a Squadron Card. Whether one was played."""
    if not (options := _action_plays(battle, pieces, moment, boarders)):
        return False
    when = "before the activation ends" if moment is Moment.BOARDING else f"before {moment}"
    return (yield from _act(battle, PlayCard(battle.state.active.side, [*options, None], when)))


def offer_action_again(battle: Battle, firers: Sequence[Placed]) -> Steps[None]:
    """It may be played at any time, so also once an earlier attack's dice have been seen."""
    if options := _action_plays(battle, firers, Moment.FIRING):
        side = battle.state.active.side
        yield from _act(battle, PlayCardLate(side, [None, *options], "before the next attack"))


def _action_plays(
    battle: Battle, pieces: Sequence[Placed], moment: Moment, boarders: Sequence[Placed] = ()
) -> list[list[int]]:
    active = battle.state.active
    if active.card_played or not battle.secrets[active.side].hand:
        return []
    return [
        [card_id, piece.id]
        for card_id, card in held(battle, active.side, Symbol.ACTION)
        for piece in (boarders if _only_boards(card) else pieces)
        if card.matters_at(moment) and takes(piece, card)
    ]


def _act(battle: Battle, decision: PlayCard) -> Steps[bool]:
    if play := (yield decision):
        battle.state.active.card_played = True
        yield from _play(battle, decision.player, play, [battle.state.piece[play[1]]])
    return bool(play)


def _only_boards(card: GameCard) -> bool:
    return all(effect == "boarding-dice" for effect, _ in card.effects)


def react(battle: Battle, piece: Placed, moment: Moment) -> Steps[GameCard | None]:
    """The card that takes effect, which the caller must `withdraw` when the action is over."""
    if not battle.secrets[piece.side].hand or piece.side == battle.state.active.side:
        return None
    options = [
        [card_id, piece.id]
        for card_id, card in held(battle, piece.side, Symbol.REACTION)
        if card.matters_at(moment) and takes(piece, card)
    ]
    play = yield from _offer(piece.side, options, f"as {piece.name} is {moment.replace('-', ' ')}")
    if play and (yield from _play(battle, piece.side, play, [piece])):
        return battle.state.card(play[0])
    return None


def withdraw(piece: Placed, card: GameCard | None) -> None:
    for effect, amount in card.effects if card else ():
        piece.boosts[effect] -= amount
        if not piece.boosts[effect]:
            del piece.boosts[effect]


def _offer(side: int, options: list[list[int]], when: str) -> Steps[Answer]:
    return (yield from choose(PlayCard(side, [*options, None], when)))


def _play(battle: Battle, side: int, play: Sequence[int], pieces: Sequence[Placed]) -> Steps[bool]:
    """Whether it stood."""
    state, (card_id, on) = battle.state, play
    battle.log("card", side=side, card=card_id, on=on)
    counters = [each for each in battle.secrets[1 - side].hand if state.card(each).counter]
    options = (
        [] if state.card(card_id).counter else list({state.card(c): c for c in counters}.values())
    )
    if counter := (yield from choose(CounterCard(1 - side, [None, *options], card_id))):
        cancel(battle, 1 - side, counter, card_id)
        return False
    yield from take_effect(battle, side, card_id, pieces)
    return True


def cancel(battle: Battle, side: int, counter: int, cancelled: int) -> None:
    discard(battle, side, counter)
    discard(battle, 1 - side, cancelled)
    battle.log("cancelled", side=side, card=counter, cancelled=cancelled)


def take_effect(battle: Battle, side: int, card_id: int, pieces: Sequence[Placed]) -> Steps[None]:
    card, piles = battle.state.card(card_id), battle.state.sides[side]
    lasts = card.symbol is not Symbol.REACTION and not all(
        EFFECTS[e].instant for e, _ in card.effects
    )
    battle.secrets[side].hand.remove(card_id)
    (piles.trashed if card.trash else piles.in_play if lasts else piles.discards).append(card_id)
    for piece in [each for each in pieces if reaches(each, card)]:
        for effect, amount in card.effects:
            if effect == "initiative":
                continue
            if not EFFECTS[effect].instant:  # It lasts, so it may find a use later in the turn.
                piece.boosts[effect] = piece.boosts.get(effect, 0) + amount
            elif not piece.in_play:
                continue
            elif isinstance(piece, Model):
                yield from _mend_ship(battle, piece, effect, amount)
            elif effect == "restore-wings":
                restore_wings(battle, piece, amount)
            else:
                piece.armed = True


def _mend_ship(battle: Battle, ship: Model, effect: str, amount: int) -> Steps[None]:
    if effect == "restore-hull":
        restore_hull(battle, ship, amount)
    elif effect == "restore-crew":
        restore_crew(battle, ship, amount)
    elif effect == "clear-effect":
        for _ in range(min(amount, sum(ship.effects.values()))):
            marker = yield from choose(EffectToClear(ship.side, list(ship.effects), ship.id))
            remove_effect(battle, ship, marker)
        refresh(battle.state, ship.squadron)
