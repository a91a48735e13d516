"""`fleetforge event results`."""

from pathlib import Path

import click

from fleetforge.cli.commands.event import _shared


@click.command("results")
@_shared.event_file
@click.argument("given", metavar="FILE...", nargs=-1, required=True)
@click.option("--any-seal", is_flag=True, help="Take a game that was played with another list.")
def command(event_file: Path, given: tuple[str, ...], any_seal: bool) -> None:
    """Enter results from sheets, trackers or result codes.

    A sheet has the columns round, player, opponent, score and opponent_score, and can have
    winner, conceded, outcome and table. An empty opponent is a bye. Rows of a round that is not
    yet paired make its pairings. If anything is refused, nothing is entered.

    \b
    Example:
      fleetforge event results event.toml round-1.csv
    """
    from fleetforge.errors import InputError
    from fleetforge.organiser.rounds.result_files import SealError, results_in

    system = _shared.read(event_file).event.system
    steps = [results_in(each, system, any_seal) for each in given]
    try:
        _shared.change(event_file, lambda each: [line for step in steps for line in step(each)])
    except SealError as error:
        raise InputError(*error.problems, "Nothing was entered; --any-seal overrules.") from None
