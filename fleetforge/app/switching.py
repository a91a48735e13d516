"""Moving a list to another catalogue of its game, and what that would change."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol, runtime_checkable

from fleetforge.core.catalogue import Catalogue
from fleetforge.core.context import Context
from fleetforge.core.outline import OutlineRow, walk
from fleetforge.core.registry import REGISTRY
from fleetforge.core.report import Report
from fleetforge.core.stored_list import StoredList
from fleetforge.core.system import system_of
from fleetforge.errors import InputError


@runtime_checkable
class Switching(Protocol):
    """A game that matches cards between catalogues by more than their ids."""

    def switched(self, report: Any, catalogue: Any) -> StoredList: ...


class RowChange(NamedTuple):
    before: OutlineRow
    after: OutlineRow
    remarks: tuple[str, ...]  # `becomes Keeper`, `+10 points a model`.


def switched(report: Report, catalogue: Catalogue) -> StoredList:
    """The list for another catalogue. What that one lacks is kept, and becomes a finding."""
    if catalogue.info.system != report.system:
        ours, theirs = REGISTRY[report.system].name, REGISTRY[catalogue.info.system].name
        raise InputError(f"The list is for {ours}, but {catalogue.label} is for {theirs}.")
    if isinstance(system := system_of(report.system), Switching):
        return system.switched(report, catalogue)
    return report.stamped.but(catalogue=catalogue.ref, points=None)


def refuse_under_an_event(context: Context) -> None:
    """Raises InputError if an event prices every list with its own catalogue."""
    if (event := context.event) and event.catalogue:
        raise InputError(f"{event.name} prices every list with {event.catalogue.label}.")


def row_changes(before: Report, after: Report) -> list[RowChange]:
    """The rows with a card that a switch of catalogue changes in any way."""
    rows = {each.path: each for each in walk(after.outline)}
    pairs = (
        (old, rows[old.path])
        for old in walk(before.outline)
        if (old.card or old.is_unknown) and old.path in rows
    )
    changes = (RowChange(*pair, tuple(_remarks(*pair, before, after))) for pair in pairs)
    return [each for each in changes if each.remarks]


def _remarks(old: OutlineRow, new: OutlineRow, before: Report, after: Report) -> Iterator[str]:
    if new.is_unknown:
        yield "no such card: kept, and costs nothing"
        return
    if old.is_unknown:
        yield f"found as {new.label}"
        return
    if old.label != new.label:
        yield f"becomes {new.label}"
    if old.points != new.points:
        yield f"{(new.points - old.points) / max(1, old.count):+g} points a model"
    if _figures(before, old) != _figures(after, new):
        yield "other figures"


def _figures(report: Report, row: OutlineRow) -> object:
    card = system_of(report.system).fitted_card(report, row.path)
    return card and (card.short_kind, card.size, card.stats, card.tables, card.rules)
