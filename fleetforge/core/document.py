"""A submission as lines, whatever it came in, and a reader's account of what it made of them.

A game's reader takes a Document and gives a TextReading. It need not judge talk: it tells of each
line that it used, and `reading/audit.py` asks about whatever else on the page might matter.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, NamedTuple

from fleetforge.core.catalogue import Catalogue, Points
from fleetforge.core.doubts import SKIP, Candidate, Doubt, SourceLine
from fleetforge.core.report import Report

NUMBERED = "1."
"""The bullet of every line of a numbered list."""

Mark = Literal["struck", "hidden", "unticked", "quoted", "note"]
"""Why a line is no part of the list. A note stands beside it, as a mail's body does."""

LARGEST_COUNT = 24  # A larger number in a typed list counts no ships.


@dataclass(slots=True, eq=False)
class DocumentLine:
    number: int  # Decisions store it. It need not rise, and pieces of one line of BBCode share it.
    source: str  # As the player wrote it, for quoting.
    unquoted: str = ""  # Without a mail's `>`, but with its markup.
    text: str = ""  # Without markup, bullet or struck words; quotes and dashes are plain.
    row: str = ""  # The same with its bullet and margin, where a tab may be an empty cell.
    depth: int = 0  # In spaces; a level of a nested list is four.
    bullet: str = ""
    place: str = ""  # Within the file: `sheet Fleet`, `a text box`, `the mail's body`.
    mark: Mark | None = None
    struck: str = ""  # The words that were struck out of it.
    caveat: str = ""  # Why its look or its place makes it a question, should it be an entry.
    quoting: int = 0  # How many `>` stood before it.
    age: int = 0  # 0 for the sender's own words; higher for each earlier message below them.
    sheet: int = 0  # Counts a workbook's sheets, or those who speak in a chat.
    follows_gap: bool = False
    is_framed: bool = False  # Set off as a heading: `## Large`, `== Large ==`.
    is_bold: bool = False
    is_settled: bool = False  # Its meaning was given by the caller.
    is_prose: bool = False  # It was cut from running text that is the whole list.
    may_be_guessed: bool = False  # The typed costs must then bear the guess out.
    siblings: Sequence["DocumentLine"] = field(default=(), repr=False)  # All of its number.

    @property
    def cells(self) -> list[str]:
        return [each.strip() for each in self.row.split("\t")]

    @property
    def has_words(self) -> bool:
        return any(map(str.isalnum, self.text))

    def is_indented_under(self, other: "DocumentLine") -> bool:
        return self.depth >= other.depth + 2

    def is_under(self, other: "DocumentLine") -> bool:
        is_bulleted = self.bullet not in ("", NUMBERED, other.bullet)
        return self.is_indented_under(other) or (is_bulleted and self.depth >= other.depth)

    def placed(self, reason: str) -> str:
        return f"{reason} ({self.place})" if self.place else reason

    def doubt(
        self,
        reason: str,
        readings: Iterable[tuple[str, str]] = (),
        span: tuple[int, int] | None = None,
    ) -> Doubt:
        """A question on this line. A reading is a label, and the words for a span of `text`."""
        start, end = span or (0, len(self.text))
        at = next((n for n, each in enumerate(self.siblings) if each is self), 0)
        before = "".join(f"{each._margin}{each.text}\n" for each in self.siblings[:at])
        after = "".join(f"\n{each._margin}{each.text}" for each in self.siblings[at + 1 :])
        before, after = before + self._margin + self.text[:start], self.text[end:] + after
        candidates = tuple(
            Candidate(label, f"{before}{words}{after}".rstrip() or SKIP)
            for label, words in readings
        )
        return Doubt(self.number, self.source.strip(), reason, candidates, (before, after))

    @property
    def _margin(self) -> str:
        bullet = "" if not self.bullet or self.text.startswith(self.bullet) else f"{self.bullet} "
        return f"{'> ' * self.quoting}{' ' * self.depth}{bullet}"


@dataclass(frozen=True, slots=True)
class Document:
    place: str  # The file, for errors.
    page: Sequence[DocumentLine]  # Every line that has words, marked or not, from the top.
    sources: Sequence[SourceLine] = ()  # The page as it was sent, with its empty lines.

    @property
    def lines(self) -> list[DocumentLine]:
        """The lines to read a list from. What the organiser has settled is already in them."""
        return [each for each in self.page if each.mark is None]

    @property
    def text(self) -> str:
        """The page as it was sent, with each line at its number."""
        by_number = dict(self.sources)
        return "\n".join(by_number.get(n, "") for n in range(1, max(by_number, default=0) + 1))


class Purpose(Enum):
    ENTRY = auto()  # It adds to the list: a ship, an upgrade, an objective.
    HEADING = auto()  # It groups or sums entries: `Squadrons:`, `= 41 Points`.
    ABOUT = auto()  # A title, player, author, faction, terms or total. Its words are harmless.
    ASIDE = auto()  # It plainly adds nothing, as a comment or a row with a quantity of 0.
    UNREAD = auto()  # As good as no Use, except that it can bring a `doubt`.


class Use(NamedTuple):
    """What a reader took from one line. Whatever else stands on the line is left over."""

    line: DocumentLine
    purpose: Purpose
    cards: Sequence[str] = ()  # Ids in `Catalogue.index`.
    names: Sequence[str] = ()  # Each stretch of `text` that was read as a card, option or keyword.
    nickname: str = ""
    counts: Sequence[int] = ()  # The counts that were typed and taken.
    costs: Sequence[Points] = ()  # As typed.
    fair: Sequence[Points] = ()  # The costs that the line could rightly give, likeliest first.
    units: Sequence[tuple[int, Points]] = ()  # How many, and the price of one, of what is counted.
    doubt: Doubt | None = None  # The reader's wording and candidates, should the audit ask.
    rivals: Sequence[Points] = ()  # What the line would cost if it were read in another way.
    earlier: Sequence[Points] = ()  # Costs that were once right: a note, and never a question.
    guess: str = ""  # The line in plain words, if it had to be guessed at.
    remarks: Sequence[str] = ()  # Whole sentences on an entry's line that were not read.


@dataclass(slots=True)
class TextReading:
    """What a game's reader made of a Document. Questions are data here; `loading` raises them."""

    catalogue: Catalogue
    uses: Sequence[Use]  # At most one for a line.
    check: Callable[[], Report]  # Called if nothing is in doubt. May raise MissingTermsError.
    doubts: Sequence[Doubt] = ()  # Lines that the reader itself cannot read in exactly one way.
    player: str | None = None
    nicknames: Sequence[SourceLine] = ()  # Those that stood where an option might.
    may_be_empty: bool = False  # It is plainly a list, even if no line is an entry.
    gap: Points | None = None  # The total that the list states, less what its entries come to.

    @property
    def has_entries(self) -> bool:
        return any(each.purpose is Purpose.ENTRY for each in self.uses)
