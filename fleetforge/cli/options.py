"""The options that several commands share, so that they read and behave alike."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, TypeVar

import click

from fleetforge.core.registry import REGISTRY
from fleetforge.files.text import as_meant, slug

Command = TypeVar("Command", bound=Callable[..., Any])

# Whether a file exists is left to the readers, whose messages are the same everywhere.
PATH = click.Path(path_type=Path, readable=False, allow_dash=True)
# A name, which must read the same in any locale.
TEXT = click.types.FuncParamType(as_meant)
TEXT.name = "text"
_GAME_TYPES = list(dict.fromkeys(x for each in REGISTRY.values() for x in each.game_types))


class GameOption(click.Option):
    """`--game`. Besides the choices that its help lists, it takes those of the cards in use."""

    def __init__(self, *args: Any, **settings: Any) -> None:
        settings["type"] = click.Choice(_GAME_TYPES, case_sensitive=False)
        super().__init__(*args, **settings)
        self._cards: object = None

    def handle_parse_result(self, ctx: click.Context, opts: Any, args: list[str]) -> Any:
        self._cards = opts.get("cards")
        return super().handle_parse_result(ctx, opts, args)

    def type_cast_value(self, ctx: click.Context, value: Any) -> Any:
        if isinstance(value, str) and value.lower() not in _GAME_TYPES:
            from fleetforge.core.library import Library
            from fleetforge.core.system import system_of

            catalogue = Library().open(self._cards if isinstance(self._cards, str) else None)
            terms = system_of(catalogue.info.system).terms(catalogue, None)
            own = [key for term in terms if term.key == "game" for key, _ in term.choices]
            if not {*own} <= {*_GAME_TYPES}:
                return click.Choice(own, case_sensitive=False).convert(slug(value), self, ctx)
        return super().type_cast_value(ctx, value)


def _mfv(
    _ctx: click.Context, _param: click.Parameter, given: str | None
) -> int | Literal["starter"] | None:
    if given is None:
        return None
    from fleetforge.core.stored_list import valid_mfv

    try:
        return valid_mfv(int(given) if given.isdecimal() and len(given) < 20 else given)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


cards = click.option(
    "--cards",
    metavar="DIR_OR_NAME",
    help="The catalogue: a folder, or an installed NAME or NAME@VERSION.",
)
event = click.option(
    "--event", type=PATH, metavar="FILE", help="An event file, whose limits replace the list's."
)
game = click.option(
    "--game",
    cls=GameOption,
    help="The game type, for typed lists.",
)
mfv = click.option(
    "--mfv",
    metavar="POINTS",
    callback=_mfv,
    help='The points limit, or "starter", for typed lists.',
)
output = click.option(
    "-o", "--output", type=PATH, metavar="FILE", help="Write to this file, not standard output."
)
output_format = click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    help="json puts one JSON document, and nothing else, on standard output.",
)


def stacked(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several options as one decorator; --help lists them in this order."""

    def decorate(command: Command) -> Command:
        for each in reversed(decorators):
            command = each(command)
        return command

    return decorate


list_context = stacked(cards, event, game, mfv)
"""What `Context.of` takes, for a command that reads a list."""
