"""`fleetforge event desk`."""

from pathlib import Path

import click

from fleetforge.cli import options
from fleetforge.cli.commands.event import _shared


@click.command("desk")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=options.PATH)
@click.option("--event", type=options.PATH, metavar="FILE", required=True, help="The event file.")
@options.cards
@_shared.decisions
def command(
    paths: tuple[Path, ...], event: Path, cards: str | None, decisions: Path | None
) -> None:
    """Settle an event's lists on screen.

    Pick what a doubtful line means, enter a photographed list, say whose a list is and which
    version counts, or waive a finding. `check` honours these decisions.

    \b
    Example:
      fleetforge event desk lists/ --event event.toml
    """
    from fleetforge.organiser.desk import Desk
    from fleetforge.tui.common.app import run_screen
    from fleetforge.tui.desk.screen import DeskScreen

    if Path("-") in paths:
        raise click.UsageError("The desk needs the keyboard, so it cannot read standard input.")
    run_screen(DeskScreen(Desk(paths, event, cards, decisions)))
