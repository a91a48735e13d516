"""The app behind `fleetforge [FLEET]`."""

import gc
from collections.abc import Callable
from typing import TYPE_CHECKING

from fleetforge.errors import FleetforgeError
from fleetforge.tui.common.app import BaseApp

if TYPE_CHECKING:
    from fleetforge.app.editor import ListEditor
    from fleetforge.app.opening import ListSource
    from fleetforge.app.workspace import Workspace


class FleetforgeApp(BaseApp[None]):
    """Opens on the start screen, on an editor, or on a typed list that raises questions."""

    def __init__(
        self, workspace: Callable[[], "Workspace"], first: "ListEditor | ListSource | None" = None
    ) -> None:
        super().__init__()
        self._make_workspace, self._first = workspace, first

    def on_mount(self) -> None:
        self.set_timer(1, gc.enable)  # The command holds it off while starting up.
        if self._first is None:
            from fleetforge.tui.start.screen import StartScreen

            self.push_screen(StartScreen(self._make_workspace))
        elif isinstance(self._first, tuple):
            self.run_worker(self._ask_about(self._first))
        else:
            self._build(self._first)

    async def _ask_about(self, source: "ListSource") -> None:
        from fleetforge.tui.builder.opening import open_source
        from fleetforge.tui.common.dialogs import Message

        try:
            if editor := await open_source(source, self._make_workspace()):
                self._build(editor)
                return
        except FleetforgeError as error:
            await Message("The list cannot be read", str(error), error=True).ask()
        self.exit()

    def _build(self, editor: "ListEditor") -> None:
        from fleetforge.tui.builder.screen import BuilderScreen

        self.push_screen(BuilderScreen(editor), lambda _: self.exit())
