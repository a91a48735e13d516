"""Every name by which builders and players know each card."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.typed.vocabulary import Meaning, Vocabulary, name_key
from fleetforge.systems.star_wars.cards import Card, cards_of

_RANK = re.compile(
    r"(?:Grand )?(?:Admiral|General|Captain|Commander|Commandant|Moff|Director|Governor|Minister"
    r"|Major|Colonel|Agent|Lieutenant|Instructor|Taskmaster|Gunnery Chief|Clone C\w+) (\w+)"
)
_MODEL_MARK = re.compile(r"(.* II?)-class .*")  # `Victory II-class Star Destroyer`


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("names.toml").read_text("utf-8"))


def known_cards(catalogue: RosterCatalogue) -> Mapping[str, Card]:
    """The catalogue's cards, and the withdrawn ones that it lacks, which now cost nothing."""
    if known_cards not in catalogue.memo:
        cards = dict(cards_of(catalogue))
        held = {(each.name, each.type) for each in cards.values()}
        for key, each in _table()["withdrawn"].items():
            if (each["name"], "Officer") not in held:
                costs, factions = (each["cost"],), tuple(each["factions"])
                cards[key] = Card(key, each["name"], "upgrade", "Officer", 0, costs, factions)
        catalogue.memo[known_cards] = cards
    found: Mapping[str, Card] = catalogue.memo[known_cards]
    return found


def add_card_names(words: Vocabulary, cards: Mapping[str, Card]) -> None:
    table = _table()
    names = _Names(table)
    for card in cards.values():
        words.ids[card.id] = Meaning("card", card.id)
        words.add((card.name, *card.aliases), "card", card.id)
        if card.kind == "ship":  # Two factions' Gozantis differ by an s.
            words.add(names.stated(card.name), "card", card.id)
    for card in cards.values():
        own = names.of(card.name, *card.aliases)
        if card.kind == "squadron" and card.is_unique:
            pilots = (card.name, *names.stated(card.name))
            own += [f"{a} {b}" for b in names.of_craft(card.craft) for a in pilots]
            own += [f"{card.craft} {card.name}"] * card.is_craft_unique
        words.add(own, "card", card.id, loosely=True)
    for meaning, each in (table["types"] | table["sets"]).items():
        words.add(each, "keyword", meaning, loosely=True)
    for kind, key in (("faction", "factions"), ("game", "games")):
        for meaning, each in table[key].items():
            words.add(each, kind, meaning)  # type: ignore[arg-type]


class _Names:
    def __init__(self, table: dict[str, Any]) -> None:
        self._of_craft: dict[str, list[str]] = {}
        self._parts: dict[str, list[str]] = table["parts"]
        self._stated = {name_key(name): others for name, others in table["names"].items()}
        self._crafts = {name_key(name): kind for name, kind in table["crafts"].items()}

    def stated(self, name: str) -> list[str]:
        return list(self._stated.get(name_key(name), ()))

    def of(self, *printed: str) -> list[str]:
        names = [each for name in printed for each in (name, *self.stated(name))]
        names += [short for each in names for short in _short_forms(each)]
        for part, others in self._parts.items():
            if holders := [each for each in names if part in each]:
                pattern = re.escape(part) + r"(?!\w)" * part[-1].isalnum()
                names += [re.sub(pattern, each, name) for name in holders for each in others]
        return list(dict.fromkeys(names))

    def of_craft(self, craft: str) -> list[str]:
        """A pilot's craft may be given by its own name, or by its kind."""
        kind = self._crafts.get(name_key(craft), craft)
        if craft not in self._of_craft:
            self._of_craft[craft] = self.of(craft, kind, f"{kind} Squadron")
        return self._of_craft[craft]


def _short_forms(name: str) -> Iterator[str]:
    if found := _RANK.fullmatch(name) or _MODEL_MARK.fullmatch(name):
        yield found[1]
    if name.endswith(" Squadron") and (len(name.split()) > 2 or "-" in name):
        yield name.removesuffix(" Squadron")  # `X-wing`, but not the `Gold` of Gold Squadron.
    if name.endswith("s") and " " in name:
        yield name[:-1]
