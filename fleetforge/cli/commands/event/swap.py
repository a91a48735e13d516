"""`fleetforge event swap`."""

from pathlib import Path

import click

from fleetforge.cli import options
from fleetforge.cli.commands.event import _shared


@click.command("swap")
@_shared.event_file
@click.argument("first", metavar="PLAYER", type=options.TEXT)
@click.argument("second", metavar="PLAYER", type=options.TEXT)
def command(event_file: Path, first: str, second: str) -> None:
    """Exchange two players in the latest round.

    It says what that breaks. The same swap again takes it back.

    \b
    Example:
      fleetforge event swap event.toml Ada Ben
    """
    from fleetforge.organiser.rounds.seating import swap

    _shared.change(event_file, lambda each: swap(each, each.find(first), each.find(second)))
