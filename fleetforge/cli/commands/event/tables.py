"""`fleetforge event tables`."""

from pathlib import Path

import click

from fleetforge.cli import options, streams
from fleetforge.cli.commands.event import _shared


@click.command("tables")
@_shared.event_file
@_shared.round_number
@click.option("--by-name", is_flag=True, help="A row for each player, in alphabetical order.")
@options.output_format
def command(event_file: Path, number: int | None, by_name: bool, output_format: str) -> None:
    """Show a round's pairings and results.

    \b
    Example:
      fleetforge event tables event.toml --round 2
    """
    from fleetforge.organiser.rounds import wording

    tournament = _shared.read(event_file)
    paired, number = tournament.round(number), number or len(tournament.rounds)
    if output_format == "text":
        streams.say(f"{tournament.title(number)}: {wording.progress_words(paired)}")
    if by_name and output_format == "text":
        seats = wording.seats_by_name(paired)
        rows = ((each.player, each.table or "bye", each.opponent or "") for each in seats)
        _shared.show_table(("Player", ">Table", "Opponent"), rows)
    else:
        _shared.show_round(tournament, number, output_format)
