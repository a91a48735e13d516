"""Saving, exporting and copying. A failure gives a message, and the work stays on the bench."""

import os
from pathlib import Path

from fleetforge.errors import FleetforgeError, SaveError
from fleetforge.files.atomic import write_atomic
from fleetforge.files.text import file_stem
from fleetforge.formats import saving
from fleetforge.tui.builder.bench import Bench
from fleetforge.tui.common.dialogs import Ask, Choose, confirm
from fleetforge.tui.common.flows import current_app
from fleetforge.tui.common.look import line

_ELSEWHERE = "Save elsewhere"


async def save(bench: Bench) -> bool:
    if bench.file is None:
        return await save_as(bench)
    try:
        saved = await _save_over(bench, bench.file)
    except FleetforgeError as error:
        return await _try_elsewhere(bench, error)
    return _note(bench, saved) if isinstance(saved, saving.Saved) else saved


async def _save_over(bench: Bench, file: saving.FleetFile) -> saving.Saved | bool:
    try:
        return saving.save(bench.stamped, file)
    except saving.ChangedOnDiskError as error:
        text = f"{error}\nOverwriting keeps that version as a backup beside it."
        answer = await Ask("Changed on disk", text, _ELSEWHERE, "Overwrite", "Cancel").ask()
    if answer == "Overwrite":
        return saving.save(bench.stamped, file, overwrite=True)
    return answer == _ELSEWHERE and await save_as(bench)


async def save_as(bench: Bench) -> bool:
    from fleetforge.tui.common.pickers import pick_new_file

    path = await pick_new_file(
        current_app(), "Save as", _suggested(bench, ".toml"), saving.SUFFIXES
    )
    if path is None:
        return False
    if bench.file and _is_same(path, bench.file.path):
        return await save(bench)
    try:
        return _note(bench, saving.save_as(bench.stamped, path))
    except FleetforgeError as error:
        return await _try_elsewhere(bench, error)


async def _try_elsewhere(bench: Bench, error: FleetforgeError) -> bool:
    text = f"{error}\nThe fleet is still here, unchanged."
    return await confirm("Not saved", text, _ELSEWHERE) and await save_as(bench)


def _note(bench: Bench, saved: saving.Saved) -> bool:
    bench.mark_saved(saved.file)
    bench.say(f"Saved {saved.file.path.name}")
    if saved.backup:
        kept = f"The old file, with any comments, is kept as {saved.backup.name}."
        current_app().notify(kept, title="Saved", timeout=10)
    return True


async def may_drop(bench: Bench) -> bool:
    """Asks before unsaved work is dropped."""
    if not bench.is_unsaved:
        return True
    text = f"{bench.fleet.title} has changes that are not saved."
    answer = await Ask("Save the fleet?", text, "Save", "Discard", "Cancel").ask()
    return answer == "Discard" or (answer == "Save" and await save(bench))


async def export_fleet(bench: Bench) -> None:
    from fleetforge.formats.exports import EXPORTS, export
    from fleetforge.tui.common.pickers import pick_new_file

    choices = [(line(f"{x.name:<10}", "bold") + line(x.label), x) for x in EXPORTS.values()]
    if (chosen := await Choose("Export", choices).ask()) is None:
        return
    if chosen.name == "session" and not bench.report.legal:
        text = "The fleet is illegal. A session of it is marked as illegal."
        if not await confirm("Export an illegal fleet?", text, "Export"):
            return
    content = export(bench.report, chosen.name, allow_illegal=True)
    if path := await pick_new_file(current_app(), "Export to", _suggested(bench, chosen.suffix)):
        if any(_is_same(path, each) for each in _own_files(bench)):
            raise SaveError(f"{path}: not exported: the fleet was opened from this file.")
        write_atomic(path, content)
        bench.say(f"Exported {path.name}")


async def copy_as_text(bench: Bench) -> None:
    from fleetforge.formats.exports import export
    from fleetforge.tui.common.clipboard import copy

    await copy(current_app(), export(bench.report, "text"))
    bench.say("Copied as text (x exports it to a file)")


def _own_files(bench: Bench) -> list[Path]:
    return [each for each in (bench.file and bench.file.path, bench.source) if each]


def _suggested(bench: Bench, suffix: str) -> Path:
    own = _own_files(bench)
    stem = own[0].stem if own else file_stem(bench.fleet.name, "fleet")
    path = (own[0].parent if own else Path()) / f"{stem}{suffix}"
    return path.with_name(f"{stem}-copy{suffix}") if path in own else path


def _is_same(one: Path, other: Path) -> bool:
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))
