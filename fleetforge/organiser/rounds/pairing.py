"""Pairing the next round: Swiss, round robin or knockout."""

import secrets
from collections import Counter, defaultdict
from itertools import combinations
from math import lcm
from random import Random

from fleetforge.errors import InputError
from fleetforge.files.words import counted, fold
from fleetforge.organiser.rounds.matching import (
    Pair,
    SwissField,
    cheapest_matching,
    swiss_pairs,
    table_numbers,
)
from fleetforge.organiser.rounds.register import admit_everyone, some
from fleetforge.organiser.rounds.seating import breaches
from fleetforge.organiser.rounds.standings import standings
from fleetforge.organiser.rounds.stored import PairedGame, PairedRound, Stage
from fleetforge.organiser.rounds.tournament import Tournament


def pair(
    tournament: Tournament, seed: int | None = None, cut: int | None = None, everyone: bool = False
) -> list[str]:
    """Adds the next round. `cut` starts a knockout of that many players now.

    `everyone` takes in those who lack only a check-in or an accepted list.
    """
    if everyone:
        admit_everyone(tournament)
    stage = stage_to_pair(tournament, cut)
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    number, absent = len(tournament.rounds) + 1, absentees(tournament)
    chance = Random(f"{seed}/{number}")
    bracket = _bracket(tournament, cut) if stage == "knockout" else []
    if bracket:
        places = list(zip(bracket[::2], bracket[1::2], strict=True))
        pairs, byes = (
            [p for p in places if all(p)],
            [a or b for a, b in places if bool(a) != bool(b)],
        )
    elif stage == "swiss":
        pairs, byes = _swiss(tournament, chance)
    else:
        pairs, byes = _round_robin(tournament, chance)
    visits = Counter((name, game.table) for _, game in tournament.games() for name in game.players)
    tables = table_numbers(pairs, lambda name, table: visits[name, table])
    games = [
        PairedGame(table=n, players=each) for n, each in sorted(zip(tables, pairs, strict=True))
    ]
    tournament.rounds.append(
        PairedRound(
            stage=stage, seed=seed, games=tuple(games), byes=tuple(byes), bracket=tuple(bracket)
        )
    )
    said = [f"{tournament.title(number)} is paired: {counted(len(games), 'table')}, seed {seed}."]
    if stage == "swiss":
        said += [f"Unavoidable: {each}" for each in breaches(tournament)]
    return said + ([] if bracket else absent)


def stage_to_pair(tournament: Tournament, cut: int | None = None) -> Stage:
    """How the next round is paired. Raises InputError, with the cause, if it cannot be yet."""
    for number, each in enumerate(tournament.rounds, 1):
        if missing := [f"{g.table} ({' v '.join(g.players)})" for g in each.unfinished]:
            tables = f"table{'s' * (len(missing) > 1)} {some(missing, 4)}"
            raise InputError(f"Round {number} is missing the result of {tables}.")
    if cut and tournament.has_cut:
        raise InputError("The cut has been made already.")
    if (stage := "knockout" if cut else tournament.next_stage) is None:
        raise InputError(f"The event is over after {counted(len(tournament.rounds), 'round')}.")
    if len(tournament.field) < 2 and not tournament.has_cut:
        who = f"only {tournament.field[0]}" if tournament.field else "nobody"
        raise InputError(f"A round needs two players, and has {who}.", *absentees(tournament))
    return stage


def absentees(tournament: Tournament) -> list[str]:
    """A line for each reason that players who have not dropped would be left out."""
    by_reason = defaultdict(list)
    for name, reason in tournament.left_out.items():
        if not tournament.players[name].dropped:
            by_reason[reason].append(name)
    return [f"Left out, {reason}: {some(names)}." for reason, names in by_reason.items()]


def unpair(tournament: Tournament) -> list[str]:
    """Takes back the latest round, if it has no result yet."""
    if any(game.result for game in tournament.round().games):
        raise InputError("This round has results. Clear them first, or swap players instead.")
    title = tournament.title(len(tournament.rounds))
    tournament.keep_history(tournament.round().games)
    tournament.rounds.pop()
    return [f"{title} is no longer paired."]


def _swiss(tournament: Tournament, chance: Random) -> tuple[list[Pair], list[str]]:
    field = set(tournament.field)
    rows = [row for row in standings(tournament) if row.player in field]
    clubs = {}
    if not tournament.rounds:
        rows.sort(key=lambda row: row.player)
        chance.shuffle(rows)
        clubs = {name: fold(each.club or "") for name, each in tournament.players.items()}
    unit = min(100, lcm(*(row.points.denominator for row in rows)))
    points = {row.player: round(row.points * unit) for row in rows}
    pairs, bye = swiss_pairs(
        SwissField(list(points), points, tournament.meetings(), tournament.byes(), clubs), chance
    )
    return pairs, [bye] if bye else []


def _round_robin(tournament: Tournament, chance: Random) -> tuple[list[Pair], list[str]]:
    """The turn of the circle that has most games left, filled up with other games not yet played.

    Without drops or late entries that is the usual schedule. Only a first round off is a bye.
    """
    field, met = tournament.field, tournament.meetings()
    circle = _circle(tournament, chance)
    turns = len(circle) - 1
    place = {name: at for at, name in enumerate(circle)}

    def turn_of(first: str, second: str) -> int:
        low, high = sorted((place[first], place[second]))
        return (2 * low if high == turns else low + high) % turns

    unplayed = {
        (a, b): turn_of(field[a], field[b])
        for a, b in combinations(range(len(field)), 2)
        if not met[frozenset((field[a], field[b]))]
    }
    sizes = Counter(unplayed.values())
    fullest = max(sorted(sizes), key=lambda turn: sizes[turn])
    costs = {each: int(turn != fullest) for each, turn in unplayed.items()}
    pairs = [(field[a], field[b]) for a, b in cheapest_matching(len(field), costs, chance)]
    seated, byes = {name for each in pairs for name in each}, tournament.byes()
    return pairs, [name for name in field if name not in seated and not byes[name]]


def _circle(tournament: Tournament, chance: Random) -> list[str]:
    """An even number of places, in an order whose first turn is the first round as played."""
    if not tournament.rounds:
        circle = chance.sample(tournament.field, len(tournament.field))
    else:
        first = tournament.rounds[0]
        pairs = [game.players for game in first.games]
        spare = [n for n in tournament.field if n not in first.seated]
        spare = [*first.byes, *spare]
        spare += [""] * (len(spare) % 2)
        (top, hub), *others = [*zip(spare[::2], spare[1::2], strict=True), *pairs]
        circle = [top, *(a for a, _ in others), *(b for _, b in reversed(others)), hub]
    return circle + [""] * (len(circle) % 2)


def _bracket(tournament: Tournament, cut: int | None) -> list[str]:
    """The knockout's places for the next round. A player who has dropped leaves a gap."""
    field = set(tournament.field)
    if tournament.rounds and (last := tournament.round()).bracket:
        through = {*last.byes, *map(tournament.winner, last.games)} & field
        places = zip(last.bracket[::2], last.bracket[1::2], strict=True)
        bracket = [next((name for name in each if name in through), "") for each in places]
        if not any(bracket):
            raise InputError("Nobody is left in the knockout.")
        return bracket
    ranked = [row.player for row in standings(tournament) if row.player in field]
    seeds, order = ranked[: cut or tournament.event.cut], [0]
    while len(order) < len(seeds):
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return [seeds[each] if each < len(seeds) else "" for each in order]
