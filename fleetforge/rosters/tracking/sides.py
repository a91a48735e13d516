"""A checked list as the models that are tracked, each with its figures and its worth."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fleetforge.core.outline import CardSheet, OutlineRow
from fleetforge.core.system import system_of
from fleetforge.core.tracking.store import MOST_MODELS
from fleetforge.errors import InputError
from fleetforge.files.words import fold
from fleetforge.rosters.layout import layout_of
from fleetforge.rosters.report import RosterReport
from fleetforge.rosters.rows import member_at, node_at
from fleetforge.rosters.tracking.stored import TrackedModel, TrackedSide
from fleetforge.rosters.tracking_table import HIGHEST_COUNT, ModelRule, TrackingTable

_FIGURE = re.compile(r"[0-9]+")  # The start of `7"` or `4+`.
_ITEM = re.compile(r"(?:([0-9]{1,2}) ?x? )?(.+)")  # `2 Redirect`
_MOST_PARTS, _LONGEST = 60, 200


class _Like(NamedTuple):
    """Like models on one row."""

    row: OutlineRow
    points: float  # Of them all, without the models that they lead.


def side_of(report: RosterReport, table: TrackingTable, name: str) -> TrackedSide:
    units = [(unit, _models_in(report, unit)) for unit in _units(report, report.outline)]
    names = Counter[str]()
    for like in (like for _, likes in units for like in likes):
        names[like.row.nickname or like.row.label] += like.row.count
    if not 0 < (total := names.total()) <= MOST_MODELS:
        raise InputError(f"{name}: {total:,} models; a game takes 1 to {MOST_MODELS} a side.")
    models, seen = [], Counter[str]()
    for number, (unit, likes) in enumerate(units, 1):
        for row, points in likes:
            model, label = _model(report, table, row), row.nickname or row.label
            share, odd = divmod(round(points), row.count)
            for at in range(row.count):
                seen[label] += 1
                models.append(
                    model.but(
                        name=f"{label} {seen[label]}" if names[label] > 1 else label,
                        unit=f"{number}. {unit.nickname or unit.label}",
                        worth=share + (at < odd),
                    )
                )
    return TrackedSide(
        name=name,
        seal=report.seal,
        about=f"{report.points} points, {report.status}; {report.terms}",
        game=report.game,
        limit=report.mfv if isinstance(report.mfv, int) else None,
        fleet=report.stamped,
        models=tuple(models),
    )


def _units(report: RosterReport, rows: Sequence[OutlineRow]) -> Iterator[OutlineRow]:
    for row in rows:
        if node_at(report.tree, row.path).is_force:
            yield from _units(report, row.rows)
        else:
            yield row


def _models_in(report: RosterReport, unit: OutlineRow) -> list[_Like]:
    """What a unit pays for as a whole goes with its first models. A unit without any is one."""
    likes = _likes(report, unit)
    if not likes:
        return [_Like(unit, unit.points)] if unit.points and unit.count else []
    rest = unit.points - sum(each.points for each in likes)
    return [_Like(likes[0].row, likes[0].points + rest), *likes[1:]]


def _likes(report: RosterReport, row: OutlineRow) -> list[_Like]:
    led = [like for each in row.rows for like in _likes(report, each)]
    entry = report.catalogue.index.get(row.card or "")
    if not (entry and entry.is_model and row.count):
        return led
    return [_Like(row, row.points - sum(each.points for each in led)), *led]


def _model(report: RosterReport, table: TrackingTable, row: OutlineRow) -> TrackedModel:
    sheet = system_of(report.system).fitted_card(report, row.path) or CardSheet(row.label, "", 0)
    figures = {
        fold(each.label)[:_LONGEST]: number
        for each in sheet.stats
        if (number := _number(each.value)) is not None
    }
    words = fold(f"{row.kind} {sheet.short_kind}")
    kind = next((k for k, rule in table.models.items() if _fits(rule, figures, words)), None)
    parts = {
        key: tuple((name[:_LONGEST], n) for name, n in _parts(report, row, sheet, rule.each))
        for key, rule in table.model(kind).counters.items()
        if rule.each
    }
    upgrades = [each.label for each in row.rows if each.card and not _likes(report, each)]
    return TrackedModel(
        name=row.label,
        about=", ".join(filter(None, (row.kind, *row.details, *upgrades)))[:2000],
        card=row.card,
        kind=kind,
        worth=0,
        figures=figures if kind else {},
        parts={key: found[:_MOST_PARTS] for key, found in parts.items() if found},
    )


def _fits(rule: ModelRule, figures: dict[str, int], kind: str) -> bool:
    has_figure = rule.has is None or fold(rule.has) in figures
    is_of_kind = rule.kind is None or re.search(rf"\b{re.escape(fold(rule.kind))}\b", kind)
    return has_figure and bool(is_of_kind)


def _number(text: str) -> int | None:
    found = _FIGURE.match(text.strip())
    return min(int(found[0][:9]), HIGHEST_COUNT) if found else None


def _parts(
    report: RosterReport, row: OutlineRow, sheet: CardSheet, each: str
) -> list[tuple[str, int]]:
    """The rows of a table's column, the items of a stat, or the options of a role or category."""
    wanted = fold(each)
    for table in sheet.tables:
        if wanted in (headings := [fold(heading) for heading in table.heading]):
            cells = ((line[0], _number(line[headings.index(wanted)])) for line in table.rows)
            return [(name, number) for name, number in cells if number is not None]
    for stat in sheet.stats:
        if fold(stat.label) == wanted:
            items = filter(None, (_ITEM.fullmatch(e.strip()) for e in stat.value.split(",")))
            return [(item[2], 1) for item in items for _ in range(int(item[1] or 1))]
    member, layout = member_at(report.tree, row.path), layout_of(report.catalogue)
    carried = []
    for node in dict.fromkeys(n for option in member.options for n in (option, *option.children)):
        if wanted in map(fold, (node.offering.role, *node.offering.categories)):
            tokens = 1 if node.parent in member.holders or not node.parent else node.parent.each
            number = min(max(1, int(node.each)), HIGHEST_COUNT)
            carried += [(layout.label(node.offering), number)] * max(1, int(tokens))
    return carried
