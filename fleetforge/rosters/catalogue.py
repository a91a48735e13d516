"""A roster game's catalogue: compiled JSON that is read as it is needed, TOML, or both.

`game.json` holds what is true of the whole game, and the digest of every other compiled file. So it
alone settles their fingerprint, and a file that was changed is refused when it is read.
"""

import hashlib
import json
import shutil
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from pydantic import TypeAdapter

from fleetforge.core.catalogue import (
    INFO_FILE,
    Catalogue,
    CatalogueInfo,
    IndexEntry,
    digest,
    is_card_file,
)
from fleetforge.core.figures import WORDS
from fleetforge.core.library import is_data_file
from fleetforge.errors import InputError
from fleetforge.files.atomic import staged_folder, write_atomic
from fleetforge.files.text import as_path
from fleetforge.files.words import did_you_mean, fold, listed
from fleetforge.files.writing import to_data, to_toml
from fleetforge.rosters.data import CONTENTS, SHEETS_FILE, FactionData, GameData, GameMode, joined
from fleetforge.rosters.indexing import CardPlace, offered, placed_cards
from fleetforge.rosters.offerings import FactionView, Offering
from fleetforge.rosters.stored import from_data, to_text

if TYPE_CHECKING:
    from fleetforge.rosters.tracking_table import TrackingTable
    from fleetforge.rosters.written import FiledCard

T = TypeVar("T")

GAME_FILE = "game.json"
CARDS_FILE = "cards.json"


@dataclass(frozen=True, slots=True)
class CardsFile:
    """`cards.json`."""

    cards: tuple[CardPlace, ...] = ()


@dataclass(frozen=True, slots=True)
class GameFile:
    """`game.json`."""

    format: int
    game: GameData
    factions: tuple[FactionData, ...] = ()  # Without their entries.
    digests: dict[str, str] = field(default_factory=dict)


class RosterCatalogue(Catalogue):
    def __init__(
        self, info: CatalogueInfo, texts: Mapping[str, str], place: str, folder: Path | None = None
    ) -> None:
        super().__init__(info, folder)
        self._texts, self._place = texts, str(folder or place)
        self._factions: dict[str, FactionData] = {}
        self._views: dict[str, FactionView] = {}
        self._compiled = self._read_game() if GAME_FILE in texts else None
        self._written: dict[str, FactionData] = {}
        self._written_digest = ""
        self.tracking: TrackingTable | None = None  # As its `game.toml` gives it.
        self.written_cards: Mapping[str, FiledCard] = {}
        game = self._compiled.game if self._compiled else GameData(info.name)
        self.heads = {each.id: each for each in self._compiled.factions} if self._compiled else {}
        """Each faction's names and ids, libraries included. `faction` gives its entries."""
        if names := [each for each in texts if is_card_file(each) and each.lower() != INFO_FILE]:
            from fleetforge.rosters.written import read_written

            files = {f"{self._place}/{each}": texts[each] for each in names}
            written = read_written(files, game, is_compiled=self._compiled is not None)
            game, self._written, self._written_digest, self.written_cards, self.tracking = written
            self.heads |= {k: each for k, each in self._written.items() if k not in self.heads}
        elif self._compiled is None:
            raise InputError(f"{self._place}: holds no cards: neither game.toml nor {GAME_FILE}.")
        if SHEETS_FILE in texts:
            game.basis = f"{game.basis or WORDS[info.figures]}, with cards from a sheet"
        self.game: GameData = game
        self._copies: list[CardPlace] = []
        if SHEETS_FILE in texts and self._compiled:
            self._add_copies(f"{self._place}/{SHEETS_FILE}")

    @classmethod
    def of(
        cls,
        info: CatalogueInfo,
        game: GameData,
        factions: Sequence[FactionData],
        cards: Iterable[CardPlace] = (),
    ) -> Self:
        """A catalogue of compiled data."""
        texts = {_file_of(each.id): to_text(each) for each in factions}
        texts[CARDS_FILE] = to_text(CardsFile(tuple(cards)))
        bare: dict[str, Any] = dict.fromkeys(CONTENTS, ())
        heads = tuple(replace(each, **bare) for each in factions)
        digests = {name: _digest_of(text) for name, text in texts.items()}
        texts[GAME_FILE] = to_text(GameFile(1, game, heads, digests))
        return cls(info, texts, info.name)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, RosterCatalogue):
            return NotImplemented
        return (self.info, self.fingerprint) == (other.info, other.fingerprint)

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    @cached_property
    def fingerprint(self) -> str:
        compiled = _digest_of(self._texts[GAME_FILE]) if self._compiled else ""
        return digest([self.info.system, self.info.figures, compiled, self._written_digest])[:16]

    @cached_property
    def faction_names(self) -> Mapping[str, str]:
        return {key: each.name for key, each in self.heads.items() if not each.is_library}

    @cached_property
    def cards(self) -> Mapping[str, CardPlace]:
        found = self._read(CARDS_FILE, CardsFile).cards if self._compiled else ()
        cards = {each.id: each for each in (*found, *self._copies)}
        if self.written_cards:
            views = [self.view(each) for each in self.faction_names] or [self.view(None)]
            cards |= {e.id: e for e in placed_cards(views) if e.id not in cards}
        return cards

    @cached_property
    def index(self) -> Mapping[str, IndexEntry]:
        names = self.faction_names
        return {
            key: IndexEntry(
                key, e.name, e.kind, names.get(e.faction, ""), e.cost, e.aliases, e.is_model
            )
            for key, e in self.cards.items()
        }

    @property
    def figures(self) -> str:
        return self.game.basis or WORDS[self.info.figures]

    @property
    def is_from_battlescribe(self) -> bool:
        return bool(self.game.common.source_id)

    def offering_of(self, card_id: str) -> Offering:
        """One place where a card of the index is offered."""
        faction, *keys = self.cards[card_id].route
        offering = self.view(faction).main_forces[0]
        for key in keys:
            offering = offering.find(key) or offering
        return offering

    def mode(self, name: str | None) -> GameMode | None:
        """A game type by its id or name; the usual one for none. A game without any heeds none."""
        modes = self.game.modes
        if not modes or name is None:
            return next(iter(modes), None)
        for each in modes:
            if fold(name).replace("-", " ") in (fold(each.name), each.id.replace("-", " ")):
                return each
        ids = [each.id for each in modes]
        hint = did_you_mean(name, ids, 1) or f" It has {listed(ids)}."
        raise InputError(f'"{name}" is no game type of {self.game.name}.{hint}')

    def faction_id(self, name: str) -> str | None:
        """The id of the faction with this id, name or alias, or with this id in BattleScribe."""
        if name in self.heads:
            return name
        key = fold(name)
        for each in self.heads.values():
            names = (each.id, each.name, each.source_id, each.source_name, *each.aliases)
            if key in map(fold, filter(None, names)):
                return each.id
        return None

    def faction(self, faction_id: str) -> FactionData:
        """A faction's entries, as compiled and as written."""
        if faction_id not in self._factions:
            data = written = self._written.get(faction_id)
            if self._compiled and _file_of(faction_id) in self._compiled.digests:
                data = self._read(_file_of(faction_id), FactionData)
                data = joined(data, written) if written else data
            self._factions[faction_id] = data or self.heads[faction_id]
        return self._factions[faction_id]

    def view(self, faction: str | None) -> FactionView:
        """What a force of a faction sees. An unknown faction sees what all have in common."""
        only = next(iter(self.faction_names)) if len(self.faction_names) == 1 else ""
        key = (self.faction_id(faction) or "") if faction else only
        if key not in self._views:
            self._views[key] = view_of(key, self.game, _Factions(self))
        return self._views[key]

    def verify(self) -> None:
        """Reads and checks every compiled file. Raises InputError for one that is damaged."""
        if self._compiled:
            self._read(GAME_FILE, GameFile, is_strict=True)
            self._read(CARDS_FILE, CardsFile, is_strict=True)
            for each in self._compiled.factions:
                self._read(_file_of(each.id), FactionData, is_strict=True)

    def texts(self) -> dict[str, str]:
        compiled = (GAME_FILE, *self._compiled.digests) if self._compiled else ()
        names = [e for e in self._texts if is_card_file(e) and e.lower() != INFO_FILE]
        own = {name: self._text(name) for name in (*compiled, *names)}
        return {INFO_FILE: to_toml(to_data(self.info))} | own

    def write(self, folder: Path) -> None:
        texts = self.texts()
        with staged_folder(folder) as draft:
            if folder.exists():
                shutil.copytree(folder, draft, symlinks=True, dirs_exist_ok=True)
                for each in draft.iterdir():
                    if is_data_file(each.name) and each.is_file():
                        each.unlink()
            for name, text in texts.items():
                write_atomic(draft / as_path(name), text)

    def with_info(self, info: CatalogueInfo, folder: Path | None = None) -> Self:
        return type(self)(info, self._texts, self._place, folder or self.folder)

    def with_texts(self, texts: Mapping[str, str]) -> Self:
        """The catalogue with TOML files added or replaced. It is not saved."""
        return type(self)(self.info, self.texts() | dict(texts), self._place)

    def _add_copies(self, place: str) -> None:
        from fleetforge.files.documents import parse, validated
        from fleetforge.rosters.card_copies import add_copy
        from fleetforge.rosters.written_forms import WrittenFromSheets

        stated = validated(WrittenFromSheets, parse(self._texts[SHEETS_FILE], "toml", place), place)
        cards = {each.id: each for each in self._read(CARDS_FILE, CardsFile).cards}
        for key, copy in stated.copies.items():
            if (old := cards.get(copy.like)) is None or key in cards:
                cause = "its id is taken" if old else f'there is no card "{copy.like}"'
                raise InputError(f"{place}: copies.{key}: {cause}.")
            for each in [e for e in offered(self.view(old.route[0])) if e.card == old.id]:
                add_copy(each, old.name, key, copy)
            self._views.clear()
            new = [e for e in placed_cards([self.view(old.route[0])]) if e.id == key]
            self._copies += (replace(each, faction=old.faction) for each in new)
        self._written_digest = digest([self._written_digest, to_data(stated).get("copies")])

    def _read_game(self) -> GameFile:
        with suppress(ValueError, TypeError, KeyError, RecursionError):
            if json.loads(self._texts[GAME_FILE])["format"] > 1:
                raise InputError(
                    f"{self._place}/{GAME_FILE}: was written by a newer fleetforge. "
                    "Upgrade fleetforge to open it."
                )
        return self._read(GAME_FILE, GameFile)

    def _text(self, name: str) -> str:
        if name not in self._texts:
            raise self._damaged(name, "is missing")
        text = self._texts[name]
        stated = self._compiled.digests.get(name) if name != GAME_FILE and self._compiled else None
        if stated and stated != _digest_of(text):
            raise self._damaged(name, "its figures were changed after it was imported")
        return text

    def _read(self, name: str, kind: type[T], *, is_strict: bool = False) -> T:
        text = self._text(name)
        try:
            if is_strict:
                TypeAdapter(kind).validate_json(text, strict=True)
            return from_data(kind, json.loads(text))
        except (ValueError, TypeError, AttributeError, RecursionError):
            raise self._damaged(name, "is damaged") from None

    def _damaged(self, name: str, cause: str) -> InputError:
        return InputError(f"{self._place}/{name}: {cause}. Import the catalogue again.")


class _Factions(dict[str, FactionData]):
    """A catalogue's factions, each read when it is looked up."""

    def __init__(self, catalogue: RosterCatalogue) -> None:
        self._catalogue = catalogue

    def __missing__(self, key: str) -> FactionData:
        return self._catalogue.faction(key) if key in self._catalogue.heads else FactionData(key)


def view_of(key: str, game: GameData, factions: Mapping[str, FactionData]) -> FactionView:
    """What a faction sees, following its imports and theirs."""
    if not key:
        return FactionView(game.common, (), set())
    seen, rooted = [key], [key]
    for each in seen:
        seen += [other for other in factions[each].imports if other not in seen]
    for each in rooted:
        rooted += [other for other in factions[each].root_imports if other not in rooted]
    others = [factions[each] for each in seen[1:]]
    return FactionView(factions[key], (*others, game.common), set(rooted))


def _file_of(faction_id: str) -> str:
    # Plain letters, so that the name is the same on every system.
    name = faction_id if faction_id.isascii() else _digest_of(faction_id)[:12]
    return f"faction-{name}.json"


def _digest_of(text: str) -> str:
    # Reading a file composes its accents, and an editor may change how it ends.
    return hashlib.sha256(unicodedata.normalize("NFC", text.strip()).encode()).hexdigest()
