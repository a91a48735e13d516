"""Matches to test with, and a player at the game screen."""

import asyncio
import json
from contextlib import asynccontextmanager
from functools import cache
from itertools import groupby

from benchmarks.random_games import random_match
from fleetforge.systems.firestorm15.engine import snapshot
from fleetforge.systems.firestorm15.engine.game import Game
from fleetforge.systems.firestorm15.play.loading import load_entrants
from fleetforge.systems.firestorm15.play.match import Match
from fleetforge.systems.firestorm15.play.saves import save_text
from fleetforge.systems.firestorm15.play.summary import entered
from fleetforge.systems.firestorm15.play.terms import Wishes, settings_for
from fleetforge.tui.common.app import ScreenApp
from fleetforge.tui.firestorm15.game.screen import GameScreen
from support.builder import Player
from support.paths import ROOT

PAIR = [ROOT / "examples" / "fleets" / f"{name}.toml" for name in ("terran", "aquan")]
ARROWS = ("<left>", "<right>", "<up>", "<down>")
PEOPLE, ALONE = ("person", "person"), ("person", "easy")

entrants = cache(lambda: load_entrants(PAIR))


def any_lists():
    return [entered(each).but(remarks=()) for each in entrants()]


def example_match(seats=ALONE, seed=1, file=None, **wishes):
    return Match.start(entrants(), settings_for(entrants(), Wishes(**wishes)), seed, seats, file)


def odd_match(seed, seats=PEOPLE):
    """Random fleets with random MARs, on random terms."""
    drawn = random_match(seed)
    return Match(Game.start(drawn.forces, drawn.settings, seed, saving=True), seats, any_lists())


def match_at(table, seats=PEOPLE):
    """From a position set up with `support.board.Table`."""
    boundary = snapshot.to_data(snapshot.Snapshot(1, 0, table.state, tuple(table.battle.secrets)))
    return Match(Game.restore(boundary), seats, any_lists())


def advance(match, until):
    """On the computer's advice, to the first question for a person of which `until` holds."""
    while not (match.asks_person and until(match.decision)):
        match.give(match.advice()) if match.asks_person else match.play_on()
    return match


def as_stored(value):
    return json.loads(json.dumps(value))


def rewrite(path, change):
    """Edit a save as another version of fleetforge would have written it."""
    data = json.loads(path.read_bytes())
    change(data)
    data.pop("checksum", None)
    path.write_text(save_text(data), encoding="utf-8")


class Gamer(Player):
    @property
    def table(self):
        return next(each for each in self.app.screen_stack if hasattr(each, "animator"))

    async def settle(self):
        """Until the game wants something, or is paused."""
        for _ in range(20_000):
            table = self.table
            waits = getattr(table, "tool", True) or table.pace.paused
            if waits or self.app.screen is not table:
                return await self.pilot.pause()
            await asyncio.sleep(0.001)
        raise AssertionError(f"nothing is asked:\n{self.screen}")

    async def play(self, *keys):
        """An arrow answers nothing, so a run of them is drawn only once."""
        for arrows, run in groupby(keys, lambda key: key in ARROWS):
            for batch in [list(run)] if arrows else [[each] for each in run]:
                await self.press(*batch)
                await self.settle()


@asynccontextmanager
async def at_the_screen(subject, size=(80, 24), speed="instant"):
    screen = GameScreen(subject, speed) if isinstance(subject, Match) else subject
    async with ScreenApp(screen).run_test(size=size) as pilot:
        await pilot.pause()
        yield Gamer(pilot)
