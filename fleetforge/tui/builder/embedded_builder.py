"""The builder for one list that is handed back, not saved: the organiser's desk uses it."""

from typing import Any

from textual.app import App

from fleetforge.app.editor import ListEditor
from fleetforge.app.workspace import Workspace
from fleetforge.core.context import Context
from fleetforge.core.stored_list import StoredList
from fleetforge.tui.builder.screen import BuilderScreen
from fleetforge.tui.builder.terms import new_fleet
from fleetforge.tui.common.dialogs import Ask, confirm
from fleetforge.tui.common.flows import flow


async def enter_list(
    app: App[Any], context: Context, fleet: StoredList | None = None, player: str = ""
) -> StoredList | None:
    """Gives the list as it would be saved, or None if it was abandoned. Call it in a flow."""
    workspace = Workspace(context)
    editor = (
        ListEditor(context.check(fleet), workspace) if fleet else await new_fleet(workspace, player)
    )
    if editor is None:
        return None
    editor.said = "^s hands the list back"
    return await app.push_screen_wait(EmbeddedBuilder(editor))


class EmbeddedBuilder(BuilderScreen):
    def action_save(self) -> None:
        self._leave(self.editor.stamped)

    @flow
    async def action_close(self) -> None:
        question = Ask("Use this list?", self.editor.fleet.title, "Use it", "Discard", "Cancel")
        answer = await question.ask() if self.editor.is_unsaved else "Discard"
        if answer in ("Use it", "Discard"):
            self._leave(self.editor.stamped if answer == "Use it" else None)

    async def may_close(self) -> bool:
        text = "The list has not been handed back; ^s does that."
        allowed = not self.editor.is_unsaved or await confirm("Drop this list?", text, "Discard")
        if allowed:
            self.autosave.end(discard=True)
        return allowed

    def _leave(self, fleet: StoredList | None) -> None:
        self.autosave.end(discard=True)
        self.dismiss(fleet)
