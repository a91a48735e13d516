"""Finding the header, the columns and the rows in a table as someone saved it."""

from collections.abc import Iterator
from itertools import islice

from fleetforge.catalogue.notation import items
from fleetforge.catalogue.notation.fields import EXTRA
from fleetforge.catalogue.notation.values import is_nothing, key_of, plain, quoted, read_flag
from fleetforge.catalogue.sheets import columns
from fleetforge.catalogue.sheets.columns import ID, LEAST, LISTS, MOST
from fleetforge.catalogue.sheets.rows import Row, Sheet
from fleetforge.errors import InputError
from fleetforge.files.tables import Table, column_letters, read_tables
from fleetforge.files.words import listed

_KEYS = {"Class", "Faction", ID}
_MOST_TITLE_ROWS = 50
_MOST_COLUMNS = 200


def open_sheet(data: bytes, place: str) -> Sheet:
    """Faults are kept in the sheet, to be reported with those that only a catalogue shows."""
    sheet, tables = Sheet(place), read_tables(data, place)
    headed = [(each, at) for each in tables if (at := _header_row(each)) is not None]
    if not headed:
        raise InputError(
            f"{place}: no header row was found. A sheet of cards needs one that names its "
            "columns, such as Class and Cost; `fleetforge cards export` writes an example."
        )
    for table, at in headed:
        sheet.rows += _rows(sheet, table, at, table.name if len(headed) > 1 else "")
    read = [table.name for table, _ in headed]
    if skipped := [quoted(each.name) for each in tables if each.rows and each.name not in read]:
        sheet.notes.append(f"Worksheets without a header row were ignored: {listed(skipped)}.")
    if not sheet.rows:
        sheet.raise_problems()
        raise InputError(f"{place}: there is nothing under the header row.")
    return sheet


def _header_row(table: Table) -> int | None:
    """The row with most headings, so that a title above it does no harm."""
    filled = islice((each for each in enumerate(table.rows) if each[1]), _MOST_TITLE_ROWS)
    labels = {at: set(map(columns.label_of, row[:_MOST_COLUMNS])) - {None} for at, row in filled}
    headers = [at for at, found in labels.items() if found & _KEYS]
    return max(headers, key=lambda at: len(labels[at]), default=None)


def _rows(sheet: Sheet, table: Table, header_at: int, tab: str) -> Iterator[Row]:
    headings = [each.strip() for each in table.rows[header_at][:_MOST_COLUMNS]]
    labels = _labels(sheet, headings, Row(tab, header_at + 1, {}))
    positions = {label: at for at, label in reversed(labels.items())}
    header = list(map(key_of, headings))
    for number, cells in enumerate(table.rows[header_at + 1 :], header_at + 2):
        if not cells or _is_remark(cells, positions) or list(map(key_of, cells)) == header:
            continue
        row = Row(tab, number, positions)
        _fill(row, cells, labels, headings)
        for at, cell in enumerate(cells[len(headings) :], len(headings)):
            if not is_nothing(cell):
                cause = "has no heading. Is there a separator too many in this row?"
                sheet.refuse(row, None, f"{quoted(cell)} {cause}", at)
                break
        if any(map(row.said, row.texts)):
            yield row


def _is_remark(cells: list[str], positions: dict[str, int]) -> bool:
    """A comment or a sum. A card or a faction that is called Total has an id or a designation."""
    filled = [each.strip() for each in cells if each.strip()]
    marks = (positions.get(each, len(cells)) for each in (ID, "Designation", "Format"))
    if any(at < len(cells) and cells[at].strip() not in ("", "-", filled[0]) for at in marks):
        return False
    is_comment = len(filled) == 1 and filled[0].startswith("#")
    return is_comment or key_of(filled[0]) in ("total", "totals", "subtotal", "sum")


def _labels(sheet: Sheet, headings: list[str], header: Row) -> dict[int, str]:
    """Each column's label, by position."""
    labels = {at: label for at, each in enumerate(headings) if (label := columns.label_of(each))}
    if "Catalogue" not in labels.values():
        labels = {at: each for at, each in labels.items() if each not in ("Version", "Format")}
    names = [at for at, label in labels.items() if label == "Class"]
    if len(names) == 2 and "Designation" not in labels.values():
        # Beside a column of names, `Class` means Battleship or Cruiser.
        labels |= {at: "Designation" for at in names if key_of(headings[at]) == "class"}
    first: dict[str, int] = {}
    for at, label in labels.items():
        if first.setdefault(label, at) != at and label not in LISTS:
            sheet.refuse(header, None, f"{label} is column {column_letters(first[label])} too.", at)
    for at, heading in enumerate(headings):
        if heading and at not in labels and not columns.is_own(heading):
            _pass_over(sheet, header, heading, at, set(first))
    return labels


def _pass_over(sheet: Sheet, header: Row, heading: str, at: int, present: set[str]) -> None:
    meant = columns.misspelt(heading)
    label = columns.label_of(meant) if meant else None
    if label and label not in (*present, "Version", "Format"):
        advice = f"Did you mean {meant}? Start a column of your own with x-."
        sheet.refuse(header, None, f"{quoted(heading)} is no known heading. {advice}", at)
    else:
        sheet.notes.append(f"Column {column_letters(at)}, {quoted(heading)}, was ignored.")


def _fill(row: Row, cells: list[str], labels: dict[int, str], headings: list[str]) -> None:
    own = {}
    for at, (heading, cell) in enumerate(zip(headings, map(str.strip, cells), strict=False)):
        label = labels.get(at)
        if cell and label:
            if key_of(heading) == "printed":
                cell = _ticked(cell)
            earlier = row.said(label)
            if cell and not (earlier and is_nothing(cell)):
                row.texts[label] = f"{earlier}\n{cell}" if earlier else cell
        elif columns.is_own(heading) and not is_nothing(cell):
            own[heading] = cell
    if own:
        _add_own(row, own)
    _find_squadron(row)


def _ticked(cell: str) -> str:
    """A column headed Printed holds ticks."""
    try:
        return "printed" if read_flag(cell) else ""
    except ValueError:
        return cell


def _add_own(row: Row, own: dict[str, str]) -> None:
    try:
        extra = items.read_table(row.said(EXTRA) or "{}")
    except ValueError:
        return  # It is reported when the row is read.
    row.texts[EXTRA] = items.write_table(extra | own)


def _find_squadron(row: Row) -> None:
    """A squadron's size may stand under Size, or under Min and Max."""
    least, most = row.texts.pop(LEAST, None), row.texts.pop(MOST, None)
    if "Squadron" in row.positions:
        return
    if any(map(str.isdigit, plain(row.texts.get("Size", "")))):
        row.texts["Squadron"], found_at = row.texts.pop("Size"), "Size"
    elif not all(is_nothing(each or "") for each in (least, most)):
        row.texts["Squadron"], found_at = f"{least or '?'} to {most or '?'}", LEAST
    else:
        return
    row.positions = row.positions | {"Squadron": row.positions.get(found_at, 0)}
