import json
import math
from copy import deepcopy
from itertools import count

import jsonschema
import pytest

from benchmarks.random_games import house_deck, play_audited, random_match
from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.dice.sources import SeededDice
from fleetforge.systems.firestorm15.engine import snapshot
from fleetforge.systems.firestorm15.engine.core.decisions import IllegalAnswer
from fleetforge.systems.firestorm15.engine.core.length import Length
from fleetforge.systems.firestorm15.engine.game import Game
from fleetforge.systems.firestorm15.engine.settings import Settings
from fleetforge.systems.firestorm15.engine.space.paths import Helm
from fleetforge.systems.firestorm15.engine.space.terrain import CLEAR
from fleetforge.systems.firestorm15.engine.wording import word
from fleetforge.systems.firestorm15.play.bots.protocol import play_to_end
from fleetforge.systems.firestorm15.play.bots.simple import SimpleBot

BOTS = [SimpleBot(), SimpleBot()]


def through_json(data):
    return json.loads(json.dumps(data))


def step(game, bots=BOTS):
    player = game.pending.player
    return game.submit(bots[player].answer(game.pending, game.view(player)))


def play_until(game, kind):
    while game.pending.kind != kind:
        step(game)
    return game


def started(settings=None, **rest):
    return Game.start(random_match(1).forces, settings, 1, saving=True, **rest)


@pytest.mark.parametrize("seed", range(32))
def test_a_random_game_keeps_the_invariants_and_ends(seed):
    game = play_audited(random_match(seed))
    assert game.events[-1]["kind"] == "result"
    assert all(word(event, game.state) for event in through_json(game.events))


@pytest.mark.parametrize(
    ("rule", "broken", "invariant"),
    [
        ("rules.turn._may_activate", lambda ship: ship.in_play, "4"),
        ("queries.navigation.Helm", lambda *limits, **_: Helm(0, 30, 0), "5"),
        ("queries.targeting.line_of_sight", lambda *_: CLEAR, "7"),
        ("core.declaring._lone_problem", lambda shot: None, "9"),
        ("cards.hands.hand_size", lambda *_: 9, "12"),
    ],
)
def test_the_audit_notices_a_broken_rule(monkeypatch, rule, broken, invariant):
    monkeypatch.setattr(f"fleetforge.systems.firestorm15.engine.{rule}", broken)
    with pytest.raises(AssertionError, match=rf"^{invariant}\b"):
        for seed in range(32):
            play_audited(random_match(seed))


@pytest.mark.parametrize("seed", range(100, 104))
def test_a_game_restored_again_and_again_is_the_unbroken_game(seed):
    match = random_match(seed)
    whole = Game.start(match.forces, match.settings, seed)
    play_to_end(whole, match.bots())
    game, bots = Game.start(match.forces, match.settings, seed, saving=True), match.bots()
    for number in count():
        if number % 7 == 0 or game.pending is None:
            saved = [game.boundary, game.answers, game.events[: game.events_at_boundary]]
            game = Game.restore(*through_json(saved))
        if game.pending is None:
            break
        step(game, bots)
    assert json.dumps(game.events) == json.dumps(whole.events)
    assert game.result == whole.result


NONSENSE = [
    "no",
    10**9,
    [[]],
    {"ship": 10**9},
    [[1e308, -1e308, 1e308]] * 7,
    [[math.nan, 0]],
    [[10**9, [[1, 99]]]],
    {"points": [[1e308, 1e308]], "land": 10**9},
    {"land": 10**9},
]


@pytest.mark.parametrize("seed", [3, 4])
def test_an_illegal_answer_is_refused_and_changes_nothing(seed):
    match = random_match(seed)
    whole, game = (Game.start(match.forces, match.settings, seed) for _ in range(2))
    play_to_end(whole, match.bots())
    bots = match.bots()
    while game.pending:
        for answer in NONSENSE:
            if not (answer == [[]] and game.pending.kind in ("fly", "resume-flight")):
                with pytest.raises(IllegalAnswer):
                    game.submit(answer)
        step(game, bots)
    assert game.events == whole.events
    with pytest.raises(IllegalAnswer, match="over"):
        game.submit(None)


@pytest.mark.parametrize("seed", range(200, 204))
def test_the_defaults_alone_play_a_legal_game(seed):
    match = random_match(seed)
    game = Game.start(match.forces, match.settings, seed)
    while game.pending:
        game.submit(game.pending.default)
    assert game.result and not game.events[-1]["turns"] > 9


def test_an_answer_may_be_written_with_names():
    game = play_until(started(), "move")
    ship = game.state.ship[game.pending.ships[0]]
    x, y = ship.x, ship.y
    game.submit({"ship": ship.id, "path": [{"kind": "ahead", "amount": ship.move}]})
    while game.pending.kind == "drop-mine":
        game.submit(None)
    assert math.hypot(ship.x - x, ship.y - y) == pytest.approx(ship.move)


def test_undo_takes_back_a_move_but_never_a_roll():
    game = play_until(started(Settings(terrain_method=0)), "move")
    while len(game.pending.ships) < 2:
        step(game)
        play_until(game, "move")
    before = [(s.x, s.y) for s in game.state.ships], deepcopy(game.events), game.pending.ships
    step(game)
    game.undo()
    assert ([(s.x, s.y) for s in game.state.ships], game.events, game.pending.ships) == before
    rolled = game.dice_rolled
    while game.dice_rolled == rolled:
        step(game)
    assert not game.can_undo
    with pytest.raises(IllegalAnswer):
        game.undo()


def test_hands_and_secret_orders_are_only_in_their_owners_view():
    game = play_until(started(Settings(orders="secret", deck=house_deck())), "activate")
    assert all(game.view(side).order and game.view(side).hand for side in (0, 1))
    assert [side.order for side in game.state.sides] == [None, None]
    assert [each["order"] for each in game.events if each["kind"] == "order"] == [None, None]
    play_to_end(game, BOTS)
    assert game.events[-1]["orders"] == [game.view(0).order, game.view(1).order]


def test_a_timed_game_finishes_the_turn_in_which_time_runs_out():
    now = [1000.0]
    game = started(Settings(length=Length("timed", minutes=1)), clock=lambda: now[0])
    while game.state.turn < 2:
        step(game)
    now[0] += 61
    play_to_end(game, BOTS)
    assert (game.state.turn, game.events[-2]["kind"]) == (2, "end-phase")


def leaves(data, path=()):
    if isinstance(data, dict | list):
        for key, each in data.items() if isinstance(data, dict) else enumerate(data):
            yield (*path, key)
            yield from leaves(each, (*path, key))


def test_a_damaged_state_is_refused_or_plays():
    game = started(Settings(orders="open", length=Length(turns=2)))
    while game.state.turn < 2:
        step(game)
    dice, text, refused = SeededDice(1), json.dumps(game.boundary), 0
    paths = list(leaves(game.boundary))
    for _ in range(120):
        data = inner = json.loads(text)
        *way, key = dice.choice(paths)
        for each in way:
            inner = inner[each]
        inner[key] = dice.choice([None, -1, 0, 2, 10**12, "x", [], True])
        try:
            restored = Game.restore(data)
        except InputError:
            refused += 1
        else:
            assert play_to_end(restored, BOTS)
    assert 0 < refused < 120


def test_a_snapshot_has_a_schema_that_it_meets():
    game = play_until(started(Settings(deck=house_deck())), "fire")
    jsonschema.validate(game.boundary, snapshot.snapshot_adapter().json_schema())
