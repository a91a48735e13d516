"""The pairing rules, over random events, against every pairing that a small field has."""

import os
import subprocess
import sys
from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from fleetforge.errors import InputError
from fleetforge.organiser.rounds import register, scores, seating
from fleetforge.organiser.rounds.pairing import pair, unpair
from fleetforge.organiser.rounds.standings import standings
from support.tournaments import NAMES, THREE_ONE_NIL, EventDay, finish_round, tournament_of


def every_pairing(names):
    """Each as its games and its bye."""
    if len(names) % 2:
        for bye in names:
            for games, _ in every_pairing([n for n in names if n != bye]):
                yield games, bye
    elif not names:
        yield [], None
    else:
        for other in names[1:]:
            for games, _ in every_pairing([n for n in names[1:] if n != other]):
                yield [(names[0], other), *games], None


def judge(before):
    """The rules in the manual's order, as a key by which a better pairing is smaller."""
    met = Counter(frozenset(g.players) for r in before.rounds for g in r.games)
    byes = Counter(name for r in before.rounds for name in r.byes)
    rows = {row.player: row for row in standings(before)}
    clubs = {n: None if before.rounds else p.club for n, p in before.players.items()}
    return lambda games, bye: (
        sum(met[frozenset(each)] for each in games),
        byes[bye],
        sum(bool(clubs[a]) and clubs[a] == clubs[b] for a, b in games),
        -rows[bye].rank if bye and before.rounds else 0,
        sum((rows[a].points - rows[b].points) ** 2 for a, b in games),
    )


def random_rounds(chance, size, rounds):
    """Before and after each pairing, with clubs, draws, penalties, drops and late entries."""
    event = tournament_of(size, scoring=chance.choice([None, THREE_ONE_NIL]))
    for name in event.players:
        event.update(name, club=chance.choice([None, "Void", "Void", "Nova"]))
    for number in range(rounds):
        before = event.copy()
        pair(event, chance.randrange(1000))
        yield before, event.round()
        finish_round(event, lambda _: (chance.randrange(5) * 50, chance.randrange(5) * 50))
        name, luck = chance.choice(list(event.players)), chance.random()
        if luck < 0.4 and len(event.field) > 2:
            register.drop(event, name, not event.players[name].dropped)
        elif luck < 0.5 and len(event.players) <= size:
            register.add(event, f"Late {number}")
        elif luck < 0.6:
            register.penalise(event, name, 0.5, "slow play")


@pytest.mark.parametrize("seed", range(60))
def test_no_pairing_of_a_small_field_is_better(seed):
    for before, paired in random_rounds(Random(seed), 2 + seed % 7, rounds=7):
        assert sorted(paired.seated) == sorted(before.field)
        cost, games = judge(before), [game.players for game in paired.games]
        best = min(cost(*each) for each in every_pairing(before.field))
        assert cost(games, next(iter(paired.byes), None)) == best
        visits = Counter((n, g.table) for _, g in before.games() for n in g.players)
        returns = [
            sum(visits[n, table] for table, each in enumerate(order, 1) for n in each)
            for order in permutations(games)
        ]
        assert [game.table for game in paired.games] == list(range(1, len(games) + 1))
        assert returns[0] == min(returns)


@pytest.mark.parametrize("size", [17, 24, 33, 60])
def test_a_large_field_has_no_rematch_second_bye_or_table_twice(size):
    for before, paired in random_rounds(Random(size), size, rounds=5):
        games = [game.players for game in paired.games]
        assert sorted(paired.seated) == sorted(before.field)
        assert judge(before)(games, next(iter(paired.byes), None))[:2] == (0, 0)
        had = {(n, g.table) for _, g in before.games() for n in g.players}
        assert size < 24 or not had & {(n, g.table) for g in paired.games for n in g.players}


def test_seeds_differ_and_reach_every_bye():
    events = [tournament_of(5) for _ in range(60)]
    for seed, event in enumerate(events):
        pair(event, seed)
    assert {each.round().byes for each in events} == {(f"P{n}",) for n in range(5)}
    assert len({frozenset(each.meetings()) for each in events}) > 12  # Of 15.


@pytest.mark.slow
def test_a_seed_pairs_alike_in_every_process(tmp_path, run):
    day = EventDay(tmp_path, run, [f"P{n}" for n in range(41)])
    day.store.change(lambda each: pair(each, 1))
    day.store.change(lambda each: finish_round(each) or [])
    stored, here = day.store.path.read_bytes(), day("pair", "--seed", 5)
    day.store.path.write_bytes(stored)
    command = [sys.executable, "-m", "fleetforge", "event", "pair", day.path, "--seed", "5"]
    env = os.environ | {"PYTHONHASHSEED": "7"}
    assert subprocess.check_output(command, text=True, env=env) == here


@pytest.mark.parametrize("size", range(2, 12))
def test_a_round_robin_has_every_game_once_in_the_fewest_rounds(size):
    event = tournament_of(size, pairing="round-robin")
    while not event.is_over:
        pair(event, size + len(event.rounds))
        finish_round(event)
    assert event.meetings() == Counter(map(frozenset, combinations(event.players, 2)))
    assert len(event.rounds) == size - 1 + size % 2
    assert event.byes() == Counter(list(event.players) if size % 2 else [])


@pytest.mark.parametrize("size", range(4, 9))
def test_a_round_robin_outlasts_a_drop_and_a_late_entry(size):
    event = tournament_of(size, pairing="round-robin")
    for change in (lambda: register.drop(event, "P1"), lambda: register.add(event, "Late")):
        pair(event, 1)
        finish_round(event)
        change()
    while not event.is_over:
        pair(event, 1)
        finish_round(event)
    assert set(map(frozenset, combinations(event.field, 2))) <= set(event.meetings())
    assert {*event.meetings().values(), *event.byes().values()} == {1}


def after_swiss(size, **settings):
    event = tournament_of(size, rounds=1, **settings)
    pair(event, 1)
    finish_round(event, lambda game: (300 + game.table, 100))
    return event, [row.player for row in standings(event)]


def test_a_cut_of_six_gives_the_leaders_byes_and_ranks_by_the_knockout():
    event, seeds = after_swiss(8, cut=6)
    points = {row.player: row.points for row in standings(event)}
    pair(event)
    assert set(event.round().byes) == set(seeds[:2])
    assert {g.players for g in event.round().games} == {(seeds[3], seeds[4]), (seeds[2], seeds[5])}
    with pytest.raises(InputError, match="needs a winner"):
        scores.enter_typed(event, None, "1 100 100")
    finish_round(event, lambda _: (0, 100))
    pair(event)
    assert {g.players for g in event.round().games} == {(seeds[0], seeds[4]), (seeds[1], seeds[5])}
    finish_round(event, lambda _: (0, 100))
    assert pair(event)[0].startswith("Final")
    finish_round(event, lambda _: (0, 100))
    assert [row.player for row in standings(event)] == [seeds[n] for n in (5, 4, 0, 1, 2, 3, 6, 7)]
    assert {row.player: row.points for row in standings(event)} == points
    with pytest.raises(InputError, match="is over"):
        pair(event)


def test_drops_before_and_within_a_knockout():
    event, seeds = after_swiss(6)
    register.drop(event, seeds[1])
    pair(event, cut=4)
    assert set(event.round().seated) == {seeds[0], *seeds[2:5]}
    finish_round(event)
    register.drop(event, seeds[0])
    pair(event)
    assert (event.round().byes, event.is_over) == ((seeds[2],), True)
    assert standings(event)[0].player == seeds[2]


def test_a_swap_says_what_it_breaks():
    event = tournament_of(NAMES[:5])
    pair(event, 1)
    first = event.round()
    finish_round(event)
    pair(event, 1)
    a, b = first.games[0].players
    mover = a if event.round().game_of(a) else b
    said = seating.swap(
        event.copy(), event.round().game_of(mover).opponent_of(mover), *{a, b} - {mover}
    )
    assert any("rematch of round 1" in each for each in said)
    assert any("has 8 points and" in each or "has 2 points and" in each for each in said)
    said = seating.swap(event, event.round().byes[0], first.byes[0])
    assert f"Warning: {first.byes[0]} has a second bye, after round 1." in said
    finish_round(event)
    with pytest.raises(InputError, match="has a result"):
        seating.swap(event, a, b)
    with pytest.raises(InputError, match="has results"):
        unpair(event)


@pytest.mark.parametrize("change", [("swap", "Ada", "Cy"), ("unpair",)])
def test_a_cleared_result_stays_in_the_history_when_its_game_is_gone(tmp_path, run, change):
    day = EventDay(tmp_path, run)
    day.sheet("1,Ada,Ben,300,100,Ada\n1,Cy,Dev,,\n")
    day("score", 1, "clear", "--reason", "wrong table")
    day(*change)
    day("players", "--amend", "Ada", "--name", "Adah")
    history = " ".join(day("history").split())
    assert "was Adah beats Ben 300 to 100" in history and "wrong table" in history
    assert set(day.points.values()) == {0}


def test_late_arrivals_take_the_bye_and_then_play_its_holder():
    event = tournament_of(4)
    pair(event, 1)
    for name in ("Ada", "Ben"):
        register.add(event, name)
    seating.seat(event, "Ada")
    assert event.round().byes == ("Ada",)
    seating.seat(event, "Ben")
    assert (event.round().byes, event.game_at(1, 3).players) == ((), ("Ada", "Ben"))
