"""What a sheet, a pack or a merge would change. A plan is shown first, and only then saved."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from fleetforge.core.card_changes import Change, summary
from fleetforge.core.catalogue import is_catalogue
from fleetforge.core.figures import Figures
from fleetforge.core.importing import Destination
from fleetforge.core.library import Library, save_catalogue
from fleetforge.core.pack import is_pack, read_pack
from fleetforge.errors import SaveError
from fleetforge.files import places
from fleetforge.files.words import counted, fold
from fleetforge.systems.firestorm15.catalogue import own
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.diff import changes
from fleetforge.systems.firestorm15.catalogue.folder import load_catalogue
from fleetforge.systems.firestorm15.catalogue.lint import new_slips
from fleetforge.systems.firestorm15.catalogue.merge import faction_named, merge_faction
from fleetforge.systems.firestorm15.catalogue.sheets.layout import open_sheet
from fleetforge.systems.firestorm15.catalogue.sheets.printed_flags import without_untouched
from fleetforge.systems.firestorm15.catalogue.sheets.reading import catalogue_from
from fleetforge.systems.firestorm15.catalogue.sheets.rows import Sheet


@dataclass
class Plan:
    catalogue: FleetCatalogue
    library: Library
    folder: Path | None = None  # None: among the installed catalogues.
    origin: FleetCatalogue | None = None  # What the catalogue is a changed copy of.
    notes: list[str] = field(default_factory=list)
    is_pack: bool = False

    @cached_property
    def replaces(self) -> FleetCatalogue | None:
        if self.folder is None:
            return own.installed_as(self.catalogue, self.library)
        return (
            own.with_cards_to_change(self.library.load(self.folder))
            if is_catalogue(self.folder)
            else None
        )

    @cached_property
    def changes(self) -> list[Change]:
        before = self.replaces or self.origin
        return changes(before, self.catalogue) if before else []

    @property
    def is_idle(self) -> bool:
        return self.replaces == self.catalogue

    @property
    def alters_what_is_in_use(self) -> bool:
        """It overwrites figures, or starts the own copy that may become the default."""
        is_first_copy = self.folder is None and self.origin is not None and not self.is_pack
        return not self.is_idle and (self.replaces is not None or is_first_copy)

    @property
    def contents(self) -> str:
        catalogue = self.catalogue
        sizes = counted(len(catalogue.factions), "faction"), counted(len(catalogue.cards), "card")
        return f"{', '.join(sizes)}, fingerprint {catalogue.fingerprint}"

    def preview(self) -> list[str]:
        return [*self.details(), *self.remarks()]

    def details(self) -> list[str]:
        return [line for each in self.changes for line in each.lines()]

    def remarks(self) -> list[str]:
        before = self.replaces or self.origin
        lines = [f"Against {before.label}: {summary(self.changes)}."] if before else []
        if self.unconfirmed:
            lines.append(f"Not marked as printed figures: {counted(self.unconfirmed, 'card')}.")
        slips = [] if self.is_pack else new_slips(before, self.catalogue)
        return [*lines, *(f"Warning: {each}" for each in slips), *self.notes]

    @property
    def unconfirmed(self) -> int:
        """How many of the cards that the user changes would still not count as printed."""
        cards = [self.catalogue.cards.get(each.card or "") for each in self.changes]
        kinds = [self.catalogue.figures_of(each.card) for each in cards if each]
        return 0 if self.is_pack else len(kinds) - kinds.count(Figures.PRINTED)

    @property
    def question(self) -> str:
        if self.replaces is None:
            return f"Save this as your own copy, {self.catalogue.label}?"
        if self.is_pack:
            return f"Replace {self.replaces.label}, which has other contents, with this pack?"
        return f"Save these changes in {self.replaces.label}?"

    def beside(self) -> "Plan":
        """The same result without overwriting anything: as a new version, if need be."""
        if self.replaces is None or self.is_idle:
            return self
        return Plan(
            own.next_revision(self.catalogue, self.library), self.library, None, self.replaces
        )

    def carry_out(self) -> tuple[FleetCatalogue, list[str]]:
        """The saved catalogue, and what to tell the user."""
        saved = self._saved()
        lines = [f"{self._verb} {saved.label} ({self.contents}): {saved.folder}"]
        is_own_copy = self.origin and not (self.folder or self.is_pack)
        if self.origin and is_own_copy and own.adopt(saved, self.origin, self.library):
            lines.append("New fleets now use it; `fleetforge cards default` changes that.")
        return saved, lines

    @property
    def _verb(self) -> str:
        if self.is_idle:
            return "Already there:"
        return "Saved" if self.folder or self.replaces else "Installed"

    def _saved(self) -> FleetCatalogue:
        if self.replaces and self.is_idle:
            return self.replaces
        if self.is_pack and self.folder is None:
            return own.install_pack(self.catalogue, self.library, replace=True)
        if self.folder and not self.replaces:
            return save_catalogue(self.catalogue, self.folder)
        if self.replaces and not own.is_editable(self.replaces):
            raise SaveError(f"{self.replaces.label} is not yours to change; use another name.")
        return own.save_own(self.catalogue, self.replaces, self.library)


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
        return plan_pack(own.with_cards_to_change(read_pack(data, place)), library, to)
    sheet = open_sheet(data, place)
    if sheet.is_whole and over is None:
        plan = _plan_whole(_read(sheet, None, library, printed), library, to)
    else:
        origin, base = _base(over, library, to)
        plan = _plan_change(_read(sheet, base, library, printed), origin, library, to)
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
    """Its changes are shown against the newest version that is installed, which stays."""
    catalogue = packed.renamed(to.name, to.version)
    older = [
        each for each in library.installed() if fold(each.info.name) == fold(catalogue.info.name)
    ]
    origin = (
        own.with_cards_to_change(library.load(older[0].folder)) if older and not to.folder else None
    )
    plan = Plan(catalogue, library, to.folder, origin, is_pack=True)
    if origin and own.is_bundled(origin) and not plan.is_idle:
        raise SaveError(f'"{catalogue.info.name}" is the bundled catalogue; use another name.')
    return plan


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
    plan = _plan_change(merged.catalogue, origin, library, to)
    plan.notes += merged.notes
    return plan


def _base(
    over: str | None, library: Library, to: Destination
) -> tuple[FleetCatalogue, FleetCatalogue]:
    """The catalogue that was chosen, and the one to change: the same, or the user's copy of it."""
    is_at_destination = over is None and to.folder and is_catalogue(to.folder)
    origin = own.with_cards_to_change(library.open(to.folder if is_at_destination else over))
    base = own.own_copy(origin, library)
    return origin, origin.renamed(base.info.name) if to.is_stated else base


def _plan_change(
    changed: FleetCatalogue, origin: FleetCatalogue, library: Library, to: Destination
) -> Plan:
    if not to.is_stated and changed.folder is None and not changes(origin, changed):
        return Plan(origin, library, origin.folder)  # No reason yet to have a copy.
    folder = to.folder if to.is_stated else changed.folder
    return Plan(changed.renamed(to.name, to.version), library, folder, origin)


def _plan_whole(catalogue: FleetCatalogue, library: Library, to: Destination) -> Plan:
    plan = Plan(catalogue.renamed(to.name, to.version), library, to.folder)
    there = plan.replaces
    if there is None or to.folder or plan.is_idle or own.is_editable(there):
        return plan
    copy = own.own_copy(there, library).info
    return Plan(catalogue.renamed(copy.name, copy.version), library, origin=there)
