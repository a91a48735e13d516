"""A simulation that belongs to the app and not to a screen, so that editing can go on."""

import secrets
from asyncio import get_running_loop, to_thread
from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import App

from fleetforge.errors import FleetforgeError
from fleetforge.systems.firestorm15.play.simulation.gauntlet import Gauntlet
from fleetforge.systems.firestorm15.play.simulation.pool import cores, worker_pool
from fleetforge.systems.firestorm15.play.simulation.running import Simulation
from fleetforge.tui.firestorm15.simulation.results import headline


class Trial:
    def __init__(self, lists: Gauntlet, games: int, earlier: "Trial | None" = None) -> None:
        """`earlier` is the same trial before the list was changed, to compare with."""
        self.lists, self.earlier = lists, earlier.simulation.total if earlier else None
        self.simulation: Simulation = Simulation(lists.pairings, games, secrets.randbelow(10**6))
        self.running, self.problem, self.watched = False, "", False

    def start(self, app: App[Any]) -> None:
        self.running = True
        app.run_worker(partial(self._run, app), group="simulation")  # type: ignore[arg-type]

    async def _run(self, app: App[Any]) -> None:
        try:
            await to_thread(self._play, get_running_loop().call_soon_threadsafe)
        except FleetforgeError as error:
            self.problem = str(error)
        finally:  # The app may be closing.
            self.running = False
            self.simulation.stop()
        if not self.watched and (self.problem or self.simulation.finished):
            said = f"{self.lists.own.force.name} {headline(self.simulation.total).plain}."
            app.notify(f"{self.problem or said} S shows more.", title="Simulation", timeout=12)

    def _play(self, hand_over: Callable[..., object]) -> None:
        """The games are counted in the app's thread, so a screen never sees half of one."""
        simulation, jobs = self.simulation, min(cores(), (self.simulation.planned + 1) // 2)
        with worker_pool(jobs, background=True) as pool:
            for place, records in simulation.play(pool, jobs):
                if not simulation.stopping:
                    hand_over(simulation.count, place, records)
