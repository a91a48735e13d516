"""Installing the community's data from the start screen."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from pathlib import Path

from textual.widget import Widget
from textual.widgets import Static

from fleetforge.catalogue.importing import BSDATA_URL, Source, fetch, import_cards
from fleetforge.catalogue.library import Library
from fleetforge.tui.common.dialogs import Ask, Choose, Dialog
from fleetforge.tui.common.flows import current_app
from fleetforge.tui.common.look import plain
from fleetforge.tui.common.pickers import pick_file, pick_folder

_DOWNLOAD, _FILE, _FOLDER = "Download it", "A zip on this computer", "A folder on this computer"
_TITLE, _DEFAULT = "Import the community data", "Use for new fleets"


async def import_community_data(library: Library) -> None:
    text = f"2nd edition figures, kept by players, with house percentages.\n{BSDATA_URL}\n"
    ways = [(each, each) for each in (_DOWNLOAD, _FILE, _FOLDER)]
    way = await Choose(_TITLE, ways, text=text, wide=True).ask()
    if way is None or not (given := await _where(way)):
        return
    if (source := await _waited_for(_TITLE, f"Reading {given} ...", lambda: fetch(given))) is None:
        return
    done = import_cards(source, library)
    details = [f"The details are in {done.details_file}"] if done.details_file else []
    report = "\n".join([*done.summary, *details])
    heading = f"Installed {done.catalogue.label}"
    if await Ask(heading, report, _DEFAULT, "Not now", wide=True).ask() == _DEFAULT:
        library.set_default(done.catalogue.info.name)


async def _where(way: str) -> str | Path | None:
    if way == _DOWNLOAD:
        return "bsdata"
    return await (pick_file if way == _FILE else pick_folder)(current_app(), _TITLE)


class _Waiting(Dialog[None]):
    def __init__(self, title: str, text: str, cancel: Callable[[], object]) -> None:
        super().__init__(title)
        self.text, self.cancel = text, cancel

    def body(self) -> Iterator[Widget]:
        yield Static(plain(f"\n{self.text}\n"))

    def action_cancel(self) -> None:
        self.cancel()


async def _waited_for(title: str, text: str, work: Callable[[], Source]) -> Source | None:
    """In a daemon thread, so that neither Escape nor quitting waits for a stalled download."""
    outcome: Future[Source] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    result = asyncio.wrap_future(outcome)
    waiting = _Waiting(title, text, result.cancel)
    await current_app().push_screen(waiting)
    threading.Thread(target=run, daemon=True).start()
    await asyncio.wait([result])
    while not waiting.is_active:  # Help or the palette is over it.
        await asyncio.sleep(0.1)
    await waiting.dismiss(None)
    return None if result.cancelled() else result.result()
