"""`fleetforge export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from fleetforge.cli import options, streams
from fleetforge.systems.firestorm15.exports.formats import EXPORTS, IllegalSessionError, export

if TYPE_CHECKING:
    from fleetforge.systems.firestorm15.fleet.model import GameType

EXIT_ILLEGAL = 1


@click.command()
@click.argument("fleet", type=options.PATH)
@click.option(
    "--to",
    type=click.Choice(list(EXPORTS), case_sensitive=False),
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
    game: "GameType | None",
    mfv: int | Literal["starter"] | None,
) -> None:
    """Write a list as a session, a file, text or a roster to print.

    FLEET is a list in any form that `check` reads, or - for standard input.

    \b
    Examples:
      fleetforge export third-line.toml --to text
      fleetforge export third-line.toml -o roster.html
      fleetforge export post.txt --game friendly --mfv 800 --to toml -o mine.toml
    """
    from fleetforge.core.context import Context

    to = to or _format_of(output)
    loaded = streams.load_fleet(fleet, Context.of(cards, event, game, mfv))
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
        streams.say(f"Wrote {output}: {report.status}, {report.points} points.", err=True)
        streams.say_terms(report, err=True)


def _format_of(output: Path | None) -> str:
    ending = output.suffix.lower() if output else ""
    for each in EXPORTS.values():
        if ending and each.suffix.endswith(ending):
            return each.name
    raise click.UsageError(f"Choose a format with --to: {', '.join(EXPORTS)}.")
