"""The miniatures that a player owns, and what a list asks of them."""

import os
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import Field, model_validator

from fleetforge.errors import InputError
from fleetforge.files import limits, places, wrong_kind
from fleetforge.files.atomic import keep_backup, write_atomic
from fleetforge.files.documents import read_table, toml_comments, validated
from fleetforge.files.record import Name, Record, Versioned
from fleetforge.files.text import read_text
from fleetforge.files.words import counted, suggestion
from fleetforge.files.writing import to_data, to_json, to_toml
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, Listing
from fleetforge.systems.firestorm15.fleet.pricing import PricedFleet
from fleetforge.systems.firestorm15.ids import FIRESTORM_15, Firestorm15Id

MOST_OWNED = limits.MODELS_IN_FLEET


class Miniatures(Record):
    card: Name
    count: Annotated[int, Field(strict=True, ge=0, le=MOST_OWNED)] = 1

    @classmethod
    def _expanded(cls, shorthand: Any) -> Any:
        return {"card": shorthand} if isinstance(shorthand, str) else shorthand


class Collection(Versioned):
    """It names no catalogue: the same miniatures serve whichever cards are played."""

    system: Firestorm15Id = FIRESTORM_15
    models: tuple[Miniatures, ...] = ()

    @model_validator(mode="after")
    def _of_a_likely_size(self) -> "Collection":
        if len(self.models) > limits.CARDS_IN_CATALOGUE:
            raise ValueError(f"models: over {limits.CARDS_IN_CATALOGUE:,} lines")
        return self

    def owned(self, catalogue: FleetCatalogue) -> Counter[str]:
        """Models by card id. Lines that mean the same card add up."""
        owned: Counter[str] = Counter()
        for line in self.models:
            if card_id := _card_id(line, catalogue):
                owned[card_id] += line.count
        return owned

    def strangers(self, catalogue: FleetCatalogue) -> list[Miniatures]:
        """The lines that mean no one card of this catalogue. They are kept all the same."""
        return [line for line in self.models if _card_id(line, catalogue) is None]

    def with_count(self, listing: Listing, count: int, catalogue: FleetCatalogue) -> "Collection":
        """The card's first line takes the count, and keeps its notes and place."""
        count = max(0, min(count, MOST_OWNED))
        lines = []
        for line in self.models:
            if _card_id(line, catalogue) != listing.id:
                lines.append(line)
                continue
            if count or line.notes or line.model_extra:
                lines.append(line.but(count=count))
            count = 0
        added = [Miniatures(card=listing.id, count=count)] if count else []
        return self.but(models=(*lines, *added))


def _card_id(line: Miniatures, catalogue: FleetCatalogue) -> str | None:
    found = catalogue.cards_named(line.card)
    return found[0].id if len(found) == 1 else None


def valid_count(typed: str) -> int:
    if not (typed.strip().isdecimal() and len(typed) < 10 and int(typed) <= MOST_OWNED):
        raise ValueError(f"the count must be a whole number from 0 to {MOST_OWNED:,}")
    return int(typed)


def card_named(name: str, catalogue: FleetCatalogue) -> Listing:
    listing = catalogue.find_card(name)
    if listing is None:
        near = catalogue.closest_cards(name)
        hint = suggestion(near)
        raise InputError(f'"{name}" is not a card of {catalogue.label}.{hint}')
    return listing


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


class Holding(NamedTuple):
    listing: Listing
    owned: int
    used: int

    @property
    def missing(self) -> int:
        return max(0, self.used - self.owned)


def holdings(collection: Collection, priced: PricedFleet) -> dict[str, Holding]:
    """Owned against used for every card that is either, in the catalogue's order."""
    owned = collection.owned(priced.catalogue)
    used: Counter[str] = Counter()
    for entry in priced.known:
        used[entry.listing.id] += entry.count
    return {
        card_id: Holding(listing, owned[card_id], used[card_id])
        for card_id, listing in priced.catalogue.cards.items()
        if owned[card_id] or used[card_id]
    }


def shopping_list(collection: Collection, priced: PricedFleet) -> list[Holding]:
    return [each for each in holdings(collection, priced).values() if each.missing]


def shopping_summary(collection: Collection, priced: PricedFleet) -> str:
    wanted = shopping_list(collection, priced)
    if not wanted:
        aside = "" if priced.is_fully_known else " Unknown cards are not counted."
        return f"Nothing to buy for this list.{aside}"
    total = counted(sum(each.missing for each in wanted), "model")
    return f"To buy, {total}: {', '.join(f'{e.missing} x {e.listing.card.name}' for e in wanted)}."
