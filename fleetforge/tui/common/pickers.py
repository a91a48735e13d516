"""Choosing a file or a folder, inside a flow. A path can be typed at once, or browsed to."""

import os
import sys
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, ClassVar

from rich.text import Text
from textual import events, on
from textual.app import App
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Button, Input, Static
from textual_fspicker import Icons
from textual_fspicker.parts import DirectoryNavigation, DriveNavigation

from fleetforge.files.text import cause_of
from fleetforge.tui.common.dialogs import Dialog, buttons, confirm
from fleetforge.tui.common.dropped_paths import unquoted_path
from fleetforge.tui.common.look import ACCENT, line

_LONGEST_FOLDER = 72


def _end_of(folder: Path) -> Text:
    """A long path loses its start, since its end says where one is."""
    path = str(folder)
    return line(
        path if len(path) <= _LONGEST_FOLDER else f"...{path[3 - _LONGEST_FOLDER :]}", ACCENT
    )


class _Completions(Suggester):
    """Completes a name in the folder that is shown. What is typed is never read as a pattern."""

    def __init__(self, browser: DirectoryNavigation) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._browser = browser

    async def get_suggestion(self, value: str) -> str | None:
        folder, begun = os.path.split(value)
        try:
            names = [x.name for x in (self._browser.location / Path(folder).expanduser()).iterdir()]
        except (OSError, ValueError, RuntimeError):
            return None
        name = min((x for x in names if begun and x.startswith(begun)), default=None)
        return value + name[len(begun) :] if name else None


class _Picker(Dialog[Path]):
    """Gives any path that is no folder. Naming a folder opens it."""

    HINT = "enter choose · backspace folder above · ^t hidden files · esc cancel"
    PLACEHOLDER = "Choose above, or type a path"
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    _Picker.wide #frame { height: 30; }
    _Picker #browser { height: 1fr; margin: 1 0; }
    _Picker #frame DirectoryNavigation { width: 1fr; height: 100%; max-height: 100%; }
    _Picker #frame .problem { height: 1; }
    _Picker #frame .buttons { margin-top: 0; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+t", "hidden", "show hidden files")]

    def __init__(self, folder: Path | None, title: str, verb: str, name: str = "") -> None:
        super().__init__(title, wide=True)
        Icons.set_picker(lambda path: line("▸" if os.path.isdir(path) else " ", ACCENT))  # noqa: PTH112
        self.start = (folder if folder and os.path.isdir(folder) else Path()).absolute()  # noqa: PTH112
        self.verb, self.browser = verb, DirectoryNavigation(self.start)
        completions = _Completions(self.browser)
        self.field = Input(name, self.PLACEHOLDER, suggester=completions, compact=True)

    def body(self) -> Iterator[Widget]:
        drives = [DriveNavigation(self.start)] if sys.platform == "win32" else []
        yield Static(_end_of(self.start), id="folder")
        yield Horizontal(*drives, self.browser, id="browser")
        yield self.field
        yield Static(classes="problem")
        yield buttons(self.verb, "Cancel")

    def on_mount(self) -> None:
        self.set_focus(self.field if self.field.value else self.browser)

    def action_hidden(self) -> None:
        self.browser.toggle_hidden()

    def _tell(self, problem: str) -> None:
        self.query_one(".problem", Static).update(line(problem))

    @on(DirectoryNavigation.Changed)
    def _show_folder(self) -> None:
        self.query_one("#folder", Static).update(_end_of(self.browser.location))

    @on(DirectoryNavigation.Selected)
    def _take_name(self, event: DirectoryNavigation.Selected) -> None:
        self._start_a_path(event.path.name)

    @on(DriveNavigation.DriveSelected)
    def _open_drive(self, event: DriveNavigation.DriveSelected) -> None:
        self.browser.location = event.drive_root

    @on(DirectoryNavigation.PermissionError)
    def _step_back(self, event: DirectoryNavigation.PermissionError) -> None:
        """Leaves a folder that cannot be listed, as it shows no `..` to leave by."""
        self.notify(f"{event.path}: Permission denied.", severity="error")
        if event.path.parent != event.path:
            self.browser.location = event.path.parent

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and self.focused is self.browser:
            event.stop()
            event.prevent_default()
            self._start_a_path(event.character or "")

    def on_paste(self, event: events.Paste) -> None:
        """Takes a pasted path. Dropping a file on a terminal pastes one."""
        self._start_a_path(event.text.strip())

    def _start_a_path(self, typed: str) -> None:
        self.field.select_on_focus, self.field.value = False, typed
        self.field.cursor_position = len(typed)
        self.set_focus(self.field)

    def on_input_changed(self) -> None:
        self._tell("")

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.name == self.verb:
            self.on_input_submitted()
        else:
            self.action_cancel()

    def on_input_submitted(self) -> None:
        try:
            self.choose(self._typed_path())
        except (OSError, ValueError, RuntimeError) as error:  # Too long, say, or a loop of links.
            self._tell(cause_of(error).partition(":")[0])

    def _typed_path(self) -> Path:
        """The path as it is typed or, if there is none such, without a terminal's quoting."""
        as_typed, unquoted = (
            self.browser.location / Path(each).expanduser()
            for each in (self.field.value, unquoted_path(self.field.value))
        )
        return (as_typed if os.path.lexists(as_typed) else unquoted).resolve()

    def choose(self, path: Path) -> None:
        """Answers with the path, or raises ValueError with the reason why not."""
        if not self.field.value:
            raise ValueError("A file must be chosen")
        if path.is_dir():
            self.browser.location, self.field.value = path, ""
            self.set_focus(self.browser)
        else:
            self.answer(path)


class _Open(_Picker):
    def choose(self, path: Path) -> None:
        if not path.exists():
            raise ValueError("There is no such file")
        super().choose(path)


class _SelectFolder(_Picker):
    PLACEHOLDER = "Tab, enter: the folder above. Or type a path"

    def on_mount(self) -> None:
        self.browser.show_files = False

    def choose(self, path: Path) -> None:
        if not path.is_dir():
            raise ValueError("There is no such folder")
        self.answer(path)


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
