"""Questions on a list that stands, wholly or in part, in a quoted message."""

import re
from collections.abc import Iterator
from itertools import pairwise

from fleetforge.core.document import DocumentLine
from fleetforge.core.doubts import AS_IT_STANDS, Doubt
from fleetforge.reading.english import AN_EXAMPLE, TAKES_BACK, is_sentence
from fleetforge.reading.mentions import key_of
from fleetforge.reading.quoting import FORWARDED, is_header
from fleetforge.reading.read_page import ReadPage

_REPLACES = re.compile(
    r"\b(?:corrected|updated|revised|amended|fixed|final|new (?:list|version|one)|replaces?"
    r"|use this|ignore|disregard|resubmi\w+)\b",
    re.I,
)
_CONFIRMS = re.compile(r"\b(?:below|re-?send\w*|same|here|unchanged|fyi)\b", re.I)


def doubts_of_quoting(page: ReadPage) -> Iterator[Doubt]:
    for line in _older_lines(page):
        reason = "it is in a quoted message, and the list above does not have it"
        yield line.doubt(line.placed(reason), [(AS_IT_STANDS, line.text)])
    newest = min((each.line.quoting for each in page.entries), default=0)
    cards = {card for each in page.entries if each.line.quoting == newest for card in each.cards}
    older = [each for each in page.ships if each.line.quoting > newest and not each.line.is_settled]
    if any(cards.intersection(each.cards) for each in older):
        reason = "it is quoted, apart from the rest of the list"
        yield from (each.line.doubt(reason, [(AS_IT_STANDS, each.line.text)]) for each in older)
    for line in _above_a_quoted_list(page)[:1]:
        yield line.doubt("the list is only quoted below this, so it may no longer stand")


def _older_lines(page: ReadPage) -> list[DocumentLine]:
    """The quoted lines that list other cards, unless the sender says that they are replaced."""
    old = [each for each in page.lines if each.mark == "quoted" and _lists_cards(page, each)]
    if not old:
        return []
    own = {key_of(each.text) for each in page.lines if each.mark is None}
    last = [each for each in old if each.age == old[0].age]
    is_whole = len(page.entries) >= max(3, len(last) - 1)
    is_whole &= any(key_of(each.text) in own for each in last)
    if is_whole and any(_REPLACES.search(e.text) for e in page.lines if e.mark != "quoted"):
        return []
    return [each for each in old if key_of(each.text) not in own and not each.is_settled]


def _lists_cards(page: ReadPage, line: DocumentLine) -> bool:
    words = page.talk.words(AN_EXAMPLE.sub("", line.text[:300]))
    is_counted = any(a.text.isdecimal() and b.cards for a, b in pairwise(words))
    is_named = any(each.kind in ("card", "fitting") for each in words)
    return is_named and not is_header(line) and (is_counted or not is_sentence(line.text))


def _above_a_quoted_list(page: ReadPage) -> list[DocumentLine]:
    """The lines of a reply that holds no list, unless they confirm the one that it quotes."""
    above = page.lines[: page.first]
    is_forwarded = any(FORWARDED.match(each.text) for each in page.lines)
    is_answered = any(each.is_settled for each in page.lines if each.age < page.age)
    if is_forwarded or is_answered or not any(map(is_header, above)):
        return []
    own = [each for each in above if each.age < page.age and not (each.mark or is_header(each))]
    is_confirmed = any(_CONFIRMS.search(each.text) for each in own)
    said = [each for each in own if is_sentence(each.text) and not is_confirmed]
    return said or [each for each in own if TAKES_BACK.search(each.text)]
