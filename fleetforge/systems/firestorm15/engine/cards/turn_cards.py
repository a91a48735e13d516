"""The Turn Card Phase: two cards laid face down, revealed together and resolved in order."""

from fleetforge.systems.firestorm15.engine.battle import Battle
from fleetforge.systems.firestorm15.engine.cards.deck import EFFECTS, Symbol
from fleetforge.systems.firestorm15.engine.cards.hands import discard
from fleetforge.systems.firestorm15.engine.cards.playing import cancel, held, take_effect, takes
from fleetforge.systems.firestorm15.engine.core.decisions import Answer, Steps
from fleetforge.systems.firestorm15.engine.decisions.choices import PlayCard, choose
from fleetforge.systems.firestorm15.engine.state import SIDES, Placed, State


def turn_card_phase(battle: Battle) -> Steps[list[int]]:
    """Returns what the cards add to each side's Initiative roll."""
    state, plays, bonuses = battle.state, {}, [0, 0]
    for side in SIDES:
        if play := (yield from _lay_face_down(battle, side)):
            plays[side] = play
    for side, (card, on) in plays.items():
        battle.log("card", side=side, card=card, on=on)
    first = battle.roll_off("cards") if state.turn == 1 and len(plays) == 2 else state.initiative
    for side in (first, 1 - first):
        if side not in plays:
            continue
        card, on = plays.pop(side)
        if on != "counter":
            bonuses[side] = dict(state.card(card).effects).get("initiative", 0)
            yield from take_effect(battle, side, card, _fleet(state, side))
        elif 1 - side in plays and not state.card(plays[1 - side][0]).counter:
            cancel(battle, side, card, plays.pop(1 - side)[0])
        else:
            discard(battle, side, card)
            battle.log("discard", side=side, cards=[card])
    return bonuses


def _fleet(state: State, side: int) -> list[Placed]:
    """Those aboard or in reserve too: they may be on the board before the turn is out."""
    return [each for each in state.piece.values() if each.side == side]


def _lay_face_down(battle: Battle, side: int) -> Steps[Answer]:
    cards, fleet = held(battle, side, Symbol.TURN), _fleet(battle.state, side)
    useful = [
        [card_id, "fleet"]
        for card_id, card in cards
        if "initiative" in dict(card.effects) or any(takes(each, card) for each in fleet)
    ]
    for_later = [
        [card_id, "fleet"]
        for card_id, card in cards
        if [card_id, "fleet"] not in useful and not all(EFFECTS[e].instant for e, _ in card.effects)
    ]
    counters = [[card_id, "counter"] for card_id, card in cards if card.counter]
    return (
        yield from choose(
            PlayCard(side, [*useful, None, *for_later, *counters], "face down for the turn")
        )
    )
