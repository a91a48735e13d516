"""From whatever a user names as a source of cards to a saved catalogue."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from fleetforge.catalogue.battlescribe import sources
from fleetforge.catalogue.battlescribe.convert import NAME, convert
from fleetforge.catalogue.battlescribe.report import Report
from fleetforge.catalogue.catalogue import Catalogue, CatalogueInfo
from fleetforge.catalogue.folder import INFO_FILE, load_catalogue
from fleetforge.catalogue.library import Library, save_catalogue
from fleetforge.catalogue.own import install_pack
from fleetforge.catalogue.pack import is_pack, read_pack
from fleetforge.catalogue.sheets.reading import read_sheet
from fleetforge.errors import InputError, SaveError
from fleetforge.files import limits
from fleetforge.files.atomic import write_atomic
from fleetforge.files.documents import validated
from fleetforge.files.download import download, is_url
from fleetforge.files.text import read_bytes
from fleetforge.files.words import counted
from fleetforge.files.writing import to_data

BSDATA_URL = "https://github.com/BSData/Firestorm-Armada-v2/archive/HEAD.zip"
DETAILS_FILE = "import-report.txt"


class Kind(Enum):
    BATTLESCRIBE = auto()
    FOLDER = auto()  # A catalogue's own folder.
    OWN = auto()  # A pack or a sheet.


@dataclass(frozen=True, slots=True)
class Source:
    kind: Kind
    place: str
    data: bytes = b""  # Of a pack or a sheet.
    files: dict[str, bytes] = field(default_factory=dict)  # Of BattleScribe data.


class Imported(NamedTuple):
    catalogue: Catalogue
    summary: list[str]
    details_file: Path | None = None


def fetch(given: str | Path, announce: Callable[[str], None] = lambda url: None) -> Source:
    """Download or read `bsdata`, a URL, a file or a folder, and tell what it is."""
    if isinstance(given, str) and given.lower() == NAME:
        announce(BSDATA_URL)
        return _fetch_community_data()
    if isinstance(given, str) and is_url(given):
        announce(given)
        return _of_file(download(given), given)
    path = Path(given)
    if not os.path.lexists(path):
        raise InputError(f'{path}: there is no such file or folder, and it is not "{NAME}".')
    if path.name.lower() == INFO_FILE or path.suffix.lower() == ".gst":
        path = path.parent
    if path.is_dir():
        return _of_folder(path)
    return _of_file(read_bytes(path, limits.DOWNLOAD_BYTES), str(path))


def _fetch_community_data() -> Source:
    try:
        return _of_file(download(BSDATA_URL), BSDATA_URL)
    except InputError as error:
        advice = "You can also download that zip in a browser, and import the file."
        raise InputError(*error.problems, advice) from None


def _of_folder(folder: Path) -> Source:
    if os.path.lexists(folder / INFO_FILE):
        return Source(Kind.FOLDER, str(folder))
    if files := sources.in_folder(folder):
        return Source(Kind.BATTLESCRIBE, str(folder), files=files)
    raise InputError(f"{folder}: holds neither BattleScribe's .cat files nor a {INFO_FILE}.")


def _of_file(data: bytes, place: str) -> Source:
    if data[:200].lstrip().lower().startswith((b"<!doctype html", b"<html")):
        raise InputError(f"{place}: this is a web page; give the address of the file itself.")
    if files := sources.in_file(data, place):
        return Source(Kind.BATTLESCRIBE, place, files=files)
    return Source(Kind.OWN, place, data)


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
    """Install a whole catalogue, or write it to `output`. A failure leaves nothing behind."""
    catalogue, report = _read(source)
    catalogue = _renamed(catalogue, name, version)
    summary = report.summary(catalogue) if report else [_totals(catalogue)]
    if dry_run:
        return Imported(catalogue, summary)
    if output is not None:
        saved = _written(catalogue, output, replace)
    elif is_pack(source.data, source.place):
        saved = install_pack(catalogue, library, replace=replace)
    else:
        saved = library.install(catalogue, replace=replace)
    return Imported(saved, summary, _write_details(report, saved) if report else None)


def _read(source: Source) -> tuple[Catalogue, Report | None]:
    if source.kind is Kind.BATTLESCRIBE:
        return convert(source.files, source.place)
    if source.kind is Kind.FOLDER:
        return load_catalogue(Path(source.place)), None
    if is_pack(source.data, source.place):
        return read_pack(source.data, source.place), None
    return read_sheet(source.data, source.place), None


def _renamed(catalogue: Catalogue, name: str | None, version: str | None) -> Catalogue:
    given = {key: each for key, each in (("name", name), ("version", version)) if each is not None}
    info = validated(CatalogueInfo, to_data(catalogue.info) | given, "the new catalogue")
    return Catalogue(info, catalogue.factions.values())


def _written(catalogue: Catalogue, folder: Path, replace: bool) -> Catalogue:
    if not replace and os.path.lexists(folder / INFO_FILE) and not _holds(folder, catalogue):
        raise SaveError(f"{folder}: holds another catalogue; choose a new folder, or replace it.")
    return save_catalogue(catalogue, folder)


def _holds(folder: Path, catalogue: Catalogue) -> bool:
    try:
        return load_catalogue(folder) == catalogue
    except InputError:
        return False


def _write_details(report: Report, saved: Catalogue) -> Path | None:
    assert saved.folder is not None
    try:
        write_atomic(saved.folder / DETAILS_FILE, report.details(saved))
    except SaveError:
        return None  # The catalogue is whole without them.
    return saved.folder / DETAILS_FILE


def _totals(catalogue: Catalogue) -> str:
    factions = counted(len(catalogue.factions), "faction")
    return f"{counted(len(catalogue.cards), 'card')} of {factions}."
