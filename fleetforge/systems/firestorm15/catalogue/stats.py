"""A card's line of stats, and what options add to it."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field

from fleetforge.files.record import Record

STAT_LABELS = {
    "dr": "DR",
    "cr": "CR",
    "mv": "Mv",
    "hp": "HP",
    "cp": "CP",
    "ap": "AP",
    "pd": "PD",
    "mn": "MN",
    "shield": "Sh",
    "wings": "Wings",
    "turn_limit": "TL",
}


Figure = Annotated[int, Field(strict=True, ge=0, le=100)]
Rating = Annotated[int, Field(strict=True, ge=1, le=100)]
Change = Annotated[int, Field(strict=True, ge=-100, le=100)]


class Stats(Record):
    dr: Rating
    cr: Rating
    mv: Figure
    hp: Rating
    cp: Figure
    ap: Figure
    pd: Figure
    mn: Figure
    shield: Figure
    wings: Figure
    turn_limit: Figure

    def changed(self, changes: Sequence["StatChanges"]) -> Self:
        def figure(name: str) -> int:
            total: int = getattr(self, name) + sum(getattr(change, name) for change in changes)
            return max(1 if name in ("dr", "cr", "hp") else 0, total)

        names = {name for change in changes for name in STAT_LABELS if getattr(change, name)}
        return self.but(**{name: figure(name) for name in names}) if names else self


class StatChanges(Record):
    """What an option adds to a card's stats."""

    dr: Change = 0
    cr: Change = 0
    mv: Change = 0
    hp: Change = 0
    cp: Change = 0
    ap: Change = 0
    pd: Change = 0
    mn: Change = 0
    shield: Change = 0
    wings: Change = 0
    turn_limit: Change = 0
