"""What a sheet, a pack or a merge would change. A plan is shown first, and only then saved."""

from dataclasses import replace

from fleetforge.core import own_copies as own
from fleetforge.core.figures import Figures
from fleetforge.core.importing import Destination, ImportPlan
from fleetforge.core.library import Library
from fleetforge.core.pack import is_pack, read_pack
from fleetforge.files import places
from fleetforge.files.words import counted
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, with_cards_to_change
from fleetforge.systems.firestorm15.catalogue.folder import load_catalogue
from fleetforge.systems.firestorm15.catalogue.lint import new_slips
from fleetforge.systems.firestorm15.catalogue.merge import faction_named, merge_faction
from fleetforge.systems.firestorm15.catalogue.sheets.layout import open_sheet
from fleetforge.systems.firestorm15.catalogue.sheets.printed_flags import without_untouched
from fleetforge.systems.firestorm15.catalogue.sheets.reading import catalogue_from
from fleetforge.systems.firestorm15.catalogue.sheets.rows import Sheet


class Plan(ImportPlan[FleetCatalogue]):
    def warnings(self) -> list[str]:
        count, before = self.unconfirmed, self.replaces or self.origin
        lines = [f"Not marked as printed figures: {counted(count, 'card')}."] if count else []
        slips = [] if self.is_pack else new_slips(before, self.catalogue)
        return [*lines, *(f"Warning: {each}" for each in slips)]

    @property
    def unconfirmed(self) -> int:
        """How many of the cards that the user changes would still not count as printed."""
        cards = [self.catalogue.cards.get(each.card or "") for each in self.changes]
        kinds = [self.catalogue.figures_of(each.card) for each in cards if each]
        return 0 if self.is_pack else len(kinds) - kinds.count(Figures.PRINTED)


def plan_import(
    data: bytes,
    place: str,
    library: Library,
    to: Destination,
    *,
    over: str | None = None,
    printed: bool = False,
) -> Plan:
    """A pack or a sheet. `over` names the catalogue that a sheet is to be laid over."""
    if is_pack(data, place):
        return plan_pack(with_cards_to_change(read_pack(data, place)), library, to)
    sheet = open_sheet(data, place)
    if sheet.is_whole and over is None:
        plan = _plan_whole(_read(sheet, None, library, printed), library, to)
    else:
        origin, base = _base(over, library, to)
        plan = Plan.of_change(_read(sheet, base, library, printed), origin, library, to)
    plan.notes += sheet.notes
    return plan


def sheet_catalogue(data: bytes, place: str, over: FleetCatalogue | None) -> FleetCatalogue:
    """The cards of a sheet, laid over a catalogue unless the sheet is whole."""
    sheet = open_sheet(data, place)
    return catalogue_from(sheet, None if sheet.is_whole else over)


def _read(
    sheet: Sheet, base: FleetCatalogue | None, library: Library, printed: bool
) -> FleetCatalogue:
    read = catalogue_from(sheet, base, printed=printed)
    if not (printed and sheet.is_whole):
        return read
    # A sheet of house values may come from another machine's copy of them.
    exported = (
        base or own.installed_as(read, library) or load_catalogue(places.bundled("stat_cards"))
    )
    as_stated = catalogue_from(replace(sheet, notes=[]), base)
    vouched = without_untouched(read, as_stated, exported)
    if vouched != read:
        sheet.notes.append(
            f"Figures that are still those of {exported.label} do not count as printed; "
            'to confirm a card as it is, write "printed" under Figures.'
        )
    return vouched


def plan_pack(packed: FleetCatalogue, library: Library, to: Destination) -> Plan:
    return Plan.of_pack(packed, library, to)


def plan_merge(
    theirs: FleetCatalogue,
    faction: str,
    library: Library,
    to: Destination,
    *,
    over: str | None = None,
) -> Plan:
    origin, base = _base(over, library, to)
    merged = merge_faction(base, theirs, faction_named(theirs, faction))
    plan = Plan.of_change(merged.catalogue, origin, library, to)
    plan.notes += merged.notes
    return plan


def _base(
    over: str | None, library: Library, to: Destination
) -> tuple[FleetCatalogue, FleetCatalogue]:
    origin = with_cards_to_change(to.chosen(over, library))
    return origin, to.to_change(origin, library)


def _plan_whole(catalogue: FleetCatalogue, library: Library, to: Destination) -> Plan:
    plan = Plan(catalogue.renamed(to.name, to.version), library, to.folder)
    there = plan.replaces
    if there is None or to.folder or plan.is_idle or own.is_editable(there):
        return plan
    copy = own.own_copy(there, library).info
    return Plan(catalogue.renamed(copy.name, copy.version), library, origin=there)
