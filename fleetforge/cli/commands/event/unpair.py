"""`fleetforge event unpair`."""

from pathlib import Path

import click

from fleetforge.cli.commands.event import _shared


@click.command("unpair")
@_shared.event_file
def command(event_file: Path) -> None:
    """Take back the latest round, if it has no result.

    \b
    Example:
      fleetforge event unpair event.toml
    """
    from fleetforge.organiser.rounds.pairing import unpair

    _shared.change(event_file, unpair)
