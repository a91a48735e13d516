"""Tables as spreadsheets save them, read as text; and CSV in which text is never a formula."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.archives import is_zip, members
from fleetforge.files.text import decode

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

_DELIMITERS = ",;\t|"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')
_SAVE_AS = "save it as .xlsx or .csv"


class Table(NamedTuple):
    name: str  # The worksheet's; empty for CSV.
    rows: list[list[str]]  # Empty rows keep their places; a row has no empty cells at its end.


def read_table(data: bytes, place: str) -> list[list[str]]:
    """The rows of the first table that has any."""
    return next((each.rows for each in read_tables(data, place) if any(each.rows)), [])


def read_tables(data: bytes, place: str) -> list[Table]:
    """A workbook's visible worksheets, or the one table of delimited text."""
    if data.startswith(_OLD_EXCEL):
        raise InputError(f"{place}: this is an old or password-protected workbook; {_SAVE_AS}.")
    if not is_zip(data):
        return [Table("", _bounded(_text_rows(decode(data, place), place), place))]
    if not is_workbook(data):
        raise InputError(f"{place}: this is not an Excel workbook; {_SAVE_AS}.")
    from fleetforge.files.workbooks import worksheets

    return [Table(name, _bounded(rows, place)) for name, rows in worksheets(data, place)]


def is_workbook(data: bytes) -> bool:
    try:
        return is_zip(data) and any(str(e.path) == "xl/workbook.xml" for e in members(data, ""))
    except InputError:
        return False


def column_letters(index: int) -> str:
    """A, B, ... Z, AA for 0, 1, ... 25, 26."""
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def _bounded(rows: Iterable[list[str]], place: str) -> list[list[str]]:
    kept, cells, last_filled = [], 0, 0
    for number, row in enumerate(rows, 1):
        cells += len(row) or 1
        while row and not row[-1].strip():
            row.pop()
        last_filled = number if row else last_filled
        if cells > limits.TABLE_CELLS or last_filled > limits.TABLE_ROWS:
            most = f"{limits.TABLE_ROWS:,} rows or {limits.TABLE_CELLS:,} cells"
            raise InputError(f"{place}: the table has over {most}.")
        if number <= limits.TABLE_ROWS:
            kept.append(row)
    return kept[:last_filled]


def _text_rows(text: str, place: str) -> Iterator[list[str]]:
    if stated := re.match(r'"?sep=([,;\t|])"?[,;\t]*\n', text, re.IGNORECASE):
        delimiter, text = stated[1], text[stated.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda each: _fit(text[:100_000], each))
    # A last row of our own shows whether an open quotation mark swallowed the rest.
    rows = _split(f"{text}\n\0", delimiter)
    number = 0
    try:
        for number, row in enumerate(rows, 1):
            if row == ["\0"]:
                return
            if row and row[-1].endswith("\0"):
                raise InputError(f"{place}: row {number}: a quotation mark is never closed.")
            yield [_unguarded(cell) for cell in row]
    except csv.Error:
        cause = "a cell is too long, or a quotation mark is never closed"
        raise InputError(f"{place}: row {number + 1}: {cause}.") from None


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)


def _fit(text: str, delimiter: str) -> tuple[float, int]:
    """The right delimiter splits most rows, into equal numbers of cells, and at their quotes."""
    try:
        rows = list(islice(filter(None, _split(text, delimiter)), 60))
    except csv.Error:
        return 0, 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0, 0
    width, alike = widths.most_common(1)[0]
    others = re.compile(f'[{_DELIMITERS.replace(delimiter, "")}]"|\t')
    torn = sum(any(map(others.search, row)) for row in rows)
    # csv.Sniffer is not used: a title row or an inch mark misleads it.
    return (2 * widths.total() + alike - torn) / len(rows) + min(width, 30) / 30, width


def _unguarded(cell: str) -> str:
    if quoted := _TEXT_FORMULA.fullmatch(cell):
        return quoted[1]
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _guarded(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def to_csv(rows: Rows) -> bytes:
    """UTF-8 with the mark that Excel needs. `read_table` takes the guarding apostrophes off."""
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def to_xlsx(tables: Mapping[str, Rows], frozen_columns: int = 0) -> bytes:
    """A worksheet for each title. The first row of each is its header."""
    from fleetforge.files.workbooks import workbook

    return workbook(tables, frozen_columns)
