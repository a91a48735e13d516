"""Keys typed ahead reach the dialog that earlier keys open, not the screen behind it.

Textual hands each key to whatever has the focus when the key arrives. Over a slow link, or from a
fast typist, `r` `Flag` would run F, l, a and g as commands before the name prompt was up.
"""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from textual import events
from textual.app import App

_QUIET_TURNS = 12  # Of the event loop: enough for a message to pass through any screen.
# A key goes on only after both, so that one stall of a slow machine does not use up the wait.
_LONGEST_WAIT, _MOST_TURNS = 1.0, 5_000


class TypeAhead:
    def __init__(self, app: App[Any], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self._waiting: deque[events.Event] = deque()
        self._feeding: asyncio.Task[None] | None = None

    def takes(self, event: events.Event) -> bool:
        is_typed = isinstance(event, events.Key | events.Paste)
        if not is_typed or event.is_forwarded:
            return False
        self._waiting.append(event)
        if self._feeding is None or self._feeding.done():
            self._feeding = asyncio.create_task(self._feed())
        return True

    async def _feed(self) -> None:
        typing = False
        while self._waiting and self._app.is_running:
            # Letters that follow one another into a field cannot move the focus.
            if not (typing and self._is_text(self._waiting[0])):
                await self._settle()
            typing = self._is_text(self._waiting[0])
            self._app.call_later(self._deliver, self._waiting.popleft())

    def _is_text(self, event: events.Event) -> bool:
        field = self._app.focused if self._app.screen_stack else None
        if field is None or not isinstance(event, events.Key) or not event.is_printable:
            return False
        return field.check_consume_key(event.key, event.character)

    async def _settle(self) -> None:
        quiet, turns, deadline = 0, 0, time.monotonic() + _LONGEST_WAIT
        while quiet < _QUIET_TURNS and (turns < _MOST_TURNS or time.monotonic() < deadline):
            quiet, turns = 0 if self._is_busy() else quiet + 1, turns + 1
            await asyncio.sleep(0)

    def _is_busy(self) -> bool:
        if not self._app.screen_stack:
            return False
        screen = self._app.screen
        nodes = (screen.focused or screen).ancestors_with_self
        return not screen.is_mounted or any(node.message_queue_size for node in nodes)
