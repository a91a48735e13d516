"""The good bot over whole games."""

import json

import pytest

from benchmarks.random_games import random_match
from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.engine.game import Game, View
from fleetforge.systems.firestorm15.play.bots.good import GoodBot
from fleetforge.systems.firestorm15.play.bots.levels import make_bot
from fleetforge.systems.firestorm15.play.bots.protocol import play_to_end
from fleetforge.systems.firestorm15.play.bots.random_bot import RandomBot
from fleetforge.systems.firestorm15.play.bots.simple import SimpleBot
from fleetforge.systems.firestorm15.play.loading import load_entrants
from support.paths import ROOT


@pytest.fixture(scope="module")
def forces():
    paths = [ROOT / "examples" / "fleets" / f"{name}.toml" for name in ("aquan", "relthoza")]
    return [each.force for each in load_entrants(paths)]


def test_levels():
    assert isinstance(make_bot("easy"), SimpleBot)
    assert isinstance(make_bot("good"), GoodBot)
    with pytest.raises(InputError, match="easy, good"):
        make_bot("hard")


@pytest.mark.parametrize("seed", range(14))
def test_it_can_take_over_any_decision_of_any_game_and_changes_nothing_by_thinking(seed):
    match = random_match(seed)
    game, twin = (Game.start(match.forces, match.settings, seed) for _ in range(2))
    good, random = GoodBot(), RandomBot(seed)
    while decision := game.pending:
        advice = good.answer(decision, game.view(decision.player))
        decision.check(json.loads(json.dumps(advice)))
        answer = advice if random.dice.d6() > 2 else decision.random_answer(random.dice)
        game.submit(answer)
        twin.submit(answer)
    assert game.events == twin.events
    assert game.broken_invariants() == []


def test_a_game_restored_in_mid_activation_goes_on_exactly(forces):
    game, bot, saves = Game.start(forces, seed=5, saving=True), GoodBot(), []
    while decision := game.pending:
        if len(game.answers) == 3:
            saves.append(
                (game.boundary, list(game.answers), game.events[: game.events_at_boundary])
            )
        game.submit(bot.answer(decision, game.view(decision.player)))
    for save in saves[2::12]:
        twin = Game.restore(*json.loads(json.dumps(save)))
        play_to_end(twin, [GoodBot(), GoodBot()])
        assert json.dumps(twin.events) == json.dumps(game.events)


def test_it_sees_only_its_own_hand_and_order():
    class Peephole:
        """A side's secrets without its deck, which not even it may see."""

        def __init__(self, view):
            self.hand, self.order = view.hand, view.order

    match = next(m for m in map(random_match, range(50)) if m.settings.deck)
    game = Game.start(match.forces, match.settings, 1)
    while decision := game.pending:
        seen = View(decision.player, game.state, Peephole(game.view(decision.player)))
        game.submit(GoodBot().answer(decision, seen))
    assert any(each["kind"] == "card" for each in game.events)


@pytest.mark.parametrize(("rival", "games", "least"), [(RandomBot, 6, 6), (SimpleBot, 12, 8)])
def test_it_beats_the_others(forces, rival, games, least):
    wins = 0
    for seed in range(games):
        game, seat = Game.start([forces[seed // 2 % 2]] * 2, seed=seed), seed % 2
        bots = [GoodBot() if side == seat else rival() for side in (0, 1)]
        wins += play_to_end(game, bots).winner == seat
    assert wins >= least
