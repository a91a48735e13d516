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

    Sheets are for Firestorm Armada 1.5. `cards pack` hands on a catalogue of any game.

    \b
    Examples:
      fleetforge cards export -o cards.xlsx
      fleetforge cards export --cards club --to csv -o club.csv
    """
    from fleetforge.cli.streams import is_a_file, say, write_document
    from fleetforge.core.library import Library
    from fleetforge.files.words import counted
    from fleetforge.systems.firestorm15.catalogue.catalogue import as_fleet_catalogue
    from fleetforge.systems.firestorm15.catalogue.sheets.writing import (
        catalogue_csv,
        catalogue_xlsx,
    )

    to_file = is_a_file(output)
    ending = output.suffix.lower() if output else ""
    if to is None and ending in (".xls", ".ods", ".zip"):
        raise click.UsageError(f"A sheet is .xlsx or .csv, not {ending}.")
    is_xlsx = to == "xlsx" if to else ending == ".xlsx"
    if is_xlsx and not to_file and sys.stdout.isatty():
        raise click.UsageError("A workbook cannot be shown in a terminal; name a file with -o.")
    catalogue = as_fleet_catalogue(Library().open(cards), "A sheet of cards")
    write_document(catalogue_xlsx(catalogue) if is_xlsx else catalogue_csv(catalogue), output)
    if to_file:
        say(
            f"Wrote {counted(len(catalogue.cards), 'card')} of {catalogue.label} to {output}.",
            err=True,
        )
