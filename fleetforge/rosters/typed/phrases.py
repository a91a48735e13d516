"""The line grammar: a line is things that are named, each with its count, cost and keywords."""

import re
from dataclasses import dataclass, field
from typing import Final, NamedTuple
from urllib.parse import unquote

from fleetforge.core.catalogue import Points
from fleetforge.core.document import LARGEST_COUNT
from fleetforge.files.words import NUMBER_WORDS
from fleetforge.rosters.data import tidy
from fleetforge.rosters.typed.exact import nickname_of
from fleetforge.rosters.typed.vocabulary import Kind, Meaning, Vocabulary, name_key

Span = tuple[int, int]

LONGEST_LINE = 3_000

_N = r"(?:\d{1,3}(?:,\d{3})+|\d{1,7})(?:\.\d{1,4})?"
_UNIT = r"(?:pts?|points?)\b\.?"
_EACH = r"(?:\s*(?:each|ea|apiece|per\s(?:ship|model))\b\.?)"
_TOKEN = re.compile(
    rf"""(?P<id>\{{[^{{}}]+\}})
    | (?P<cost>
        # (30)  ( 30 points)  [-5pts]  (2 x 13)  (96 + 37: 133)  (84/134)  (5)!
        [(\[]\s*(?:{_N}\s*[x×*]\s*)?-?{_N}(?:\s*[+:=/]\s*{_N}){{0,2}}
            \s*(?:{_UNIT})?{_EACH}?\s*[)\]]!?
        # 30 pts  = 30  @ 30  50 each
        | (?:[=@]\s*)?(?:{_N}\s*/\s*)?{_N}(?:\s*{_UNIT}{_EACH}?|{_EACH}) | [=@]\s*{_N}(?!\w))
    | (?P<nickname>(?<![^\s(\[:])"(?=\S)(?:[^"\\]|\\.)+")
    | (?P<times>\d{{1,5}}[x×](?![^\W\d])|\d{{1,5}}x(?-i:(?=[A-Z]))|[x×]\d{{1,5}}\b|×)
    | (?P<word>\d{{1,3}},\d{{3}}\b|[^\W_]+(?:'[^\W_]+)*|&)
    | (?P<stop>[,;:])""",
    re.I | re.X,
)
_NUMBER = re.compile(_N)
_JOINERS: Final = frozenset(
    {"with", "w", "escorted", "accompanied", "by", "carrying", "including", "incl", "has", "taking"}
    | {"led", "and", "&", "plus", "a", "an", "the", "all", "each", "of", "as", "class", "x"}
)
_IDLE: Final = ("a", "an", "the", "x", "of")  # In `with a pair of`, the `with` joins.
_SIGNED = re.compile(r"(?<!\w)[-+]\d")  # `+1 HP`
_LARGEST_BARE_COUNT = 12
_MOST_SCANNED = 20_000


class Cost(NamedTuple):
    text: str
    numbers: tuple[Points, ...]  # All of them: `(96 + 37: 133)` has three.
    value: Points  # For the whole count; or with `is_each`, for one.
    is_each: bool = False
    is_old: bool = False  # The builder marked it with `!`.
    is_bare: bool = False  # `Sentinel 3` and `Sentinel (3)` could give a count as well.


class Stretch(NamedTuple):
    text: str
    span: Span


class Tag(NamedTuple):
    """A word that says something about a thing, or about the list: `[flagship]`, `Terran`."""

    meanings: tuple[Meaning, ...]
    text: str
    span: Span


@dataclass(slots=True)
class Mention:
    """One card or option on a line. Lines are scanned once and shared, so leave it unchanged."""

    meanings: tuple[Meaning, ...]  # Empty for an `{id}` that the vocabulary lacks.
    text: str
    span: Span
    is_plural: bool = False
    count: int | None = None
    copies: int | None = None  # The 2 of `2x3` and of `2 squadrons of 3`.
    costs: list[Cost] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)
    nickname: str | None = None
    follows: str = ""  # The last comma, colon or joining word before it.

    @property
    def id(self) -> str | None:
        return unquote(self.text[1:-1]) if self.text.startswith("{") else None

    @property
    def cost(self) -> Cost | None:
        return self.costs[0] if self.costs else None


@dataclass(slots=True)
class Phrase:
    mentions: list[Mention] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)  # All on the line.
    costs: list[Cost] = field(default_factory=list)  # Those that follow no mention.
    strays: list[Stretch] = field(default_factory=list)  # Words and numbers that mean nothing.
    read: list[str] = field(default_factory=list)  # Each stretch that was understood, but numbers.
    nickname: str | None = None  # One that stands without a mention.

    def values(self, kind: Kind) -> list[str]:
        return values_of(self.tags, kind)


def values_of(tags: list[Tag], kind: Kind) -> list[str]:
    return [each.value for tag in tags for each in tag.meanings if each.kind == kind]


class _Token(NamedTuple):
    kind: str
    text: str
    span: Span


def scan(text: str, vocabulary: Vocabulary) -> Phrase:
    if (phrase := vocabulary.scanned.get(text)) is None:
        if len(vocabulary.scanned) > _MOST_SCANNED:
            vocabulary.scanned.clear()
        phrase = vocabulary.scanned[text] = _Scanner(text, vocabulary).phrase()
    return phrase


def numbers_in(text: str) -> tuple[Points, ...]:
    return tuple(tidy(float(each.replace(",", ""))) for each in _NUMBER.findall(text))


def is_a_figure(text: str) -> bool:
    """Whether it is a number too large to be a count, or a total over a limit."""
    return re.fullmatch(r"\d{3,7}|\d,\d{3}", text) is not None


class _Scanner:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self._text, self._vocabulary = text, vocabulary
        self._tokens = [_Token(e.lastgroup or "", e[0], e.span()) for e in _TOKEN.finditer(text)]
        self._phrase = Phrase()
        self._numbers: list[_Token] = []  # Waiting for the thing that they count.
        self._gap: list[str] = []  # The words since the last mention.
        self._is_open = False  # No comma or joining word has come since the last mention.

    def phrase(self) -> Phrase:
        at = 0
        while at < len(self._tokens):
            end, meanings, is_plural = self._name_at(at)
            token = self._tokens[at]
            if meanings or token.kind == "id":
                self._name((token.span[0], self._tokens[end - 1].span[1]), meanings, is_plural)
            else:
                self._other(token)
            at = end
        self._settle_numbers()
        return self._phrase

    def _name_at(self, start: int) -> tuple[int, list[Meaning], bool]:
        """The longest name that starts at a token: where it ends, and what it means."""
        words, first = self._vocabulary, self._tokens[start]
        found: tuple[int, list[Meaning], bool] = (start + 1, [], False)
        if first.kind == "id" and (meant := words.ids.get(first.text[1:-1])):
            return start + 1, [meant], False
        key, has_break, has_comma = "", first.kind in ("cost", "nickname"), False
        for at in range(start, len(self._tokens)):
            token = self._tokens[at]
            more = name_key(token.text)
            has_break |= at > start and token.kind not in ("word", "times")
            if not (key := key + more):
                break
            has_comma |= token.text == ","
            name = words.with_breaks.get(key, "")
            if more and (not has_break or (name and has_comma <= ("," in name))):
                if meanings := words.meanings(key):
                    found = at + 1, meanings, False
                elif meanings := words.meanings_of_plural(key):
                    found = at + 1, meanings, True
            if first.kind == "id" or not words.can_go_on(key):
                break
        if first.kind == "id" and any(each.kind in ("card", "option") for each in found[1]):
            return start + 1, [], False  # Braces hold an id, or a suffix such as {CIS}.
        return found

    def _name(self, span: Span, meanings: list[Meaning], is_plural: bool) -> None:
        if _SIGNED.match(self._text, max(0, span[0] - 1)):
            span = span[0] - 1, span[1]
        phrase, text = self._phrase, self._text[span[0] : span[1]]
        phrase.read.append(text)
        things = tuple(each for each in meanings if each.kind in ("card", "option"))
        if meanings and not things:
            tag = Tag(tuple(meanings), text, span)
            phrase.tags.append(tag)
            self._gap += values_of([tag], "keyword")
            if self._is_open and not self._numbers:
                phrase.mentions[-1].tags.append(tag)
            return
        mention = Mention(things, text, span, is_plural)
        taken = {tag.span for each in phrase.mentions for tag in each.tags}
        mention.tags = [each for each in phrase.tags if each.span not in taken]
        joiners = [e for e in self._gap if e in _JOINERS or e in ",;:"]
        mention.follows = ([e for e in joiners if e not in _IDLE] or joiners or [""])[-1]
        if not phrase.mentions:
            mention.nickname, phrase.nickname = phrase.nickname, None
        self._count(mention)
        phrase.mentions.append(mention)
        self._gap, self._is_open = [], True

    def _after_numbers(self) -> list[str]:
        return self._gap[self._gap.index("#") + 1 :] if "#" in self._gap else []

    def _count(self, mention: Mention) -> None:
        """Gives a mention the numbers before it: `3`, `2x3`, `2 squadrons of 3`."""
        numbers, after = self._numbers, self._after_numbers()
        are_units = "unit" in after and "of" in after and after[0] != "of"
        is_product = len(numbers) == 2 and (
            after[:2] == ["x", "#"] or (after[:1] == ["#"] and numbers[0].kind == "times")
        )
        is_bare = numbers and numbers[0].kind == "word" and "x" not in after[:1]
        if is_bare and (figure := _count_of(numbers[0]) or 0) > LARGEST_COUNT:
            if self._is_open:  # `Apollo 170 Beam Primaries 10`
                self._price(_cost(numbers.pop(0).text))
            elif numbers[0] is self._tokens[0] and (figure >= 100 or len(numbers) > 1):
                mention.costs.append(_cost(numbers.pop(0).text))  # `165 3 Teutons`
        if numbers and (are_units or is_product):
            mention.copies = _count_of(numbers.pop(0))
        if numbers and _count_of(numbers[-1]):
            mention.count = _count_of(numbers.pop())
        self._settle_numbers()

    def _other(self, token: _Token) -> None:
        phrase, word = self._phrase, token.text.lower()
        last = phrase.mentions[-1] if phrase.mentions else None
        if token.kind == "cost":
            self._settle_numbers()
            self._price(_cost(token.text))
        elif token.kind == "nickname" and (last or phrase).nickname is None:
            (last or phrase).nickname = nickname_of(token.text[1:-1])
            phrase.read.append(token.text)
        elif token.kind == "stop" or word in _JOINERS or word == "×":
            is_times = word in ("x", "×")
            if not is_times and word not in ("of", "class", "the"):
                self._settle_numbers()
                self._is_open = False
            self._gap.append("x" if is_times else word)
            if token.kind != "stop":
                phrase.read.append(token.text)
        elif token.kind == "times" and word[0] in "x×":
            if last and last.count is None and not self._numbers and _count_of(token):
                last.count = _count_of(token)
            else:
                self._numbers.append(token)
                self._gap.append("#")
        elif token.kind == "times" or word in NUMBER_WORDS or _NUMBER.fullmatch(word):
            self._numbers.append(token)
            self._gap.append("#")
        else:
            self._settle_numbers(is_before_a_stray=True)
            self._stray(token)

    def _price(self, cost: Cost) -> None:
        """Of two figures after a name, a small first one is its count: `Sentinel 3 150`."""
        last = self._phrase.mentions[-1] if self._phrase.mentions else None
        if last and last.costs and _can_be_priced(last) and cost.value > _LARGEST_BARE_COUNT:
            is_a_row = len(self._phrase.mentions) == 1 and not cost.text.startswith("=")
            if is_a_row and any(each.kind == "card" for each in last.meanings):
                last.count = int(last.costs.pop().value)
        (last.costs if last else self._phrase.costs).append(cost)

    def _settle_numbers(self, *, is_before_a_stray: bool = False) -> None:
        """Numbers that count nothing after them: `Sentinel x 3`, `Apollo 170`, or strays."""
        last = self._phrase.mentions[-1] if self._phrase.mentions else None
        for token in self._numbers:
            is_times = token.kind == "times" or ("x" in self._gap and token is self._numbers[0])
            is_times |= "model" in self._after_numbers() and len(self._numbers) == 1
            if last is None or is_before_a_stray:
                self._stray(token)
            elif is_times and last.count is None and _count_of(token):
                last.count = _count_of(token)
            elif is_times or not _NUMBER.fullmatch(token.text):
                self._stray(token)
            elif _can_be_priced(last) or _is_a_sum(last, _cost(token.text)):
                self._price(_cost(token.text))
            else:
                self._stray(token)
        self._numbers = []
        self._gap = [each for each in self._gap if each != "#"]

    def _stray(self, token: _Token) -> None:
        """Neighbours join, since together they may be one misspelt name."""
        strays, (start, end) = self._phrase.strays, token.span
        gap = self._text[strays[-1].span[1] : start] if strays else "|"
        is_apart = " " in gap and (is_a_figure(token.text) or is_a_figure(strays[-1].text))
        if not (is_apart or gap.strip(" -.")):
            start = strays.pop().span[0]
        strays.append(Stretch(self._text[start:end], (start, end)))


def _can_be_priced(mention: Mention) -> bool:
    """Whether it has no cost yet, but for a bare figure that could be its count."""
    figures = [each.value if each.is_bare else 0 for each in mention.costs]
    is_a_count = len(figures) == 1 and 1 <= figures[0] <= _LARGEST_BARE_COUNT
    return not figures or (is_a_count and mention.count is None)


def _is_a_sum(mention: Mention, cost: Cost) -> bool:
    """Whether a second figure can be what the first comes to: `3 Teutons 50 150`."""
    return len(mention.costs) == 1 and cost.value >= max(mention.costs[0].value, LARGEST_COUNT)


def _count_of(token: _Token) -> int | None:
    """None for a zero or a fraction, which is left as a stray and asked about."""
    digits = token.text.strip("xX×")
    return int(digits) or None if digits.isdecimal() else NUMBER_WORDS.get(token.text.lower())


def _cost(text: str) -> Cost:
    numbers = numbers_in(text)
    is_product = re.search(r"\d\s*[x×*]", text) is not None
    value = numbers[1] if is_product else numbers[0]
    return Cost(
        text,
        numbers,
        -value if re.match(r"[(\[]\s*-", text) else value,
        is_each=is_product or re.search(rf"@|{_EACH}", text, re.I) is not None,
        is_old=text.endswith("!"),
        is_bare=re.fullmatch(r"[(\[]?\s*\d+\s*[)\]]?", text) is not None,
    )
