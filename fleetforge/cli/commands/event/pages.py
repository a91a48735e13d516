"""`fleetforge event pages`."""

from pathlib import Path

import click

from fleetforge.cli import options, streams
from fleetforge.cli.commands.event import _shared


@click.command("pages")
@_shared.event_file
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    metavar="DIR",
    help='The folder; by default the last one, or "pages" beside the event.',
)
@click.option(
    "--reveal-lists/--hide-lists", "reveal", default=None, help="Show the accepted lists."
)
def command(event_file: Path, output: Path | None, reveal: bool | None) -> None:
    """Write the pages for the wall, the projector and the web.

    They are pairings, slips, standings and a clock, with no address. From then on, every change
    to the event rewrites them.

    \b
    Example:
      fleetforge event pages event.toml -o pages
    """
    from fleetforge.organiser.rounds.register import reveal_lists
    from fleetforge.organiser.rounds.store import RoundsStore

    if output and not streams.is_a_file(output):
        raise click.UsageError("The pages are a folder, so they cannot go to standard output.")
    store = RoundsStore(event_file)
    if reveal is not None:
        _shared.say_all(store.change(lambda each: reveal_lists(each, reveal)))
    _shared.say_all(store.publish(output or store.pages_folder(store.read())))
