"""fleetforge play: a game between two lists."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fleetforge.cli import game_options, options

if TYPE_CHECKING:
    from fleetforge.engine.game import Game

_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True},
    "heading": {"fg": "cyan"},
    "quiet": {"dim": True},
    "harm": {"fg": "yellow"},
    "loss": {"fg": "red", "bold": True},
}


@click.command("play")
@click.argument("first", metavar="A", type=options.PATH)
@click.argument("second", metavar="B", type=options.PATH)
@click.option("--auto", is_flag=True, help="Let the computer play both sides, and print the log.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same game.")
@game_options.wishes
@game_options.allow_illegal
@options.cards
@options.event
@options.output_format
def command(
    first: Path,
    second: Path,
    auto: bool,
    seed: int | None,
    allow_illegal: bool,
    cards: str | None,
    event: Path | None,
    output_format: str,
    **wishes: Any,
) -> None:
    """Play a game between two fleets or session exports.

    \b
    Example:
      fleetforge play a.json b.json --auto --seed 1
    """
    import secrets
    import time

    from fleetforge.cli.streams import print_json, say
    from fleetforge.engine.game import Game
    from fleetforge.formats.loading import Context
    from fleetforge.play.bots.protocol import play_to_end
    from fleetforge.play.bots.simple import SimpleBot
    from fleetforge.play.loading import load_entrants
    from fleetforge.play.summary import entry_lines, game_summary
    from fleetforge.play.terms import Wishes, settings_for

    if not auto:
        raise click.UsageError("Add --auto to have the computer play both sides.")
    entrants = load_entrants([first, second], Context.of(cards, event), allow_illegal)
    settings = settings_for(entrants, Wishes(**wishes))
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    clock = time.monotonic if settings.length.kind == "timed" else None
    game = Game.start([each.force for each in entrants], settings, seed, clock=clock)
    play_to_end(game, [SimpleBot(), SimpleBot()])
    if output_format == "json":
        print_json(game_summary(game, entrants))
        return
    for line in (line for each in entrants for line in entry_lines(each)):
        say(line)
    _print_log(game)


def _print_log(game: "Game") -> None:
    from fleetforge.cli.streams import say
    from fleetforge.play.log import log_lines

    for depth, text, tone in log_lines(game.events, game.state):
        if tone == "title":
            say()
        say("  " * depth + text, **_STYLES.get(tone, {}))
