"""`fleetforge cards export`."""

import sys
from pathlib import Path

import click

from fleetforge.cli import options


@click.command("export")
@click.option(
    "--to",
    type=click.Choice(["csv", "xlsx"], case_sensitive=False),
    help="The kind of sheet. By default, as the file's name ends; else csv.",
)
@options.output
@options.cards
def command(to: str | None, output: Path | None, cards: str | None) -> None:
    """Write a catalogue as one sheet, to fill in and import again.

    In other games than 1.5 it holds the cards and not the rules: `cards pack` hands on both.

    \b
    Examples:
      fleetforge cards export -o cards.xlsx
      fleetforge cards export --cards club --to csv -o club.csv
    """
    from fleetforge.cli.streams import is_a_file, say, write_document
    from fleetforge.core.importing import ReadingSheets
    from fleetforge.core.library import Library
    from fleetforge.core.system import capability
    from fleetforge.files.words import counted

    to_file = is_a_file(output)
    ending = output.suffix.lower() if output else ""
    if to is None and ending in (".xls", ".ods", ".zip"):
        raise click.UsageError(f"A sheet is .xlsx or .csv, not {ending}.")
    is_xlsx = to == "xlsx" if to else ending == ".xlsx"
    if is_xlsx and not to_file and sys.stdout.isatty():
        raise click.UsageError("A workbook cannot be shown in a terminal; name a file with -o.")
    catalogue = Library().open(cards)
    system = capability(catalogue.info.system, ReadingSheets, "A sheet of cards")
    write_document(system.write_sheet(catalogue, is_xlsx), output)
    if to_file:
        say(
            f"Wrote {counted(len(catalogue.index), 'card')} of {catalogue.label} to {output}.",
            err=True,
        )
