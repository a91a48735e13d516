"""Installing a game's community data from the start screen."""

from functools import partial
from pathlib import Path

from fleetforge.app.importing import Imported, Source, fetch, import_cards
from fleetforge.core.library import Library
from fleetforge.core.registry import DEFAULT_SYSTEM, REGISTRY
from fleetforge.errors import SaveError
from fleetforge.tui.common.dialogs import Ask, Choose, Prompt
from fleetforge.tui.common.flows import current_app
from fleetforge.tui.common.pickers import pick_file, pick_folder
from fleetforge.tui.common.waiting import waited_for

_DOWNLOAD, _FILE, _FOLDER = "Download it", "A zip on this computer", "A folder on this computer"
_TITLE, _DEFAULT, _REPLACE = "Import the community data", "Use for new fleets", "Replace"
_BUILD = "Build a fleet"


async def import_community_data(library: Library) -> None:
    """Imports the figures that the default game is played with."""
    text = "2nd edition figures, kept by players, with house percentages."
    done = await _import(library, DEFAULT_SYSTEM, _TITLE, text)
    if done and await _report(done, _DEFAULT, "Not now") == _DEFAULT:
        library.set_default(done.catalogue.info.name)


async def import_game(library: Library, system: str) -> Imported | None:
    """Imports another game's data. Gives it if the player wants to build with it at once."""
    text = "Its ships and rules, as players keep them for BattleScribe."
    if (done := await _import(library, system, f"Import {REGISTRY[system].name}", text)) is None:
        return None
    answer = await _report(done, _BUILD, _DEFAULT, "Not now")
    if answer == _DEFAULT:
        library.set_default(done.catalogue.info.name)
    return done if answer in (_BUILD, _DEFAULT) else None


async def _import(library: Library, system: str, title: str, text: str) -> Imported | None:
    game = REGISTRY[system]
    ways = [(each, each) for each in (*([_DOWNLOAD] if game.address else []), _FILE, _FOLDER)]
    way = await Choose(title, ways, text=f"{text}\n{game.address}\n", wide=True).ask()
    given: str | Path | None = game.source
    if way in (_FILE, _FOLDER):
        given = await (pick_file if way == _FILE else pick_folder)(current_app(), title)
    if way is None or not given:
        return None
    # Data of the default game's choice may turn out to be another game's, and is then that.
    read = partial(fetch, given, system=None if system == DEFAULT_SYSTEM else system)
    source = await waited_for(title, f"Reading {given} ...", read)
    return await _installed(source, library) if source else None


async def _report(done: Imported, *answers: str) -> str | None:
    details = [f"The details are in {done.details_file}"] if done.details_file else []
    text = "\n".join([*done.summary, *details])
    return await Ask(f"Installed {done.catalogue.label}", text, *answers, wide=True).ask()


async def _installed(source: Source, library: Library) -> Imported | None:
    """Installs the cards. Figures that are here already are replaced only on request."""
    name = None
    while True:
        install = partial(import_cards, source, library, name=name)
        try:
            return install()
        except SaveError:
            planned = install(dry_run=True)
            info = planned.catalogue.info
            held = [each for each in library.installed() if not each.is_bundled]
            if not any((x.info.name, x.info.version) == (info.name, info.version) for x in held):
                raise
        answer = await _ask_about(planned)
        if answer == _REPLACE:
            return install(replace=True)
        if not (answer and (name := await Prompt("Install it as", f"{info.name}-new").ask())):
            return None


async def _ask_about(planned: Imported) -> str | None:
    label = planned.catalogue.label
    warning = (
        f"{label} is installed already, with other figures. Replacing it drops any corrections "
        "that you made to its cards, and reprices the fleets that use it.\n"
    )
    text = "\n".join([warning, *planned.summary])
    answer = await Ask(f"Replace {label}?", text, "Keep both", _REPLACE, "Cancel", wide=True).ask()
    return None if answer == "Cancel" else answer
