"""The quick dialogs: a target by its letter, and the rolls of an action one after another."""

from collections.abc import Iterator, Sequence
from functools import partial
from string import ascii_letters
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from fleetforge.systems.firestorm15.engine.core.admiral import ADMIRAL_RANGE, Reroll
from fleetforge.systems.firestorm15.engine.core.criticals import HARD_POUNDING
from fleetforge.systems.firestorm15.engine.core.decisions import Allotment, Answer
from fleetforge.systems.firestorm15.engine.core.pieces import Piece
from fleetforge.systems.firestorm15.play.tracker.asking import (
    ROLL,
    Count,
    Prompt,
    choices_of,
    question_of,
)
from fleetforge.systems.firestorm15.play.tracker.checklist import Item
from fleetforge.systems.firestorm15.play.tracker.forms.form import Form, FormAnswer
from fleetforge.systems.firestorm15.play.tracker.tally import Tally
from fleetforge.systems.firestorm15.play.tracker.tracker import Tracker
from fleetforge.tui.common.dialogs import Ask, Choose, Dialog
from fleetforge.tui.common.look import ACCENT, GOOD, QUIET, WARN, fitted, plain
from fleetforge.tui.common.rows import Drawn
from fleetforge.tui.firestorm15.tracker.fleet_pane import piece_line
from fleetforge.tui.firestorm15.tracker.form_dialog import FormDialog
from fleetforge.tui.firestorm15.tracker.recent import packed

T = TypeVar("T")
_RECENT_LINES, _WIDTH = 6, 72
_CHOOSE = "↑↓ and enter · backspace back · esc cancel"


class PlayersAtTerminal:
    """Puts a scorer's questions in dialogs. Each method is awaited inside a flow."""

    def __init__(self, tracker: Tracker) -> None:
        self.tracker = tracker

    async def ask(self, title: str, text: str, *labels: str) -> str | None:
        return await Ask(title, text, *labels).ask()

    async def choose(self, title: str, choices: Sequence[tuple[str, T]]) -> T | None:
        return await Choose(title, choices).ask()

    async def fill(self, form: Form[T]) -> FormAnswer[T] | None:
        return await FormDialog(form).ask()

    async def target(self, title: str, pieces: Sequence[Piece]) -> Piece | None:
        return await PickTarget(title, self.tracker.tally, pieces).ask()

    async def tick(self, title: str, text: str, items: Sequence[Item], due: Item) -> Item | None:
        rows = [(_ticked(item), item) for item in items]
        return await Choose(title, rows, text=plain(f"{text}\n", QUIET), current=due).ask()

    async def roll(self) -> bool | None:
        return await Rolling(self.tracker).ask()


def _ticked(item: Item) -> Text:
    mark = Text("✓ ", GOOD) if item.done else Text("□ ")
    return Text.assemble(mark, plain(item.label, QUIET if item.done else ""))


class PickTarget(Dialog[Piece]):
    """A piece keeps its letter for the whole game."""

    HINT = "its letter, or ↑↓ and enter · esc cancel"
    DEFAULT_CSS = "PickTarget #frame { width: 56; OptionList { max-height: 90vh; } }"

    def __init__(self, title: str, tally: Tally, pieces: Sequence[Piece]) -> None:
        super().__init__(title)
        self.tally, self.pieces = tally, pieces
        self.letters = dict(zip(tally.of_side(pieces[0].side), ascii_letters, strict=False))

    def body(self) -> Iterator[Widget]:
        def row(piece: Piece) -> Option:
            letter = Text(f"{self.letters.get(piece, ' ')}  ", f"bold {WARN}")
            return Option(Drawn(partial(piece_line, self.tally, piece, letter), 1))

        yield OptionList(*map(row, self.pieces))

    def on_key(self, event: events.Key) -> None:
        for piece in self.pieces:
            if event.character and self.letters.get(piece) == event.character:
                event.stop()
                self.answer(piece)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self.pieces[event.option_index])


class Rolling(Dialog[bool]):
    """Asks until the action is done, or needs a form. Gives None if it is cancelled."""

    HINT = "number + enter · r roll · R roll all · backspace back · esc cancel"
    DEFAULT_CSS = """
    Rolling #frame {
        width: 76;
        #so-far { height: 6; content-align-vertical: bottom; }
        #question { height: auto; min-height: 2; margin-top: 1; }
        OptionList { height: 7; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "roll", "roll these dice for me"),
        Binding("R", "roll(True)", "roll these and all that follow"),
        Binding("a", "claim", "the Admiral re-rolls the critical that is typed"),
        Binding("backspace", "back", "take back the last entry"),
    ]

    def __init__(self, tracker: Tracker) -> None:
        super().__init__("Dice")
        self.tracker, self.typed = tracker, ""
        self.entries: list[Answer] = []
        self.claim: Reroll | None = None  # What the attacker would be asked after this roll.

    def body(self) -> Iterator[Widget]:
        yield Static(id="so-far")
        yield Static(id="question")
        yield OptionList()

    def on_mount(self) -> None:
        self.show()

    def show(self) -> None:
        prompt, self.typed = self.tracker.prompt, ""
        if prompt is None or isinstance(prompt, Allotment):
            self.answer(True)
            return
        self.claim = self._attackers_reroll(prompt)
        recent = "\n".join(packed(self.tracker.pending_lines, _WIDTH, _RECENT_LINES))
        self.query_one("#so-far", Static).update(plain(recent, QUIET))
        self._ask(prompt)
        choices = choices_of(prompt, self.tracker.tally)
        self.entries = [entry for entry, _ in choices]
        listing = self.query_one(OptionList).set_options(
            Option(Drawn(partial(fitted, plain(label)), 1)) for _, label in choices
        )
        listing.highlighted = 0
        self._caption(prompt)

    def _caption(self, prompt: Prompt) -> None:
        frame = self.query_one("#frame")
        if isinstance(prompt, Count):
            frame.border_title, frame.border_subtitle = "Dice", self.HINT
        else:
            frame.border_title = plain(f"{self.tracker.tally.sides[prompt.player].name} decides")
            frame.border_subtitle = ("y or n · " if self._is_yes_or_no else "") + _CHOOSE

    @property
    def _is_yes_or_no(self) -> bool:
        return any(entry is True for entry in self.entries)

    def _attackers_reroll(self, prompt: Prompt) -> Reroll | None:
        on_the_table = isinstance(prompt, Count) and prompt.on_the_table
        after = self.tracker.foresee(HARD_POUNDING) if on_the_table else None
        if not (isinstance(after, Reroll) and after.by_admiral):
            return None
        return after if after.player != self.tracker.tally.piece(after.piece).side else None

    def _ask(self, prompt: Prompt) -> None:
        text = question_of(prompt, self.tracker.tally)
        question = Text.assemble(plain(text, f"bold {ACCENT}"), (f" {self.typed}", f"bold {WARN}"))
        if self.claim:
            hint = f'\nWithin {ADMIRAL_RANGE}" of the Admiral? Press a instead of enter to re-roll.'
            question.append(hint, QUIET)
        self.query_one("#question", Static).update(question)

    def _enter(self, *entries: Answer) -> None:
        if self.tracker.prompt is not None:
            for entry in entries:
                self.tracker.enter(entry)
            self.show()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        """Whoever typed a critical has seen it, and need not be asked about the Admiral too."""
        self._enter(self.entries[event.option_index], *[False] * bool(self.claim and self.typed))

    def action_claim(self) -> None:
        at = self.query_one(OptionList).highlighted
        if self.claim and at is not None and self.entries[at] != ROLL:
            self._enter(self.entries[at], True)

    def on_key(self, event: events.Key) -> None:
        key, prompt = event.character or "", self.tracker.prompt
        if isinstance(prompt, Count) and key.isdecimal():
            self._type(prompt, (self.typed + key)[:4])
        elif key in ("y", "n") and self._is_yes_or_no:
            event.stop()  # Or the screen below would take it too, once this has closed.
            self._enter(key == "y")

    def _type(self, prompt: Count, typed: str) -> None:
        """A number that the dice cannot show selects nothing, so Enter does nothing."""
        self.typed = typed
        self._ask(prompt)
        known = bool(typed) and int(typed) in prompt.numbers
        at = self.entries.index(int(typed)) if known else None if typed else 0
        self.query_one(OptionList).highlighted = at

    def action_roll(self, everything: bool = False) -> None:
        while isinstance(prompt := self.tracker.prompt, Count) and prompt.rollable:
            self.tracker.enter(ROLL)
            if not everything:
                break
        self.show()

    def action_back(self) -> None:
        if self.typed and isinstance(prompt := self.tracker.prompt, Count):
            self._type(prompt, self.typed[:-1])
        elif self.tracker.pending and self.tracker.pending.entries:
            self.tracker.undo()
            self.show()
