"""Caveats on the rows of a table that could be read, but perhaps wrongly."""

import re

from fleetforge.files.words import fold
from fleetforge.systems.firestorm15.typed.columns import (
    A_COUNT,
    DELIMITERS,
    EMPTY,
    TICKS,
    Column,
    Table,
    cells_of,
    filled_in,
)
from fleetforge.systems.firestorm15.typed.lines import CardsNamed, Line

_MOST_COLUMNS = 20
_COUNTED = re.compile(r"(?:^|\t)\d ?x?\b(?! ?(?:pts|bomb|fight|inter|assa))|\bx ?\d", re.I)
_SEVERAL = re.compile(r"(?:\w+ )?(?:\d\d? ?[-,/] ?\d\d?|[A-H] ?(?:[-,/&+]|and|to) ?[B-J])")
_A_SECTION = re.compile(r"(?:large|medium|small|tier \d|cruisers|frigates)[^\t]*\t(.*; \d.*)", re.I)
_AN_EXAMPLE = re.compile(r"\W*(?:example|sample|e\.?g)(?: row)?\W*", re.I)


def doubt_gaps(lines: list[Line]) -> None:
    """Under no heading, a column of counts or of ticks is known by what it holds."""
    for delimiter in DELIMITERS:
        rows = {each: cells_of(each, delimiter) for each in lines if delimiter in each.row}
        for at in range(min(max(map(len, rows.values()), default=0), _MOST_COLUMNS)):
            filled = [fold(each) for each in filled_in(rows.values(), at)]
            gaps = [e for e in rows if not filled_in([rows[e]], at)] if len(filled) > 1 else []
            for line in gaps if "1" in filled and all(map(A_COUNT.fullmatch, filled)) else ():
                line.lacks_count = True
            for line in gaps if all(each in TICKS for each in filled) else ():
                line.origin.caveat = "other rows are ticked, and it is not"


def doubt_sections(lines: list[Line], cards_named: CardsNamed) -> None:
    """Beside `Medium`, a cell may list ships on several lines."""
    for line in lines:
        section = _A_SECTION.fullmatch(line.text)
        if section and sum(bool(cards_named(each)) for each in section[1].split("; ")) > 1:
            line.origin.caveat = "the lines of its cell may be one squadron, or several"


def doubt_rows(table: Table, senses: list[Column], ships: list[Line]) -> None:
    """Gives a caveat to each row that its cells, or those near it, leave in doubt."""
    is_uncounted = Column.COUNT not in senses and not any(
        _COUNTED.search("\t".join(table.rows[each][1:])) for each in ships
    )
    for at, (column, title) in enumerate(zip(senses, table.titles, strict=True)):
        first = table.column(at, table.rows)[:1]
        for line, row in table.rows.items():
            cell, caveat = "".join(row[at : at + 1]), ""
            if column is Column.TAKEN and line in ships and fold(cell) in (*EMPTY, "0"):
                caveat = f'it is not ticked under "{title}", so it may not be taken'
            elif column is Column.SQUADRON and _SEVERAL.fullmatch(cell):
                caveat = f'"{cell}" may stand for several squadrons'
            elif column is Column.NUMBER and is_uncounted and cell not in ("", "1"):
                caveat = f"{cell} may be a count, or only the row's number"
            elif title.startswith("player") and cell and [cell] != first:
                caveat = "it is another player's, so the table may hold several lists"
            elif _AN_EXAMPLE.fullmatch(cell):
                caveat = "it may be only an example"
            line.origin.caveat = line.origin.caveat or caveat
    for above, (line, row) in zip(table.rows, list(table.rows.items())[1:], strict=False):
        held = {column: cell for column, cell in zip(senses, row, strict=False) if cell}
        is_bare = {*held} - {Column.COST} == {Column.SQUADRON, Column.COUNT} and line not in ships
        if is_bare and held[Column.SQUADRON].isdecimal() and held[Column.COUNT] not in ("0", "1"):
            above.origin.caveat = "the row below gives a count, and may mean more of these"
