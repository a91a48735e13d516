"""A priced fleet as the rows and gauges that every front draws."""

from collections import Counter

from fleetforge.core.outline import Gauge, OutlineRow
from fleetforge.files.words import counted
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.fleet.describing import model_words, squadron_words, times
from fleetforge.systems.firestorm15.fleet.pricing import AnyEntry, PricedEntry, PricedSquadron
from fleetforge.systems.firestorm15.rules.rule import RuleContext


def squadron_row(squadron: PricedSquadron) -> OutlineRow:
    known = squadron.known
    return OutlineRow(
        path=(squadron.index,),
        label=f"{titled(known[0].card.designation)} squadron" if known else "Squadron",
        points=squadron.points,
        nickname=squadron.squadron.name,
        words=squadron_words(squadron),
        rows=tuple(map(_entry_row, (*squadron.ships, *squadron.escorts))),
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
    return caps + minimums
