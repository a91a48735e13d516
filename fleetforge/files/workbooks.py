"""Excel workbooks. Use them through `tables`, which loads openpyxl only when it is needed."""

import io
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import repeat
from typing import Any

import openpyxl
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from fleetforge.errors import InputError, SaveError
from fleetforge.files.archives import members
from fleetforge.files.text import cause_of

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_CELL = 32_767
_WIDEST_COLUMN = 60


def has_formulas(data: bytes, place: str) -> bool:
    parts = (each for each in members(data, place) if each.path.suffix == ".xml")
    return any(re.search(rb"<(\w+:)?f[ >]", each.read()) for each in parts)


def worksheets(data: bytes, place: str) -> Iterator[tuple[str, Iterator[list[str]]]]:
    values = _opened(data, place, computed=True)
    formulas = _opened(data, place, computed=False) if has_formulas(data, place) else None
    for sheet in values.worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, _rows(sheet, formulas[sheet.title] if formulas else None, place)


def _opened(data: bytes, place: str, *, computed: bool) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):
            return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=computed)
    except Exception as error:  # A damaged workbook can raise nearly anything.
        raise _unreadable(place, error) from None


def _rows(values: Any, formulas: Any, place: str) -> Iterator[list[str]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            written = _cells(formulas) if formulas else repeat(())
            for row, as_written in zip(_cells(values), written, strict=False):
                yield list(map(cell_text, row, as_written or row))
    except Exception as error:
        raise _unreadable(place, error) from None


def _cells(sheet: Any) -> Any:
    sheet.reset_dimensions()  # Some programs state a wrong size.
    return sheet.iter_rows()


def _unreadable(place: str, error: Exception) -> InputError:
    cause = cause_of(error).partition("\n")[0].rstrip(".")
    return InputError(f"{place}: not a readable workbook: {cause}.")


def cell_text(cell: Any, as_written: Any) -> str:
    value = cell.value
    if value is None:
        # A formula that was never worked out must not pass for an empty cell.
        never_computed = as_written.data_type == "f" and cell.data_type == "n"
        return str(as_written.value) if never_computed else ""
    if isinstance(value, date):
        return value.isoformat().removesuffix("T00:00:00")
    if type(value) in (int, float):
        is_percent = "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format or "")
        return f"{value * 100:.12g}%" if is_percent else f"{value:.15g}"
    return unicodedata.normalize("NFC", re.sub("(_x000D_|\r)\n?", "\n", str(value)))


def workbook(tables: Mapping[str, Iterable[Sequence[Any]]], frozen_columns: int) -> bytes:
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for title, rows in tables.items():
        sheet = book.create_sheet(title)
        _fill(sheet, rows)
        _lay_out(sheet, frozen_columns)
    file = io.BytesIO()
    # openpyxl names a scratch file by opening it as text, but writes it as bytes.
    with warnings.catch_warnings(action="ignore", category=EncodingWarning):
        book.save(file)
    return file.getvalue()


def _fill(sheet: Any, rows: Iterable[Sequence[Any]]) -> None:
    wrapped = Alignment(vertical="top", wrap_text=True)
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if value is None or value == "":
                continue
            cell = sheet.cell(number, column)
            cell.alignment = wrapped
            if not isinstance(value, str):
                cell.value = value
            elif len(value) > _LONGEST_CELL:
                raise SaveError(f"Cell {cell.coordinate} is too long for Excel; use CSV.")
            else:
                cell.value = _NOT_XML.sub("\ufffd", value)
                # Text, now and when it is retyped: neither a formula nor a date.
                cell.data_type, cell.number_format = "s", "@"


def _lay_out(sheet: Any, frozen_columns: int) -> None:
    for cells in sheet.columns:
        lines = [line for cell in cells for line in str(cell.value or "").split("\n")]
        width = min(max(map(len, lines)) + 3, _WIDEST_COLUMN)
        sheet.column_dimensions[cells[0].column_letter].width = width
        cells[0].font = Font(bold=True)
        cells[0].fill = PatternFill("solid", fgColor="DDE5F0")
    sheet.freeze_panes = f"{get_column_letter(frozen_columns + 1)}2"
