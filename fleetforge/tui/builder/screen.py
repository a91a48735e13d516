"""The builder: runs the commands, and sees that no work is dropped unasked."""

from collections.abc import Awaitable, Iterator
from functools import partial
from typing import ClassVar

from textual import events, on
from textual.app import SystemCommand
from textual.binding import BindingType
from textual.widgets import OptionList

from fleetforge.app.autosave import Autosave
from fleetforge.app.drafts import DraftStore
from fleetforge.app.editor import Cursor, ListEditor
from fleetforge.app.offers import addition
from fleetforge.core.findings import Finding
from fleetforge.tui.builder import opening, recovery, save_export, terms
from fleetforge.tui.builder.commands import COMMANDS, GROUPS, ON_THE_SELECTION
from fleetforge.tui.builder.findings_pane import size_wanted, squadron_behind
from fleetforge.tui.builder.key_bar import shown_key
from fleetforge.tui.builder.row_menu import RowMenu
from fleetforge.tui.builder.ships_pane import ShipsPane
from fleetforge.tui.builder.view import BuilderView
from fleetforge.tui.common.dialogs import Ask, Message
from fleetforge.tui.common.flows import flow


class BuilderScreen(BuilderView):
    HELP = "Any ship can be added, legal or not: the findings say what to mend."
    BINDINGS: ClassVar[list[BindingType]] = [each.binding for each in COMMANDS.values()]
    KEY_GROUPS: ClassVar[dict[str, list[BindingType]]] = {
        **{heading: [each.binding for each in group] for heading, group in GROUPS.items()},
        "In the list of ships": ShipsPane.BINDINGS,
    }

    def __init__(self, editor: ListEditor) -> None:
        super().__init__(editor)
        self.autosave = Autosave(editor)

    def on_mount(self) -> None:
        self._take(self.editor)

    def on_unmount(self) -> None:
        self.autosave.end(discard=False)

    def _take(self, editor: ListEditor) -> None:
        self.editor, self.autosave = editor, Autosave(editor)
        editor.on_change = self._changed
        editor.browsing = lambda: self.ships.listing if self.is_adding else None
        self._changed()
        if editor.fleet.squadrons:
            self.action_fleet()
        else:
            self.action_ships()
        self.call_after_refresh(self._offer_an_earlier_draft)

    def _changed(self) -> None:
        self.show()
        self.call_after_refresh(self._keep_safe)  # The disk must not hold up the verdict.

    def _keep_safe(self) -> None:
        for warning in self.autosave.update():
            self.notify(warning, severity="warning", timeout=10)

    @flow
    async def _offer_an_earlier_draft(self) -> None:
        if not (found := self.autosave.earlier_draft()):
            return
        text = "A builder ended with changes to this fleet that were not saved."
        answer = await Ask("Unsaved work", text, "Recover", "Discard", "Later").ask()
        if answer == "Recover":
            await self._replace(recovery.recovered(found, self.editor.context))
        elif answer == "Discard":
            DraftStore(found.name).discard()

    async def action_do(self, key: str) -> None:
        command = COMMANDS[key]
        if command in ON_THE_SELECTION and not (
            self.editor.entry or (key == "i" and self.editor.listing)
        ):
            self.editor.say("Add a ship first: a")
        elif isinstance(command.run, str):
            await self.run_action(command.run)
        else:
            self._converse(key)

    @flow
    async def _converse(self, key: str) -> None:
        if not isinstance(run := COMMANDS[key].run, str):
            await run(self.editor)

    def palette_commands(self) -> Iterator[SystemCommand]:
        for key, command in COMMANDS.items():
            yield SystemCommand(
                command.help,
                f"Key: {shown_key(key)}",
                partial(self.call_later, self.action_do, key),
            )

    @on(OptionList.OptionSelected, "#fleet")
    def _row_chosen(self) -> None:
        self.action_menu()

    @flow
    async def action_menu(self) -> None:
        if entry := self.editor.entry:
            suited = [each for each in ON_THE_SELECTION if each.suits(self.editor)]
            if key := await RowMenu(entry.name, suited).ask():
                await self.action_do(key)

    @on(OptionList.OptionSelected, "#ships")
    def _ship_chosen(self) -> None:
        self.action_add()

    @flow
    async def action_add(self) -> None:
        if listing := self.ships.listing:
            fleet, cursor, edit = addition(self.editor, listing, self.ships.search.models)
            self.action_fleet()
            self.editor.apply(fleet, edit, cursor, hint="a adds another")

    def action_card(self) -> None:
        if self.editor.listing:
            self.app.push_screen(Message("Stat card", self.card_in_view(whole=True)))

    def action_undo(self) -> None:
        self.editor.undo()

    def action_redo(self) -> None:
        self.editor.redo()

    @on(OptionList.OptionSelected, "#findings")
    def _finding_chosen(self, event: OptionList.OptionSelected) -> None:
        finding = self.editor.report.findings[event.option_index]
        if size := size_wanted(finding, self.editor.report):
            self.action_ships(size)
        else:
            self._go_to(finding)

    def action_next_finding(self) -> None:
        if findings := self.editor.report.findings:
            at = self.findings.highlighted
            self.findings.highlighted = at = 0 if at is None else (at + 1) % len(findings)
            self._go_to(findings[at])

    def _go_to(self, finding: Finding) -> None:
        if (index := squadron_behind(finding, self.editor.report)) is not None:
            self.editor.cursor = Cursor(index)
        self.action_fleet()
        self.editor.say(finding.message)

    @flow
    async def action_save(self) -> None:
        await save_export.save(self.editor)

    @flow
    async def action_new(self) -> None:
        await self._replace(terms.new_fleet(self.editor.context))

    @flow
    async def action_open(self) -> None:
        file = self.editor.file
        await self._replace(opening.pick_and_open(self.editor.context, file and file.path.parent))

    def on_paste(self, event: events.Paste) -> None:
        if self.is_adding and "\n" not in event.text.strip() and "\r" not in event.text.strip():
            self.ships.look_for(event.text.strip()[:40])
        else:
            self.action_paste(event.text)

    @flow
    async def action_paste(self, text: str | None = None) -> None:
        await opening.paste_into(self.editor, text)
        self.action_fleet()

    async def _replace(self, coming: Awaitable[ListEditor | None]) -> None:
        if (editor := await coming) and await self.may_close():
            self._take(editor)

    async def may_close(self) -> bool:
        if allowed := await save_export.may_drop(self.editor):
            self.autosave.end(discard=True)
        return allowed

    @flow
    async def action_close(self) -> None:
        if await self.may_close():
            self.dismiss(None)
