"""Exporting the open list to a file, and the name to suggest for a file."""

from pathlib import Path

from fleetforge.app.editor import ListEditor
from fleetforge.app.saving import is_same_file
from fleetforge.errors import SaveError
from fleetforge.files.atomic import write_atomic
from fleetforge.files.text import file_stem


def export_warning(editor: ListEditor, name: str) -> str | None:
    """What the player should agree to before an export in this format, if anything."""
    if name == "session" and not editor.report.legal:
        return "The fleet is illegal. A session of it is marked as illegal."
    return None


def export_to(editor: ListEditor, name: str, path: Path) -> None:
    """Writes one of `exports.formats.formats_of`, but never over what the list came from."""
    from fleetforge.exports.formats import export

    if any(is_same_file(path, each) for each in _own_files(editor)):
        raise SaveError(f"{path}: not exported: the fleet was opened from this file.")
    write_atomic(path, export(editor.report, name, allow_illegal=True))
    editor.say(f"Exported {path.name}")


def suggested_path(editor: ListEditor, suffix: str) -> Path:
    """A file beside the list's own, or else named after the list."""
    own = _own_files(editor)
    stem = own[0].stem if own else file_stem(editor.fleet.name, "fleet")
    path = (own[0].parent if own else Path()) / f"{stem}{suffix}"
    return path.with_name(f"{stem}-copy{suffix}") if path in own else path


def _own_files(editor: ListEditor) -> list[Path]:
    return [each for each in (editor.file and editor.file.path, editor.source) if each]
