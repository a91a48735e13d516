"""From whatever a user names as a source of cards to a saved catalogue."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from fleetforge.core.catalogue import INFO_FILE, is_catalogue
from fleetforge.core.library import Library, save_catalogue
from fleetforge.core.pack import is_pack, read_pack
from fleetforge.errors import InputError, SaveError
from fleetforge.files import limits
from fleetforge.files.archives import is_zip
from fleetforge.files.atomic import write_atomic
from fleetforge.files.download import download, is_url
from fleetforge.files.tables import is_workbook
from fleetforge.files.text import read_bytes
from fleetforge.files.words import counted
from fleetforge.rosters.battlescribe import sources
from fleetforge.systems.firestorm15.catalogue.battlescribe.convert import NAME, convert
from fleetforge.systems.firestorm15.catalogue.battlescribe.report import ImportReport
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.folder import load_catalogue
from fleetforge.systems.firestorm15.catalogue.own import unsaved
from fleetforge.systems.firestorm15.catalogue.plans import Destination, Plan, plan_import
from fleetforge.systems.firestorm15.catalogue.sheets.layout import open_sheet
from fleetforge.systems.firestorm15.catalogue.sheets.reading import catalogue_from

BSDATA_URL = "https://github.com/BSData/Firestorm-Armada-v2/archive/HEAD.zip"
DETAILS_FILE = "import-report.txt"
_ENDINGS = (".zip", ".csv", ".xlsx")


class Kind(Enum):
    BATTLESCRIBE = auto()
    FOLDER = auto()  # A catalogue's own folder.
    OWN = auto()  # A pack or a sheet.


@dataclass(frozen=True, slots=True)
class Source:
    kind: Kind
    place: str
    data: bytes = b""  # Of a pack or a sheet.
    files: sources.SourceFiles = field(default_factory=dict)  # Of BattleScribe data.


class Imported(NamedTuple):
    catalogue: FleetCatalogue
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
    if is_catalogue(folder):
        return Source(Kind.FOLDER, str(folder))
    if files := sources.in_folder(folder):
        return Source(Kind.BATTLESCRIBE, str(folder), files=files)
    raise InputError(f"{folder}: holds neither BattleScribe's .cat files nor a {INFO_FILE}.")


def _of_file(data: bytes, place: str) -> Source:
    if data[:200].lstrip().lower().startswith((b"<!doctype html", b"<html")):
        raise InputError(f"{place}: this is a web page; give the address of the file itself.")
    if files := sources.in_file(data, place):
        return Source(Kind.BATTLESCRIBE, place, files=files)
    if is_zip(data) and not (is_pack(data, place) or is_workbook(data)):
        raise InputError(f"{place}: holds neither BattleScribe's .cat files nor a {INFO_FILE}.")
    return Source(Kind.OWN, place, data)


def open_source(given: str, library: Library, over: FleetCatalogue | None = None) -> FleetCatalogue:
    """Whatever can be imported or is installed, as a catalogue. Nothing is saved."""
    path = Path(given)
    is_source = path.suffix.lower() in _ENDINGS or os.path.lexists(path)
    if not is_url(given) and (not is_source or library.has(given)):
        return library.open(given)
    source = fetch(given if is_url(given) else path)
    if source.kind is not Kind.OWN:
        return _read(source)[0]
    if is_pack(source.data, source.place):
        return read_pack(source.data, source.place)
    sheet = open_sheet(source.data, source.place)
    return catalogue_from(sheet, None if sheet.is_whole else over)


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
    if source.kind is Kind.OWN:
        plan = plan_import(source.data, source.place, library, Destination(output, name, version))
        return _settled(plan, replace, dry_run)
    catalogue, report = _read(source)
    catalogue = catalogue.renamed(name, version)
    summary = report.summary(catalogue) if report else [_totals(catalogue)]
    if dry_run:
        return Imported(unsaved(catalogue), summary)
    if output is None:
        saved = library.install(catalogue, replace=replace)
    else:
        saved = _written(catalogue, output, replace)
    return Imported(saved, summary, _write_details(report, saved) if report else None)


def _settled(plan: Plan, replace: bool, dry_run: bool) -> Imported:
    if dry_run:
        return Imported(unsaved(plan.catalogue), plan.preview())
    if plan.alters_what_is_in_use and not replace:
        refusal = f"Nothing was saved: this would change {plan.catalogue.label}."
        raise SaveError(refusal, *plan.preview())
    return Imported(*plan.carry_out())


def _read(source: Source) -> tuple[FleetCatalogue, ImportReport | None]:
    if source.kind is Kind.BATTLESCRIBE:
        return convert(source.files, source.place)
    return load_catalogue(Path(source.place)), None


def _written(catalogue: FleetCatalogue, folder: Path, replace: bool) -> FleetCatalogue:
    if not replace and is_catalogue(folder) and not _holds(folder, catalogue):
        raise SaveError(f"{folder}: holds another catalogue. To overwrite it, add --yes.")
    return save_catalogue(catalogue, folder)


def _holds(folder: Path, catalogue: FleetCatalogue) -> bool:
    try:
        return load_catalogue(folder) == catalogue
    except InputError:
        return False


def _write_details(report: ImportReport, saved: FleetCatalogue) -> Path | None:
    assert saved.folder is not None
    try:
        write_atomic(saved.folder / DETAILS_FILE, report.details(saved))
    except SaveError:
        return None  # The catalogue is whole without them.
    return saved.folder / DETAILS_FILE


def _totals(catalogue: FleetCatalogue) -> str:
    factions = counted(len(catalogue.factions), "faction")
    return f"{counted(len(catalogue.cards), 'card')} of {factions}."
