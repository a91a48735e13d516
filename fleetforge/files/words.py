"""Matching names as people write them, and wording lists and counts."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

_LONGEST_GUESS = 80
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {
    **{word: number for number, word in enumerate(_NUMBERS.split(), 1)},
    **dict.fromkeys(("single", "lone"), 1),
    **dict.fromkeys(("pair", "brace", "couple"), 2),
    "trio": 3,
    "half a dozen": 6,
    "dozen": 12,
}
_PLURALS = (
    *(("", ending) for ending in ("s", "es")),
    *(("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men"), ("us", "i"), ("um", "a")),
    *(("is", "es"), ("a", "ae"), ("ex", "ices"), ("ix", "ices")),
)


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """A name without the differences that do not count: letter case, accents and spacing."""
    if name.isascii():
        return " ".join(name.lower().split())
    letters = unicodedata.normalize("NFKD", name.replace("’", "'")).casefold()
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def plurals(word: str) -> Iterator[str]:
    """Every way in which somebody might make a lower-case word plural."""
    return (word.removesuffix(one) + many for one, many in _PLURALS if word.endswith(one))


def closest(name: str, known: Iterable[str], most: int = 3, cutoff: float = 0.6) -> list[str]:
    import difflib  # Most runs have nothing misspelt.

    by_fold = {fold(each): each for each in known}
    near = difflib.get_close_matches(fold(name[:_LONGEST_GUESS]), by_fold, most, cutoff)
    return [by_fold[each] for each in near]


def did_you_mean(name: str, known: Iterable[str], most: int = 3) -> str:
    return suggestion(closest(name, known, most))


def suggestion(near: Sequence[str]) -> str:
    """A sentence to append to a message, or nothing if no known name is near."""
    return f" Did you mean {listed(near, 'or')}?" if near else ""


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def times(count: int, name: str) -> str:
    return name if count == 1 else f"{count} x {name}"


def so_many(count: int, name: str) -> str:
    """`3 × Sentinel`, for screens. `times` gives the form that typed lists have."""
    return f"{count} × {name}" if count > 1 else name


def capitalised(text: str) -> str:
    """The text with a capital first, and its other letters as they are."""
    return text[:1].upper() + text[1:]


def percent(chance: float) -> str:
    """A chance in words; never 0% or 100% for what only rounds to them."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 else f"{chance:.1%}"
