"""Which kinds of figures a catalogue holds, and which a verdict rests on."""

from collections.abc import Sequence
from typing import Any

from fleetforge.core.figures import Figures, Provenance
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, Listing
from fleetforge.systems.firestorm15.rules.limits import pool_of
from fleetforge.systems.firestorm15.rules.rule import RuleContext


def provenance_of(context: RuleContext) -> Provenance:
    catalogue = context.priced.catalogue
    used = {each.listing.id: each.listing for each in context.priced.known}
    return Provenance(
        catalogue.kinds_of(used.values()), percentages_used(context), catalogue.info.figures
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


def figures_data(
    catalogue: FleetCatalogue, listings: Sequence[Listing] | None = None
) -> dict[str, Any]:
    """A verdict's `figures`, for cards that are in no list."""
    chosen = catalogue.cards.values() if listings is None else listings
    return {"summary": catalogue.mixture(chosen), "cards": catalogue.kinds_of(chosen)}
