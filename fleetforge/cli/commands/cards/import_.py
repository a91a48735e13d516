"""`fleetforge cards import`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fleetforge.cli import importing, options
from fleetforge.cli.streams import quoted, say

if TYPE_CHECKING:
    from fleetforge.app.importing import Imported


@click.command("import")
@click.argument("source")
@importing.output
@click.option(
    "--name",
    type=options.TEXT,
    metavar="NAME",
    help="The catalogue's name, if not the source's own.",
)
@click.option(
    "--version", type=options.TEXT, metavar="VERSION", help="Its version, if not the source's own."
)
@importing.dry_run
@click.option("--cards", metavar="DIR_OR_NAME", help="The catalogue that a sheet goes over.")
@click.option("--printed", is_flag=True, help="A sheet's figures are from printed cards.")
@importing.yes
def command(source: str, cards: str | None, printed: bool, yes: bool, **saving: Any) -> None:
    """Make a catalogue from SOURCE and install it.

    \b
    SOURCE is one of:
      bsdata        downloads the community's BattleScribe data (2nd edition)
      a folder      of BattleScribe's .cat files, or a catalogue's own
      a zip         of BattleScribe's files, or a pack from `cards pack`
      a sheet       CSV or xlsx; a partial one is laid over --cards
      a URL         of a zip or a sheet

    \b
    Examples:
      fleetforge cards import bsdata
      fleetforge cards import club-cards-2.zip
      fleetforge cards import costs.csv --cards club --printed
    """
    from fleetforge.app.importing import Kind, fetch, import_cards
    from fleetforge.core.library import Library

    found = fetch(source, announce=lambda url: say(f"Downloading {url}", err=True))
    if found.kind is Kind.OWN:
        importing.import_own(
            found.data, found.place, cards=cards, printed=printed, yes=yes, **saving
        )
    elif cards is not None or printed:
        raise click.UsageError(f"--cards and --printed are for sheets; {source} is not one.")
    else:
        _tell(import_cards(found, Library(), replace=yes, **saving), saving["output"])


def _tell(done: "Imported", output: Path | None) -> None:
    for line in done.summary:
        say(line)
    say()
    if done.catalogue.folder is None:
        say(f"Nothing was saved; this would be {done.catalogue.label}.")
        return
    if done.details_file:
        say(f"Details: {done.details_file}")
    label, spec = done.catalogue.label, quoted(output or done.catalogue.info.name)
    say(f"Wrote {label} to {output}." if output else f"Installed {label}.", bold=True)
    say(f"Use it with `--cards {spec}`, or always: `fleetforge cards default {spec}`.")
