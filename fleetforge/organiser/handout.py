"""One page for players who install nothing: the limits, the costs, and a list to type over."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Protocol, runtime_checkable

from fleetforge.core.catalogue import Catalogue, IndexEntry
from fleetforge.core.context import Context
from fleetforge.core.empty_list import empty_report
from fleetforge.core.event import Event
from fleetforge.core.findings import ListPath
from fleetforge.core.outline import OutlineRow, is_vacant, walk
from fleetforge.core.report import Report
from fleetforge.core.system import system_of
from fleetforge.errors import InputError
from fleetforge.exports.formats import export_text
from fleetforge.exports.roster import limits_of
from fleetforge.files.text import printable
from fleetforge.files.words import fold, listed, times
from fleetforge.organiser.pages import render
from fleetforge.reading.loading import load_text

_FACTIONS_TRIED, _MOST_STEPS = 3, 20  # In the search for a legal example.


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
        limits=list(_limits(empties)),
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


def _limits(empties: list[Report]) -> Iterator[str]:
    """The gauges of an empty list, each once. Those that not every faction has name theirs."""
    everyone = [each.faction.name if each.faction else "" for each in empties]
    holders = defaultdict(list)
    for name, report in zip(everyone, empties, strict=True):
        for gauge in report.gauges:
            is_said = gauge.id == "points" and gauge.most == report.mfv
            if not is_said and (limits := limits_of(gauge)):
                holders[f"{gauge.label}: {limits}{' points' if gauge.is_points else ''}"].append(
                    name
                )
    groups = defaultdict(list)
    for line, names in holders.items():
        groups[tuple(names)].append(line)
    for group, lines in groups.items():
        others = [each for each in everyone if each not in group]
        if not others:
            yield from (f"{each}." for each in lines)
        else:
            whose = (
                f"not for {listed(others, 'or')}"
                if len(others) < len(group)
                else f"for {listed(group)}"
            )
            yield f"{'; '.join(lines)} ({whose})."


def _costs(
    event: Event, catalogue: Catalogue, admitted: list[str]
) -> dict[str, dict[str, list[IndexEntry]]]:
    """The cards on offer by faction, and then by kind: models first, and the dearest kind first."""
    names = [*(catalogue.faction_names[key] for key in admitted), ""]
    costs: dict[str, dict[str, list[IndexEntry]]] = {name: {} for name in names}
    cards = sorted(catalogue.index.values(), key=lambda x: (not x.is_model, -x.cost, fold(x.name)))
    for card in cards:
        if card.faction in costs and card.id not in event.banned:
            costs[card.faction].setdefault(card.kind, []).append(card)
    return {name: kinds for name, kinds in costs.items() if kinds}


def _example(empties: list[Report]) -> Report:
    """A short list, legal if one is found, with an option to show how those are written."""
    tried = []
    for report in empties[:_FACTIONS_TRIED]:
        report = next(_grown(report, ()), report)
        for _ in range(_MOST_STEPS):
            lack = _lack(report)
            places = [(), *(row.path for row in walk(report.outline))] if lack else []
            nearer = (x for at in places for x in _grown(report, at) if _lack(x) < lack)
            if (better := next(nearer, None)) is None:
                break
            report = better
        if report.legal:
            fitted = (
                x for row in walk(report.outline) for x in _grown(report, row.path, "options")
            )
            return next((each for each in fitted if each.legal), report)
        tried.append(report)
    return min(tried, key=_lack)


def _grown(report: Report, at: ListPath, only: str = "") -> Iterator[Report]:
    """The list after each addition that is allowed at one row, in the menus' order."""
    system = system_of(report.system)
    for menu in system.menus(report, at):
        adds = menu.kind in ("search", "count", "pick") and menu.id not in ("replace", "move")
        choices = (
            [x for x in menu.choices if not x.is_foreign] if adds and only in ("", menu.id) else []
        )
        for choice in choices:
            number = {"search": 0, "count": choice.number + 1}.get(menu.kind, choice.edit.number)
            edit = choice.edit.but(number=number)
            with suppress(InputError):
                if not system.refusal(report, edit):
                    yield system.check(
                        system.apply(report, edit).fleet, report.catalogue, report.event
                    )


def _lack(report: Report) -> float:
    return sum(float(each.facts.get("short", 1)) for each in report.errors)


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
