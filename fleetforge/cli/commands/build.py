"""`fleetforge [FLEET]`: the builder."""

import gc
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fleetforge.cli import options

if TYPE_CHECKING:
    from fleetforge.app.editor import ListEditor
    from fleetforge.core.context import Context


@click.command("build")
@click.argument("fleet", type=options.PATH, required=False)
@options.list_context
def command(fleet: Path | None, cards: str | None, event: Path | None, game: Any, mfv: Any) -> None:
    """Open the builder. The word `build` may be left out.

    FLEET is a fleet file, a session or a typed list. Without it the start screen opens.

    \b
    Examples:
      fleetforge
      fleetforge third-line.toml
      fleetforge --event winter-open.toml
    """
    if str(fleet) == "-":
        raise click.UsageError("The builder needs the keyboard, so it cannot read standard input.")
    gc.disable()  # Starting up makes much and drops little. The app resumes it once it is drawn.
    try:
        _run(fleet, cards, event, game, mfv)
    finally:
        gc.enable()


def _run(fleet: Path | None, cards: str | None, event: Path | None, game: Any, mfv: Any) -> None:
    from fleetforge.tui.app import FleetforgeApp
    from fleetforge.tui.common.app import run_app

    context = partial(_context, cards, event, game, mfv)
    first = None
    if fleet or event or cards is not None:
        checked = context()  # What is wrong with these is said before a screen opens.
        first = _opened(fleet, checked) if fleet else None
    run_app(FleetforgeApp(context, first))


def _context(cards: str | None, event: Path | None, game: Any, mfv: Any) -> "Context":
    from fleetforge.core.context import Context

    return Context.of(cards, event, game, mfv)


def _opened(path: Path, context: "Context") -> "ListEditor | Path":
    """The path itself, if the builder must ask about the list."""
    from fleetforge.core.doubts import DoubtfulLinesError, MissingTermsError
    from fleetforge.files.text import read_bytes
    from fleetforge.reading.loading import load_bytes
    from fleetforge.tui.builder.opening import editor_for

    data = read_bytes(path)
    try:
        loaded = load_bytes(data, str(path), context)
    except (DoubtfulLinesError, MissingTermsError):
        return path
    return path if loaded.typed else editor_for(loaded, context, path, data)
