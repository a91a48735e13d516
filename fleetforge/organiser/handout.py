"""One page for players who install nothing: the limits, the costs, and a list to type over."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Protocol, runtime_checkable

from fleetforge.core.advice import Repairing
from fleetforge.core.catalogue import Catalogue, IndexEntry
from fleetforge.core.context import Context
from fleetforge.core.empty_list import empty_report
from fleetforge.core.event import Event
from fleetforge.core.outline import OutlineRow, is_vacant
from fleetforge.core.report import Report
from fleetforge.core.system import system_of
from fleetforge.errors import InputError
from fleetforge.exports.formats import export_text
from fleetforge.exports.roster import limits_of
from fleetforge.files.text import printable
from fleetforge.files.words import fold, listed, times
from fleetforge.organiser.pages import render
from fleetforge.reading.loading import load_text

_FACTIONS_TRIED = 3  # For a legal example. Each try is a search.


@runtime_checkable
class WritingHandouts(Protocol):
    """A game with a handout of its own."""

    def handout(self, event: Any, catalogue: Any) -> str: ...


def handout_html(event: Event, catalogue: Catalogue) -> str:
    """The handout of an event, which must have been resolved against the catalogue."""
    system = system_of(event.system)
    if isinstance(system, WritingHandouts):
        return system.handout(event, catalogue)
    names = catalogue.faction_names
    admitted = list(dict.fromkeys(event.factions or names))
    empties = [empty_report(catalogue, event, faction=key) for key in admitted or [""]]
    return render(
        "any_handout.html.j2",
        event=event,
        catalogue=catalogue,
        words=system.words(catalogue),
        rules=list(_rules(event, catalogue)),
        limits=_limits(empties),
        costs=_costs(event, catalogue, admitted),
        to_type=_to_type(_example(empties)),
    )


def _rules(event: Event, catalogue: Catalogue) -> Iterator[str]:
    yield f"Spend at most {event.mfv} points."
    if event.factions:
        names = (catalogue.faction_names[each] for each in event.factions)
        yield f"The factions admitted are {listed(names)}."
    if event.banned:
        yield f"Banned: {listed(_told_apart(key, catalogue) for key in event.banned)}."


def _told_apart(card_id: str, catalogue: Catalogue) -> str:
    card = catalogue.index[card_id]
    is_alone = len(catalogue.indexed_as(card.name)) == 1
    return card.name if is_alone else f"{card.name} ({f'{card.faction} {card.kind}'.strip()})"


def _limits(empties: list[Report]) -> list[str]:
    """The gauges of an empty list, each once. One that not every faction has names them."""
    holders = defaultdict(list)
    for report in empties:
        for gauge in report.gauges:
            if gauge.id != "points" and (limits := limits_of(gauge)):
                line = f"{gauge.label}: {limits}{' points' if gauge.is_points else ''}"
                holders[line].append(report.faction.name if report.faction else "")
    return [
        f"{line}." if len(names) >= len(empties) else f"{line}, for {listed(names)}."
        for line, names in holders.items()
    ]


def _costs(
    event: Event, catalogue: Catalogue, admitted: list[str]
) -> dict[str, dict[str, list[IndexEntry]]]:
    """The cards on offer by faction, and then by kind: models first, and the dearest first."""
    names = [*(catalogue.faction_names[key] for key in admitted), ""]
    costs: dict[str, dict[str, list[IndexEntry]]] = {name: {} for name in names}
    cards = sorted(catalogue.index.values(), key=lambda x: (not x.is_model, -x.cost, fold(x.name)))
    for card in cards:
        # A card of several factions names none of them, or all.
        owner = card.faction if card.faction in catalogue.faction_names.values() else ""
        if owner in costs and card.id not in event.banned:
            costs[owner].setdefault(card.kind, []).append(card)
    return {name: kinds for name, kinds in costs.items() if kinds}


def _example(empties: list[Report]) -> Report:
    """The smallest legal list that a repair makes of an empty one, if there is any."""
    system = system_of(empties[0].system)
    for report in empties[:_FACTIONS_TRIED]:
        if isinstance(system, Repairing) and (found := system.repair(report, None, 1).offered):
            return found[0].report
    return empties[0]


def _to_type(example: Report) -> str:
    """The example as a player would type it; as our export, if that would not read back."""
    head = ["Player:", "Fleet:", *([f"Faction: {example.faction.name}"] if example.faction else [])]
    lines = [*head, "", *(line for row in example.outline for line in _typed(row))]
    text = "".join(f"{printable(each)}\n" for each in lines)
    try:
        read = load_text(text, "the handout", Context(example.catalogue, example.event)).report
    except InputError:
        return export_text(example) if example.outline else text
    return text if read.seal == example.seal else export_text(example)


def _typed(row: OutlineRow, margin: str = "") -> Iterator[str]:
    if row.card and not is_vacant(row):
        yield margin + ", ".join([times(row.count, row.label), *row.details])
        margin += "  "
    for each in row.rows:
        yield from _typed(each, margin)
