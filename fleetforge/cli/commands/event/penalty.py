"""`fleetforge event penalty`."""

from pathlib import Path

import click

from fleetforge.cli import options
from fleetforge.cli.commands.event import _shared


@click.command("penalty")
@_shared.event_file
@click.argument("player", type=options.TEXT)
@click.argument("points", type=click.FloatRange(0, 1000), required=False)
@click.argument("reason", type=options.TEXT, required=False)
@click.option("--withdraw", is_flag=True, help="Take back the player's latest penalty.")
def command(
    event_file: Path, player: str, points: float | None, reason: str | None, withdraw: bool
) -> None:
    """Take tournament points off a player.

    0 points records a warning. The pages show the points, and never the reason.

    \b
    Example:
      fleetforge event penalty event.toml Ben 2 "slow play"
    """
    from fleetforge.organiser.rounds.register import pardon, penalise

    if withdraw:
        _shared.change(event_file, lambda each: pardon(each, each.find(player)))
    elif points is None or not reason:
        raise click.UsageError("A penalty needs its POINTS and a REASON.")
    else:
        _shared.change(event_file, lambda each: penalise(each, each.find(player), points, reason))
