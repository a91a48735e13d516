"""`fleetforge check`."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fleetforge.cli import options, streams

if TYPE_CHECKING:
    from fleetforge.core.context import Context
    from fleetforge.organiser.batch import Batch
    from fleetforge.organiser.decisions import Decision

_STYLES: dict[str, dict[str, Any]] = {
    "plain": {},
    "good": {"fg": "green", "bold": True},
    "bad": {"fg": "red", "bold": True},
    "doubt": {"fg": "yellow", "bold": True},
    "quiet": {"dim": True},
    "strong": {"bold": True},
}
_PATIENCE_SECONDS = 0.5
_MOST_INDENTED = 200


@click.command("check")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=options.PATH)
@options.event
@options.cards
@options.game
@options.mfv
@options.output_format
@click.option(
    "--report",
    type=options.PATH,
    metavar="DIR",
    help="Write an overview, a CSV, replies, a print pack and sessions to this folder.",
)
@click.option(
    "--repairs", is_flag=True, help="Suggest the smallest repair in the report's replies."
)
@click.option(
    "--decisions",
    type=options.PATH,
    metavar="FILE",
    help="The organiser's decisions, if not in EVENT.decisions.toml beside the event file.",
)
@click.option("-v", "--verbose", is_flag=True, help="Show each list as read, and skipped lines.")
def command(
    paths: tuple[Path, ...],
    event: Path | None,
    cards: str | None,
    game: Any,
    mfv: Any,
    output_format: str,
    report: Path | None,
    repairs: bool,
    decisions: Path | None,
    verbose: bool,
) -> None:
    """Say whether lists are legal, and why not.

    A PATH is a list in any form, a folder, a zip, a list's code or link, or - for standard input.
    Exits 0 if all are legal, 1 if one is illegal, 2 if one cannot be read or none is found.

    \b
    Examples:
      fleetforge check third-line.toml
      fleetforge check lists/ late.zip --event event.toml --report report
    """
    from fleetforge.core.codes import is_a_code
    from fleetforge.core.context import Context
    from fleetforge.errors import InputError
    from fleetforge.organiser.batch import Batch
    from fleetforge.organiser.intake import take_in

    if repairs and not report:
        raise click.UsageError("--repairs adds to the replies, so it needs --report DIR.")
    if str(report) == "-":
        raise click.UsageError("A report is a folder, so it cannot go to standard output.")
    context = Context.of(cards, event, game, mfv)
    decisions, settled = _decisions(decisions, event)
    codes = [each for each in paths if is_a_code(each)]
    piped = streams.piped_among(paths) + b"".join(b"\n" + os.fsencode(each) for each in codes)
    if codes:  # They are read as if they had been piped.
        paths = (*(each for each in paths if each not in (*codes, Path("-"))), Path("-"))
    intake = take_in(paths, [each for each in (event, decisions) if each], piped)
    batch = Batch(context, settled, verbose or report is not None, _register(context, event))
    _with_progress("Checking", batch.checking(intake))
    _show(batch, output_format, verbose)
    if not batch.results:
        raise InputError("no list was found.")
    if report:
        _write_report(batch, report, repairs, quietly=output_format == "json")
    sys.exit(batch.exit_code)


def _decisions(file: Path | None, event: Path | None) -> tuple[Path | None, "Sequence[Decision]"]:
    """The organiser's decisions, and their file."""
    if (path := file or event) is None:
        return None, ()  # Before the import, which a player's own check does not need.
    from fleetforge.errors import InputError
    from fleetforge.organiser.decisions import decisions_beside, read_decisions

    if file and not file.exists():
        raise InputError(f"{file}: there is no such file.")
    path = file or decisions_beside(path)
    return path, read_decisions(path).submissions


def _register(context: "Context", event: Path | None) -> dict[str, str | None]:
    if event is None:
        return {}  # Before the import, which a player's own check does not need.
    from fleetforge.organiser.rounds.expected import register_of

    return register_of(context.event, event)


def _with_progress(label: str, shares: Iterator[float]) -> None:
    """A bar appears only once the work has turned out to be long, and only on a terminal."""
    start = time.monotonic()
    for _ in shares:
        if time.monotonic() - start > _PATIENCE_SECONDS and sys.stderr.isatty():
            with click.progressbar(length=100, label=label, file=sys.stderr) as bar:
                for share in shares:
                    if (step := int(share * 100) - bar.pos) > 0:
                        bar.update(step)
                bar.update(100 - bar.pos)


def _show(batch: "Batch", output_format: str, verbose: bool) -> None:
    if output_format == "json":
        from fleetforge.organiser.report_json import batch_data

        # Indenting is done in pure Python, and a long batch's JSON is for programs anyway.
        indent = 2 if len(batch.results) <= _MOST_INDENTED else None
        streams.print_json(batch_data(batch), indent)
        return
    from fleetforge.organiser.summary import batch_lines

    styles = _STYLES if sys.stdout.isatty() else dict.fromkeys(_STYLES, _STYLES["plain"])
    lines = [
        "".join(streams.styled(text, **styles[tone]) for text, tone in line)
        for line in batch_lines(batch, verbose)
    ]
    if lines:
        streams.echo("\n".join(lines).lstrip("\n"))


def _write_report(batch: "Batch", folder: Path, repairs: bool, quietly: bool) -> None:
    from fleetforge.organiser.reporting import write_report

    for line in write_report(batch, folder, repairs):
        streams.say(line, err=quietly)
