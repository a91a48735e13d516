"""An answer of the wrong shape is refused, however deep in it the fault lies."""

import math
from decimal import Decimal
from unittest.mock import ANY

import pytest

from benchmarks.random_games import random_match
from fleetforge.systems.firestorm15.engine.core.decisions import IllegalAnswer
from fleetforge.systems.firestorm15.engine.decisions.answers import Course, Route, Volley
from fleetforge.systems.firestorm15.engine.game import Game
from fleetforge.systems.firestorm15.play.bots.protocol import play_to_end
from support.board import Table, place_of, ship, still
from support.combat import gun

CIRCULAR = []
CIRCULAR.append(CIRCULAR)
FOREIGN = [object(), ANY, b"1", 1j, math.nan, math.inf, 10**5000, CIRCULAR, {1}, "\ud800"]


def spoilt(answer):
    """The answer with each part in turn replaced by something that cannot stand there."""
    yield from FOREIGN
    if type(answer) in (int, float):
        yield from (str(answer), Decimal(answer), bool(answer), [answer])
    if isinstance(answer, list | tuple):
        yield iter(answer)
        build = answer._make if hasattr(answer, "_make") else type(answer)
        for place, part in enumerate(answer[:4]):
            for bad in spoilt(part):
                yield build([*answer[:place], bad, *answer[place + 1 :]])


@pytest.mark.parametrize("seed", range(6))
def test_a_spoilt_answer_is_refused_and_the_game_goes_on_unchanged(seed):
    match = random_match(seed)
    whole = Game.start(match.forces, match.settings, seed)
    play_to_end(whole, match.bots())
    game, bots, tried = Game.start(match.forces, match.settings, seed), match.bots(), set()
    while decision := game.pending:
        answer = bots[decision.player].answer(decision, game.view(decision.player))
        if (key := (decision.kind, bool(answer))) not in tried:
            tried.add(key)
            for bad in spoilt(answer):
                with pytest.raises(IllegalAnswer):
                    game.submit(bad)
        game.submit(answer)
    assert game.events == whole.events


def test_split_fire_takes_whole_dice():
    table = Table([still(10, 10, guns=[gun()])], [still(10, 20), still(12, 20)]).activate()
    weapon = ((table.a[0].id, 0),)
    shares = [Volley(each.id, weapon, n) for each, n in zip(table.b, (2.5, 1.5), strict=True)]
    assert "whole number" in table.refusal("fire", shares)


def test_a_typed_answer_may_hold_plain_lists():
    table = Table([ship(10, 10, flights=[("fighter", 2)])])
    fighters = table.airborne(0, 30, 30)
    table.activate().finish(move=Course(table.a[0].id, [("ahead", 5)]))
    table.activate(fighters).finish(fly=Route([(30, 36)]))
    assert (place_of(table.a[0]), place_of(fighters)) == ((10, 15), (30, 36))
