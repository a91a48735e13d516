"""Saving a draft on screen. Whatever goes wrong, the work stays."""

from pathlib import Path
from typing import Any

from textual.app import App

from fleetforge.core.library import Library
from fleetforge.core.own_copies import CatalogueChangedError
from fleetforge.core.pack import pack, pack_name
from fleetforge.errors import FleetforgeError
from fleetforge.files.atomic import write_atomic
from fleetforge.systems.firestorm15.catalogue.draft import CatalogueDraft
from fleetforge.tui.common.dialogs import Ask, Choose, Prompt


async def save(app: App[Any], draft: CatalogueDraft) -> bool:
    overwrite = False
    while True:
        try:
            saved = draft.save(overwrite=overwrite)
        except FleetforgeError as error:
            other = "Overwrite" if isinstance(error, CatalogueChangedError) else "Try again"
            text = f"{error}\n\nYour changes are still here."
            answer = await Ask("Not saved", text, "Save a copy", other, "Cancel").ask()
            overwrite = answer == "Overwrite"
            if answer != other and not (answer == "Save a copy" and await _rename(draft)):
                return False
        else:
            default = " New fleets now use it." if draft.became_default else ""
            app.notify(f"Saved {saved.label}.{default}")
            return True


async def _rename(draft: CatalogueDraft) -> bool:
    def free(name: str) -> None:
        CatalogueDraft.new(name, Library())

    name = await Prompt("Save a copy", text="A name for the copy:", check=free).ask()
    if name:
        draft.branch(name)
    return bool(name)


async def share(app: App[Any], draft: CatalogueDraft) -> None:
    """Writes the draft as it stands, saved or not."""
    from fleetforge.systems.firestorm15.catalogue.sheets.writing import (
        catalogue_csv,
        catalogue_xlsx,
    )
    from fleetforge.tui.common.pickers import pick_new_file

    forms = [
        ("A pack, for others to install (.zip)", (".zip", pack)),
        ("An Excel workbook (.xlsx)", (".xlsx", catalogue_xlsx)),
        ("A CSV sheet (.csv)", (".csv", catalogue_csv)),
    ]
    catalogue = draft.catalogue
    if chosen := await Choose("Export", forms).ask():
        suffix, write = chosen
        if path := await pick_new_file(
            app, "Export", Path(pack_name(catalogue)).with_suffix(suffix)
        ):
            write_atomic(path, write(catalogue))
            app.notify(f"Wrote {path}. Its fingerprint is {catalogue.fingerprint}.")
