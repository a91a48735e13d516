"""Where the figures behind a verdict come from. Nobody must take ours for the publisher's."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from fleetforge.files.words import counted


class Figures(StrEnum):
    """Where figures come from."""

    HOUSE = "house"
    PRINTED = "printed"
    COMMUNITY = "community"
    UNSTATED = "unstated"


WORDS = {
    Figures.HOUSE: "house values",
    Figures.COMMUNITY: "2nd edition community figures",
    Figures.UNSTATED: "figures not confirmed from print",
    Figures.PRINTED: "printed figures",
}
"""Each kind of figures as it is named to users, least official first."""


@dataclass(frozen=True, slots=True)
class Provenance:
    cards: dict[Figures, int]  # How many of the list's different cards are of each kind.
    percentages: Figures | None  # None where the faction's percentages decide nothing.
    catalogue: Figures
    words: Mapping[Figures, str] = field(default_factory=lambda: WORDS)

    @property
    def kinds(self) -> list[str]:
        """The kinds of figures in use, in words."""
        used = {*self.cards, self.percentages} - {None} or {self.catalogue}
        return [words for figures, words in self.words.items() if figures in used]

    @property
    def summary(self) -> str:
        """`house values for 3 of 5 cards and the percentages; printed figures for 2 of 5 cards`."""
        parts = [
            f"{words} for {covered}"
            for figures, words in self.words.items()
            if (figures in self.cards or figures is self.percentages)
            and (covered := self._covered_by(figures))
        ]
        return "; ".join(parts) or self.words[self.catalogue]

    def _covered_by(self, figures: Figures) -> str:
        count, total = self.cards.get(figures, 0), sum(self.cards.values())
        share = (
            f"all {total} cards" if count == total > 2 else f"{count} of {counted(total, 'card')}"
        )
        parts = (share if count else "", "the percentages" if self.percentages is figures else "")
        return " and ".join(filter(None, parts))
