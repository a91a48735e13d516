"""A table's header: what each column holds, and so what the cells of a row mean."""

from contextlib import suppress

from fleetforge.files.tables import column_letters
from fleetforge.systems.firestorm15.catalogue.notation import items
from fleetforge.systems.firestorm15.catalogue.notation.fields import EXTRA
from fleetforge.systems.firestorm15.catalogue.notation.forms import read_designation
from fleetforge.systems.firestorm15.catalogue.notation.values import (
    is_nothing,
    key_of,
    plain,
    quoted,
    read_flag,
)
from fleetforge.systems.firestorm15.catalogue.sheets import columns
from fleetforge.systems.firestorm15.catalogue.sheets.columns import LEAST, LISTS, MOST
from fleetforge.systems.firestorm15.catalogue.sheets.rows import Sheet, SheetRow

_OF_THE_CATALOGUE = ("Version", "Format")


class SheetHeader:
    """Its faults and notes go to the sheet."""

    def __init__(self, sheet: Sheet, cells: list[str], own_row: SheetRow) -> None:
        self._sheet, self._own_row = sheet, own_row
        self._headings = [each.strip() for each in cells]
        self._keys = list(map(key_of, self._headings))
        self._labels = _labels(self._headings)
        self.positions = {label: at for at, label in reversed(self._labels.items())}
        self._percents = {
            at: designation
            for at, heading in enumerate(self._headings)
            if (
                designation := columns.percentage_of(heading, among_cards="Class" in self.positions)
            )
        }
        for at, heading in enumerate(self._headings):
            if heading and at not in self._percents and not columns.is_own(heading):
                self._check(heading, at)

    def _check(self, heading: str, at: int) -> None:
        if label := self._labels.get(at):
            if self.positions[label] != at and label not in LISTS:
                self._refuse(f"{label} is column {column_letters(self.positions[label])} too.", at)
            return
        meant = columns.misspelt(heading)
        if meant and columns.label_of(meant) not in (None, *self.positions, *_OF_THE_CATALOGUE):
            advice = f"Did you mean {meant}? Start a column of your own with x-."
            self._refuse(f"{quoted(heading)} is no known heading. {advice}", at)
        else:
            self._sheet.notes.append(
                f"Column {column_letters(at)}, {quoted(heading)}, was ignored."
            )

    def _refuse(self, cause: str, at: int) -> None:
        self._sheet.refuse(self._own_row, None, cause, at)

    def is_repeated_in(self, cells: list[str]) -> bool:
        return len(cells) == len(self._keys) and all(
            key_of(cell) == key for cell, key in zip(cells, self._keys, strict=True)
        )

    def row(self, number: int, cells: list[str]) -> SheetRow:
        row, own = SheetRow(self._own_row.tab, number, self.positions), {}
        for at, cell in enumerate(map(str.strip, cells)):
            if not cell:
                continue
            if at in self._percents:
                row.percents[self._percents[at]] = cell, at
            elif at in self._labels:
                row.append(self._labels[at], self._in_full(cell, at))
            elif is_nothing(cell):
                continue
            elif at >= len(self._headings):
                cause = "has no heading. Is there a separator too many in this row?"
                self._sheet.refuse(row, None, f"{quoted(cell)} {cause}", at)
                break
            elif columns.is_own(self._headings[at]):
                own[self._headings[at]] = cell
        if own:
            _add_own(row, own)
        _find_squadron(row)
        _find_percentage(row)
        return row

    def _in_full(self, cell: str, at: int) -> str:
        """With what only its heading says."""
        if self._keys[at] == "printed":
            return _ticked(cell)
        is_dice = self._labels[at] == "Weapons" and columns.is_mounting(self._headings[at])
        return f"{self._headings[at]} {cell}" if is_dice and not is_nothing(cell) else cell


def _labels(headings: list[str]) -> dict[int, str]:
    """Each column's label, by position."""
    labels = {at: label for at, each in enumerate(headings) if (label := columns.label_of(each))}
    if "Catalogue" not in labels.values():
        labels = {at: each for at, each in labels.items() if each not in _OF_THE_CATALOGUE}
    names = [at for at, label in labels.items() if label == "Class"]
    if len(names) == 2 and "Designation" not in labels.values():
        # Beside a column of names, `Class` means Battleship or Cruiser.
        labels |= {at: "Designation" for at in names if key_of(headings[at]) == "class"}
    return labels


def _ticked(cell: str) -> str:
    """A column headed Printed holds ticks."""
    try:
        return "printed" if read_flag(cell) else ""
    except ValueError:
        return cell


def _add_own(row: SheetRow, own: dict[str, str]) -> None:
    try:
        extra = items.read_table(row.said(EXTRA) or "{}")
    except ValueError:
        return  # It is reported when the row is read.
    row.texts[EXTRA] = items.write_table(extra | own)


def _find_squadron(row: SheetRow) -> None:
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


def _find_percentage(row: SheetRow) -> None:
    """`Terran, Cruiser, 30%` is a line of a faction's table of percentages, not a card."""
    if set(row.labels_said) - {"Faction"} == {"Designation", "Max %"}:
        with suppress(ValueError):
            designation = read_designation(row.texts["Designation"])
            row.percents[designation] = row.texts.pop("Max %"), row.positions["Max %"]
            del row.texts["Designation"]
