"""`fleetforge cards merge`."""

from pathlib import Path

import click

from fleetforge.cli import importing, options


@click.command("merge")
@click.argument("source")
@click.argument("faction", type=options.TEXT)
@options.cards
@importing.output
@importing.yes
@importing.dry_run
def command(
    source: str, faction: str, cards: str | None, output: Path | None, yes: bool, dry_run: bool
) -> None:
    """Take one FACTION from SOURCE into your catalogue.

    SOURCE is a pack or a sheet (a file or a URL), a folder or an installed catalogue. Your printed
    figures are kept where theirs are not printed. The changes are shown first.

    \b
    Example:
      fleetforge cards merge sams-cards-1.zip relthoza
    """
    from fleetforge.app.importing import open_source
    from fleetforge.core.importing import Destination
    from fleetforge.core.library import Library
    from fleetforge.systems.firestorm15.catalogue.catalogue import as_fleet_catalogue
    from fleetforge.systems.firestorm15.catalogue.plans import plan_merge

    library = Library()
    theirs = as_fleet_catalogue(open_source(source, library), "Merging")
    to = Destination(output)
    importing.settle(
        plan_merge(theirs, faction, library, to, over=cards), to, yes=yes, dry_run=dry_run
    )
