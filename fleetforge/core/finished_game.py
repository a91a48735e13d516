"""A finished game's result, as a tracker hands it to the organiser: a file or a one-line code."""

import re
import zlib
from typing import Annotated, Final, Literal, Self
from urllib.parse import quote_plus, unquote_plus

from pydantic import Field, model_validator

from fleetforge.errors import InputError
from fleetforge.files.documents import validated
from fleetforge.files.record import ANY_CASE, Flag, Name, Record, Versioned

MOST_SCORE: Final = 1_000_000
Score = Annotated[int, Field(strict=True, ge=-MOST_SCORE, le=MOST_SCORE)]

CODE_MARK: Final = "ffr1/"
# ffr1/2/Ada/1a2b-3c4d-5e6f-7a8b/312/w/Ben+Okafor//120/c/Major+Triumph/9f3c
_SIDE = r"([^/]*)/([^/]*)/(-?[0-9]{1,7})/(w?c?)"
_CODE = re.compile(rf"({CODE_MARK}([0-9]{{0,3}})/{_SIDE}/{_SIDE}/([^/]*))/([0-9a-f]{{4}})", re.I)
_CODE_START = re.compile(rf"(?<![\w/\\.-])(?={CODE_MARK})", re.I)  # Not within a file's path.


class FinishedSide(Record):
    """One player's part in a result. The name or the seal is enough to find the player."""

    player: Name | None = None
    seal: Name | None = None
    score: Score
    won: Annotated[Flag, Field(description="If neither side has it, the scores decide.")] = False
    conceded: Flag = False


class FinishedGame(Versioned):
    kind: Annotated[Literal["result"], ANY_CASE]
    round: Annotated[int, Field(strict=True, ge=1, le=999)] | None = None
    sides: tuple[FinishedSide, FinishedSide]
    outcome: Annotated[
        Name | None, Field(description="The game's name for the win: `Crushing Triumph`.")
    ] = None

    @model_validator(mode="after")
    def _has_one_winner_at_most(self) -> Self:
        if all(side.won for side in self.sides):
            raise ValueError("both sides cannot have won")
        if any(side.won and side.conceded for side in self.sides):
            raise ValueError("a side that conceded cannot have won")
        return self


def result_code(game: FinishedGame) -> str:
    """The result as one line without spaces, which ends in a check on all the rest."""
    fields = [str(game.round or "")]
    for side in game.sides:
        marks = "w" * side.won + "c" * side.conceded
        fields += [side.player or "", side.seal or "", str(side.score), marks]
    body = CODE_MARK + "/".join(map(quote_plus, [*fields, game.outcome or ""]))
    return f"{body}/{_check_digits(body)}"


def is_result_code(text: str) -> bool:
    """Whether the text holds a result code, alone or among the words of a slip or a mail."""
    return bool(_CODE_START.search(text))


def read_result_codes(text: str, place: str = "the result code") -> list[FinishedGame]:
    """The result of each code in a text."""
    codes = _CODE_START.split(text)[1:]
    return [
        read_result_code(code, f"{place}: code {n}" if len(codes) > 1 else place)
        for n, code in enumerate(codes, 1)
    ]


def read_result_code(code: str, place: str = "the result code") -> FinishedGame:
    """The result that a code holds. Letter case, line breaks and what follows it do not matter."""
    found = _CODE.match("".join(code.split()))
    if not found or found[12].lower() != _check_digits(found[1]):
        raise InputError(f"{place}: the code is cut short or mistyped.")
    sides = [
        {
            "player": unquote_plus(player) or None,
            "seal": unquote_plus(seal) or None,
            "score": int(score),
            "won": "w" in marks.lower(),
            "conceded": "c" in marks.lower(),
        }
        for player, seal, score, marks in (found.group(3, 4, 5, 6), found.group(7, 8, 9, 10))
    ]
    data = {"kind": "result", "round": int(found[2]) if found[2] else None, "sides": sides}
    return validated(FinishedGame, data | {"outcome": unquote_plus(found[11]) or None}, place)


def _check_digits(body: str) -> str:
    return f"{zlib.crc32(body.lower().encode(errors='replace')) & 0xFFFF:04x}"
