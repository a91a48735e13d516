"""Where the figures behind a verdict come from. Nobody must take ours for the publisher's."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from fleetforge.files.words import counted
from fleetforge.systems.firestorm15.catalogue.cards import Figures
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, Listing
from fleetforge.systems.firestorm15.rules.limits import pool_of
from fleetforge.systems.firestorm15.rules.rule import RuleContext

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

    @property
    def summary(self) -> str:
        """`house values for 3 of 5 cards and the percentages; printed figures for 2 of 5 cards`."""
        parts = [
            f"{words} for {covered}"
            for figures, words in WORDS.items()
            if (figures in self.cards or figures is self.percentages)
            and (covered := self._covered_by(figures))
        ]
        return "; ".join(parts) or WORDS[self.catalogue]

    def _covered_by(self, figures: Figures) -> str:
        count, total = self.cards.get(figures, 0), sum(self.cards.values())
        share = (
            f"all {total} cards" if count == total > 2 else f"{count} of {counted(total, 'card')}"
        )
        parts = (share if count else "", "the percentages" if self.percentages is figures else "")
        return " and ".join(filter(None, parts))


def kinds_in(
    catalogue: FleetCatalogue, listings: Iterable[Listing] | None = None
) -> dict[Figures, int]:
    """How many of these cards, or of all the catalogue's, have each kind of figures."""
    chosen = catalogue.cards.values() if listings is None else listings
    return dict(Counter(catalogue.figures_of(each.card) for each in chosen))


def mixture(catalogue: FleetCatalogue, listings: Iterable[Listing] | None = None) -> str:
    """`house values`; or, if the cards differ, `house values for 60 of 62 cards; printed ...`."""
    kinds = kinds_in(catalogue, listings)
    if len(kinds) == 1:
        return WORDS[next(iter(kinds))]
    return Provenance(kinds, None, catalogue.info.figures).summary


def provenance_of(context: RuleContext) -> Provenance:
    catalogue = context.priced.catalogue
    used = {each.listing.id: each.listing for each in context.priced.known}
    return Provenance(
        kinds_in(catalogue, used.values()), percentages_used(context), catalogue.info.figures
    )


def percentages_used(context: RuleContext) -> Figures | None:
    """Whose percentages judge this list, unless none do or the event has replaced them all."""
    faction = context.priced.faction
    if faction is None or not any(cap.rule.startswith("tournament.") for cap in context.caps):
        return None
    if context.event and context.event.max_percent:
        used = {pool_of(each.card)[0] for each in context.priced.known}
        has_allies = any(cap.pool == "allies" and cap.spent for cap in context.caps)
        if used <= context.event.max_percent.keys() and not has_allies:
            return None
    return context.priced.catalogue.percentages_of(faction)
