"""The organiser's screen: every list beside its findings, and a key for each decision."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable
from typing import Any, ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static

from fleetforge.organiser.desk import Desk
from fleetforge.organiser.notices import Notice
from fleetforge.tui.common.dialogs import Message, confirm
from fleetforge.tui.common.flows import flow
from fleetforge.tui.common.look import QUIET, WARN, fitted, plain
from fleetforge.tui.desk import panes, sending, settling
from fleetforge.tui.desk.panes import DeskRow, Matter, Pane

_UNSETTLED = ("illegal", "unreadable")
_BORDERS_AND_SCROLLBAR = 3


class DeskScreen(Screen[None]):
    HELP = (
        "Enter settles whatever is highlighted: a list's first problem, a finding, or a line. "
        "Decisions are saved at once beside the event file; submissions are never changed.\n"
        "✗ illegal   ? unreadable   ✓ legal   - set aside   ! to settle, or late   * waived"
    )
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (130, "-wide")]
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "next", "next", tooltip="go to the next list that needs settling"),
        Binding("w", "waive", "waive", tooltip="waive a finding, or withdraw the waiver"),
        Binding("b", "enter", "builder", tooltip="enter or correct the list in the builder"),
        Binding("p", "player", "player", tooltip="say whose list it is"),
        Binding("v", "version", "say which of a player's lists counts", show=False),
        Binding("x", "aside", "aside", tooltip="set the list aside, or count it again"),
        Binding("t", "rounds", "rounds", tooltip="run the day: players, rounds, standings"),
        Binding("u", "undo", "undo", tooltip="undo the last decision"),
        Binding("s", "report", "report", tooltip="write the report to a folder"),
        Binding("c", "reply", "read and copy the reply to this player", show=False),
        Binding("o", "open", "open a photo or a PDF in its viewer", show=False),
        Binding("delete", "forget", "forget all decisions on this list", show=False),
        Binding("r", "recheck", "read the event and the lists again", show=False),
        Binding("i", "skipped", "show the files that are not submissions", show=False),
        Binding("q,escape", "close", "leave the desk", show=False),
    ]
    DEFAULT_CSS = """
    DeskScreen {
        #top { height: 1; padding: 0 1; background: $panel; }
        #lists { width: 30; height: 100%; max-height: 100%; }
        #findings { height: auto; max-height: 55%; }
        #text { height: 1fr; max-height: 100%; }
        #findings, #text {
            &:blur > .option-list--option-highlighted { background: transparent; }
            & > .option-list--option-highlighted { text-style: none; }
        }
        &.-wide {
            #lists { width: 40; }
            #detail { layout: horizontal; }
            #findings, #text { width: 1fr; height: 100%; max-height: 100%; }
        }
    }
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.lists: Pane[DeskRow] = Pane("lists")
        self.findings: Pane[Matter] = Pane("findings")
        self.text: Pane[int] = Pane("text")
        self.order: list[int] = []  # Kept until a recheck, so that a settled list stays put.
        self.notices: dict[DeskRow, list[Notice]] = {}
        self.report_folder = desk.event_file.with_name("report")

    def compose(self) -> ComposeResult:
        yield Static(id="top")
        with Horizontal():
            yield self.lists
            with Container(id="detail"):
                yield self.findings
                yield self.text
        yield Footer(show_command_palette=False, compact=True)

    def on_mount(self) -> None:
        self.lists.border_title = "Lists"
        self.action_recheck()

    def on_resize(self) -> None:
        self.call_after_refresh(self.show)

    @flow
    async def action_recheck(self) -> None:
        if self.lists.loading:
            return
        was, self.lists.loading = self._file_in_view(), True
        try:
            steps = self.desk.rechecking()
            while (share := await asyncio.to_thread(next, steps, None)) is not None:
                self.query_one("#top", Static).update(f"Checking the lists: {share:.0%}")
        finally:
            self.lists.loading = False
            self.lists.focus()
        results = self.desk.batch.results
        positions = {id(each): n for n, each in enumerate(results)}
        self.order = [positions[id(each)] for each in self.desk.batch.in_order]
        self.show(next((n for n, r in enumerate(results) if r.source.file == was), None))

    def _file_in_view(self) -> str | None:
        return self.desk[self.at].source.file if self.order and self.on_a_list else None

    @property
    def on_a_list(self) -> bool:
        return isinstance(self.lists.value, int)

    @property
    def at(self) -> int:
        assert isinstance(self.lists.value, int)
        return self.lists.value

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("waive", "enter", "version", "aside", "reply", "open", "forget"):
            return (self.on_a_list and not self.lists.loading) or None
        return action == "close" or not self.lists.loading or None

    def show(self, row: DeskRow | None = None) -> None:
        """Redraws all, with `row` highlighted, or else the one that was."""
        if self.lists.loading:
            return
        notices, width = self.desk.batch.notices(), self._row_width
        positions = {id(each): n for n, each in enumerate(self.desk.batch.results)}
        self.notices = defaultdict(list)
        for notice in notices:
            for each in notice.results:
                self.notices[positions[id(each)]].append(notice)
        rows: list[tuple[Text, DeskRow]] = [
            (panes.list_row(self.desk[n], self._is_marked(n), width), n) for n in self.order
        ]
        missing = [each.player or "" for each in notices if each.kind == "missing"]
        rows += [(panes.missing_row(name, width), name) for name in missing]
        wanted = (n for n, (_, each) in enumerate(rows) if each == row)
        self.lists.fill(rows, next(wanted, self.lists.highlighted or 0))
        self._show_top(len(missing))
        self._show_list()

    @property
    def _row_width(self) -> int:
        """From the style, since the pane has no size while it is loading."""
        width = self.lists.styles.width
        return int(width.value if width else 0) - _BORDERS_AND_SCROLLBAR

    def _is_noticed(self, at: int) -> bool:
        return any(map(settling.is_open, self.notices[at]))

    def _is_marked(self, at: int) -> bool:
        """A late list has nothing to settle, but must catch the eye."""
        return self._is_noticed(at) or any(each.kind == "late" for each in self.notices[at])

    def _show_top(self, missing: int) -> None:
        event, counts = self.desk.batch.context.event, Text()
        for standing, count in self.desk.batch.tally.items():
            if count:
                counts.append(f"  {count} {standing}", panes.MARKS[standing][1])
        counts.append(f"  {missing} missing" if missing else "", WARN)
        title = plain(event.name if event else "", "bold")
        self.query_one("#top", Static).update(fitted(title, self.size.width - 2, counts))

    def _show_list(self) -> None:
        self.refresh_bindings()
        if not self.on_a_list:
            player = self.lists.value
            advice = f"{player} has no list. If one here is theirs, press Enter and pick it."
            self.findings.fill([(plain(advice if player else "No list was found."), None)])
            self.text.fill([])
            self.findings.border_title = self.findings.border_subtitle = ""
            self.text.border_title = self.text.border_subtitle = ""
            return
        result = self.desk[self.at]
        self.findings.fill(list(panes.matters(result, self.notices[self.at])))
        self.findings.border_title = panes.headline(result)
        self.findings.border_subtitle = Text("enter settles") if self._next_matter() else ""
        self.text.fill(list(panes.list_lines(result)))
        if result.doubts and result.doubts[0].number in self.text.values:
            self.text.highlighted = self.text.values.index(result.doubts[0].number)
        self.text.border_title = plain(result.label)
        self.text.border_subtitle = Text(result.seal, QUIET)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_list is self.lists and not self.lists.loading:
            self._show_list()

    def _next_matter(self) -> Matter | None:
        found = (each for each in self.findings.values if each and settling.is_open(each))
        return next(found, None) if self.desk[self.at].counts else None

    @flow
    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if not self.on_a_list:
            self.action_player()
        elif event.option_list is self.text:
            if line := self.text.value:
                await self._then_show(settling.read_line(self.desk, self.at, line))
        elif (
            matter := self._next_matter()
            if event.option_list is self.lists
            else self.findings.value
        ):
            await self._then_show(settling.settle(self.app, self.desk, self.at, matter))

    async def _then_show(self, conversation: Awaitable[None]) -> None:
        await conversation
        self.show()

    def action_next(self) -> None:
        rows, start = self.lists.values, (self.lists.highlighted or 0) + 1
        for n in (*range(start, len(rows)), *range(min(start, len(rows)))):
            row = rows[n]
            if (
                not isinstance(row, int)
                or self.desk[row].standing in _UNSETTLED
                or self._is_noticed(row)
            ):
                self.lists.highlighted = n
                return
        self.notify("Every list is settled. Press s for the report, t for the rounds.")

    @flow
    async def action_waive(self) -> None:
        await self._then_show(settling.waive(self.desk, self.at))

    @flow
    async def action_enter(self) -> None:
        await self._then_show(settling.enter(self.app, self.desk, self.at))

    @flow
    async def action_player(self) -> None:
        if isinstance(self.lists.value, str):
            self.show(await settling.find_list_of(self.desk, self.lists.value))
        elif self.on_a_list:
            await self._then_show(settling.say_whose(self.desk, self.at))

    @flow
    async def action_version(self) -> None:
        await self._then_show(settling.pick_version(self.desk, self.at))

    @flow
    async def action_aside(self) -> None:
        self.desk.set_aside(self.at, self.desk[self.at].counts)
        self.show()

    @flow
    async def action_forget(self) -> None:
        if await confirm("Forget the decisions?", self.desk[self.at].label, "Forget"):
            self.desk.forget(self.at)
            self.show()

    @flow
    async def action_undo(self) -> None:
        if (at := self.desk.undo()) is None:
            self.notify("There is nothing to undo.")
        self.show(at)

    @flow
    async def action_reply(self) -> None:
        await sending.show_reply(self.app, self.desk, self.at)

    @flow
    async def action_open(self) -> None:
        await sending.open_in_viewer(self.app, self.desk[self.at])

    @flow
    async def action_report(self) -> None:
        self.report_folder = await sending.write(self.app, self.desk, self.report_folder)

    @flow
    async def action_rounds(self) -> None:
        """Hands the accepted lists to the register, and opens the day's screen."""
        from fleetforge.organiser.rounds.register import take_lists
        from fleetforge.organiser.rounds.store import RoundsStore
        from fleetforge.tui.desk.rounds.screen import RoundsScreen

        store = RoundsStore(self.desk.event_file)
        said = store.change(lambda each: take_lists(each, self.desk.batch))
        registered = store.read().players
        await self.app.push_screen_wait(RoundsScreen(store, said))
        if store.read().players.keys() != registered.keys():
            self.action_recheck()

    @flow
    async def action_skipped(self) -> None:
        lines = [f"{each.file}: {each.reason}" for each in self.desk.batch.skipped[:500]]
        await Message("Not submissions", "\n".join(lines) or "No file was left out.").ask()

    def action_close(self) -> None:
        self.dismiss()


async def open_desk(app: App[Any]) -> None:
    """Asks for an event and its lists, then runs the desk. To be awaited in a flow."""
    from fleetforge.tui.common.pickers import pick_file, pick_folder

    event_file = await pick_file(app, "The event file (fleetforge event new writes one)")
    if event_file and (folder := await pick_folder(app, "The folder of lists", event_file.parent)):
        await app.push_screen_wait(DeskScreen(Desk([folder], event_file)))
