import asyncio
from concurrent.futures import ThreadPoolExecutor

from fleetforge.tui.firestorm15.simulation import starting, trial
from support.builder import bench_of, playing
from support.simulating import skirmishers


def builder(cards):
    return bench_of(skirmishers(), cards)


async def test_editing_goes_on_while_the_games_are_played(cards):
    async with playing(builder(cards)) as player:
        await player.press("S")
        await player.sees("Simulate against which fleet?")
        await player.press("Third", "<enter>", "5,000", "<enter>")
        await player.sees("Pickets against Third Line")
        assert "between bots" in player.screen
        points = player.editor.report.points
        await player.press("<escape>", "+")
        assert player.editor.report.points > points
        await player.press("S")
        await player.sees("The list has changed")
        assert "playing" in player.screen
        await player.press("x")
        await player.sees("stopped")


async def test_the_end_is_announced_and_a_second_run_is_compared_with_it(cards, monkeypatch):
    monkeypatch.setattr(starting, "_LENGTHS", {6: "one each"})
    monkeypatch.setattr(trial, "worker_pool", lambda *_, **__: ThreadPoolExecutor(1))
    async with playing(builder(cards)) as player:
        await player.press("S")
        await player.sees("All the example fleets")
        await player.press("<enter>", "<enter>")
        await player.sees("6 of 6, done")
        assert "Pickets against 6 lists" in player.screen
        await player.press("r")
        await player.sees("The run before: wins")
        await player.sees("6 of 6, done")
        await player.press("<escape>")
        unwatched = trial.Trial(starting._LATEST[player.app].lists, 1)
        unwatched.start(player.app)
        while unwatched.running:
            await asyncio.sleep(0.05)
        await player.pilot.pause()
        assert "Pickets wins" in player.notices
