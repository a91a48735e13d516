"""An entry that needs answers, written as a coroutine and advanced a move at a time.

No event loop is involved: `await asked(question)` hands the question to `Questioning`, which
sends back the move that answers it.
"""

from collections.abc import Coroutine, Generator, Sequence
from types import coroutine
from typing import Any

from fleetforge.core.tracking.view import CANCEL, MoveOffer, TableMove, TableQuestion
from fleetforge.errors import InputError

ANSWER, FIELD = "answer", "field"


@coroutine
def asked(question: TableQuestion) -> Generator[TableQuestion, TableMove, TableMove]:
    """The move that is made next, which is one that the question offers."""
    return (yield question)


def answers(labels: Sequence[str], main: int | None = 0) -> tuple[MoveOffer, ...]:
    """Offers whose moves have the position of their label as their `number`."""
    return tuple(
        MoveOffer(label, TableMove(do=ANSWER, number=at), at == main)
        for at, label in enumerate(labels)
    )


class Questioning:
    """The entry in hand, if there is one, and the question that it waits at."""

    def __init__(self) -> None:
        self.question: TableQuestion | None = None
        self._entry: Coroutine[Any, Any, object] | None = None

    def begin(self, entry: Coroutine[Any, Any, object]) -> None:
        self.drop()
        self._entry = entry
        self._advance(None)

    def answer(self, move: TableMove) -> None:
        if self.question is None or not _is_offered(move, self.question):
            raise InputError("Answer the question in hand, or cancel it, first.")
        self._advance(move)

    def drop(self) -> None:
        if self._entry:
            self._entry.close()
        self.question = self._entry = None

    def _advance(self, move: TableMove | None) -> None:
        assert self._entry is not None
        self.question = None
        try:
            self.question = self._entry.send(move)
        except StopIteration:
            self._entry = None


def _is_offered(move: TableMove, question: TableQuestion) -> bool:
    if move.do == CANCEL or any(move == e.move for e in (*question.answers, *question.numbers)):
        return True
    return any(
        move == each.set_to(move.number) and each.least <= move.number <= (each.most or 0)
        for each in question.fields
    )
