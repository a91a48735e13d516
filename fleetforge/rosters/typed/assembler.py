"""What the reader hands its lines to. A game with a plain shape of list may have its own."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, TypeVar

from fleetforge.core.document import DocumentLine, Purpose, Use
from fleetforge.core.doubts import Doubt, SourceLine
from fleetforge.files.documents import validated
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.data import GameMode
from fleetforge.rosters.roster import RosterEvent, RosterPick
from fleetforge.rosters.typed.header import Header
from fleetforge.rosters.typed.phrases import Mention, Phrase, Span
from fleetforge.rosters.typed.vocabulary import Vocabulary

T = TypeVar("T")


class Statement(NamedTuple):
    """A line, and what the grammar found in it."""

    line: DocumentLine
    phrase: Phrase
    read: tuple[str, ...] = ()  # What was understood before the grammar saw the line.
    nickname: str | None = None  # One without quotes.
    remarks: tuple[str, ...] = ()  # A comment at its end, which the audit judges.

    def use(self, purpose: Purpose, **taken: Any) -> Use:
        phrase = self.phrase
        costs = [*phrase.costs, *(cost for each in phrase.mentions for cost in each.costs)]
        numbers = (number for each in phrase.mentions for number in (each.copies, each.count))
        names = (*self.read, *phrase.read, *(e.text for e in costs if not e.text.isdecimal()))
        counts = tuple(filter(None, numbers))
        return Use(self.line, purpose, names=names, counts=counts, remarks=self.remarks, **taken)


class Assembler(ABC):
    """Makes one list's statements into picks, with a Use or a Doubt for each line."""

    KEYWORDS: ClassVar[dict[str, str]] = {
        "unit": "squadron|squad|sqn|unit|group|token|flight",
        "option": "option|upgrade|hardpoint",
        "model": "ship|model",
        "flagship": "flagship|flag|admiral|my admiral|my flagship",
        "aboard": "admiral on|admiral is on|admiral aboard|admiral on board|admiral in",
        "none": "none|no upgrade|no option|no hardpoint|no extra|bare|vanilla|stock|naked",
        "allies": "allies|ally|allied",
        "limit": "mfv|limit|max|maximum",
        "total": "total|subtotal|sub total|cost",
        "filler": "fleet|list|army|force|points|pts|game|qty|quantity",
    }
    """What may stand beside names, by what it means. Plurals go without saying."""

    def __init__(self, catalogue: RosterCatalogue, header: Header, *, is_own: bool) -> None:
        self.catalogue, self.header = catalogue, header
        self.is_own = is_own  # It is one of our exports, so every count is as it is written.
        self.uses: list[Use] = []
        self.doubts: list[Doubt] = []
        self.nicknames: list[SourceLine] = []
        self.hints: list[str] = []  # Factions that the opening lines speak of.
        self.has_begun = False  # A ship or the like has been taken.
        if (key := (type(self), Vocabulary)) not in catalogue.memo:
            catalogue.memo[key] = self.new_vocabulary()
        self.vocabulary: Vocabulary = catalogue.memo[key]

    @abstractmethod
    def add_names(self, vocabulary: Vocabulary) -> None:
        """Adds every card and option, and the game's own keywords."""

    @abstractmethod
    def entry(self, said: Statement) -> None:
        """Takes a line that names cards or options, and has no unknown word."""

    @abstractmethod
    def heading(self, said: Statement) -> None:
        """Takes a line of keywords alone, such as `Allies (Hawker)` or `= 84 points`."""

    @abstractmethod
    def picks(self, event: RosterEvent | None) -> tuple[RosterPick, ...]:
        """Ends the list, and settles the header's faction. Uses and doubts are whole after it."""

    def respelt(self, said: Statement) -> Statement | None:
        """A line with unknown words as it was surely meant, if something on it confirms that."""
        return None

    def begin(self, lines: Sequence[DocumentLine]) -> None:  # noqa: B027
        """Sees the whole text before any line is read."""

    def takes_whole(self, line: DocumentLine) -> bool:
        """Takes a line that is not for the grammar, if it is one."""
        return False

    def is_further(self, force: str) -> bool:
        """Whether a kind of force stands under another, as allies do."""
        return False

    def is_usual(self, limit: int, mode: GameMode) -> bool:
        """Whether a game type is played at a points limit."""
        return True

    def pick(
        self, card: str, count: int, name: str | None, picks: tuple[RosterPick, ...] = ()
    ) -> RosterPick:
        """Raises InputError for a count or a name that no list may hold."""
        if name is None and not picks:
            return _plain_pick(card, count)
        data = {"card": card, "count": count, "name": name, "picks": picks}
        return validated(RosterPick, data, card)

    def ask(
        self,
        line: DocumentLine,
        reason: str,
        readings: Iterable[tuple[str, str]] = (),
        span: Span | None = None,
    ) -> None:
        self.doubts.append(line.doubt(reason, readings, span))

    def ask_which(self, line: DocumentLine, mention: Mention, cards: Sequence[str]) -> None:
        index = self.catalogue.index
        readings = [(index[e].label if e in index else e, f"{{{e}}}") for e in cards]
        self.ask(line, f'"{mention.text}" could be more than one card', readings, mention.span)

    def new_vocabulary(self) -> Vocabulary:
        words, catalogue = Vocabulary(), self.catalogue
        for key in catalogue.faction_names:
            head = catalogue.heads[key]
            words.add(
                filter(None, (key, head.name, head.source_name, *head.aliases)), "faction", key
            )
        for mode in catalogue.game.modes:
            words.add((mode.id, mode.name), "game", mode.id)
        for meaning, names in self.KEYWORDS.items():
            words.add(names.split("|"), "keyword", meaning, loosely=True)
        self.add_names(words)
        return words


@lru_cache(maxsize=4096)
def _plain_pick(card: str, count: int) -> RosterPick:
    return validated(RosterPick, {"card": card, "count": count}, card)


def distinct(values: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(values))
