"""Comparing a reading with its page, in the same way for every game.

Whatever a reader did not use must be plainly harmless. If it is not, it is a question.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise, takewhile
from pathlib import PurePath

from fleetforge.core.catalogue import Points
from fleetforge.core.document import (
    LARGEST_COUNT,
    Document,
    DocumentLine,
    Purpose,
    TextReading,
    Use,
)
from fleetforge.core.doubts import AS_IT_STANDS, CostDifference, Doubt, SourceLine
from fleetforge.reading.english import FAREWELL, GREETING, NAMES_SEVERAL, NAMES_TWO, TAKES_BACK
from fleetforge.reading.lines import EMPTY_BOX, has_empty_box, is_ticked
from fleetforge.reading.mentions import key_of
from fleetforge.reading.quoting import FORWARDED, is_header
from fleetforge.reading.talk import (
    Talk,
    Where,
    is_sentence,
    leftover,
    sets_aside,
)

_REPLACES = re.compile(
    r"\b(?:corrected|updated|revised|amended|fixed|final|new (?:list|version|one)|replaces?"
    r"|use this|ignore|disregard|resubmi\w+)\b",
    re.I,
)
_CONFIRMS = re.compile(r"\b(?:below|re-?send\w*|same|here|unchanged|fyi)\b", re.I)
_SIGNATURE_RULE = re.compile(r"-- ?|_{3,}")
_AGREEING = re.compile(r"(?:sure|ok|okay|yes|yep|done|sorry|here|list)\W*", re.I)
_THANKS = re.compile(r"thank|cheers|(?:\w+ )?regards", re.I)
_NUMBERED_GROUP = re.compile(r"(?:sq|group|unit)\w* ?#?\d", re.I)
_TITLE_LABEL = re.compile(r"(?:\w+ )?(?:name|title|player|author|fleet)", re.I)
# A builder's title is the player's to choose, and often names cards.
_BUILDERS_HEAD = re.compile(r"Name:.*\nFaction:.*\n(?:Commander|Points|Version)")
_EXAMPLE = re.compile(r"\b(?:e\.?g|as in|for example|for instance|such as)\b\W*[^,.]*", re.I)
_LEFT_OUT = {"struck": "struck out", "hidden": "hidden", "unticked": "not ticked"}
_PERSONAL = re.compile(r"\b(?:i|its?|me|my|these|they|this|thats?|we|you)\b|[!·#]|[.?]$", re.I)
_ADDING = re.compile(r"\b(?:\d\d?|and|too|also|plus|well)\b", re.I)
_CLOSING = re.compile(
    r"^(?:notes?|ps|nb|end)\b|\b(?:left|spare|remaining|unspent|\d{4})\b|[@:\x22]", re.I
)
_PART_OF_A_FLEET = re.compile(
    r"(?:(?:picket|screen|support|line|main|body|battle|van(?:guard)?|rearguard|command|force"
    r"|flank(?:ing)?"
    r"|the|one|two|three|\d)\b ?)+",
    re.I,
)
_A_PERSON = re.compile(
    r"[A-Z][\w'-]+ (?!Fleet|List|Force|Squadron|Class|Battle|Cruiser|Carrier|Frigate|Dread)"
    r"[A-Z][\w'-]*"
)
_A_FIRST_NAME = re.compile(r"[A-Z][A-Za-z]{1,6}( [B-HJ-UW]\.?)?(?: x)?")
_STARRED = re.compile(r"[^*]*[^*\s]\*\s*")  # As a chat corrects itself: `2 Darts*`.
_OTHER_SHIPS = re.compile(
    r"\b(?:(?:list|fleet|version|option|plan) (?:2|two|b)|collection)\b", re.I
)


class Audit:
    def __init__(self, document: Document, reading: TextReading) -> None:
        self.page, self.sources, self.reading = document.page, document.sources, reading
        self.place = document.place
        self.uses = {each.line: each for each in reading.uses}
        self.entries = [each for each in reading.uses if each.purpose is Purpose.ENTRY]
        self.ticked: dict[tuple[bool, int], set[DocumentLine]] = defaultdict(set)
        for use in (each for each in self.entries if is_ticked(each.line)):
            self.ticked[self._has_model(use), use.line.depth].add(use.line)
        self.talk = Talk(reading.catalogue, self.entries, reading.is_summed)
        listed = [at for at, line in enumerate(self.page) if self._is_entry(line)]
        self.first, self.last = (listed[0], listed[-1]) if listed else (len(self.page), -1)
        self.age = self.page[self.first].age if listed else 0

    def doubts(self) -> list[Doubt]:
        """The reader's own questions and the audit's, one for a line, from the top of the page."""
        found: dict[int, Doubt] = {}
        for doubt in (*self.reading.doubts, *self._of_lines(), *self._of_the_whole()):
            found.setdefault(doubt.number, doubt)
        order = {line.number: at for at, line in enumerate(self.page)}
        return sorted(found.values(), key=lambda each: order.get(each.number, 0))

    def skipped(self) -> tuple[SourceLine, ...]:
        """What gave the list nothing, though a person may want to see it."""
        unused = (Purpose.UNREAD, Purpose.ASIDE)
        found = {
            line.number: _as_skipped(line)
            for line in self.page
            if (line.has_words and self._use(line).purpose in unused)
            or self._use(line).remarks
            or (line.struck and self._is_entry(line) and line.text not in self._use(line).names)
            if not (line.mark and is_header(line))
        }
        return tuple(SourceLine(*each) for each in found.items())

    def differences(self) -> tuple[CostDifference, ...]:
        """Typed costs that are merely wrong, or out of date."""
        return tuple(
            CostDifference(use.line.number, use.line.source.strip(), cost, use.fair[0], is_old)
            for use in self.reading.uses
            for cost in sorted(_wrong_costs(use))[-1:]
            for is_old in [cost in use.earlier]
        )

    def _use(self, line: DocumentLine) -> Use:
        return self.uses.get(line) or Use(line, Purpose.UNREAD)

    def _is_entry(self, line: DocumentLine) -> bool:
        return line in self.uses and self.uses[line].purpose is Purpose.ENTRY

    def _has_model(self, use: Use) -> bool:
        index = self.reading.catalogue.index
        return any(each in index and index[each].is_model for each in use.cards)

    def _of_lines(self) -> Iterator[Doubt]:
        asked = {each.number for each in self.reading.doubts}
        for at, line in enumerate(self.page):
            use = self._use(line)
            if line.is_settled or line.number in asked or not line.has_words:
                continue
            if reason := self._objection(at, use):
                is_read = use.purpose is Purpose.ENTRY or line.mark == "quoted"
                readings = [(AS_IT_STANDS, line.text)] if is_read else []
                own = line.doubt(_placed(reason, line), readings)
                is_unknown = use.doubt and not is_sentence(line.text)
                yield use.doubt if use.doubt and is_unknown else _with_span(own, use.doubt)

    def _objection(self, at: int, use: Use) -> str | None:
        line = use.line
        if line.mark == "quoted":
            return self._to_quoted(line)
        if line.mark in _LEFT_OUT:
            return None
        if use.purpose in (Purpose.ABOUT, Purpose.ASIDE):
            return self._to_labelled(at)
        if use.purpose is Purpose.ENTRY:
            return self._to_entry(at, use) or self.talk.in_entry(use) or _to_costs(use)
        if is_header(line) and not line.text.lower().startswith("subject"):
            return self._to_labelled(at)
        where = self._where(at)
        if reason := self._to_heading(at, where):
            return reason
        text, player = leftover(use), self.reading.player
        text = text.replace(player, "") if player and " " in player else text
        if reason := self.talk.in_remark(text, where, [*use.costs, *use.counts]):
            return reason
        if use.purpose is Purpose.HEADING:
            return _to_costs(use)
        is_stray = line.mark is None and where is not Where.BESIDE and self._is_stray(at)
        return "it stands among the ships, and was not understood" if is_stray else None

    def _to_labelled(self, at: int) -> str | None:
        """Why a comment, or a title or other field, is more than it is labelled as."""
        line, where = self.page[at], self._where(at)
        if line.text.startswith("//"):
            return self.talk.in_remark(_EXAMPLE.sub("", line.text).strip("/ "), Where.AMONG)
        label, _, value = line.text.replace("\t", ":", 1).partition(":")
        head = "\n".join(each.text for each in self.page[at : at + 3])
        is_exported = self.reading.may_be_empty or _BUILDERS_HEAD.match(head)
        if not value or (at < self.first and is_exported):
            return None
        is_in_the_list = where in (Where.BEFORE, Where.AMONG) or at == self.last + 1
        is_in_the_list |= any(each.text.startswith(f"{label}:") for each in self.page[:at])
        is_a_title = bool(_TITLE_LABEL.fullmatch(label.strip()))
        return self.talk.in_field(value, is_a_title and is_in_the_list)

    def _to_heading(self, at: int, where: Where) -> str | None:
        """Why a line may change what the entries below it mean."""
        text, below = self.page[at].text, self.page[at + 1 : at + 3]
        models = [self._is_entry(each) and self._has_model(self.uses[each]) for each in below]
        if where is Where.AMONG and _OTHER_SHIPS.search(text):
            return "the text may hold two lists"
        if not (models and models[0]):
            return None
        is_a_label = text.endswith(":") or len(text.split()) < 5
        if where is Where.AMONG and is_a_label and sets_aside(text):
            return "what stands below it may not be taken, or may replace another line"
        is_several = NAMES_TWO.search(text) or (
            _NUMBERED_GROUP.match(text) and NAMES_SEVERAL.search(text)
        )
        if is_several and models != [True, True]:
            return "it may stand for several squadrons"
        return None

    def _where(self, at: int) -> Where:
        line = self.page[at]
        if line.mark == "note" or line.age < self.age or is_header(line):
            return Where.BESIDE
        if at < self.first:
            below = self.page[at + 1 : at + 2]
            is_apart = line.is_framed or any(e.follows_gap or not self._is_entry(e) for e in below)
            return Where.TITLE if is_apart else Where.BEFORE
        if at <= self.last:
            return Where.AMONG
        return Where.SIGNATURE if at >= self._farewell else Where.AFTER

    @cached_property
    def _farewell(self) -> int:
        """Where the sender signs off, below the first entry."""
        lines = enumerate(self.page[self.first :], self.first)
        closing = (at for at, e in lines if not self._is_entry(e) and FAREWELL.match(e.text))
        ruled = {b.number for a, b in pairwise(self.sources) if _SIGNATURE_RULE.fullmatch(a.text)}
        below = range(self.last + 1, len(self.page))
        return min([*closing, *(at for at in below if self.page[at].number in ruled), below.stop])

    def _to_entry(self, at: int, use: Use) -> str | None:
        line, first, is_model = use.line, self.page[self.first], self._has_model(use)
        if line.caveat:
            return line.caveat
        if line.sheet != first.sheet and self._has_model(use):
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
            each.line.bullet != EMPTY_BOX for each in self.entries if self._has_model(each)
        )
        if is_unticked or has_empty_box(line):
            return "it has a box that is not ticked"
        ticked = self.ticked[is_model, line.depth]
        if line not in ticked and (len(ticked) > 1 if is_model else ticked and not use.counts):
            return "others are ticked, and it is not"
        above = self.page[at - 1]
        if at and above.place != line.place and self._is_entry(above) and not is_model:
            return f"the ship above it stands apart, in {above.place or 'the main text'}"
        is_orphan = at and above.mark in _LEFT_OUT and not above.is_settled
        if is_orphan and (line.is_indented_under(above) or not self._has_model(use)):
            named = [card for word in self.talk.words(above.text) for card in word.cards]
            if any(each.is_model for each in named) and not above.is_indented_under(line):
                return "the ship above it is left out, so it may be too"
        return None

    def _may_be_a_signature(self, at: int, use: Use) -> bool:
        if at != self.last or len(self.entries) < 3 or use.line.text not in use.names:
            return at > self._farewell
        is_spaced = any(each.line.follows_gap for each in self.entries[1:-1])
        return at > self._farewell or (
            use.line.follows_gap and not is_spaced and self._has_model(use)
        )

    def _is_stray(self, at: int) -> bool:
        """Whether unknown words stand where a ship or an option would."""
        line = self.page[at]
        above = self.page[at - 1] if at and not line.follows_gap else None
        below = next((e for e in self.page[at + 1 : at + 2] if not e.follows_gap), None)
        is_next = above is not None and self._is_entry(above)
        is_over = below is not None and self._is_entry(below)
        is_polite = GREETING.match(line.text) or FAREWELL.match(line.text)
        is_signed = _signs(line.text, [each.text for each in self.page[: min(at, self.first)]])
        is_signed = is_signed or (at > self.last and self._names_the_file(line.text))
        if not self.entries or is_polite or is_signed or _AGREEING.fullmatch(line.text):
            return False
        is_signature = at == self._farewell + 1 and not any(
            self._use(each).cards for each in self.page[at:]
        )
        if line.sheet != self.page[self.first].sheet or (is_signature and at < self.last):
            return False
        if not re.search(r"[^\W\d_]", line.text):  # A count that has strayed from its line.
            is_starred = at > self.first and "*" in line.source  # As a chat corrects itself.
            return (is_next or is_starred) and bool(re.fullmatch(r"\d\d?\*?", line.text))
        is_outdented = not line.bullet and all(each.line.bullet for each in self.entries)
        if at > self.last and (_CLOSING.search(line.text) or (is_outdented and not line.depth)):
            return False
        is_talk = " " in line.text and _PERSONAL.search(line.text) and not _ADDING.search(line.text)
        if at > self.last and (is_talk or self._signs_off(at)):
            return False
        if above and is_next and line.is_under(above) and (at < self.last or line.depth):
            return True
        if below and is_over and not self._has_model(self.uses[below]) and at < self.last:
            return not line.text.endswith(":")  # Options follow it, as they would a ship.
        if is_sentence(line.text):
            return is_next and at < self.last and not _PERSONAL.search(line.text)
        is_bold = line.is_bold and not any(each.line.is_bold for each in self.entries)
        if line.is_framed or is_bold or line.text.endswith(":"):
            return False
        is_one_word = bool(re.fullmatch(r"(?:an? )?[^\W\d_]+(?:-\w+)?", line.text, re.I))
        if at < self.first:
            is_an_item = line.bullet and line.bullet == self.page[self.first].bullet
            return bool(is_an_item) or (at > 0 and is_over and is_one_word and not self._is_headed)
        if at < self.last:
            is_a_heading = line.follows_gap and is_over and (self._is_headed or not is_one_word)
            return not (is_a_heading or (is_over and _PART_OF_A_FLEET.fullmatch(line.text)))
        is_an_item = line.bullet and line.bullet == self.page[self.last].bullet
        rest = (
            self.page[at + 1 : at + 2] if not self.reading.is_summed else [below] if below else []
        )
        is_summed = any(self._use(each).purpose is Purpose.HEADING for each in rest)
        is_last = at == self.last + 1 and at < self._farewell
        is_thanked = any(_THANKS.match(each.text) for each in self.page[at + 1 : at + 2])
        is_unsigned = is_one_word and (is_summed or (self._farewell == at + 1 and is_thanked))
        is_last = is_last and line.text != self.reading.player
        return is_last and bool(is_next or is_an_item or is_unsigned)

    def _names_the_file(self, text: str) -> bool:
        """Players often call their file by their own name: `tash-list.txt`."""
        stem = PurePath(self.place).stem
        return key_of(text.removesuffix(" x")) in map(key_of, (stem, re.split(r"[\W_]", stem)[0]))

    def _signs_off(self, at: int) -> bool:
        """Whether a name ends the sender's words, where one more ship would have had a cost."""
        line, name = self.page[at], _A_FIRST_NAME.fullmatch(self.page[at].text)
        rest = takewhile(lambda each: each.age == line.age, self.page[at + 1 :])
        is_last = all(FAREWELL.match(each.text) or is_header(each) or each.mark for each in rest)
        if not name or line.depth or not is_last:
            return False
        is_priced = all(each.costs for each in self.entries if self._has_model(each))
        is_a_letter = any(GREETING.match(each.text) for each in self.page[: self.first])
        return bool(name[1]) or (is_priced and (is_a_letter or self.reading.is_summed))

    @cached_property
    def _is_headed(self) -> bool:
        """Whether the list has the habit of a bare name over each paragraph."""
        lines = self.page[self.first : self.last + 1]
        starts = [(a, b) for a, b in pairwise(lines) if a.follows_gap and not b.follows_gap]
        heads = sum(not self._is_entry(head) and self._is_entry(below) for head, below in starts)
        return heads > any(each.follows_gap and self._is_entry(each) for each in lines)

    def _to_quoted(self, line: DocumentLine) -> str | None:
        if not self._lists_cards(line) or key_of(line.text) in self._own_lines or self._is_replaced:
            return None
        return "it is in a quoted message, and the list above does not have it"

    def _lists_cards(self, line: DocumentLine) -> bool:
        words = self.talk.words(_EXAMPLE.sub("", line.text[:300]))
        is_counted = any(a.text.isdecimal() and b.cards for a, b in pairwise(words))
        is_named = any(each.kind in ("card", "fitting") for each in words)
        return is_named and not is_header(line) and (is_counted or not is_sentence(line.text))

    @cached_property
    def _own_lines(self) -> set[str]:
        return {key_of(each.text) for each in self.page if each.mark is None}

    @cached_property
    def _is_replaced(self) -> bool:
        """Whether the sender says that a whole new list takes the quoted one's place."""
        old = [e for e in self.page if e.mark == "quoted" and self._lists_cards(e)]
        old = [each for each in old if each.age == old[0].age]
        is_whole = len(self.entries) >= max(3, len(old) - 1)
        is_whole &= any(key_of(each.text) in self._own_lines for each in old)
        return is_whole and any(_REPLACES.search(e.text) for e in self.page if e.mark != "quoted")

    def _of_the_whole(self) -> Iterator[Doubt]:
        newest = min((each.line.quoting for each in self.entries), default=0)
        cards = {card for e in self.entries if e.line.quoting == newest for card in e.cards}
        older = [e for e in self.entries if e.line.quoting > newest and self._has_model(e)]
        older = [each for each in older if not each.line.is_settled]
        if any(cards.intersection(each.cards) for each in older):
            reason = "it is quoted, apart from the rest of the list"
            yield from (e.line.doubt(reason, [(AS_IT_STANDS, e.line.text)]) for e in older)
        above = self.page[: self.first]
        own = [e for e in above if e.age < self.age and e.mark is None and not is_header(e)]
        is_a_reply = any(map(is_header, above)) and not any(
            FORWARDED.match(e.text) for e in self.page
        )
        against = [each for each in own if TAKES_BACK.search(each.text)]
        is_confirmed = any(_CONFIRMS.search(each.text) for each in own)
        said = [e for e in own if is_sentence(e.text) and not is_confirmed] or against
        is_answered = any(each.is_settled for each in self.page if each.age < self.age)
        if is_a_reply and said and not is_answered:
            yield said[0].doubt("the list is only quoted below this, so it may no longer stand")


def _signs(text: str, above: list[str]) -> bool:
    """Whether it repeats a person's name from the top of the page, as a chat or a sign-off does."""
    names = (name for e in above if _A_PERSON.fullmatch(e) for name in (e, e.split()[0]))
    return text in names or above.count(text) > 1


def _as_skipped(line: DocumentLine) -> str:
    why = None if line.is_settled else _LEFT_OUT.get(line.mark or "")
    return f"{line.source.replace('~~', '').strip()} [{why}]" if why else line.source.strip()


def _placed(reason: str, line: DocumentLine) -> str:
    return f"{reason} ({line.place})" if line.place else reason


def _with_span(doubt: Doubt, readers: Doubt | None) -> Doubt:
    return replace(doubt, around=readers.around) if readers else doubt


def _wrong_costs(use: Use) -> list[Points]:
    return [each for each in use.costs if each not in use.fair] if use.fair else []


def _to_costs(use: Use) -> str | None:
    """A cost is a checksum: one that fits another count shows a slip in the count or the cost."""
    for cost in (each for each in _wrong_costs(use) if each not in use.earlier):
        if cost in use.rivals:
            return f"the cards make it {use.fair[0]}, and {cost} fits another reading of the line"
        for count, price in (each for each in use.units if each[1] > 0):
            more, rest = divmod(cost - use.fair[0], price)
            if not rest and 1 <= count + more <= LARGEST_COUNT:
                fits = f"{cost} is the cost of {count + more:g}, not {count}"
                return f"the cards make it {use.fair[0]}; {fits}"
    return None
