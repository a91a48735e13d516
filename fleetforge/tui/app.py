"""The app behind `fleetforge [FLEET]`."""

import gc
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from fleetforge.errors import FleetforgeError
from fleetforge.tui.common.app import BaseApp

if TYPE_CHECKING:
    from fleetforge.app.editor import ListEditor
    from fleetforge.core.context import Context


class FleetforgeApp(BaseApp[None]):
    """Opens on the start screen, on an editor, or on a typed list that raises questions."""

    def __init__(
        self, context: Callable[[], "Context"], first: "ListEditor | Path | None" = None
    ) -> None:
        super().__init__()
        self._make_context, self._first = context, first

    def on_mount(self) -> None:
        self.set_timer(1, gc.enable)  # The command holds it off while starting up.
        if self._first is None:
            from fleetforge.tui.start.screen import StartScreen

            self.push_screen(StartScreen(self._make_context))
        elif isinstance(self._first, Path):
            self.run_worker(self._ask_about(self._first))
        else:
            self._build(self._first)

    async def _ask_about(self, path: Path) -> None:
        from fleetforge.tui.builder.opening import open_file
        from fleetforge.tui.common.dialogs import Message

        try:
            if editor := await open_file(path, self._make_context()):
                self._build(editor)
                return
        except FleetforgeError as error:
            await Message("The list cannot be read", str(error), error=True).ask()
        self.exit()

    def _build(self, editor: "ListEditor") -> None:
        from fleetforge.tui.builder.screen import BuilderScreen

        self.push_screen(BuilderScreen(editor), lambda _: self.exit())
