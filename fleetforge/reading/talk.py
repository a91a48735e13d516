"""Whether words that no reader used could bear on the list.

Counts and card names are judged by rule, and the rest of a sentence by its weight.
"""

import math
import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from fleetforge.core.catalogue import Catalogue
from fleetforge.core.document import Purpose, Use
from fleetforge.files.words import fold
from fleetforge.reading import english
from fleetforge.reading.english import COMMANDS, POINTER, is_sentence
from fleetforge.reading.mentions import Word
from fleetforge.reading.outlines import Outline, Outliner, number_of
from fleetforge.reading.weights import features, weight


class Where(Enum):
    BEFORE = auto()  # The list that follows is the last word.
    TITLE = auto()  # Before it too, and set apart from it.
    AMONG = auto()
    AFTER = auto()
    SIGNATURE = auto()
    BESIDE = auto()  # In a covering note, or above a forwarded list.


_ABOVE = (Where.BEFORE, Where.TITLE)
_OUTSIDE = (*_ABOVE, Where.SIGNATURE)
_A_COUNT = r"\b(?:N|OWN)\b"
# What is asked about wherever it stands, as patterns over a sentence's outline.
_NEVER_HARMLESS = (
    (english.REPEATED, "it counts something that was not read"),
    (r"\bN (?:(?:UN)?LISTED|FOREIGN|SLIP|x\b)", "it counts something that was not read"),
    (rf"\bx {_A_COUNT}", "it counts something that was not read"),
    (english.SHARING, "it may say which ships share a squadron"),
    (english.FITTED, "it may give a ship an option"),
)
# N Name; LISTED ( N; and a Name; N PART of these
_COUNTED = re.compile(
    rf"{_A_COUNT} (?:[-:|,] )?(?:[A-Z]|$)|(?:LISTED|PART|ABSENT) \W*N\b"
    rf"|(?:^|and |plus |with )an? (?:[A-Z]|\w+$)|\bN\b.*{POINTER}|^N ;"
)
# Ares class; Ares dreadnought; Carrier : Ares
_AN_UNKNOWN_SHIP = re.compile(r"(?:Name ){1,2}(?:class|ABSENT)|(?:ABSENT|allies) :(?: Name)+")
_MAY_BE_A_SHIP = re.compile("(?:Name ){1,2}(?:class )?(?:PART|COST)")  # Ares carrier; Ares 100
# Tyrant 2; Tyrant (200); plus a Tyrant; any card
_AN_ITEM = (
    r"^(?:\w+ ){1,2}(?:\W )?(?:N|COST)\W*(?:pts|points)?\W*$|\bx\b"
    r"|\b(?:ps|and|plus|with)\b|LISTED|FOREIGN|ABSENT|^(?:Name )+(?:PART|class)"
)
# (twice); times two; 6, not 4; two of the last one
_A_RECOUNT = rf"(?:^|[(,] |line )twice\b|^times N|^\W*N(?: [-,!.]| not|$)|^N of.*{POINTER}"
_PLACES_THE_ADMIRAL = r"PART|\b(?:on|aboard|is my|t?here)\b|\badmiral (?!at\b)[a-z]"
_ANOTHER_FLAGSHIP = r"LISTED|admiral (?:\w+ ){0,3}(?:on|in|aboard) (?:the|my) (?:PART|ABSENT)"
_NEVER_IDLE = f"{english.MANY}|{english.UNSURE}|admiral"
_A_FEW_WORDS = 7
# Weights, at which the odds of a change are about 1 to 4, 1 to 3, even, and 3 to 1.
_PLAINLY_HARMLESS, _SMALL_TALK, _EVEN, _LIKELY = -1.5, -1.0, 0.2, 1.0


def is_small_talk(text: str) -> bool:
    """Whether a few words in lower case are those of harmless talk, as `good luck all` is."""
    words = re.findall(r"\w+", text)
    return text.islower() and weight(features(words) - {"^", "$"}) < _SMALL_TALK


def sets_aside(label: str) -> bool:
    """Whether a label says that its ships are not simply more of the list, as `Old list:` does.

    A name may hold such a word among others, as `Old Guard` does.
    """
    words = re.findall(r"[^\W\d_][\w']*", label)
    marked = [each for each in words if re.fullmatch(english.SETTING_ASIDE, fold(each))]
    marked = [each for each in marked if fold(each) != "own" or "I" in words]
    others = [
        each
        for each in words
        if each not in marked and not re.fullmatch(english.OF_A_LABEL, fold(each))
    ]
    if re.search(english.NOT_TAKEN, fold(label)):
        return True
    return bool(marked) and not (others and all(each[0].isupper() for each in words[-1:] + others))


def leftover(use: Use) -> str:
    """The line without the names that the reader took from it."""
    text, nickname = use.line.text, use.nickname if use.purpose is Purpose.ENTRY else ""
    for name in sorted((*use.names, *use.remarks, nickname), key=len, reverse=True):
        if name[:1].isdigit() or name[-1:].isdigit():
            text = re.sub(rf"(?<!\d){re.escape(name)}(?:[.,]00?)?(?!\d)", " ; ", text, count=1)
        elif name:
            text = text.replace(name, " ; ", 1)
    return text


class Talk:
    """Judges words beside one list."""

    def __init__(self, catalogue: Catalogue, entries: Sequence[Use], is_summed: bool) -> None:
        self.outliner, self.is_summed = Outliner(catalogue, entries), is_summed

    def words(self, text: str) -> list[Word]:
        return list(self.outliner.names.words(text))

    def in_entry(self, use: Use) -> str | None:
        """Why a line that was read holds more than was read from it."""
        text = leftover(use)
        if use.nickname and (reason := self._in_nickname(use, "class" in fold(text))):
            return reason
        for remark in use.remarks:
            if reason := self.in_remark(remark, Where.AMONG):
                return reason
        if "?" in text:
            return "it has a question mark"
        taken = {*use.counts, *use.costs, 0, 1}
        if all(each.isdecimal() and int(each[:9]) in taken for each in re.findall(r"\w+", text)):
            return None
        words = self.words(english.NO_COUNT.sub(" ", text))
        is_restated = bool(re.search(r"[:(\[]", use.line.text))
        for before, word in zip([Word(" "), *words], words, strict=False):
            number, folded = number_of(word), fold(word.text)
            is_own = any(each.id in use.cards for each in word.cards)
            is_a_label = is_restated or (use.counts and number_of(before) is None)
            is_another = word.kind in ("card", "fitting") and not (is_own and is_a_label)
            is_a_change = not word.kind and re.fullmatch(_NEVER_IDLE, folded)
            if is_another or is_a_change or not (number is None or number in taken):
                return f'"{word.text}" was not read, and may change the list'
        return None

    def _in_nickname(self, use: Use, has_class: bool) -> str | None:
        name = use.nickname
        if re.search(f"[\"']{re.escape(name)}[\"']", use.line.text):
            return None
        if english.NAMES_SEVERAL.search(name):
            return f'"{name}" may stand for more than one of these'
        if has_class:
            return None
        if any(number_of(a) and b.cards for a, b in pairwise(self.words(name))):
            return f'"{name}" was taken for a name, but may list ships'
        if sets_aside(name):
            return f'"{name}" may mean that it is not taken, or replaces another line'
        return None

    def in_field(self, value: str, may_be_a_ship: bool) -> str | None:
        """Why the value of `Name:` or the like may bear on the list. It may well name cards."""
        for said in self.outliner.sentences(value):
            if english.AMENDMENT.search(said.text):
                return "it may change the list"
            has_model = any(card.is_model for word in said.words for card in word.cards)
            if may_be_a_ship and has_model and not said.has("Name|FOREIGN"):
                return "it may be a ship, and not a name"
        return None

    def in_remark(self, text: str, where: Where, figures: Sequence[float] = ()) -> str | None:
        """Why words that were not read may bear on the list. `figures` have been read."""
        is_talk = is_sentence(english.without_dates(text))
        outlines = self.outliner.sentences(text, figures)
        return next(filter(None, (self._in_sentence(e, where, is_talk) for e in outlines)), None)

    def _in_sentence(self, said: Outline, where: Where, is_talk: bool) -> str | None:
        if english.SUMMARY.fullmatch(said.text):
            return None
        for pattern, reason in _NEVER_HARMLESS:
            if said.has(pattern):
                return reason
        is_vouched = where is Where.SIGNATURE or (self.is_summed and where is not Where.AMONG)
        is_a_label = not (is_talk or (is_vouched and _is_no_item(said)))
        if is_a_label and (objection := _in_label(said.text, where)):
            return objection
        is_placed = said.has(_PLACES_THE_ADMIRAL) and not self.outliner.flagships
        is_moved = said.has(_ANOTHER_FLAGSHIP) and not said.has("FLAGSHIP")
        if said.has(COMMANDS) and (is_placed or is_moved):
            return "it may say which ship is the flagship"
        rest = english.LEFT_OUT.sub(";", said.text)
        if where in _ABOVE and rest != said.text and not re.search(r"UNLISTED|\bN\b", rest):
            return None  # It tells how the list below came about.
        is_a_preface = self.is_summed and where in _ABOVE
        if _is_an_order(said, where) or weight(said.features) >= _bar(said, is_a_preface):
            if said.has("UNLISTED"):
                return "it names something that is not in the list"
            return "it may withdraw or change the list"
        return None


def _is_an_order(said: Outline, where: Where) -> bool:
    """Whether it is worded as a change or as one more item, whatever else it says."""
    is_an_item = said.has(r"^(?:\W |N |an? )*(?:UNLISTED|FOREIGN|SLIP)")
    is_described = is_an_item and said.has(rf"with|{COMMANDS}|^\w+ [,(+]")  # Brood, nothing on it
    if where in (Where.BEFORE, Where.AFTER) and is_described:
        return True
    if where is Where.AMONG and (is_an_item or re.search(english.ALTERING, said.written)):
        return True
    is_a_recount = len(said.words) <= _A_FEW_WORDS and said.has(_A_RECOUNT)
    return is_a_recount or bool(english.AMENDMENT.search(said.text))


def _bar(said: Outline, is_a_preface: bool) -> float:
    """The weight from which a sentence is a question. It is low if its words give cause."""
    written, is_talk = said.written, is_sentence(" ".join(each.text for each in said.words))
    is_changed = said.has(_A_COUNT) or re.search(english.CHANGING, written)
    is_of_a_part = said.has("PART|ABSENT") and not is_a_preface
    is_of_the_list = is_of_a_part or said.has(f"LISTED|FLAGSHIP|SLIP|{POINTER}")
    is_a_change = re.search(english.CORRECTING, written) or (is_changed and is_of_the_list)
    if is_a_change or (is_talk and said.has("UNLISTED")):
        return _PLAINLY_HARMLESS
    if (said.has("Name") or not said.has("[a-z]")) and not (is_changed or is_talk):
        return math.inf  # It is a person's name, a title or a bare figure.
    return _LIKELY if is_a_preface else _EVEN


def _is_no_item(said: Outline) -> bool:
    """Whether a few words neither name a card, nor are counted or priced as an item is."""
    return not (said.has(_AN_ITEM) or re.match(r"\W*\d", said.written))


def _in_label(said: str, where: Where) -> str | None:
    """Judges a few words that are no sentence: a title, a signature, or an item that was missed."""
    is_of_the_list = bool(re.search(english.OF_THE_LIST, said))
    # `Task Force 12` and `Screen One` are names.
    is_numbered = re.search(r"\w .*N$" if where in _OUTSIDE else "^Name N$", said)
    is_a_subject = said.startswith("subject") and not re.search(r"\bN\b|Name", said)
    if _COUNTED.search(said) and not is_a_subject and (not is_numbered or "LISTED" in said):
        return "it counts something that was not read"
    is_a_title = is_of_the_list and where is not Where.AMONG
    if re.search("LISTED|SLIP|FOREIGN", said) and not (is_a_title or _is_a_name(said, where)):
        return "it names something that was not read"
    if _AN_UNKNOWN_SHIP.fullmatch(said) or (
        where is Where.AFTER and _MAY_BE_A_SHIP.fullmatch(said)
    ):
        return "it may be a ship that was not read"
    is_priced = re.search(r"COST (?:pts?|points?|\))|^COST|[-:] COST$", said)
    is_harmless = where is Where.BESIDE or "faction" in said or is_of_the_list
    if is_priced and "Name" in said and not is_harmless:
        return "it gives a cost for something that was not read"
    return None


def _is_a_name(said: str, where: Where) -> bool:
    """Whether a card's name is part of a person's or a title: `Sam Marshal`, `Hammer of Dawn`."""
    if english.GREETING.match(said):
        return "," not in said.rstrip(" ,")
    if said.startswith("subject") or (where is Where.SIGNATURE and said == "SLIP"):
        return True
    if not re.search("Name|faction", said) or re.search(r"[(,+]|PART|ABSENT|\bwith\b|w /", said):
        return False
    is_set_apart = where in (Where.TITLE, Where.SIGNATURE, Where.BESIDE)
    return is_set_apart or (where is Where.BEFORE and "UNLISTED" not in said)
