"""What commands read and write: a fleet from a file or a pipe; lines, JSON and documents out."""

import json
import os
import shutil
import sys
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fleetforge.errors import SaveError
from fleetforge.files.text import printable

if TYPE_CHECKING:
    from fleetforge.formats.loading import Context, Loaded

_NARROWEST = 20


def load_fleet(path: Path, context: "Context") -> "Loaded":
    """A fleet in any form, from a file or from `-`."""
    from fleetforge.formats.loading import load, load_bytes

    return load_bytes(read_stdin(), "-", context) if str(path) == "-" else load(path, context)


def read_stdin() -> bytes:
    from fleetforge.files import limits

    return sys.stdin.buffer.read(limits.DOCUMENT_BYTES + 1)


def styled(text: str, **style: Any) -> str:
    """Users' text, made safe and coloured. `click.echo` drops the colour in a pipe."""
    safe = printable(text)
    return click.style(safe, **style) if style and not os.environ.get("NO_COLOR") else safe


def say(line: str = "", *, err: bool = False, **style: Any) -> None:
    click.echo(styled(line, **style), err=err)


def print_json(data: Any) -> None:
    # ASCII only, so that it survives any terminal's or pipe's encoding.
    click.echo(json.dumps(data, indent=2))


def is_same_file(source: Path, output: Path | None) -> bool:
    try:
        return (
            output is not None and "-" not in map(str, (source, output)) and source.samefile(output)
        )
    except (OSError, ValueError):
        return False


def protect_source(source: Path, loaded: "Loaded", output: Path | None, form: str) -> None:
    """Only a fleet file may be rewritten as itself, and its comments live on in a backup."""
    if not is_same_file(source, output):
        return
    if not (loaded.can_be_saved_over and loaded.form == form):
        raise SaveError(f"{output}: not saved: it is the list being read. Choose another file.")
    from fleetforge.files.atomic import keep_backup

    say_kept(keep_backup(source))


def say_kept(backup: Path | None) -> None:
    if backup:
        say(f"The file as it was is kept as {backup}.", err=True)


def say_wrapped(lead: str, text: str, *, err: bool = False, **style: Any) -> None:
    """On a terminal, a long line breaks between words and hangs under its own start."""
    width = shutil.get_terminal_size().columns - len(lead)
    is_screen = (sys.stderr if err else sys.stdout).isatty() and width >= _NARROWEST
    lines = textwrap.wrap(text, width, break_on_hyphens=False) if is_screen else [text]
    for number, line in enumerate(lines or [""]):
        say((" " * len(lead) if number else lead) + line, err=err, **style)


def write_document(content: str | bytes, output: Path | None) -> None:
    """To the file, atomically; or to standard output, in UTF-8 unless it is a terminal."""
    if output is not None and str(output) != "-":
        from fleetforge.files.atomic import write_atomic

        write_atomic(output, content)
    elif isinstance(content, str) and sys.stdout.isatty():
        click.echo("\n".join(map(printable, content.split("\n"))), nl=False)
    else:
        click.echo(content.encode() if isinstance(content, str) else content, nl=False)
