"""Choosing a catalogue, and switching a list to it after a preview."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from fleetforge.app.editor import ListEditor
from fleetforge.app.switching import refuse_under_an_event, row_changes, switched
from fleetforge.app.workspace import CatalogueOffer, Workspace
from fleetforge.core.catalogue import Catalogue
from fleetforge.core.report import Report
from fleetforge.errors import InputError
from fleetforge.tui.builder.findings_pane import finding_row
from fleetforge.tui.builder.verdict_panes import total
from fleetforge.tui.common.dialogs import Choose, Message, confirm
from fleetforge.tui.common.flows import current_app
from fleetforge.tui.common.look import BAD, QUIET, line

_A_FOLDER = Path("\0")


async def usual_catalogue(workspace: Workspace) -> Catalogue:
    """The default catalogue. One that is gone must not keep the player from a new list."""
    try:
        return workspace.context.catalogue_for(None)
    except InputError as error:
        await Message("The default catalogue cannot be used", str(error), error=True).ask()
        return workspace.bundled_catalogue()


async def choose_catalogue(offers: Iterable[CatalogueOffer], title: str, text: str) -> Path | None:
    choices = [*((each.label, each.folder) for each in offers), ("A folder of cards...", _A_FOLDER)]
    folder = await Choose(title, choices, text=text).ask()
    if folder == _A_FOLDER:
        from fleetforge.tui.common.pickers import pick_folder

        return await pick_folder(current_app(), "The catalogue's folder")
    return folder


async def switch_catalogue(editor: ListEditor) -> None:
    refuse_under_an_event(editor.context)
    workspace, now = (
        editor.workspace.afresh(),
        f"The fleet is priced with {editor.catalogue.label}.",
    )
    offers = workspace.catalogues(system=editor.report.system)
    if folder := await choose_catalogue(offers, "Switch catalogue", now):
        catalogue = workspace.library.load(folder)
        after = editor.context.check(switched(editor.report, catalogue), catalogue)
        preview = Group(*_preview(editor.report, after))
        if await confirm(f"Switch to {catalogue.label}?", preview, "Switch", wide=True):
            editor.apply(after.fleet, f"Switched to {catalogue.label}", catalogue=catalogue)


def _preview(before: Report, after: Report) -> Iterator[RenderableType]:
    yield Text.assemble(total(before), "  →  ", total(after))
    yield line(after.provenance.summary + "\n", QUIET)
    table = Table.grid(padding=(0, 2))
    numbers = {row.path[:1]: n for n, row in enumerate(before.outline, 1)}
    for old, new, remarks in row_changes(before, after):
        table.add_row(
            line(f"{numbers.get(old.path[:1], '')}  {old.count} × {old.label}"),
            f"{old.points} → {new.points}",
            line("; ".join(remarks), BAD if new.is_unknown else ""),
        )
    yield table if table.rows else Text("No ship changes.")
    yield from (finding_row(each) for each in after.errors if each.rule != "card.unknown")
