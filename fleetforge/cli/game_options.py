"""The options that set up a game, for every command that plays one."""

import re
from typing import Any

import click

from fleetforge.cli import options


def _board(_ctx: click.Context, _param: click.Parameter, given: str | None) -> Any:
    if given is None:
        return None
    if not (size := re.fullmatch(r"\s*(\d{1,4})\s*[x×]\s*(\d{1,4})\s*", given, re.IGNORECASE)):
        raise click.BadParameter("give the width and the depth in inches, as in 72x48")
    return int(size[1]), int(size[2])


def _one_of(*words: str) -> "click.Choice[str]":
    return click.Choice(words, case_sensitive=False)


allow_illegal = click.option("--allow-illegal", is_flag=True, help="Play lists that are illegal.")

# Their names are the fields of `play.terms.Wishes`.
wishes = options.stacked(
    click.option("--board", metavar="WxD", callback=_board, help="In inches.  [default: 72x48]"),
    click.option(
        "--terrain",
        type=click.IntRange(0, 3),
        metavar="0-3",
        help="The rulebook's method of placing terrain; 0 for none.  [default: 2]",
    ),
    click.option("--length", type=_one_of("fixed", "variable", "timed"), help="[default: fixed]"),
    click.option("--turns", type=click.IntRange(1, 100), metavar="N", help="[default: 6]"),
    click.option("--minutes", type=click.IntRange(1, 10_000), metavar="N", help="Of a timed game."),
    click.option(
        "--orders",
        type=_one_of("none", "open", "secret"),
        help="Roll for Orders.  [default: none]",
    ),
    click.option(
        "--game-cards/--no-game-cards", default=None, help="Play with the house deck of Game Cards."
    ),
    click.option(
        "--deck", type=options.PATH, metavar="FILE", help="Play with this deck of Game Cards."
    ),
)
