"""Whether words that no reader used could bear on the list.

A sentence is first put in outline: what is plainly harmless goes, and names and counts become
capitals. "Sorry, the Pilgrims should be 6" is `sorry , the LISTED should be N`.

    LISTED    a card or option that the list holds     N      a count
    UNLISTED  one that it could hold, but does not     COST   a larger number
    FOREIGN   a card of another faction                PART   `squadron`, `frigate`, `wing`
    Name      an unknown word with a capital           ABSENT a part that the list lacks
    SLIP      nearly a model's name
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import pairwise

from fleetforge.core.catalogue import Catalogue
from fleetforge.core.document import LARGEST_COUNT, Purpose, Use
from fleetforge.files.words import NUMBER_WORDS, fold
from fleetforge.reading import english
from fleetforge.reading.english import (
    ALTERING,
    CHANGED,
    CHANGING,
    COMMANDS,
    COUNTING,
    NEGATION,
    POINTER,
    SOME,
    TAKING,
)
from fleetforge.reading.mentions import Word, key_of, names_of


class Where(Enum):
    BEFORE = auto()  # The list that follows is the last word.
    TITLE = auto()  # Before it too, and set apart from it.
    AMONG = auto()
    AFTER = auto()
    SIGNATURE = auto()
    BESIDE = auto()  # In a covering note, or above a forwarded list.


_ABOVE = (Where.BEFORE, Where.TITLE)
_OUTSIDE = (*_ABOVE, Where.SIGNATURE)
# N Name; LISTED ( N; and a Name; N PART of these
_COUNTED = re.compile(
    r"\bN (?:[-:|,] )?(?:[A-Z]|$)|(?:LISTED|PART) \W*N\b|(?:^|and |plus |with )an? (?:[A-Z]|\w+$)"
    rf"|\bN\b.*{POINTER}|^N ;"
)
_SENTENCE_END = re.compile(r"(?<=[a-z)]{2}[.!?]) +")
_A_LONG_SENTENCE = 8
_NEVER_IDLE = f"{english.MANY}|{english.UNSURE}|admiral"


@lru_cache(maxsize=1024)
def is_sentence(text: str) -> bool:
    """Whether it is worded as talk is, and not as an item or a title."""
    words = re.findall(r"[^\W\d_][\w']*", text)
    lower = sum(each.islower() for each in words)
    is_ended = text.rstrip(" :;)(").endswith((".", "!", "?", ",")) or text.endswith(":")
    is_long = len(words) >= 4 and lower >= 3 and bool(english.OF_TALK.search(text))
    return is_long or (is_ended and len(words) > 1 and lower > 0)


def small_talk_in(text: str) -> Iterator[tuple[int, int]]:
    """The spans of a line's sentences that are worded as talk, and point at nothing beside them."""
    sentences, start = _SENTENCE_END.split(text), 0
    for each in sentences if len(sentences) > 1 else ():
        start = text.index(each, start)
        is_polite = english.GREETING.match(each) or english.FAREWELL.match(each)
        is_talk = is_polite or (is_sentence(each) and english.OF_THE_SENDER.search(each))
        if is_talk and not re.search(f"{POINTER}|{english.UNSURE}|{english.MANY}", fold(each)):
            yield start, start + len(each)
        start += len(each)


def without_dates(text: str) -> str:
    """The text without dates, times, addresses, telephone numbers and the like."""
    return english.HARMLESS.sub(" ", text[:3000])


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
            text = re.sub(rf"(?<!\d){re.escape(name)}(?!\d)", " ; ", text, count=1)
        elif name:
            text = text.replace(name, " ; ", 1)
    return text


class Talk:
    """Judges words beside one list."""

    def __init__(self, catalogue: Catalogue, entries: Sequence[Use], is_summed: bool) -> None:
        self.catalogue, self.entries, self.is_summed = catalogue, entries, is_summed

    @cached_property
    def _counts(self) -> dict[str, set[int]]:
        """For each card that is listed, the counts that talk could rightly give it."""
        counts: dict[str, list[int]] = defaultdict(list)
        for use in self.entries:
            for card in use.cards:
                counts[card].append(max(use.counts, default=1))
        return {card: {*each, sum(each)} for card, each in counts.items()}

    @cached_property
    def _factions(self) -> set[str]:
        index = self.catalogue.index
        return {"", *(index[each].faction for each in self._counts if each in index)}

    @cached_property
    def _listed_text(self) -> str:
        return key_of(" ".join(name for each in self.entries for name in each.names))

    @cached_property
    def _parts(self) -> str:
        """The words for what the list holds: `squadron`, `heavy cruiser`, `option`."""
        index = self.catalogue.index
        kinds = " ".join(fold(index[each].kind) for each in self._counts if each in index)
        words = (each for use in self.entries for each in self.words(use.line.text))
        is_fitted = any(each.kind == "fitting" for each in words)
        fittings = "wing flight token upgrade option hardpoint" * is_fitted
        return f"squadron sqn ship model unit {kinds} {fittings}"

    @cached_property
    def _flagships(self) -> set[str]:
        found: set[str] = set()
        above: Sequence[str] = ()
        for use in self.entries:
            above = use.cards or above
            found.update(above if re.search(COMMANDS, fold(use.line.text)) else ())
        return found

    def words(self, text: str) -> list[Word]:
        return list(names_of(self.catalogue).words(text))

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
            number, folded = _number(word), fold(word.text)
            is_own = any(each.id in use.cards for each in word.cards)
            is_a_label = is_restated or (use.counts and _number(before) is None)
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
        if any(_number(a) and b.cards for a, b in pairwise(self.words(name))):
            return f'"{name}" was taken for a name, but may list ships'
        if sets_aside(name):
            return f'"{name}" may mean that it is not taken, or replaces another line'
        return None

    def in_field(self, value: str, may_be_a_ship: bool) -> str | None:
        """Why the value of `Name:` or the like may bear on the list. It may well name cards."""
        words = self.words(without_dates(value))
        said = " ".join(self._outline(words, False, ()))
        if english.AMENDMENT.search(said):
            return "it may change the list"
        has_model = any(card.is_model for word in words for card in word.cards)
        if may_be_a_ship and has_model and "Name" not in said and "FOREIGN" not in said:
            return "it may be a ship, and not a name"
        return None

    def in_remark(self, text: str, where: Where, figures: Sequence[float] = ()) -> str | None:
        """Why words that were not read may bear on the list. `figures` have been read."""
        text = english.NO_COUNT.sub(r" \1 ; ", without_dates(text)).replace("×", " x ")
        is_talk = is_sentence(text)
        for sentence in _SENTENCE_END.split(text):
            words = self.words(sentence)
            outline = " ".join(self._outline(words, is_talk, figures))
            if reason := self._in_sentence(outline, words, where, is_talk):
                return reason
        return None

    def _in_sentence(self, said: str, words: list[Word], where: Where, is_talk: bool) -> str | None:
        def has(pattern: str) -> bool:
            return bool(re.search(pattern, said))

        is_withdrawn = english.WITHDRAWAL.search(said) and not (
            where in _ABOVE and has("(?:ignore|disregard) that")
        )
        opening = re.sub("^Name", lambda _: fold(words[0].text), said)
        if _fits_a_part(opening, names_of(self.catalogue).fitting_words):
            return "it may give a ship an option"
        if is_withdrawn or english.AFTERTHOUGHT.search(said):
            return "it may withdraw or change the list"
        is_of_rules = english.RULES_QUESTION.fullmatch(said) and not has(f"{POINTER}|{ALTERING}")
        if is_of_rules or english.SUMMARY.fullmatch(said.replace("ABSENT", "PART")):
            return None
        if has(COMMANDS) and has(r"PART|\b(?:on|aboard|is my)\b") and not self._flagships:
            return "it may say which ship is the flagship"
        if has(english.SHARING) and has("LISTED|PART .*PART"):
            return "it may say which ships share a squadron"
        is_old_news = where in _ABOVE and has(CHANGED)
        said = english.LEFT_OUT.sub(";", said).replace("ABSENT", "PART")
        said = english.IDLE.sub(";", said) if is_talk or where is not Where.AMONG else said
        is_doubled = has(english.REPEATED) or (not is_talk and has(r"\btwice\b"))
        if is_doubled or has(r"\bN (?:FOREIGN|SLIP)|\bx N\b|\bN x\b"):
            return "it counts something that was not read"
        if not is_talk and not has(f"{CHANGING}|{COUNTING}|{NEGATION}"):
            is_apart = where is Where.SIGNATURE or (self.is_summed and where in _ABOVE)
            return None if is_apart and _is_no_item(said, words) else _in_label(said, where)
        if has("UNLISTED") or has(rf"(?:{TAKING}|add|plus|and|for) {SOME}(?:FOREIGN|SLIP)"):
            return "it names something that is not in the list"
        cards = {e.id for word in words if not word.is_plural for e in word.cards if e.is_model}
        if has(COMMANDS) and has("LISTED") and cards - self._flagships:
            return "it may say which ship is the flagship"
        if is_old_news and not has(rf"\bN\b|{ALTERING}"):
            return None
        return self._in_a_change(said, len(words), where, is_talk)

    def _in_a_change(self, said: str, length: int, where: Where, is_talk: bool) -> str | None:
        """Why the counts, negations and verbs of an outline may bear on what is listed."""

        def has(pattern: str) -> bool:
            return bool(re.search(pattern, said))

        is_counted = has(rf"\bN\b|{COUNTING}|(?:add|plus|and) an? Name")
        is_counted = is_counted or (where not in _ABOVE and has(r"\ban? (?:\w+ )?LISTED"))
        is_changed = has(f"{CHANGING}|{CHANGED}|{NEGATION}")
        is_vouched = self.is_summed or not has(r"\bN\b") or has("^N PART ,")
        if where in _ABOVE and is_vouched and not has(english.BEYOND_A_PREFACE):
            return None  # Such as `Two battleships this time`, over a list whose total is right.
        if has("LISTED|PART|SLIP") and (is_counted or is_changed):
            return "it may change the list"
        is_altered = has(ALTERING) and (has(POINTER) or where is Where.AMONG)
        if is_altered or has(r"(?:\b(?:add|plus|drop|remove|swap|replace) |^and )(?:an?|the) Name"):
            return "it may change the list"
        is_a_field = where is Where.SIGNATURE and has(r"^Name \w+ :")
        is_terse = length <= _A_LONG_SENTENCE and not (where in _ABOVE or is_a_field or has(r"\?$"))
        if has(r"\bN\b") and (is_terse or is_changed or has(f"N Name|{POINTER}")):
            return "it gives a number that was not read"
        return None

    def _outline(self, words: list[Word], is_talk: bool, figures: Sequence[float]) -> Iterator[str]:
        for at, word in enumerate(words):
            before = fold(words[at - 1].text) if at else ""
            number, after = _number(word), words[at + 1 : at + 3]
            if number is not None:
                yield self._figure(word, number, before, after, figures)
            elif word.kind in ("card", "fitting"):
                yield self._thing(word, before, is_talk)
            elif word.kind == "faction":
                yield "faction"
            elif word.kind or re.fullmatch(english.PARTS, fold(word.text)):
                is_held = fold(word.text).removesuffix("s") in self._parts
                yield "PART" if is_held else "ABSENT"
            else:
                yield self._unknown(word.text, before, is_talk)

    def _figure(
        self, word: Word, number: int, before: str, after: list[Word], figures: Sequence[float]
    ) -> str:
        following = [fold(each.text) for each in after[:1]]
        if number in figures or following in (["st"], ["nd"], ["rd"], ["th"]):
            return ";"
        is_left_over = any((each + number) % 100 == 0 for each in figures) and before == "last"
        if (
            number > LARGEST_COUNT
            or is_left_over
            or following in (["pts"], ["pt"], ["points"], ["point"])
        ):
            return "COST"
        named = [card.id for each in after[:1] for card in each.cards]
        is_known = before in ("the", "my", "those", "all", "added", "painted")
        if is_known and any(number in self._counts.get(each, ()) for each in named):
            return "the"  # The 3 Sentinels, of which the list has three.
        is_a_pronoun = word.text.isalpha() and number <= 2 and not any(e.kind for e in after)
        is_a_pronoun &= fold(word.text) != "two" and following not in (["more"], ["of"], ["less"])
        return "one" if is_a_pronoun and before not in ("drop", "add", "remove", "be") else "N"

    def _thing(self, word: Word, before: str, is_talk: bool) -> str:
        if any(each.id in self._counts for each in word.cards):
            return "LISTED"
        if not word.cards and key_of(word.text).removesuffix("s") in self._listed_text:
            return "LISTED"
        is_picked = before in ("a", "an", "the", "my", "another", "add", "plus", "and", "with", "x")
        is_picked = is_picked or _number(Word(before)) is not None or " " in word.text
        if word.text.islower() and is_talk and not (word.is_plural or is_picked):
            return word.text  # It would be poetic justice.
        is_foreign = word.cards and not any(each.faction in self._factions for each in word.cards)
        if is_foreign and word.text.islower() and before in ("the", "a", "an", "my", "and"):
            return word.text
        return "FOREIGN" if is_foreign and self.entries else "UNLISTED"

    def _unknown(self, text: str, before: str, is_talk: bool) -> str:
        is_counted = before == "x" or _number(Word(before)) is not None
        is_name = text[0].isupper() and len(text) > 2
        if len(text) > 4 and (is_counted or not is_talk or (is_name and before in ("a", "the"))):
            near = names_of(self.catalogue).near(text)
            if any(each.faction in self._factions or not self.entries for each in near):
                return "SLIP"
        is_english = english.KNOWN.fullmatch((folded := fold(text)).removesuffix("'s"))
        return "Name" if is_name and not is_english and (before or not is_talk) else folded


def _fits_a_part(said: str, fitting_words: set[str]) -> bool:
    """`flak on the cruisers` and `all cruisers have flak` name an option by one of its words."""
    found = re.findall(english.FITTED, said)
    return any((before or after).removesuffix("s") in fitting_words for before, after in found)


def _is_no_item(said: str, words: list[Word]) -> bool:
    """Whether a few words neither name a card, nor are counted or priced as an item is."""
    figures = [each.text.isdecimal() for each in words if each.text not in "+-(*"]
    is_counted = any(figures[:2]) or re.search(r"\bx\b|\b(?:ps|and|plus|with)\b|COST", said)
    is_last = figures[-1:] == [True] and len(figures) < 4
    return not (is_counted or is_last or re.search("LISTED|SLIP|FOREIGN|^N$", said))


def _in_label(said: str, where: Where) -> str | None:
    """Judges a few words that are no sentence: a title, a signature, or an item that was missed."""
    is_of_the_list = bool(re.search(english.OF_THE_LIST, said))
    # `Task Force 12` and `Screen One` are names.
    is_numbered = re.search(r"\w .*N$" if where in _OUTSIDE else "^Name N$", said)
    if _COUNTED.search(said) and (not is_numbered or "LISTED" in said):
        return "it counts something that was not read"
    is_a_title = is_of_the_list and where is not Where.AMONG
    if re.search("LISTED|SLIP|FOREIGN", said) and not (is_a_title or _is_a_name(said, where)):
        return "it names something that was not read"
    if where is Where.AFTER and re.fullmatch(r"(?:Name ){1,2}(?:class )?(?:PART|COST)", said):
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
    if not re.search("Name|faction", said) or re.search(r"[(,+]|PART|\bwith\b|w /", said):
        return False
    is_set_apart = where in (Where.TITLE, Where.SIGNATURE, Where.BESIDE)
    return is_set_apart or (where is Where.BEFORE and "UNLISTED" not in said)


def _number(word: Word) -> int | None:
    if word.kind:
        return None
    return int(word.text[:9]) if word.text.isdecimal() else NUMBER_WORDS.get(fold(word.text))
