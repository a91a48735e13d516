"""What commands read and write: a fleet from a file or a pipe; lines, JSON and documents out."""

import errno
import json
import os
import shutil
import sys
import textwrap
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click

from fleetforge.errors import SaveError
from fleetforge.files.text import cause_of, printable, read_input

if TYPE_CHECKING:
    from rich.console import RenderableType

    from fleetforge.core.context import Context
    from fleetforge.core.report import Report
    from fleetforge.core.system import Loaded

JSON_PRINTED = "fleetforge.json_printed"

_NARROWEST = 20
_NOBODY_READS = (errno.EPIPE, errno.EINVAL)  # The second is how Windows says it.
_READ_ONLY_PARAMETERS = ("event", "event_file", "collection", "players")


def load_fleet(path: Path, context: "Context", may_be_empty: bool = False) -> "Loaded":
    """A fleet in any form, from a file, from `-`, or from a code or link given in their place."""
    from fleetforge.core.codes import is_a_code
    from fleetforge.core.context import TERMS_SERVE
    from fleetforge.core.doubts import MissingTermsError, NoListError
    from fleetforge.reading.loading import load_bytes

    data, place = (
        (os.fsencode(path), "the code") if is_a_code(path) else (read_input(path), str(path))
    )
    try:
        loaded = load_bytes(data, place, context)
    except NoListError as no_list:  # Only now, or a mail's covering note would be an empty list.
        if not may_be_empty:
            raise
        try:
            loaded = load_bytes(data, place, replace(context, takes_empty_lists=True))
        except MissingTermsError as missing:
            raise (missing if missing.game or missing.mfv else no_list) from None
    if context.is_unheeded_by(loaded.report.game, loaded.report.mfv):
        say(f"Warning: {place} is judged by other terms. {TERMS_SERVE}", err=True)
    return loaded


def load_to_advise(path: Path, context: "Context", may_be_empty: bool = False) -> "Loaded":
    """The same, for a command that looks at ships which the list does not hold."""
    from fleetforge.reading.loading import with_every_card

    loaded = with_every_card(load_fleet(path, context, may_be_empty), context)
    if loaded.session and not loaded.report.catalogue.folder:
        label = loaded.report.catalogue.label
        say(f"Warning: {path}: of {label}, only the session's own cards are here.", err=True)
    return loaded


def piped_among(paths: tuple[Path, ...]) -> bytes:
    """Standard input, if one of the paths is `-`."""
    return read_input(Path("-")) if Path("-") in paths else b""


def echo(content: str | bytes, *, err: bool = False, nl: bool = True) -> None:
    """After `| head` has had enough, the command still saves its files and gives its exit code."""
    stream = sys.stderr if err else sys.stdout
    try:
        click.echo(content, stream if _takes_only_ascii(stream) else None, nl=nl, err=err)
    except OSError as error:
        abandon(stream)
        if error.errno not in _NOBODY_READS:
            raise SaveError(f"the output could not be written: {cause_of(error)}.") from None


def abandon(stream: TextIO) -> None:
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123 (it is no path on Windows)
        os.dup2(nowhere.fileno(), stream.fileno())


def has_terminal() -> bool:
    return all(each is not None and each.isatty() for each in (sys.stdin, sys.stdout))


def _takes_only_ascii(stream: TextIO) -> bool:
    """Whether it does. Left to itself, click would write UTF-8 to such a stream all the same."""
    return getattr(stream, "encoding", None) == "ascii"


def show(renderable: "RenderableType") -> None:
    from rich.console import Console

    console = Console(highlight=False)
    if console.is_terminal:
        console.print(renderable)
    else:
        lines = console.render_lines(renderable, pad=False, new_lines=True)
        echo("".join(segment.text for line in lines for segment in line), nl=False)


def styled(text: str, **style: Any) -> str:
    """Users' text, made safe and coloured. `click.echo` drops the colour in a pipe."""
    safe = printable(text)
    return click.style(safe, **style) if style and not os.environ.get("NO_COLOR") else safe


def say(line: str = "", *, err: bool = False, **style: Any) -> None:
    echo(styled(line, **style), err=err)


def quoted(word: object) -> str:
    """For a command that is suggested, in a way that every shell reads."""
    return f'"{word}"' if " " in str(word) else str(word)


def print_json(data: Any, indent: int | None = 2) -> None:
    if ctx := click.get_current_context(silent=True):
        ctx.meta[JSON_PRINTED] = True
    # ASCII only, so that it survives any terminal's or pipe's encoding.
    echo(json.dumps(data, indent=indent))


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


def say_terms(*reports: "Report", err: bool = False) -> None:
    """What every verdict rests on."""
    from fleetforge.core.system import system_of

    terms = [each.terms for each in reports]
    figures = [f"Priced with {each.provenance.summary}" for each in reports]
    unchecked = [e for r in reports for e in system_of(r.system).words(r.catalogue).unchecked]
    for line in dict.fromkeys(terms + figures + unchecked):
        say_wrapped("", line, err=err, dim=True)


def say_wrapped(lead: str, text: str, *, err: bool = False, **style: Any) -> None:
    """On a terminal, a long line breaks between words and hangs under its own start."""
    width = shutil.get_terminal_size().columns - len(lead)
    is_screen = (sys.stderr if err else sys.stdout).isatty() and width >= _NARROWEST
    lines = _wrapped(text, width) if is_screen else [text]
    for number, line in enumerate(lines or [""]):
        say((" " * len(lead) if number else lead) + line, err=err, **style)


def _wrapped(text: str, width: int) -> list[str]:
    """A path stays in one piece, so that it can be copied."""
    return textwrap.wrap(text, width, break_on_hyphens=False, break_long_words=False)


def write_document(content: str | bytes, output: Path | None) -> None:
    """To the file, atomically; or to standard output, in UTF-8 unless it is a terminal."""
    if output is not None and is_a_file(output):
        from fleetforge.files.atomic import write_atomic

        _protect_inputs(output)
        write_atomic(output, content)
    elif sys.__stdout__ is None:
        raise SaveError("nothing was written: standard output is closed. Name a file with -o.")
    elif isinstance(content, bytes) and sys.stdout.isatty() and b"\0" in content:
        raise SaveError("this format cannot be shown in a terminal. Name a file with -o.")
    elif isinstance(content, str) and sys.stdout.isatty():
        echo("\n".join(map(printable, content.split("\n"))), nl=False)
    else:
        echo(content.encode() if isinstance(content, str) else content, nl=False)


def is_a_file(output: Path | None) -> bool:
    return output is not None and str(output) != "-"


def _protect_inputs(output: Path) -> None:
    ctx = click.get_current_context(silent=True)
    for name in _READ_ONLY_PARAMETERS:
        if ctx and isinstance(read := ctx.params.get(name), Path) and is_same_file(read, output):
            what = name.removesuffix("_file")
            raise SaveError(f"{output}: not saved: it is the {what} file. Choose another.")
