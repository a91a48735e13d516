"""`fleetforge event score`."""

from pathlib import Path

import click

from fleetforge.cli import options
from fleetforge.cli.commands.event import _shared


@click.command("score", context_settings={"ignore_unknown_options": True})
@_shared.event_file
@click.argument("words", metavar="TABLE RESULT...", nargs=-1, required=True, type=options.TEXT)
@_shared.round_number
@click.option("--reason", type=options.TEXT, default="", help="The reason for a correction.")
def command(event_file: Path, words: tuple[str, ...], number: int | None, reason: str) -> None:
    """Enter or correct one table's result.

    The scores go in the order of the table's players. After them can come "NAME wins",
    "NAME concedes", "both concede" or the name of an outcome. "clear" removes a result.

    \b
    Examples:
      fleetforge event score event.toml 3 312 120
      fleetforge event score event.toml 3 ben concedes
      fleetforge event score event.toml 5 90 240 --round 1 --reason "scores swapped"
    """
    from fleetforge.organiser.rounds.scores import enter_typed

    text = " ".join(words)
    _shared.change(event_file, lambda each: enter_typed(each, number, text, reason))
