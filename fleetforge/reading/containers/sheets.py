"""The rows of a workbook that holds a list, with what is hidden or struck out marked."""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText

from fleetforge.core.document import Mark
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.workbooks import cell_text, has_formulas
from fleetforge.reading.containers.cells import UNSEEN, row_of
from fleetforge.reading.containers.numbering import Block
from fleetforge.reading.lines import NEXT_SHEET

_LOWEST_ROW = 3  # In points.


def sheet_blocks(data: bytes, place: str) -> Iterator[Block]:
    sheets = _sheets(data, place)
    for number, (sheet, rows) in enumerate(sheets):
        name = f"sheet {sheet.title}" if len(sheets) > 1 else ""
        if number:
            yield Block(NEXT_SHEET)  # It may hold another list, which must not be added on.
        merged = _merged(sheet, rows)
        unseen = {row for (row, _), cell in _cells(sheet).items() if _may_be_unseen(cell)}
        for at, cells in enumerate(rows, 1):
            size = sheet.row_dimensions.get(at)
            is_low = size is not None and size.height is not None and size.height < _LOWEST_ROW
            mark: Mark | None = "hidden" if is_low or (size is not None and size.hidden) else None
            filled = [each for each in cells if each.strip()]
            pasted = filled if len(filled) == 1 and "\n" in filled[0].strip() else ()
            row, caveat = row_of([[each] for each in cells], merged[at])
            yield Block(row, name, mark, pasted, UNSEEN if at in unseen else caveat)
    for sheet, _ in sheets:
        for cell in (each for each in _cells(sheet).values() if getattr(each, "comment", None)):
            yield Block(None, f"a comment on {cell.coordinate}", "note", [cell.comment.text])


def first_rows(data: bytes, place: str) -> list[list[str]]:
    """The cells of the first sheet that has any."""
    return next((rows for _, rows in _sheets(data, place)), [])


def _sheets(data: bytes, place: str) -> list[tuple[Any, list[list[str]]]]:
    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(data), data_only=True, rich_text=True)
        written = openpyxl.load_workbook(io.BytesIO(data)) if has_formulas(data, place) else book
    visible = (each for each in book.worksheets if each.sheet_state == "visible")
    return [(each, rows) for each in visible if (rows := _rows(each, written[each.title], place))]


def _cells(sheet: Any) -> Any:
    """Only the cells that exist. The public ways fill in all up to the most distant one."""
    return sheet._cells


def _rows(sheet: Any, written: Any, place: str) -> list[list[str]]:
    hidden = [(e.min, e.max) for e in sheet.column_dimensions.values() if e.hidden and e.min]
    rows: dict[int, dict[int, str]] = defaultdict(dict)
    for (row, column), cell in _cells(sheet).items():
        if (text := _text(cell, _cells(written).get((row, column), cell))).strip():
            rows[row][column] = "" if any(a <= column <= b for a, b in hidden) else text
    last = max(rows, default=0)
    if last > limits.TABLE_ROWS or sum(map(max, rows.values())) > limits.TABLE_CELLS:
        raise InputError(f"{place}: the sheet is far too large for a list.")
    return [
        [rows[row].get(column, "") for column in range(1, max(rows[row], default=0) + 1)]
        for row in range(1, last + 1)
    ]


def _merged(sheet: Any, rows: list[list[str]]) -> dict[int, dict[int, str]]:
    """For each row, by column, the text of the cells that reach down into it."""
    found: dict[int, dict[int, str]] = defaultdict(dict)
    for left, top, _, bottom in (each.bounds for each in sheet.merged_cells.ranges):
        for row in range(top + 1, min(bottom, len(rows)) + 1):
            found[row][left - 1] = "".join(rows[top - 1][left - 1 : left])
    return found


def _may_be_unseen(cell: Any) -> bool:
    """Whether it is in the colour of its ground, or has the format that shows nothing."""
    if cell.value is None or not cell.has_style:
        return False
    ground = _colour(cell.fill.fgColor) if getattr(cell.fill, "patternType", "") else "FFFFFF"
    return cell.number_format == ";;;" or _colour(cell.font.color) == ground


def _colour(colour: Any) -> str:
    if colour is None:
        return "000000"
    own = str(colour.value)[-6:].upper()
    own = "FFFFFF" if (colour.type, own) in (("theme", "0"), ("indexed", "9")) else own
    return f"{own} {colour.tint}" if colour.tint else own


def _text(cell: Any, as_written: Any) -> str:
    if isinstance(cell.value, bool):  # A box, ticked or not.
        return "yes" if cell.value else "no"
    if not isinstance(cell.value, CellRichText):
        return _struck(cell_text(cell, as_written), cell.has_style and cell.font.strike)
    runs = ((str(each), cell.font if isinstance(each, str) else each.font) for each in cell.value)
    return "".join(_struck(text, font.strike) for text, font in runs)


def _struck(text: str, is_struck: bool | None) -> str:
    return re.sub(r"\S.*", r"~~\g<0>~~", text) if is_struck else text
