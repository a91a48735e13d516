import errno
import os
import shutil
from contextlib import asynccontextmanager

from textual import events

from fleetforge.core.finished_game import FinishedGame, result_code
from fleetforge.organiser.desk import Desk
from fleetforge.organiser.rounds.store import RoundsStore
from fleetforge.tui.common.app import ScreenApp
from fleetforge.tui.desk.rounds.screen import RoundsScreen
from fleetforge.tui.desk.screen import DeskScreen
from support.paths import ROOT
from support.tournaments import NAMES, EventDay


@asynccontextmanager
async def shown(screen):
    async with ScreenApp(screen).run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        yield pilot


async def finish(pilot, *keys):
    await pilot.press(*keys)
    await pilot.pause()
    await pilot.app.workers.wait_for_complete()
    await pilot.pause()


async def test_a_day_by_keys_with_a_drop_a_correction_and_a_final(tmp_path, run):
    day = EventDay(tmp_path, run, NAMES[:5], "rounds = 2\nround_minutes = 90")
    screen = RoundsScreen(day.store)
    async with shown(screen) as pilot:
        await finish(pilot, "down", "d")
        await finish(pilot, "n")
        assert (screen.view, "Ben" in screen.tournament.round().seated) == (1, False)
        await finish(pilot, "c", "enter")
        assert "1:29:" in str(screen.query_one("#top").content).replace("1:30:00", "1:29:")
        await finish(pilot, *"1 9", "enter", *" 1", "enter")  # The first Enter is refused.
        await finish(pilot, "n")
        assert len(screen.tournament.rounds) == 1
        await finish(pilot, "enter", *"5 5", "enter")
        await finish(pilot, "n")
        second = screen.tournament.round()
        await finish(pilot, "left", *"1 1 9", "enter", "x", "enter")
        game = day.store.read().game_at(1, 1)
        assert (game.result.scores, game.earlier[0].reason) == ((1, 9), "x")
        assert day.store.read().round() == second
        await finish(pilot, "u")
        assert day.store.read().game_at(1, 1).result.scores == (9, 1)
        day("score", 1, 7, 0)  # At another desk.
        screen._tick()
        assert len(screen.tournament.round().unfinished) == 1
        first, other = second.games[1].players
        sides = [{"player": other, "score": 3}, {"player": first, "score": 8}]
        screen.post_message(events.Paste(result_code(FinishedGame(kind="result", sides=sides))))
        await finish(pilot)
        await finish(pilot, "n")
        assert (screen.view, screen.shown.summary) == ("standings", "Final standings")
        await finish(pilot, "k", "2", "enter")
        assert screen.shown.summary == "Final: 1 result to come"
        await finish(pilot, *"1 9 1", "enter")
        assert str(screen.query_one("#next").content).endswith("e exports them.")
        assert not screen.check_action("cut", ())


async def test_pairing_asks_about_absentees_and_a_late_entry_is_seated(tmp_path, run):
    day = EventDay(tmp_path, run, NAMES[:4])
    screen = RoundsScreen(day.store)
    async with shown(screen) as pilot:
        await finish(pilot, "space", "down", "space", "down", "space", "n", "enter")
        assert sorted(screen.tournament.round().seated) == ["Ada", "Ben", "Cy"]
        await finish(pilot, "a", "enter", *"Zed", "enter", "enter")  # No name is refused.
        assert day.store.read().game_at(1, 2).players[1] == "Zed"
        await finish(pilot, "s", "enter", "z", "enter")
        assert day.store.read().game_at(1, 1).players[0] == "Zed"


async def test_the_desk_hands_its_accepted_lists_to_the_rounds(tmp_path):
    folder = shutil.copytree(ROOT / "examples" / "event", tmp_path / "event")
    async with shown(DeskScreen(Desk([folder / "lists"], folder / "event.toml"))) as pilot:
        await finish(pilot)
        await pilot.press("t")
        await pilot.pause()
        assert any(isinstance(each, RoundsScreen) for each in pilot.app.screen_stack)
    assert RoundsStore(folder / "event.toml").read().field == ["Ada", "Ben", "Chloé", "Erin"]


async def test_a_result_that_could_not_be_saved_need_not_be_typed_again(tmp_path, run, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    day = EventDay(tmp_path, run)
    day("pair")
    async with shown(RoundsScreen(day.store)) as pilot:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            await pilot.press(*"1 9 2", "enter")
            await pilot.pause()
        assert "No space left" in pilot.app.screen.text
        await finish(pilot, "enter", "enter")
    assert day.store.read().game_at(1, 1).result.scores == (9, 2)
