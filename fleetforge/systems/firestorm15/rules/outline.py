"""A priced fleet as the rows and gauges that every front draws."""

from collections import Counter

from fleetforge.core.outline import Gauge, OutlineRow
from fleetforge.files.words import counted, times
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.fleet.describing import model_words, squadron_words
from fleetforge.systems.firestorm15.fleet.pricing import (
    AnyEntry,
    PricedEntry,
    PricedFleet,
    PricedSquadron,
)
from fleetforge.systems.firestorm15.rules.rule import RuleContext


def squadron_row(squadron: PricedSquadron) -> OutlineRow:
    known, entries = squadron.known, (*squadron.ships, *squadron.escorts)
    return OutlineRow(
        path=(squadron.index,),
        label=f"{titled(known[0].card.designation)} squadron" if known else "Squadron",
        points=squadron.points,
        nickname=squadron.squadron.name,
        words=squadron_words(squadron),
        rows=tuple(map(_entry_row, entries)),
        is_wrapper=len(entries) == 1 and not squadron.squadron.name,
    )


def _entry_row(entry: AnyEntry) -> OutlineRow:
    known = entry if isinstance(entry, PricedEntry) else None
    options = entry.entry.options
    if known:
        options = (*(x.name for x in known.options), *(f"{x}?" for x in known.unknown_options))
    room = known.card.stats.wings - known.wings if known else 0
    return OutlineRow(
        path=tuple(entry.place),
        label=entry.name,
        points=entry.points,
        count=entry.count,
        card=known.listing.id if known else None,
        kind=known.card.type_label if known else "unknown card",
        details=(
            *(times(count, name) for name, count in Counter(options).items()),
            *(counted(each.wings, titled(each.type)) for each in entry.entry.flights),
        ),
        hint=f"room for {counted(room, 'Wing')}" if room > 0 else "",
        is_flagship=entry.entry.admiral,
        is_attached=entry.place.role == "escorts",
        is_unknown=known is None,
        words=times(entry.count, model_words(entry)),
    )


def gauges_of(context: RuleContext) -> list[Gauge]:
    caps = [Gauge(str(x.pool), x.label, x.spent, x.allowed, is_points=True) for x in context.caps]
    minimums = [Gauge(f"minimum.{x.size}", x.label, int(x.met), least=1) for x in context.minimums]
    return (caps or _starter_gauges(context.priced)) + minimums


def _starter_gauges(priced: PricedFleet) -> list[Gauge]:
    gauges = [Gauge("points", "Points", priced.points, is_points=True)]
    for card_id, boxed in priced.faction.starter.items() if priced.faction else ():
        taken = sum(each.count for each in priced.known if each.listing.id == card_id)
        listing = priced.catalogue.cards.get(card_id)
        name = listing.card.name if listing else card_id
        gauges.append(Gauge(f"starter.{card_id}", name, taken, boxed, heading="The starter box"))
    return gauges
