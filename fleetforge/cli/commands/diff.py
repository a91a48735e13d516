"""`fleetforge diff`."""

import sys
from pathlib import Path
from typing import Any

import click

from fleetforge.cli import options, streams


@click.command("diff")
@click.argument("first", metavar="A", type=options.PATH)
@click.argument("second", metavar="B", type=options.PATH)
@options.event
@options.cards
@options.game
@options.mfv
@options.output_format
def command(
    first: Path,
    second: Path,
    event: Path | None,
    cards: str | None,
    game: Any,
    mfv: Any,
    output_format: str,
) -> None:
    """Tell what changed from list A to list B.

    The lists may be in any form. Exits 0 if their seals match, 1 if not, 2 if one cannot be read.

    \b
    Example:
      fleetforge diff submitted.txt on-the-table.toml --event event.toml
    """
    from fleetforge.core.context import Context
    from fleetforge.core.verdict import verdict_data
    from fleetforge.exports.comparison import changes

    if str(first) == str(second) == "-":
        raise click.UsageError("Only one of the lists can come from standard input.")
    context = Context.of(cards, event, game, mfv)
    before, after = (streams.load_fleet(path, context).report for path in (first, second))
    found, same, sides = changes(before, after), before.seal == after.seal, (first, second)
    if output_format == "json":
        lists = [
            {"file": str(f), **verdict_data(r)} for f, r in zip(sides, (before, after), strict=True)
        ]
        streams.print_json({"same": same, "changes": found, "lists": lists})
    else:
        streams.say("The same fleet: the seals match." if same else "The fleets differ.", bold=True)
        for line in found:
            streams.say(f"  {line}")
        for letter, path, report in zip("AB", sides, (before, after), strict=True):
            streams.say(
                f"{letter}  {report.points} points, {report.status}, seal {report.seal}  {path}"
            )
        streams.say_terms(before, after)
    sys.exit(0 if same else 1)
