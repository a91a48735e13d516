import pytest

from fleetforge.systems.firestorm15.engine.cards.deck import EFFECTS, GameCard, Symbol
from fleetforge.systems.firestorm15.engine.cards.hands import hand_size
from fleetforge.systems.firestorm15.engine.core.repairs import repairs_on
from fleetforge.systems.firestorm15.engine.decisions.answers import Route
from fleetforge.systems.firestorm15.engine.queries.navigation import helm_of
from fleetforge.systems.firestorm15.engine.rules.end_phase import end_phase
from fleetforge.systems.firestorm15.engine.rules.turn import start_turn
from fleetforge.systems.firestorm15.engine.space.paths import ahead
from fleetforge.systems.firestorm15.play.deck import read_deck
from support.board import Table, ship, still
from support.combat import gun

HOUSE = {card.name: card for card in read_deck().game_cards}
WOUNDED = {"hp": 6, "cp": 3, "ap": 2, "effects": {"decompression": 1}}


def card(symbol, effect, amount=1, **marks):
    return GameCard(f"{symbol} {effect}", Symbol(symbol), ((effect, amount),), **marks)


def duel(a=(), b=(), dice=(4, 4, 4, 4), kind="broadside", **rest):
    firer = still(10, 10, guns=[gun(kind=kind)], **rest)
    return Table([firer], [still(10, 20)], hands=(a, b), dice=dice).activate().finish()


def helm(a):
    table = Table([ship(10, 10, turn_limit=2)], hands=(a, ())).activate()
    table.until("move")
    return helm_of(table.state, table.a[0])


def assault(a=(), b=()):
    return Table([still(10, 10, ap=9)], [still(10, 13)], hands=(a, b)).activate().finish()


def mending(a):
    return Table([still(10, 10, state=WOUNDED)], hands=(a, ())).activate().finish()


def bombers(a, armed=False):
    table = Table([still(60, 10, flights=[("bomber", 4)])], [still(10, 11.25, pd=0)], hands=(a, ()))
    flight = table.airborne(0, 10, 10)
    flight.wings, flight.armed = 2, armed
    return table.activate(flight).finish(fly=Route())


def repairs(a):
    table = mending(a)
    table.dice.left = [4]
    return table.start(end_phase).finish().events("repair")[0]["mended"]


def initiative(a):
    table = Table([still(10, 10)], hands=(a, ()), dice=[3, 3, 1, 1]).start(start_turn).finish()
    return table.events("roll-off")[0]["totals"][0]


# Each effect: a card with it, what to look at, and what is seen without the card and with it.
CASES = {
    "move": ("squadron", lambda c: helm(c).most, 8, 9),
    "turn-limit": ("action", lambda c: helm(c).turn_limit, 2, 1),
    "attack-dice": ("action", lambda c: duel(c).rolls("attack"), [(4, 4)], [(5, 4)]),
    "to-hit": ("squadron", lambda c: duel(c).rolls("attack"), [(4, 4)], [(4, 3)]),
    "reroll-misses": (
        "action",
        lambda c: len(duel(c, dice=()).events("roll")[0]["discarded"]),
        0,
        4,
    ),
    "evasion": ("reaction", lambda c: duel(b=c).rolls("attack"), [(4, 4)], [(4, 5)]),
    "dr": ("reaction", lambda c: duel(b=c).b[0].hp, 7, 8),
    "cr": ("reaction", lambda c: duel(b=c).events("damage")[0]["cr"], 6, 7),
    "shield": ("reaction", lambda c: duel(b=c).rolls("shields"), [], [(1, 4)]),
    "pd": (
        "reaction",
        lambda c: duel(b=c, kind="torpedo").rolls("defensive-fire"),
        [(3, 4)],
        [(4, 4)],
    ),
    "boarding-dice": ("reaction", lambda c: assault(b=c).rolls("defenders"), [(7, 4)], [(8, 4)]),
    "repair": ("action", repairs, False, True),
    "clear-effect": ("action", lambda c: len(mending(c).a[0].effects), 1, 0),
    "restore-hull": ("action", lambda c: mending(c).a[0].hp, 6, 7),
    "restore-crew": ("squadron", lambda c: mending(c).a[0].cp, 3, 4),
    "restore-wings": ("action", lambda c: bombers(c).state.flights[0].wings, 2, 3),
    "rearm": ("action", lambda c: bombers(c).rolls("attack"), [], [(6, 4)]),
    "initiative": ("turn", initiative, 6, 7),
}


@pytest.mark.parametrize("effect", EFFECTS)
def test_each_effect_does_what_it_says(effect):
    symbol, look, without, with_it = CASES[effect]
    played = card(symbol, effect, wing=effect in ("rearm", "restore-wings"))
    assert not list(played.problems())
    assert (look([]), look([played])) == (without, with_it)


def test_an_action_card_adds_to_the_boarders():
    assert assault(a=[card("action", "boarding-dice", 2)]).rolls("boarders") == [(11, 4)]


def test_wing_cards_are_for_flights_and_others_for_models():
    for_flights, for_ships = card("action", "to-hit", wing=True), card("action", "to-hit")
    assert "card" not in duel([for_flights]).asked
    assert "card" not in bombers([for_ships], armed=True).asked
    assert bombers([for_flights], armed=True).rolls("attack") == [(6, 3)]


def test_a_squadron_takes_one_squadron_card_or_one_action_card():
    hand = [card("squadron", "to-hit"), card("action", "attack-dice")]
    assert duel(hand).rolls("attack") == [(4, 3)]
    assert (
        len(
            mending([card("action", "restore-hull"), card("action", "restore-crew")]).events("card")
        )
        == 1
    )


def test_a_squadron_card_reaches_only_the_commanded_element():
    table = Table([[ship(x, 10) for x in (10, 14, 30)]], hands=([card("squadron", "move")], ()))
    assert [each.move for each in table.activate().finish().a] == [9, 9, 8]


def test_a_reaction_lasts_one_action_and_another_may_follow():
    hand = [card("reaction", "shield", 2), card("reaction", "shield", 1)]
    firer = still(10, 10, guns=[gun(1), gun(1, "torpedo")])
    table = Table([firer], [still(10, 20, pd=0)], hands=((), hand), dice=[4, 1, 1, 4])
    assert table.activate().finish().rolls("shields") == [(2, 4), (1, 4)]
    assert table.b[0].boosts == {}


def test_e5_jinking_cannot_be_countered_but_practiced_gunnery_can():
    hands = [HOUSE["Jinking"], HOUSE["Practiced Gunnery"]], [HOUSE["Rough Ride"]]
    table = Table([still(10, 10, guns=[gun()])], [still(10, 20, 180, guns=[gun()])], hands=hands)
    assert "counter" not in table.activate(table.b[0]).finish().asked
    table.activate().answer("counter", -3).finish()
    assert table.rolls("attack") == [(4, 5), (4, 4)]
    assert [side.discards for side in table.state.sides] == [[-1, -2], [-3]]


@pytest.mark.parametrize(
    ("initiative", "uncancellable", "move"), [(0, False, 8), (1, False, 9), (0, True, 9)]
)
def test_a_turn_counter_works_only_if_it_resolves_first(initiative, uncancellable, move):
    hands = [card("turn", "pd", counter=True)], [card("turn", "move", counter=uncancellable)]
    table = Table([still(10, 10)], [ship(30, 30)], hands=hands, dice=[6, 6, 1, 1])
    table.state.initiative = initiative
    table.start(start_turn).answer("card", [-1, "counter"])
    assert not table.events("card")
    table.finish()
    assert (table.b[0].move, table.a[0].boosts, table.state.sides[0].discards) == (move, {}, [-1])


def test_on_the_first_turn_two_dice_order_the_turn_cards():
    hands = [card("turn", "pd", counter=True)], [card("turn", "move")]
    table = Table([still(10, 10)], [ship(30, 30)], hands=hands, dice=[1, 1, 6, 6, 6, 6, 1, 1])
    table.state.turn = 0
    assert table.start(start_turn).answer("card", [-1, "counter"]).finish().b[0].move == 9


def test_boosts_end_with_the_turn_and_a_trashed_card_never_returns():
    table = duel([card("action", "to-hit", trash=True)])
    table.start(end_phase).finish()
    assert (table.a[0].boosts, table.state.sides[0].trashed) == ({}, [-1])
    assert table.battle.secrets[0].hand == []


def test_an_empty_deck_is_made_again_from_the_discards():
    table = duel([card("action", "to-hit")]).start(end_phase).finish()
    assert (table.battle.secrets[0].hand, table.state.sides[0].discards) == ([-1], [])


@pytest.mark.parametrize(
    ("fleet", "size"),
    [
        ([{}] * 2, 2),
        ([{}] * 6, 5),
        (
            [
                {},
                {"designation": "satellite"},
                {"designation": "escort"},
                {"state": {"lost": "destroyed"}},
            ],
            1,
        ),
        ([{"mars": ["espionage"]}] * 6, 6),
    ],
)
def test_hand_size(fleet, size):
    table = Table([still(3 * place + 2, 10, **each) for place, each in enumerate(fleet)])
    assert hand_size(table.state, 0) == size


def test_a_hand_that_is_too_large_must_be_discarded_down():
    table = Table([still(10, 10)], hands=(list(HOUSE.values())[:3], ())).start(end_phase)
    assert "keep 1, not 2" in table.refusal("discard", [True, False, False])
    assert table.finish().battle.secrets[0].hand == [-3]


@pytest.mark.parametrize(("mars", "uses"), [(["dirty-secrets"], 1), ([], 0)])
def test_dirty_secrets_discards_an_enemy_card_once_a_game(mars, uses):
    table = Table([still(10, 10, mars=mars)], deck=list(HOUSE.values())[:9])
    table.start(end_phase).finish()
    assert len(table.battle.secrets[1].hand) == 1 - uses
    assert len(table.start(end_phase).finish().events("dirty-secrets")) == uses


def test_an_action_card_may_wait_until_an_earlier_attack_has_been_rolled():
    firer = still(10, 10, guns=[gun(), gun(kind="torpedo")])
    table = Table([firer], [still(10, 20)], hands=([card("action", "to-hit")], ())).activate()
    table.answer("card", None).answer("card", table.until("card").options[1])
    assert table.finish().rolls("attack") == [(4, 4), (4, 3)]


def test_a_defensive_action_card_may_be_played_before_meeting_a_mine():
    table = Table([ship(10, 10)], hands=([card("action", "dr")], ()), dice=[4] * 4)
    table.mine(10, 16)
    assert table.move(ahead(4)).events("damage")[0]["dr"] == 5


def test_a_turn_card_helps_the_repairs_of_ships_that_are_hit_after_it_is_played():
    hands = [card("turn", "repair")], []
    table = Table([still(10, 10)], [still(30, 30)], hands=hands, dice=[6, 6, 1, 1])
    table.start(start_turn).answer("card", [-1, "fleet"]).finish()
    assert repairs_on(table.a[0]) == 4
