"""A page beside a reader's account of it: which lines are entries, and where the others stand."""

import re
from functools import cached_property
from itertools import pairwise

from fleetforge.core.catalogue import IndexEntry
from fleetforge.core.document import Document, DocumentLine, Purpose, TextReading, Use
from fleetforge.reading.english import FAREWELL
from fleetforge.reading.quoting import is_header
from fleetforge.reading.talk import Talk, Where

_SIGNATURE_RULE = re.compile(r"-- ?|_{3,}")


class ReadPage:
    def __init__(self, document: Document, reading: TextReading) -> None:
        self.document, self.lines, self.reading = document, document.page, reading
        self._uses = {each.line: each for each in reading.uses}
        self.entries = [each for each in reading.uses if each.purpose is Purpose.ENTRY]
        self.is_summed = reading.gap == 0
        self.talk = Talk(reading.catalogue, self.entries, self.is_summed)
        taken = [at for at, line in enumerate(self.lines) if self.is_entry(line)]
        taken = [at for at in taken if not self._only_points(self.lines[at])] or taken
        self.first, self.last = (taken[0], taken[-1]) if taken else (len(self.lines), -1)
        self.age = self.lines[self.first].age if taken else 0

    def use(self, line: DocumentLine) -> Use:
        return self._uses.get(line) or Use(line, Purpose.UNREAD)

    def is_entry(self, line: DocumentLine) -> bool:
        return line in self._uses and self._uses[line].purpose is Purpose.ENTRY

    def has_model(self, use: Use) -> bool:
        index = self.reading.catalogue.index
        return any(each in index and index[each].is_model for each in use.cards)

    @cached_property
    def ships(self) -> list[Use]:
        """The entries that hold a model, as against only options."""
        return [each for each in self.entries if self.has_model(each)]

    def names_a_card(self, text: str) -> bool:
        return any(each.cards for each in self.talk.words(text))

    def models_named(self, line: DocumentLine) -> list[IndexEntry]:
        return [card for word in self.talk.words(line.text) for card in word.cards if card.is_model]

    def _only_points(self, line: DocumentLine) -> bool:
        """Whether an entry speaks of another line's ship, as `Flagship: Ares` may."""
        if self.use(line).cards or line.depth:
            return False
        return any(each.kind in ("card", "type") for each in self.talk.words(line.text))

    def where(self, at: int) -> Where:
        line = self.lines[at]
        if line.mark == "note" or line.age < self.age or is_header(line):
            return Where.BESIDE
        if at < self.first:
            below = self.lines[at + 1 : at + 2]
            is_apart = line.is_framed or any(e.follows_gap or not self.is_entry(e) for e in below)
            return Where.TITLE if is_apart else Where.BEFORE
        if at <= self.last:
            return Where.AMONG
        return Where.SIGNATURE if at >= self.farewell else Where.AFTER

    @cached_property
    def farewell(self) -> int:
        """Where the sender signs off, below the first entry."""
        lines = enumerate(self.lines[self.first :], self.first)
        closing = (at for at, e in lines if not self.is_entry(e) and FAREWELL.match(e.text))
        sources = pairwise(self.document.sources)
        ruled = {below.number for rule, below in sources if _SIGNATURE_RULE.fullmatch(rule.text)}
        rest = range(self.last + 1, len(self.lines))
        return min([*closing, *(at for at in rest if self.lines[at].number in ruled), rest.stop])
