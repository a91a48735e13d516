"""What the commands that change a catalogue share: their flags, the preview and the question."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fleetforge.cli.streams import say
from fleetforge.errors import InputError, SaveError

if TYPE_CHECKING:
    from fleetforge.catalogue.catalogue import Catalogue
    from fleetforge.catalogue.library import Library
    from fleetforge.catalogue.plans import Plan

_COLOURS = {"+": "green", "-": "red", "~": "yellow"}

yes = click.option("-y", "--yes", is_flag=True, help="Save the changes without asking.")
dry_run = click.option("--dry-run", is_flag=True, help="Show what would change, and save nothing.")


def import_own(
    data: bytes,
    place: str,
    *,
    output: Path | None,
    name: str | None,
    version: str | None,
    replace: bool,
    cards: str | None,
    printed: bool,
    yes: bool,
    dry_run: bool,
) -> None:
    from fleetforge.catalogue.library import Library
    from fleetforge.catalogue.plans import Destination, plan_import

    to = Destination(output, name, version)
    plan = plan_import(data, place, Library(), to, over=cards, printed=printed)
    if plan.is_pack and (printed or cards):
        raise InputError(
            f"{place} is a pack, and --printed and --cards are for sheets. "
            "To take part of a pack, use `fleetforge cards merge`."
        )
    if plan.unconfirmed and not printed:
        plan.notes.append('If they are from print, add --printed, or "printed" under Figures.')
    settle(plan, yes=yes or replace, dry_run=dry_run)


def settle(plan: "Plan", *, yes: bool, dry_run: bool) -> None:
    """Show a plan, ask if it would alter figures that are in use, and carry it out."""
    show_changes(plan.preview())
    if dry_run:
        say("Nothing was saved.")
        return
    if plan.alters_what_is_in_use and not yes and not _agrees(plan.question):
        raise SaveError("Nothing was saved. To save without being asked, add --yes.")
    for line in plan.carry_out()[1]:
        say(line)


def _agrees(question: str) -> bool:
    from fleetforge.files.text import printable

    try:
        return click.confirm(printable(question))
    except click.Abort:
        say()
        return False


def show_changes(lines: list[str]) -> None:
    for line in lines:
        say(line, fg=_COLOURS.get(line[:1]))


def open_source(source: str, library: "Library", over: "Catalogue | None" = None) -> "Catalogue":
    """A pack or a sheet, as a file or a URL; or whatever --cards takes. Nothing is installed."""
    from fleetforge.catalogue.pack import is_pack, read_pack
    from fleetforge.catalogue.sheets.layout import open_sheet
    from fleetforge.catalogue.sheets.reading import catalogue_from
    from fleetforge.files.download import download, is_url
    from fleetforge.files.text import read_bytes

    ending = Path(source).suffix.lower()
    is_file = ending in (".zip", ".csv", ".xlsx") or os.path.isfile(source)  # noqa: PTH113
    if not is_url(source) and (ending == ".toml" or not is_file):
        return library.open(source)
    data = download(source) if is_url(source) else read_bytes(Path(source))
    if is_pack(data, source):
        return read_pack(data, source)
    sheet = open_sheet(data, source)
    return catalogue_from(sheet, None if sheet.is_whole else over)
