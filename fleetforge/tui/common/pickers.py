"""Choosing a file or a folder, inside a flow. A path can be typed at once, or browsed to."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from textual import events, on
from textual.app import App, ComposeResult
from textual.widgets import Button, Input
from textual_fspicker import Icons
from textual_fspicker.file_dialog import BaseFileDialog
from textual_fspicker.parts import CurrentDirectory, DirectoryNavigation
from textual_fspicker.suggest_path import SuggestPath

from fleetforge.files.text import cause_of
from fleetforge.tui.common.dialogs import confirm
from fleetforge.tui.common.look import ACCENT, line


class _Folder(CurrentDirectory):
    def update(self, content: Any = "", *, layout: bool = True) -> None:
        super().update(line(str(content)), layout=layout)  # A folder's name is not markup.


class _Completions(SuggestPath):
    """The library's reads what is typed as a pattern, and a `*` there would end the app."""

    async def get_suggestion(self, value: str) -> str | None:
        folder, begun = os.path.split(value)
        try:
            names = [each.name for each in (self.root / Path(folder).expanduser()).iterdir()]
        except (OSError, ValueError, RuntimeError):
            return None
        name = min((x for x in names if begun and x.startswith(begun)), default=None)
        return value + name[len(begun) :] if name else None


class _Picker(BaseFileDialog):
    DEFAULT_CSS = """
    _Picker > Dialog {
        width: 100; max-width: 100%; height: 30; max-height: 100%;
        border: round $accent; background: $surface; border-title-background: $surface;
    }
    _Picker > Dialog InputBar { padding: 0; }
    _Picker > Dialog InputBar Input { background: $panel; }
    _Picker > Dialog InputBar Button { min-width: 10; background: $panel; }
    _Picker > Dialog DirectoryNavigation { height: 1fr; max-height: 100%; }
    _Picker > Dialog CurrentDirectory { border: none; color: $accent; }
    """
    PLACEHOLDER = "Choose above, or type a path"

    def __init__(self, folder: Path | None, title: str, verb: str, name: str | None = None) -> None:
        start = folder if folder and os.path.isdir(folder) else Path()  # noqa: PTH112
        Icons.set_picker(lambda path: line("▸" if os.path.isdir(path) else " ", ACCENT))  # noqa: PTH112
        super().__init__(start.absolute(), line(title).markup, verb, default_file=name)
        self._suggest_path = _Completions()

    def _header_area(self) -> ComposeResult:
        yield _Folder()

    def on_mount(self) -> None:
        field = self.query_one(Input)
        field.placeholder = self.PLACEHOLDER
        if field.value:
            self.call_next(field.focus)  # After the base class has focused its list.

    @on(DirectoryNavigation.PermissionError)
    def _step_back(self, event: DirectoryNavigation.PermissionError) -> None:
        """Such a folder lists no `..` by which to leave it."""
        self.notify(f"{event.path}: Permission denied.", severity="error")
        if event.path.parent != event.path:
            event.navigation.location = event.path.parent

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and isinstance(self.focused, DirectoryNavigation):
            event.stop()
            event.prevent_default()
            self._start_a_path(event.character or "")

    def on_paste(self, event: events.Paste) -> None:
        """Dropping a file on a terminal pastes its path."""
        self._start_a_path(event.text.strip().strip("'\""))

    def _start_a_path(self, typed: str) -> None:
        field = self.query_one(Input)
        field.select_on_focus, field.value = False, typed
        field.cursor_position = len(typed)
        self.set_focus(field)

    @on(Input.Submitted)
    @on(Button.Pressed, "#select")
    def _confirm_any_path(self, event: Input.Submitted | Button.Pressed) -> None:
        event.prevent_default()
        try:
            self._confirm(event)
        except (OSError, ValueError, RuntimeError) as error:  # Too long, say, or a loop of links.
            self._set_error(cause_of(error).partition(":")[0])

    def _confirm(self, event: Input.Submitted | Button.Pressed) -> None:
        self._confirm_file(event)


class _Open(_Picker):
    def _should_return(self, candidate: Path) -> bool:
        if not candidate.exists():
            self._set_error("There is no such file")
        return candidate.exists()


class _SelectFolder(_Picker):
    PLACEHOLDER = "Tab, enter: the folder above. Or type a path"

    def on_mount(self) -> None:
        self.query_one(DirectoryNavigation).show_files = False

    def _confirm(self, event: Input.Submitted | Button.Pressed) -> None:
        event.stop()
        typed = Path(self.query_one(Input).value).expanduser()
        folder = (self.query_one(DirectoryNavigation).location / typed).resolve()
        if folder.is_dir():
            self.dismiss(folder)
        else:
            self._set_error("There is no such folder")


async def pick_file(app: App[Any], title: str, folder: Path | None = None) -> Path | None:
    return await app.push_screen_wait(_Open(folder, title, "Open"))


async def pick_folder(app: App[Any], title: str, folder: Path | None = None) -> Path | None:
    return await app.push_screen_wait(_SelectFolder(folder, title, "Select"))


async def pick_new_file(
    app: App[Any], title: str, suggested: Path, suffixes: Collection[str] = ()
) -> Path | None:
    """Asks before it gives a file that exists.

    A name with no ending, or with none of `suffixes`, gets that of the suggested one.
    """
    while path := await app.push_screen_wait(
        _Picker(suggested.parent, title, "Save", suggested.name)
    ):
        if not path.suffix or (suffixes and path.suffix.lower() not in suffixes):
            path = path.with_name(path.name + suggested.suffix)
        if not os.path.lexists(path) or await confirm("Replace?", f"{path} exists.", "Replace"):
            return path
    return None
