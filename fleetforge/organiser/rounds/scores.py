"""Entering and correcting one game's result, and reading it from a few typed words."""

import re
from typing import NamedTuple

from fleetforge.core.finished_game import MOST_SCORE
from fleetforge.errors import InputError
from fleetforge.files.words import fold, listed
from fleetforge.organiser.rounds.points import awarded, band_named
from fleetforge.organiser.rounds.stored import TYPED, PairedGame, ReportedScore, now
from fleetforge.organiser.rounds.tournament import Tournament, is_short_for
from fleetforge.organiser.rounds.wording import result_words

# `3 312 120`, `3 312-120 ada wins`, `3: ben concedes`
_TYPED_RESULT = re.compile(
    r"(?P<table>[0-9]{1,6})\b[:.,]?\s*"
    r"(?:(?P<first>-?[0-9]{1,9})(?:\s*[-–:,/+]\s+|[-–:,/+]|\s+)(?P<second>-?[0-9]{1,9})\b)?"
    r"(?P<words>.*)",
    re.DOTALL,
)
_THOUSANDS = re.compile(r"\s[0-9],[0-9]{3}\b")  # `1,250` could be one score or two.
_CONCEDES = ("c", "concede", "concedes", "conceded", "forfeits", "absent")
_WINS = ("w", "win", "wins", "won")


class TypedResult(NamedTuple):
    game: PairedGame
    result: ReportedScore | None  # None clears the game's result.


def enter(
    tournament: Tournament,
    number: int,
    game: PairedGame,
    result: ReportedScore | None,
    source: str,
    reason: str = "",
) -> list[str]:
    """Sets or clears a game's result. What it replaces is kept, and no pairing is changed."""
    paired = tournament.round(number)
    current = paired.game_of(game.players[0])
    if current is None or current.players != game.players:
        raise InputError(f"{' and '.join(game.players)} no longer meet in round {number}.")
    result = result and checked(tournament, number, game, result)
    old, where = current.result, f"Round {number}, table {current.table}"
    if _worth(tournament, game, old) == _worth(tournament, game, result):
        return [f"{where} is as it was: {result_words(tournament, number, current)}."]
    if _was_overruled(tournament, current, result, source):
        words = result_words(tournament, number, current)
        return [f"{where} stays as it was corrected: {words}.", f"{source} has the old result."]
    earlier = (*current.earlier, old.but(reason=reason[:200])) if old else current.earlier
    new = current.but(result=result and result.but(entered=now(), source=source), earlier=earlier)
    games = tuple(new if each is current else each for each in paired.games)
    tournament.rounds[number - 1] = paired.but(games=games)
    said = [f"{where}: {result_words(tournament, number, new)}."]
    if old:
        said.append(f"Corrected; it was: {result_words(tournament, number, current)}.")
    if old and number < len(tournament.rounds):
        said.append("The standings follow. Later rounds stay as they were paired.")
    if result and result.winner:
        own = game.players.index(result.winner)
        if result.scores[own] < result.scores[1 - own]:
            said.append(f"Warning: {result.winner} wins with the lower score.")
    if result and min(result.scores) < 0:
        said.append(f"Warning: {min(result.scores)} is a score below 0.")
    return said


def _was_overruled(
    tournament: Tournament, game: PairedGame, result: ReportedScore | None, source: str
) -> bool:
    """Whether a file or a code only repeats a result that the organiser has since typed over."""
    if source == TYPED or game.result is None or game.result.source != TYPED:
        return False
    worth = _worth(tournament, game, result)
    return any(e.source == source and _worth(tournament, game, e) == worth for e in game.earlier)


def enter_typed(
    tournament: Tournament, number: int | None, text: str, reason: str = ""
) -> list[str]:
    """Enters a typed result in a round; by default the latest."""
    number = number or len(tournament.rounds)
    return enter(tournament, number, *read_typed(tournament, number, text), TYPED, reason)


def _worth(tournament: Tournament, game: PairedGame, result: ReportedScore | None) -> object:
    """Equal for two reports of one result, even if only one of them names the winner."""
    return result and (
        result.scores,
        set(result.conceded),
        awarded(tournament.scoring, game.players, result),
    )


def checked(
    tournament: Tournament, number: int, game: PairedGame, result: ReportedScore
) -> ReportedScore:
    """The result with its outcome spelt as the scoring spells it. Raises if it decides nothing."""
    scoring = tournament.scoring
    if result.winner in result.conceded:
        raise InputError(f"{result.winner} cannot both win and concede.")
    band = band_named(scoring, result.outcome)
    if result.outcome and not band:
        names = [each.name for each in scoring.bands if each.name]
        known = f"It has {listed(names)}." if names else "It names none."
        raise InputError(f'"{result.outcome}" is no outcome of this event\'s scoring. {known}')
    if awarded(scoring, game.players, result).winner is None and not result.conceded:
        if tournament.round(number).bracket:
            raise InputError("A knockout game needs a winner. Say who wins.")
        if scoring.draw is None or band:
            raise InputError("The scores are equal, so the winner must be named.")
    return result.but(outcome=band and band.name)


def typed_table(tournament: Tournament, number: int, text: str) -> PairedGame:
    """The game whose table a typed result starts with."""
    if not (found := _TYPED_RESULT.fullmatch(text.strip())):
        raise InputError("Start with the table's number.")
    return tournament.game_at(number, int(found["table"]))


def read_typed(tournament: Tournament, number: int, text: str) -> TypedResult:
    """A result from `TABLE SCORE SCORE`, then `NAME wins`, `NAME concedes` or an outcome."""
    game, found = typed_table(tournament, number, text), _TYPED_RESULT.fullmatch(text.strip())
    assert found is not None
    words = fold(found["words"]).replace(",", " ").split()
    if words == ["clear"] and not found["first"]:
        return TypedResult(game, None)
    if _THOUSANDS.search(text):
        raise InputError("Put a space between the two scores, and no comma in one.")
    scores = (score_in(found["first"] or "0"), score_in(found["second"] or "0"))
    result = _with_words(tournament, game, ReportedScore(scores=scores), words)
    if not (found["first"] or result.conceded):
        raise InputError(f"Give two scores: {game.players[0]}'s, then {game.players[1]}'s.")
    return TypedResult(game, checked(tournament, number, game, result))


def _with_words(
    tournament: Tournament, game: PairedGame, result: ReportedScore, words: list[str]
) -> ReportedScore:
    verb = max((at for at, word in enumerate(words) if word in _CONCEDES + _WINS), default=None)
    rest = words
    if verb is not None:
        who, rest = " ".join(words[:verb]), words[verb + 1 :]
        if words[verb] in _WINS:
            result = result.but(winner=_one_of(game, who))
        else:
            result = result.but(conceded=game.players if who == "both" else (_one_of(game, who),))
    elif not all(map(str.isalpha, words)):
        raise InputError(f"Give two scores: {game.players[0]}'s, then {game.players[1]}'s.")
    if not rest:
        return result
    names = [each.name for each in tournament.scoring.bands if each.name]
    if len(outcomes := [each for each in names if is_short_for(" ".join(rest), each)]) != 1:
        choices = listed(["NAME wins", "NAME concedes", *names], "or")
        raise InputError(f"After the scores can come {choices}.")
    return result.but(outcome=outcomes[0])


def _one_of(game: PairedGame, typed: str) -> str:
    found = [name for name in game.players if fold(name) == typed]
    found = found or [name for name in game.players if is_short_for(typed, name)]
    if len(found) != 1:
        raise InputError(f"Say who: {listed(game.players, 'or')}.")
    return found[0]


def score_in(text: str) -> int:
    """A score as a sheet has it: `312`, `312.0`, `1 250` or `1,250`."""
    figure = re.sub(r"^([1-9])[.,'](?=[0-9]{3}\b)", r"\1", text.replace(" ", "").replace("−", "-"))
    found = re.fullmatch(r"([-+]?[0-9]{1,9})(?:[.,]0{1,2})?", figure)
    if not found or abs(int(found[1])) > MOST_SCORE:
        raise InputError(f'"{text[:40]}" is no score: write a whole number, such as 1250.')
    return int(found[1])
