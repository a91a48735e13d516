"""`fleetforge event scoring`."""

from pathlib import Path

import click

from fleetforge.cli import streams
from fleetforge.cli.commands.event import _shared


@click.command("scoring")
@_shared.event_file
@click.option(
    "--toml", "as_toml", is_flag=True, help="As a table to put into the event's file and change."
)
def command(event_file: Path, as_toml: bool) -> None:
    """Show how games become tournament points.

    \b
    Example:
      fleetforge event scoring event.toml
    """
    from fleetforge.files.writing import to_data, to_toml
    from fleetforge.organiser.rounds import wording

    tournament = _shared.read(event_file)
    if as_toml:
        table = to_data(tournament.scoring.but(name=None, source=None))
        streams.write_document("\n" + to_toml({"scoring": table}, sections=["scoring"]), None)
    else:
        _shared.show_table(("Result", "Points"), wording.scoring_rows(tournament))
        streams.say_wrapped("", wording.ranking_words(tournament))
