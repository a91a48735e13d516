"""The `fleetforge` command."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import Any

import click

from fleetforge import __version__
from fleetforge.cli.groups import PackageGroup
from fleetforge.errors import FleetforgeError

EXIT_UNREADABLE = 2


class MainGroup(PackageGroup):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Anything that is not a command is meant for the builder: `fleetforge [FLEET]`."""
        commands = self.list_commands(ctx)
        first = args[0] if args else ""
        if first not in (*commands, "-h", "--help", "--version"):
            _refuse_a_misspelt_command(first, commands, ctx)
            args = ["build", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except FleetforgeError as error:
            from fleetforge.files.text import printable

            for problem in error.problems:
                click.echo(f"Error: {printable(problem)}", err=True)
            ctx.exit(EXIT_UNREADABLE)


def _refuse_a_misspelt_command(word: str, commands: list[str], ctx: click.Context) -> None:
    if word.isalpha() and not os.path.lexists(word):
        from fleetforge.files.words import did_you_mean

        raise click.UsageError(
            f'"{word}" is no command or file.{did_you_mean(word, commands, 1)}', ctx
        )


@click.group(cls=MainGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="fleetforge")
def cli() -> None:
    """Build, check and play Firestorm Armada 1.5 fleets.

    Without a command it opens the builder, on FLEET if a file is given.

    \b
    Examples:
      fleetforge
      fleetforge third-line.toml
      fleetforge check third-line.toml
    """


def main(args: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        # A terminal without Unicode shows a question mark rather than a traceback.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Start-up and shutdown are most of a short command's time: spare them a search of every
    # installed package for plugins, and collections among objects that live to the end anyway.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    cli(args, prog_name="fleetforge")
