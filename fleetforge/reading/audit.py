"""Comparing a reading with its page, in the same way for every game.

Whatever a reader did not use must be plainly harmless. If it is not, it is a question.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice

from fleetforge.core.document import DocumentLine, Purpose, Use
from fleetforge.core.doubts import AS_IT_STANDS, Doubt, SourceLine
from fleetforge.reading.checksums import doubts_of_the_total, objection_to_costs
from fleetforge.reading.english import AN_EXAMPLE, NAMES_SEVERAL, NAMES_TWO, is_sentence
from fleetforge.reading.lines import EMPTY_BOX, has_empty_box, is_ticked
from fleetforge.reading.quoted_lists import doubts_of_quoting
from fleetforge.reading.quoting import is_header
from fleetforge.reading.read_page import ReadPage
from fleetforge.reading.strays import is_stray
from fleetforge.reading.table_caveats import table_caveats
from fleetforge.reading.talk import Where, leftover, sets_aside

_NUMBERED_GROUP = re.compile(r"(?:sq|group|unit)\w* ?#?\d", re.I)
_TITLE_LABEL = re.compile(r"(?:\w+ )?(?:name|title|player|author|fleet)", re.I)
# A builder's title is the player's to choose, and often names cards.
_BUILDERS_HEAD = re.compile(r"Name:.*\nFaction:.*\n(?:Commander|Points|Version)")
_LEFT_OUT = {"struck": "struck out", "hidden": "hidden", "unticked": "not ticked"}
_OF_TICKS = re.compile(r"(?=.*paint).*(?:tick|check|box)", re.I)
_STARRED = re.compile(r"[^*]*[^*\s]\*\s*")  # As a chat corrects itself: `2 Darts*`.
_OTHER_SHIPS = re.compile(
    r"\b(?:(?:list|fleet|version|option|plan) (?:2|two|b)|collection)\b", re.I
)


class Audit(ReadPage):
    @cached_property
    def doubts(self) -> list[Doubt]:
        """The reader's own questions and the audit's, one for a line, from the top of the page."""
        found: dict[int, Doubt] = {}
        for doubt in (*self.reading.doubts, *self._of_lines(), *doubts_of_quoting(self)):
            found.setdefault(doubt.number, doubt)
        order = {line.number: at for at, line in enumerate(self.lines)}
        doubts = sorted(found.values(), key=lambda each: order.get(each.number, 0))
        return doubts or list(islice(doubts_of_the_total(self), 1))

    @property
    def doubted(self) -> set[int]:
        return {each.number for each in self.doubts}

    def skipped(self) -> tuple[SourceLine, ...]:
        """What gave the list nothing, though a person may want to see it."""
        unused = (Purpose.UNREAD, Purpose.ASIDE)
        found = {
            line.number: _as_skipped(line)
            for line in self.lines
            if (line.has_words and self.use(line).purpose in unused)
            or self.use(line).remarks
            or (line.struck and self.is_entry(line) and line.text not in self.use(line).names)
            if not (line.mark and is_header(line))
        }
        return tuple(SourceLine(*each) for each in found.items())

    def _of_lines(self) -> Iterator[Doubt]:
        asked = {each.number for each in self.reading.doubts}
        for at, line in enumerate(self.lines):
            use = self.use(line)
            if line.is_settled or line.number in asked or line.mark not in (None, "note"):
                continue
            if line.has_words and (reason := self._objection(at, use)):
                readings = [(AS_IT_STANDS, line.text)] if use.purpose is Purpose.ENTRY else []
                own = line.doubt(line.placed(reason), readings)
                if use.doubt and not is_sentence(line.text):
                    yield use.doubt
                else:
                    yield replace(own, around=use.doubt.around) if use.doubt else own

    def _objection(self, at: int, use: Use) -> str | None:
        line = use.line
        if use.purpose is Purpose.ENTRY:
            return self._to_entry(at, use) or self.talk.in_entry(use) or objection_to_costs(use)
        is_a_field = is_header(line) and not line.text.lower().startswith("subject")
        if use.purpose in (Purpose.ABOUT, Purpose.ASIDE) or is_a_field:
            return self._to_labelled(at)
        if line.is_prose and use.purpose is Purpose.UNREAD and self.models_named(line):
            return "it names a ship that was not read"
        if _OF_TICKS.match(line.text) and any(each.mark == "unticked" for each in self.lines):
            return "it may mean that the lines without a tick are taken too"
        where, text, player = self.where(at), leftover(use), self.reading.player
        text = text.replace(player, "") if player and " " in player else text
        figures = [*use.costs, *use.counts]
        if reason := self._to_heading(at, where) or self.talk.in_remark(text, where, figures):
            return reason
        if use.purpose is Purpose.HEADING:
            return objection_to_costs(use)
        if where is not Where.BESIDE and is_stray(self, at):
            return "it stands among the ships, and was not understood"
        return None

    def _to_labelled(self, at: int) -> str | None:
        """Why a comment, or a title or other field, is more than it is labelled as."""
        line, where = self.lines[at], self.where(at)
        if line.text.startswith("//"):
            return self.talk.in_remark(AN_EXAMPLE.sub("", line.text).strip("/ "), Where.AMONG)
        label, _, value = line.text.replace("\t", ":", 1).partition(":")
        head = "\n".join(each.text for each in self.lines[at : at + 3])
        is_exported = self.reading.may_be_empty or _BUILDERS_HEAD.match(head)
        if not value or (at < self.first and is_exported):
            return None
        is_in_the_list = where in (Where.BEFORE, Where.AMONG) or at == self.last + 1
        is_in_the_list |= any(each.text.startswith(f"{label}:") for each in self.lines[:at])
        is_a_title = bool(_TITLE_LABEL.fullmatch(label.strip()))
        return self.talk.in_field(value, is_a_title and is_in_the_list)

    def _to_heading(self, at: int, where: Where) -> str | None:
        """Why a line may change what the entries below it mean."""
        text, below = self.lines[at].text, self.lines[at + 1 : at + 3]
        models = [self.is_entry(each) and self.has_model(self.use(each)) for each in below]
        if where is Where.AMONG and _OTHER_SHIPS.search(text):
            return "the text may hold two lists"
        if not (models and models[0]):
            return None
        is_a_label = text.endswith(":") or (len(text.split()) < 5 and ": " not in text)
        if where is Where.AMONG and is_a_label and sets_aside(text):
            return "what stands below it may not be taken, or may replace another line"
        is_several = NAMES_TWO.search(text) or (
            _NUMBERED_GROUP.match(text) and NAMES_SEVERAL.search(text)
        )
        if is_several and models != [True, True]:
            return "it may stand for several squadrons"
        return None

    def _to_entry(self, at: int, use: Use) -> str | None:
        line, first, is_model = use.line, self.lines[self.first], self.has_model(use)
        if caveat := line.caveat or self._caveats.get(line):
            return caveat
        if line.sheet != first.sheet and is_model:
            return (
                "it is on another sheet, or in another's message, apart from the rest of the list"
            )
        if use.cards and not (use.counts or use.costs) and self._may_be_a_signature(at, use):
            return "it stands where a signature would, so it may be a name"
        if re.search(r"\d", line.struck) and not use.counts and not line.struck[-1].isalpha():
            return "a number on it is struck out, and none is given in its place"
        earlier = (
            card for each in self.entries if each.line.number < line.number for card in each.cards
        )
        if _STARRED.fullmatch(line.source) and any(each in use.cards for each in earlier):
            return "a star may mark it as the correction of a line above"
        is_unticked = line.bullet == EMPTY_BOX and any(
            each.line.bullet != EMPTY_BOX for each in self.ships
        )
        if is_unticked or has_empty_box(line):
            return "it has a box that is not ticked"
        ticked = self._ticked[is_model, line.depth]
        if line not in ticked and (len(ticked) > 1 if is_model else ticked and not use.counts):
            return "others are ticked, and it is not"
        above = self.lines[at - 1]
        if at and above.place != line.place and self.is_entry(above) and not is_model:
            return f"the ship above it stands apart, in {above.place or 'the main text'}"
        is_left_out = at and above.mark in _LEFT_OUT and not above.is_settled
        is_orphan = is_left_out and self.models_named(above) and not above.is_indented_under(line)
        if is_orphan and (line.is_indented_under(above) or not is_model):
            return "the ship above it is left out, so it may be too"
        return None

    def _may_be_a_signature(self, at: int, use: Use) -> bool:
        if at != self.last or len(self.entries) < 3 or use.line.text not in use.names:
            return at > self.farewell
        is_spaced = any(each.line.follows_gap for each in self.entries[1:-1])
        return at > self.farewell or (
            use.line.follows_gap and not is_spaced and self.has_model(use)
        )

    @cached_property
    def _caveats(self) -> dict[DocumentLine, str]:
        return dict(reversed([*table_caveats(self)]))

    @cached_property
    def _ticked(self) -> dict[tuple[bool, int], set[DocumentLine]]:
        """The ticked entries, by whether they hold a model and by their depth."""
        found: dict[tuple[bool, int], set[DocumentLine]] = defaultdict(set)
        for use in (each for each in self.entries if is_ticked(each.line)):
            found[self.has_model(use), use.line.depth].add(use.line)
        return found


def _as_skipped(line: DocumentLine) -> str:
    why = None if line.is_settled else _LEFT_OUT.get(line.mark or "")
    return f"{line.source.replace('~~', '').strip()} [{why}]" if why else line.source.strip()
