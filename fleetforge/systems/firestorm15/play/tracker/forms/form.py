"""A form as data: rows of values to turn, and a preview of what they come to."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from fleetforge.core.tracking.view import Explanation
from fleetforge.systems.firestorm15.engine.core.pieces import Piece
from fleetforge.systems.firestorm15.play.tracker.values import YES_NO, plainly

Result = TypeVar("Result")
Preview = tuple[Explanation, ...]
ANOTHER = "+ Another attack"
NEXT = object()
"""What a shortcut sets its row to, if it turns the row rather than naming a value."""


@dataclass(frozen=True, slots=True)
class FormRow:
    key: Hashable
    label: str
    options: Sequence[Any] = YES_NO
    word: Callable[[Any], str] = plainly
    shortcuts: Mapping[str, Any] = field(default_factory=dict)
    usual: Any = NEXT  # What space switches it on to.


class FormAnswer(NamedTuple, Generic[Result]):
    result: Result
    more_follow: bool


class Form(Generic[Result]):
    accept = "Roll"
    repeatable = False  # Another may be declared before any is resolved.

    def __init__(self, title: str) -> None:
        self.title = title
        self.values: dict[Hashable, Any] = {}

    def rows(self) -> Iterator[FormRow]:
        raise NotImplementedError

    def preview(self) -> Preview:
        return ()

    def result(self, more_follow: bool = False) -> Result:
        """Raises InputError with the rule that the values break."""
        raise NotImplementedError

    def value(self, row: FormRow) -> Any:
        return self.values.get(row.key, row.options[0])

    def set(self, key: Hashable, value: Any) -> None:
        self.values[key] = value

    def turn(self, row: FormRow, step: int) -> None:
        """Words go round; numbers stop at their ends."""
        current, count = self.value(row), len(row.options)
        at = (row.options.index(current) if current in row.options else 0) + step
        at = min(max(at, 0), count - 1) if isinstance(row.options, range) else at % count
        self.set(row.key, row.options[at])

    def toggle(self, row: FormRow) -> None:
        if row.usual is NEXT:
            self.turn(row, 1)
        else:
            self.set(row.key, row.options[0] if self.value(row) != row.options[0] else row.usual)

    def tick(self, group: str, pieces: Iterable[Piece]) -> None:
        self.values |= {(group, piece.id): True for piece in pieces}

    def ticked(self, group: str, pieces: Iterable[Piece]) -> tuple[int, ...]:
        return tuple(piece.id for piece in pieces if self.values.get((group, piece.id)))


def ticks(group: str, pieces: Iterable[Piece], when_on: str) -> Iterator[FormRow]:
    for piece in pieces:
        yield FormRow((group, piece.id), piece.name, word=lambda on: when_on if on else "-")


def explained(
    headline: str, facing: str, chances: Mapping[str, float], why: Iterable[str]
) -> Preview:
    """The dice, what they meet, the odds, and the reasons."""
    return (Explanation(headline, facing, tuple(chances.items()), tuple(why)),)
