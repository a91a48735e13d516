"""The `fleetforge` command."""

import atexit
import codecs
import gc
import io
import os
import sys
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import click

from fleetforge import __version__
from fleetforge.cli.endings import ending_well
from fleetforge.cli.groups import PackageGroup

_ARGUMENTS = "fleetforge.arguments"
_NEAREST = "fleetforge.nearest"


class MainGroup(PackageGroup):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Anything that is not a command is meant for the builder: `fleetforge [FLEET]`."""
        commands = self.list_commands(ctx)
        if args[:1] == ["help"] and not os.path.lexists("help"):
            args = [*args[1:], "--help"]
        ctx.meta[_ARGUMENTS] = tuple(args)
        first = args[0] if args else ""
        with ending_well(ctx, args):
            if first not in (*commands, "-h", "--help", "--version"):
                _refuse_a_misspelt_command(first, commands, ctx)
                _refuse_a_late_command(args, commands, ctx)
                args = ["build", *args]
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with ending_well(ctx, ctx.meta[_ARGUMENTS]):
            return super().invoke(ctx)


def _refuse_a_misspelt_command(word: str, commands: list[str], ctx: click.Context) -> None:
    if word.isalpha() and not os.path.lexists(word):
        from fleetforge.files.words import did_you_mean

        raise click.UsageError(
            f'"{word}" is no command or file.{did_you_mean(word, commands, 1)}', ctx
        )


def _refuse_a_late_command(args: list[str], commands: list[str], ctx: click.Context) -> None:
    """`--cards house check x.toml`, as against `--cards cards x.toml`."""
    for before, word in pairwise(args):
        is_a_value = before.startswith("--") and "=" not in before
        if word in commands and not is_a_value and not os.path.lexists(word):
            raise click.UsageError(f"The command comes first: fleetforge {word} ...", ctx)


@click.group(cls=MainGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="fleetforge")
def cli() -> None:
    """Build and check the lists of tabletop fleet games, and play Firestorm Armada 1.5.

    Without a command it opens the builder, on FLEET if a file is given.

    \b
    Examples:
      fleetforge
      fleetforge third-line.toml
      fleetforge check third-line.toml
    """


def _nearest(error: UnicodeError) -> tuple[str, int]:
    """For a terminal without Unicode: a letter without its accent, or else a question mark."""
    assert isinstance(error, UnicodeEncodeError)
    bare = unicodedata.normalize("NFKD", error.object[error.start])[0]
    return bare if bare.isascii() else "?", error.start + 1


def _prepare_streams() -> None:
    """Makes redirected output UTF-8, which on Windows it is not, and a closed stream harmless."""
    codecs.register_error(_NEAREST, _nearest)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", errors="replace"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors=_NEAREST)


def main(args: Sequence[str] | None = None) -> None:
    _prepare_streams()
    # Start-up and shutdown are most of a short command's time: spare them a search of every
    # installed package for plugins, and a last collection among objects that are about to go.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    atexit.register(gc.freeze)
    cli(args, prog_name="fleetforge")
