"""A tournament in words and rows, the same for the command line, the desk and the pages."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from fleetforge.files.tables import to_csv
from fleetforge.files.words import counted, fold, listed
from fleetforge.organiser.rounds.points import bands_by_lead, bye_award
from fleetforge.organiser.rounds.standings import shown, standings
from fleetforge.organiser.rounds.stored import PairedGame, PairedRound
from fleetforge.organiser.rounds.tournament import Tournament

_TIE_BREAKS = {
    "margin": "margin of victory",
    "schedule": "strength of schedule (SoS)",
    "score": "total score",
    "wins": "wins",
    "head-to-head": "games between the tied players",
    "lot": "lot",
}
STANDINGS_HEADING = (">#", "Player", ">Points", ">Margin", ">SoS", "W-D-L", "Tie-break")
_CSV_COLUMNS = (
    *("rank", "player", "club", "points", "margin", "schedule", "score"),
    *("wins", "draws", "losses", "penalty", "dropped", "why"),
)


class PlayerSeat(NamedTuple):
    player: str
    table: int | None  # None for a bye.
    opponent: str | None


def seats_by_name(paired: PairedRound) -> list[PlayerSeat]:
    seats = [PlayerSeat(n, g.table, g.opponent_of(n)) for g in paired.games for n in g.players]
    seats += [PlayerSeat(name, None, None) for name in paired.byes]
    return sorted(seats, key=lambda each: fold(each.player))


def result_words(tournament: Tournament, number: int | None, game: PairedGame) -> str:
    """`Ada beats Ben 312 to 120 (Major Triumph); points 8–2`. Outside a round it has no points."""
    if game.result is None or (worth := tournament.awarded(game)) is None:
        return f"{' v '.join(game.players)} has no result"
    first = worth.winner or 0
    (one, other), (high, low), (won, lost) = (
        (each[first], each[1 - first]) for each in (game.players, game.result.scores, worth.points)
    )
    if worth.winner is None and game.result.conceded:
        return f"{one} and {other} both concede"
    if game.result.conceded:
        words = f"{other} concedes to {one}" + (f" at {low} to {high}" if high or low else "")
    elif worth.winner is None:
        words = f"{one} draws with {other}, {high} to {low}"
    else:
        words = f"{one} beats {other} {high} to {low}" + (f" ({worth.band})" if worth.band else "")
    has_points = number is not None and not tournament.round(number).bracket
    return f"{words}; points {won}–{lost}" if has_points else words


def result_cells(tournament: Tournament, paired: PairedRound, game: PairedGame) -> tuple[str, str]:
    """A game's scores and what they earned, for a row: `312–120` and `8–2`."""
    if game.result is None or (worth := tournament.awarded(game)) is None:
        return "", ""
    scores = "conceded" if game.result.conceded else "–".join(map(str, game.result.scores))
    if paired.bracket:
        return scores, {0: "W–L", 1: "L–W", None: "L–L"}[worth.winner]
    return scores, "–".join(map(str, worth.points))


def register_data(tournament: Tournament) -> list[dict[str, Any]]:
    """A row for each player, by name. It holds addresses, so no page may show it."""
    left_out = tournament.left_out
    return [
        {
            "player": each.name,
            "club": each.club,
            "address": each.address,
            "state": left_out.get(each.name) or ("checked in" if each.checked_in else "playing"),
            "paired": each.name not in left_out,
            "seal": each.accepted and each.accepted.seal,
            "late": bool(each.accepted and each.accepted.late),
        }
        for each in sorted(tournament.players.values(), key=lambda each: fold(each.name))
    ]


def standings_title(tournament: Tournament) -> str:
    if tournament.is_over:
        return "Final standings"
    if not tournament.rounds:
        return "Standings before round 1"
    when = "during" if tournament.round().unfinished else "after"
    return f"Standings {when} round {len(tournament.rounds)}"


def standings_data(tournament: Tournament) -> list[dict[str, Any]]:
    """A row for each player, as JSON and CSV give it. `why` compares it with the next row."""
    return [
        {
            "rank": row.rank,
            "player": row.player,
            "points": shown(row.points),
            "margin": row.margin,
            "schedule": shown(row.schedule, 4),
            "score": row.score,
            "wins": row.wins,
            "draws": row.draws,
            "losses": row.losses,
            "penalty": shown(row.penalty),
            "club": tournament.players[row.player].club,
            "dropped": tournament.players[row.player].dropped,
            "ahead_on": row.ahead_on,
            "why": row.why,
        }
        for row in standings(tournament)
    ]


def standing_note(row: dict[str, Any]) -> str:
    """What the figures of a row of the standings do not show by themselves."""
    notes = [
        "Dropped" if row["dropped"] else "",
        f"Penalty −{row['penalty']}" if row["penalty"] else "",
        row["why"] if row["ahead_on"] != "points" else "",
    ]
    return ". ".join(filter(None, notes))


def standing_cells(row: dict[str, Any]) -> tuple[str, ...]:
    """A row of the standings under STANDINGS_HEADING."""
    record = "-".join(str(row[key]) for key in ("wins", "draws", "losses"))
    figures = (row["rank"], row["player"], row["points"], row["margin"], f"{row['schedule']:.2f}")
    return (*map(str, figures), record, standing_note(row))


def standings_csv(tournament: Tournament) -> bytes:
    rows = [row | {"dropped": "yes" * row["dropped"]} for row in standings_data(tournament)]
    return to_csv([_CSV_COLUMNS, *([row[key] for key in _CSV_COLUMNS] for row in rows)])


def round_data(tournament: Tournament, number: int) -> dict[str, Any]:
    paired, tables = tournament.round(number), []
    for game in paired.games:
        tables.append({"table": game.table, "players": list(game.players)})
        if game.result:
            tables[-1] |= {"scores": list(game.result.scores), "winner": tournament.winner(game)}
    return {
        "round": number,
        "tables": tables,
        "bye": next(iter(paired.byes), None),
        "byes": list(paired.byes),
        "stage": paired.stage,
        "seed": paired.seed,
    }


def history(tournament: Tournament) -> list[str]:
    """Every corrected result with what it replaced, and every penalty."""
    return list(_history(tournament)) or ["No result has been corrected, and nobody has a penalty."]


def _history(tournament: Tournament) -> Iterator[str]:
    for number, game in tournament.games():
        if game.earlier:
            yield f"Round {number}, table {game.table}:"
            yield from _versions(tournament, number, game)
    for each in tournament.unpaired:
        yield f"Round {each.round}, table {each.game.table}, before it was paired differently:"
        yield from _versions(tournament, None, each.game)
    for penalty in tournament.penalties:
        when = f"Round {penalty.round}" if penalty.round else "Before round 1"
        what = f"loses {penalty.points}" if penalty.points else "is warned"
        yield f"{when}: {penalty.player} {what}: {penalty.reason}"


def _versions(tournament: Tournament, number: int | None, game: PairedGame) -> Iterator[str]:
    for each in (*game.earlier, game.result):
        when = f"{each.entered:%a %H:%M}, " if each and each.entered else ""
        line = result_words(tournament, number, game.but(result=each))
        line += f" [{when}{each.source}]" if each else ""
        line += f" Replaced because: {each.reason}" if each and each.reason else ""
        yield f"  {'now' if each is game.result else 'was'}  {line}"


def player_story(tournament: Tournament, name: str) -> list[str]:
    """One player's rounds and penalties, and what parts them from their neighbours in rank."""
    lines = []
    for number, paired in enumerate(tournament.rounds, 1):
        game, idle = paired.game_of(name), "a bye" if name in paired.byes else "did not play"
        lines.append(f"Round {number}: {result_words(tournament, number, game) if game else idle}")
    lines += [
        f"Penalty of {p.points}: {p.reason}" for p in tournament.penalties if p.player == name
    ]
    return lines + [
        f"{above.player} is above {below.player}. {above.why}."
        for above, below in pairwise(standings(tournament))
        if name in (above.player, below.player)
    ]


def scoring_rows(tournament: Tournament) -> list[tuple[str, str]]:
    """The scoring for people: each kind of result, and what it earns."""
    scoring, rows = tournament.scoring, []
    bands, unit = bands_by_lead(scoring), "%" if scoring.lead_in == "percent" else ""
    if scoring.draw is not None:
        rows.append(("Draw", f"{scoring.draw}–{scoring.draw}"))
    for band in (*bands, *(each for each in scoring.bands if each.lead is None)):
        lead = "" if band.lead is None else f"lead of {band.lead}{unit} or more"
        label = f"{band.name}: {lead}".removesuffix(": ") if band.name else lead.capitalize()
        rows.append((label, f"{band.winner}–{band.loser}"))
    bye, least = bye_award(scoring), scoring.concession
    rows.append(("Bye", f"{bye.points}" + (f", margin {bye.margin}" if bye.margin else "")))
    margin = f", margin {least.margin}" if least and least.margin else ""
    rows.append(("Concession", f"at least {least.points if least else bands[0].winner}–0{margin}"))
    return rows


def ranking_words(tournament: Tournament) -> str:
    scoring = tournament.scoring
    order = listed([_TIE_BREAKS[each] for each in (*(scoring.tie_breaks or ()), "lot")], "and then")
    cap = f" One game's margin counts up to {scoring.margin_cap}." if scoring.margin_cap else ""
    return f"Equal points are parted by {order}.{cap} Scoring: {scoring.source}."


def progress_words(paired: PairedRound) -> str:
    missing = len(paired.unfinished)
    return f"{counted(missing, 'result')} to come" if missing else "all results in"
