"""Both fleets, the score and the log."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import OptionList, Static

from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.engine.core.pieces import Flight, Piece
from fleetforge.systems.firestorm15.engine.state import SIDES
from fleetforge.systems.firestorm15.play.tracker.forms.by_hand import PieceForm
from fleetforge.systems.firestorm15.play.tracker.forms.close_range import BoardForm, MineForm
from fleetforge.systems.firestorm15.play.tracker.markers import EFFECT_CODES, SHIP_MARKERS
from fleetforge.systems.firestorm15.play.tracker.saving import TrackedGameStore
from fleetforge.systems.firestorm15.play.tracker.scorer import Scorer, round_words
from fleetforge.systems.firestorm15.play.tracker.tracker import Step
from fleetforge.systems.firestorm15.play.tracker.turns import RollInitiative
from fleetforge.systems.firestorm15.play.tracker.upkeep import Command, Mark, SetByHand
from fleetforge.tui.common.dialogs import Message
from fleetforge.tui.common.flows import flow
from fleetforge.tui.common.look import ACCENT, BAD, GOOD, QUIET, fitted, plain
from fleetforge.tui.common.rows import Clickable, Drawn, key_hint, key_line
from fleetforge.tui.firestorm15.tracker.fleet_pane import FleetPane
from fleetforge.tui.firestorm15.tracker.prompts import PlayersAtTerminal
from fleetforge.tui.firestorm15.tracker.recent import recent_lines
from fleetforge.tui.tracker.ending import may_leave, show_slip

_CLOCK_SECONDS = 20
_HINTS = (
    ("a", "attack", "attack"),
    ("b", "board", "board"),
    ("e", "edit", "edit"),
    ("n", "next turn", "end_phase"),
    ("u", "undo", "undo"),
    ("m", "more", "more"),
    ("x", "mine", "mine"),
    ("l", "launch", "ferry"),
    ("c", "command", "command"),
    ("i", "initiative", "initiative"),
    ("g", "game", "game"),
    ("v", "log", "log"),
    ("q", "quit", "close"),
)


class TrackerScreen(Screen[None]):
    HELP = (
        "Choose a squadron by its number, press a, then the target's letter, the band, and Enter. "
        "Type the hits that you roll, or press r to have them rolled. Every entry is saved.\n\n"
        + "Criticals: "
        + ", ".join(f"{code} {titled(effect)}" for effect, code in EFFECT_CODES.items())
        + ".\nMarkers: "
        + ", ".join(f"{code} {words}" for code, words in SHIP_MARKERS.values())
        + ", t Energy Transfer, p no Parent, ✓ activated, ★ the Admiral, with the re-roll in hand."
    )
    DEFAULT_CSS = """
    TrackerScreen {
        #score, #keys { height: 1; }
        #fleets { height: 1fr; }
        #log { height: 16%; min-height: 3; max-height: 14; padding: 0 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "side(0)", "the left fleet", priority=True),
        Binding("right", "side(1)", "the right fleet", priority=True),
        Binding("a", "attack", "attack a ship or a Flight"),
        Binding("b", "board", "Boarding Assault"),
        Binding("x", "mine", "a mine explodes"),
        Binding("c", "command", "Command Segment: cloaks, Energy Transfer and the like"),
        Binding("l", "ferry", "launch or land a Flight"),
        Binding("space", "activate", "mark as activated, or not"),
        Binding("e", "edit", "set any value by hand; also shows the card"),
        Binding("minus", "nudge(-1)", "a Hull Point or Wing less"),
        Binding("plus,equals_sign", "nudge(1)", "a Hull Point or Wing more"),
        Binding("m", "more", "terrain tests, reserves, Shunts, Disruptors, ending early"),
        Binding("i", "initiative", "roll for the Initiative"),
        Binding("n", "end_phase", "the End Phase"),
        Binding("g", "game", "turn, length, Orders, Game Cards, extra VP, conceding"),
        Binding("u,ctrl+z", "undo", "undo"),
        Binding("U,ctrl+y", "redo", "redo"),
        Binding("v", "log", "view the whole log"),
        Binding("q", "close", "quit; the game is saved"),
    ]

    def __init__(self, store: TrackedGameStore) -> None:
        super().__init__()
        self.store, self.tracker, self.tally = store, store.tracker, store.tracker.tally
        self.scorer = Scorer(self.tracker, PlayersAtTerminal(self.tracker))
        self.panes = [FleetPane(self.tally, side) for side in SIDES]
        self.side = 0
        self._was_over = self.tally.progress.over

    def compose(self) -> ComposeResult:
        yield Static(id="score")
        yield Horizontal(*self.panes, id="fleets")
        yield Static(id="log")
        hints = [key_hint(key, label, f"screen.{action}") for key, label, action in _HINTS]
        yield Clickable(Drawn(lambda width: key_line(hints, width), 1), id="keys")

    def on_mount(self) -> None:
        self.tracker.on_change = self._changed
        self.show()
        self.action_side(0)
        self.set_interval(_CLOCK_SECONDS, self._show_score)
        self._carry_on()

    @flow
    async def _carry_on(self) -> None:
        await self.scorer.carry_on()

    def _changed(self) -> None:
        failing = self.store.problem
        self.store.save()
        if self.store.problem and not failing:
            self.notify(self.store.problem, title="The game goes on, unsaved", severity="error")
        self.show()
        if self.tally.progress.over and not self._was_over:
            self.call_later(self._show_slip)
        self._was_over = self.tally.progress.over

    def show(self) -> None:
        for pane in self.panes:
            pane.show()
        self._show_score()
        self._show_log()
        while self.store.notices:
            self.notify(self.store.notices.pop(0))

    def _show_score(self) -> None:
        self.query_one("#score", Static).update(Drawn(self._score, 1))

    def _score(self, width: int) -> Text:
        progress = self.tally.progress
        turn = " Game over " if progress.over else f" {round_words(self.tracker)} "
        first, second = self.tally.result.victory_points
        verdict = (
            plain(self.tally.verdict, GOOD)
            if progress.over
            else plain(f"so far: {self.tally.verdict}")
        )
        score = f" VP {first} : {second}  ", "bold"
        line = Text.assemble((turn, f"bold {ACCENT}"), score, verdict)
        waiting = " : ".join(str(self.tally.yet_to_activate(side)) for side in SIDES)
        tail = Text("" if progress.over else f"to go {waiting} ", QUIET)
        return fitted(
            line, width, Text("NOT SAVED ", f"bold {BAD}") if self.store.problem else tail
        )

    def _show_log(self) -> None:
        self.query_one("#log", Static).update(Drawn(self._log))

    def _log(self, width: int) -> Text:
        legend, height = self.panes[self.side].legend, self.query_one("#log").size.height
        return recent_lines(self.tracker, legend, width, height)

    @property
    def piece(self) -> Piece:
        return self.panes[self.side].selected

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(pane := event.widget, FleetPane):
            self.side = pane.side
            self._show_log()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._show_log()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_edit()

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character in "1234567890":
            self.panes[self.side].select(int(event.character) or 10)

    def action_side(self, side: int) -> None:
        self.side = side
        self.panes[side].focus()

    @flow
    async def action_attack(self) -> None:
        await self.scorer.attack(self.piece)

    @flow
    async def action_board(self) -> None:
        await self.scorer.against(BoardForm, self.piece, "boards")

    @flow
    async def action_mine(self) -> None:
        await self.scorer.fill(MineForm(self.tally, self.piece))

    @flow
    async def action_command(self) -> None:
        await self.scorer.do(Command(ship=self.piece.id))

    @flow
    async def action_ferry(self) -> None:
        await self.scorer.ferry(self.piece)

    @flow
    async def action_activate(self) -> None:
        await self.scorer.do(Mark(piece=self.piece.id, what="activated"))

    @flow
    async def action_initiative(self) -> None:
        await self.scorer.do(RollInitiative())

    @flow
    async def action_edit(self) -> None:
        await self.scorer.fill(PieceForm(self.tracker, self.piece))

    @flow
    async def action_nudge(self, step: int) -> None:
        subject, key = str(self.piece.id), "wings" if isinstance(self.piece, Flight) else "hp"
        value = getattr(self.piece, key) + step
        if self.tracker.values.of(subject)[key].allows(value):
            await self.scorer.do(SetByHand(values={subject: {key: value}}))

    @flow
    async def action_more(self) -> None:
        await self.scorer.more(self.piece)

    @flow
    async def action_game(self) -> None:
        await self.scorer.game()

    @flow
    async def action_end_phase(self) -> None:
        if self.tally.progress.over:
            self._show_slip()
        else:
            await self.scorer.end_phase()

    @flow
    async def _show_slip(self) -> None:
        await show_slip(self.store)

    def action_undo(self) -> None:
        self._tell("Undone", self.tracker.undo())

    def action_redo(self) -> None:
        self._tell("Redone", self.tracker.redo())

    def _tell(self, verb: str, step: Step | None) -> None:
        self.app.clear_notifications()
        what = f"{verb}: {' '.join(step.lines[:1])}" if step else f"Nothing can be {verb.lower()}."
        self.notify(what, timeout=3)

    @flow
    async def action_log(self) -> None:
        steps = ["\n".join(step.lines) for step in reversed(self.tracker.done)]
        await Message(
            "The log, newest first", "\n\n".join(steps) or "Nothing yet.", wide=True
        ).ask()

    @flow
    async def action_close(self) -> None:
        if await self.may_close():
            self.dismiss()

    async def may_close(self) -> bool:
        return await may_leave(self.store)
