"""How much a sentence's words speak for a change to the list, by weights fitted to examples.

`training/fit_talk.py` writes the weights: a logistic regression on words and pairs of words.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights.tsv")

_ENDING = re.compile(r"'|(?<=[a-z]{3})(?:ing|ed|es|s|e)$")


def features(*wordings: Sequence[str]) -> set[str]:
    """The stems of one sentence's wordings, alone and in pairs. `^` and `$` are its ends."""
    stems = [
        ["^", *(_ENDING.sub("", word) for word in each if word != ";"), "$"] for each in wordings
    ]
    pairs = {f"{first} {second}" for each in stems for first, second in pairwise(each)}
    return pairs.union(*stems)


def weight(found: Iterable[str], weights: Mapping[str, float] | None = None) -> float:
    """The logarithm of the odds that a sentence with these features changes its list."""
    table = weights or _fitted()
    return sum(table.get(each, 0) for each in sorted(found))


def is_english(word: str) -> bool:
    """Whether the examples hold the word, which makes them a small dictionary."""
    return _ENDING.sub("", word.lower()) in _fitted()


@cache
def _fitted() -> dict[str, float]:
    rows = (each.split("\t") for each in WEIGHTS.read_text(encoding="utf-8").splitlines())
    return {feature: float(value) for feature, value in rows}
