"""The start screen. It is drawn before any catalogue is read; the game and verdicts follow."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from fleetforge import __version__
from fleetforge.tui.common.flows import flow
from fleetforge.tui.common.glyphs import terminal_has_unicode
from fleetforge.tui.common.look import ACCENT, QUIET, WARN, fitted, line, plain
from fleetforge.tui.common.rows import Clickable, Drawn, Rows, key_hint, key_line
from fleetforge.tui.start.menu import MENU

if TYPE_CHECKING:
    from fleetforge.app.editor import ListEditor
    from fleetforge.app.start import Welcome
    from fleetforge.app.workspace import Workspace
    from fleetforge.tui.start.fleets import Item

_ENTRIES = {entry.key: entry for group in MENU.values() for entry in group}
_LOGO = (
    "┏━╸╻  ┏━╸┏━╸╺┳╸┏━╸┏━┓┏━┓┏━╸┏━╸\n┣╸ ┃  ┣╸ ┣╸  ┃ ┣╸ ┃ ┃┣┳┛┃╺┓┣╸\n╹  ┗━╸┗━╸┗━╸ ╹ ╹  ┗━┛╹┗╸┗━┛┗━╸"
)


class Menu(Rows):
    DEFAULT_CSS = "Menu:blur > .option-list--option-highlighted { background: transparent; }"
    ONE_CLICK = True


class StartScreen(Screen[None]):
    ALLOW_SELECT = False
    AUTO_FOCUS = "#menu"
    VERTICAL_BREAKPOINTS = [(0, "-short"), (25, "-tall")]
    DEFAULT_CSS = """
    StartScreen {
        align: center middle;
        #page {
            layout: grid; grid-size: 2; grid-columns: 32 1fr; grid-rows: 3 1fr 2 2;
            width: 100%; max-width: 110; height: 100%; max-height: 32;
        }
        #logo { color: $accent; padding-left: 1; }
        #purpose, #detail, #figures { padding: 0 1; }
        #purpose { padding: 1 0 0 2; }
        #detail, #figures { column-span: 2; }
        #figures { color: $text-muted; }
        &.-short #page { grid-rows: 3 1fr 1 2; }
        #keys { dock: bottom; height: 1; background: $panel; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(x.key, f"choose({x.key!r})", x.label) for x in _ENTRIES.values()),
        Binding("left", "pane('menu')", "The menu", priority=True),
        Binding("right", "pane('shelf')", "Recent fleets and examples", priority=True),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, workspace: Callable[[], "Workspace"]) -> None:
        """`workspace` is called afresh each time, as catalogues may have been installed since."""
        super().__init__()
        self._make_workspace = workspace
        self._items: list[Item | None] = []

    def compose(self) -> ComposeResult:
        with Container(id="page"):
            yield Static(_LOGO if terminal_has_unicode() else "\nF L E E T F O R G E", id="logo")
            yield Static(_purpose(""), id="purpose")
            yield Menu(*_menu_options(), id="menu", classes="pane")
            yield Menu(id="shelf", classes="pane")
            yield Static(id="detail")
            yield Static(id="figures")
        hints = [
            key_hint("enter", "choose", "focused.select"),
            key_hint("←→", "menu or fleets", "app.focus_next"),
            key_hint("^p", "commands", "app.command_palette"),
            key_hint("q", "quit", "app.quit"),
        ]
        yield Clickable(Drawn(partial(key_line, hints), 1), id="keys")

    def on_mount(self) -> None:
        self.call_after_refresh(self._fill_shelf)

    @flow
    async def _fill_shelf(self) -> None:
        def read() -> tuple["Welcome", list["Item"]]:
            from fleetforge.app.start import welcome
            from fleetforge.tui.start.fleets import items

            workspace = self._make_workspace()
            return welcome(workspace), items(workspace)

        said, found = await asyncio.to_thread(read)
        self.query_one("#purpose", Static).update(_purpose(said.purpose))
        self.query_one("#figures", Static).update(plain(said.figures))
        rows: list[tuple[Item | None, Option]] = []
        for heading, group in groupby(found, lambda item: item.heading):
            rows.append((None, _heading(heading, first=not rows)))
            rows += (
                (x, Option(Drawn(partial(fitted, Text(" ") + x.label, right=x.verdict), 1)))
                for x in group
            )
        self._items = [item for item, _ in rows]
        self.query_one("#shelf", Menu).refill((row for _, row in rows), 1 if rows else None)

    @on(OptionList.OptionHighlighted)
    @on(events.DescendantFocus)
    def _explain(self) -> None:
        menu = self.focused
        if isinstance(menu, Menu) and menu.highlighted is not None:
            key = menu.get_option_at_index(menu.highlighted).id
            chosen = _ENTRIES[key] if key else self._items[menu.highlighted]
            self.query_one("#detail", Static).update(line(chosen.detail if chosen else ""))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option.id:
            self.action_choose(event.option.id)
        elif item := self._items[event.option_index]:
            self._build(item.open)

    def action_pane(self, name: str) -> None:
        self.set_focus(self.query_one(f"#{name}"))

    def action_choose(self, key: str) -> None:
        self._build(lambda: _ENTRIES[key].run(self._make_workspace()))

    def on_paste(self, event: events.Paste) -> None:
        from fleetforge.tui.builder.opening import open_pasted

        self._build(lambda: open_pasted(event.text, self._make_workspace()))

    def palette_commands(self) -> Iterator[SystemCommand]:
        for key, entry in _ENTRIES.items():
            yield SystemCommand(entry.label, entry.detail, partial(self.action_choose, key))

    @flow
    async def _build(self, start: Callable[[], Awaitable["ListEditor | None"]]) -> None:
        try:
            if editor := await start():
                from fleetforge.tui.builder.screen import BuilderScreen

                await self.app.push_screen_wait(BuilderScreen(editor))
        finally:
            if self.is_running:
                self.call_later(self._fill_shelf)


def _purpose(words: str) -> Text:
    return Text.assemble(line(words), (f"\nversion {__version__}", QUIET))


def _menu_options() -> Iterator[Option]:
    for position, (heading, entries) in enumerate(MENU.items()):
        yield _heading(heading, first=not position)
        for entry in entries:
            yield Option(
                Text.assemble((f" {entry.key}  ", f"bold {WARN}"), entry.label), id=entry.key
            )


def _heading(heading: str, *, first: bool) -> Option:
    return Option(plain(heading if first else f"\n{heading}", ACCENT), disabled=True)
