"""Lists kept as a table, whose heading says which column is the count and which the cost."""

import re
from dataclasses import replace
from typing import NamedTuple

from fleetforge.core.document import DocumentLine
from fleetforge.rosters.typed.phrases import Cost, Phrase, numbers_in, scan
from fleetforge.rosters.typed.vocabulary import Vocabulary

_COLUMNS = {
    "count": re.compile(r"qty\.?|quantity|count|number|num|no\.? of \w+|models|how many", re.I),
    "each": re.compile(
        r"(?:(?:cost|points|pts|price) )?(?:each|per \w+)|unit (?:cost|price)", re.I
    ),
    "cost": re.compile(r"(?:sub)?total(?: \w+)?|cost|points|pts|price", re.I),
    "row": re.compile(r"#|no\.?|row|sqn|squadron|tier|slot", re.I),
}
_FIGURE = re.compile(r"[x×]? ?\d{1,5}(?:\.\d+)? ?(?:[x×]|pts?|points?)?", re.I)


class Columns(NamedTuple):
    separator: str
    meanings: tuple[str, ...]  # For each column, a key of `_COLUMNS`, or nothing.

    def read(self, line: DocumentLine, words: Vocabulary) -> tuple[Phrase, list[str]] | None:
        """A row's phrase, with the cells that gave its figures. A missing count is 0."""
        cells = line.row.split(self.separator)
        if len(cells) < 2:
            return None
        figures, text = {}, line.text
        at = -line.row.find(line.text)
        for cell, meaning in zip(cells, self.meanings, strict=False):
            if meaning and _FIGURE.fullmatch(cell.strip()):
                figures[meaning] = cell.strip()
                start, end = max(0, at), max(0, at + len(cell))
                text = text[:start] + " " * len(text[start:end]) + text[end:]
            at += len(cell) + 1
        phrase = scan(text, words)
        if phrase.mentions and phrase.mentions[0].count is None:
            count = numbers_in(figures.get("count", "0"))[0]
            costs = [
                Cost(figures[key], numbers, numbers[0], is_each=key == "each")
                for key in ("cost", "each")
                if (numbers := numbers_in(figures.get(key, "")))
            ]
            first = replace(phrase.mentions[0], count=int(count) if count % 1 == 0 else 0)
            first.costs = first.costs + costs[:1]
            phrase = replace(phrase, mentions=[first, *phrase.mentions[1:]])
        elif phrase.mentions and "count" in figures:
            return None  # It has two counts, which the grammar will ask about.
        return phrase, list(figures.values())

    def has_zero(self, line: DocumentLine) -> bool:
        cells = zip(line.row.split(self.separator), self.meanings, strict=False)
        return any(meaning == "count" and cell.strip() == "0" for cell, meaning in cells)


def columns_of(line: DocumentLine) -> Columns | None:
    """The columns, if the line is the heading of a table that has one for counts."""
    separator = next((each for each in "\t|,;" if each in line.row), None)
    if separator is None or re.search(r"\d", line.row):
        return None
    meanings = tuple(
        next((key for key, label in _COLUMNS.items() if label.fullmatch(cell.strip())), "")
        for cell in line.row.split(separator)
    )
    return Columns(separator, meanings) if meanings.count("count") == 1 else None
