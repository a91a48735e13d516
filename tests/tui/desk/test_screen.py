import shutil
from contextlib import asynccontextmanager

import pytest

from fleetforge.organiser.desk import Desk
from fleetforge.tui.common.app import ScreenApp
from fleetforge.tui.desk.screen import DeskScreen
from support.paths import ROOT


@pytest.fixture
def event(tmp_path):
    return shutil.copytree(ROOT / "examples" / "event", tmp_path / "event")


@asynccontextmanager
async def at_the_desk(event, size=(80, 24)):
    screen = DeskScreen(Desk([event / "lists"], event / "event.toml"))
    async with ScreenApp(screen).run_test(size=size) as pilot:
        await pilot.pause()
        await pilot.app.workers.wait_for_complete()
        await pilot.pause()
        yield pilot, screen


def standings(screen):
    return {each.label: (each.standing, each.player) for each in screen.desk.batch.results}


async def test_the_example_event_is_settled_by_keys(event, run):
    async with at_the_desk(event) as (pilot, screen):
        await pilot.press("enter", "o", "k", "enter")  # Waive Dev's 5 points.
        await pilot.press("n", "enter", "enter")  # Erin's legal version counts.
        await pilot.press("n", "enter", "enter")  # Farid meant Enforcers.
        await pilot.press("n", "p", "enter", "x")  # The photo is Gita's, and set aside.
        await pilot.press("s", "enter")
        await pilot.pause()
        assert standings(screen) == {
            "ben.txt": ("legal", "Ben"),
            "dev.txt": ("legal", "Dev"),
            "erin-v2.txt": ("legal", "Erin"),
            "erin.txt": ("set aside", "Erin"),
            "farid.txt": ("legal", "Farid"),
            "photo.png": ("set aside", "Gita"),
            "saturday.eml": ("legal", "Chloé"),
            "third-line.toml": ("legal", "Ada"),
        }
        while pilot.app.screen is screen:
            await pilot.pause(0.05)
    assert len(list((event / "report" / "sessions").iterdir())) == 6
    assert run("check", event / "lists", "--event", event / "event.toml").exit_code == 0


async def test_a_line_is_retyped_undone_and_a_list_handed_back_by_the_builder(event):
    async with at_the_desk(event, size=(140, 40)) as (pilot, screen):
        await pilot.click("#lists", offset=(5, 3))
        assert (pilot.app.screen, screen.desk[screen.at].label) == (screen, "farid.txt")
        await pilot.press("home", "tab", "tab")
        await pilot.press("down", "down", "down", "down", "enter", *"2 Scythes", "enter")
        assert screen.desk[screen.at].score == "780 / 800"
        await pilot.press("u")
        assert screen.desk[screen.at].score == "805 / 800"
        await pilot.press("b")
        await pilot.pause()
        await pilot.press("ctrl+s")
        await pilot.pause()
        assert screen.desk[screen.at].decision.fleet.points == 805


async def test_hostile_names_an_empty_folder_and_a_broken_event_leave_it_standing(event):
    shutil.rmtree(event / "lists")
    (event / "lists").mkdir()
    async with at_the_desk(event) as (pilot, screen):
        await pilot.press("w", "b", "x", "enter")
        assert pilot.app.screen is screen
        (event / "lists" / "[red]x.txt").write_text("Player: [/red]\x1b[2J\n3 [/b] Sentinals\n")
        await pilot.press("r")
        await pilot.app.workers.wait_for_complete()
        await pilot.press("home", "c", "escape", "p", "escape", "enter", "escape")
        assert screen.desk[screen.at].label == "[red]x.txt"
        (event / "event.toml").write_text("name =")
        await pilot.press("r")
        await pilot.app.workers.wait_for_complete()
        await pilot.pause()
        assert "not valid TOML" in pilot.app.screen.text
        await pilot.press("escape", "x")
        assert not screen.desk[screen.at].counts
