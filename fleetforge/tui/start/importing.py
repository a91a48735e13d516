"""Installing the community's data from the start screen."""

from pathlib import Path

from fleetforge.app.importing import BSDATA_URL, Imported, Source, fetch, import_cards
from fleetforge.core.library import Library
from fleetforge.errors import SaveError
from fleetforge.tui.common.dialogs import Ask, Choose, Prompt
from fleetforge.tui.common.flows import current_app
from fleetforge.tui.common.pickers import pick_file, pick_folder
from fleetforge.tui.common.waiting import waited_for

_DOWNLOAD, _FILE, _FOLDER = "Download it", "A zip on this computer", "A folder on this computer"
_TITLE, _DEFAULT, _REPLACE = "Import the community data", "Use for new fleets", "Replace"


async def import_community_data(library: Library) -> None:
    text = f"2nd edition figures, kept by players, with house percentages.\n{BSDATA_URL}\n"
    ways = [(each, each) for each in (_DOWNLOAD, _FILE, _FOLDER)]
    way = await Choose(_TITLE, ways, text=text, wide=True).ask()
    if way is None or not (given := await _where(way)):
        return
    if (source := await waited_for(_TITLE, f"Reading {given} ...", lambda: fetch(given))) is None:
        return
    if (done := await _installed(source, library)) is None:
        return
    details = [f"The details are in {done.details_file}"] if done.details_file else []
    report = "\n".join([*done.summary, *details])
    heading = f"Installed {done.catalogue.label}"
    if await Ask(heading, report, _DEFAULT, "Not now", wide=True).ask() == _DEFAULT:
        library.set_default(done.catalogue.info.name)


async def _installed(source: Source, library: Library) -> Imported | None:
    """Figures that are already here, perhaps corrected since, are replaced only on request."""
    name = None
    while True:
        try:
            return import_cards(source, library, name=name)
        except SaveError:
            planned = import_cards(source, library, name=name, dry_run=True)
            info = planned.catalogue.info
            held = [each for each in library.installed() if not each.is_bundled]
            if not any((x.info.name, x.info.version) == (info.name, info.version) for x in held):
                raise
        answer = await _ask_about(planned)
        if answer == _REPLACE:
            return import_cards(source, library, name=name, replace=True)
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


async def _where(way: str) -> str | Path | None:
    if way == _DOWNLOAD:
        return "bsdata"
    return await (pick_file if way == _FILE else pick_folder)(current_app(), _TITLE)
