"""Single values as people write them. Each reader raises ValueError with the cause."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import TypeVar

from fleetforge.files.words import did_you_mean, fold, listed

Word = TypeVar("Word", bound=StrEnum)

_DASHES = str.maketrans("–—−‐‑", "-----")
_NUMBER = re.compile(
    r"""([+-]?) ?(\d{1,3}(?:[,. ']\d{3})+|\d{1,9})(?:[.,]0{1,2})? ?"""
    r"""(?:["”″%]|''|in\.?|inch(?:es)?|pts?\.?|points?|p)?"""
)
_RANGE = re.compile(r"(\d{1,3})(?:\.0)?(?: ?(?:-|to|/|\.\.) ?(\d{1,3}))?(?: models?| ships?)?")
_MONTHS = (
    "jan|ene|gen",
    "feb|fev",
    "mar|mrz",
    "apr|avr|abr",
    "ma[yig]",
    "jun|juin|giu",
    "jul|juil|lug",
    "aug|aou|ago",
    "sep|set",
    "o[ckt]t",
    "nov",
    "de[cz]|dic",
)
_YES = ("yes", "y", "true", "x", "1", "✓", "✔", "wahr", "vrai")
_NO = ("no", "n", "false", "0", "falsch", "faux")


def plain(text: str) -> str:
    """Folded, and with one kind of dash."""
    return fold(text).translate(_DASHES).replace("′′", '"')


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


def read_squadron(text: str) -> dict[str, int]:
    """`2-3`, `2 to 3`, `1`, or the date that a spreadsheet made of `2-3`."""
    if found := _RANGE.fullmatch(plain(text)):
        least, most = int(found[1]), int(found[2] or found[1])
        if least > most:
            raise ValueError(f"{quoted(text)} has the larger number first.")
    elif recovered := undated(text):
        least, most = recovered
    elif re.fullmatch(r"\d{5}(\.0)?", plain(text)) or _date_parts(text):
        raise ValueError(f'the spreadsheet turned this size into the date {text}; write "2 to 3".')
    else:
        raise ValueError(f"{quoted(text)} is not a squadron size such as 1, 2-3 or 2 to 3.")
    return {"min": least, "max": most}


def undated(text: str) -> tuple[int, int] | None:
    """3 February and 2 March were both `2-3`, since the smaller number is written first."""
    parts = _date_parts(text)
    if parts is None or _RANGE.fullmatch(plain(text)):
        return None
    first, second, year = parts
    # `2-15` can become February 2015, shown as its first day.
    was_a_year = year is not None and 1 in (first, second) and not 2020 <= year < 2100
    if was_a_year or not 1 <= min(first, second) <= 12 or max(first, second) > 31:
        return None
    return min(first, second), max(first, second)


def _date_parts(text: str) -> tuple[int, int, int | None] | None:
    """Day and month in either order, and the year."""
    date = re.sub(r"[ t]\d{1,2}:\d\d.*", "", plain(text))
    if not re.fullmatch(r"(?:(?:\d{1,4}|[a-z]{3,9})(?:[-/., ]+|$)){2,3}", date):
        return None
    numbers, names = re.findall(r"\d+", date), re.findall("[a-z]+", date)
    months = [n for name in names for n, month in enumerate(_MONTHS, 1) if re.match(month, name)]
    year = None
    if len(numbers) + len(months) == 3 and numbers:
        year = int(numbers.pop(0 if len(numbers[0]) == 4 else -1))
        year += 2000 if year < 100 else 0
    parts = [*months, *map(int, numbers)]
    return (parts[0], parts[1], year) if len(parts) == 2 and len(months) == len(names) else None
