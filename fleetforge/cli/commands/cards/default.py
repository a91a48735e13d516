"""`fleetforge cards default`."""

from typing import TYPE_CHECKING

import click

from fleetforge.cli import options
from fleetforge.cli.streams import print_json, say
from fleetforge.errors import InputError

if TYPE_CHECKING:
    from fleetforge.core.library import Installed, Library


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
    from fleetforge.core.library import Library
    from fleetforge.core.registry import REGISTRY

    library = Library()
    if catalogue is not None:
        library.set_default(catalogue)
    rows = _rows(library)
    if output_format == "json":
        print_json({"catalogues": [_data(*row, library) for row in rows]})
        return
    width = max(len(each.spec) for each, _ in rows)
    has_several_games = len({each.info.system for each, _ in rows}) > 1
    for each, is_default in rows:
        game = f"{REGISTRY[each.info.system].name}: " if has_several_games else ""
        line = f"{each.spec:<{width}}  {game}{_figures(each, library)['summary']}"
        say(f"* {line} (the default)" if is_default else f"  {line}", bold=is_default)


def _rows(library: "Library") -> list[tuple["Installed", bool]]:
    from fleetforge.core.library import Installed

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


def _figures(installed: "Installed", library: "Library") -> dict[str, object]:
    """From the cards themselves: a copy of the house values may since have been corrected."""
    try:
        catalogue = library.load(installed.folder)
        return {"summary": catalogue.figures, "cards": catalogue.figure_counts}
    except InputError:
        return {"summary": "cannot be read; `fleetforge cards lint` says why", "cards": {}}


def _data(installed: "Installed", is_default: bool, library: "Library") -> dict[str, object]:
    info = installed.info
    return {
        "name": info.name,
        "version": info.version,
        "system": info.system,
        "figures": _figures(installed, library),
        "folder": str(installed.folder),
        "default": is_default,
    }
