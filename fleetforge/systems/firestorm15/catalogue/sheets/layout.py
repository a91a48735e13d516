"""Finding the header and the rows in a table as someone saved it."""

from itertools import islice

from fleetforge.errors import InputError
from fleetforge.files.tables import Table, read_tables
from fleetforge.files.words import listed
from fleetforge.systems.firestorm15.catalogue.notation.values import key_of, quoted
from fleetforge.systems.firestorm15.catalogue.sheets import columns
from fleetforge.systems.firestorm15.catalogue.sheets.columns import ID
from fleetforge.systems.firestorm15.catalogue.sheets.header import SheetHeader
from fleetforge.systems.firestorm15.catalogue.sheets.rows import Sheet, SheetRow

_KEYS = {"Class", "Faction", ID}
_CONTINUED = {"Weapons", "MARs", "Options"}  # A row with only these goes on with the card above.
_MOST_WORDS_IN_A_NAME = 4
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


def _rows(sheet: Sheet, table: Table, header_at: int, tab: str) -> list[SheetRow]:
    header = SheetHeader(
        sheet, table.rows[header_at][:_MOST_COLUMNS], SheetRow(tab, header_at + 1, {})
    )
    rows: list[SheetRow] = []
    for number, cells in enumerate(table.rows[header_at + 1 :], header_at + 2):
        if not cells or _is_remark(cells, header.positions) or header.is_repeated_in(cells):
            continue
        row = header.row(number, cells)
        said = row.labels_said
        if _is_sentence(row):
            sheet.notes.append(f"The remark in {row.place()} was ignored.")
        elif rows and rows[-1].kind == "card" and said and set(said) <= _CONTINUED:
            for label in said:
                rows[-1].append(label, row.texts[label])
        elif said or row.percents:
            rows.append(row)
    return rows


def _is_sentence(row: SheetRow) -> bool:
    """Words alone in a row, and more of them than any name has."""
    said = row.labels_said
    is_alone = said in (["Class"], ["Faction"]) and len(row.positions) > 1 and not row.percents
    return is_alone and len(row.texts[said[0]].split()) > _MOST_WORDS_IN_A_NAME


def _is_remark(cells: list[str], positions: dict[str, int]) -> bool:
    """A comment or a sum. A card or a faction that is called Total has an id or a designation."""
    filled = [each.strip() for each in cells if each.strip()]
    marks = (positions.get(each, len(cells)) for each in (ID, "Designation", "Format"))
    if any(at < len(cells) and cells[at].strip() not in ("", "-", filled[0]) for at in marks):
        return False
    is_comment = len(filled) == 1 and filled[0].startswith("#")
    return is_comment or key_of(filled[0]) in ("total", "totals", "subtotal", "sum")
