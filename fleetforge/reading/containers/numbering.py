"""Line numbers that stay what they were in release 1.0.0, since stored decisions hold them.

A line that 1.0.0 did not show by itself takes a number after the last of those that it did. If a
decision names a line that is no longer shown so, the line is given as the organiser then saw it.
"""

import difflib
from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import NamedTuple

from fleetforge.core.document import Mark
from fleetforge.reading.lines import RawLine
from fleetforge.reading.mentions import key_of

_MOST_COMPARED = 2_000


class Block(NamedTuple):
    """A paragraph or a row, whose text may hold line breaks."""

    text: str | None  # None for what 1.0.0 did not show, such as a footer.
    place: str = ""
    mark: Mark | None = None
    parts: Sequence[str] = ()  # The lines that 1.0.0 ran together in `text`.
    caveat: str = ""


def numbered(blocks: Iterable[Block], settled: Collection[int]) -> list[RawLine]:
    lines, last = list[RawLine](), 0
    for text, place, mark, parts, caveat in blocks:
        own = list(enumerate([] if text is None else text.split("\n"), last + 1))
        last += len(own)
        if parts and not any(number in settled for number, _ in own):
            own = [(0, line) for each in parts for line in each.split("\n")]
        lines += [RawLine(n, each.rstrip(" \t"), place, mark, caveat) for n, each in own]
    return _with_new_numbers(lines, last)


def numbered_like(
    lines: Sequence[RawLine], first: Sequence[RawLine], settled: Collection[int]
) -> list[RawLine]:
    """A better rendering of a text, under the numbers that its lines had in the first one."""
    new, old = (
        [(at, key) for at, line in enumerate(each) if (key := key_of(line.text))][:_MOST_COMPARED]
        for each in (lines, first)
    )
    matcher = difflib.SequenceMatcher(None, [key for _, key in new], [key for _, key in old])
    numbers = {
        new[a + n][0]: first[old[b + n][0]].number
        for a, b, size in matcher.get_matching_blocks()
        for n in range(size)
    }
    if any(number <= len(first) and number not in numbers.values() for number in settled):
        return list(first)
    kept = [line._replace(number=numbers.get(at, 0)) for at, line in enumerate(lines)]
    # An empty line holds the last old number, so that a mail's notes are numbered past them all.
    end = [] if len(first) in numbers.values() else [RawLine(len(first), "")]
    return _with_new_numbers(kept, len(first)) + end


def _with_new_numbers(lines: list[RawLine], last: int) -> list[RawLine]:
    """Numbers the lines that have words and no number. An empty line may go without."""
    new = count(last + 1)
    return [e._replace(number=next(new)) if e.text.strip() and not e.number else e for e in lines]
