"""The roster to bring to the table, for any game: cards, boxes to tick and rules, as HTML."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any, NamedTuple, Protocol, runtime_checkable

from markupsafe import Markup

from fleetforge.core.codes import list_code
from fleetforge.core.outline import CardSheet, Gauge, OutlineRow, SheetTable, Stat, is_vacant, walk
from fleetforge.core.report import Report
from fleetforge.core.system import system_of
from fleetforge.exports.pages import render
from fleetforge.files.words import fold

_MOST_BOXES = 99  # For one figure of one model; more would be no use on paper.
_LONGEST_FIGURE = 8
_MOST_TRACKED_MODELS = 100


@runtime_checkable
class PrintingRosters(Protocol):
    """A game with a printed roster of its own, in the styles of `roster.css`."""

    def roster_article(self, report: Any) -> str:
        """One list as an HTML `article`."""


class RosterBlock(NamedTuple):
    """A row of the outline as it is printed."""

    row: OutlineRow
    sheet: CardSheet | None  # Only one that has figures to show.
    fittings: list[OutlineRow]  # The rows under it that need a line each, such as upgrades.
    blocks: list["RosterBlock"]

    @property
    def figures(self) -> list[Stat]:
        """The stats that fit a box. The others get a line each."""
        stats = self.sheet.stats if self.sheet else ()
        return [each for each in stats if len(each.value) <= _LONGEST_FIGURE]

    @property
    def tables(self) -> list[SheetTable]:
        """The card's tables, without their empty columns."""
        return [_trimmed(each) for each in self.sheet.tables if each.rows] if self.sheet else []

    @property
    def boxes(self) -> list[tuple[str, int]]:
        boxes = self.sheet.boxes if self.sheet else ()
        return [(label, count) for label, count in boxes if 0 < count <= _MOST_BOXES]

    @property
    def models(self) -> int:
        return min(self.row.count, _MOST_TRACKED_MODELS)

    @property
    def rules(self) -> list[str]:
        """The names of the card's rules, but for those that its fittings already name."""
        named = {self.row.label, *self.row.details, *(each.label for each in self.fittings)}
        rules = self.sheet.rules if self.sheet else ()
        return [name for name in dict(rules) if name not in named]


def rosters_html(reports: Sequence[Report], title: str) -> str:
    """Lists of any games as one page. Each starts a new sheet."""
    articles = [Markup(_article(each)) for each in reports]
    return render("fleetforge.exports", "rosters.html.j2", articles=articles, title=title)


def _article(report: Report) -> str:
    system = system_of(report.system)
    if isinstance(system, PrintingRosters):
        return system.roster_article(report)
    rows = tuple(report.outline)
    sheets = {row.path: system.fitted_card(report, row.path) for row in walk(rows) if row.card}
    texts = set(_rules(sheets))
    uses = Counter(name for name, _ in texts)
    return render(
        "fleetforge.exports",
        "outline_roster.html.j2",
        report=report,
        words=system.words(report.catalogue),
        gauges=[x for x in report.gauges if x.id != "points" and (x.used or x.least)],
        limits_of=limits_of,
        whole=_block(OutlineRow((), "", report.points, rows=rows), sheets),
        rules=sorted((e for e in texts if uses[e[0]] == 1), key=lambda e: (fold(e[0]), e)),
        # A name that stands for another text on each card cannot be looked up, so they print it.
        unlike={name for name, count in uses.items() if count > 1},
        # The page goes to opponents, who must not find notes in it that it does not show.
        code=list_code(report, with_notes=False),
    )


_Sheets = dict[tuple[int | str, ...], CardSheet | None]


def _block(row: OutlineRow, sheets: _Sheets, depth: int = 0) -> RosterBlock:
    sheet = sheets.get(row.path)
    has_figures = sheet and (sheet.stats or sheet.boxes or sheet.tables)
    block = RosterBlock(row, sheet if has_figures else None, [], [])
    for each in (_block(x, sheets, depth + 1) for x in row.rows if not is_vacant(x)):
        if each.sheet or each.fittings or each.blocks:
            block.blocks.append(each)
        else:
            block.fittings.append(each.row)
    if depth and len(block.blocks) == 1 and not (block.sheet or block.fittings or row.details):
        inner = block.blocks[0]
        # A top row heads its section. Any other heading that adds nothing is left out.
        if (row.is_wrapper and depth > 1) or row.label == inner.row.label:
            nickname = row.nickname or inner.row.nickname
            one = replace(inner.row, nickname=nickname, is_attached=row.is_attached)
            return inner._replace(row=one)
    return block


def _trimmed(table: SheetTable) -> SheetTable:
    columns = zip_longest(table.heading, *table.rows, fillvalue="")
    kept = [each for each in columns if any(each[1:])]
    heading, *rows = zip(*kept, strict=True) if kept else [()]
    return table._replace(heading=heading, rows=tuple(rows))


def _rules(sheets: _Sheets) -> Iterator[tuple[str, str]]:
    for sheet in filter(None, sheets.values()):
        yield from (
            (name or sheet.name, re.sub(r"\s*\n\s*", "\n", text.strip()))
            for name, text in sheet.rules
            if text
        )


def limits_of(gauge: Gauge) -> str:
    """`1 to 3`, `at most 134` or `at least 1`; nothing for a gauge without limits."""
    if gauge.least and gauge.most is not None:
        is_exact = gauge.least == gauge.most
        return f"exactly {gauge.most}" if is_exact else f"{gauge.least} to {gauge.most}"
    if gauge.most is not None:
        return f"at most {gauge.most}"
    return f"at least {gauge.least}" if gauge.least else ""
