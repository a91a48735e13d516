"""The names that a typed list may use, matched whatever their case, spacing and punctuation."""

import difflib
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

from fleetforge.files.words import fold

Kind = Literal["card", "option", "faction", "force", "game", "keyword"]
"""Cards and options are what a list picks. The other kinds say something about those."""

_WORD = re.compile(r"[^\W_]+|&")
_SAME_WORD = {"the": "", "mk": "mark", "&": "and", "sh": "shield", "nukes": "nuclear"}
_SAME_WORD |= {"torp": "torpedo", "torps": "torpedoes", "assaulters": "assaultshuttles"}
# `All Fighters, Follow Me!`, `"Dutch" Vander`, `Shields (2)`.
_HOLDS_A_BREAK = re.compile(r'[,;:=@]|(?<!\d)"|[(\[]\s*\d|\d\s*(?:pts?|points?)\b', re.I)
_LONGEST_GUESS = 80


class Meaning(NamedTuple):
    kind: Kind
    value: str  # An id; for an option, its name's key.


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """A name's letters and digits alone: `Lambda-class Shuttle` gives `lambdashuttle`."""
    words = _WORD.findall((name.lower() if name.isascii() else fold(name)).replace("'", ""))
    return "".join([_SAME_WORD.get(each, each) for each in words]).replace("class", "")


class Vocabulary:
    """Fill it before the first look-up."""

    def __init__(self) -> None:
        self._meanings: dict[str, list[Meaning]] = {}
        self._loose: dict[str, list[Meaning]] = {}
        self._names: dict[str, str] = {}  # Of cards and options, as printed.
        self.parts: dict[str, list[Meaning]] = {}  # `beam`, for Beam Primaries.
        self.with_breaks: dict[str, str] = {}  # Names that hold a comma, quotes or a number apart.
        self.kinds: set[str] = set()  # The keys of `Cruiser, Tier 2` and the like.
        self.ids: dict[str, Meaning] = {}  # What `{id}` means.
        self.scanned: dict[str, Any] = {}  # Exports repeat their lines, so each is scanned once.

    def add(self, names: Iterable[str], kind: Kind, value: str, *, loosely: bool = False) -> None:
        """A loose name, such as a short form, gives way to any other that is spelt the same."""
        meaning = Meaning(kind, value)
        for name in names:
            if not (key := name_key(name)) or key.isdecimal():  # A number is a count or a cost.
                continue
            known = (self._loose if loosely else self._meanings).setdefault(key, [])
            if meaning not in known:
                known.append(meaning)
            if kind in ("card", "option"):
                self._names.setdefault(key, name)
            if _HOLDS_A_BREAK.search(name):
                self.with_breaks[key] = self.with_breaks.get(key, "") + name

    def add_parts(self, parts: Iterable[str], kind: Kind, value: str) -> None:
        """Words that stand for a name only where one is due. `with_parts` knows them."""
        for key in {name_key(each) for each in parts}:
            self.parts.setdefault(key, []).append(Meaning(kind, value))

    @cached_property
    def with_parts(self) -> "Vocabulary":
        wider = Vocabulary()
        wider._meanings, wider._loose = self._meanings, self.parts | self._loose
        wider.with_breaks, wider.ids = self.with_breaks, self.ids
        return wider

    def meanings(self, key: str) -> list[Meaning]:
        return self._meanings.get(key) or self._loose.get(key) or []

    def meanings_of_plural(self, key: str) -> list[Meaning]:
        return next(filter(None, map(self.meanings, singulars(key))), [])

    def can_go_on(self, key: str) -> bool:
        """Whether some name starts like this."""
        at = bisect_left(self._sorted, key)
        return at < len(self._sorted) and self._sorted[at].startswith(key)

    def closest(self, words: str, cutoff: float = 0.7) -> list[str]:
        """The printed names that are most like these words, one for each meaning."""
        key = name_key(words[:_LONGEST_GUESS])
        near = difflib.get_close_matches(key, self._names, 6, cutoff)
        return list(dict.fromkeys(self._printed[tuple(self.meanings(each))] for each in near))[:3]

    def resembles(self, words: str, is_whole: bool) -> bool:
        """Whether they could be a slip for a name; or, unless `is_whole`, a part of one."""
        key = name_key(words).removesuffix("s")
        return bool(self.closest(words, 0.75)) or (
            not is_whole
            and (
                any(key in each for each in self._names)
                or bool(difflib.get_close_matches(key[:_LONGEST_GUESS], self.parts, 1, 0.75))
            )
        )

    @cached_property
    def _printed(self) -> dict[tuple[Meaning, ...], str]:
        """For each meaning, the name that was added first, and so is no short form."""
        return {tuple(self.meanings(key)): name for key, name in reversed(self._names.items())}

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted({*self._meanings, *self._loose})


def singulars(key: str) -> Iterator[str]:
    if key.endswith("s"):
        yield key[:-1]
        if key.endswith("es"):
            yield key[:-2]
        if key.endswith("ies"):
            yield f"{key[:-3]}y"
        if key.endswith("ves"):
            yield f"{key[:-3]}f"
    elif key.endswith("men"):
        yield f"{key[:-3]}man"
