"""The rounds file: an event's register, pairings and results. Points are never stored.

It lies beside the event's file and is the organiser's alone, since it holds players' addresses.
"""

from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from fleetforge.core.catalogue import Points
from fleetforge.core.finished_game import Score
from fleetforge.core.scoring import TournamentPoints
from fleetforge.files import limits
from fleetforge.files.documents import read_record
from fleetforge.files.record import ANY_CASE, Flag, Name, Record, Text, Versioned
from fleetforge.files.words import fold
from fleetforge.files.writing import to_data, to_toml

Number = Annotated[int, Field(strict=True, ge=1, le=100_000)]
Stage = Literal["swiss", "round-robin", "knockout"]
TYPED = "typed"  # The source of a result that came from no file and no code.


class AcceptedList(Record):
    """A player's list as the desk accepted it."""

    seal: Name
    name: Text = ""
    faction: Text = ""
    points: Points
    rows: Annotated[
        tuple[tuple[str, Points], ...], Field(description="Each unit in words, and its cost.")
    ] = ()
    late: Flag = False


class RegisteredPlayer(Record):
    name: Name
    club: Name | None = None
    address: Name | None = None
    listed_as: Annotated[
        Name | None, Field(description="The name in the event's file, if the player is in it.")
    ] = None
    checked_in: Flag = False
    needs_no_list: Flag = False
    dropped: Flag = False
    accepted: AcceptedList | None = None


class ReportedScore(Record):
    """One game's result as it was entered."""

    scores: Annotated[tuple[Score, Score], Field(description="In the order of `players`.")]
    winner: Annotated[Name | None, Field(description="Without it, the scores decide.")] = None
    conceded: tuple[Name, ...] = ()
    outcome: Name | None = None
    entered: datetime | None = None
    source: str = ""
    reason: Annotated[Text, Field(description="Why it was replaced, if it was.")] = ""


class PairedGame(Record):
    table: Number
    players: tuple[Name, Name]
    result: ReportedScore | None = None
    earlier: Annotated[
        tuple[ReportedScore, ...], Field(description="The results it replaced, oldest first.")
    ] = ()

    @model_validator(mode="after")
    def _names_its_own_players(self) -> Self:
        for each in filter(None, (self.result, *self.earlier)):
            if not {each.winner or self.players[0], *each.conceded} <= set(self.players):
                raise ValueError("a result names a player who is not at this table")
        return self

    def opponent_of(self, player: str) -> str:
        return self.players[self.players[0] == player]


class PairedRound(Record):
    stage: Annotated[Stage, ANY_CASE] = "swiss"
    seed: Annotated[int | None, Field(description="Absent if a sheet made the pairings.")] = None
    games: tuple[PairedGame, ...] = ()
    byes: tuple[Name, ...] = ()
    bracket: Annotated[
        tuple[Text, ...], Field(description="In a knockout: neighbours meet; a gap is empty.")
    ] = ()
    ends: Annotated[datetime | None, Field(description="When its clock runs out.")] = None

    @model_validator(mode="after")
    def _seats_each_once(self) -> Self:
        if twice := [name for name, count in Counter(self.seated).items() if count > 1]:
            raise ValueError(f"{twice[0]} is paired twice")
        if len({game.table for game in self.games}) < len(self.games):
            raise ValueError("two games have one table")
        size = len(self.bracket)
        if self.stage == "knockout" and (size < 2 or size.bit_count() > 1):
            raise ValueError("a knockout needs a bracket of 2, 4, 8 or more places")
        return self

    @property
    def seated(self) -> list[str]:
        return [*(name for game in self.games for name in game.players), *self.byes]

    @property
    def unfinished(self) -> list[PairedGame]:
        return [game for game in self.games if game.result is None]

    def game_of(self, player: str) -> PairedGame | None:
        return next((game for game in self.games if player in game.players), None)


class UnpairedGame(Record):
    """A game that a swap or an unpairing removed, kept for the results that it once had."""

    round: Number
    game: PairedGame


class Penalty(Record):
    player: Name
    points: Annotated[TournamentPoints, Field(description="Taken off; 0 records a warning.")]
    reason: Name
    round: Number | None = None


class Rounds(Versioned):
    kind: Annotated[Literal["rounds"], ANY_CASE]
    lists_revealed: Flag = False
    pages: Annotated[
        str | None, Field(description="The folder that is rewritten after every change.")
    ] = None
    penalties: tuple[Penalty, ...] = ()
    players: Annotated[tuple[RegisteredPlayer, ...], Field(max_length=limits.PLAYERS)] = ()
    rounds: tuple[PairedRound, ...] = ()
    unpaired: tuple[UnpairedGame, ...] = ()

    @model_validator(mode="after")
    def _names_are_registered(self) -> Self:
        names = {each.name for each in self.players}
        if len(set(map(fold, names))) < len(self.players):
            raise ValueError("players: two have the same name")
        used = {name for each in self.rounds for name in (*each.seated, *each.bracket) if name}
        if strangers := sorted((used | {each.player for each in self.penalties}) - names):
            raise ValueError(f'"{strangers[0]}" is not among the players')
        return self


def rounds_beside(event_file: Path) -> Path:
    """`winter.toml` keeps its rounds in `winter.rounds.toml`."""
    return event_file.with_name(f"{event_file.stem}.rounds.toml")


def read_rounds(path: Path) -> Rounds:
    return read_record(path, Rounds) if path.exists() else Rounds(kind="rounds")


def rounds_toml(rounds: Rounds) -> str:
    return to_toml(to_data(rounds), sections=("players", "accepted", "rounds", "unpaired"))


def now() -> datetime:
    return datetime.now(UTC).astimezone().replace(microsecond=0)
