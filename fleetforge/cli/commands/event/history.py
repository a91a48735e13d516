"""`fleetforge event history`."""

from pathlib import Path

import click

from fleetforge.cli import options
from fleetforge.cli.commands.event import _shared


@click.command("history")
@_shared.event_file
@click.argument("player", type=options.TEXT, required=False)
def command(event_file: Path, player: str | None) -> None:
    """List corrections and penalties, or one player's games.

    \b
    Example:
      fleetforge event history event.toml
    """
    from fleetforge.organiser.rounds.wording import history, player_story

    tournament = _shared.read(event_file)
    _shared.say_all(
        player_story(tournament, tournament.find(player)) if player else history(tournament)
    )
