"""`fleetforge cards pack`."""

from pathlib import Path

import click

from fleetforge.cli import options


@click.command("pack")
@options.cards
@click.option(
    "--name",
    type=options.TEXT,
    metavar="NAME",
    help="The name that it is installed under; by default the catalogue's.",
)
@click.option(
    "--version",
    type=options.TEXT,
    metavar="VERSION",
    help="Its version. Give changed figures a new one.",
)
@click.option(
    "-o", "--output", type=options.PATH, metavar="FILE", help="By default NAME-VERSION.zip."
)
def command(cards: str | None, name: str | None, version: str | None, output: Path | None) -> None:
    """Make one zip of a catalogue, for others to import.

    \b
    Example:
      fleetforge cards pack --name leeds --version 2
    """
    from fleetforge.cli.streams import say, write_document
    from fleetforge.core.library import Library
    from fleetforge.core.pack import pack, pack_name
    from fleetforge.files.writing import to_data, to_toml

    catalogue = Library().open(cards).renamed(name, version)
    output = output or Path(pack_name(catalogue))
    write_document(pack(catalogue), output)
    pin = to_toml({"catalogue": to_data(catalogue.ref.but(fingerprint=catalogue.fingerprint))})
    lines = [
        f"Packed {catalogue.label} as {output}, fingerprint {catalogue.fingerprint}.",
        "To pin these figures, an event file says:",
        f"  {pin.strip()}",
    ]
    if catalogue.info.name.startswith("my-"):
        lines.append("Others may have a catalogue of this name too; choose your own with --name.")
    for line in lines:
        say(line, err=str(output) == "-")
