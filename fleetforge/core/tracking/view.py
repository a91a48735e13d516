"""A tracked game as any front draws it, and the moves that change it. All of it is plain data."""

from dataclasses import dataclass
from typing import Annotated, Final, Literal, NamedTuple

from pydantic import Field

from fleetforge.files.record import Record, Text

Tone = Literal["plain", "quiet", "warn", "bad"]


class TableMove(Record):
    """One entry at the table. Only its tracker knows what it means; a front passes it on unread."""

    do: Text
    subject: Text = ""
    key: Text = ""
    number: Annotated[int, Field(ge=-(10**9), le=10**9)] = 0


CANCEL: Final = "cancel"
"""The `do` of the move that drops the question in hand."""


class MoveOffer(NamedTuple):
    label: str
    move: TableMove
    is_main: bool = False  # The likeliest among its neighbours.
    is_done: bool = False  # An item of a checklist that has been seen to.


@dataclass(frozen=True, slots=True)
class CounterView:
    """A number or a state. It is set by `move`, with the new value as its `number`."""

    label: str
    value: int
    move: TableMove
    least: int = 0
    most: int | None = None
    start: int = 0  # What it was before anything happened.
    states: tuple[str, ...] = ()  # If there are any, the value is the position of one.
    is_marker: bool = False  # It is 0 or 1: off or on.
    heading: str = ""  # Neighbours with the same one stand under it: `Shields`.
    is_main: bool = False  # It changes often, so it is worth keeping within a tap's reach.
    key: str = ""  # The letter that its game suggests for a keyboard.

    @property
    def is_used_up(self) -> bool:
        """Whether it starts full, as shields do, and goes down."""
        return self.start == self.most and not (self.states or self.is_marker)

    @property
    def text(self) -> str:
        """`exhausted`, `3/4` for what is used up, or `3`."""
        if self.states:
            return self.states[self.value]
        return f"{self.value}/{self.most}" if self.is_used_up else str(self.value)

    def set_to(self, value: int) -> TableMove:
        return self.move.but(number=value)


class ModelMark(NamedTuple):
    text: str  # `crippled`, `Fire x2`.
    tone: Tone = "plain"


def tone_of(left: int, full: int) -> Tone:
    """How a figure that is used up is drawn."""
    return "plain" if left >= full else "bad" if 2 * left <= full else "warn"


@dataclass(frozen=True, slots=True)
class ModelView:
    id: str  # Unique in the game.
    name: str
    unit: str  # Neighbours with the same one are a squadron.
    about: str  # Its kind, its worth and what it carries.
    counters: tuple[CounterView, ...]
    moves: tuple[MoveOffer, ...] = ()
    summary: tuple[ModelMark, ...] = ()  # Its chief figures, for one line: `Hull 6/8`.
    marks: tuple[ModelMark, ...] = ()
    is_out: bool = False  # Destroyed or the like; its first mark says how.
    activated: CounterView | None = None  # A marker.
    card: str | None = None  # Its id in the catalogue's index, for its card and its odds.


@dataclass(frozen=True, slots=True)
class SideView:
    name: str
    score: int
    models: tuple[ModelView, ...]
    counters: tuple[CounterView, ...] = ()
    moves: tuple[MoveOffer, ...] = ()
    about: str = ""  # `second player`, or its Order.


class Explanation(NamedTuple):
    """A paragraph beside a question: what the answers so far come to."""

    heading: str = ""
    text: str = ""
    chances: tuple[tuple[str, float], ...] = ()  # From the mildest outcome to the worst.
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class TableQuestion:
    """A form, a choice or a roll. Until it is answered or cancelled, no other move is taken."""

    title: str
    answers: tuple[MoveOffer, ...]
    explanations: tuple[Explanation, ...] = ()
    fields: tuple[CounterView, ...] = ()
    numbers: tuple[MoveOffer, ...] = ()  # Answers too, for a pad of numbers.
    problem: str = ""  # The rule that its fields break.

    @property
    def cancel(self) -> TableMove:
        return TableMove(do=CANCEL)


@dataclass(frozen=True, slots=True)
class TableView:
    game: str  # `Star Wars: Armada`.
    round: str  # `Round 2 of 6`.
    verdict: str  # Who leads, or who won.
    sides: tuple[SideView, ...]
    moves: tuple[MoveOffer, ...]  # Those of the whole game.
    log: tuple[str, ...]  # The newest last.
    counters: tuple[CounterView, ...] = ()  # Those of the whole game.
    question: TableQuestion | None = None
    is_over: bool = False
    can_undo: bool = False
    can_redo: bool = False
