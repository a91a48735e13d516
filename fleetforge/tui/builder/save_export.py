"""Saving, exporting and copying. A failure gives a message, and the work stays in the editor."""

import os
from pathlib import Path

from fleetforge.app import saving
from fleetforge.app.editor import ListEditor
from fleetforge.errors import FleetforgeError, SaveError
from fleetforge.files.atomic import write_atomic
from fleetforge.files.text import file_stem
from fleetforge.tui.common.dialogs import Ask, Choose, confirm
from fleetforge.tui.common.flows import current_app
from fleetforge.tui.common.look import line

_ELSEWHERE = "Save elsewhere"


async def save(editor: ListEditor) -> bool:
    if editor.file is None:
        return await save_as(editor)
    try:
        saved = await _save_over(editor, editor.file)
    except FleetforgeError as error:
        return await _try_elsewhere(editor, error)
    return _note(editor, saved) if isinstance(saved, saving.Saved) else saved


async def _save_over(editor: ListEditor, file: saving.FleetFile) -> saving.Saved | bool:
    try:
        return saving.save(editor.stamped, file)
    except saving.ChangedOnDiskError as error:
        text = f"{error}\nOverwriting keeps that version as a backup beside it."
        answer = await Ask("Changed on disk", text, _ELSEWHERE, "Overwrite", "Cancel").ask()
    if answer == "Overwrite":
        return saving.save(editor.stamped, file, overwrite=True)
    return answer == _ELSEWHERE and await save_as(editor)


async def save_as(editor: ListEditor) -> bool:
    from fleetforge.tui.common.pickers import pick_new_file

    path = await pick_new_file(
        current_app(), "Save as", _suggested(editor, ".toml"), saving.SUFFIXES
    )
    if path is None:
        return False
    if editor.file and _is_same(path, editor.file.path):
        return await save(editor)
    try:
        return _note(editor, saving.save_as(editor.stamped, path))
    except FleetforgeError as error:
        return await _try_elsewhere(editor, error)


async def _try_elsewhere(editor: ListEditor, error: FleetforgeError) -> bool:
    text = f"{error}\nThe fleet is still here, unchanged."
    return await confirm("Not saved", text, _ELSEWHERE) and await save_as(editor)


def _note(editor: ListEditor, saved: saving.Saved) -> bool:
    editor.mark_saved(saved.file)
    editor.say(f"Saved {saved.file.path.name}")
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
    from fleetforge.exports.formats import export, formats_of
    from fleetforge.tui.common.pickers import pick_new_file

    choices = [
        (line(f"{x.name:<10}", "bold") + line(x.label), x)
        for x in formats_of(editor.report.catalogue).values()
    ]
    if (chosen := await Choose("Export", choices).ask()) is None:
        return
    if chosen.name == "session" and not editor.report.legal:
        text = "The fleet is illegal. A session of it is marked as illegal."
        if not await confirm("Export an illegal fleet?", text, "Export"):
            return
    content = export(editor.report, chosen.name, allow_illegal=True)
    if path := await pick_new_file(current_app(), "Export to", _suggested(editor, chosen.suffix)):
        if any(_is_same(path, each) for each in _own_files(editor)):
            raise SaveError(f"{path}: not exported: the fleet was opened from this file.")
        write_atomic(path, content)
        editor.say(f"Exported {path.name}")


async def copy_as_text(editor: ListEditor) -> None:
    from fleetforge.exports.formats import export_text
    from fleetforge.tui.common.clipboard import copy

    await copy(current_app(), export_text(editor.report))
    editor.say("Copied as text (x exports it to a file)")


def _own_files(editor: ListEditor) -> list[Path]:
    return [each for each in (editor.file and editor.file.path, editor.source) if each]


def _suggested(editor: ListEditor, suffix: str) -> Path:
    own = _own_files(editor)
    stem = own[0].stem if own else file_stem(editor.fleet.name, "fleet")
    path = (own[0].parent if own else Path()) / f"{stem}{suffix}"
    return path.with_name(f"{stem}-copy{suffix}") if path in own else path


def _is_same(one: Path, other: Path) -> bool:
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))
