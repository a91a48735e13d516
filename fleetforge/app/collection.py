"""The miniatures that a player owns, and what a list asks of them."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import Field, model_validator

from fleetforge.core.catalogue import AmbiguousNameError, Catalogue, IndexEntry
from fleetforge.core.outline import OutlineRow, walk
from fleetforge.core.registry import DEFAULT_SYSTEM, SystemId
from fleetforge.core.report import Report
from fleetforge.core.system import system_of
from fleetforge.errors import InputError
from fleetforge.files import limits, places, wrong_kind
from fleetforge.files.atomic import keep_backup, write_atomic
from fleetforge.files.documents import read_table, toml_comments, validated
from fleetforge.files.locks import updating
from fleetforge.files.record import Name, Record, Versioned
from fleetforge.files.text import read_text
from fleetforge.files.words import counted, suggestion
from fleetforge.files.writing import to_data, to_json, to_toml

MOST_OWNED = limits.MODELS_IN_FLEET


class Miniatures(Record):
    card: Name
    count: Annotated[int, Field(strict=True, ge=0, le=MOST_OWNED)] = 1
    system: Annotated[SystemId | None, Field(description="Its game, if not the file's.")] = None

    @classmethod
    def _expanded(cls, shorthand: Any) -> Any:
        return {"card": shorthand} if isinstance(shorthand, str) else shorthand


class Collection(Versioned):
    """It names no catalogue: the same miniatures serve whichever cards are played."""

    system: SystemId = DEFAULT_SYSTEM
    models: tuple[Miniatures, ...] = ()

    @model_validator(mode="after")
    def _of_a_likely_size(self) -> "Collection":
        if len(self.models) > limits.CARDS_IN_CATALOGUE:
            raise ValueError(f"models: over {limits.CARDS_IN_CATALOGUE:,} lines")
        return self

    def lines_of(self, catalogue: Catalogue) -> list[Miniatures]:
        """The lines of this catalogue's game."""
        return [line for line in self.models if self._is_of(line, catalogue)]

    def owned(self, catalogue: Catalogue) -> Counter[str]:
        """Models by card id. Lines that mean the same card add up."""
        owned: Counter[str] = Counter()
        for line in self.lines_of(catalogue):
            if card_id := _card_id(line, catalogue):
                owned[card_id] += line.count
        return owned

    def strangers(self, catalogue: Catalogue) -> list[Miniatures]:
        """The game's lines that mean no one card of this catalogue. They are kept all the same."""
        return [line for line in self.lines_of(catalogue) if _card_id(line, catalogue) is None]

    def with_count(self, card_id: str, count: int, catalogue: Catalogue) -> "Collection":
        """The card's first line takes the count, and keeps its notes and place."""
        count = max(0, min(count, MOST_OWNED))
        lines = []
        for line in self.models:
            if not self._is_of(line, catalogue) or _card_id(line, catalogue) != card_id:
                lines.append(line)
                continue
            if count or line.notes or line.model_extra:
                lines.append(line.but(count=count))
            count = 0
        system = None if catalogue.info.system == self.system else catalogue.info.system
        added = [Miniatures(card=card_id, count=count, system=system)] if count else []
        return self.but(models=(*lines, *added))

    def _is_of(self, line: Miniatures, catalogue: Catalogue) -> bool:
        return (line.system or self.system) == catalogue.info.system


def _card_id(line: Miniatures, catalogue: Catalogue) -> str | None:
    if line.card in catalogue.index:
        return line.card
    found = catalogue.indexed_as(line.card)
    return found[0].id if len(found) == 1 else None


def valid_count(typed: str) -> int:
    if not (typed.strip().isdecimal() and len(typed) < 10 and int(typed) <= MOST_OWNED):
        raise ValueError(f"the count must be a whole number from 0 to {MOST_OWNED:,}")
    return int(typed)


def card_named(name: str, catalogue: Catalogue) -> IndexEntry:
    """The one card that an id, a name or an alias means. Raises InputError."""
    found = catalogue.indexed_as(name)
    if len(found) > 1:
        raise AmbiguousNameError(name, [each.label for each in found])
    if not found:
        hint = suggestion(catalogue.closest_cards(name))
        raise InputError(f'"{name}" is not a card of {catalogue.label}.{hint}')
    return found[0]


def own_path() -> Path:
    return places.home() / "collection.toml"


def read_collection(path: Path) -> Collection:
    data = read_table(path, limits.FLEET_BYTES)
    with wrong_kind.expecting(wrong_kind.COLLECTION, data, str(path)):
        return validated(Collection, data, str(path))


def own_collection(path: Path | None = None) -> Collection:
    """The user's collection, which is empty until its file is first written."""
    path = path or own_path()
    return read_collection(path) if os.path.exists(path) else Collection()  # noqa: PTH110 (never raises)


def save_collection(collection: Collection, path: Path | None = None) -> Path | None:
    """Returns the backup, if the file had comments that this save drops."""
    path = path or own_path()
    written = to_json if path.suffix.lower() == ".json" else to_toml
    # A read-only file is about to be refused, and needs no backup.
    is_kept = written is to_toml and os.access(path, os.W_OK) and toml_comments(read_text(path))
    backup = keep_backup(path) if is_kept else None
    write_atomic(path, written(to_data(collection)))
    return backup


def record_counts(
    counts: Iterable[tuple[str, int]], catalogue: Catalogue, path: Path | None = None
) -> tuple[Collection, Path | None]:
    """Sets counts by card id in the file as it now is. Gives the collection, and any backup."""
    path = path or own_path()
    with updating(path):
        collection = own_collection(path)
        for card_id, count in counts:
            collection = collection.with_count(card_id, count, catalogue)
        return collection, save_collection(collection, path)


class Holding(NamedTuple):
    card: IndexEntry
    owned: int
    used: int

    @property
    def missing(self) -> int:
        return max(0, self.used - self.owned)


def holdings(
    collection: Collection, catalogue: Catalogue, report: Report | None = None
) -> dict[str, Holding]:
    """Owned against used for every card that is either, in the catalogue's order.

    A card that is no miniature, such as an upgrade, counts only if the collection has some.
    """
    owned = collection.owned(catalogue)
    used: Counter[str | None] = Counter()
    for row in walk(report.outline if report else ()):
        if not _only_groups_models(row, catalogue):
            used[row.card] += row.count
    return {
        card.id: Holding(card, owned[card.id], used[card.id])
        for card in catalogue.index.values()
        if owned[card.id] or (used[card.id] and card.is_model)
    }


def _only_groups_models(row: OutlineRow, catalogue: Catalogue) -> bool:
    """Whether a row's card is a unit that other models make up, and so is no miniature itself."""
    if not row.card or not any(x.card and catalogue.index[x.card].is_model for x in row.rows):
        return False
    return not system_of(catalogue.info.system).card(catalogue, row.card).stats


def shopping_list(collection: Collection, report: Report) -> list[Holding]:
    return [x for x in holdings(collection, report.catalogue, report).values() if x.missing]


def shopping_summary(collection: Collection, report: Report) -> str:
    wanted = shopping_list(collection, report)
    if not wanted:
        has_unknown = any(row.is_unknown for row in walk(report.outline))
        aside = " Unknown cards are not counted." if has_unknown else ""
        return f"Nothing to buy for this list.{aside}"
    noun = "model" if all(each.card.is_model for each in wanted) else "item"
    total = counted(sum(each.missing for each in wanted), noun)
    return f"To buy, {total}: {', '.join(f'{e.missing} x {e.card.name}' for e in wanted)}."
