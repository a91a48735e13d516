"""What one line says, once it is parsed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from fleetforge.core.doubts import Doubt
from fleetforge.systems.firestorm15.catalogue.catalogue import Listing
from fleetforge.systems.firestorm15.fleet.model import Flight, Role
from fleetforge.systems.firestorm15.typed.lines import Line
from fleetforge.systems.firestorm15.typed.tokens import Token, shape

_MOST_CANDIDATES = 8


class UnclearError(Exception):
    """A line cannot be read in exactly one way. Each reading is a label and the words for it."""

    def __init__(
        self,
        reason: str,
        span: tuple[int, int] | Token | None = None,
        readings: Iterable[tuple[str, str]] = (),
    ) -> None:
        self.reason = reason
        self.span = (span.start, span.end) if isinstance(span, Token) else span
        self.readings = list(readings)[:_MOST_CANDIDATES]

    def doubt(self, line: Line) -> Doubt:
        return line.doubt(self.reason, self.readings, self.span)


Fault = tuple[Line, UnclearError]


def as_cards(listings: Iterable[Listing]) -> list[tuple[str, str]]:
    listings = list(listings)
    names = [each.card.name for each in listings]
    return [
        (each.card.name if names.count(each.card.name) == 1 else each.label, f"{{{each.id}}}")
        for each in listings
    ]


@dataclass(slots=True, eq=False)
class Ship:
    """Models of one card, as a line gives them."""

    listing: Listing | None  # None for a card that one of our exports marks as unknown.
    name: str
    line: Line
    count: int | None = None
    role: Role | None = None  # Where the line says; otherwise the card decides.
    options: list[str] = field(default_factory=list)
    flights: list[Flight] = field(default_factory=list)
    admirals: int = 0
    token: Token | None = None

    @property
    def models(self) -> int:
        return self.count or 1

    @property
    def is_escort(self) -> bool:
        if self.role:
            return self.role == "escorts"
        return self.listing is not None and self.listing.card.is_escort

    @property
    def is_large(self) -> bool:
        return self.listing is not None and self.listing.card.is_large


@dataclass(slots=True, eq=False)
class Fitting:
    """An option, a Flight or the Admiral, before it is given to a ship."""

    token: Token
    count: int | None = None
    flights: int = 1
    after: Ship | None = None  # The ship that it follows on its line.
    span: tuple[int, int] | None = None  # With its count.
    cost: int = 0  # For one model, once it is fitted...
    models: int = 1  # ...to this many.
    most: int = 1  # How often a model may take it.
    is_tied: bool = False  # It stands in that ship's brackets, or after its "with".
    is_pointed: bool = False  # The line names that ship again, as the one that takes it.
    is_each: bool = False  # Its line says "each".
    is_total: bool = False  # Its count is for all the models together.


@dataclass(slots=True, eq=False)
class Statement:
    line: Line
    tokens: list[Token] = field(default_factory=list)
    ships: list[Ship] = field(default_factory=list)
    fittings: list[Fitting] = field(default_factory=list)
    costs: list[int] = field(default_factory=list)
    counts: list[int] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)  # `Squadron 2`, or the Admiral's own name.
    nickname: str | None = None
    name_doubt: UnclearError | None = None  # Stands if the typed cost has room for an option.
    idle_doubt: UnclearError | None = None  # Of words that were passed over, as a guess.
    doubts: list[UnclearError] = field(default_factory=list)  # It was read in the likeliest way.
    repeat: int = 1  # How many such squadrons.
    host: Ship | None = None  # The ship that it points at: "2 Pickets for the Bastion".
    joins: list[Listing] | None = None  # It says that ships share a squadron: these, if any.
    ordinal: int | None = None  # 2 for "the second Bastion"; 0 for "another".
    fault: UnclearError | None = None
    is_spoken: bool = False  # It has the words of a sentence, so it may only speak of ships.
    is_exact: bool = False  # A line of one of our exports.
    opens_squadron: bool = False
    heads_escorts: bool = False
    shape: str = field(init=False)  # Of its tokens. It is kept, as it is asked for very often.

    def __post_init__(self) -> None:
        self.take(self.tokens)

    def take(self, tokens: list[Token]) -> None:
        self.tokens, self.shape = tokens, shape(tokens)

    def written(self, tokens: list[Token]) -> str:
        return self.line.text[tokens[0].start : tokens[-1].end]

    def guess(self, doubt: UnclearError) -> None:
        """Notes that the likeliest reading is taken. That is a question, unless costs decide it."""
        self.doubts += [] if self.line.may_be_guessed else [doubt]

    @property
    def is_listed(self) -> bool:
        """It was understood, and adds to the fleet."""
        return self.is_exact or (not self.fault and bool(self.ships or self.fittings))

    @property
    def is_only_a_name(self) -> bool:
        """`Admiral Kane`: a child line of a ship, or else a signature."""
        return not self.fault and bool(re.fullmatch(r"A:?y+", self.shape))

    @property
    def main_ships(self) -> list[Ship]:
        return [] if self.fault else [each for each in self.ships if not each.is_escort]
