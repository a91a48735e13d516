"""The builder of every game: its panes, its commands, and care that no work is dropped unasked."""

from collections.abc import Awaitable, Iterator
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from rich.console import Group, RenderableType
from textual import events, on
from textual.app import ComposeResult, SystemCommand
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import Screen
from textual.widgets import OptionList, Static

from fleetforge.app.editor import ListEditor
from fleetforge.app.finding_leads import lead_of
from fleetforge.app.offers import owned_and_used
from fleetforge.core.findings import Finding
from fleetforge.core.menus import Choice, Menu
from fleetforge.core.outline import CardSheet
from fleetforge.core.stored_list import StoredList
from fleetforge.tui.builder import editing, key_bar
from fleetforge.tui.builder.commands import COMMANDS, GROUPS, ON_THE_SELECTION
from fleetforge.tui.builder.findings_pane import FindingsPane
from fleetforge.tui.builder.fleet_pane import FleetPane
from fleetforge.tui.builder.ships_pane import ShipsPane
from fleetforge.tui.builder.verdict_panes import banner, limits, minimums
from fleetforge.tui.common.card_sheet import SheetView
from fleetforge.tui.common.flows import flow
from fleetforge.tui.common.look import BAD, line
from fleetforge.tui.common.rows import Clickable, Drawn, DrawnOnce

if TYPE_CHECKING:
    from fleetforge.app.autosave import Autosave

_LONGEST_RULES = 450


class BuilderScreen(Screen[StoredList | None]):
    """Draws an editor, and runs the commands on it.

    Narrow, the ships take the fleet's place while one is being added. If it is short too, the
    findings run across the foot, where each needs a third of the lines. Dialogs are imported when
    first opened, to keep the first frame quick.
    """

    HELP = "Any ship can be added, legal or not: the findings say what to mend."
    BINDINGS: ClassVar[list[BindingType]] = [each.binding for each in COMMANDS.values()]
    AUTO_FOCUS = ""
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (116, "-wide"), (150, "-vast")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]
    DEFAULT_CSS = """
    BuilderScreen {
        layout: grid; grid-size: 2 2; grid-columns: 1fr 35; grid-rows: auto 1fr;
        #banner { dock: top; height: 2; background: $panel; }
        #keys { dock: bottom; height: 1; background: $panel; }
        #work { row-span: 2; }
        #ships { dock: left; width: 40; height: 100%; }
        #card { height: 45%; max-height: 24; }
        #card, #limits { scrollbar-background: $background; scrollbar-color: $secondary; }
        #card Static { padding: 0 1; }
        #limits { height: auto; max-height: 67vh; border-subtitle-align: center; }
        &.-vast { grid-columns: 1fr 44; }
        &.-vast #ships { width: 44; }
        &.-narrow #ships { dock: none; width: 100%; height: 1fr; display: none; }
        &.-narrow.adding #ships { display: block; }
        &.-narrow.adding #fleet, &.-narrow.-short #card { display: none; }
        &.-narrow.adding #card { display: block; height: 52%; }
        &.-narrow.-short.listing { grid-rows: 1fr auto; }
        &.-narrow.-short.listing #work { row-span: 1; }
        &.-narrow.-short.listing #limits { height: 100%; max-height: 100%; }
        &.-narrow.-short.listing #findings { column-span: 2; min-height: 25vh; max-height: 25vh; }
        &.-narrow.-short.listing #findings.clean { min-height: 3; max-height: 3; }
    }
    """

    def __init__(self, editor: ListEditor) -> None:
        super().__init__()
        self.editor = editor
        self._autosave: Autosave | None = None
        self.ships, self.fleet, self.findings = ShipsPane(editor), FleetPane(), FindingsPane()
        self.banner, self.keys = Clickable(id="banner"), Clickable(id="keys")
        self.card, self.limits = Static(), Static()
        self.card_pane = VerticalScroll(self.card, id="card", classes="pane", can_focus=False)
        self.limits_pane = VerticalScroll(self.limits, id="limits", classes="pane", can_focus=False)
        self.limits_pane.border_title = "Limits"

    @property
    def autosave(self) -> "Autosave":
        """First needed after the first frame."""
        from fleetforge.app.autosave import Autosave

        self._autosave = self._autosave or Autosave(self.editor)
        return self._autosave

    def compose(self) -> ComposeResult:
        # With these from the start, the panes are not styled again before the first frame.
        steps = (self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS)
        for cells, classes in zip(self.app.size, steps, strict=True):
            self.add_class(max(each for each in classes if each[0] <= cells)[1], update=False)
        self.add_class("listing", update=False)
        yield self.banner
        yield Vertical(self.ships, self.fleet, self.card_pane, id="work")
        yield self.limits_pane
        yield self.findings
        yield self.keys

    def on_mount(self) -> None:
        self._take(self.editor)

    def on_unmount(self) -> None:
        self.autosave.end(discard=False)

    def _take(self, editor: ListEditor) -> None:
        self.editor, self._autosave = editor, None
        editor.on_change = self._changed
        editor.browsing = lambda: self._browsed.card if self._browsed else None
        self._changed()
        if editor.models or editor.report.points:  # A new list may start with settings.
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
        from fleetforge.app.drafts import DraftStore
        from fleetforge.tui.builder import opening
        from fleetforge.tui.common.dialogs import Ask

        text = "A builder ended with changes to this fleet that were not saved."
        answer = await Ask("Unsaved work", text, "Recover", "Discard", "Later").ask()
        if answer == "Recover":
            await self._replace(opening.recovered(found, self.editor.workspace))
        elif answer == "Discard":
            DraftStore(self.editor.workspace, found.name).discard()

    def show(self) -> None:
        editor = self.editor
        self.banner.update(Drawn(partial(banner, editor), 2), layout=False)
        self._show_limits()
        self.limits_pane.border_subtitle = minimums(editor.report)
        self.fleet.show(editor)
        self.findings.show(editor.report)
        self.findings.border_subtitle = key_bar.for_findings(editor)
        self.ships.editor = editor
        self._show_keys()
        # Each ship in view is a verdict of its own, and must not hold up the fleet's.
        self.call_after_refresh(self.show_ships)

    def _show_limits(self) -> None:
        # The findings take a quarter; the banner, the keys and a border take five rows.
        rows = self.app.size.height * 3 // 4 - 5
        self.limits.update(DrawnOnce(partial(limits, self.editor.report, rows)))

    def on_resize(self) -> None:
        self._show_limits()

    def show_ships(self) -> None:
        self.ships.owned = owned_and_used(self.editor)
        self.ships.show()
        self._show_card()

    @property
    def is_adding(self) -> bool:
        return self.has_class("adding")

    def _set_adding(self, adding: bool) -> None:
        self.update_classes({"adding": adding, "listing": not adding})

    @property
    def _browsed(self) -> Choice | None:
        return self.ships.choice if self.is_adding else None

    def _sheet(self) -> CardSheet | None:
        """The card of the ship being browsed, or else of the selected row with its options."""
        editor = self.editor
        if browsed := self._browsed:
            return editor.system.card(editor.catalogue, browsed.card) if browsed.card else None
        row = editor.model_row
        return editor.system.fitted_card(editor.report, row.path) if row else None

    def _card_view(self, sheet: CardSheet | None, *, whole: bool = False) -> RenderableType:
        roomy, browsed = whole or self.has_class("-tall"), self._browsed
        card: RenderableType = line(browsed.detail if browsed else "")
        if sheet:  # Long texts of rules would push its options out of the pane.
            is_brief = sum(len(text) for _, text in sheet.rules) < _LONGEST_RULES
            card = SheetView(sheet, whole, whole or (roomy and is_brief))
        if not (against := browsed and self.editor.refusal(self.ships.edit_of(browsed))):
            return card
        warning = line(f"If added: {against.message}", BAD)
        return Group(warning, card) if roomy else Group(card, warning)

    @on(FleetPane.CursorMoved)
    @on(ShipsPane.Browsed)
    @on(OptionList.OptionHighlighted, "#ships")
    @on(events.Resize)
    def show_selection(self) -> None:
        self._show_keys()
        self.call_after_refresh(self._show_card)

    def _show_card(self) -> None:
        sheet = self._sheet()
        title = (sheet.name, str(sheet.cost or ""), sheet.size) if sheet else ("Stat card",)
        self.card_pane.border_title = line(" · ".join(filter(None, title)), "bold")
        self.card.update(self._card_view(sheet))
        self.card_pane.scroll_y = 0

    def _show_keys(self) -> None:
        keys = partial(key_bar.for_ships if self.is_adding else key_bar.for_fleet, self.editor)
        self.keys.update(Drawn(keys, 1), layout=False)

    def action_ships(self, search: str = "") -> None:
        self._set_adding(True)
        self.set_focus(self.ships)
        self.show_ships()
        if search:
            self.ships.look_for(search)

    @on(ShipsPane.Left)
    def action_fleet(self) -> None:
        self._set_adding(False)
        self.set_focus(self.fleet)
        if self.ships.typed:
            self.ships.typed = ""
            self.ships.show()

    def on_descendant_focus(self) -> None:
        self._set_adding(self.focused is self.ships)
        self.ships.label()
        self.show_selection()

    def key_groups(self) -> dict[str, list[BindingType]]:
        """The keys for help, without those that this game lacks."""
        groups: dict[str, list[BindingType]] = {
            heading: [each.binding for each in group if each.exists_for(self.editor)]
            for heading, group in GROUPS.items()
        }
        return groups | {"In the list of ships": ShipsPane.BINDINGS}

    async def action_do(self, key: str) -> None:
        command = COMMANDS[key]
        if command in ON_THE_SELECTION and not (self.editor.row or (key == "i" and self._browsed)):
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
            if command.exists_for(self.editor):
                run = partial(self.call_later, self.action_do, key)
                yield SystemCommand(command.help, f"Key: {key_bar.shown_key(key)}", run)

    @on(OptionList.OptionSelected, "#fleet")
    def _row_chosen(self) -> None:
        self.action_menu()

    @flow
    async def action_menu(self) -> None:
        from fleetforge.tui.builder.row_menu import RowMenu, row_entries

        editor = self.editor
        if not ((row := editor.row) and (entries := row_entries(editor))):
            return
        is_slot = len(entries) == 1 and editor.card_id is None  # Its one menu opens at once.
        chosen = entries[0][1] if is_slot else await RowMenu(row.label, entries).ask()
        if isinstance(chosen, Menu):
            await editing.offer(editor, chosen, editor.cursor)
        elif chosen:
            await self.action_do(chosen)

    @flow
    async def action_list_menu(self) -> None:
        from fleetforge.tui.common.dialogs import Choose

        menus = editing.list_menus(self.editor)
        if not menus:
            self.editor.say("This list has no other choices")
        elif menu := await Choose("The list", [(each.title, each) for each in menus]).ask():
            await editing.offer(self.editor, menu, ())

    @on(OptionList.OptionSelected, "#ships")
    def _ship_chosen(self) -> None:
        self.action_add()

    @flow
    async def action_add(self) -> None:
        if choice := self.ships.choice:
            edit = self.ships.edit_of(choice)
            self.action_fleet()
            self.editor.make(edit, hint="a adds another")
            await editing.ask_awaited(self.editor)

    def action_card(self) -> None:
        from fleetforge.tui.common.dialogs import Message

        if sheet := self._sheet():
            self.app.push_screen(Message("Stat card", self._card_view(sheet, whole=True)))

    def action_undo(self) -> None:
        self.editor.undo()

    def action_redo(self) -> None:
        self.editor.redo()

    @on(OptionList.OptionSelected, "#findings")
    def _finding_chosen(self, event: OptionList.OptionSelected) -> None:
        finding = self.editor.report.findings[event.option_index]
        if search := lead_of(self.editor, finding).search:
            self.action_ships(search)
        else:
            self._go_to(finding)

    def action_next_finding(self) -> None:
        if findings := self.editor.report.findings:
            at = self.findings.highlighted
            self.findings.highlighted = at = 0 if at is None else (at + 1) % len(findings)
            self._go_to(findings[at])

    def _go_to(self, finding: Finding) -> None:
        self.editor.cursor = lead_of(self.editor, finding).path or self.editor.cursor
        self.action_fleet()
        self.editor.say(finding.message)

    @flow
    async def action_save(self) -> None:
        from fleetforge.tui.builder import save_export

        await save_export.save(self.editor)

    @flow
    async def action_new(self) -> None:
        from fleetforge.tui.builder import terms

        await self._replace(terms.new_fleet(self.editor.workspace.afresh()))

    @flow
    async def action_open(self) -> None:
        from fleetforge.tui.builder import opening

        file, workspace = self.editor.file, self.editor.workspace.afresh()
        await self._replace(opening.pick_and_open(workspace, file and file.path.parent))

    def on_paste(self, event: events.Paste) -> None:
        from fleetforge.tui.common.dropped_paths import dropped_file

        is_one_line = len(event.text.strip().splitlines()) < 2
        if self.is_adding and is_one_line and not dropped_file(event.text):
            self.ships.look_for(event.text.strip())
        else:
            self.action_paste(event.text)

    @flow
    async def action_paste(self, text: str | None = None) -> None:
        from fleetforge.tui.builder import opening

        await opening.paste(self.editor, text)
        self.action_fleet()

    async def _replace(self, coming: Awaitable[ListEditor | None]) -> None:
        if (editor := await coming) and await self.may_close():
            self._take(editor)

    async def may_close(self) -> bool:
        from fleetforge.tui.builder import save_export

        if allowed := await save_export.may_drop(self.editor):
            self.autosave.end(discard=True)
        return allowed

    @flow
    async def action_close(self) -> None:
        if await self.may_close():
            self.dismiss(None)
