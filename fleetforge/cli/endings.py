"""How any command ends when it cannot finish: the message, the JSON and the exit code."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import pairwise

import click

from fleetforge.cli import streams
from fleetforge.errors import FleetforgeError
from fleetforge.files.text import problems_of

EXIT_REFUSED = 2
EXIT_INTERRUPTED = 130


@contextmanager
def ending_well(ctx: click.Context, args: Sequence[str]) -> Iterator[None]:
    """Left to click, Ctrl-C and a crash would both exit with 1, which means "illegal"."""
    try:
        yield
    except click.UsageError as error:
        _owe_json(ctx, args, [error.format_message()])
        raise
    except BrokenPipeError:  # Only click's own output gets here, as in `--help | head`.
        streams.abandon(sys.stdout)
        ctx.exit(0)
    except (FleetforgeError, OSError) as error:
        _refuse(ctx, args, problems_of(error))
    except (KeyboardInterrupt, click.Abort):
        streams.say(err=True)
        _refuse(ctx, args, ["interrupted."], EXIT_INTERRUPTED)


def _refuse(
    ctx: click.Context, args: Sequence[str], problems: Sequence[str], code: int = EXIT_REFUSED
) -> None:
    _owe_json(ctx, args, problems)
    with suppress(FleetforgeError):  # Standard error may be what failed.
        for problem in problems:
            streams.say_wrapped("Error: ", problem, err=True)
    ctx.exit(code)


def _owe_json(ctx: click.Context, args: Sequence[str], problems: Sequence[str]) -> None:
    if _asks_for_json(args) and not ctx.meta.get(streams.JSON_PRINTED):
        with suppress(FleetforgeError):
            streams.print_json({"errors": list(problems)})


def _asks_for_json(args: Sequence[str]) -> bool:
    """Told from the words themselves, since a wrong call never gets as far as its options."""
    words = [each.lower() for each in args]
    return "--format=json" in words or ("--format", "json") in pairwise(words)
