"""Saving, exporting and copying. A failure gives a message, and the work stays in the editor."""

from collections.abc import Callable

from fleetforge.app.editor import ListEditor
from fleetforge.app.exporting import export_to, export_warning, suggested_path
from fleetforge.app.saving import SUFFIXES, ChangedOnDiskError, Saved
from fleetforge.errors import FleetforgeError
from fleetforge.tui.common.dialogs import Ask, Choose, confirm
from fleetforge.tui.common.flows import current_app
from fleetforge.tui.common.look import line

_ELSEWHERE = "Save elsewhere"


async def save(editor: ListEditor) -> bool:
    return await (_attempt(editor, editor.save) if editor.file else save_as(editor))


async def save_as(editor: ListEditor) -> bool:
    from fleetforge.tui.common.pickers import pick_new_file

    path = await pick_new_file(current_app(), "Save as", suggested_path(editor, ".toml"), SUFFIXES)
    return path is not None and await _attempt(editor, lambda: editor.save_as(path))


async def _attempt(editor: ListEditor, write: Callable[[], Saved]) -> bool:
    """Whether the list got saved, here or, after a failure, somewhere else."""
    try:
        saved = write()
    except ChangedOnDiskError as error:
        text = f"{error}\nOverwriting keeps that version as a backup beside it."
        answer = await Ask("Changed on disk", text, _ELSEWHERE, "Overwrite", "Cancel").ask()
        if answer == "Overwrite":
            return await _attempt(editor, lambda: editor.save(overwrite=True))
        return answer == _ELSEWHERE and await save_as(editor)
    except FleetforgeError as error:
        text = f"{error}\nThe fleet is still here, unchanged."
        return await confirm("Not saved", text, _ELSEWHERE) and await save_as(editor)
    if saved.backup:
        kept = f"The old file, with any comments, is kept as {saved.backup.name}."
        current_app().notify(kept, title="Saved", timeout=10)
    return True


async def may_drop(editor: ListEditor) -> bool:
    """Asks before unsaved work is dropped."""
    if not editor.is_unsaved:
        return True
    text = f"{editor.fleet.title} has changes that are not saved."
    answer = await Ask("Save the fleet?", text, "Save", "Discard", "Cancel").ask()
    return answer == "Discard" or (answer == "Save" and await save(editor))


async def export_fleet(editor: ListEditor) -> None:
    from fleetforge.exports.formats import formats_of
    from fleetforge.tui.common.pickers import pick_new_file

    formats = formats_of(editor.catalogue).values()
    choices = [(line(f"{x.name:<10}", "bold") + line(x.label), x) for x in formats]
    if (chosen := await Choose("Export", choices).ask()) is None:
        return
    warning = export_warning(editor, chosen.name)
    if warning and not await confirm("Export an illegal fleet?", warning, "Export"):
        return
    if path := await pick_new_file(
        current_app(), "Export to", suggested_path(editor, chosen.suffix)
    ):
        export_to(editor, chosen.name, path)


async def copy_as_text(editor: ListEditor) -> None:
    from fleetforge.exports.formats import export_text
    from fleetforge.tui.common.clipboard import copy

    await copy(current_app(), export_text(editor.report))
    editor.say("Copied as text (x exports it to a file)")
