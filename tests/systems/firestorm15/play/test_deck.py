import pytest

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.engine.cards.deck import EFFECTS, Symbol
from fleetforge.systems.firestorm15.play.deck import read_deck


def test_the_house_deck_has_52_cards_of_every_type_and_effect_and_says_whose_it_is():
    deck = read_deck()
    assert len(deck.game_cards) == 52
    assert {card.symbol for card in deck.game_cards} == set(Symbol)
    assert {effect for card in deck.game_cards for effect, _ in card.effects} == set(EFFECTS)
    assert "fleetforge's own" in deck.source


def deck_with(tmp_path, card):
    path = tmp_path / "deck.toml"
    path.write_text(f'name = "Mine"\ncards = [{{ name = "One", {card} }}]\n', encoding="utf-8")
    return read_deck(path)


def test_a_players_deck_is_read_in_any_letter_case(tmp_path):
    deck = deck_with(
        tmp_path, 'Type = "Reaction", copies = 2, counter = true, effects = { DR = 2 }'
    )
    assert [card.text for card in deck.game_cards] == ["Reaction, Counter: +2 DR"] * 2


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        ('type = "action", effects = { sheild = 1 }', "Did you mean shield"),
        ('type = "action", effects = {}', "effects"),
        ('type = "action", effects = { move = 0 }', "at least 1"),
        ('type = "action", effects = { initiative = 1 }', "only a Turn Card"),
        ('type = "action", effects = { rearm = 1 }', "nothing for a model"),
        ('type = "action", wing = true, effects = { shield = 1 }', "nothing for a Flight"),
        ('type = "reaction", effects = { move = 1 }', "no Reaction"),
        ('type = "turn", copies = 501, effects = { move = 1 }', "at most 500"),
    ],
)
def test_a_card_that_could_not_work_is_refused(tmp_path, card, cause):
    with pytest.raises(InputError, match=rf"deck.toml: cards\[1\].*{cause}"):
        deck_with(tmp_path, card)
