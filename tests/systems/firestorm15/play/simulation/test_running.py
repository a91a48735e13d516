from concurrent.futures import Executor, Future, ThreadPoolExecutor

import pytest

from fleetforge import simulate
from fleetforge.core.context import Context
from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.engine.core.length import Length
from fleetforge.systems.firestorm15.engine.game import Game
from fleetforge.systems.firestorm15.engine.settings import Settings
from fleetforge.systems.firestorm15.play.loading import admit
from fleetforge.systems.firestorm15.play.simulation.running import Simulation, pairing
from fleetforge.systems.firestorm15.play.simulation.tally import rate
from support.simulating import skirmishers


@pytest.fixture
def reports(cards):
    context = Context(catalogue=cards)
    return [context.check(skirmishers("Many", 6)), context.check(skirmishers("Few", 2))]


@pytest.fixture
def terms(reports):
    return pairing(*(admit(each, "").force for each in reports), Settings())


class Counting(Executor):
    submitted = 0

    def submit(self, fn, /, *args):
        self.submitted += 1
        future = Future()
        future.set_result(fn(*args))
        return future


def test_wilsons_interval():
    assert rate(81, 263) == pytest.approx((0.308, 0.2553, 0.3662), abs=1e-4)
    assert rate(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert rate(0, 0) == (0, 0, 1)


def test_any_executor_gives_the_same_totals_and_another_seed_does_not(reports):
    alone = simulate(*reports, games=7, seed=3)
    with ThreadPoolExecutor(3) as pool:
        assert simulate(*reports, games=7, seed=3, executor=pool).to_data() == alone.to_data()
    assert simulate(*reports, games=7, seed=4).to_data() != alone.to_data()
    assert sum(alone.wins) + alone.draws == sum(alone.margins.values()) == 7


def test_seats_are_swapped_and_results_follow_the_fleet(reports, monkeypatch):
    seats, start = [], Game.start
    monkeypatch.setattr(Game, "start", lambda f, *rest: seats.append(f[0].name) or start(f, *rest))
    tally = simulate(*reports, games=12)
    assert seats == ["Many", "Few"] * 6
    earned = [sum(each.points_earned for each in tally.squadrons(fleet)) for fleet in (0, 1)]
    assert earned == pytest.approx(tally.victory_points, rel=0.15)
    assert earned[0] > earned[1]


def test_a_stopped_run_is_the_beginning_of_the_whole_and_queues_little(terms, reports):
    simulation, executor = Simulation([terms], 10**9, seed=3), Counting()
    for played in simulation.run(executor, workers=1):
        if played == 4:
            simulation.stop()
    assert not simulation.finished
    assert executor.submitted < 10
    assert simulation.total.to_data() == simulate(*reports, games=4, seed=3).to_data()


def test_a_timed_game_is_played_over_six_turns(terms):
    timed = Settings(length=Length("timed", minutes=90))
    assert pairing(*terms.forces, timed).settings.length == Length("fixed", 6)


def test_bad_arguments_are_refused(reports, terms):
    with pytest.raises(InputError, match="games"):
        simulate(*reports, games=0)
    with pytest.raises(InputError, match="level"):
        pairing(*terms.forces, terms.settings, "hard")
