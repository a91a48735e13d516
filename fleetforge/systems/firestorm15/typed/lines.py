"""A document's lines as this reader may rewrite them, and the numbering that it takes off."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from itertools import pairwise
from operator import attrgetter

from fleetforge.core.document import NUMBERED, Document, DocumentLine

_LOOSE_NUMBER = re.compile(r"[(\[]?(\d{1,2})(?:[)\]]|\s*[-:|\t]|(?=\s+\d))\s*(?=\S)")
_A_COUNT = re.compile(r"^\d{1,2}\b|\b\d{1,2} ?[x×]|(?<![a-z])[x×] ?\d|\t\d\b", re.I)
_FOOTNOTE = re.compile(
    r"(\(\w\)(?= ?=)|[*†★])[ =:-]*(?:star )?(?:admiral|flagship)(?:'s \w+)?\.?", re.I
)
_NUMBERED_SHIP = re.compile(r"([^\W\d][\w -]{2,30}?) [#(]?([1-9])\)?(?= ?[(:,-]| with\b|$)")
_A_SHARE = re.compile(
    r"(?:only )?(?:one|two|[12])(?: of them)? (?:with|has|have|takes?) "
    r"|(?:star )?admiral (?:is )?(?:on|aboard) the (?:first|second|last|lead)\b",
    re.I,
)
_VALUES = attrgetter(*(each.name for each in fields(DocumentLine)))
CardsNamed = Callable[[str], set[str]]


@dataclass(slots=True, eq=False)
class Line(DocumentLine):
    origin: DocumentLine = field(kw_only=True)  # As it stands on the page, for the audit.
    labels: list[str] = field(default_factory=list)  # What a rewriting took: a row's number.
    is_respelt: bool = False
    may_continue: bool = False  # A table's row that repeats the squadron above, or names none.
    opens_squadron: bool = False  # A table's row that names another squadron than the one above.
    lacks_count: bool = False  # A table's row whose quantity is blank, where others say 1.


def lines_of(document: Document) -> list[Line]:
    copies = {each: Line(*_VALUES(each), origin=each) for each in document.lines}
    for line in copies.values():
        line.siblings = [copies[each] for each in line.siblings if each in copies]
    return list(copies.values())


def drop_loose_numbering(lines: list[Line]) -> None:
    """`1 - Bastion`, `2 - 3 Wardens`: numbers that run up from 1 beside other counts."""
    found = [(each, _LOOSE_NUMBER.match(each.text)) for each in lines if not each.bullet]
    run = [(each, match) for each, match in found if match and int(match[1]) <= 12]
    is_a_run = len(run) > 1 and all(int(match[1]) == n for n, (_, match) in enumerate(run, 1))
    if is_a_run and any(_A_COUNT.search(each.text[match.end() :]) for each, match in run):
        for line, match in run:
            line.labels.append(match[1])
            line.text, line.bullet = line.text[match.end() :], NUMBERED


def resolve_footnote(lines: list[Line]) -> None:
    """`Bastion*`, with `* = Admiral` on a line of its own, becomes `Bastion (admiral)`."""
    notes = [(each, found[1]) for each in lines if (found := _FOOTNOTE.fullmatch(each.unquoted))]
    if len(notes) == 1:
        note, mark = notes[0]
        marked = [each for each in lines if each.number < note.number and mark in each.unquoted]
        after_a_word = rf"(?<=[^\W\d]) ?{re.escape(mark)}(?! ?\d\b)"
        if len(marked) == 1 and (found := re.search(after_a_word, marked[0].text)):
            text = marked[0].text
            marked[0].text = f"{text[: found.start()]} (admiral){text[found.end() :]}"
            note.text = ""


def drop_ships_numbers(lines: list[Line], cards_named: CardsNamed) -> None:
    """`Aerie 1` and then `Aerie 2` are two ships, so their numbers go."""
    runs: dict[str, list[tuple[Line, re.Match[str]]]] = defaultdict(list)
    for line in lines:
        if found := _NUMBERED_SHIP.match(line.text):
            runs[found[1].lower()].append((line, found))
    for run in runs.values():
        is_in_order = all(int(found[2]) == n for n, (_, found) in enumerate(run, 1))
        if len(run) > 1 and is_in_order and cards_named(run[0][1][1]):
            for line, found in run:
                line.labels.append(found[2])
                line.text = f"{found[1]}{line.text[found.end() :]}"


def join_shares(lines: list[Line], cards_named: CardsNamed) -> None:
    """`one with Flak` or `Admiral on the first`, under several ships, moves up to their line."""
    for above, line in pairwise(lines):
        if _A_SHARE.match(line.text) and not line.follows_gap and _A_COUNT.search(above.text):
            ships = cards_named(above.text)
            if len(ships) == 1 and cards_named(line.text) <= ships and not line.is_settled:
                above.text, line.text = f"{above.text}, {line.text}", ""
