"""What the commands that change a catalogue share: their flags, the preview and the question."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fleetforge.cli import options
from fleetforge.cli.streams import has_terminal, say
from fleetforge.errors import SaveError

if TYPE_CHECKING:
    from fleetforge.core.importing import Destination, ImportPlan

_COLOURS = {"+": "green", "-": "red", "~": "yellow"}


def _folder(_ctx: click.Context, _param: click.Parameter, given: Path | None) -> Path | None:
    if str(given) == "-":
        raise click.UsageError("A catalogue is a folder, so it cannot go to standard output.")
    return given


output = click.option(
    "-o",
    "--output",
    type=options.PATH,
    metavar="DIR",
    callback=_folder,
    help="Write to this folder; do not install.",
)
yes = click.option("-y", "--yes", is_flag=True, help="Overwrite a catalogue, without asking.")
dry_run = click.option("--dry-run", is_flag=True, help="Show what would change, and save nothing.")


def settle(plan: "ImportPlan[Any]", to: "Destination", *, yes: bool, dry_run: bool) -> None:
    """Show a plan, ask if it would alter figures that are in use, and carry it out."""
    show_changes(plan.preview())
    if dry_run:
        say("Nothing was saved.")
        return
    if plan.alters_what_is_in_use and not yes:
        plan = _agreed(plan) if has_terminal() else _unasked(plan, to)
    for line in plan.carry_out()[1]:
        say(line)


def _unasked(plan: "ImportPlan[Any]", to: "Destination") -> "ImportPlan[Any]":
    """A script is never asked, and loses nothing."""
    if plan.replaces is None:
        return plan
    if plan.is_pack or to.folder or to.version:
        there = f"{plan.replaces.folder} holds {plan.replaces.label} with other contents"
        raise SaveError(f"Nothing was saved: {there}. To overwrite it, add --yes.")
    say(f"{plan.replaces.label} stays as it is; --yes would have changed it in place.")
    return plan.beside()


def _agreed(plan: "ImportPlan[Any]") -> "ImportPlan[Any]":
    from fleetforge.files.text import printable

    try:
        if click.confirm(printable(plan.question)):
            return plan
    except click.Abort:
        say()
    raise SaveError("Nothing was saved.")


def show_changes(lines: list[str]) -> None:
    for line in lines:
        say(line, fg=_COLOURS.get(line[:1]))
