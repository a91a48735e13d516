"""`fleetforge fix`."""

from typing import Any

import click

from fleetforge.cli.advising import Request, shared_options


@click.command()
@shared_options
def command(**given: Any) -> None:
    """Offer up to three smallest repairs of an illegal list.

    An edit adds, drops or moves one model, Wing, option or the Admiral. Among repairs with the
    fewest edits, the one that keeps most points comes first. Exits 1 if no legal list exists.

    \b
    Examples:
      fleetforge fix third-line.toml
      fleetforge fix third-line.toml --event winter-open.toml -o mended.toml
      fleetforge fix third-line.toml --owned
    """
    from fleetforge.advice.fix import fix, verdict_on
    from fleetforge.files.words import counted

    request = Request(**given)
    loaded = request.load()
    advice = fix(loaded.report, request.models_owned(loaded.report))
    request.introduce(loaded.report)
    for fault in advice.faults:
        request.say(f"  {fault}")
    request.say()
    if heading := verdict_on(advice):
        request.say(heading, bold=True)
    for number, proposal in enumerate(advice.offered, 1):
        if proposal is advice.gentler:
            request.say(
                f"Or keep more of the list, in {counted(proposal.edits, 'edit')}:", bold=True
            )
        request.say(f"  {number}. {proposal.summary}")
    request.conclude(loaded, advice, needs_nothing=not advice.faults)
