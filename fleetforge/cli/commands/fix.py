"""`fleetforge fix`."""

import itertools
from typing import Any

import click

from fleetforge.cli.advising import Request, shared_options


@click.command()
@shared_options
def command(**given: Any) -> None:
    """Offer up to three smallest repairs of an illegal list.

    An edit adds, drops or moves one model, Wing, option or the Admiral. Among repairs with the
    fewest edits, the one that keeps most points comes first. A misspelt card or option is put
    right before all. In other games than 1.5 the repairs are short, but not proven smallest.
    Exits 1 if none is found.

    \b
    Examples:
      fleetforge fix third-line.toml
      fleetforge fix third-line.toml --event winter-open.toml -o mended.toml
      fleetforge fix third-line.toml --owned
    """
    from fleetforge.core.advice import repair, sections

    request = Request(**given)
    loaded = request.load()
    advice = repair(loaded.report, request.models_owned(loaded.report))
    request.introduce(loaded.report)
    for fault in advice.faults:
        request.say(fault, "  ")
    request.say()
    numbers = itertools.count(1)
    for heading, proposals in sections(advice):
        request.say(heading, bold=True)
        for proposal in proposals:
            request.say(proposal.summary, f"  {next(numbers)}. ")
    request.conclude(loaded, advice, needs_nothing=not advice.faults)
