"""`fleetforge event run`."""

from pathlib import Path

import click

from fleetforge.cli.commands.event import _shared


@click.command("run")
@_shared.event_file
def command(event_file: Path) -> None:
    """Run the event's day on screen.

    Check players in, pair each round, type the results and follow the standings.

    \b
    Example:
      fleetforge event run event.toml
    """
    from fleetforge.organiser.rounds.store import RoundsStore
    from fleetforge.tui.common.app import run_screen
    from fleetforge.tui.desk.rounds.screen import RoundsScreen

    run_screen(RoundsScreen(RoundsStore(event_file)))
