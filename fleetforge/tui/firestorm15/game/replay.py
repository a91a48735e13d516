"""Stepping through a saved game, from its stored positions and events."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from fleetforge.systems.firestorm15.engine.core.referee import Event
from fleetforge.systems.firestorm15.play.apply_events import copy_of
from fleetforge.systems.firestorm15.play.history import Replay, Score
from fleetforge.tui.common.look import line
from fleetforge.tui.firestorm15.game.board.marks import Marks
from fleetforge.tui.firestorm15.game.prompts import hint, looking_hints, speed_hint
from fleetforge.tui.firestorm15.game.table import LEGEND, VIEW_KEYS, TableScreen

REPLAY_KEYS = [
    Binding("right", "step(1)", "One step on: an activation, or a step of the setup"),
    Binding("left", "step(-1)", "One step back"),
    Binding("enter", "play(1)", "Act out the next step"),
    Binding("space", "play", "Play from here, or stop"),
    Binding("down,pagedown", "turn(1)", "The next turn"),
    Binding("up,pageup", "turn(-1)", "The turn before"),
    Binding("home", "step(-1_000_000)", "The start"),
    Binding("end", "step(1_000_000)", "The end"),
    Binding("q,escape", "dismiss", "Leave"),
]


class ReplayScreen(TableScreen):
    HELP, KEY_GROUPS = LEGEND, {"The replay": REPLAY_KEYS, "Looking about": VIEW_KEYS}
    BINDINGS: ClassVar[list[BindingType]] = [*REPLAY_KEYS]

    def __init__(self, replay: Replay, speed: str = "normal") -> None:
        super().__init__(replay.positions[0].state, speed)
        self.saved, self.positions = replay
        self.at, self.playing = 0, False

    def on_mount(self) -> None:
        """It opens on the deployed fleets."""
        self._go_to(next((at for at, each in enumerate(self.positions) if each.state.turn), 0))

    def _events_to(self, at: int) -> Sequence[Event]:
        return self.saved.events[self.positions[at - 1].events : self.positions[at].events]

    def _go_to(self, at: int) -> None:
        """With the wakes and the shots of the step that led there."""
        self.at, animator = min(len(self.positions) - 1, max(0, at)), self.animator
        animator.marks, self.inspected = Marks(), None
        if self.at:
            animator.state = copy_of(self.positions[self.at - 1].state)
            for event in self._events_to(self.at):
                animator.enact(event)
            animator.settle()
        animator.state, _, animator.told = self.positions[self.at]
        self.reframe()

    def _stop(self) -> None:
        self.workers.cancel_group(self, "playing")
        self.playing = False

    def action_step(self, by: int) -> None:
        self._stop()
        self._go_to(self.at + by)

    def action_turn(self, by: int) -> None:
        turns = [each.state.turn for each in self.positions]
        starts = [turns.index(turn) for turn in dict.fromkeys(turns)] + [len(turns) - 1]
        beyond = [at for at in starts[::by] if (at - self.at) * by > 0]
        self.action_step(beyond[0] - self.at if beyond else 0)

    def action_play(self, steps: int | None = None) -> None:
        """While it plays, Enter finishes the step at once and space stops."""
        if self.playing:
            self.action_step(1 if steps else 0)
            return
        self.playing = True
        last = min(len(self.positions) - 1, self.at + (steps or len(self.positions)))
        self.run_worker(self._play_to(last), group="playing")

    async def _play_to(self, last: int) -> None:
        while self.at < last:
            before = copy_of(self.positions[self.at].state)
            await self.animator.perform(before, self._events_to(self.at + 1))
            self._go_to(self.at + 1)
            await self.pace.wait(0.5 if self.at < last else 0)
        self.playing = False
        self.redraw()

    def happenings(self) -> Sequence[Event]:
        return self.saved.events

    def score(self) -> Score:
        return self.positions[self.at].score

    def status(self) -> Text:
        return line(" Replay ", "bold reverse") + f" {self.at + 1}/{len(self.positions)}"

    def heading(self) -> tuple[str, int | None]:
        if self.at < len(self.positions) - 1:
            return "This step", None
        return "The end" if self.saved.finished else "As far as it was played", None

    def hints(self) -> tuple[list[Text], list[Text]]:
        now = [
            hint("←→", "step", "step(1)"),
            hint("↑↓", "turn", "turn(1)"),
            hint("enter", "act out", "play(1)"),
            hint("space", "stop" if self.playing else "play", "play"),
            speed_hint(self.pace),
        ]
        return now, [
            *looking_hints(),
            hint("[ ]", "look at", "inspect(1)"),
            hint("q", "leave", "dismiss"),
        ]
