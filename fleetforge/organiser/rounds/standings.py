"""Ranking the players, with the reason that each is above the next."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from fleetforge.organiser.rounds.points import bye_award
from fleetforge.organiser.rounds.stored import PairedGame
from fleetforge.organiser.rounds.tournament import Tournament


@dataclass(slots=True)
class RankedPlayer:
    """Knockout games count for `reached` alone."""

    player: str
    rank: int = 0
    earned: Fraction = Fraction(0)
    penalty: Fraction = Fraction(0)
    margin: int = 0
    score: int = 0
    schedule: Fraction = Fraction(0)  # The mean of the opponents' points per round.
    wins: int = 0  # With byes.
    draws: int = 0
    losses: int = 0
    reached: int = 0  # Knockout rounds entered, and one more for winning the final.
    opponents: list[str] = field(default_factory=list)
    beaten: list[str] = field(default_factory=list)
    measures: dict[str, Fraction | int] = field(default_factory=dict)  # In the order they count.
    ahead_on: str | None = None  # The measure that parts this player from the next.
    why: str = ""

    @property
    def points(self) -> Fraction:
        return self.earned - self.penalty


def standings(tournament: Tournament) -> list[RankedPlayer]:
    """Everyone who has played or is to be paired, the leader first."""
    names = tournament.ever_seated | set(tournament.field)
    rows = {name: RankedPlayer(name) for name in tournament.players if name in names}
    _add_rounds(tournament, rows)
    for penalty in (each for each in tournament.penalties if each.player in rows):
        rows[penalty.player].penalty += exact(penalty.points)
    rates = {n: r.earned / max(1, r.wins + r.draws + r.losses) for n, r in rows.items()}
    for row in rows.values():
        row.schedule = Fraction(sum(rates[n] for n in row.opponents), max(1, len(row.opponents)))
    for measure in ("knockout", "points", *(tournament.scoring.tie_breaks or ()), "lot"):
        _measure(tournament, measure, list(rows.values()))
    ranked = sorted(rows.values(), key=lambda row: list(row.measures.values()), reverse=True)
    for rank, row in enumerate(ranked, 1):
        row.rank = rank
    for above, below in pairwise(ranked):
        _explain(above, below)
    return ranked


def _add_rounds(tournament: Tournament, rows: dict[str, RankedPlayer]) -> None:
    bye = bye_award(tournament.scoring)
    for each in tournament.rounds:
        if each.stage == "knockout":
            final = each.games if len(each.bracket) == 2 else ()
            champions = [*filter(None, map(tournament.winner, final))]
            champions += each.byes if len(each.bracket) == 2 else ()
            for name in (*each.seated, *champions):
                rows[name].reached += 1
            continue
        for name in each.byes:
            rows[name].earned += exact(bye.points)
            rows[name].margin += bye.margin
            rows[name].wins += 1
        for game in each.games:
            _add_game(tournament, game, rows)


def _add_game(tournament: Tournament, game: PairedGame, rows: dict[str, RankedPlayer]) -> None:
    if game.result is None or (worth := tournament.awarded(game)) is None:
        return
    for side, name in enumerate(game.players):
        row, opponent = rows[name], game.players[1 - side]
        row.earned += exact(worth.points[side])
        row.margin += worth.margins[side]
        row.score += game.result.scores[side]
        row.opponents.append(opponent)
        if worth.winner == side:
            row.wins += 1
            row.beaten.append(opponent)
        elif worth.winner is None and not game.result.conceded:
            row.draws += 1
        else:
            row.losses += 1


def _measure(tournament: Tournament, measure: str, rows: list[RankedPlayer]) -> None:
    tied = defaultdict(set)
    for row in rows if measure == "head-to-head" else ():
        tied[tuple(row.measures.values())].add(row.player)
    for row in rows:
        if measure == "head-to-head":
            beaten = Counter(row.beaten)
            value = sum(beaten[name] for name in tied[tuple(row.measures.values())])
        elif measure == "lot":
            value = lot(tournament, row.player)
        else:
            value = getattr(row, "reached" if measure == "knockout" else measure)
        row.measures[measure] = value


def lot(tournament: Tournament, name: str) -> int:
    """A player's draw for the last tie-break. It is the same every time that it is looked at."""
    seed = tournament.rounds[0].seed if tournament.rounds else None
    return int.from_bytes(hashlib.sha256(f"{seed}/{name}".encode()).digest())


def _explain(above: RankedPlayer, below: RankedPlayer) -> None:
    measure = next(key for key, value in above.measures.items() if value != below.measures[key])
    above.ahead_on = measure
    if measure == "knockout":
        above.why = "Further in the cut"
    elif measure == "lot":
        above.why = "Level, so by lot"
    else:
        own, other = above.measures[measure], below.measures[measure]
        digits = next((n for n in range(2, 9) if shown(own, n) != shown(other, n)), 9)
        above.why = f"{measure.capitalize()}, {shown(own, digits)} to {shown(other, digits)}"


def exact(points: float) -> Fraction:
    return Fraction(points).limit_denominator(1000)


def shown(figure: Fraction | float, digits: int = 2) -> int | float:
    """A whole number wherever the figure is one."""
    return int(figure) if figure == int(figure) else round(float(figure), digits)
