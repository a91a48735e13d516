"""A question put to one player, and the generators that ask such questions."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypeAlias, TypeVar

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.dice.sources import Dice

T = TypeVar("T")

Answer: TypeAlias = Any
"""Plain data that JSON can hold: None, bools, numbers, strings, lists, and dicts of them."""

Namer: TypeAlias = Callable[[int], str]
"""Gives the name of the ship or Flight with an id."""


class IllegalAnswer(InputError):
    """An answer breaks a rule, which the message states. Nothing has changed."""


@dataclass(slots=True)
class Decision:
    """Something that `player` (0 or 1) must decide before play goes on."""

    kind: ClassVar[str] = "decision"
    routine: ClassVar[bool] = False  # A screen may take the default without asking.

    player: int

    @property
    def default(self) -> Answer:
        """A legal and sensible answer."""
        raise NotImplementedError

    def check(self, answer: Answer) -> None:
        """Raise IllegalAnswer unless the answer is legal. Never changes anything."""
        raise NotImplementedError

    def random_answer(self, dice: Dice) -> Answer:
        """Any legal answer."""
        return self.default

    def question(self, name: Namer) -> str:
        return self.kind.replace("-", " ").capitalize() + "?"

    def label(self, option: Answer, name: Namer) -> str:
        """How a screen words one option."""
        if option is None or isinstance(option, bool):
            return {None: "None", True: "Yes", False: "No"}[option]
        return str(option).replace("-", " ").capitalize()


Steps: TypeAlias = Generator[Decision, Answer, T]
"""A sequence of play. It yields decisions, is sent checked answers, and returns a T."""


@dataclass(slots=True)
class Choice(Decision):
    """One of a few options. The first is the default."""

    options: Sequence[Answer]

    @property
    def default(self) -> Answer:
        return self.options[0]

    def check(self, answer: Answer) -> None:
        _check_among(answer, self.options, self.kind)

    def random_answer(self, dice: Dice) -> Answer:
        return dice.choice(self.options)


@dataclass(slots=True)
class ShipChoice(Choice):
    """A choice about one ship, whose name fills the gap in `asks`."""

    asks: ClassVar[str] = "{}?"

    ship: int

    def question(self, name: Namer) -> str:
        return self.asks.format(name(self.ship))


@dataclass(slots=True)
class Allotment(Decision):
    """One option for each of several pieces, answered as a list in the order of `pieces`."""

    pieces: Sequence[int]
    options: Sequence[Sequence[Answer]]

    @property
    def default(self) -> Answer:
        return [row[0] for row in self.options]

    def check(self, answer: Answer) -> None:
        if not isinstance(answer, list | tuple) or len(answer) != len(self.pieces):
            raise IllegalAnswer(f"{self.kind}: answer with a list of {len(self.pieces)}.")
        for chosen, row in zip(answer, self.options, strict=True):
            _check_among(chosen, row, self.kind)
        if problem := self.conflict(answer):
            raise IllegalAnswer(problem)

    def conflict(self, answer: Sequence[Answer]) -> str | None:
        """The rule that options, each legal alone, break together."""
        return None

    def random_answer(self, dice: Dice) -> Answer:
        answer = [dice.choice(row) for row in self.options]
        return self.default if self.conflict(answer) else answer


def _check_among(answer: Answer, options: Sequence[Answer], kind: str) -> None:
    for option in options:
        if answer is option or (answer == option and _is_alike(answer, option)):
            return
    raise IllegalAnswer(f"{kind}: the choices are {', '.join(map(str, options))}.")


def _is_alike(answer: Answer, option: Answer) -> bool:
    """To Python, True and 1.0 equal 1; but neither is the ship with that id."""
    if type(option) is list:
        return type(answer) is list and all(map(_is_alike, answer, option))
    if isinstance(option, str):
        return isinstance(answer, str)
    return type(answer) is type(option) or (type(option) is float and type(answer) is int)


def play_out(steps: Steps[T], answer: Callable[[Decision], Answer] | None = None) -> T:
    """Run a sequence to its end, on the defaults unless something else gives the answers."""
    try:
        decision = next(steps)
        while True:
            given = decision.default if answer is None else answer(decision)
            decision.check(given)
            decision = steps.send(given)
    except StopIteration as end:
        result: T = end.value
        return result
