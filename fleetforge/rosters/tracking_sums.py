"""The sums and comparisons that a tracking table is written in: `damage + hits >= half Hull`."""

import operator
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from fleetforge.files.words import fold

_TESTS = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_TEST = re.compile(r"(>=|<=|>|<|=)")
_SIGN = re.compile(r"\s*(\+)\s*|\s+(-)\s+")  # A hyphen without spaces is part of a name.
_NUMBER = re.compile(r"-?[0-9]{1,6}")


class Summand(NamedTuple):
    sign: int
    name: str  # A number, a counter's id or the name of one of the card's figures.
    is_halved: bool  # Rounding up.

    @property
    def is_number(self) -> bool:
        return _NUMBER.fullmatch(self.name) is not None


@lru_cache(maxsize=1024)
def summands(amount: int | str) -> tuple[Summand, ...]:
    """The parts of a sum. Raises ValueError if it is none."""
    parts = [each for each in _SIGN.split(f"+{str(amount).strip()}")[1:] if each is not None]
    found = []
    for sign, part in zip(parts[::2], parts[1::2], strict=True):
        name = part.removeprefix("half ").strip()
        if not name or _TEST.search(name):
            raise ValueError(f'"{amount}" is no sum: write it like "half Hull - damage + 1"')
        found.append(Summand(-1 if sign == "-" else 1, name, part.startswith("half ")))
    return tuple(found)


def compared(condition: str) -> tuple[str, str, str]:
    """The two sums of a condition and its test. A sum alone holds when it is above 0."""
    parts = [each.strip() for each in _TEST.split(condition)]
    if len(parts) > 3:
        raise ValueError(f'"{condition}" has more than one comparison')
    return (parts[0], parts[1], parts[2]) if len(parts) == 3 else (parts[0], ">", "0")


class Numbers(NamedTuple):
    """What names stand for on one model. A counter's id comes before a figure's name."""

    counters: Mapping[str, int]
    figures: Mapping[str, int]  # By folded name.

    def total(self, amount: int | str) -> int | None:
        """None if it names something that the model lacks."""
        total = 0
        for each in summands(amount):
            found = self.counters.get(each.name, self.figures.get(fold(each.name)))
            if (number := int(each.name) if each.is_number else found) is None:
                return None
            total += each.sign * (-(-number // 2) if each.is_halved else number)
        return total

    def holds(self, condition: str) -> bool:
        left, test, right = compared(condition)
        first, second = self.total(left), self.total(right)
        return first is not None and second is not None and _TESTS[test](first, second)
