"""Where die rolls come from: a seed, or a script."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from hashlib import shake_128
from typing import TypeVar

T = TypeVar("T")

_BLOCK = 256
_FACES = bytes(byte % 6 + 1 for byte in range(256))
_UNEVEN = bytes(range(252, 256))  # These would favour the low faces.


class Dice(ABC):
    """A supply of six-sided dice. Every other kind of chance is built on them."""

    __slots__ = ()

    @abstractmethod
    def roll(self, count: int) -> list[int]:
        """The faces of the next `count` dice."""

    def d6(self) -> int:
        return self.roll(1)[0]

    def d3(self) -> int:
        return (self.d6() + 1) // 2

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1, each as likely as any other."""
        if limit < 1:
            raise ValueError("there is nothing to choose from")
        count, span = 0, 1
        while span < limit:
            count, span = count + 1, span * 6
        while True:
            number = 0
            for face in self.roll(count):
                number = number * 6 + face - 1
            if number < span - span % limit:
                return number % limit

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.below(6**6) / (6**6 - 1)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(count)) for count in range(len(left), 0, -1)]


class SeededDice(Dice):
    """One stream of a seed. The n-th die is a hash of (seed, stream, n) and of nothing else.

    So storing `position` is enough to resume, on any machine and any version of Python.
    """

    __slots__ = ("_block", "_faces", "position", "seed", "stream")

    def __init__(self, seed: int, stream: str = "game", position: int = 0) -> None:
        self.seed, self.stream, self.position = seed, stream, position
        self._block, self._faces = -1, b""

    def roll(self, count: int) -> list[int]:
        faces: list[int] = []
        while len(faces) < count:
            block, start = divmod(self.position, _BLOCK)
            if block != self._block:
                self._block, self._faces = block, self._hashed(block)
            taken = self._faces[start : start + count - len(faces)]
            self.position += len(taken)
            faces += taken
        return faces

    def _hashed(self, block: int) -> bytes:
        digest = shake_128(f"{self.seed}/{self.stream}/{block}".encode()).digest(2 * _BLOCK)
        return digest.translate(_FACES, _UNEVEN)[:_BLOCK]


class ScriptError(AssertionError):
    """The rules rolled more or fewer dice than a script expected."""


class ScriptedDice(Dice):
    """Given faces, in order. As a context manager it also fails if any are left over."""

    __slots__ = ("left",)

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self.left = list(faces)
        if any(face not in range(1, 7) for face in self.left):
            raise ValueError(f"a die shows 1 to 6, unlike some of {self.left}")

    def roll(self, count: int) -> list[int]:
        if count > len(self.left):
            raise ScriptError(f"{count} dice were wanted, but the script has only {self.left}")
        faces, self.left = self.left[:count], self.left[count:]
        return faces

    def check_used_up(self) -> None:
        if self.left:
            raise ScriptError(f"{self.left} were never rolled")

    def __enter__(self) -> "ScriptedDice":
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if error is None:
            self.check_used_up()
