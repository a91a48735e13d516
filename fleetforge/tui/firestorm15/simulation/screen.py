"""A simulation's results, as they come in."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from fleetforge.systems.firestorm15.play.simulation.report import CAVEAT
from fleetforge.tui.common.dialogs import Dialog
from fleetforge.tui.common.look import ACCENT, BAD, QUIET, WARN, line, plain
from fleetforge.tui.common.rows import Clickable, key_hint
from fleetforge.tui.firestorm15.simulation.results import Results, headline
from fleetforge.tui.firestorm15.simulation.trial import Trial

Next = Literal["again", "new"]
_BAR = 24


class SimulationScreen(Dialog[Next]):
    HINT = ""
    HELP = f"{CAVEAT} Esc goes back to the list, and the games go on meanwhile."
    AUTO_FOCUS = "VerticalScroll"
    DEFAULT_CSS = """
    SimulationScreen.wide #frame { width: 90; height: 42; padding: 0 1; }
    SimulationScreen VerticalScroll { height: 1fr; scrollbar-size-vertical: 1; }
    SimulationScreen #progress { height: auto; }
    SimulationScreen #keys { height: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "again", "run again, with the list as it now is"),
        Binding("n", "new", "choose another opponent"),
        Binding("x", "stop", "stop, and keep the results so far"),
    ]

    def __init__(self, trial: Trial, is_stale: bool = False) -> None:
        super().__init__("Simulation", wide=True)
        self.trial, self.is_stale = trial, is_stale
        self._shown: tuple[int, bool] | None = None

    def body(self) -> Iterator[Widget]:
        yield Static(id="progress")
        yield VerticalScroll(Static(id="results"))
        yield Clickable(id="keys")

    def on_mount(self) -> None:
        self.trial.watched = True
        self._show()
        self.set_interval(0.4, self._show)

    def on_unmount(self) -> None:
        self.trial.watched = False

    def _show(self) -> None:
        trial = self.trial
        if self._shown != (now := (trial.simulation.total.games, trial.running)):
            self._shown = now
            self.query_one("#progress", Static).update(Text("\n").join(self._status()))
            self.query_one("#results", Static).update(Results(trial.simulation, trial.lists))
            self.query_one("#keys", Static).update(Text("   ").join(self._hints()))

    def _status(self) -> Iterator[Text]:
        trial = self.trial
        played, planned = trial.simulation.total.games, trial.simulation.planned
        done = _BAR * played // planned
        stage = "playing" if trial.running else "done" if played == planned else "stopped"
        bar = (("━" * done, ACCENT), ("─" * (_BAR - done), QUIET))
        yield Text.assemble(*bar, f" {played} of {planned}, {stage}")
        if trial.problem:
            yield plain(trial.problem, BAD)
        if self.is_stale:
            yield line("The list has changed since. r tries it as it is now.", WARN)
        if trial.earlier and trial.earlier.games:
            yield Text.assemble("The run before: ", headline(trial.earlier))
        yield from (line(f"Left out: {each}", WARN) for each in trial.lists.left_out[:1])
        if more := len(trial.lists.left_out[1:]):
            yield line(f"And {more} more.", WARN)

    def _hints(self) -> Iterator[Text]:
        running = self.trial.running
        yield key_hint("esc", "edit meanwhile" if running else "close", "screen.cancel")
        yield key_hint("r", "run again", "screen.again")
        yield key_hint("n", "new opponent", "screen.new")
        if running:
            yield key_hint("x", "stop", "screen.stop")

    def action_stop(self) -> None:
        self.trial.simulation.stop()

    def action_again(self) -> None:
        self.answer("again")

    def action_new(self) -> None:
        self.answer("new")
