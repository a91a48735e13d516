"""Ship, squadron, upgrade and objective cards, with their figures as numbers."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Final, Literal

from pydantic import TypeAdapter, ValidationError

from fleetforge.errors import InputError
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.data import POINTS, DataEntry

COMMANDER: Final = "Commander"
TITLE: Final = "Title"
OBJECTIVE_TYPES: Final = ("Assault", "Defense", "Navigation")
SIZES: Final = ("small", "medium", "large", "huge")
COLOURS: Final = ("red", "blue", "black")

SOURCE: Final = "source-"
"""With a faction's id, the id of the library that holds the community data's own entries."""

_DICE = re.compile(r"(\d{0,2})\s*(red|blue|black)", re.IGNORECASE)  # `2 Red 2 Blue`, `Blue, Black`

Kind = Literal["ship", "squadron", "upgrade", "objective"]


@dataclass(frozen=True, slots=True)
class StarWarsCard:
    """One card of any kind. What does not apply to its kind is empty."""

    id: str
    name: str  # Without its bullet and its craft.
    kind: Kind
    type: str = ""  # `Officer`, `Boarding Team`, `Assault`, `Large ship`, `Squadron`.
    cost: int = 0
    earlier_costs: tuple[int, ...] = ()
    factions: tuple[str, ...] = ()  # None if it suits all.
    aliases: tuple[str, ...] = ()
    is_unique: bool = False
    text: str = ""

    # Ships and squadrons. Dice are in words, which `dice_in` reads.
    hull: int = 0
    speed: int = 0  # The highest.
    tokens: tuple[str, ...] = ()  # Defence tokens, in lower case.
    anti_squadron: str = ""
    keywords: tuple[str, ...] = ()  # A squadron's keywords, or a ship's traits.

    # Squadrons.
    craft: str = ""  # `X-Wing`, `Slave I`.
    is_craft_unique: bool = False
    battery: str = ""  # Also a ship's special battery.

    # Ships.
    size: str = ""
    is_flotilla: bool = False
    command: int = 0
    squadron_value: int = 0
    engineering: int = 0
    zones: tuple[str, ...] = ()  # `front`, `left-auxiliary`. The next two are in this order.
    shields: tuple[int, ...] = ()
    batteries: tuple[str, ...] = ()
    yaws: tuple[str, ...] = ()  # For each speed, the clicks at each joint: `0 1 2`.
    bar: tuple[str, ...] = ()

    # Upgrades.
    icons: tuple[str, ...] = ()  # The slots that it takes.
    grants: tuple[str, ...] = ()
    forbids: tuple[str, ...] = ()
    is_modification: bool = False
    title_of: tuple[str, ...] = ()  # Ships' ids; none if only its demands limit it.
    needs_size: tuple[str, ...] = ()
    needs_trait: str = ""
    needs_name: str = ""  # Words in the ship's name.
    needs_flagship: bool = False
    needs_no_icon: str = ""  # In the printed bar,
    unless_size: tuple[str, ...] = ()  # except on a ship of these sizes.

    @property
    def is_ace(self) -> bool:
        return self.kind == "squadron" and self.is_unique and bool(self.tokens)

    def suits(self, faction: str) -> bool:
        return not self.factions or faction in self.factions

    def is_title_for(self, ship: "StarWarsCard") -> bool:
        return not self.title_of or ship.id in self.title_of

    def is_named_for(self, ship: "StarWarsCard") -> bool:
        """Whether the ship has the name that it needs. `MC` fits MC80, but `Mark I` no Mark II."""
        if not self.needs_name:
            return True
        return re.search(rf"\b{re.escape(self.needs_name)}(?![A-Za-z])", ship.name) is not None

    def is_made_for(self, ship: "StarWarsCard") -> bool:
        return self.is_title_for(ship) and self.is_named_for(ship)

    def entry(self, name: str) -> DataEntry:
        """The card as a catalogue's entry, under the name that lists show."""
        traits: dict[str, Any] = {
            each.name: value
            for each in fields(self)
            if each.name not in _NOT_TRAITS and (value := getattr(self, each.name))
        }
        traits |= {
            "own_name": self.name,
            "kind": self.type,
            "faction": self.factions[0] if len(self.factions) == 1 else "",
        }
        return DataEntry(
            self.id,
            name,
            "model" if self.kind in ("ship", "squadron") else "upgrade",
            key=self.id,
            card=self.id,
            role=self.kind,
            aliases=self.aliases,
            costs={POINTS: self.cost},
            traits=traits,
        )


_NOT_TRAITS = ("id", "name", "kind", "type", "cost", "aliases")

WITHDRAWN: Final = {
    key: StarWarsCard(key, name, "upgrade", "Officer", earlier_costs=(cost,), factions=factions)
    for key, name, cost, factions in (
        ("Strategic Adviser", "Strategic Adviser", 4, ()),
        ("Bail Organa (officer)", "Bail Organa", 7, ("rebel",)),
    )
}
"""Cards that old lists hold and the game no longer has, by the name that a list stores."""


def cards_of(catalogue: RosterCatalogue) -> Mapping[str, StarWarsCard]:
    """Every card of a catalogue, by id."""
    if StarWarsCard not in catalogue.memo:
        entries = catalogue.view(next(iter(catalogue.faction_names), None)).entries.values()
        reader = TypeAdapter(StarWarsCard)
        cards = [_card(each, reader, catalogue.label) for each in entries if each.card]
        catalogue.memo[StarWarsCard] = {each.id: each for each in cards}
    found: Mapping[str, StarWarsCard] = catalogue.memo[StarWarsCard]
    return found


def _card(entry: DataEntry, reader: TypeAdapter[StarWarsCard], place: str) -> StarWarsCard:
    stated = {
        "id": entry.card,
        "name": entry.traits.get("own_name", entry.name),
        "kind": entry.role,
        "type": entry.traits.get("kind", ""),
        "cost": entry.costs.get(POINTS, 0),
        "aliases": entry.aliases,
    }
    try:
        return reader.validate_python({**entry.traits, **stated})
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{place}: {entry.name}: {fault['loc'][0]}: {fault['msg']}.") from None


def dice_in(words: str) -> tuple[str, ...]:
    """A colour for each die, red first."""
    dice = [
        colour.lower() for count, colour in _DICE.findall(words) for _ in range(int(count or 1))
    ]
    return tuple(sorted(dice, key=COLOURS.index))


def dice_words(dice: tuple[str, ...]) -> str:
    return ", ".join(f"{dice.count(each)} {each}" for each in COLOURS if each in dice)


def tokens_words(tokens: tuple[str, ...]) -> str:
    """`Brace, 2 Redirect`."""
    return ", ".join(
        f"{n} {each}" if n > 1 else each for each, n in Counter(tokens).items()
    ).title()
