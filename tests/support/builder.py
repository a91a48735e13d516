"""Driving the builder by its keys, and reading what is on the screen."""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import patch

from textual import events
from textual._compositor import Compositor
from textual.keys import _character_to_key

from fleetforge.app.editor import ListEditor
from fleetforge.app.workspace import Workspace
from fleetforge.core.context import Context
from fleetforge.tui.app import FleetforgeApp
from fleetforge.tui.builder.screen import BuilderScreen
from fleetforge.tui.common.typeahead import TypeAhead
from support.fleets import fleet, ship, squadron


def line_of_battle(**changes):
    """Legal, at 490 points, in the conformance catalogue."""
    return fleet(
        squadron(ship("bastion", admiral=True), escorts=[ship("picket", 2)], name="Flag"),
        ship("warden", 2),
        ship("dart", 6),
        game="tournament",
        faction="azure",
        name="Third Line",
    ).but(**changes)


def bench_of(listed, cards, **more):
    context = Context(catalogue=cards)
    return ListEditor(context.check(listed), Workspace(context), **more)


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self._keys = TypeAhead(self.app, self.app.on_event)

    async def press(self, *keys):
        """`<enter>` is a key; anything else is typed, all at once, as a fast typist would."""
        for each in keys:
            if each.startswith("<") and each.endswith(">"):
                self._keys.takes(events.Key(each[1:-1], " " if each == "<space>" else None))
            else:
                for letter in each:
                    self._keys.takes(events.Key(_character_to_key(letter), letter))
        await self._keys._feeding
        await self._keys._settle()
        await self.pilot.pause()
        if self.app.screen_stack:
            self.app.screen._compositor.render_strips()  # What cannot be drawn fails here.

    async def sees(self, text):
        """Waits for work that is done in a thread."""
        for _ in range(600):
            if text in self.screen:
                return
            await asyncio.sleep(0.05)
        raise AssertionError(f"{text!r} is not on the screen:\n{self.screen}")

    async def click(self, text):
        assert text in self.screen
        y, row = next((y, row) for y, row in enumerate(self.screen.split("\n")) if text in row)
        await self.pilot.click(offset=(row.index(text), y))
        await self.pilot.pause()

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def editor(self):
        return next(
            x for x in reversed(self.app.screen_stack) if isinstance(x, BuilderScreen)
        ).editor

    @property
    def notices(self):
        return " ".join(each.message for each in self.app._notifications)


@asynccontextmanager
async def playing(first=None, context=Context, size=(80, 24), app=None):
    app = app or FleetforgeApp(lambda: Workspace(context()), first)
    with patch.object(Compositor, "render_update", _skip_the_frame):
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            yield Player(pilot)


def _skip_the_frame(compositor, full=False, _draw=Compositor.render_update, **how):
    """Nobody sees the frames between keys, and drawing them is half of a test's time."""
    if full:  # A screenshot.
        return _draw(compositor, full, **how)
    return compositor._dirty_regions.clear()
