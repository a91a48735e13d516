"""The game screen: it asks each person's decisions through a tool, and acts out all the rest."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import BindingType

from fleetforge.systems.firestorm15.engine.core.decisions import IllegalAnswer
from fleetforge.systems.firestorm15.engine.core.referee import Event
from fleetforge.systems.firestorm15.engine.space.geometry import Located
from fleetforge.systems.firestorm15.engine.state import State
from fleetforge.systems.firestorm15.play.apply_events import copy_of
from fleetforge.systems.firestorm15.play.history import Score, read_replay, score_of
from fleetforge.systems.firestorm15.play.match import Match
from fleetforge.tui.common.dialogs import Ask
from fleetforge.tui.common.flows import flow
from fleetforge.tui.common.look import QUIET, line
from fleetforge.tui.firestorm15.game import keys, prompts
from fleetforge.tui.firestorm15.game.board.marks import Marks
from fleetforge.tui.firestorm15.game.board.widget import Board
from fleetforge.tui.firestorm15.game.dialogs import pick_seats
from fleetforge.tui.firestorm15.game.panes import tool_lines
from fleetforge.tui.firestorm15.game.privacy import Privacy
from fleetforge.tui.firestorm15.game.replay import ReplayScreen
from fleetforge.tui.firestorm15.game.reports import outcome, reminder
from fleetforge.tui.firestorm15.game.saving import save_as, saved_or_discarded
from fleetforge.tui.firestorm15.game.table import TableScreen
from fleetforge.tui.firestorm15.game.tools.ending import Ending
from fleetforge.tui.firestorm15.game.tools.measuring import Measuring
from fleetforge.tui.firestorm15.game.tools.picking import tool_for
from fleetforge.tui.firestorm15.game.tools.tool import Outcome, Reply, Tool
from fleetforge.tui.firestorm15.game.words import title_of

Deed = Callable[[], Sequence[Event] | None]


class GameScreen(TableScreen):
    HELP, KEY_GROUPS = keys.HELP, keys.KEY_GROUPS
    BINDINGS: ClassVar[list[BindingType]] = [*keys.GAME_KEYS]

    def __init__(self, match: Match, speed: str = "normal") -> None:
        super().__init__(match.game.state, speed)
        self.match, self.animator.told = match, len(match.game.events)
        self.tool: Tool | None = None
        self._deed: asyncio.Future[Deed] | None = None
        self._privacy = Privacy(self, match)
        self._acting = 0  # The side whose decision is being asked, or acted out.
        self._last_asked: int | None = None
        self._together = True

    def on_mount(self) -> None:
        self._conduct()

    # The course of the game.

    @flow
    async def _conduct(self) -> None:
        match = self.match
        while match.game.pending:
            if match.asks_person:
                await self._perform(await self._ask())
            else:
                await self.pace.wait(0)
                if not match.asks_person:  # The seats may have changed during a pause.
                    await self._perform(match.play_on)
        self.animator.marks = Marks()
        self.reframe()
        self._tell_notices()
        self.action_result()

    async def _perform(self, deed: Deed) -> None:
        match, animator = self.match, self.animator
        before, boundary = copy_of(match.game.state), match.game.boundary
        self._acting = self.match.decision.player
        try:
            happened = deed() or ()
        except IllegalAnswer as refusal:
            if deed == self.match.play_on:
                raise
            self.notify(str(refusal), severity="warning")
            return
        self._tell_notices()
        animator.told = len(match.game.events) - len(happened)
        await self._act_out(before, happened)
        animator.state = match.game.state
        if match.game.boundary is not boundary and not match.asks_person:
            self.pace.hurried &= bool(match.people)
            await self.pace.wait(0.5 if animator.state.turn else 0)
            self.reframe()

    async def _act_out(self, table: State, happened: Sequence[Event]) -> None:
        """A move that ends an activation without dice is not final until the player says so."""
        match, animator = self.match, self.animator
        if match.lingers_at is not None:
            shown = match.lingers_at - animator.told
            await animator.perform(table, happened[:shown])
            if await self._offer(Ending(table)) == match.undo:
                match.undo()
                animator.told, animator.marks = len(match.game.events), Marks()
                return
            match.move_on()
            happened = happened[shown:]
        await animator.perform(table, happened)

    async def _ask(self) -> Deed:
        match, side = self.match, self.match.decision.player
        match.save()
        self._tell_notices()
        await self._privacy.turn_to(side)
        self._acting = side
        if self.is_turned and self._last_asked not in (None, side):
            self.turn_board(self.heading_of(side))
        self._last_asked = side
        return await self._offer(
            tool_for(self.state, match.decision, match.advice(), self._together)
        )

    def _offer(self, tool: Tool) -> asyncio.Future[Deed]:
        self.pace.hurried = self.pace.paused = False
        self.tool, self.inspected = tool, None
        self._deed = asyncio.get_running_loop().create_future()
        self.reframe()
        return self._deed

    def _do(self, deed: Deed) -> None:
        if self.tool and self._deed:
            self.tool, self.animator.marks = None, replace(self.animator.marks, lines=[], notes=[])
            self._deed.set_result(deed)

    def _tell_notices(self) -> None:
        while self.match.notices:
            self.notify(self.match.notices.pop(0), severity="warning", timeout=12)

    # What the table shows.

    def happenings(self) -> Sequence[Event]:
        return self.match.game.events

    def score(self) -> Score:
        return score_of(self.state)

    @property
    def _over(self) -> bool:
        return self.state.result is not None

    def status(self) -> Text:
        if self.tool:
            said = prompts.to_play(self.state, self._acting, len(self.match.people))
        else:
            said = prompts.playing(self.state, self._side_acting(), self.pace)
        return said + prompts.unsaved(self.match)

    def _side_acting(self) -> int:
        sides = (e["side"] for e in reversed(self.told) if e["kind"] == "activation")
        return int(next(sides, self._acting))

    def heading(self) -> tuple[str, int | None]:
        if self.tool:
            return self.tool.title, self._acting
        return "Game over" if self._over else self.state.sides[self._side_acting()].name, None

    def orders(self, width: int, height: int) -> Iterable[Text]:
        return tool_lines(self.tool, width, height) if self.tool else super().orders(width, height)

    def marks(self) -> Marks:
        """Until a player answers, what the enemy has just done stays on the board."""
        if not self.tool:
            return self.animator.marks
        marks, past = self.tool.marks(), self.animator.marks
        if marks.lines:
            return marks
        return replace(marks, lines=past.lines, notes=past.notes)

    def subject(self) -> int | None:
        return self.tool.subject() if self.tool else super().subject()

    def own_side(self) -> int:
        people = self.match.people
        return self._acting if self._acting in people else next(iter(people), 0)

    def blank_card(self) -> Iterable[Text]:
        if not self.state.turn:
            return [line(keys.WELCOME, QUIET)]
        return reminder(self.match.game.view(self._acting)) if self.tool else super().blank_card()

    def interest(self) -> Sequence[Located]:
        return self.tool.interest() if self.tool else super().interest()

    def hints(self) -> prompts.Hints:
        if self.tool:
            return prompts.deciding_hints(self.match, self.state, self.tool)
        return prompts.over_hints() if self._over else prompts.watching_hints(self.pace)

    # Keys and clicks.

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter" or (self.tool and self.tool.handler(event.key)):
            event.stop()
            event.prevent_default()
            self.action_press(event.key)

    def action_press(self, key: str) -> None:
        if self.tool:
            self.tool.up = self.camera.up
            self._follow(self.tool.press(key))
        elif self._over:
            self.action_result()
        else:
            self.pace.hurried = True

    def action_row(self, row: int) -> None:
        if self.tool and row < len(self.tool.rows()):
            self._follow(self.tool.click_row(row))

    def on_board_clicked(self, event: Board.Clicked) -> None:
        if self.tool:
            self._follow(self.tool.click(event.at, event.piece))

    def _follow(self, outcome: Outcome) -> None:
        self.inspected = None
        if self.tool and self.tool.together is not None:
            self._together = self.tool.together
        if isinstance(outcome, Reply):
            self._do(partial(self._reply, outcome))
            return
        self.tool = outcome or self.tool
        self.keep_in_view(self.interest()[:1])
        self.redraw()

    def _reply(self, reply: Reply) -> Sequence[Event]:
        self.match.standing.also_ask.update(reply.also_ask)
        if reply.for_squadron:
            return self.match.give_to_squadron(reply.answer)
        return self.match.give(reply.answer, *reply.more)

    def action_measure(self) -> None:
        if isinstance(self.tool, Measuring):
            self._follow(self.tool.back)
        elif self.tool:
            self._follow(Measuring(self.tool, self.inspected))

    def action_bot(self) -> None:
        self._do(lambda: self.match.give(self.match.advice()))

    def action_bot_activation(self) -> None:
        self._do(self.match.delegate)

    def action_undo(self) -> None:
        self._do(self.match.undo)

    def action_bot_always(self) -> None:
        if self.tool and self.match.lingers_at is None:
            title = title_of(self.match.decision)
            self.notify(f"{title} is left to the computer from now on. r asks you again.")
            self._do(self.match.leave_to_computer)

    def action_routine(self) -> None:
        said = prompts.asked_from_now(self.match.standing)
        self.match.standing.ask_more()
        self.notify(said)
        self.redraw()

    def action_pause(self) -> None:
        if not self.tool:
            self.pace.paused, self.pace.hurried = not self.pace.paused, False
            self.redraw()

    def action_briefing(self) -> None:
        self._privacy.brief(self.state)

    @flow
    async def action_players(self) -> None:
        if seats := await pick_seats([each.name for each in self.state.sides], self.match.seats):
            self.match.seat(seats)
            self._do(lambda: None)

    # Ending.

    @flow
    async def action_result(self) -> None:
        file = self.match.file
        labels = ["Board", *["Replay"] * bool(file and not file.problem), "Leave"]
        chosen = await Ask("The result", outcome(self.state), *labels, wide=True).ask()
        if chosen == "Replay" and file:
            self.app.push_screen(ReplayScreen(read_replay(file.path)))
        elif chosen == "Leave":
            self.action_leave()

    @flow
    async def action_save_as(self) -> None:
        await save_as(self.match)
        self._tell_notices()
        self.redraw()

    async def may_close(self) -> bool:
        return await saved_or_discarded(self.match)

    @flow
    async def action_leave(self) -> None:
        if await self.may_close() and self.is_active:
            self.dismiss(None)
