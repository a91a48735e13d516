"""Results that come as a file or a code: a sheet, a finished game's record or a tracked game."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fleetforge.core.event import MOST_ROUNDS
from fleetforge.core.finished_game import (
    FinishedGame,
    FinishedSide,
    is_result_code,
    read_result_codes,
)
from fleetforge.core.system import system_of
from fleetforge.core.tracking.protocol import KeepsScore
from fleetforge.core.tracking.store import KIND
from fleetforge.errors import InputError, placed
from fleetforge.files import limits
from fleetforge.files.archives import is_zip
from fleetforge.files.documents import parse, validated
from fleetforge.files.tables import read_tables
from fleetforge.files.text import decode, read_input
from fleetforge.files.words import counted, fold
from fleetforge.organiser.rounds import pairing, scores
from fleetforge.organiser.rounds.points import band_named
from fleetforge.organiser.rounds.register import some
from fleetforge.organiser.rounds.sheets import heading_words, under_header
from fleetforge.organiser.rounds.sign_up import new_player
from fleetforge.organiser.rounds.store import Step
from fleetforge.organiser.rounds.stored import PairedGame, PairedRound, ReportedScore
from fleetforge.organiser.rounds.tournament import Tournament, is_short_for

_COLUMNS = {
    "round": ("round", "rd", "rnd", "round no", "round number"),
    "table": ("table", "table no", "table number"),
    "player": ("player", "player 1", "player1", "player a"),
    "opponent": ("opponent", "player 2", "player2", "player b"),
    "score": ("score", "player score", "score 1", "score1", "player 1 score"),
    "opponent_score": (
        "opponent score",
        "opponentscore",
        "opp score",
        "score 2",
        "score2",
        "player 2 score",
    ),
    "winner": ("winner",),
    "conceded": ("conceded", "conceded by", "concession"),
    "outcome": ("outcome",),
}
_NEEDED = ("round", "player", "opponent", "score", "opponent_score")
_NOTHING = ("", "-", "–", "—", "n/a", "none", "no", "false")
_MOST_PROBLEMS = 20

SheetRow = tuple[str, dict[str, str]]  # Its place, and its cells by column.


class SealError(InputError):
    """A result was played with another list than the accepted one. The organiser may overrule."""


def results_in(given: str, system: str, any_seal: bool = False) -> Step:
    """Reads a code, or a file of any kind of results, and gives the step that enters them."""
    if is_result_code(given):
        return _taking(read_result_codes(given), "a result code", any_seal)
    path = Path(given)
    data = read_input(path)
    text = "" if is_zip(data) or given.lower().endswith(".xls") else decode(data, given).strip()
    if is_result_code(text):
        return _taking(read_result_codes(text, given), path.name, any_seal)
    if text.startswith("{") or re.search(r"^\s*kind\s*=", text, re.MULTILINE | re.IGNORECASE):
        table = parse(text, "json" if text.startswith("{") else "toml", given)
        return _taking([_record_in(table, path, system)], path.name, any_seal)
    rows = _sheet_rows(data, given)
    return lambda tournament: _take_sheet(tournament, rows, path.name)


def _record_in(table: dict[str, Any], path: Path, system: str) -> FinishedGame:
    kind = next((str(value).lower() for key, value in table.items() if key.lower() == "kind"), "")
    if kind == "result":
        return validated(FinishedGame, table, str(path))
    if kind == KIND and isinstance(keeper := system_of(system), KeepsScore):
        return keeper.resume_tracking(path, None).file.final_result()
    raise InputError(f"{path}: this is no sheet of results, and no result of this event's game.")


def _taking(games: list[FinishedGame], source: str, any_seal: bool) -> Step:
    def step(tournament: Tournament) -> list[str]:
        return [
            line for each in games for line in take_finished(tournament, each, source, any_seal)
        ]

    return step


def take_finished(
    tournament: Tournament, finished: FinishedGame, source: str, any_seal: bool = False
) -> list[str]:
    """Enters a tracker's result at its players' table, if it bears their lists' seals."""
    number, game, sides = _game_for(tournament, finished, source)
    by_name = dict(zip(game.players, sides, strict=True))
    wrong = [
        f"{name} played the list {side.seal}, but the accepted one is {accepted.seal}."
        for name, side in by_name.items()
        if (accepted := tournament.players[name].accepted)
        and side.seal
        and side.seal.lower() != accepted.seal.lower()
    ]
    if wrong and not any_seal:
        raise SealError(*(f"{source}: {each}" for each in wrong))
    result = ReportedScore(
        scores=(sides[0].score, sides[1].score),
        winner=next((name for name, side in by_name.items() if side.won), None),
        conceded=tuple(name for name, side in by_name.items() if side.conceded),
        # An event's own table need not know the game's names for wins.
        outcome=finished.outcome if band_named(tournament.scoring, finished.outcome) else None,
    )
    source += ", with another seal" * bool(wrong)
    said = scores.enter(tournament, number, game, result, source)
    unchecked = [
        n for n, side in by_name.items() if tournament.players[n].accepted and not side.seal
    ]
    return (
        said
        + [f"Warning: {each}" for each in wrong]
        + [f"Warning: the result has no seal for {name}." for name in unchecked]
    )


def _game_for(
    tournament: Tournament, finished: FinishedGame, source: str
) -> tuple[int, PairedGame, Sequence[FinishedSide]]:
    """The latest game between the two, with the sides in the order of its players."""
    tournament.round(finished.round)
    first, second = (_candidates(tournament, side, source) for side in finished.sides)
    found = [
        (number, game, finished.sides[::order])
        for number, game in tournament.games()
        for order in (1, -1)
        if finished.round in (None, number)
        and game.players[::order][0] in first
        and game.players[::order][1] in second
    ]
    if not found:
        who = " and ".join(" or ".join(each) for each in (first, second))
        where = f"round {finished.round}" if finished.round else "any round"
        raise InputError(f"{source}: {who} were not paired in {where}.")
    # Of two games between the same players, one that holds this result already is the one.
    again = [
        e for e in found if e[1].result and e[1].result.scores == (e[2][0].score, e[2][1].score)
    ]
    latest = again[-1:] if again and found[-1][1].players == again[-1][1].players else []
    latest = latest or [each for each in found if each[0] == found[-1][0]]
    if len(latest) > 1:
        raise InputError(f"{source}: several players have these lists. Type the result instead.")
    return latest[0]


def _candidates(tournament: Tournament, side: FinishedSide, source: str) -> list[str]:
    seal, players = (side.seal or "").lower(), tournament.players
    sealed = [name for name, p in players.items() if p.accepted and p.accepted.seal.lower() == seal]
    named = tournament.matching(side.player) if side.player else []
    short = [name for name in players if is_short_for(side.player or "", name)]
    both = [name for name in named or short if name in sealed]
    if found := both or named or sealed or short:
        return found
    who = f'"{side.player}" is not in the register' if side.player else "a list names no player"
    raise InputError(f"{source}: {who}, and no accepted list has the seal {side.seal or '(none)'}.")


def _sheet_rows(data: bytes, place: str) -> list[SheetRow]:
    """The rows of every worksheet that has the columns."""
    tables = read_tables(data, place)
    found = [
        (f"{place}: {each.name}" if len(tables) > 1 else place, rows)
        for each in tables
        if (rows := under_header(each.rows, place, _columns)) is not None
    ]
    if not found:
        raise InputError(f"{place}: a sheet of results needs the columns {', '.join(_NEEDED)}.")
    return [(f"{sheet}: row {n}", cells) for sheet, rows in found for n, cells in rows]


def _columns(header: Sequence[str]) -> dict[str, list[int]]:
    columns = defaultdict(list)
    for at, heading in enumerate(map(heading_words, header)):
        for key in (key for key, forms in _COLUMNS.items() if heading in forms):
            columns[key].append(at)
    return dict(columns) if columns.keys() >= set(_NEEDED) else {}


def _take_sheet(tournament: Tournament, rows: list[SheetRow], source: str) -> list[str]:
    """All of a sheet, in the order of its rounds, or none of it."""
    numbered, problems, said = [], [], []
    for place, cells in rows:
        if found := re.fullmatch(r"(?:r|rd|round)? ?([0-9]{1,3})(?:[.,]0+)?", fold(cells["round"])):
            numbered.append((int(found[1]), place, cells))
        elif any(value for key, value in cells.items() if key != "round"):
            problems.append(f'{place}: "{cells["round"][:40]}" is no number of a round.')
    sheet, paired_before = _SheetEntry(tournament, source), len(tournament.rounds)
    for number, place, cells in sorted(numbered, key=lambda each: each[0]):
        try:
            said += sheet.take(number, cells)
        except InputError as error:
            problems += placed(error, place).problems
        if len(problems) > _MOST_PROBLEMS:
            break
    if problems:
        raise InputError(*problems[:_MOST_PROBLEMS], "Nothing was entered.")
    for number, each in enumerate(tournament.rounds[paired_before:], paired_before + 1):
        seated = set(each.seated)
        if not each.bracket and (absent := [n for n in tournament.field if n not in seated]):
            said.append(f"Not in round {number}, and so without its points: {some(absent)}.")
    missing = sum(len(each.unfinished) for each in tournament.rounds)
    rest = f"{counted(missing, 'game')} still to come" if missing else "no result is missing"
    byes = f" and {counted(sheet.byes, 'bye')}" if sheet.byes else ""
    return [f"Entered {counted(sheet.entered, 'result')}{byes} from {source}; {rest}.", *said]


class _SheetEntry:
    """Takes a sheet's rows one by one, making the pairings that the event lacks."""

    def __init__(self, tournament: Tournament, source: str) -> None:
        self.tournament, self.source, self.entered, self.byes = tournament, source, 0, 0
        self._registers = not tournament.players  # An event with no register takes the sheet's.
        self._seen: set[tuple[int, tuple[str, str]]] = set()

    def take(self, number: int, cells: dict[str, str]) -> list[str]:
        """Gives what the organiser should know of the row: a correction, or a warning."""
        given = [cells[key] for key in ("player", "opponent")]
        names = [self._player(each) for each in given if not self._is_nobody(each)]
        if not names or len(set(names)) < len(names):
            raise InputError("a row needs a player, and another as the opponent or none for a bye.")
        game = self._game(number, names, cells.get("table", ""))
        if game is None:
            theirs = cells["score" if self._is_nobody(cells["player"]) else "opponent_score"]
            is_game = fold(theirs) not in (*_NOTHING, "0", "0.0", "bye")
            warning = f"Warning: {names[0]} has a bye in round {number}, but an opponent's score."
            return [warning] if is_game else []
        if (result := self._result(game, names[0], cells)) is None:
            return []
        said = scores.enter(self.tournament, number, game, result, self.source)
        is_new = self.tournament.game_at(number, game.table) is not game
        if is_new and (number, game.players) in self._seen:
            raise InputError(f"an earlier row gives {' v '.join(names)} another result.")
        self._seen.add((number, game.players))
        self.entered += is_new
        return said if len(said) > 1 else []  # One line only confirms the row.

    def _is_nobody(self, cell: str) -> bool:
        is_blank = fold(cell).strip("()") in (*_NOTHING, "bye")
        return is_blank and not (cell and self.tournament.matching(cell))

    def _player(self, name: str) -> str:
        players = self.tournament.players
        if self._registers and not self.tournament.matching(name) and len(players) < limits.PLAYERS:
            name = (new := new_player(name, "", "", "the register")).name
            players.setdefault(name, new)
        return self.tournament.find(name, in_part=False)

    def _game(self, number: int, names: list[str], table: str) -> PairedGame | None:
        """The game of these players, or None for a bye. Two who have no place are given one."""
        paired = self._round(number)
        game = paired.game_of(names[0])
        if set(game.players) == set(names) if game else len(names) == 1 and names[0] in paired.byes:
            return game
        for name in names:
            if other := paired.game_of(name):
                raise InputError(f"in round {number}, {name} plays {other.opponent_of(name)}.")
            if name in paired.byes:
                raise InputError(f"in round {number}, {name} has a bye.")
            if paired.bracket:
                raise InputError(f"{name} is not in round {number}, which is of the knockout.")
        if len(names) == 1:
            self.tournament.rounds[number - 1] = paired.but(byes=(*paired.byes, names[0]))
            self.byes += 1
            return None
        taken = {each.table for each in paired.games}
        wished = int(table) if re.fullmatch(r"[1-9][0-9]{0,3}", table) else None
        at = wished if wished and wished not in taken else max(taken, default=0) + 1
        game = PairedGame(table=at, players=(names[0], names[1]))
        games = sorted((*paired.games, game), key=lambda each: each.table)
        self.tournament.rounds[number - 1] = paired.but(games=tuple(games))
        return game

    def _round(self, number: int) -> PairedRound:
        tournament = self.tournament
        if not 1 <= number <= min(len(tournament.rounds) + 1, MOST_ROUNDS + 8):
            raise InputError(f"round {number} cannot follow round {len(tournament.rounds)}.")
        if number > len(tournament.rounds):
            if (stage := tournament.next_stage) is None:
                raise InputError(f"the event has only {counted(number - 1, 'round')}.")
            if stage == "knockout":
                pairing.pair(tournament, seed=0)
            else:
                tournament.rounds.append(PairedRound(stage=stage))
        return tournament.round(number)

    def _result(self, game: PairedGame, player: str, cells: dict[str, str]) -> ReportedScore | None:
        """None for a row that has only a pairing."""
        figures = [cells[key] for key in ("score", "opponent_score")]
        figures = ["" if fold(each) in _NOTHING else each for each in figures]
        conceded = self._named(game, player, cells, "conceded")
        winners = self._named(game, player, cells, "winner")
        if not (any(figures) or conceded or winners):
            return None
        if not (all(figures) or conceded):
            raise InputError("a score is missing.")
        first, second = (scores.score_in(each or "0") for each in figures)
        return ReportedScore(
            scores=(first, second) if game.players[0] == player else (second, first),
            winner=winners[0] if len(winners) == 1 else None,
            conceded=conceded,
            outcome=None if fold(o := cells.get("outcome", "")) in (*_NOTHING, "draw") else o[:200],
        )

    def _named(
        self, game: PairedGame, player: str, cells: dict[str, str], column: str
    ) -> tuple[str, ...]:
        """Who a `winner` or `conceded` cell means."""
        cell = cells.get(column, "")
        found = [name for name in self.tournament.matching(cell or "\0") if name in game.players]
        words = {"player": (player,), "opponent": (game.opponent_of(player),), "both": game.players}
        words |= dict.fromkeys((*_NOTHING, "draw", "tie", "0"), ())
        if not found and fold(cell) in words:
            return tuple(words[fold(cell)])
        if len(found := found or [n for n in game.players if is_short_for(cell, n)]) != 1:
            raise InputError(f'{column}: "{cell[:40]}" must be {" or ".join(game.players)}.')
        return (found[0],)
