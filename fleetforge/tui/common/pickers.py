"""Choosing a file or a folder, inside a flow. A path can be typed at once, or browsed to."""

import os
from pathlib import Path
from typing import TypeVar

from textual.app import App
from textual.screen import Screen
from textual_fspicker import FileOpen, FileSave, SelectDirectory

from fleetforge.tui.common.dialogs import confirm

Result = TypeVar("Result")


async def pick_file(app: App[Result], title: str, folder: Path | None = None) -> Path | None:
    return await _pick(app, FileOpen(_existing(folder), title))


async def pick_folder(app: App[Result], title: str, folder: Path | None = None) -> Path | None:
    return await _pick(app, SelectDirectory(_existing(folder), title))


async def pick_new_file(app: App[Result], title: str, suggested: Path) -> Path | None:
    """Asks before it gives a file that exists."""
    while path := await _pick(
        app, FileSave(_existing(suggested.parent), title, default_file=suggested.name)
    ):
        if not os.path.lexists(path) or await confirm("Replace?", f"{path} exists.", "Replace"):
            return path
    return None


async def _pick(app: App[Result], picker: Screen[Path | None]) -> Path | None:
    return await app.push_screen_wait(picker)


def _existing(folder: Path | None) -> Path:
    return folder if folder and folder.is_dir() else Path.cwd()
