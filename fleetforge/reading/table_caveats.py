"""Caveats on the rows of a table that could be read, but perhaps wrongly."""

import re
from collections.abc import Iterator

from fleetforge.core.document import DocumentLine
from fleetforge.files.words import fold
from fleetforge.reading.columns import EMPTY, TICKS, Column, Table, columns_in, senses_of, tables_in
from fleetforge.reading.read_page import ReadPage

_COUNTED = re.compile(r"(?:^|\t)\d ?x?\b(?! ?(?:pts|bomb|fight|inter|assa))|\bx ?\d", re.I)
_SEVERAL = re.compile(r"(?:\w+ )?(?:\d\d? ?[-,/] ?\d\d?|[A-H] ?(?:[-,/&+]|and|to) ?[B-J])")
_A_SECTION = re.compile(r"(?:large|medium|small|tier \d|cruisers|frigates)[^\t]*\t(.*; \d.*)", re.I)
_AN_EXAMPLE = re.compile(r"\W*(?:example|sample|e\.?g)(?: row)?\W*", re.I)


def table_caveats(page: ReadPage) -> Iterator[tuple[DocumentLine, str]]:
    """The rows that their cells, or those near them, leave in doubt, each with the reason."""
    loose, tables = tables_in(page.document.lines)
    for column in columns_in(loose):
        filled = [fold(each) for each in column.values() if each]
        if len(filled) > 1 and all(each in TICKS for each in filled):
            reason = "other rows are ticked, and it is not"
            yield from ((line, reason) for line, cell in column.items() if not cell)
    for line in page.lines:
        section = _A_SECTION.fullmatch(line.text)
        if section and sum(map(page.names_a_card, section[1].split("; "))) > 1:
            yield line, "the lines of its cell may be one squadron, or several"
    for table in tables:
        ships = [each for each in table.rows if page.names_a_card(each.text)]
        yield from _of_rows(table, senses_of(table, ships), ships)


def _of_rows(
    table: Table[DocumentLine], senses: list[Column], ships: list[DocumentLine]
) -> Iterator[tuple[DocumentLine, str]]:
    is_uncounted = {Column.COUNT, Column.COST}.isdisjoint(senses) and not any(
        _COUNTED.search("\t".join(table.rows[each][1:])) for each in ships
    )
    for at, (column, title) in enumerate(zip(senses, table.titles, strict=True)):
        first = table.column(at, table.rows)[:1]
        for line, row in table.rows.items():
            cell = "".join(row[at : at + 1])
            if column is Column.TAKEN and line in ships and fold(cell) in (*EMPTY, "0"):
                yield line, f'it is not ticked under "{title}", so it may not be taken'
            elif column is Column.SQUADRON and _SEVERAL.fullmatch(cell):
                yield line, f'"{cell}" may stand for several squadrons'
            elif column is Column.NUMBER and is_uncounted and cell not in ("", "1"):
                yield line, f"{cell} may be a count, or only the row's number"
            elif title.startswith("player") and cell and [cell] != first:
                yield line, "it is another player's, so the table may hold several lists"
            elif _AN_EXAMPLE.fullmatch(cell):
                yield line, "it may be only an example"
