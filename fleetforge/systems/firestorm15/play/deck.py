"""A deck of Game Cards as a file, and the house deck."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from fleetforge.files import limits
from fleetforge.files.documents import read_record
from fleetforge.files.record import ANY_CASE, Flag, Name, Record, Versioned, by_keyword
from fleetforge.systems.firestorm15.engine.cards.deck import GameCard, Symbol
from fleetforge.systems.firestorm15.ids import FIRESTORM_15, Firestorm15Id

HOUSE_DECK = Path(__file__).with_name("house_deck.toml")
MOST_CARDS = 500

Amount = Annotated[int, Field(strict=True, ge=1, le=20)]


class DeckEntry(Record):
    KEYED_TABLES = ("effects",)

    name: Name
    type: Annotated[Symbol, ANY_CASE]
    copies: Annotated[int, Field(strict=True, ge=1, le=MOST_CARDS)] = 1
    counter: Flag = False
    wing: Flag = False
    trash: Flag = False
    effects: Annotated[dict[str, Amount], Field(min_length=1), BeforeValidator(by_keyword)]

    @property
    def card(self) -> GameCard:
        effects = tuple(self.effects.items())
        return GameCard(self.name, self.type, effects, self.counter, self.wing, self.trash)

    @model_validator(mode="after")
    def _playable(self) -> Self:
        for problem in self.card.problems():
            raise ValueError(f"effects: {problem}")
        return self


class Deck(Versioned):
    system: Firestorm15Id = FIRESTORM_15
    name: Name
    source: str | None = None
    cards: Annotated[tuple[DeckEntry, ...], Field(min_length=1)]

    @model_validator(mode="after")
    def _of_a_playable_size(self) -> Self:
        if sum(each.copies for each in self.cards) > MOST_CARDS:
            raise ValueError(f"a deck holds at most {MOST_CARDS} cards")
        return self

    @property
    def game_cards(self) -> tuple[GameCard, ...]:
        return tuple(card for each in self.cards for card in [each.card] * each.copies)


def read_deck(path: Path = HOUSE_DECK) -> Deck:
    return read_record(path, Deck, limits.FLEET_BYTES)
