"""Searching and filtering a `search` menu, such as the ships on offer."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from fleetforge.app.editor import ListEditor
from fleetforge.core.catalogue import Catalogue
from fleetforge.core.menus import Choice, Edit
from fleetforge.errors import InputError
from fleetforge.files.words import fold

OwnedAndUsed = Mapping[str, tuple[int, int]]
"""For a card's id, the miniatures owned and those used."""

_LEADING_COUNT = re.compile(r"([1-9]\d?) ?x?(?: |$)")  # `3 `, `3x `.
_PRICE_BOUND = re.compile(r"< ?(\d{0,6})\d*")  # `<90`, or `<` while it is being typed.
_WORD = re.compile(r"tier \d\b|\S+")  # `heavy`; and `tier 2`, whose digit alone would fit anything.


class ShipFilter(StrEnum):
    FACTION = "Faction"
    FITS = "Fits"
    OWNED = "Owned"
    ALL = "All"


class Search(NamedTuple):
    """`3 heavy cloak <90`: three models, of a card with those words, costing under 90."""

    models: int | None
    words: tuple[str, ...]
    under: int | None

    @classmethod
    def of(cls, typed: str) -> "Search":
        text = fold(typed)
        count, under = _LEADING_COUNT.match(text), _PRICE_BOUND.search(text)
        words = _WORD.findall(_PRICE_BOUND.sub(" ", text[count.end() if count else 0 :]))
        return cls(
            int(count[1]) if count else None,
            tuple(words),
            int(under[1]) if under and under[1] else None,
        )

    def finds(self, choice: Choice, catalogue: Catalogue) -> bool:
        """Whether it is cheap enough, and each word or its singular is part of what it says."""
        if self.under is not None and (choice.cost or 0) >= self.under:
            return False
        if not self.words:
            return True
        said = (*_names(choice, catalogue), choice.remark, choice.heading, choice.keywords)
        text = fold(" ".join(said))
        return all(word.removesuffix("s") in text for word in self.words)

    def alias(self, choice: Choice, catalogue: Catalogue) -> str | None:
        """The other name that a card was found by, if its own is not what was typed."""
        wanted = " ".join(self.words)

        def likeness(name: str) -> tuple[bool, int]:
            return fold(name) == wanted, sum(x.removesuffix("s") in fold(name) for x in self.words)

        found = max(_names(choice, catalogue), key=likeness)
        return None if found == choice.label else found

    def best(self, found: Sequence[Choice], catalogue: Catalogue) -> Choice | None:
        """The likeliest meant: a whole name, a name's start, a kind, then a part of a name."""
        wanted = " ".join(self.words)

        def rank(choice: Choice) -> int:
            names = [fold(each) for each in _names(choice, catalogue)]
            starts = any(each.startswith(wanted) for each in names)
            within = any(wanted in each for each in names)
            is_kind = wanted.removesuffix("s") in fold(choice.remark).split(", ")
            return (wanted == names[0], wanted in names, starts, is_kind, within, True).index(True)

        return min(found if wanted else found[:1], key=rank, default=None)


def _names(choice: Choice, catalogue: Catalogue) -> tuple[str, ...]:
    card = catalogue.index.get(choice.card or "")
    return choice.label, *(card.aliases if card else ()), *choice.members


def addition(editor: ListEditor, choice: Choice, search: Search | None = None) -> Edit:
    """The edit that adds a choice beside the selection, as the search counts and names it."""
    models = search.models if search else None
    alias = search.alias(choice, editor.catalogue) if search else None
    return choice.edit.but(number=models or 0, near=editor.cursor, text=alias or choice.edit.text)


def offered(
    editor: ListEditor,
    choices: Sequence[Choice],
    search: Search,
    shelf: ShipFilter = ShipFilter.FACTION,
    owned: OwnedAndUsed | None = None,
) -> list[Choice]:
    """The choices that a search and a filter leave, in the menu's order."""
    found = [each for each in choices if search.finds(each, editor.catalogue)]
    if shelf is ShipFilter.OWNED:
        return [each for each in found if (owned or {}).get(each.card or "", (0, 0))[0]]
    if shelf is not ShipFilter.ALL:
        # A search that finds nothing at home looks further afield.
        found = [each for each in found if not each.is_foreign] or (found if search.words else [])
    if shelf is ShipFilter.FITS:
        return [each for each in found if not editor.refusal(addition(editor, each, search))]
    return found


def owned_and_used(editor: ListEditor) -> OwnedAndUsed:
    """What the collection has of each card. Nothing if it is damaged: its own screen says so."""
    path = editor.workspace.collection_file
    try:
        if not path.exists():
            return {}
        from fleetforge.app.collection import holdings, own_collection

        collection = own_collection(path)
        has_any = collection.lines_of(editor.catalogue)
        held = holdings(collection, editor.catalogue, editor.report) if has_any else {}
    except (InputError, OSError):
        return {}
    return {card_id: (each.owned, each.used) for card_id, each in held.items()}
