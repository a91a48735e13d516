"""What reading a typed list tells its caller. It is apart from the reader, which loads slowly."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Final, Literal, NamedTuple

from fleetforge.errors import InputError
from fleetforge.files.words import listed, suggestion

Meanings = Mapping[int, str]
"""Lines as they should read, by their numbers: how doubts are settled without touching a file."""

SKIP: Final = ""
"""The meaning of a line that is no part of the list."""

AS_IT_STANDS: Final = "part of the list, as it stands"
"""The label of the candidate that takes a line just as it was read."""

_LONGEST_QUOTE = 160
_MOST_DOUBTS = 30


class SourceLine(NamedTuple):
    number: int
    text: str


class CostDifference(NamedTuple):
    number: int
    text: str
    typed: int | float
    actual: int | float
    was_once_right: bool = False

    @property
    def message(self) -> str:
        where = f"line {self.number}, {quoted(self.text)}"
        old = ", which is out of date" if self.was_once_right else ""
        return f"{where}: typed as {self.typed}{old}; the cards make it {self.actual}."


@dataclass(frozen=True, slots=True)
class Typed:
    """The account of a typed list's lines."""

    text: str
    skipped: tuple[SourceLine, ...] = ()
    differences: tuple[CostDifference, ...] = ()
    nicknames: tuple[SourceLine, ...] = ()  # Those that stood where an option might.
    page: tuple[SourceLine, ...] = ()  # The lines of `text` in the order in which they stand.
    guesses: tuple[SourceLine, ...] = ()  # What unclear lines were read as.

    @property
    def notes(self) -> list[str]:
        """What the player should confirm, though it changes no verdict."""
        names = [f"Line {n}: {quoted(name)} was read as a nickname." for n, name in self.nicknames]
        names += [f"Line {n} was unclear, and was read as {quoted(e)}." for n, e in self.guesses]
        return names + [each.message.replace("line", "Line", 1) for each in self.differences]


class Candidate(NamedTuple):
    label: str
    meaning: str


@dataclass(frozen=True, slots=True)
class Doubt:
    """A line that may be part of the fleet, but cannot be read in exactly one way."""

    number: int
    text: str
    reason: str
    candidates: tuple[Candidate, ...] = ()
    around: tuple[str, str] = ("", "")  # The line before and after the words in doubt.

    def as_card(self, card_id: str) -> str:
        return f"{self.around[0]}{{{card_id}}}{self.around[1]}"

    @property
    def message(self) -> str:
        labels = [each.label for each in self.candidates if each.label != AS_IT_STANDS]
        hint = suggestion(labels)
        return f"line {self.number}, {quoted(self.text)}: {self.reason}.{hint}"


class DoubtfulLinesError(InputError):
    def __init__(
        self,
        place: str,
        doubts: Sequence[Doubt],
        text: str,
        player: str | None = None,
        has_ships: bool = True,
        page: Sequence[SourceLine] = (),
    ) -> None:
        self.page = tuple(page)
        self.has_ships = has_ships  # Whether any other line was read as a ship.
        self.doubts, self.text, self.player = tuple(doubts), text, player
        problems = [each.message for each in doubts[:_MOST_DOUBTS]]
        if len(doubts) > _MOST_DOUBTS:
            problems.append(f"and {len(doubts) - _MOST_DOUBTS:,} more doubtful lines.")
        super().__init__(*(f"{place}: {each}" for each in problems))


class MissingTermsError(InputError):
    """Neither the list nor the command says what game it is for."""

    def __init__(
        self,
        place: str,
        game: str | None,
        mfv: int | Literal["starter"] | None,
        text: str,
        limit_word: str = "MFV",
        example: str = "Tournament, MFV 800",
    ) -> None:
        self.game, self.mfv, self.text = game, mfv, text
        terms = (("game type", "--game", game), (limit_word, "--mfv", mfv))
        missing = [(name, flag) for name, flag, known in terms if known is None]
        super().__init__(
            f"{place}: the list does not state its {listed(name for name, _ in missing)}. "
            f"Give {listed(flag for _, flag in missing)}, or --event, "
            f'or start the list with a line such as "{example}".'
        )


class NoListError(InputError):
    def __init__(self, place: str, catalogue: str, text: str) -> None:
        self.text = text
        cause = f"no line names a ship of {catalogue}" if text.strip() else "it is empty"
        super().__init__(f"{place}: no fleet list was found: {cause}.")


class UnreadableKindError(InputError):
    """A file that holds no text to read, such as a photo."""

    def __init__(self, place: str, kind: str, advice: str = "") -> None:
        self.kind = kind
        advice = advice or "Type the list, or enter it in the builder."
        super().__init__(f"{place}: this is {kind}, which cannot be read. {advice}")


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text[:_LONGEST_QUOTE]}{"..." if len(text) > _LONGEST_QUOTE else ""}"'
