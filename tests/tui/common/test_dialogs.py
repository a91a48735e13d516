from types import SimpleNamespace

import pyperclip
from textual.screen import Screen

from fleetforge.tui.common.app import ScreenApp
from fleetforge.tui.common.clipboard import copy
from fleetforge.tui.common.dialogs import Choose
from support.builder import playing


async def test_a_preview_scrolls_without_shift():
    app, lines = ScreenApp(Screen()), "\n".join(f"line {n}." for n in range(30))
    async with playing(app=app) as player:
        await app.push_screen(Choose("Which?", [("One", 1)], preview=lambda _: lines))
        await player.sees("line 8.")
        await player.press(*["<right>"] * 8)
        await player.sees("line 29.")
        await player.press(*["<left>"] * 8)
        await player.sees("line 0.")


async def test_text_goes_to_both_clipboards_and_a_missing_one_is_no_fault(monkeypatch):
    copied = []
    app = SimpleNamespace(is_headless=False, copy_to_clipboard=copied.append)

    def absent(_):
        raise pyperclip.PyperclipException

    for system in (copied.append, absent):
        monkeypatch.setattr(pyperclip, "copy", system)
        await copy(app, "Łukasz")
    assert copied == ["Łukasz"] * 3
