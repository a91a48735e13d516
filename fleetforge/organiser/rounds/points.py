"""What a result is worth under a table of scoring."""

from typing import NamedTuple

from fleetforge.core.event import Event
from fleetforge.core.scoring import WIN_DRAW_LOSS, Award, HasScoring, Scoring, ScoringBand
from fleetforge.core.system import system_of
from fleetforge.files.documents import read_record
from fleetforge.files.text import slug
from fleetforge.files.words import fold
from fleetforge.organiser.rounds.stored import ReportedScore


class Awarded(NamedTuple):
    """One game's worth, with its pairs in the order of the game's players."""

    winner: int | None
    points: tuple[float, float]
    margins: tuple[int, int] = (0, 0)
    band: str | None = None


def scoring_of(event: Event) -> Scoring:
    """The game's table, or plain wins, draws and losses, under the event's own."""
    system = system_of(event.system)
    scoring = Scoring.model_validate(WIN_DRAW_LOSS)
    if isinstance(system, HasScoring):
        scoring = read_record(system.scoring_file, Scoring)
        of_type = system.scoring_file.with_suffix(f".{slug(event.game or '')}.toml")
        if of_type.exists():
            scoring = _amended(scoring, read_record(of_type, Scoring))
    if (own := event.scoring) is None:
        return scoring
    if own.bands:
        ties = scoring.tie_breaks if own.tie_breaks is None else own.tie_breaks
        return own.but(
            name=own.name or event.name, source=own.source or "the event's own", tie_breaks=ties
        )
    return _amended(scoring.but(source=f"{scoring.source}; amended by the event"), own)


def _amended(scoring: Scoring, changes: Scoring) -> Scoring:
    stated = {key: value for key, value in changes if value is not None}
    return scoring.but(**stated | {"bands": changes.bands or scoring.bands})


def bands_by_lead(scoring: Scoring) -> list[ScoringBand]:
    """The bands that a lead can reach, the narrowest first."""
    return sorted((b for b in scoring.bands if b.lead is not None), key=lambda b: b.lead or 0)


def band_named(scoring: Scoring, name: str | None) -> ScoringBand | None:
    key = fold((name or "").replace("-", " "))
    return next(
        (b for b in scoring.bands if b.name and fold(b.name.replace("-", " ")) == key), None
    )


def bye_award(scoring: Scoring) -> Award:
    return scoring.bye or Award(points=bands_by_lead(scoring)[0].winner)


def awarded(scoring: Scoring, players: tuple[str, str], result: ReportedScore) -> Awarded:
    """Scores a game. A winner who is named takes at least the narrowest win."""
    if len(set(result.conceded)) == 2:
        return Awarded(None, (0, 0))
    stated = players[players[0] in result.conceded] if result.conceded else result.winner
    ahead = players.index(stated) if stated else int(result.scores[1] > result.scores[0])
    high, low = result.scores[ahead], result.scores[1 - ahead]
    band, narrowest = _band_reached(scoring, high, low), bands_by_lead(scoring)[0]
    if stated or high > low:
        band = band_named(scoring, result.outcome) or band
    if band is None and not stated and (scoring.draw is not None or high == low):
        each = narrowest.loser if scoring.draw is None else scoring.draw
        return Awarded(None, (each, each))
    band = band or narrowest
    margin = max(0, high - low)
    if scoring.margin_cap is not None:
        margin = min(margin, scoring.margin_cap)
    won, lost, name = band.winner, band.loser, band.name
    if result.conceded:
        least = scoring.concession or Award(points=narrowest.winner)
        won, lost, margin, name = max(won, least.points), 0, max(margin, least.margin), None
    if ahead:
        return Awarded(1, (lost, won), (0, margin), name)
    return Awarded(0, (won, lost), (margin, 0), name)


def _band_reached(scoring: Scoring, high: int, low: int) -> ScoringBand | None:
    if high <= low:
        return None
    whole = low if scoring.lead_in == "percent" else 100
    reached = (b for b in bands_by_lead(scoring) if (high - low) * 100 >= (b.lead or 0) * whole)
    return next(reversed(list(reached)), None)
