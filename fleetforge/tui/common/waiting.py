"""Slow work inside a flow, behind a dialog that Escape closes."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import TypeVar

from textual.widget import Widget
from textual.widgets import Static

from fleetforge.tui.common.dialogs import Dialog
from fleetforge.tui.common.flows import current_app
from fleetforge.tui.common.look import plain

Result = TypeVar("Result")


class _Waiting(Dialog[None]):
    def __init__(self, title: str, text: str, cancel: Callable[[], object]) -> None:
        super().__init__(title)
        self.text, self.cancel = text, cancel

    def body(self) -> Iterator[Widget]:
        yield Static(plain(f"\n{self.text}\n"))

    def action_cancel(self) -> None:
        self.cancel()


async def waited_for(title: str, text: str, work: Callable[[], Result]) -> Result | None:
    """None on Escape. In a daemon thread, so that nothing waits for a stalled download."""
    outcome: Future[Result] = Future()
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
