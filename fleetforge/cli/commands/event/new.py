"""`fleetforge event new`."""

from pathlib import Path
from typing import Any

import click

from fleetforge.cli import options, streams


def _percentages(_ctx: click.Context, _param: click.Parameter, given: tuple[str, ...]) -> Any:
    pairs = [each.removesuffix("%").partition("=") for each in given]
    if not all(number.strip().isdecimal() and len(number) < 9 for _, _, number in pairs):
        raise click.BadParameter("write it as DESIGNATION=PERCENT, such as carrier=25")
    return {designation: int(number) for designation, _, number in pairs}


def _limits(_ctx: click.Context, _param: click.Parameter, given: tuple[str, ...]) -> Any:
    pairs = [each.rpartition("=") for each in given]
    if not all(
        name and number.strip().isdecimal() and len(number) < 9 for name, _, number in pairs
    ):
        raise click.BadParameter("write it as NAME=NUMBER")
    return {name.strip(): int(number) for name, _, number in pairs}


@click.command("new")
@click.argument("name", type=options.TEXT)
@click.option(
    "--mfv", metavar="POINTS", required=True, help='The points limit, or in 1.5 "starter".'
)
@click.option(
    "--game",
    cls=options.GameOption,
    help="The game type; tournament, in a game that has it.",
)
@click.option(
    "--faction",
    "factions",
    type=options.TEXT,
    metavar="NAME",
    multiple=True,
    help="Admit only these.",
)
@click.option(
    "--ban", "banned", type=options.TEXT, metavar="CARD", multiple=True, help="Ban these cards."
)
@click.option(
    "--max-percent",
    metavar="DESIGNATION=N",
    multiple=True,
    callback=_percentages,
    help="1.5: replace every faction's percentage.",
)
@click.option("--require-admiral", is_flag=True, help="1.5: every list needs the Star Admiral.")
@click.option(
    "--require-printed", is_flag=True, help="1.5: admit only figures confirmed from print."
)
@click.option(
    "--limit",
    "limits",
    metavar="NAME=N",
    multiple=True,
    callback=_limits,
    help="Other games: replace one of the game's limits.",
)
@click.option(
    "--players",
    type=options.PATH,
    metavar="FILE",
    help="A name on each line, or a sheet with Name, Email and Club.",
)
@click.option("--date", metavar="YYYY-MM-DD", help="The day of the event.")
@click.option("--venue", type=options.TEXT, help="Where it is held.")
@click.option("--deadline", metavar='"YYYY-MM-DD [HH:MM]"', help="Lists sent later are flagged.")
@click.option("--rounds", type=int, metavar="N", help="How many, before any cut.")
@click.option("--round-minutes", type=int, metavar="N", help="How long a round lasts.")
@click.option(
    "--pairing",
    type=click.Choice(["swiss", "round-robin"], case_sensitive=False),
    help="Swiss, unless you say.",
)
@click.option("--cut", type=int, metavar="N", help="After the rounds, a knockout of the top N.")
@click.option("--notes", type=options.TEXT, help="What the handout should also say.")
@options.cards
@click.option(
    "--pin", is_flag=True, help="Pin the catalogue's exact figures, not just its version."
)
@options.output
def command(
    mfv: str,
    players: Path | None,
    cards: str | None,
    pin: bool,
    output: Path | None,
    **settings: Any,
) -> None:
    """Write an event file. It never replaces one.

    It is for the game of the catalogue. --faction, --ban, --max-percent and --limit can
    be repeated.

    \b
    Example:
      fleetforge event new "Winter Open" --mfv 800 --players players.txt -o event.toml
    """
    from fleetforge.core.library import Library
    from fleetforge.files.text import read_input
    from fleetforge.organiser import event_file
    from fleetforge.organiser.rounds.sign_up import SignUps, read_sign_ups

    library = Library()
    catalogue = library.open(cards)
    found = read_sign_ups(read_input(players), str(players)) if players else SignUps([], [])
    settings |= {"mfv": int(mfv) if mfv.isdecimal() and len(mfv) < 20 else mfv}
    settings |= {"players": [each.name for each in found.players]}
    event = event_file.new_event(settings, catalogue, pin)
    text, said = event_file.event_toml(event, catalogue), list(found.remarks)
    if output and streams.is_a_file(output) and (output.is_file() or not output.exists()):
        said += event_file.save_new_event(output, text, found.players)
        following = f"fleetforge event handout {streams.quoted(output)} -o handout.html"
        said.append(f"Wrote {output}. Next: {following}")
    else:
        streams.write_document(text, output)
        if any(each.club or each.address for each in found.players):
            said.append("Add the clubs and addresses with `fleetforge event players --from`.")
    if not any(each.folder == catalogue.folder for each in library.of_system(event.system)):
        advice = "install it with `fleetforge cards import`, or pass --cards each time"
        said.append(f"The event names {catalogue.label}, which is not installed: {advice}.")
    for line in (*said, *event.cautions(catalogue)):
        streams.say(line, err=True)
