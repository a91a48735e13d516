"""Choosing a file or a folder, inside a flow. A path can be typed at once, or browsed to."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from textual import events, on
from textual.app import App, ComposeResult
from textual.widgets import Button, Input
from textual_fspicker import FileOpen, FileSave, SelectDirectory
from textual_fspicker.base_dialog import FileSystemPickerScreen
from textual_fspicker.file_dialog import BaseFileDialog
from textual_fspicker.parts import CurrentDirectory, DirectoryNavigation

from fleetforge.files.text import cause_of
from fleetforge.tui.common.dialogs import confirm
from fleetforge.tui.common.look import line


class _Folder(CurrentDirectory):
    def update(self, content: Any = "", *, layout: bool = True) -> None:
        super().update(line(str(content)), layout=layout)  # A folder's name is not markup.


class _Picker(FileSystemPickerScreen):
    DEFAULT_CSS = """
    _Picker > Dialog {
        width: 100; max-width: 100%; height: 30; max-height: 100%;
        border: round $accent; background: $surface; border-title-background: $surface;
    }
    _Picker > Dialog InputBar { padding: 0; }
    _Picker > Dialog CurrentDirectory { border: none; color: $accent; }
    """

    def _header_area(self) -> ComposeResult:
        yield _Folder()


class _FilePicker(_Picker, BaseFileDialog):
    def on_key(self, event: events.Key) -> None:
        """Typing while browsing starts a path."""
        if event.is_printable and isinstance(self.focused, DirectoryNavigation):
            event.stop()
            event.prevent_default()
            field = self.query_one(Input)
            field.select_on_focus, field.value = False, event.character or ""
            field.cursor_position = 1
            self.set_focus(field)

    @on(Input.Submitted)
    @on(Button.Pressed, "#select")
    def _confirm_any_path(self, event: Input.Submitted | Button.Pressed) -> None:
        event.prevent_default()
        try:
            self._confirm_file(event)
        except (OSError, ValueError, RuntimeError) as error:  # Too long, say, or a loop of links.
            self._set_error(cause_of(error).partition(":")[0])


class _Open(_FilePicker, FileOpen):
    pass


class _Save(_FilePicker, FileSave):
    def on_mount(self) -> None:
        self.call_later(self.set_focus, self.query_one(Input))


class _SelectFolder(_Picker, SelectDirectory):
    pass


async def pick_file(app: App[Any], title: str, folder: Path | None = None) -> Path | None:
    return await _pick(app, _Open(_existing(folder), title))


async def pick_folder(app: App[Any], title: str, folder: Path | None = None) -> Path | None:
    return await _pick(app, _SelectFolder(_existing(folder), title))


async def pick_new_file(
    app: App[Any], title: str, suggested: Path, suffixes: Collection[str] = ()
) -> Path | None:
    """Asks before it gives a file that exists.

    A name with no ending, or with none of `suffixes`, gets that of the suggested one.
    """
    while path := await _pick(
        app, _Save(_existing(suggested.parent), title, default_file=suggested.name)
    ):
        if not path.suffix or (suffixes and path.suffix.lower() not in suffixes):
            path = path.with_name(path.name + suggested.suffix)
        if not os.path.lexists(path) or await confirm("Replace?", f"{path} exists.", "Replace"):
            return path
    return None


async def _pick(app: App[Any], picker: _Picker) -> Path | None:
    picker._title = line(picker._title).markup
    return await app.push_screen_wait(picker)


def _existing(folder: Path | None) -> Path:
    return folder if folder and folder.is_dir() else Path.cwd()
