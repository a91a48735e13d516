"""From BattleScribe's files to a catalogue, with a report."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fleetforge.core.catalogue import CatalogueInfo
from fleetforge.core.figures import Figures
from fleetforge.core.importing import SourceFiles
from fleetforge.errors import InputError
from fleetforge.files.text import slug
from fleetforge.files.words import counted
from fleetforge.rosters.battlescribe.sources import is_game_file
from fleetforge.systems.firestorm15.catalogue.battlescribe.document import (
    IndexedXml,
    name_of,
    read_document,
)
from fleetforge.systems.firestorm15.catalogue.battlescribe.factions import (
    faction_name,
    faction_of,
    with_allies,
)
from fleetforge.systems.firestorm15.catalogue.battlescribe.report import ImportReport, Topic
from fleetforge.systems.firestorm15.catalogue.battlescribe.ships import ShipConverter
from fleetforge.systems.firestorm15.catalogue.cards import Card
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.folder import assembled

NAME = "bsdata"
_SOURCE = (
    "2nd edition figures from the community's BattleScribe data (BSData/Firestorm-Armada-v2), "
    "with house percentages."
)


class Conversion(NamedTuple):
    catalogue: FleetCatalogue
    report: ImportReport


def convert(files: SourceFiles, place: str) -> Conversion:
    """A ship or a file that cannot be read is reported and left out, unless all are."""
    report, fleets = ImportReport(), defaultdict(list)
    documents = list(_documents(files, report))
    for document in sorted(documents, key=_precedence):
        fleets[slug(faction_name(document))].append(document)
    factions = {
        faction_id: faction_of(fleet[0], cards, report)
        for faction_id, fleet in fleets.items()
        if (cards := _cards_of(fleet, report))
    }
    if not factions:
        faults = [f"{k}: {'; '.join(v)}." for k, v in report.remarks[Topic.UNREADABLE].items()]
        faults = [*report.unread_files, *faults]
        raise InputError(f"{place}: no ships of Firestorm Armada could be read.", *faults[:5])
    # Release 1.0.0 made other cards of such data, and events pin those by their version.
    correction = ".1" if Topic.NO_SLOT in report.remarks else ""
    info = CatalogueInfo(
        name=NAME,
        # Each edit of the data raises a revision, so newer data gets a higher version.
        version=f"{sum(each.revision for each in documents)}{correction}",
        source=_SOURCE,
        figures=Figures.COMMUNITY,
        percentages=Figures.HOUSE,
    )
    allied = {f"{place}: {k}": with_allies(each, factions, report) for k, each in factions.items()}
    return Conversion(assembled(info, allied), report)


def _documents(files: SourceFiles, report: ImportReport) -> Iterator[IndexedXml]:
    for name in sorted(each for each in files if not is_game_file(each)):
        try:
            if isinstance(content := files[name], InputError):
                raise content
            yield read_document(content, name)
        except InputError as error:
            report.unread_files += error.problems


def _precedence(document: IndexedXml) -> tuple[bool, int]:
    """A fleet's own list comes before its invasion list, and a newer copy before an older."""
    return "invasion" in name_of(document.root).lower(), -document.revision


def _cards_of(fleet: Sequence[IndexedXml], report: ImportReport) -> list[Card]:
    cards: list[Card] = []
    seen: set[str] = set()
    for document in fleet:
        converter = ShipConverter(document, faction_name(document), report)
        for name in converter.classes:
            if name in seen:
                report.add(Topic.REPEAT, name_of(document.root), name)
            else:
                cards += converter.cards(name)
        seen.update(converter.classes)
        _report_other_entries(converter, report)
    return sorted(cards, key=lambda card: card.name)


def _report_other_entries(converter: ShipConverter, report: ImportReport) -> None:
    root = converter.document.root
    if tokens := [e for e in root.iter("profile") if "srs" in e.get("profileTypeName", "").lower()]:
        detail = f"{name_of(root)} ({counted(len(tokens), 'profile')})"
        report.add(Topic.NOT_A_SHIP, "SRS Tokens", detail)
    for entry in (*root.iterfind("selectionEntries/*"), *root.iterfind("sharedSelectionEntries/*")):
        is_ship = converter.document.ship_profile(entry) is not None
        if not is_ship and entry.find(".//entryLink") is None:
            report.add(Topic.NOT_A_SHIP, name_of(entry), name_of(root))
