"""The rows of cards: which card each one means, and what it says of it."""

import re
from collections import defaultdict
from functools import cached_property
from itertools import product

from pydantic import TypeAdapter, ValidationError

from fleetforge.core.catalogue import AmbiguousNameError
from fleetforge.core.figures import Figures
from fleetforge.files.documents import field_problems
from fleetforge.files.words import fold
from fleetforge.systems.firestorm15.catalogue import edits
from fleetforge.systems.firestorm15.catalogue.cards import Card, Id
from fleetforge.systems.firestorm15.catalogue.catalogue import Listing
from fleetforge.systems.firestorm15.catalogue.notation.fields import MISSING, FieldError, Texts
from fleetforge.systems.firestorm15.catalogue.notation.forms import CARD
from fleetforge.systems.firestorm15.catalogue.notation.references import no_such_card, read_card
from fleetforge.systems.firestorm15.catalogue.notation.squadrons import undated
from fleetforge.systems.firestorm15.catalogue.notation.values import quoted
from fleetforge.systems.firestorm15.catalogue.sheets.columns import ID
from fleetforge.systems.firestorm15.catalogue.sheets.faction_rows import BESIDE_CARDS, FactionRows
from fleetforge.systems.firestorm15.catalogue.sheets.rows import Sheet, SheetRow

_IDS = TypeAdapter[str](Id)
_MOST_GUESSES = 30  # Near names are slow to find in a large catalogue.


class CardRows:
    def __init__(self, sheet: Sheet, factions: FactionRows) -> None:
        self.sheet, self.factions, self.base = sheet, factions, factions.base
        self.by_faction: dict[str, dict[str, Card]] = defaultdict(dict)
        self.refused: set[str] = set()
        self._rows: dict[str, SheetRow] = {}  # By the id of each card that was met.
        self._new_ids: dict[tuple[str, str], str] = {}  # By faction and folded name.
        stated = ((each.name(ID) or "").lower() for each in sheet.of_kind("card"))
        self._taken = {*self.base.cards, *stated}
        self._by_name: dict[str, list[Listing]] = defaultdict(list)
        for each in self.base.cards.values():
            for name in {fold(name) for name in (each.card.name, *each.card.aliases)}:
                self._by_name[name].append(each)

    def read(self) -> None:
        """A row without a faction is of the one above it, or of the worksheet's name."""
        above: dict[str, str | None] = {}
        for row in self.sheet.rows:
            if row.tab not in above:
                above[row.tab] = self.factions.find(row.tab, row) if row.tab else None
            if heading := self._heading(row):
                above[row.tab] = heading
            elif row.said("Faction"):
                above[row.tab] = self.factions.named_in(row)
                self._take(row, above[row.tab])
            elif row.kind == "card":
                self._take_card(row, above[row.tab])
            elif row.percents:
                self.factions.take_percents(above[row.tab], row)

    def _heading(self, row: SheetRow) -> str | None:
        """A faction's name alone in a row, over its cards."""
        said = row.labels_said
        if len(said) != 1 or row.percents or row.kind == "catalogue":
            return None
        name = row.name(said[0]) or ""
        return None if self.base.cards_named(name) else self.factions.find(name, row)

    def _take(self, row: SheetRow, faction_id: str | None) -> None:
        if faction_id is None:
            self._give_up(row)
        elif row.kind == "faction":
            self.factions.take_own_row(faction_id, row)
        else:
            self._take_card(row, faction_id)

    def _give_up(self, row: SheetRow) -> None:
        self.refused |= {fold(row.name(label) or "") for label in ("Class", ID)}

    def _take_card(self, row: SheetRow, faction_id: str | None) -> None:
        texts = self.sheet.texts_for(row, CARD, also=BESIDE_CARDS)
        try:
            old = self._known(row, faction_id)
            card = self._card(row, texts, old)
            faction_id = old.faction.id if old else faction_id
            if faction_id is None:
                raise FieldError([("Faction", "a new card needs its faction.")])
            card_id = old.id if old else self._new_id(row, faction_id, card)
            self._put(row, faction_id, card_id, card)
        except FieldError as error:
            self.sheet.refuse_all(row, error)
            self._give_up(row)

    def _known(self, row: SheetRow, faction_id: str | None) -> Listing | None:
        card_id, name = row.name(ID), row.name("Class")
        if card_id is None and name is None:
            raise FieldError([("Class", MISSING)])
        if card_id is not None:
            found = self.base.cards.get(card_id.lower())
            if found and row.said("Faction") and found.faction.id != faction_id:
                raise FieldError([(ID, f"this is the id of {found.label}.")])
            return found
        return self._named(name or "", faction_id, row)

    def _named(self, name: str, faction_id: str | None, row: SheetRow) -> Listing | None:
        """Unlike in a fleet, a name outranks an id: `Fury` must not reprice another Fury."""
        for spelling in dict.fromkeys((name, re.sub(r"(?i)[ -]class\b.*", "", name))):
            found = self._by_name.get(fold(spelling)) or self.base.cards_named(spelling)
            # With all its figures, `Otter Corvette` may well be a new card.
            if not found and not all(map(row.said, ("Designation", "Cost", "DR"))):
                found = self._by_title.get(fold(spelling), [])
            there = [each for each in found if each.faction.id == faction_id]
            found = there if there or row.said("Faction") else found
            if len({each.faction.id for each in found}) == 1:
                found = [each for each in found if fold(each.card.name) == fold(spelling)] or found
            if len(found) > 1:
                cause = str(AmbiguousNameError(name, [each.label for each in found]))
                raise FieldError([("Class", cause.replace("write the id", "give a Faction or Id"))])
            if found:
                return found[0]
        return None

    @cached_property
    def _by_title(self) -> dict[str, list[Listing]]:
        index = defaultdict(list)
        for each in self.base.cards.values():
            for title in _titles(each):
                index[title].append(each)
        return index

    def _card(self, row: SheetRow, texts: Texts, old: Listing | None) -> Card:
        if old and not row.said(ID):
            del texts["Class"]  # It may be an alias. With an id beside it, it is a new name.
        try:
            card = read_card(texts, old.card if old else None)
        except FieldError as error:
            raise self._explained(row, error, is_new=old is None) from None
        if undated(texts.get("Squadron", "")):
            was = f"the date {texts['Squadron']} was read as {card.squadron.label}"
            self.sheet.notes.append(f"In {row.place('Squadron')}, {was}.")
        return card if row.said("Figures") else self._vouched(card, old)

    def _explained(self, row: SheetRow, error: FieldError, *, is_new: bool) -> FieldError:
        """A misspelt class in a partial sheet is one fault, not a dozen missing figures."""
        missing = [label for label, cause in error.faults if cause == MISSING]
        if not (is_new and self.factions.is_partial and len(missing) > 3):
            return error
        label = ID if row.said(ID) else "Class"
        name = row.name(label) or ""
        guess = self.sheet.faults < _MOST_GUESSES
        cause = no_such_card(self.base, name) if guess else f"there is no card {quoted(name)}."
        others = [each for each in error.faults if each[1] != MISSING]
        return FieldError([(label, f"{cause} A new card needs all its figures."), *others])

    def _vouched(self, card: Card, old: Listing | None) -> Card:
        """Nothing counts as printed on the strength of figures that it no longer has."""
        if self.factions.printed:
            return edits.with_figures(self.base, card, Figures.PRINTED)
        was_printed = self.base.figures_of(card) is Figures.PRINTED
        is_unvouched = old is None or (was_printed and not edits.same_figures(card, old.card))
        if self.factions.is_partial and is_unvouched:
            return edits.with_figures(self.base, card, Figures.UNSTATED)
        return card

    def _new_id(self, row: SheetRow, faction_id: str, card: Card) -> str:
        key, stated = (faction_id, fold(card.name)), row.name(ID)
        if stated is None:
            card_id = self._new_ids.get(key) or edits.free_id(card.name, self._taken, faction_id)
        else:
            try:
                card_id = _IDS.validate_python(stated)
            except ValidationError as error:
                raise FieldError([(ID, cause) for _, cause in field_problems(error)]) from None
        self._taken.add(card_id)
        self._new_ids.setdefault(key, card_id)
        return card_id

    def _put(self, row: SheetRow, faction_id: str, card_id: str, card: Card) -> None:
        first = self._rows.setdefault(card_id, row)
        if first is not row and self.by_faction[faction_id].get(card_id) != card:
            same = f"{first.place()} is the same card ({card_id}) with other figures"
            advice = "for a card of its own, give this row a new Id and all its figures"
            raise FieldError([(ID if row.said(ID) else "Class", f"{same}; {advice}.")])
        self.by_faction[faction_id][card_id] = card
        self.factions.take_beside_card(faction_id, card_id, card, row)


def _titles(listing: Listing) -> set[str]:
    """`Terran Razorthorn`, `Razorthorn Battleship` and the like, folded."""
    _, faction, card = listing
    parts = (
        ("", faction.id, faction.name),
        (card.name, *card.aliases),
        ("", card.designation.replace("-", " "), card.type_label),
    )
    return {fold(" ".join(each)) for each in product(*parts)}
