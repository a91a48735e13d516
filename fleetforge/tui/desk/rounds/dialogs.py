"""The rounds screen's two forms: a typed result, and a player's particulars."""

from collections.abc import Callable, Iterator, Sequence

from rich.text import Text
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Input, Static

from fleetforge.core.finished_game import is_result_code
from fleetforge.errors import FleetforgeError
from fleetforge.organiser.rounds import scores, wording
from fleetforge.organiser.rounds.tournament import Tournament
from fleetforge.tui.common.dialogs import Dialog
from fleetforge.tui.common.look import BAD, GOOD, QUIET, WARN, line, plain


class ResultDialog(Dialog[str]):
    """One line, which is read back in words as it is typed. A result code can be pasted."""

    HINT = "enter save · esc cancel"
    DEFAULT_CSS = "ResultDialog { #who { height: 2; } #reading { height: 4; margin-top: 1; } }"

    def __init__(self, tournament: Tournament, number: int, typed: str) -> None:
        super().__init__(f"{tournament.title(number)}: a result")
        self.tournament, self.number, self.typed = tournament, number, typed

    def body(self) -> Iterator[Widget]:
        yield Static(id="who")
        yield Input(self.typed, compact=True, select_on_focus=False, max_length=5000)
        yield Static(id="reading")
        named = [b.name for b in self.tournament.scoring.bands if b.name and b.lead is None]
        words = ["NAME wins", "NAME concedes", *(n.split()[0].lower() for n in named), "clear"]
        yield Static(line(f"Also: {' · '.join(words)}", QUIET))

    def on_mount(self) -> None:
        self.query_one(Input).cursor_position = len(self.typed)
        self._read(self.typed)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._read(event.value)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self._read(event.value, BAD):
            self.answer(event.value)

    def _read(self, text: str, fault_style: str = QUIET) -> bool:
        """Shows what the line means, and says whether it is a whole result."""
        who, reading, is_whole = Text(), Text("A result code."), True
        try:
            if not is_result_code(text):
                game = scores.typed_table(self.tournament, self.number, text)
                who = line(f"Table {game.table}:  {'  v  '.join(game.players)}", "bold")
                result = scores.read_typed(self.tournament, self.number, text).result
                words = wording.result_words(self.tournament, self.number, game.but(result=result))
                reading = line(words, f"bold {GOOD}")
                if game.result:
                    old = wording.result_words(self.tournament, self.number, game)
                    reading += plain(f"\nIt replaces: {old}", WARN)
        except FleetforgeError as error:
            reading, is_whole = plain(str(error), fault_style), False
        self.query_one("#who", Static).update(who)
        self.query_one("#reading", Static).update(reading)
        return is_whole


class PlayerDialog(Dialog[list[str]]):
    """A name, a club and an address. Gives what `save` said; its refusal keeps the form open."""

    HINT = "tab next field · enter save · esc cancel"
    DEFAULT_CSS = (
        "PlayerDialog { Horizontal { height: 1; } .label { width: 7; } Input { width: 1fr; } }"
    )

    def __init__(
        self, title: str, values: Sequence[str], save: Callable[[str, str, str], list[str]]
    ) -> None:
        super().__init__(title)
        self.values, self.save = values, save

    def body(self) -> Iterator[Widget]:
        for label, value in zip(("Name", "Club", "Email"), self.values, strict=True):
            field = Input(value, compact=True, max_length=200)
            yield Horizontal(Static(label, classes="label"), field)
        yield Static(classes="problem")

    def on_input_submitted(self) -> None:
        try:
            self.answer(self.save(*(each.value.strip() for each in self.query(Input))))
        except FleetforgeError as error:
            self.query_one(".problem", Static).update(plain(str(error)))
