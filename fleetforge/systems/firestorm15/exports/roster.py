"""The roster to bring to the table: stat cards, boxes to tick and reminders, as HTML."""

from collections.abc import Iterator
from typing import NamedTuple

from fleetforge.core.outline import Stat
from fleetforge.exports.pages import render
from fleetforge.systems.firestorm15.advice.profile import NOTE, charts, fleet_profile
from fleetforge.systems.firestorm15.catalogue.cards import STAT_LABELS, Card
from fleetforge.systems.firestorm15.catalogue.mars import MARS, Mar, MarRule
from fleetforge.systems.firestorm15.catalogue.wings import WING_COST, WingType
from fleetforge.systems.firestorm15.engine.core.pieces import Loss, Ship
from fleetforge.systems.firestorm15.engine.core.profiles import WINGS, WingProfile, profile_of
from fleetforge.systems.firestorm15.engine.core.victory import points_for
from fleetforge.systems.firestorm15.exports.text import fleet_text
from fleetforge.systems.firestorm15.exports.text_rows import flight_label
from fleetforge.systems.firestorm15.fleet.pricing import PricedEntry
from fleetforge.systems.firestorm15.rules.report import FleetReport

_INCHES = ("mv", "turn_limit")


class Worth(NamedTuple):
    """The Victory Points that one model gives the enemy."""

    destroyed: int
    shunted: int
    crippled: int
    crippled_at: int  # The Hull Points at or below which it gives `crippled`.


def roster_article(report: FleetReport) -> str:
    return render(
        "fleetforge.systems.firestorm15.exports",
        "roster.html.j2",
        report=report,
        is_known=lambda entry: isinstance(entry, PricedEntry),
        stats_of=_stats,
        worth_of=_worth,
        mars_of=_mars,
        wings_of=_wings,
        flight_label=flight_label,
        charts_of=lambda report: charts(fleet_profile(report.priced)),
        charts_note=NOTE,
        text_of=fleet_text,
    )


def _stats(entry: PricedEntry) -> Iterator[Stat]:
    card, printed = entry.card, entry.listing.card
    for name, label in STAT_LABELS.items():
        figure = getattr(card.stats, name)
        is_changed = figure != getattr(printed.stats, name)
        if name == "shield" and card.cloak:
            cloak = f"{figure}+Cloak" if figure else "Cloak"
            yield Stat(label, cloak, is_changed or not printed.cloak)
        else:
            yield Stat(label, f'{figure}"' if name in _INCHES else str(figure), is_changed)


def _worth(entry: PricedEntry) -> Worth:
    """Asked of the engine, so that the sheet and a game on screen cannot disagree."""
    profile = profile_of(entry.card, entry.each - WING_COST * entry.wings)

    def points(hp: int, lost: Loss | None = None) -> int:
        return points_for(
            Ship(id=0, side=0, squadron=0, name="", profile=profile, hp=hp, lost=lost)
        )

    crippled_at = max((hp for hp in range(1, profile.hp + 1) if points(hp)), default=0)
    whole = profile.hp
    return Worth(points(whole, Loss.DESTROYED), points(whole, Loss.SHUNTED), points(1), crippled_at)


def _mars(report: FleetReport) -> list[MarRule]:
    cards = [each.card for each in report.priced.known]
    present = {mar.id for card in cards for mar in (*card.mars, *_weapon_mars(card))}
    return [MARS[each] for each in sorted(present)]


def _wings(report: FleetReport) -> dict[WingType, WingProfile]:
    aboard = {flight.type for entry in report.fleet.entries() for flight in entry.flights}
    return {kind: WINGS[kind] for kind in WingType if kind in aboard}


def _weapon_mars(card: Card) -> list[Mar]:
    return [mar for weapon in card.weapons for mar in weapon.mars]
