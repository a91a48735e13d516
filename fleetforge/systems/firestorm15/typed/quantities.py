"""What each number on a line is: a cost, a count of something, or a number of squadrons."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from fleetforge.core.document import LARGEST_COUNT
from fleetforge.systems.firestorm15.typed.tokens import Token, shape
from fleetforge.systems.firestorm15.typed.words import Kind

LARGEST_BARE_COUNT = 12
"""Above this a number with nothing to mark it is a cost: no squadron or Flight is so large."""


class Style(Enum):
    BARE = auto()
    BEFORE = auto()  # 3x
    AFTER = auto()  # x3
    MODELS = auto()  # 3 models
    WINGS = auto()  # 3 wings
    SQUADRONS = auto()  # 2 squadrons of
    FLIGHTS = auto()  # 2 flights of


@dataclass(frozen=True, slots=True)
class Quantity:
    number: int
    style: Style = Style.BARE
    groups: int = 1  # 2x3: two squadrons, or two Flights, of three.
    is_in_a_sum: bool = False  # 3 x 60, which may only repeat a count.


_FORMS = re.compile(
    r"(?P<label>[lw]n(?=:.*n)|^T?sn(?=_*[nx]|[^n]*xn))"
    r"|(?P<cost>np|p[:<]?n(?![xmw]|[_F]*[CWT]))"
    r"|(?P<grid>nxn(?!p)|nx<n(?=&))"
    r"|(?P<FLIGHTS>nx?l|nx?s(?=_*n?x?W))"
    r"|(?P<SQUADRONS>nx?T?s|xns|nx(?=<n))"
    r"|(?P<WINGS>nx?w)"
    r"|(?P<MODELS>nx?m|m:?n(?![xp]|[_F]*C))"
    r"|(?P<BEFORE>nx)"
    r"|(?P<AFTER>xn(?!p))"
    r"|(?P<BARE>n)"
    r"|."
)


def with_quantities(tokens: list[Token]) -> list[Token]:
    """Each number and the words that mark it become one token: a COST, or a NUMBER's Quantity."""
    folded: list[Token] = []
    for found in _FORMS.finditer(shape(tokens)):
        run = tokens[found.start() : found.end()]
        numbers = [each for each in run if each.kind is Kind.NUMBER]
        if found.lastgroup is None:
            folded += run
        elif found.lastgroup == "grid":
            is_priced = shape(folded[-1:]) == Kind.OPTION
            folded += _grid(*numbers, largest=4 if is_priced else LARGEST_BARE_COUNT)
        elif found.lastgroup == "cost" or _is_a_price(tokens[: found.start()], run):
            folded.append(replace(numbers[0], kind=Kind.COST))
        elif found.lastgroup != "label":
            quantity = Quantity(numbers[0].value, Style[found.lastgroup])
            folded.append(replace(numbers[0], start=run[0].start, end=run[-1].end, value=quantity))
    return folded


def _is_a_price(before: list[Token], run: list[Token]) -> bool:
    """`Flak @ 5`, or `3 Atlas transport ships - 120`."""
    is_large = run[0].kind is Kind.MODELS and run[-1].value > LARGEST_COUNT
    return is_large or (shape(before[-2:]) in ("W:", "O:") and before[-1].text == "@")


def _grid(first: Token, second: Token, *, largest: int) -> list[Token]:
    if second.value > largest:  # 3 x 60
        count = replace(first, value=Quantity(first.value, Style.BEFORE, is_in_a_sum=True))
        return [count, replace(second, kind=Kind.COST)]
    if first.value > largest:  # 60 x 3
        count = replace(second, value=Quantity(second.value, Style.AFTER, is_in_a_sum=True))
        return [replace(first, kind=Kind.COST), count]
    return [replace(first, end=second.end, value=Quantity(second.value, Style.BEFORE, first.value))]
