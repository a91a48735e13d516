"""`fleetforge cards lint`."""

import click

from fleetforge.cli import options
from fleetforge.cli.streams import print_json, say
from fleetforge.errors import InputError


@click.command("lint")
@click.argument("catalogue", required=False)
@options.cards
@options.output_format
def command(catalogue: str | None, cards: str | None, output_format: str) -> None:
    """Look for faults and likely slips in a catalogue.

    CATALOGUE is a folder or an installed name. Exits 2 if it cannot be read, and otherwise 0,
    even with warnings.

    \b
    Example:
      fleetforge cards lint club-cards
    """
    from fleetforge.core.library import Library
    from fleetforge.files.words import counted
    from fleetforge.systems.firestorm15.catalogue.lint import lint

    try:
        opened = Library().open(catalogue or cards)
    except InputError as error:
        if output_format == "json":
            blank = dict.fromkeys(("faction", "card", "field"))
            head = {"rule": "file.unreadable", "severity": "error", **blank}
            errors = [head | {"message": each} for each in error.problems]
            print_json({"catalogue": None, "findings": errors})
        raise
    doubts = lint(opened)
    if output_format == "json":
        findings = [{"severity": "warning", **each._asdict()} for each in doubts]
        print_json({"catalogue": opened.ref.model_dump(exclude_none=True), "findings": findings})
        return
    for each in doubts:
        say(f"Warning: {each.faction}: {each.place}: {each.message}", fg="yellow")
    warnings = counted(len(doubts), "warning") if doubts else "no warnings"
    say(f"{opened.label}: {counted(len(opened.cards), 'card')}, no errors, {warnings}.")
