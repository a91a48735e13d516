"""One thing that the builder can do. Keys, the key bar, the palette, the menu and help read it."""

from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import NamedTuple

from textual.binding import Binding

from fleetforge.app.editor import ListEditor


def later(module: str, function: str) -> Callable[[ListEditor], Awaitable[object]]:
    """A function of a module of `tui`, which is imported only when the command is first run."""

    async def run(editor: ListEditor) -> None:
        await getattr(import_module(f"fleetforge.tui.{module}"), function)(editor)

    return run


def _always(_: ListEditor) -> bool:
    return True


class Command(NamedTuple):
    keys: str  # As Textual names them; the first is the one that is shown.
    word: str  # For the key bar.
    help: str
    run: Callable[[ListEditor], Awaitable[object]] | str  # Or the name of an action of the screen.
    suits: Callable[[ListEditor], bool] = _always  # Whether to advertise it just now.
    exists_for: Callable[[ListEditor], bool] = _always  # Whether the list's game has it at all.
    menu: str = ""  # The id of the row's menu that it opens.

    @property
    def key(self) -> str:
        return self.keys.partition(",")[0]

    @property
    def binding(self) -> Binding:
        return Binding(self.keys, f"do({self.key!r})", self.word, tooltip=self.help, show=False)

    def is_offered(self, editor: ListEditor) -> bool:
        return self.exists_for(editor) and self.suits(editor)
