"""From whatever a user names as a source of cards to a saved catalogue, of any game."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, cast

from fleetforge.core.catalogue import INFO_FILE, Catalogue, is_catalogue
from fleetforge.core.importing import (
    Converted,
    Converting,
    Destination,
    ImportPlan,
    ReadingSheets,
    SourceFiles,
)
from fleetforge.core.library import Library, open_folder, save_catalogue
from fleetforge.core.pack import is_pack, read_pack
from fleetforge.core.registry import ANY_BATTLESCRIBE, DEFAULT_SYSTEM, REGISTRY, systems_of_data
from fleetforge.core.system import capability
from fleetforge.errors import InputError, SaveError
from fleetforge.files import limits
from fleetforge.files.archives import is_zip
from fleetforge.files.atomic import write_atomic
from fleetforge.files.download import download, is_url
from fleetforge.files.tables import is_workbook
from fleetforge.files.text import read_bytes
from fleetforge.files.words import counted, listed
from fleetforge.rosters.battlescribe import sources

DETAILS_FILE = "import-report.txt"
_ENDINGS = (".zip", ".csv", ".xlsx")


class SourceKind(Enum):
    BATTLESCRIBE = auto()
    FOLDER = auto()  # A catalogue's own folder.
    OWN = auto()  # A pack or a sheet.


@dataclass(frozen=True, slots=True)
class Source:
    kind: SourceKind
    place: str
    data: bytes = b""  # Of a pack or a sheet.
    files: SourceFiles = field(default_factory=dict)  # Of BattleScribe data.
    system: str | None = None  # The game that was asked for, by its id or its short name.


class Imported(NamedTuple):
    catalogue: Catalogue
    summary: list[str]
    details_file: Path | None = None


def fetch(
    given: str | Path,
    announce: Callable[[str], None] = lambda url: None,
    system: str | None = None,
) -> Source:
    """Download or read a game's short name, a URL, a file or a folder, and tell what it is."""
    short_names = {game.source: key for key, game in REGISTRY.items() if game.source}
    # `cards import star-wars-armada` beside a folder of that name means the folder.
    is_folder = given != REGISTRY[DEFAULT_SYSTEM].source and os.path.isdir(given)  # noqa: PTH112
    if isinstance(given, str) and (named := short_names.get(given.lower())) and not is_folder:
        announce(address := REGISTRY[named].address)
        return replace(_fetch_community_data(address), system=system or named)
    if isinstance(given, str) and is_url(given):
        announce(given)
        return replace(source_of_file(download(given), given), system=system)
    if not os.path.lexists(path := Path(given)):
        names = listed((f'"{each}"' for each in short_names), "or")
        raise InputError(f"{path}: there is no such file or folder, and it is not {names}.")
    return replace(_of_path(path), system=system)


def _fetch_community_data(address: str) -> Source:
    try:
        return source_of_file(download(address), address)
    except InputError as error:
        advice = "You can also download that zip in a browser, and import the file."
        raise InputError(*error.problems, advice) from None


def _of_path(path: Path) -> Source:
    if sources.is_game_file(path.name) and path.is_file():
        return Source(SourceKind.BATTLESCRIBE, str(path.parent), files=sources.of_game_file(path))
    if path.name.lower() == INFO_FILE:
        path = path.parent
    if not path.is_dir():
        source = source_of_file(read_bytes(path, limits.DOWNLOAD_BYTES), str(path))
        return replace(source, files=sources.with_game_beside(source.files, path))
    if is_catalogue(path):
        return Source(SourceKind.FOLDER, str(path))
    if files := sources.in_folder(path):
        return Source(SourceKind.BATTLESCRIBE, str(path), files=files)
    raise InputError(f"{path}: holds neither BattleScribe's .cat files nor a {INFO_FILE}.")


def source_of_file(data: bytes, place: str) -> Source:
    """Tells what kind of cards a file holds. Raises InputError if it holds none."""
    if data[:200].lstrip().lower().startswith((b"<!doctype html", b"<html")):
        raise InputError(f"{place}: this is a web page; give the address of the file itself.")
    if files := sources.in_file(data, place):
        return Source(SourceKind.BATTLESCRIBE, place, files=files)
    if is_zip(data) and not (is_pack(data, place) or is_workbook(data)):
        raise InputError(f"{place}: holds neither BattleScribe's .cat files nor a {INFO_FILE}.")
    return Source(SourceKind.OWN, place, data)


def open_source(given: str, library: Library, over: Catalogue | None = None) -> Catalogue:
    """Whatever can be imported or is installed, as a catalogue. Nothing is saved."""
    path = Path(given)
    is_source = path.suffix.lower() in _ENDINGS or os.path.lexists(path)
    if not is_url(given) and (not is_source or library.has(given)):
        return library.open(given)
    source = fetch(given if is_url(given) else path)
    system = over.info.system if over else None
    if source.kind is SourceKind.OWN and not is_pack(source.data, source.place):
        return _reader_of_sheets(system).sheet_catalogue(source.data, source.place, over)
    is_alike = source.kind is SourceKind.BATTLESCRIBE and system in _systems_of(source)
    return _read(replace(source, system=system if is_alike else None)).catalogue


def planned(
    source: Source,
    library: Library,
    to: Destination,
    over: str | None = None,
    printed: bool = False,
) -> ImportPlan[Catalogue] | None:
    """What a sheet, or a pack would change. None for other sources."""
    if source.kind is not SourceKind.OWN:
        return None
    if is_pack(source.data, source.place):
        system = _read(source).catalogue.info.system
    else:
        base = over or (to.folder if to.folder and is_catalogue(to.folder) else None)
        system = source.system or (library.open(base).info.system if base else DEFAULT_SYSTEM)
    return _reader_of_sheets(system).plan_import(
        source.data, source.place, library, to, over, printed
    )


def import_cards(
    source: Source,
    library: Library,
    *,
    name: str | None = None,
    version: str | None = None,
    output: Path | None = None,
    replace: bool = False,
    dry_run: bool = False,
) -> Imported:
    """Install a catalogue, or write it to `output`. A failure leaves nothing behind."""
    if plan := planned(source, library, Destination(output, name, version)):
        return _settled(plan, replace, dry_run)
    catalogue, summary, details = _read(source)
    catalogue = catalogue.renamed(name, version)
    if dry_run:
        return Imported(catalogue, summary)
    if output is None:
        saved = library.install(catalogue, replace=replace)
    else:
        saved = _written(catalogue, output, replace)
    return Imported(saved, summary, _write_details(details, saved) if details else None)


def _reader_of_sheets(system: str | None) -> ReadingSheets:
    what = "Importing cards from a sheet"
    return cast(ReadingSheets, capability(system or DEFAULT_SYSTEM, ReadingSheets, what))


def _settled(plan: ImportPlan[Catalogue], replace: bool, dry_run: bool) -> Imported:
    if dry_run:
        return Imported(plan.catalogue, plan.preview())
    if plan.alters_what_is_in_use and not replace:
        refusal = f"Nothing was saved: this would change {plan.catalogue.label}."
        raise SaveError(refusal, *plan.preview())
    return Imported(*plan.carry_out())


def _read(source: Source) -> Converted:
    """The catalogue of any source but a sheet."""
    if source.kind is SourceKind.BATTLESCRIBE:
        return _converted(source)
    place = source.place
    catalogue = read_pack(source.data, place) if source.data else open_folder(Path(place))
    if source.system not in (None, system := catalogue.info.system):
        raise InputError(
            f"{place}: these cards are of {REGISTRY[system].name}; leave out --system."
        )
    factions = counted(len(catalogue.faction_names), "faction")
    return Converted(catalogue, [f"{counted(len(catalogue.index), 'card')} of {factions}."])


def _systems_of(source: Source) -> list[str]:
    """The games that BattleScribe's files can be imported as, the usual one first."""
    game = sources.game_of(source.files)
    known = systems_of_data(game.id, game.name)
    # Catalogues without their game's file serve only the converter that has never needed it.
    usual = known or ([] if game.has_own_file else [DEFAULT_SYSTEM])
    return [*usual, ANY_BATTLESCRIBE]


def _converted(source: Source) -> Converted:
    possible = _systems_of(source)
    system = source.system or possible[0]
    converter = capability(system, Converting, "Importing BattleScribe's data")
    if system not in (*possible, DEFAULT_SYSTEM) and sources.game_of(source.files).has_own_file:
        name = sources.game_of(source.files).name
        raise InputError(
            f"{source.place}: this is the data of {name}, not {REGISTRY[system].name}."
        )
    try:
        converted = cast(Converting, converter).convert(source.files, source.place)
    except InputError as error:
        if source.system or possible != [DEFAULT_SYSTEM, ANY_BATTLESCRIBE]:
            raise
        advice = "Another game needs a readable .gst file beside its .cat files."
        raise InputError(*error.problems, advice) from None
    if system == DEFAULT_SYSTEM:
        for other in possible[1:-1]:
            game = REGISTRY[other]
            converted.summary.append(
                f"To play these ships by their own rules, those of {game.name}, add "
                f"`--system {other}`, or use `fleetforge cards import {game.source}`."
            )
    return converted


def _written(catalogue: Catalogue, folder: Path, replace: bool) -> Catalogue:
    if not replace and is_catalogue(folder) and not _holds(folder, catalogue):
        raise SaveError(f"{folder}: holds another catalogue. To overwrite it, add --yes.")
    return save_catalogue(catalogue, folder)


def _holds(folder: Path, catalogue: Catalogue) -> bool:
    try:
        return open_folder(folder) == catalogue
    except InputError:
        return False


def _write_details(details: str, saved: Catalogue) -> Path | None:
    assert saved.folder is not None
    try:
        write_atomic(saved.folder / DETAILS_FILE, details)
    except SaveError:
        return None  # The catalogue is whole without them.
    return saved.folder / DETAILS_FILE
