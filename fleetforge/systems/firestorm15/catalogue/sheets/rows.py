"""A sheet as rows of labelled texts, each of which knows its place; and its faults."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any, Literal

from fleetforge.errors import InputError
from fleetforge.files.tables import column_letters
from fleetforge.systems.firestorm15.catalogue.designations import Designation
from fleetforge.systems.firestorm15.catalogue.notation import items
from fleetforge.systems.firestorm15.catalogue.notation.fields import EXTRA, FieldError, Form, Texts
from fleetforge.systems.firestorm15.catalogue.notation.forms import CARD, CATALOGUE, FACTION
from fleetforge.systems.firestorm15.catalogue.notation.values import is_nothing, quoted
from fleetforge.systems.firestorm15.catalogue.sheets.columns import ID

_CARD_ONLY = CARD.fields.keys() - FACTION.fields.keys() - CATALOGUE.fields.keys()
_MOST_PROBLEMS = 500


@dataclass(slots=True)
class SheetRow:
    tab: str  # The worksheet, where several are read.
    number: int
    positions: dict[str, int]  # Of every labelled column.
    texts: Texts = field(default_factory=dict)  # Empty cells are left out.
    percents: dict[Designation, tuple[str, int]] = field(default_factory=dict)  # And the column.

    def append(self, label: str, text: str) -> None:
        """Another line of a list. A dash counts only while there is nothing else."""
        earlier = self.said(label)
        if text and not (earlier and is_nothing(text)):
            self.texts[label] = f"{earlier}\n{text}" if earlier else text

    @property
    def labels_said(self) -> list[str]:
        return list(filter(self.said, self.texts))

    def said(self, label: str) -> str | None:
        text = self.texts.get(label, "")
        return None if is_nothing(text) else text

    def name(self, label: str) -> str | None:
        text = self.said(label)
        try:
            return text and items.read_text(text)
        except ValueError:
            return text

    @property
    def kind(self) -> Literal["card", "faction", "catalogue"]:
        if self.said("Class") or any(map(self.said, _CARD_ONLY)):
            return "card"
        if self.said("Faction") or self.percents:
            return "faction"
        return "catalogue" if self.said("Catalogue") else "card"

    def place(self, label: str | None = None, position: int | None = None) -> str:
        row = f"sheet {quoted(self.tab)}, row {self.number}" if self.tab else f"row {self.number}"
        position = self.positions.get(label or "", position)
        letters = "" if position is None else column_letters(position)
        column = f"{letters} ({label})" if letters and label else letters or label
        return f"{row}, column {column}" if column else row


@dataclass(slots=True)
class Sheet:
    place: str
    rows: list[SheetRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # What was passed over or mended.
    _problems: dict[str, tuple[str, int, int]] = field(default_factory=dict)  # With their places.

    def of_kind(self, kind: str) -> list[SheetRow]:
        return [each for each in self.rows if each.kind == kind]

    @property
    def is_whole(self) -> bool:
        """It names a catalogue and has columns for stats, so it can stand alone."""
        return any("DR" in each.positions for each in self.of_kind("catalogue"))

    @property
    def faults(self) -> int:
        return len(self._problems)

    def refuse(
        self, row: SheetRow, label: str | None, cause: str, position: int | None = None
    ) -> None:
        at = row.tab, row.number, row.positions.get(label or "", position) or 0
        self._problems[f"{self.place}: {row.place(label, position)}: {cause}"] = at
        if self.faults >= _MOST_PROBLEMS:
            self.raise_problems(f"{self.place}: stopped after {_MOST_PROBLEMS} problems.")

    def refuse_all(self, row: SheetRow, error: FieldError) -> None:
        for label, cause in error.faults:
            self.refuse(row, label, cause)

    def texts_for(self, row: SheetRow, form: Form[Any], also: Container[str] = ()) -> Texts:
        """The row's cells for one form. A value that belongs in another kind of row is refused."""
        for label in row.texts:
            if row.said(label) and not (label in form or label in also or label in (ID, EXTRA)):
                self.refuse(row, label, f"this does not belong in a {row.kind}'s row.")
        return {
            label: text
            for label, text in row.texts.items()
            # A dash cannot take away what must be there, so it says as little as an empty cell.
            if label == EXTRA
            or (label in form and (row.said(label) or not form.fields[label].needed))
        }

    def raise_problems(self, *last: str) -> None:
        if self._problems:
            raise InputError(*sorted(self._problems, key=self._problems.__getitem__), *last)
