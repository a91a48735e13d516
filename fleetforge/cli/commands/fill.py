"""`fleetforge fill`."""

from typing import Any

import click

from fleetforge.cli.advising import Request, shared_options

_COLOURS = {"+": "green", " ": None}


@click.command()
@shared_options
@click.option("--seed", type=int, default=0, metavar="N", help="Another seed gives other fleets.")
def command(seed: int, **given: Any) -> None:
    """Complete a partial or empty list, in three ways.

    Each comes as near the MFV as it will go, and drops nothing that the list holds. Only
    Firestorm Armada 1.5 lists can be filled. Exits 1 if no additions can make it legal.

    \b
    Examples:
      fleetforge fill flagship.toml
      fleetforge fill flagship.toml --seed 7 --pick 2 -o third-line.toml
      fleetforge fill flagship.toml --owned
    """
    from fleetforge.core.advice import fill, preview

    request = Request(**given)
    loaded = request.load(may_be_empty=True)
    advice = fill(loaded.report, request.models_owned(loaded.report), seed)
    request.introduce(loaded.report)
    request.say()
    for number, proposal in enumerate(advice.proposals, 1):
        request.say(proposal.summary, f"{number}. ", bold=True)
        for mark, text, points in preview(loaded.report, proposal.report):
            if mark in _COLOURS:
                request.say(text, f"  {mark} {points:>4}  ", fg=_COLOURS[mark])
        request.say()
    request.conclude(loaded, advice)
