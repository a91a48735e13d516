"""A table's row as one line, and the caveats on what a line cannot show of its look."""

import re
from collections.abc import Iterable, Mapping, Sequence

UNSEEN = "its colour or format may keep it from being seen"

_A_COUNT = re.compile(r"\d\d?(?: ?[x×])? ")
_COUNTS = re.compile(r"\d(?:, \d)+")
_A_COST = re.compile(r"\d{2,}[\d.,]*(?: ?\w+)?")


def row_of(cells: Sequence[Iterable[str]], merged: Mapping[int, str]) -> tuple[str, str]:
    """The line and its caveat. `merged` is the text of cells that reach down from a row above.

    Such a cell groups what is to its right. What is to its left may or may not share it.
    """
    texts, caveat = list(map(one_cell, cells)), ""
    first = next((at for at, each in enumerate(texts) if each), None)
    for at, text in merged.items():
        if first is not None and at > first and text.strip() and not _A_COST.fullmatch(text):
            texts += [""] * (at + 1 - len(texts))
            texts[at], caveat = one_cell([text]), "it shares a merged cell with the row above"
    if any(map(_COUNTS.fullmatch, texts)):
        caveat = "a cell holds several counts"
    return "\t".join(texts), caveat


def one_cell(paragraphs: Iterable[str]) -> str:
    """Lines that each begin with a count are parted more strongly: they may be squadrons."""
    found = (line.strip() for each in paragraphs for line in each.replace("\t", " ").splitlines())
    lines = list(filter(None, found))
    is_counted = bool(lines and _A_COUNT.match(lines[0]))
    return "".join(("; " if is_counted and _A_COUNT.match(e) else ", ") + e for e in lines)[2:]
