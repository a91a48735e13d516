"""The organiser's screen on the day: the players, each round and the standings, side by side."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import Screen
from textual.widgets import Static
from textual.widgets.option_list import Option

from fleetforge.core.finished_game import is_result_code
from fleetforge.errors import FleetforgeError
from fleetforge.files.words import fold
from fleetforge.organiser.rounds import register, wording
from fleetforge.organiser.rounds.store import RoundsStore
from fleetforge.organiser.rounds.stored import now
from fleetforge.organiser.rounds.tournament import Tournament
from fleetforge.tui.common.dialogs import Choose, Message
from fleetforge.tui.common.flows import flow
from fleetforge.tui.common.look import ACCENT, BAD, GOOD, QUIET, WARN, fitted, line
from fleetforge.tui.common.rows import Clickable, Drawn, Rows, clickable, key_hint, key_line
from fleetforge.tui.desk.rounds import asking
from fleetforge.tui.desk.rounds.views import View, ViewRow, next_step, rows_of

_ANYWHERE = [
    Binding("left", "turn(-1)", tooltip="the view to the left", priority=True),
    Binding("right", "turn(1)", tooltip="the view to the right", priority=True),
    Binding("n", "next", "next round", tooltip="pair the next round, or go to a missing result"),
    Binding("u", "undo", "undo", tooltip="undo the last change"),
    Binding("w", "pages", "pages", tooltip="write the pages for the wall and the web"),
    Binding("slash", "find", "find", tooltip="find a player", key_display="/"),
    Binding("v", "reveal", tooltip="reveal the accepted lists on the pages, or hide them"),
    Binding("h", "history", tooltip="show the corrections and the penalties"),
    Binding("q", "close", "leave", tooltip="leave; everything is saved"),
]
_PLAYERS = [
    Binding("space", "check_in", "check in", tooltip="check the player in, or out"),
    Binding("a", "add", "add", tooltip="register a player, even late"),
    Binding("d", "drop", "drop", tooltip="drop the player, or bring them back"),
    Binding("i", "sign_ups", "sheet", tooltip="register those in a list of names or a sheet"),
    Binding("l", "admit", tooltip="let the player play without an accepted list"),
    Binding("t", "seat", tooltip="put a late arrival into the latest round"),
    Binding("r", "edit", tooltip="correct the player's name, club or address"),
]
_ROUND = [
    Binding("s", "swap", "swap", tooltip="swap two players"),
    Binding("c", "clock", "clock", tooltip="start, change or stop the round's clock"),
    Binding("f", "results_file", "file", tooltip="take results from a sheet or a tracker's file"),
    Binding("delete", "unpair", tooltip="take back the latest round"),
]
_STANDINGS = [
    Binding("p", "penalty", "penalty", tooltip="give the player a penalty, or withdraw one"),
    Binding("k", "cut", "knockout", tooltip="start a knockout of the leaders"),
    Binding("e", "export", "export", tooltip="write the standings as CSV"),
]
_SAID_LINES = 5


class RoundsScreen(Screen[None]):
    HELP = (
        "Left and right go between the players, the rounds and the standings. In a round, type "
        "the table and the two scores: 3 312 120. After them can come ada wins, ben concedes or "
        "both concede. The same in an earlier round corrects it (*). A result code can be pasted "
        "anywhere. Every change is saved at once."
    )
    KEY_GROUPS: ClassVar = {
        "The event": _ANYWHERE,
        "Players": _PLAYERS,
        "A round": _ROUND,
        "Standings": _STANDINGS,
    }
    BINDINGS: ClassVar[list[BindingType]] = [*_ANYWHERE, *_PLAYERS, *_ROUND, *_STANDINGS]
    DEFAULT_CSS = """
    RoundsScreen {
        #top, #keys { height: 1; background: $panel; }
        #top, #tabs, #said, #next { padding: 0 1; }
        #tabs, #heading, #next { height: 1; }
        #said { height: auto; min-height: 2; }
        Rows, Rows:focus {
            border: none; padding: 0; background: $background; background-tint: transparent;
            scrollbar-size-vertical: 1;
        }
    }
    """

    def __init__(self, store: RoundsStore, said: list[str] | None = None) -> None:
        super().__init__()
        self.store, self._stamp, self.tournament = store, store.stamp(), store.read()
        self.view: View = len(self.tournament.rounds) or "players"
        self.rows = Rows()
        self.shown = rows_of(self.tournament, self.view)
        self._said = said or []

    def compose(self) -> ComposeResult:
        yield Static(id="top")
        yield Clickable(id="tabs")
        with Vertical(classes="pane"):
            yield Static(id="heading")
            yield self.rows
        yield Static(id="said")
        yield Static(id="next")
        yield Clickable(id="keys")

    def on_mount(self) -> None:
        self.set_interval(1, self._tick)
        self.go_to(self.view)
        self.call_after_refresh(self._say, self._said)

    def on_resize(self) -> None:
        self._draw()

    def _tick(self) -> None:
        """Runs the clock, and follows what another desk or an editor has saved."""
        if self.is_active and self.store.stamp() != self._stamp:
            try:
                self._reload()
            except FleetforgeError as error:
                self.query_one("#said", Static).update(line(error.problems[0], BAD))
        self._draw_top()

    def _reload(self) -> None:
        self._stamp = self.store.stamp()
        self.tournament = self.store.read()
        if self.view not in self._views:
            self.view = self._views[-2]
        self._draw()

    @property
    def _views(self) -> list[View]:
        return ["players", *range(1, len(self.tournament.rounds) + 1), "standings"]

    @property
    def row(self) -> ViewRow | None:
        at = self.rows.highlighted
        return None if at is None else self.shown.rows[at]

    @property
    def player(self) -> str:
        assert self.row is not None
        return self.row.players[0]

    def go_to(self, view: View) -> None:
        self.view, self.rows.highlighted = view, None
        self._draw()
        self._go_to_missing_result()

    def _go_to_missing_result(self) -> None:
        if isinstance(self.view, int) and (missing := self.tournament.round(self.view).unfinished):
            self._highlight(missing[0].players[0])

    def _highlight(self, player: str) -> None:
        found = (at for at, row in enumerate(self.shown.rows) if player in row.players)
        self.rows.highlighted = next(found, self.rows.highlighted)

    def _draw(self) -> None:
        was, at = self.row, self.rows.highlighted or 0
        self.shown = shown = rows_of(self.tournament, self.view)
        widths = shown.widths(self.size.width - 3)
        heading = [line(each.lstrip(">"), QUIET) for each in shown.heading]
        self.query_one("#heading", Static).update(shown.drawn(heading, widths))

        def drawn(row: ViewRow, _width: int) -> Text:
            return shown.drawn(row.cells, widths)

        options = [Option(Drawn(partial(drawn, row), 1)) for row in shown.rows]
        self.rows.refill(options, min(at, len(options) - 1) if options else None)
        if was and not was.table:
            self._highlight(was.players[0])
        self.query_one(".pane").border_title = line(shown.summary)
        step = line(next_step(self.tournament, self.view), f"bold {ACCENT}")
        self.query_one("#next", Static).update(step)
        self._draw_top()
        self._draw_tabs_and_keys()

    def _draw_top(self) -> None:
        rounds, clock = self.tournament.rounds, Text()
        if rounds and rounds[-1].unfinished and (ends := rounds[-1].ends):
            left = int(ends.timestamp() - now().timestamp())
            time = f"{abs(left) // 3600}:{abs(left) // 60 % 60:02}:{abs(left) % 60:02}"
            clock = line(f"{time} left", "bold") if left > 0 else line(f"{time} over", BAD)
        title = line(self.tournament.event.name, "bold")
        self.query_one("#top", Static).update(fitted(title, self.size.width - 2, clock))

    def _draw_tabs_and_keys(self) -> None:
        tabs, at = Text(), self._views.index(self.view)
        for n, view in enumerate(self._views):
            label = str(view).capitalize()
            if isinstance(view, int) and (view == self.view or len(self._views) < 8):
                label = f"Round {view}"
            if len(self._views) < 14 or abs(n - at) < 6 or isinstance(view, str):
                style = f"bold reverse {ACCENT}" if view == self.view else ""
                tabs += clickable(f"screen.turn({n - at})", (f" {label} ", style))
        self.query_one("#tabs", Static).update(fitted(tabs, self.size.width - 2, line("← →", WARN)))
        own = _ROUND if isinstance(self.view, int) else _STANDINGS if at else _PLAYERS
        hints = [
            key_hint(each.key_display or each.key, each.description, f"screen.{each.action}")
            for each in (*own, *_ANYWHERE[:-1])
            if each.description and self.check_action(each.action, ())
        ]
        leave = key_hint("q", "leave", "screen.close")
        self.query_one("#keys", Static).update(key_line(hints, self.size.width, leave))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("check_in", "admit", "seat", "edit"):
            return self.view == "players" and self.row is not None
        if action in ("drop", "penalty"):
            return self.row is not None
        if action in ("swap", "unpair"):
            return self.view == len(self.tournament.rounds) and self.row is not None
        if action == "cut":
            return not self.tournament.has_cut
        if action == "next":
            return not (self.tournament.is_over and self.view == "standings")
        return action != "clock" or bool(self.tournament.rounds)

    def _say(self, said: list[str]) -> None:
        """The first line is what was done; the others want attention, so none is cut off."""
        lines = [line(each, WARN if n else GOOD) for n, each in enumerate(said)]
        room = max(1, self.size.width - 2)
        if sum(-(-each.cell_len // room) for each in lines) > _SAID_LINES:
            self.app.push_screen(Message("Done", Text("\n").join(lines)))
            del lines[1:]
        self.query_one("#said", Static).update(Text("\n").join(lines))

    @flow
    async def _do(self, conversation: Callable[[], Awaitable[list[str]] | list[str]]) -> None:
        """Makes a change, and then shows the event as its file has it."""
        rounds = len(self.tournament.rounds)
        try:
            said = conversation()
            said = said if isinstance(said, list) else await said
        finally:
            with suppress(FleetforgeError):  # The change has met the same fault, and tells of it.
                self._reload()
        if len(self.tournament.rounds) > rounds:
            self.go_to(len(self.tournament.rounds))
        elif said:
            self._go_to_missing_result()
        if said:
            self._say(said)

    def _mark(
        self, change: Callable[[Tournament, str, bool], list[str]], name: str, field: str
    ) -> None:
        """Sets a player's flag to the opposite of what is shown."""
        wanted = not getattr(self.tournament.players[name], field)
        self._do(lambda: self.store.change(lambda each: change(each, each.find(name), wanted)))

    def action_turn(self, step: int) -> None:
        at = self._views.index(self.view) + step
        self.go_to(self._views[max(0, min(at, len(self._views) - 1))])

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character in "123456789" and self.tournament.rounds:
            event.stop()
            if not isinstance(self.view, int):
                self.go_to(len(self.tournament.rounds))
            self._enter_result(event.character)

    def on_paste(self, event: events.Paste) -> None:
        if is_result_code(event.text):
            self._do(lambda: asking.results_from(self.store, event.text))

    def on_option_list_option_selected(self) -> None:
        if self.view == "players":
            self.action_check_in()
        elif self.view == "standings":
            text = "\n".join(wording.player_story(self.tournament, self.player))
            self.app.push_screen(Message(self.player, text, wide=True))
        elif self.row and self.row.table:
            self._enter_result(f"{self.row.table} ")

    def _enter_result(self, typed: str) -> None:
        if isinstance(number := self.view, int):
            self._do(lambda: asking.result(self.store, number, typed))

    def action_next(self) -> None:
        if waiting := [n for n, each in enumerate(self.tournament.rounds, 1) if each.unfinished]:
            self.go_to(waiting[0])
            self.query_one("#said", Static).update(line(f"{self.shown.summary}.", WARN))
        elif self.tournament.is_over:
            self.go_to("standings")
        else:
            self._do(lambda: asking.pair(self.store))

    @flow
    async def action_find(self) -> None:
        names = sorted((name for row in self.shown.rows for name in row.players), key=fold)
        if names and (name := await Choose("Find", [(each, each) for each in names]).ask()):
            self._highlight(name)

    async def _whom(self, question: str) -> str | None:
        """The highlighted player; at a table, whichever of the two is picked."""
        names = self.row.players if self.row else ()
        return await Choose(question, [(n, n) for n in names]).ask() if len(names) > 1 else names[0]

    def action_check_in(self) -> None:
        self._mark(register.check_in, self.player, "checked_in")

    def action_admit(self) -> None:
        self._mark(register.admit, self.player, "needs_no_list")

    @flow
    async def action_drop(self) -> None:
        if name := await self._whom("Who drops, or comes back?"):
            self._mark(register.drop, name, "dropped")

    @flow
    async def action_penalty(self) -> None:
        if name := await self._whom("A penalty for whom?"):
            self._do(partial(asking.penalty, self.store, name))

    def action_add(self) -> None:
        self._do(partial(asking.add_player, self.store))

    def action_edit(self) -> None:
        self._do(partial(asking.edit_player, self.store, self.player))

    def action_seat(self) -> None:
        self._do(partial(asking.seat, self.store, self.player))

    def action_sign_ups(self) -> None:
        self._do(partial(asking.sign_ups, self.app, self.store))

    def action_swap(self) -> None:
        if self.row:
            self._do(partial(asking.swap, self.store, self.row.players))

    def action_clock(self) -> None:
        self._do(partial(asking.clock, self.store))

    def action_results_file(self) -> None:
        self._do(partial(asking.results_file, self.app, self.store))

    def action_unpair(self) -> None:
        self._do(partial(asking.unpair, self.store))

    def action_cut(self) -> None:
        self._do(partial(asking.cut, self.store))

    def action_export(self) -> None:
        self._do(partial(asking.export, self.app, self.store))

    def action_pages(self) -> None:
        self._do(partial(asking.pages, self.store))

    def action_reveal(self) -> None:
        self._do(partial(asking.reveal, self.store))

    def action_undo(self) -> None:
        self._do(self.store.undo)

    def action_history(self) -> None:
        text = "\n".join(wording.history(self.tournament))
        self.app.push_screen(Message("Corrections and penalties", text, wide=True))

    def action_close(self) -> None:
        self.dismiss()
