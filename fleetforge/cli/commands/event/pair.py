"""`fleetforge event pair`."""

from pathlib import Path

import click

from fleetforge.cli import options
from fleetforge.cli.commands.event import _shared


@click.command("pair")
@_shared.event_file
@click.option(
    "--seed",
    type=click.IntRange(0, 2**63 - 1),
    metavar="N",
    help="The same seed gives the same pairings.",
)
@click.option(
    "--cut", type=click.IntRange(2, 256), metavar="N", help="Start a knockout of the top N."
)
@click.option("--everyone", is_flag=True, help="Also pair those who lack a check-in or a list.")
@options.output_format
def command(
    event_file: Path, seed: int | None, cut: int | None, everyone: bool, output_format: str
) -> None:
    """Pair the next round, and store it.

    It refuses while a result is missing.

    \b
    Example:
      fleetforge event pair event.toml
    """
    from fleetforge.organiser.rounds import pairing

    tournament = _shared.change(
        event_file, lambda each: pairing.pair(each, seed, cut, everyone), output_format == "json"
    )
    _shared.show_round(tournament, len(tournament.rounds), output_format)
