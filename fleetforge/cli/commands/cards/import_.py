"""`fleetforge cards import`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fleetforge.cli import importing, options
from fleetforge.cli.streams import quoted, say
from fleetforge.core.registry import REGISTRY
from fleetforge.errors import InputError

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
@click.option(
    "--system",
    type=click.Choice(list(REGISTRY), case_sensitive=False),
    metavar="ID",
    help=f"The game to import it as, if not the one that its data is of: {', '.join(REGISTRY)}.",
)
@importing.dry_run
@click.option("--cards", metavar="DIR_OR_NAME", help="The catalogue that a sheet goes over.")
@click.option("--printed", is_flag=True, help="A sheet's figures are from printed cards.")
@importing.yes
def command(
    source: str, system: str | None, cards: str | None, printed: bool, yes: bool, **saving: Any
) -> None:
    """Make a catalogue from SOURCE and install it.

    \b
    SOURCE is one of:
      firestorm-2       downloads the community's data for the 2nd edition
      star-wars-armada  the same for Star Wars: Armada
      bsdata            the 2nd edition's ships, as cards for the 1.5 rules
      a folder          of any game's BattleScribe files, or a catalogue's own
      a zip             of BattleScribe's files, or a pack from `cards pack`
      a sheet           CSV or xlsx; its cards are added to your copy of --cards
      a URL             of a zip or a sheet

    \b
    Examples:
      fleetforge cards import firestorm-2
      fleetforge cards import club-cards-2.zip
      fleetforge cards import costs.csv --cards club --printed
    """
    from fleetforge.app.importing import fetch, import_cards, planned
    from fleetforge.core.importing import Destination
    from fleetforge.core.library import Library

    found = fetch(source, lambda url: say(f"Downloading {url}", err=True), system)
    library, to = Library(), Destination(saving["output"], saving["name"], saving["version"])
    plan = planned(found, library, to, cards, printed)
    if plan is None:
        if cards is not None or printed:
            raise click.UsageError(f"--cards and --printed are for sheets; {source} is not one.")
        _tell(import_cards(found, library, replace=yes, **saving), to.folder, saving["dry_run"])
        return
    if plan.is_pack and (printed or cards):
        raise InputError(
            f"{found.place} is a pack, and --printed and --cards are for sheets. "
            "To take part of a pack, use `fleetforge cards merge`."
        )
    if plan.unconfirmed and not printed:
        plan.notes.append('If they are from print, add --printed, or "printed" under Figures.')
    importing.settle(plan, to, yes=yes, dry_run=saving["dry_run"])


def _tell(done: "Imported", output: Path | None, is_dry_run: bool) -> None:
    for line in done.summary:
        say(line)
    say()
    if is_dry_run:
        say(f"Nothing was saved; this would be {done.catalogue.label}.")
        return
    if done.details_file:
        say(f"Details: {done.details_file}")
    label, spec = done.catalogue.label, quoted(output or done.catalogue.info.name)
    say(f"Wrote {label} to {output}." if output else f"Installed {label}.", bold=True)
    say(f"Use it with `--cards {spec}`, or always: `fleetforge cards default {spec}`.")
