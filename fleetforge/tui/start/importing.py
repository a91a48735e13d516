"""Installing a catalogue from the start screen: the community's data, or a club's pack."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from pathlib import Path

from textual.widget import Widget
from textual.widgets import Static

from fleetforge.catalogue.importing import BSDATA_URL, Source, fetch, import_cards
from fleetforge.catalogue.library import Library
from fleetforge.tui.common.dialogs import Ask, Choose, Dialog, Prompt
from fleetforge.tui.common.flows import current_app
from fleetforge.tui.common.look import plain
from fleetforge.tui.common.pickers import pick_file, pick_folder

_FILE, _FOLDER, _URL = "A file on this computer", "A folder on this computer", "A web address"
_DEFAULT = "Use for new fleets"


async def import_community_data(library: Library) -> None:
    text = f"2nd edition figures, kept by players, with house percentages.\n{BSDATA_URL}\n"
    ways = ("Download it", _FILE, _FOLDER)
    await _import("Import the community data", text, ways, library)


async def open_pack(library: Library) -> None:
    text = "A pack is the zip that `fleetforge cards pack` makes. A whole sheet will do too.\n"
    await _import("Open my club's pack", text, (_FILE, _URL, _FOLDER), library)


async def _import(title: str, text: str, ways: tuple[str, ...], library: Library) -> None:
    way = await Choose(title, [(each, each) for each in ways], text=text, wide=True).ask()
    if way is None or not (given := await _where(title, way)):
        return
    if (source := await _waited_for(title, f"Reading {given} ...", lambda: fetch(given))) is None:
        return
    done = import_cards(source, library)
    details = [f"The details are in {done.details_file}"] if done.details_file else []
    report = "\n".join([*done.summary, *details])
    heading = f"Installed {done.catalogue.label}"
    if await Ask(heading, report, _DEFAULT, "Not now", wide=True).ask() == _DEFAULT:
        library.set_default(done.catalogue.info.name)


async def _where(title: str, way: str) -> str | Path | None:
    if way == _FILE:
        return await pick_file(current_app(), title)
    if way == _FOLDER:
        return await pick_folder(current_app(), title)
    return (
        await Prompt(title, text="Its address:", max_length=2000).ask() if way == _URL else "bsdata"
    )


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
