"""The rows of a sheet of cards as people save it, each with its cells by column."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fleetforge.errors import InputError
from fleetforge.files.tables import Table, column_letters, read_tables
from fleetforge.files.text import slug
from fleetforge.files.words import listed

COLUMNS = ("Id", "Name", "Faction", "Category", "Cost", "Like", "Text")
"""Any other column is a figure of the card or, as `Profile: Figure`, of one of its profiles."""

_HEADINGS = {
    "Id": "id",
    "Name": "name card unit class card-name unit-name",
    "Faction": "faction army",
    "Category": "category slot type kind",
    "Cost": "cost points pts points-cost cost-pts cost-points",
    "Like": "like based-on copy-of",
    "Text": "text notes rules",
}
_COLUMN_OF = {word: column for column, words in _HEADINGS.items() for word in words.split()}
_TOTALS = ("total", "totals", "subtotal", "sum")
_MOST_TITLE_ROWS = 50
_WHOLE = re.compile(r"(\d+)[.,]00?")  # `4.0`, as a spreadsheet may show 4.


class CardRow(NamedTuple):
    place: str
    cells: dict[str, str]  # None is empty.


def card_rows(data: bytes, place: str) -> tuple[list[CardRow], list[str]]:
    """The rows under each table's header, and a note of what was passed over."""
    rows, notes, tables = list[CardRow](), list[str](), read_tables(data, place)
    for table in tables:
        where = f"{place}: {table.name}" if len(tables) > 1 else place
        if (at := _header_row(table)) is not None:
            rows += _rows(table, at, where, notes)
        elif table.rows:
            notes.append(f"{where}: ignored, since it has no header row.")
    if not rows:
        raise InputError(
            f"{place}: no cards were found under a header row with {listed(COLUMNS[1:5])}. "
            "`fleetforge cards export` writes a sheet to start from."
        )
    return rows, notes


def _header_row(table: Table) -> int | None:
    """The row with most headings, so that a title above it does no harm."""
    found = [{_COLUMN_OF.get(slug(e)) for e in row} for row in table.rows[:_MOST_TITLE_ROWS]]
    named = (at for at, each in enumerate(found) if each & {"Id", "Name"} and len(each) > 1)
    return max(named, key=lambda at: len(found[at] - {None}), default=None)


def _columns(header: list[str], place: str) -> list[str]:
    """`Type` stands for Category only in a sheet without one, and is a figure otherwise."""
    names = [" ".join(each.split()) for each in header]
    for column, words in _HEADINGS.items():
        slugs = [slug(each) for each in names]
        if word := next((each for each in words.split() if each in slugs), None):
            names = [column if slug(each) == word else each for each in names]
    if twice := [e for at, e in enumerate(names) if e and e.lower() in map(str.lower, names[:at])]:
        raise InputError(f'{place}: there are two columns "{twice[0]}".')
    return names


def _rows(table: Table, at: int, place: str, notes: list[str]) -> Iterator[CardRow]:
    columns = _columns(table.rows[at], place)
    for number, row in enumerate(table.rows[at + 1 :], at + 2):
        here, texts = f"{place}: row {number}", [each.strip() for each in row]
        filled = list(filter(None, texts))
        if not filled or row == table.rows[at]:
            continue
        if len(filled) == 1 or slug(filled[0]) in _TOTALS:
            notes.append(f'{here}: "{filled[0][:40]}" was ignored, as a heading or a remark.')
            continue
        for position in (n for n, each in enumerate(texts) if each and not any(columns[n : n + 1])):
            raise InputError(f"{here}: column {column_letters(position)} has no heading.")
        cells = {k: v for k, v in zip(columns, texts, strict=False) if v not in ("", "-")}
        yield CardRow(
            here, {k: e[1] if (e := _WHOLE.fullmatch(v)) else v for k, v in cells.items()}
        )
