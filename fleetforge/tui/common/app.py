"""The App that every fleetforge screen runs in."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.notifications import SeverityLevel
from textual.reactive import Reactive
from textual.screen import Screen

from fleetforge.errors import InputError
from fleetforge.tui.common.glyphs import GlyphFilter, terminal_has_unicode
from fleetforge.tui.common.look import ANSI_COLOURS, THEME, plain
from fleetforge.tui.common.typeahead import TypeAhead

Result = TypeVar("Result")


class BaseApp(App[Result]):
    TITLE = "fleetforge"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "help", "help", key_display="?"),
    ]
    CSS = """
    .pane {
        border: round $secondary;
        border-title-color: $text-muted;
        border-subtitle-color: $text-muted;
        background: $background;
        padding: 0;
        scrollbar-size-vertical: 1;
        &:focus, &:focus-within {
            border: round $accent;
            border-title-color: $accent;
            border-title-style: bold;
            background-tint: transparent;
        }
    }
    Toast { padding: 0 1; width: 50; max-width: 90%; }
    """

    ansi_theme_dark = Reactive(ANSI_COLOURS, init=False)

    def __init__(self) -> None:
        super().__init__()
        self._glyphs = GlyphFilter(unicode=terminal_has_unicode())
        self._typeahead = TypeAhead(self, super().on_event)
        self.register_theme(THEME)
        # Plain assignment would have all the CSS parsed again before the first frame.
        self.set_reactive(App.theme, THEME.name)
        self.stylesheet.set_variables(self.get_css_variables())

    async def on_event(self, event: events.Event) -> None:
        # A test's pilot waits between keys by itself, and expects each to be taken at once.
        if self.is_headless or not self._typeahead.takes(event):
            await super().on_event(event)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), self._glyphs]

    def notify(
        self,
        message: str,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = False,
    ) -> None:
        """Messages quote users' text, so they are never read as markup."""
        message, title = plain(message).plain, plain(title).plain
        super().notify(message, title=title, severity=severity, timeout=timeout, markup=False)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """A screen's `palette_commands()`, if it has any; else its bindings that are described."""
        from fleetforge.tui.common.help import described_commands

        own = getattr(screen, "palette_commands", None)
        yield from own() if own else described_commands(screen)
        yield SystemCommand("Help", "Every key of this screen", self.action_help)
        yield SystemCommand("Quit", "Key: ^q", self.action_quit)

    def action_help(self) -> None:
        from fleetforge.tui.common.help import HelpScreen

        if not isinstance(self.screen, HelpScreen):
            self.push_screen(HelpScreen(self.screen))

    async def action_quit(self) -> None:
        """A screen with work to lose has `async def may_close() -> bool`, and is asked first."""
        if not any(each.group == "quit" and not each.is_finished for each in self.workers):
            self.run_worker(self._quit_if_allowed(), group="quit")

    async def _quit_if_allowed(self) -> None:
        screens: list[Any] = self.screen_stack
        for screen in reversed(screens):
            if hasattr(screen, "may_close") and not await screen.may_close():
                return
        self.exit()


class ScreenApp(BaseApp[Result]):
    """One screen as an app of its own. It ends, with the screen's result, on `dismiss`."""

    def __init__(self, screen: Screen[Result]) -> None:
        super().__init__()
        self._first = screen

    def on_mount(self) -> None:
        self.push_screen(self._first, self.exit)


def run_screen(screen: Screen[Result]) -> Result | None:
    return run_app(ScreenApp(screen))


def run_app(app: App[Result]) -> Result | None:
    require_terminal()
    result = app.run()
    if app.return_code:
        raise SystemExit(app.return_code)
    return result


def require_terminal() -> None:
    """In a pipe a screen would wait for ever for keys that nobody can press."""
    if not (sys.stdin and sys.stdin.isatty()):
        raise InputError("This opens a screen and needs a terminal; `--help` lists the commands.")
