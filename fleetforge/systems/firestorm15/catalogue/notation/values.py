"""Single values as people write them. Each reader raises ValueError with the cause."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import lru_cache
from typing import TypeVar

from fleetforge.files.words import did_you_mean, fold, listed

Word = TypeVar("Word", bound=StrEnum)

_DASHES = str.maketrans("–—−‐‑", "-----")
_NUMBER = re.compile(
    r"""([+-]?) ?(\d{1,3}(?:[,. ']\d{3})+|\d{1,9})(?:[.,]0{1,2})? ?"""
    r"""(?:["”″%]|''|in\.?|inch(?:es)?|pts?\.?|points?|p)?"""
)
_YES = ("yes", "y", "true", "x", "1", "✓", "✔", "wahr", "vrai")
_NO = ("no", "n", "false", "0", "falsch", "faux")


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Folded, and with one kind of dash."""
    return fold(text).translate(_DASHES).replace("′′", '"')


@lru_cache(maxsize=4096)
def key_of(text: str) -> str:
    """Only what tells one heading or keyword from another."""
    return re.sub(r"[^\w%&]|_", "", plain(text))


def is_nothing(text: str) -> bool:
    return plain(text) in ("", "-", "--", "none", "n/a", "nil")


def quoted(text: str) -> str:
    line = " ".join(text.split())
    return f'"{line[:60]}..."' if len(line) > 60 else f'"{line}"'


def read_number(text: str) -> int:
    """`6`, `6"`, `30%`, `+1`, `180 pts`, `1,200`."""
    found = _NUMBER.fullmatch(plain(text))
    if found and found[2].startswith("0") and not found[2].isdecimal():
        found = None  # 0.300 is a fraction.
    if found is None:
        advice = " Type its value, or let the spreadsheet work it out." if text[:1] == "=" else ""
        raise ValueError(f"{quoted(text)} is not a whole number.{advice}")
    if re.fullmatch(r"\d+\.\d{3}", found[2]):
        raise ValueError(f"{quoted(text)} could be a fraction; write it without the point.")
    return int(found[1] + re.sub(r"\D", "", found[2]))


def read_percent(text: str) -> int:
    number = read_number(text)
    if not 0 <= number <= 100:
        raise ValueError(f"must be from 0 to 100, not {number}.")
    return number


def read_flag(text: str) -> bool:
    if plain(text) not in (*_YES, *_NO):
        raise ValueError(f"write yes or no, not {quoted(text)}.")
    return plain(text) in _YES


def read_word(text: str, words: type[Word], others: Mapping[str, Word] | None = None) -> Word:
    """One of a few fixed words, in any case, in the plural or cut short."""
    known = {key_of(each): each for each in words} | dict(others or {})
    key = key_of(text)
    for spelling in (key, key.removesuffix("s")):
        if spelling in known:
            return known[spelling]
    begun = list(dict.fromkeys(word for name, word in known.items() if name.startswith(key)))
    if key and len(begun) == 1:
        return begun[0]
    if key and begun:
        raise ValueError(f"{quoted(text)} could be {listed(begun, 'or')}.")
    raise ValueError(f"{quoted(text)} is not known.{_choices(text, words)}")


def _choices(text: str, words: Iterable[str]) -> str:
    return did_you_mean(text, words) or f" Write {listed(words, 'or')}."
