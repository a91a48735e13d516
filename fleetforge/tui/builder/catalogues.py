"""Choosing a catalogue, and switching a fleet to it after a preview."""

from collections.abc import Iterator
from pathlib import Path

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from fleetforge.app.editor import ListEditor
from fleetforge.core.context import Context
from fleetforge.errors import InputError
from fleetforge.files import places
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.fleet.pricing import PricedEntry
from fleetforge.systems.firestorm15.fleet.switching import differences, switched
from fleetforge.systems.firestorm15.rules.report import FleetReport
from fleetforge.tui.builder.findings_pane import finding_row
from fleetforge.tui.builder.verdict_panes import total
from fleetforge.tui.common.dialogs import Choose, Message, confirm
from fleetforge.tui.common.flows import current_app
from fleetforge.tui.common.look import BAD, QUIET, line

_A_FOLDER = Path("\0")


def installed_choices(context: Context, *more: FleetCatalogue) -> list[tuple[str, Path | None]]:
    found: dict[Path | None, str] = {}
    for info, folder in context.library.installed():
        try:
            figures = context.library.load(folder).figures
        except InputError:
            figures = "cannot be read"
        found[folder] = f"{info.name} {info.version}: {figures}"
    found |= {each.folder: f"{each.label}: {each.figures}" for each in more}
    return [(label, folder) for folder, label in found.items()]


async def usual_catalogue(context: Context) -> FleetCatalogue:
    """A default that is gone must not stand between the player and a new fleet."""
    try:
        return context.catalogue_for(None)
    except InputError as error:
        await Message("The default catalogue cannot be used", str(error), error=True).ask()
        return context.library.load(places.bundled("stat_cards"))


async def choose_catalogue(context: Context, title: str, text: str = "") -> FleetCatalogue | None:
    choices = [*installed_choices(context), ("A folder of cards...", _A_FOLDER)]
    folder = await Choose(title, choices, text=text).ask()
    if folder == _A_FOLDER:
        from fleetforge.tui.common.pickers import pick_folder

        folder = await pick_folder(current_app(), "The catalogue's folder")
    return context.library.load(folder) if folder else None


def refuse_under_an_event(editor: ListEditor) -> None:
    if (event := editor.context.event) and event.catalogue:
        raise InputError(f"{event.name} prices every list with {event.catalogue.label}.")


async def switch_catalogue(editor: ListEditor) -> None:
    refuse_under_an_event(editor)
    now = f"The fleet is priced with {editor.catalogue.label}."
    if catalogue := await choose_catalogue(editor.context, "Switch catalogue", now):
        after = editor.context.check(switched(editor.report.priced, catalogue), catalogue)
        preview = Group(*_preview(editor.report, after))
        if await confirm(f"Switch to {catalogue.label}?", preview, "Switch", wide=True):
            editor.apply(after.fleet, f"Switched to {catalogue.label}", catalogue=catalogue)


def _preview(before: FleetReport, after: FleetReport) -> Iterator[RenderableType]:
    yield Text.assemble(total(before), "  →  ", total(after))
    yield line(after.provenance.summary + "\n", QUIET)
    table = Table.grid(padding=(0, 2))
    for change in differences(before.priced, after.catalogue):
        old, new = change
        table.add_row(
            line(f"{old.place.squadron + 1}  {old.count} × {old.name}"),
            f"{old.points} → {new.points}",
            line("; ".join(change.remarks), "" if isinstance(new, PricedEntry) else BAD),
        )
    yield table if table.rows else Text("No ship changes.")
    yield from (finding_row(each) for each in after.errors if each.rule != "card.unknown")
