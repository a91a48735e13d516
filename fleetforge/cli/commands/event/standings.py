"""`fleetforge event standings`."""

from pathlib import Path

import click

from fleetforge.cli import options, streams
from fleetforge.cli.commands.event import _shared


@click.command("standings")
@_shared.event_file
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json", "csv"], case_sensitive=False),
    help="json puts one JSON document, and nothing else, on standard output.",
)
@click.option(
    "-o", "--output", type=options.PATH, metavar="FILE", help="Write CSV, or JSON, to this file."
)
def command(event_file: Path, output_format: str | None, output: Path | None) -> None:
    """Rank the players, and say what parts those on equal points.

    \b
    Examples:
      fleetforge event standings event.toml
      fleetforge event standings event.toml -o standings.csv
    """
    from fleetforge.files.writing import to_json
    from fleetforge.organiser.rounds import wording
    from fleetforge.organiser.rounds.store import RoundsStore

    store = RoundsStore(event_file)
    tournament = store.read()
    rows = wording.standings_data(tournament)
    data = {"standings": rows, "rounds": len(tournament.rounds), "final": tournament.is_over}
    if output:
        store.protect(output)
        output_format = output_format or ("json" if output.suffix.lower() == ".json" else "csv")
    if output_format == "json" and not streams.is_a_file(output):
        streams.print_json(data)
    elif output_format == "json":
        streams.write_document(to_json(data), output)
    elif output_format == "csv" or output:
        streams.write_document(wording.standings_csv(tournament), output)
    else:
        streams.say(f"{tournament.event.name}: {wording.standings_title(tournament)}")
        _shared.show_table(wording.STANDINGS_HEADING, map(wording.standing_cells, rows))
        streams.say_wrapped("", wording.ranking_words(tournament), dim=True)
    if streams.is_a_file(output):
        streams.say(f"Wrote {output}.", err=True)
