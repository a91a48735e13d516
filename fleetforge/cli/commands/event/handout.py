"""`fleetforge event handout`."""

from pathlib import Path

import click

from fleetforge.cli import options, streams


@click.command("handout")
@click.argument("event_file", metavar="EVENT", type=options.PATH)
@options.cards
@options.output
def command(event_file: Path, cards: str | None, output: Path | None) -> None:
    """Write a page for players who install nothing.

    It is HTML, with the limits in points, the ships' costs and a template to type a list into.

    \b
    Example:
      fleetforge event handout event.toml -o handout.html
    """
    from fleetforge.core.context import Context
    from fleetforge.core.system import system_of
    from fleetforge.organiser.handout import handout_html

    context = Context.of(cards, event_file)
    assert context.event is not None
    catalogue = context.catalogue_for(None)
    event = system_of(context.event.system).resolve_event(context.event, catalogue, str(event_file))
    streams.write_document(handout_html(event, catalogue), output)
    if streams.is_a_file(output):
        streams.say(f"Wrote {output}. Send it as it is, or print it from a browser.", err=True)
