"""`fleetforge event seat`."""

from pathlib import Path

import click

from fleetforge.cli import options
from fleetforge.cli.commands.event import _shared


@click.command("seat")
@_shared.event_file
@click.argument("player", type=options.TEXT)
def command(event_file: Path, player: str) -> None:
    """Put a late arrival into the latest round.

    They play whoever has the bye, or else take one.

    \b
    Example:
      fleetforge event seat event.toml Ada
    """
    from fleetforge.organiser.rounds.seating import seat

    _shared.change(event_file, lambda each: seat(each, each.find(player)))
