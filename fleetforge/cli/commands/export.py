"""`fleetforge export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from fleetforge.cli import options, streams
from fleetforge.exports.formats import NAMES, IllegalSessionError, export, formats_of

if TYPE_CHECKING:
    from fleetforge.core.report import Report

EXIT_ILLEGAL = 1


@click.command()
@click.argument("fleet", type=options.PATH)
@click.option(
    "--to",
    type=click.Choice(NAMES, case_sensitive=False),
    help="The format to write. By default, as the name after -o ends.",
)
@options.output
@click.option("--allow-illegal", is_flag=True, help="Write a session even if the list is illegal.")
@options.list_context
def command(
    fleet: Path,
    to: str | None,
    output: Path | None,
    allow_illegal: bool,
    cards: str | None,
    event: Path | None,
    game: str | None,
    mfv: int | Literal["starter"] | None,
) -> None:
    """Write a list as a file, text, a code or a roster to print.

    FLEET is a list in any form that `check` reads, or - for standard input. A session is for
    Firestorm Armada 1.5; ros and rosz are for the other games' BattleScribe data.

    \b
    Examples:
      fleetforge export third-line.toml --to text
      fleetforge export third-line.toml -o roster.html
      fleetforge export third-line.toml --to code
      fleetforge export post.txt --game friendly --mfv 800 --to toml -o mine.toml
    """
    from fleetforge.core.context import Context

    if not (to or (output and output.suffix)):
        raise click.UsageError(f"Choose a format with --to: {', '.join(NAMES)}.")
    loaded = streams.load_fleet(fleet, Context.of(cards, event, game, mfv))
    to = to or _format_of(output, loaded.report)
    try:
        content = export(loaded.report, to, allow_illegal)
    except IllegalSessionError as error:
        for problem in error.problems:
            streams.say(problem, err=True)
        raise click.exceptions.Exit(EXIT_ILLEGAL) from None
    streams.protect_source(fleet, loaded, output, to)
    streams.write_document(content, output)
    if streams.is_a_file(output):
        report = loaded.report
        points = f", {report.points} points" * report.has_points
        streams.say(f"Wrote {output}: {report.status}{points}.", err=True)
        streams.say_terms(report, err=True)


def _format_of(output: Path | None, report: "Report") -> str:
    ending = output.suffix.lower() if output else ""
    formats = formats_of(report.catalogue)
    for each in formats.values():
        if each.suffix.endswith(ending):
            return each.name
    if ending[1:] in NAMES:
        return ending[1:]  # Another game's format, which `export` refuses by name.
    raise click.UsageError(f"Choose a format with --to: {', '.join(formats)}.")
