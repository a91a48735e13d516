import sys
from pathlib import Path

import pytest
from textual import events
from textual.screen import Screen

from fleetforge.tui.common.app import ScreenApp
from fleetforge.tui.common.pickers import pick_file
from support.builder import playing


async def test_any_typed_name_is_only_a_name_and_is_completed(tmp_path):
    (tmp_path / "[a] list.toml").touch()
    app = ScreenApp(Screen())
    async with playing(app=app) as player:
        picking = app.run_worker(pick_file(app, "Open", tmp_path))
        await player.sees("list.toml")
        await player.press("*", "<enter>", "<ctrl+u>")
        for typed in ("/**x", "n" * 300, "~nobody-at-all/x"):
            app.post_message(events.Paste(typed))
            await player.press("<enter>", "<ctrl+u>")
        await player.press("[a")
        await player.press("<right>", "<enter>")
        assert await picking.wait() == tmp_path / "[a] list.toml"


async def test_a_folder_that_cannot_be_listed_is_left_again(tmp_path, monkeypatch):
    (tmp_path / "locked").mkdir()
    (tmp_path / "mine.toml").touch()
    iterdir = Path.iterdir

    def refusing(folder):
        if folder.name == "locked":
            raise PermissionError
        return iterdir(folder)

    monkeypatch.setattr(Path, "iterdir", refusing)
    app = ScreenApp(Screen())
    async with playing(app=app) as player:
        app.run_worker(pick_file(app, "Open", tmp_path / "locked"))
        await player.sees("mine.toml")


@pytest.mark.skipif(sys.platform == "win32", reason="There a backslash parts folders.")
@pytest.mark.parametrize(
    ("name", "dropped"),
    [
        ("My List.toml", r"{}/My\ List.toml "),
        ("Sam's (1).toml", r"{}/Sam\'s\ \(1\).toml"),
        ("Sam's list.toml", "{}/Sam's list.toml"),
        ("My List.toml", "'{}/My List.toml'"),
        ("My List.toml", "file://{}/My%20List.toml"),
        (r"a\ b.toml", r"{}/a\ b.toml"),
    ],
)
async def test_a_dropped_path_is_found_however_the_terminal_quotes_it(tmp_path, name, dropped):
    (tmp_path / name).touch()
    app = ScreenApp(Screen())
    async with playing(app=app) as player:
        picking = app.run_worker(pick_file(app, "Open", tmp_path))
        await player.sees(name)
        app.post_message(events.Paste(dropped.format(tmp_path)))
        await player.press("<enter>")
        assert "no such file" not in player.screen
        assert await picking.wait() == tmp_path / name
