"""One thing that the builder can do. Keys, the key bar, the palette, the menu and help read it."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from textual.binding import Binding

from fleetforge.app.editor import ListEditor


class Command(NamedTuple):
    keys: str  # As Textual names them; the first is the one that is shown.
    word: str  # For the key bar.
    help: str
    run: Callable[[ListEditor], Awaitable[object]] | str  # Or the name of an action of the screen.
    suits: Callable[[ListEditor], bool] = lambda _: (
        True
    )  # Whether to advertise it for the selection.

    @property
    def key(self) -> str:
        return self.keys.partition(",")[0]

    @property
    def binding(self) -> Binding:
        return Binding(self.keys, f"do({self.key!r})", self.word, tooltip=self.help, show=False)
