"""`fleetforge [FLEET]`: the builder."""

import gc
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fleetforge.cli import options

if TYPE_CHECKING:
    from fleetforge.app.editor import ListEditor
    from fleetforge.app.opening import ListSource
    from fleetforge.app.workspace import Workspace


@click.command("build")
@click.argument("fleet", type=options.PATH, required=False)
@options.list_context
def command(fleet: Path | None, cards: str | None, event: Path | None, game: Any, mfv: Any) -> None:
    """Open the builder. The word `build` may be left out.

    FLEET is a fleet file, a roster, a session or a typed list. Without it the start screen opens.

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

    workspace = partial(_workspace, cards, event, game, mfv)
    first = None
    if fleet or event or cards is not None:
        checked = workspace()  # What is wrong with these is said before a screen opens.
        first = _opened(fleet, checked) if fleet else None
    run_app(FleetforgeApp(workspace, first))


def _workspace(cards: str | None, event: Path | None, game: Any, mfv: Any) -> "Workspace":
    from fleetforge.app.workspace import Workspace
    from fleetforge.core.context import Context

    return Workspace(Context.of(cards, event, game, mfv))


def _opened(path: Path, workspace: "Workspace") -> "ListEditor | ListSource":
    """The list in an editor; or its source, if the builder has something to ask or tell first."""
    from fleetforge.app.opening import CatalogueQuestion, ListSource, Opened, open_list
    from fleetforge.errors import InputError

    step = open_list(source := ListSource.of_file(path), workspace)
    if isinstance(step, CatalogueQuestion):
        raise InputError(step.reason)  # --cards is the answer, and the message says so.
    return step.editor if isinstance(step, Opened) and not step.account else source
