"""Any roster game behind the System protocol. A game is this class as it is, or a subclass."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from fleetforge.core.catalogue import CatalogueInfo
from fleetforge.core.findings import ListPath
from fleetforge.core.menus import Edit, Edited, Menu, Refusal, Term
from fleetforge.core.outline import CardSheet, Gauge
from fleetforge.core.system import AnySystem, Export, Form, Judging, Loaded, Words
from fleetforge.errors import InputError
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.events import resolve_event
from fleetforge.rosters.findings import COST_MISSING
from fleetforge.rosters.gauges import cost_gauges, limit_gauges
from fleetforge.rosters.layout import Layout
from fleetforge.rosters.loading import read_data
from fleetforge.rosters.report import RosterReport
from fleetforge.rosters.roster import Roster, RosterEvent
from fleetforge.rosters.rules import SHARED_RULES, RosterRule, data_limits
from fleetforge.rosters.tree import Tree

if TYPE_CHECKING:
    from fleetforge.core.advice import Advice, Owned
    from fleetforge.core.document import Document, TextReading
    from fleetforge.core.importing import Converted, Destination, ImportPlan, SourceFiles
    from fleetforge.core.library import Library
    from fleetforge.core.report import Report
    from fleetforge.core.tracking.protocol import GameAtTable
    from fleetforge.rosters.battlescribe.compiler import Compiled
    from fleetforge.rosters.battlescribe.ros_reader import RosFile
    from fleetforge.rosters.typed.assembler import Assembler


class RosterSystem:
    list_type = Roster
    event_type: type[RosterEvent] = RosterEvent
    rules: Sequence[RosterRule] = (*SHARED_RULES, data_limits)
    layout = Layout()
    tracking_file: Path | None = None  # For the catalogues that have no table of their own.

    def __init__(self, system_id: str) -> None:
        self.id = system_id

    def open_catalogue(
        self, info: CatalogueInfo, texts: Mapping[str, str], place: str, folder: Path | None
    ) -> RosterCatalogue:
        catalogue = RosterCatalogue(info, texts, place, folder)
        if folder is None:  # A pack, which another machine made.
            catalogue.verify()
        return catalogue

    def resolve_event(
        self, event: RosterEvent, catalogue: RosterCatalogue, place: str
    ) -> RosterEvent:
        return resolve_event(event, catalogue, place)

    def evaluate(
        self, fleet: Roster, catalogue: RosterCatalogue, event: RosterEvent | None
    ) -> Tree:
        return Tree(fleet, catalogue, event)

    def check(
        self, fleet: Roster, catalogue: RosterCatalogue, event: RosterEvent | None
    ) -> RosterReport:
        tree = self.evaluate(fleet, catalogue, event)
        return RosterReport(tree, (e for rule in self.rules for e in rule(tree)), self.gauges)

    def gauges(self, tree: Tree) -> Sequence[Gauge]:
        return cost_gauges(tree) + limit_gauges(tree)

    def words(self, catalogue: RosterCatalogue) -> Words:
        game = catalogue.game
        return Words(game.name, game.unit, game.model, game.limit, game.unchecked)

    def terms(self, catalogue: RosterCatalogue, event: RosterEvent | None) -> Sequence[Term]:
        from fleetforge.rosters.terms import terms

        return list(terms(catalogue, event))

    def with_terms(
        self, fleet: Roster | None, catalogue: RosterCatalogue, terms: Mapping[str, str]
    ) -> Roster:
        from fleetforge.rosters.terms import with_terms

        return with_terms(fleet, catalogue, terms)

    def joined(self, report: RosterReport, other: RosterReport) -> Edited[Roster]:
        from fleetforge.rosters.terms import joined

        return joined(report.tree, other.tree)

    def menus(self, report: RosterReport, at: ListPath) -> Iterable[Menu]:
        from fleetforge.rosters.menus import menus

        return menus(report.tree, at)

    def apply(self, report: RosterReport, edit: Edit) -> Edited[Roster]:
        from fleetforge.rosters.edits import apply

        return apply(report.tree, edit)

    def refusal(self, report: RosterReport, edit: Edit) -> Refusal | None:
        from fleetforge.rosters.menus import refusal

        try:
            after = self.check(self.apply(report, edit).fleet, report.catalogue, report.event)
        except InputError as error:
            return Refusal("not possible", str(error))
        # A missing cost is no objection: the builder asks for it next.
        after = after.with_findings(e for e in after.findings if e.rule != COST_MISSING)
        return refusal(self.layout, report, after)

    def card(self, catalogue: RosterCatalogue, card_id: str) -> CardSheet:
        from fleetforge.rosters.sheets import card

        return card(catalogue, card_id)

    def fitted_card(self, report: RosterReport, at: ListPath) -> CardSheet | None:
        from fleetforge.rosters.sheets import fitted_card

        return fitted_card(report.tree, at)

    def repair(self, report: RosterReport, owned: "Owned", most: int) -> "Advice[Report]":
        from fleetforge.rosters.repairs import repair

        return repair(cast(AnySystem, self), report, owned, most)

    def start_tracking(
        self, reports: Sequence[RosterReport], path: Path | None, new: bool, home: Path | None
    ) -> "GameAtTable":
        from fleetforge.rosters.tracking.at_table import start

        return start(reports, self.tracking_file, path, new, home)

    def resume_tracking(self, path: Path, home: Path | None) -> "GameAtTable":
        from fleetforge.rosters.tracking.at_table import resume

        return resume(path, home)

    def write_sheet(self, catalogue: RosterCatalogue, as_workbook: bool) -> bytes:
        from fleetforge.rosters.card_sheets import write_sheet

        return write_sheet(catalogue, as_workbook)

    def sheet_catalogue(self, data: bytes, place: str, over: RosterCatalogue) -> RosterCatalogue:
        from fleetforge.rosters.card_sheets import with_sheet

        return with_sheet(over, data, place)[0]

    def plan_import(
        self,
        data: bytes,
        place: str,
        library: "Library",
        to: "Destination",
        over: str | None,
        printed: bool,
    ) -> "ImportPlan[RosterCatalogue]":
        from fleetforge.rosters.card_sheets import plan_import

        if printed:
            raise InputError("--printed is for the cards of Firestorm Armada 1.5; leave it out.")
        return plan_import(self.id, data, place, library, to, over)

    def read_data(self, data: dict[str, Any], form: Form, place: str, context: Judging) -> Loaded:
        return read_data(self.id, data, form, place, context)

    def exports(self, catalogue: RosterCatalogue) -> Sequence[Export]:
        from fleetforge.rosters.battlescribe.ros_writer import ros_exports

        return [*self.text_exports(), *ros_exports(catalogue)]

    def read_text(self, document: "Document", context: Judging) -> "TextReading":
        from fleetforge.rosters.typed.reader import read_roster

        return read_roster(document, context, self.id, self.assembler())

    def assembler(self) -> "type[Assembler]":
        from fleetforge.rosters.typed.forces import RosterAssembler

        return RosterAssembler

    def text_exports(self) -> Sequence[Export]:
        from fleetforge.rosters.typed.writing import EXPORTS

        return EXPORTS


class BattleScribeSystem(RosterSystem):
    """A game whose catalogue is compiled from BattleScribe's data."""

    def convert(self, files: "SourceFiles", place: str) -> "Converted":
        from fleetforge.rosters.battlescribe.importing import convert

        return convert(self.id, files, place, self.adapt)

    def adapt(self, data: "Compiled") -> None:
        """Changes the compiled data before it is stored: its words, corrections and cards."""

    def read_ros(self, file: "RosFile", catalogue: RosterCatalogue, context: Judging) -> Loaded:
        from fleetforge.rosters.battlescribe.ros_reader import read_ros

        return read_ros(file, catalogue, context)
