"""What every action at the table has in common."""

from collections.abc import Iterable
from typing import Annotated, Self, TypeVar

from pydantic import Field

from fleetforge.errors import InputError
from fleetforge.files.record import Record
from fleetforge.systems.firestorm15.engine.core.damage import lose
from fleetforge.systems.firestorm15.engine.core.decisions import Steps
from fleetforge.systems.firestorm15.engine.core.pieces import IN_FOLD_SPACE, Loss, Piece, Ship
from fleetforge.systems.firestorm15.play.tracker.asking import AskingReferee
from fleetforge.systems.firestorm15.play.tracker.tally import Tally

T = TypeVar("T")
MOST_DICE = 200

Id = Annotated[int, Field(strict=True)]
Ids = Annotated[tuple[Id, ...], Field(max_length=1000)]
SomeIds = Annotated[Ids, Field(min_length=1)]
Band = Annotated[int, Field(strict=True, ge=1, le=4)]
Number = Annotated[int, Field(strict=True, ge=0, le=MOST_DICE)]


class Action(Record):
    """One thing that happens at the table, and one step to undo."""

    def problem(self, tally: Tally) -> str | None:
        """The rule that it breaks."""
        return None

    def warning(self, tally: Tally) -> str | None:
        """A rule that it breaks if the turn went as it was entered. The players may overrule it."""
        return None

    def checked(self, tally: Tally) -> Self:
        if problem := self.problem(tally):
            raise InputError(problem)
        return self

    def play(self, ref: AskingReferee) -> Steps[None]:
        raise NotImplementedError


def first(problems: Iterable[str | None]) -> str | None:
    return next(filter(None, problems), None)


def once(items: Iterable[T]) -> list[T]:
    return list(dict.fromkeys(items))


def activate(ref: AskingReferee, piece: Piece) -> None:
    for each in ref.tally.unit(piece):
        each.activated = True
        shunt_out_if_due(ref, each)


def shunt_out_if_due(ref: AskingReferee, piece: Piece) -> None:
    if isinstance(piece, Ship) and piece.shunting >= IN_FOLD_SPACE:
        lose(ref, piece, Loss.SHUNTED)
