"""`fleetforge event clock`."""

from pathlib import Path

import click

from fleetforge.cli.commands.event import _shared


@click.command("clock")
@_shared.event_file
@click.argument("minutes", type=int, required=False)
def command(event_file: Path, minutes: int | None) -> None:
    """Start the round's clock, for the projector page.

    MINUTES are those left from now: by default the event's round_minutes. 0 stops the clock.

    \b
    Example:
      fleetforge event clock event.toml 135
    """
    from fleetforge.organiser.rounds.seating import set_clock

    _shared.change(event_file, lambda each: set_clock(each, minutes))
