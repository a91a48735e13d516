"""`fleetforge event lists`."""

from pathlib import Path

import click

from fleetforge.cli import options, streams
from fleetforge.cli.commands.event import _shared


@click.command("lists")
@_shared.event_file
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=options.PATH)
@options.cards
@_shared.decisions
def command(
    event_file: Path, paths: tuple[Path, ...], cards: str | None, decisions: Path | None
) -> None:
    """Enter each player's legal list and its seal in the register.

    It honours the desk's decisions. From then on, a player who has not played yet needs an
    accepted list to be paired, and a tracker's result must bear the accepted seals.

    \b
    Example:
      fleetforge event lists event.toml lists/
    """
    from fleetforge.organiser.desk import Desk
    from fleetforge.organiser.rounds.register import take_lists

    desk = Desk(paths, event_file, cards, decisions)
    for _ in desk.rechecking():
        pass
    streams.say(f"{desk.batch.summary}.")
    _shared.change(event_file, lambda each: take_lists(each, desk.batch))
