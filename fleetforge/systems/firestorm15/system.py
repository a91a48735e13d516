"""Firestorm Armada 1.5 behind the System protocol. Each part is imported when first used."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fleetforge.core.catalogue import CatalogueInfo
from fleetforge.core.findings import ListPath
from fleetforge.core.registry import REGISTRY
from fleetforge.core.system import Export, Form, Judging, Loaded, System, Words
from fleetforge.errors import InputError, placed
from fleetforge.files import wrong_kind
from fleetforge.files.documents import validated
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.folder import catalogue_from_texts
from fleetforge.systems.firestorm15.fleet.model import Fleet
from fleetforge.systems.firestorm15.ids import FIRESTORM_15
from fleetforge.systems.firestorm15.rules.report import FleetReport, check

if TYPE_CHECKING:
    from fleetforge.core.advice import Advice, Owned
    from fleetforge.core.card_changes import CardChange
    from fleetforge.core.document import Document, TextReading
    from fleetforge.core.importing import Converted, Destination, ImportPlan, SourceFiles
    from fleetforge.core.library import Library
    from fleetforge.core.menus import Edit, Edited, Menu, Refusal, Term
    from fleetforge.core.outline import CardSheet
    from fleetforge.core.tracking.protocol import GameAtTable
    from fleetforge.systems.firestorm15.event import FleetEvent


class Firestorm15:
    id: str = FIRESTORM_15
    list_type = Fleet
    scoring_file = Path(__file__).with_name("scoring.toml")

    @property
    def event_type(self) -> type[FleetEvent]:
        from fleetforge.systems.firestorm15.event import FleetEvent

        return FleetEvent

    def open_catalogue(
        self, info: CatalogueInfo, texts: Mapping[str, str], place: str, folder: Path | None
    ) -> FleetCatalogue:
        return catalogue_from_texts(texts, place, folder)

    def resolve_event(self, event: FleetEvent, catalogue: FleetCatalogue, place: str) -> FleetEvent:
        from fleetforge.systems.firestorm15.event import resolve_event

        return resolve_event(event, catalogue, place)

    def check(
        self, fleet: Fleet, catalogue: FleetCatalogue, event: FleetEvent | None
    ) -> FleetReport:
        return check(fleet, catalogue, event)

    def words(self, catalogue: FleetCatalogue) -> Words:
        return Words(REGISTRY[self.id].name, limit="MFV")

    def terms(self, catalogue: FleetCatalogue, event: FleetEvent | None) -> Sequence[Term]:
        from fleetforge.systems.firestorm15.building.terms import terms

        return terms(catalogue, event)

    def with_terms(
        self, fleet: Fleet | None, catalogue: FleetCatalogue, terms: Mapping[str, str]
    ) -> Fleet:
        from fleetforge.systems.firestorm15.building.terms import with_terms

        return with_terms(fleet, terms)

    def menus(self, report: FleetReport, at: ListPath) -> Iterable[Menu]:
        from fleetforge.systems.firestorm15.building.menus import menus

        return menus(report, at)

    def apply(self, report: FleetReport, edit: Edit) -> Edited[Fleet]:
        from fleetforge.systems.firestorm15.building.editing import apply

        return apply(report, edit)

    def refusal(self, report: FleetReport, edit: Edit) -> Refusal | None:
        from fleetforge.systems.firestorm15.building.editing import refusal

        return refusal(report, edit)

    def joined(self, report: FleetReport, other: FleetReport) -> Edited[Fleet]:
        from fleetforge.systems.firestorm15.building.editing import joined

        return joined(report, other)

    def switched(self, report: FleetReport, catalogue: FleetCatalogue) -> Fleet:
        from fleetforge.systems.firestorm15.fleet.switching import switched

        return switched(report.priced, catalogue)

    def card(self, catalogue: FleetCatalogue, card_id: str) -> CardSheet:
        from fleetforge.systems.firestorm15.building.card_sheets import printed_sheet

        return printed_sheet(catalogue, card_id)

    def fitted_card(self, report: FleetReport, at: ListPath) -> CardSheet | None:
        from fleetforge.systems.firestorm15.building.card_sheets import fitted_sheet

        return fitted_sheet(report, at)

    def read_data(self, data: dict[str, Any], form: Form, place: str, context: Judging) -> Loaded:
        if any(
            key.lower() == "kind" and str(each).lower() == "session" for key, each in data.items()
        ):
            from fleetforge.systems.firestorm15.exports.session import read_session

            return read_session(data, place, context)
        with wrong_kind.expecting(wrong_kind.LIST, data, place):
            fleet = validated(Fleet, data, place)
        try:
            return Loaded(context.check(fleet), form)
        except InputError as error:
            raise placed(error, place) from None

    def read_text(self, document: Document, context: Judging) -> TextReading:
        from fleetforge.systems.firestorm15.typed.reader import read_typed

        return read_typed(document, context)

    def convert(self, files: SourceFiles, place: str) -> Converted:
        from fleetforge.core.importing import Converted
        from fleetforge.systems.firestorm15.catalogue.battlescribe.convert import convert

        catalogue, report = convert(files, place)
        return Converted(catalogue, report.summary(catalogue), report.details(catalogue))

    def write_sheet(self, catalogue: FleetCatalogue, as_workbook: bool) -> bytes:
        from fleetforge.systems.firestorm15.catalogue.sheets import writing

        return (writing.catalogue_xlsx if as_workbook else writing.catalogue_csv)(catalogue)

    def sheet_catalogue(
        self, data: bytes, place: str, over: FleetCatalogue | None
    ) -> FleetCatalogue:
        from fleetforge.systems.firestorm15.catalogue.plans import sheet_catalogue

        return sheet_catalogue(data, place, over)

    def plan_import(
        self,
        data: bytes,
        place: str,
        library: Library,
        to: Destination,
        over: str | None,
        printed: bool,
    ) -> ImportPlan[FleetCatalogue]:
        from fleetforge.systems.firestorm15.catalogue.plans import plan_import

        return plan_import(data, place, library, to, over=over, printed=printed)

    def start_tracking(
        self, reports: Sequence[FleetReport], path: Path | None, new: bool, home: Path | None
    ) -> GameAtTable:
        from fleetforge.systems.firestorm15.play.tracker.at_table import start

        return start(reports, path, new, home)

    def resume_tracking(self, path: Path, home: Path | None) -> GameAtTable:
        from fleetforge.systems.firestorm15.play.tracker.at_table import resume

        return resume(path, home)

    def exports(self, catalogue: FleetCatalogue) -> Sequence[Export]:
        from fleetforge.systems.firestorm15.exports.formats import EXPORTS

        return EXPORTS

    def roster_article(self, report: FleetReport) -> str:
        from fleetforge.systems.firestorm15.exports.roster import roster_article

        return roster_article(report)

    def table_aids(self, event: FleetEvent | None) -> str:
        from fleetforge.systems.firestorm15.exports.table_aids import aids_html

        return aids_html(event)

    def handout(self, event: FleetEvent, catalogue: FleetCatalogue) -> str:
        from fleetforge.systems.firestorm15.organising.handout import handout_html

        return handout_html(event, catalogue)

    def list_changes(self, before: FleetReport, after: FleetReport) -> list[str]:
        from fleetforge.systems.firestorm15.organising.comparison import squadron_changes

        return squadron_changes(before, after)

    def card_changes(self, old: FleetCatalogue, new: FleetCatalogue) -> list[CardChange]:
        from fleetforge.systems.firestorm15.catalogue.diff import changes

        return changes(old, new)

    def repair(self, report: FleetReport, owned: Owned, most: int) -> Advice[FleetReport]:
        from fleetforge.systems.firestorm15.advice.fix import fix

        return fix(report, owned, most)

    def fill(self, report: FleetReport, owned: Owned, seed: int) -> Advice[FleetReport]:
        from fleetforge.systems.firestorm15.advice.fill import fill

        return fill(report, owned, seed)


SYSTEMS: dict[str, System[Fleet, FleetCatalogue, FleetEvent, FleetReport]] = {
    FIRESTORM_15: Firestorm15()
}
