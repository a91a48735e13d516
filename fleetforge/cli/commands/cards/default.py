"""`fleetforge cards default`."""

from typing import TYPE_CHECKING

import click

from fleetforge.cli import options
from fleetforge.cli.streams import print_json, say
from fleetforge.errors import InputError

if TYPE_CHECKING:
    from fleetforge.catalogue.library import Installed, Library


@click.command("default")
@click.argument("catalogue", required=False)
@options.output_format
def command(catalogue: str | None, output_format: str) -> None:
    """List the installed catalogues, or make CATALOGUE the default.

    The default serves new fleets, and lists that name no catalogue. CATALOGUE is a folder, an
    installed NAME (always its newest version) or NAME@VERSION.

    \b
    Examples:
      fleetforge cards default
      fleetforge cards default bsdata
    """
    from fleetforge.catalogue.library import Library
    from fleetforge.legality.provenance import WORDS

    library = Library()
    if catalogue is not None:
        library.set_default(catalogue)
    rows = _rows(library)
    if output_format == "json":
        print_json({"catalogues": [_data(each, is_default) for each, is_default in rows]})
        return
    width = max(len(each.spec) for each, _ in rows)
    for each, is_default in rows:
        line = f"{each.spec:<{width}}  {WORDS[each.info.figures]}"
        say(f"* {line} (the default)" if is_default else f"  {line}", bold=is_default)


def _rows(library: "Library") -> list[tuple["Installed", bool]]:
    from fleetforge.catalogue.library import Installed

    shelf = library.installed()
    try:
        default = library.default()
    except InputError as error:  # The list is most needed when the default is broken.
        for problem in error.problems:
            say(f"Warning: {problem}", err=True)
        return [(each, False) for each in shelf]
    assert default.folder is not None
    if all(each.folder != default.folder for each in shelf):
        shelf = [*shelf, Installed(default.info, default.folder)]
    return [(each, each.folder == default.folder) for each in shelf]


def _data(installed: "Installed", is_default: bool) -> dict[str, object]:
    info = installed.info
    return {
        "name": info.name,
        "version": info.version,
        "figures": info.figures,
        "folder": str(installed.folder),
        "default": is_default,
    }
