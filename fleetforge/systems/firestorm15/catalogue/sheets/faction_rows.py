"""What a sheet says of factions: in rows of their own, or beside each card as it is printed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from fleetforge.core.figures import Figures
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.words import fold
from fleetforge.systems.firestorm15.catalogue import edits
from fleetforge.systems.firestorm15.catalogue.cards import Card
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.designations import Designation
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.catalogue.notation.fields import FieldError
from fleetforge.systems.firestorm15.catalogue.notation.forms import CARD, FACTION
from fleetforge.systems.firestorm15.catalogue.notation.references import (
    no_such_faction,
    read_faction,
)
from fleetforge.systems.firestorm15.catalogue.notation.values import (
    is_nothing,
    key_of,
    quoted,
    read_percent,
)
from fleetforge.systems.firestorm15.catalogue.sheets.columns import ID
from fleetforge.systems.firestorm15.catalogue.sheets.rows import Sheet, SheetRow

BESIDE_CARDS = [label for label in FACTION.fields if label not in CARD]
_NEEDED = ("Tactics bonus", "Command distance")
_STAND_IN = Faction(id="new", name="New", tactics_bonus=0, command_distance=0)


class FactionRows:
    def __init__(
        self, sheet: Sheet, base: FleetCatalogue, *, is_partial: bool, printed: bool
    ) -> None:
        self.sheet, self.base, self.is_partial, self.printed = sheet, base, is_partial, printed
        self._new: dict[str, str] = {}  # Names by id.
        self._ids: dict[str, str] = {}  # The sheet's own names and ids, folded.
        self._cells: dict[str, dict[str, tuple[str, SheetRow]]] = defaultdict(dict)
        self._percents: dict[str, dict[Designation, tuple[int, SheetRow]]] = defaultdict(dict)
        self._starters: dict[str, dict[str, int]] = defaultdict(dict)
        own_rows = [each for each in sheet.of_kind("faction") if each.said(ID) or _founds(each)]
        for row in (*own_rows, *filter(_founds, sheet.of_kind("card"))):
            self._introduce(row)
        self._ids |= {fold(each): each for each in self._new}  # An id outranks a name.

    def _introduce(self, row: SheetRow) -> None:
        name, stated = row.name("Faction"), row.name(ID) if row.kind == "faction" else None
        if name is None or (stated is None and self.find(name, row)):
            return
        faction_id = stated.lower() if stated else edits.free_id(name, self.ids)
        if faction_id not in self.base.factions:
            self._new.setdefault(faction_id, name)
            self._cells[faction_id].setdefault("Faction", (row.texts["Faction"], row))
        self._ids.setdefault(fold(name), faction_id)
        if len(self._new) > limits.CARDS_IN_CATALOGUE:
            raise InputError(f"{self.sheet.place}: names over {len(self._new) - 1:,} factions.")

    @property
    def ids(self) -> set[str]:
        return {*self.base.factions, *self._new}

    def find(self, name: str, row: SheetRow) -> str | None:
        if name in self._new:
            return name
        try:
            found = self._ids.get(fold(name)) or self.base.find_faction(name)
        except InputError as error:
            self.sheet.refuse(row, "Faction", str(error))
            return None
        return found.id if isinstance(found, Faction) else found

    def named_in(self, row: SheetRow) -> str | None:
        """The faction of a row that names one; None if it is refused."""
        name = row.name("Faction") or ""
        stated = row.name(ID) if row.kind == "faction" else None
        found = stated.lower() if stated else self.find(name, row)
        if found is None:
            cause = no_such_faction(self._catalogue({}), name)
            advice = "A new faction needs its Tactics bonus and Command distance."
            self.sheet.refuse(row, "Faction", f"{cause} {advice}")
        return found

    def take_own_row(self, faction_id: str, row: SheetRow) -> None:
        texts = self.sheet.texts_for(row, FACTION)
        self.take_percents(faction_id, row)
        if not row.said(ID):
            del texts["Faction"]  # It may be an alias, or the id.
        for label, text in texts.items():
            self._state(faction_id, label, text, row)

    def take_beside_card(self, faction_id: str, card_id: str, card: Card, row: SheetRow) -> None:
        """A bare percentage is that of the card's designation; a bare count is of the card."""
        self.take_percents(faction_id, row)
        for label in BESIDE_CARDS:
            text = row.said(label)
            if text is None or label == "Faction":
                continue
            if label not in ("Max %", "Starter box") or any(map(str.isalpha, text)):
                self._state(faction_id, label, text, row)
                continue
            try:
                self._take_number(faction_id, card_id, card, row, label)
            except ValueError as error:
                self.sheet.refuse(row, label, str(error))

    def _take_number(
        self, faction_id: str, card_id: str, card: Card, row: SheetRow, label: str
    ) -> None:
        number = read_percent(row.texts[label])  # A count has the same bounds.
        if label == "Starter box":
            self._starters[faction_id][card_id] = number
        else:
            self._take_percent(faction_id, card.designation, number, row)

    def take_percents(self, faction_id: str | None, row: SheetRow) -> None:
        """Those that stand each in its own cell. The faction's others stay as they are."""
        for designation, (text, position) in row.percents.items():
            try:
                if faction_id is None:
                    raise ValueError("a percentage needs its faction.")
                number = 0 if is_nothing(text) else read_percent(text)
                self._take_percent(faction_id, designation, number, row)
            except ValueError as error:
                self.sheet.refuse(row, None, str(error), position)

    def _take_percent(self, faction_id: str, kind: Designation, number: int, row: SheetRow) -> None:
        first, first_row = self._percents[faction_id].setdefault(kind, (number, row))
        if first != number:
            raise ValueError(
                f"{first_row.place()} gives {first}% for this faction and designation."
            )

    def _state(self, faction_id: str, label: str, text: str, row: SheetRow) -> None:
        first, first_row = self._cells[faction_id].setdefault(label, (text, row))
        if key_of(first) != key_of(text):
            self.sheet.refuse(row, label, f"{first_row.place()} gives {quoted(first)}.")

    def finished(self, cards: Mapping[str, dict[str, Card]], refused: set[str]) -> list[Faction]:
        """`refused` are the folded names and ids of the cards whose rows had faults."""
        catalogue = self._catalogue(cards)
        return [self._finished(each, catalogue, refused) for each in catalogue.factions.values()]

    def _catalogue(self, cards: Mapping[str, dict[str, Card]]) -> FleetCatalogue:
        new = [_STAND_IN.but(id=key, name=name) for key, name in self._new.items()]
        factions = (*self.base.factions.values(), *new)
        with_cards = (each.but(cards=each.cards | cards.get(each.id, {})) for each in factions)
        return FleetCatalogue(self.base.info, with_cards)

    def _finished(self, draft: Faction, catalogue: FleetCatalogue, refused: set[str]) -> Faction:
        cells, old = self._cells[draft.id], self.base.factions.get(draft.id)
        texts = {label: text for label, (text, _) in cells.items()}
        try:
            faction = read_faction(texts, catalogue, draft.id, old) if texts else draft
        except FieldError as error:
            for label, cause in _own_faults(error, refused):
                self.sheet.refuse((cells.get(label) or next(iter(cells.values())))[1], label, cause)
            return draft
        stated = {key: number for key, (number, _) in self._percents[draft.id].items()}
        percents = faction.max_percent | stated
        starter = faction.starter | self._starters[draft.id]
        faction = faction.but(
            cards=draft.cards,
            max_percent={key: n for key, n in percents.items() if n or key not in stated},
            starter={key: count for key, count in starter.items() if count},
        )
        return faction if "Percentages from" in texts else self._vouched(faction, old)

    def _vouched(self, faction: Faction, old: Faction | None) -> Faction:
        """Percentages count as printed only once the sheet gives all that the cards need."""
        needed = {each.designation for each in faction.cards.values()} & set(faction.max_percent)
        stated = self._percents[faction.id]
        are_all_stated = "Max %" in self._cells[faction.id] or (stated and needed <= stated.keys())
        if self.printed and are_all_stated:
            return edits.with_percentages(self.base, faction, Figures.PRINTED)
        was_printed = self.base.percentages_of(faction) is Figures.PRINTED and not self.printed
        is_changed = old is None or old.max_percent != faction.max_percent
        if self.is_partial and is_changed and (old is None or was_printed):
            return edits.with_percentages(self.base, faction, Figures.UNSTATED)
        return faction


def _founds(row: SheetRow) -> bool:
    return any(map(row.said, _NEEDED))


def _own_faults(error: FieldError, refused: set[str]) -> Iterator[tuple[str, str]]:
    """Without the echoes of a card's faults in the starter box that holds it."""
    for label, cause in error.faults:
        is_echo = cause.startswith("there is no card") and fold(cause.split('"')[1]) in refused
        if not is_echo:
            yield ID if cause.endswith("letters, digits and hyphens.") else label, cause
