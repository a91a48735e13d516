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


@click.command("new")
@click.argument("name", type=options.TEXT)
@click.option("--mfv", metavar="POINTS", required=True, help='The MFV, or "starter".')
@click.option(
    "--game",
    type=click.Choice(["open", "friendly", "tournament"], case_sensitive=False),
    default="tournament",
    show_default=True,
    help="The game type.",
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
    help="Replace every faction's percentage.",
)
@click.option("--require-admiral", is_flag=True, help="Every list needs the Star Admiral.")
@click.option("--require-printed", is_flag=True, help="Admit only figures confirmed from print.")
@click.option(
    "--players", type=options.PATH, metavar="FILE", help="The expected players, one on each line."
)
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

    --faction, --ban and --max-percent can be repeated.

    \b
    Example:
      fleetforge event new "Winter Open" --mfv 800 --players players.txt -o event.toml
    """
    from fleetforge.core.library import Library
    from fleetforge.errors import SaveError
    from fleetforge.organiser.event_file import event_toml, new_event, still_to_confirm

    library = Library()
    catalogue = library.open(cards)
    settings |= {"mfv": int(mfv) if mfv.isdecimal() and len(mfv) < 20 else mfv}
    event = new_event(settings | {"players": _names_in(players)}, catalogue, pin)
    if output and streams.is_a_file(output) and output.is_file():
        raise SaveError(f"{output}: not saved: the file exists. Edit it, or choose another name.")
    streams.write_document(event_toml(event, catalogue), output)
    if streams.is_a_file(output):
        following = f"fleetforge event handout {streams.quoted(output)} -o handout.html"
        streams.say(f"Wrote {output}. Next: {following}", err=True)
    if not any(each.folder == catalogue.folder for each in library.installed()):
        advice = "install it with `fleetforge cards import`, or pass --cards each time"
        streams.say(
            f"The event names {catalogue.label}, which is not installed: {advice}.", err=True
        )
    for line in still_to_confirm(event, catalogue):
        streams.say(f"Still to confirm from print, for {line}.", err=True)


def _names_in(path: Path | None) -> list[str]:
    from fleetforge.files.text import decode, read_input

    if path is None:
        return []
    text = decode(read_input(path), str(path))
    if not text.strip():
        raise click.BadParameter(f"{path} holds no names", param_hint="--players")
    return [" ".join(line.split()) for line in text.split("\n") if line.strip()]
