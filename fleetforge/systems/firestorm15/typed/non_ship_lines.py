"""A line that adds no ship, seen among its neighbours: the signs by which it is judged."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise

from fleetforge.files.words import fold
from fleetforge.systems.firestorm15.catalogue.catalogue import Listing
from fleetforge.systems.firestorm15.typed.header import figures_in, out_of, points_in
from fleetforge.systems.firestorm15.typed.quantities import LARGEST_BARE_COUNT
from fleetforge.systems.firestorm15.typed.statements import Statement
from fleetforge.systems.firestorm15.typed.tokens import Token, cards_in
from fleetforge.systems.firestorm15.typed.vocabulary import A_SLIP, Vocabulary
from fleetforge.systems.firestorm15.typed.words import (
    CHANGES,
    FAREWELLS,
    GREETINGS,
    LEFT_OUT,
    PARTS_OF_A_FLEET,
    TAKING,
    Kind,
)

A_SENTENCE = 5

_A_COUNTED_SLIP = 0.7
_OF_THE_LIST = re.compile(
    r"\b(?:lists?|fleets?|army|roster|games?|mfv|max|limit|event|entry|starter)\b", re.I
)
_OTHER_SHIPS = re.compile(
    r"\b(?:(?:list|fleet|version) (?:2|two|b)|i (?:also )?own|wish ?list|spares|collection"
    r"|(?:only|just) \w+ of)\b",
    re.I,
)
_ONE_MORE = re.compile(r"an? \w+|(?:and|plus|also|with) an? \w+(?: \w+)?\.?", re.I)
_MONTHS = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"
    "sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?"
)
_DATE_OR_PHONE = re.compile(
    rf"\d+[/.:-]\d+[/.:-]\d+|\d+[/:]\d+|\b20[1-9]\d\b|\d[\d ]{{8,}}|\bpage \d+(?: of \d+)?|"
    rf"\d+\s(?:{_MONTHS})\b|\b(?:{_MONTHS}) \d+",
    re.I,
)


class Role(Enum):
    CHAT = auto()
    TITLE = auto()
    TERMS = auto()
    TOTAL = auto()
    SECTION = auto()  # A heading over any number of squadrons.
    SQUADRON = auto()  # A heading over one.
    GROUP = auto()  # A heading that may be either.


class Body:
    """The part of a text that was read as ships."""

    def __init__(self, said: list[Statement], words: Vocabulary) -> None:
        self.said, self.words = said, words
        listed = [at for at, each in enumerate(said) if each.is_listed and each.ships]
        self.first, self.last = (listed[0], listed[-1]) if listed else (len(said), -1)
        ships = [(said[at], s, s.listing) for at in listed for s in said[at].ships if s.listing]
        self.cards = {listing.id for _, _, listing in ships}
        self.factions = {listing.faction.id for _, _, listing in ships}
        self.has_bold_ships = any(said[at].line.is_bold for at in listed)
        # Without options and Wings, which are not yet fitted.
        self.points = sum(listing.card.cost * s.models * line.repeat for line, s, listing in ships)
        closing = (at for at in range(self.last + 1, len(said)) if Remark(self, at).is_polite)
        self.signed_off_at = next(closing, len(said)) if listed else len(said)

    @cached_property
    def has_headed_paragraphs(self) -> bool:
        """A bare name over some ships is a heading only in a list that has the habit."""
        lines = self.said[self.first : self.last + 1]
        heads = sum(
            head.line.follows_gap and not (head.is_listed or below.line.follows_gap)
            for head, below in pairwise(lines)
        )
        is_any_bare = any(each.main_ships and each.line.follows_gap for each in lines)
        return heads > (1 if is_any_bare else 0)


@dataclass
class Remark:
    body: Body
    at: int

    def __post_init__(self) -> None:
        self.said = self.body.said[self.at]
        self.line, self.text, self.shape = self.said.line, self.said.line.text, self.said.shape
        self.above = self.body.said[self.at - 1] if self.at else None
        self.below = next(iter(self.body.said[self.at + 1 : self.at + 2]), None)
        self.is_before, self.is_after = self.at < self.body.first, self.at > self.body.last >= 0

    def has(self, pattern: str) -> bool:
        """Whether its tokens match a pattern; see `Kind`."""
        return bool(re.search(pattern, self.shape))

    def tokens(self, kind: Kind) -> list[Token]:
        return [each for each in self.said.tokens if each.kind is kind]

    @cached_property
    def cards(self) -> list[Listing]:
        return cards_in(self.said.tokens)

    @cached_property
    def words(self) -> list[str]:
        return [fold(each.text) for each in self.said.tokens if each.text[0].isalpha()]

    @cached_property
    def costs(self) -> list[int]:
        """Figures marked as points, or else large ones that are round or stand as prices do."""
        if share := out_of(self.text):
            return [share[0]]
        figures = figures_in(_DATE_OR_PHONE.sub("", self.text))
        is_a_price = self.has(r"^<?n|n>?$|<n>|:n:") and not self.is_conversation
        bare = [n for n in figures if n > LARGEST_BARE_COUNT and (is_a_price or n % 50 == 0)]
        return points_in(self.text) or bare

    @property
    def is_polite(self) -> bool:
        words = self.words or [""]
        return words[0] in FAREWELLS | GREETINGS or words[-1] in FAREWELLS

    @property
    def is_set_off(self) -> bool:
        """Marked as a heading is, or worded as one."""
        if self.line.is_framed or self.text.endswith(":"):
            return True
        is_bold = self.line.is_bold and not self.body.has_bold_ships
        is_a_part = all(fold(each.text) in PARTS_OF_A_FLEET for each in self.tokens(Kind.WORD))
        is_over_ships = bool(self.below and self.below.main_ships)
        return (is_bold or is_a_part) and self.has("y") and is_over_ships

    @property
    def is_signature(self) -> bool:
        return self.at > self.body.signed_off_at

    @cached_property
    def is_conversation(self) -> bool:
        unknown = self.shape.count(Kind.WORD)
        is_ended = self.text.endswith((".", "!", "?", ",", ":"))
        is_long = len(self.words) >= A_SENTENCE and unknown >= 3 and not self.text.istitle()
        return is_long or (is_ended and unknown >= 2) or bool(GREETINGS & {*self.words[:1]})

    @property
    def is_about_the_list(self) -> bool:
        return bool(_OF_THE_LIST.search(self.text)) or Kind.GAME in self.shape

    @property
    def speaks_of_change(self) -> bool:
        return bool(CHANGES.intersection(self.words) or _OTHER_SHIPS.search(self.text))

    @property
    def alters_the_list(self) -> bool:
        """`Alternatively:` over more ships, or `drop one frigate` after them."""
        if self.is_before or not self.speaks_of_change:
            return False
        return self.has("[TWOAs]") if self.is_after else Kind.SQUADRON not in self.shape

    @property
    def has_count(self) -> bool:
        """`2 Behemoths`, `Behemoth x2`, `two Behemoths`, `a Behemoth`."""
        if _DATE_OR_PHONE.search(self.text) and Kind.TIMES not in self.shape:
            return False
        if self.has(r"nxy|y<?xn|y.*n[xm]>?$") or _ONE_MORE.fullmatch(self.text):
            return True
        is_short = self.shape.count(Kind.WORD) <= 3 and not self.text.endswith((":", "?"))
        is_plural = any(each.text.endswith("s") for each in self.tokens(Kind.WORD))
        leads = self.has(r"^[&_]*n[_:]*[yT]") and (self.text[0].isdigit() or is_plural)
        return is_short and (leads or self.has(r"y<n>|y[:,]n(?:[:,]|$)"))

    @cached_property
    def has_slip(self) -> bool:
        """Unknown words that stand where a class would are nearly a card's name."""
        unknown = [each.text for each in self.tokens(Kind.WORD)]
        counted = [self.said.tokens[m.end() - 1].text for m in re.finditer("nx?y", self.shape)]
        guesses = [(word, _A_COUNTED_SLIP) for word in counted[:4] if len(word) > 4]
        guesses += [(" ".join(unknown), A_SLIP)] if 1 <= len(unknown) <= 2 else []
        for apart in list(re.finditer(r"(?:^|[:<&])(y{1,2})(?=$|[kTxn:<>&])", self.shape))[:4]:
            words = self.said.tokens[slice(*apart.span(1))]
            guesses.append((" ".join(each.text for each in words), A_SLIP))
        factions = self.body.factions
        return any(
            not factions or each.faction.id in factions
            for guess in guesses
            for each in self.body.words.near(*guess)
        )

    @property
    def heads_fittings(self) -> bool:
        """Options, Wings or escorts follow it, as they would a ship."""
        below = self.below
        if below is None or below.is_exact or below.host or below.is_only_a_name:
            return False
        return below.is_listed and not below.main_ships

    @property
    def only_mentions_cards(self) -> bool:
        """It names ships that are listed anyway, or words that only happen to be ships' names."""
        if self.is_before and self.is_conversation and self._tells_of_another_list:
            return True
        if self.has(r"nx?_?F?[CW]|C[kT]*[x<:]*n|[WO]") or self.speaks_of_change:
            return False
        if Kind.ADMIRAL in self.shape and self.is_conversation:
            return False
        return all(map(self._is_idle, self.named))

    @property
    def _tells_of_another_list(self) -> bool:
        """`I dropped the Paragon this time`: the list that follows is the last word."""
        is_taking = TAKING.intersection(self.words) or self.has(r"[h&]_*C|nx?_*C")
        may_add = is_taking and not all(map(self._is_listed, self.named))
        return self.body.last >= 0 and bool(LEFT_OUT.intersection(self.words)) and not may_add

    @property
    def named(self) -> list[Token]:
        return self.tokens(Kind.CARD)

    def _is_listed(self, token: Token) -> bool:
        return any(each.id in self.body.cards for each in token.value)

    def _is_idle(self, token: Token) -> bool:
        before = self.shape[: self.said.tokens.index(token)]
        is_plain_english = token.text.islower() and self.is_before and before.endswith("yy")
        if self._is_listed(token) or (is_plain_english and not token.is_plural):
            return True  # "It would be poetic justice."
        is_foreign = not any(each.faction.id in self.body.factions for each in token.value)
        return (
            is_foreign
            and self.body.last >= 0
            and (token.text.islower() or not self.is_conversation)
        )
