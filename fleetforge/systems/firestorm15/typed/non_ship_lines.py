"""A line that adds no ship, seen among its neighbours: the signs by which it is judged."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from fleetforge.files.words import fold
from fleetforge.reading.english import KNOWN, is_sentence, without_dates
from fleetforge.reading.weights import is_english
from fleetforge.systems.firestorm15.catalogue.catalogue import Listing
from fleetforge.systems.firestorm15.typed.header import figures_in, out_of, points_in
from fleetforge.systems.firestorm15.typed.quantities import LARGEST_BARE_COUNT
from fleetforge.systems.firestorm15.typed.statements import Statement
from fleetforge.systems.firestorm15.typed.tokens import Token, cards_in
from fleetforge.systems.firestorm15.typed.vocabulary import A_SLIP, Vocabulary
from fleetforge.systems.firestorm15.typed.words import Kind

A_SENTENCE = 5

_OF_THE_LIST = re.compile(
    r"\b(?:lists?|fleets?|army|roster|games?|mfv|max|limit|event|entry|starter)\b", re.I
)


class Role(Enum):
    CHAT = auto()  # Not read: the audit judges it.
    LABEL = auto()  # Over options or escorts, or a sum of some ships.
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
        self.factions = {listing.faction.id for _, _, listing in ships}
        # Without options and Wings, which are not yet fitted.
        self.points = sum(listing.card.cost * s.models * line.repeat for line, s, listing in ships)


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
        figures = figures_in(without_dates(self.text))
        is_a_price = self.has(r"^<?n|n>?$|<n>|:n:") and not self.is_conversation
        bare = [n for n in figures if n > LARGEST_BARE_COUNT and (is_a_price or n % 50 == 0)]
        return points_in(self.text) or bare

    @cached_property
    def is_conversation(self) -> bool:
        return is_sentence(self.text) and self.shape.count(Kind.WORD) > 1

    @property
    def is_apart(self) -> bool:
        """It follows the first gap below the first ship, and two more lines at least."""
        earlier = self.body.said[self.body.first + 1 : self.at]
        is_first_gap = self.line.follows_gap and not any(e.line.follows_gap for e in earlier)
        return is_first_gap and len(earlier) > 1

    @property
    def is_postscript(self) -> bool:
        return self.is_apart and self.at == self.body.last

    @property
    def is_about_the_list(self) -> bool:
        return bool(_OF_THE_LIST.search(self.text)) or Kind.GAME in self.shape

    @property
    def has_a_name(self) -> bool:
        """Whether it is no sentence, and an unknown word in it might be a ship's class."""
        unknown = [each.text for each in self.tokens(Kind.WORD) if each.text.isalpha()]
        is_known = (KNOWN.fullmatch(fold(e)) or (e.islower() and is_english(e)) for e in unknown)
        is_an_item = self.has("^nx?y,|n&y$")  # `3 armsmen, total 540`
        return (is_an_item or not all(is_known)) and not self.is_conversation

    @cached_property
    def has_slip(self) -> bool:
        """Whether its few unknown words are nearly the name of a card that the list could hold."""
        unknown = [each.text for each in self.tokens(Kind.WORD)]
        near = self.body.words.near(" ".join(unknown), A_SLIP) if 1 <= len(unknown) <= 2 else []
        return any(each.faction.id in self.body.factions for each in near)

    @property
    def heads_fittings(self) -> bool:
        """Options, Wings or escorts follow it, as they would a ship."""
        below = self.below
        if below is None or below.is_exact or below.host or below.is_only_a_name:
            return False
        return below.is_listed and not below.shape.startswith("As") and not below.main_ships
