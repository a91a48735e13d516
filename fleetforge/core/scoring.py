"""How a tournament turns games into points. Each game supplies a table; an event can replace it."""

from pathlib import Path
from typing import Annotated, Final, Literal, Protocol, Self, runtime_checkable

from pydantic import Field, model_validator

from fleetforge.files.record import ANY_CASE, Name, Record

TournamentPoints = Annotated[int | float, Field(ge=0, le=1000)]
_Figure = Annotated[int, Field(strict=True, ge=0, le=1_000_000)]
TieBreak = Literal["margin", "schedule", "score", "wins", "head-to-head"]


class ScoringBand(Record):
    """What a win of some size is worth to each player."""

    name: Name | None = None
    lead: Annotated[
        _Figure | None,
        Field(description="The least lead that reaches it. Without one, a result must name it."),
    ] = None
    winner: TournamentPoints
    loser: TournamentPoints


class Award(Record):
    """What one player takes from one round."""

    points: TournamentPoints
    margin: _Figure = 0


class Scoring(Record):
    """A table of tournament points. An event's own, if it has no bands, amends its game's."""

    name: Name | None = None
    source: Annotated[str | None, Field(description="Whose table it is.")] = None
    lead_in: Annotated[
        Annotated[Literal["points", "percent"], ANY_CASE] | None,
        Field(description="Whether a lead is in points, or per cent of the loser's score."),
    ] = None
    bands: Annotated[tuple[ScoringBand, ...], Field(max_length=100)] = ()
    draw: Annotated[
        TournamentPoints | None, Field(description="Without it, every game needs a winner.")
    ] = None
    bye: Annotated[Award | None, Field(description="By default, the narrowest win.")] = None
    concession: Annotated[
        Award | None, Field(description="The least that the winner takes. Who concedes gets 0.")
    ] = None
    margin_cap: _Figure | None = None
    tie_breaks: tuple[Annotated[TieBreak, ANY_CASE], ...] | None = None

    @model_validator(mode="after")
    def _bands_are_distinct(self) -> Self:
        leads = [each.lead for each in self.bands if each.lead is not None]
        if self.bands and not leads:
            raise ValueError("bands: at least one needs a lead")
        if len(set(leads)) < len(leads):
            raise ValueError("bands: two have the same lead")
        if any(each.lead is None and each.name is None for each in self.bands):
            raise ValueError("bands: each needs a lead or a name")
        return self


WIN_DRAW_LOSS: Final = {
    "name": "Win, draw, loss",
    "source": "fleetforge's own, for a game that has no table",
    "bands": [{"lead": 1, "winner": 3, "loser": 0}],
    "draw": 1,
    "tie_breaks": ["margin", "schedule"],
}


@runtime_checkable
class HasScoring(Protocol):
    """A game with a table. `scoring.GAME-TYPE.toml` beside the file amends it for that type."""

    @property
    def scoring_file(self) -> Path: ...
