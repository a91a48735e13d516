"""The catalogues on this machine: the bundled one, those that the user installed, the default."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fleetforge.core.catalogue import (
    INFO_FILE,
    Catalogue,
    CatalogueInfo,
    CatalogueRef,
    digest,
    is_catalogue,
)
from fleetforge.core.registry import DEFAULT_SYSTEM, REGISTRY
from fleetforge.core.system import C, system_of
from fleetforge.errors import FleetforgeError, InputError, SaveError
from fleetforge.files import places
from fleetforge.files.atomic import keep_backup, restore_interrupted, write_atomic
from fleetforge.files.documents import parse, read_record, validated
from fleetforge.files.locks import updating
from fleetforge.files.record import Name, Versioned
from fleetforge.files.text import as_meant, as_path, cause_of, file_stem, read_text
from fleetforge.files.words import did_you_mean, fold, listed
from fleetforge.files.writing import to_data, to_toml


class Settings(Versioned):
    default_catalogue: Name | None = None


class Installed(NamedTuple):
    info: CatalogueInfo
    folder: Path

    @property
    def is_bundled(self) -> bool:
        return self.folder in _bundled_folders()

    @property
    def spec(self) -> str:
        """What `--cards` takes to mean exactly this one."""
        return f"{self.info.name}@{self.info.version}"


class Library:
    """Loads each catalogue once. Make a new Library to see changes on disk."""

    def __init__(self, home: Path | None = None) -> None:
        self.home = home = home or places.home()
        self._catalogues, self._settings_file = home / "catalogues", home / "settings.toml"
        self._loaded: dict[Path, Catalogue] = {}
        self._installed: list[Installed] | None = None

    def installed(self) -> list[Installed]:
        """Bundled first; versions of one name from newest to oldest.

        The small games' own cards are left out: they are found by their name or their game.
        """
        if self._installed is None:
            restore_interrupted(self._catalogues)
            own = places.found_in(self._catalogues, f"[!.]*/{INFO_FILE}")
            found = [each for path in own if (each := _described(path.parent))]
            found.sort(key=lambda each: _version_key(each.info.version), reverse=True)
            found.sort(key=lambda each: fold(each.info.name))
            bundled = _described(places.bundled("stat_cards"))
            self._installed = [bundled, *found] if bundled else found
        return self._installed

    def has(self, spec: str) -> bool:
        """Whether `NAME` or `NAME@VERSION` is installed."""
        return bool(self._matching(spec))

    def load(self, folder: Path) -> Catalogue:
        if folder not in self._loaded:
            self._loaded[folder] = open_folder(folder)
        return self._loaded[folder]

    def open(self, cards: str | Path | None = None) -> Catalogue:
        """A folder, an installed `NAME` or `NAME@VERSION`, or else the default."""
        if cards is None:
            return self.default()
        path = Path(as_path(str(cards)))
        if path in self._loaded:
            return self._loaded[path]
        restore_interrupted(path.parent, path.name)
        if is_catalogue(path) or isinstance(cards, Path):
            return self.load(path)
        if path.name.lower() == INFO_FILE and is_catalogue(path.parent):
            return self.load(path.parent)
        if found := self._matching(cards):
            return self.load(found[0].folder)
        if cards.lower() in (game.source for game in REGISTRY.values() if game.source):
            raise InputError(
                f'"{cards}" is not installed yet. Run `fleetforge cards import {cards}` first.'
            )
        hint = did_you_mean(cards, (key for key, game in REGISTRY.items() if game.cards), 1)
        raise InputError(
            f'"{cards}" is neither a folder with a {INFO_FILE} nor an installed catalogue. '
            f"{self._what_is_installed()}{hint}"
        )

    def named_by(self, ref: CatalogueRef, *, exactly: bool = False) -> Catalogue:
        """The catalogue that a file names; unless `exactly`, another version of it will do."""
        same_name = self.of_name(ref.name)
        found = [each for each in same_name if ref.version in (None, each.info.version)]
        if ref.fingerprint:
            pinned = [
                e for e in found if self.load(e.folder).fingerprint == ref.fingerprint.lower()
            ]
            found = pinned or found
        if found or (same_name and not exactly):
            return self.load((found or same_name)[0].folder)
        raise InputError(
            f'the catalogue "{ref.label}" is not installed. {self._what_is_installed()} '
            "Install it with `fleetforge cards import`, or choose one with --cards."
        )

    def of_system(self, system: str) -> list[Installed]:
        """A game's catalogues: the user's, and then the one that a small game comes with."""
        found = [each for each in self.installed() if each.info.system == system]
        return found + _bundled_with(system)

    def of_name(self, name: str) -> list[Installed]:
        """Every version of a catalogue, the newest first."""
        found = [each for each in self.installed() if fold(each.info.name) == fold(name)]
        return found or _bundled_with(fold(name))

    def default_system(self) -> str:
        """The game of the user's default catalogue. A default that is broken is not said here."""
        with suppress(InputError):
            if self._settings().default_catalogue:
                return self._chosen_default().info.system
        return DEFAULT_SYSTEM

    def default(self, system: str | None = None) -> Catalogue:
        """The user's default; or, for another game than that one's, its first catalogue here."""
        if system is None or system == self.default_system():
            return self._chosen_default()
        if found := self.of_system(system):
            return self.load(found[0].folder)
        game = REGISTRY[system]
        source = game.source or "SOURCE"
        raise InputError(
            f"no catalogue of {game.name} is installed. Install one with "
            f"`fleetforge cards import {source}`, or choose one with --cards."
        )

    def _chosen_default(self) -> Catalogue:
        try:
            chosen = self._settings().default_catalogue
        except InputError as error:
            advice = "To start that file afresh: `fleetforge cards default house`."
            raise InputError(*error.problems, advice) from None
        if chosen is None:
            return self.load(places.bundled("stat_cards"))
        try:
            return self.open(chosen)
        except InputError as error:
            advice = "That is your default catalogue; change it with `fleetforge cards default`."
            raise InputError(*error.problems, advice) from None

    def set_default(self, cards: str) -> Catalogue:
        catalogue = self.open(cards)
        assert catalogue.folder is not None
        is_installed = any(each.folder == catalogue.folder for each in self._matching(cards))
        chosen = cards if is_installed else str(catalogue.folder.resolve())
        with updating(self._settings_file):
            settings = self._settings_to_change().but(default_catalogue=as_meant(chosen))
            write_atomic(self._settings_file, to_toml(to_data(settings)))
        return catalogue

    def install(self, catalogue: C, *, replace: bool = False) -> C:
        """Installs a catalogue beside its other versions."""
        same = self._matching(f"{catalogue.info.name}@{catalogue.info.version}")
        if same and same[0].is_bundled and self.load(same[0].folder) == catalogue:
            return catalogue.with_info(catalogue.info, same[0].folder)
        if any(each.is_bundled for each in self._matching(catalogue.info.name)):
            raise SaveError(f'"{catalogue.info.name}" is the bundled catalogue; use another name.')
        if same and not replace and self.load(same[0].folder) != catalogue:
            raise SaveError(
                f'"{catalogue.label}" is already installed with other contents; '
                "give this one another name or version, or overwrite it with --yes."
            )
        folder = same[0].folder if same else self._free_folder(catalogue)
        self._installed = None
        self._loaded[folder] = saved = save_catalogue(catalogue, folder)
        return saved

    def _matching(self, spec: str) -> list[Installed]:
        spec = as_meant(spec)
        versions = self.of_name(spec.rpartition("@")[0]) if "@" in spec else []
        return self.of_name(spec) or [each for each in versions if fold(each.spec) == fold(spec)]

    def _free_folder(self, catalogue: Catalogue) -> Path:
        folder = (
            self._catalogues
            / f"{file_stem(catalogue.info.name)}-{file_stem(catalogue.info.version)}"
        )
        return (
            folder.with_name(f"{folder.name}-{digest(catalogue.label)[:6]}")
            if folder.exists()
            else folder
        )

    def _settings(self) -> Settings:
        path = self._settings_file
        return read_record(path, Settings) if os.path.exists(path) else Settings()  # noqa: PTH110

    def _settings_to_change(self) -> Settings:
        try:
            return self._settings()
        except InputError:
            keep_backup(self._settings_file)
            return Settings()

    def _what_is_installed(self) -> str:
        return f"Installed: {listed(each.spec for each in self.installed()) or 'none'}."


class FolderTexts(Mapping[str, str]):
    """The files of a catalogue's folder, each read when it is looked up."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            self._names = sorted(filter(is_data_file, os.listdir(folder)))  # noqa: PTH208
        except OSError as error:
            raise InputError(f"{folder}: not a catalogue's folder: {cause_of(error)}.") from None

    def __getitem__(self, name: str) -> str:
        if name not in self._names:
            raise KeyError(name)
        return read_text(self._folder / name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def is_data_file(name: str) -> bool:
    """Whether a catalogue may keep cards in it: TOML as people write it, or compiled JSON."""
    return name.lower().endswith((".toml", ".json")) and not name.startswith(".")


def open_folder(folder: Path) -> Catalogue:
    return open_texts(FolderTexts(folder), str(folder), folder)


def open_texts(texts: Mapping[str, str], place: str, folder: Path | None = None) -> Catalogue:
    """A catalogue of any game from its files' names and contents, wherever they were kept."""
    name = next((each for each in texts if each.lower() == INFO_FILE), None)
    if name is None:
        raise InputError(f"{place}: there is no {INFO_FILE}, so this is not a catalogue.")
    file = str(folder / name) if folder else f"{place}/{name}"
    info = validated(CatalogueInfo, parse(texts[name], "toml", file), file)
    try:
        return system_of(info.system).open_catalogue(info, texts, place, folder)
    except InputError as error:
        if "system" in info.model_fields_set or "game.toml" not in texts:
            raise
        hint = f'{file}: system: is missing. A game of your own needs system = "custom".'
        raise InputError(hint, *error.problems[:1]) from None


def save_catalogue(catalogue: C, folder: Path) -> C:
    """Write a whole catalogue at once. Other files in a catalogue's folder are carried over."""
    if is_bundled_folder(folder):
        raise SaveError("The bundled catalogue is never written; save a copy under another name.")
    if folder.exists() and not is_catalogue(folder) and not _is_empty(folder):
        raise SaveError(f"{folder}: not saved: it is neither empty nor a catalogue's folder.")
    catalogue.write(folder)
    return catalogue.with_info(catalogue.info, folder)


def _is_empty(folder: Path) -> bool:
    return folder.is_dir() and not any(folder.iterdir())


def is_bundled_folder(folder: Path) -> bool:
    return folder.resolve() in (each.resolve() for each in _bundled_folders())


def _bundled_folders() -> list[Path]:
    small = (places.of_game(each.cards) for each in REGISTRY.values() if each.cards)
    return [places.bundled("stat_cards"), *small]


def _bundled_with(system: str) -> list[Installed]:
    cards = REGISTRY[system].cards if system in REGISTRY else ""
    return [found] if cards and (found := _described(places.of_game(cards))) else []


def _described(folder: Path) -> Installed | None:
    try:
        return Installed(read_record(folder / INFO_FILE, CatalogueInfo), folder)
    except FleetforgeError:
        return None  # One damaged folder must not hide the others.


def _version_key(version: str) -> list[tuple[int, str]]:
    return [
        (int(part), "") if part.isdecimal() else (-1, part)
        for part in re.findall(r"\d+|[^\d.]+", version)
    ]
