"""Every name by which builders and players know each card."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.typed.vocabulary import Meaning, Vocabulary, name_key
from fleetforge.systems.star_wars.cards import COMMANDER, WITHDRAWN, StarWarsCard, cards_of

_RANK = re.compile(
    r"(?:Grand )?(?:Admiral|General|Captain|Commander|Commandant|Moff|Director|Governor|Minister"
    r"|Major|Colonel|Agent|Lieutenant|Instructor|Taskmaster|Gunnery Chief|Clone C\w+) (\w+)"
)
_MODEL_MARK = re.compile(r"(.* II?)-class .*")  # `Victory II-class Star Destroyer`


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("names.toml").read_text("utf-8"))


def known_cards(catalogue: RosterCatalogue) -> Mapping[str, StarWarsCard]:
    """The catalogue's cards, and the withdrawn ones that it lacks."""
    if known_cards not in catalogue.memo:
        cards = cards_of(catalogue)
        held = {(each.name, each.type) for each in cards.values()}
        gone = {key: each for key, each in WITHDRAWN.items() if (each.name, each.type) not in held}
        catalogue.memo[known_cards] = {**cards, **gone}
    found: Mapping[str, StarWarsCard] = catalogue.memo[known_cards]
    return found


def add_card_names(words: Vocabulary, cards: Mapping[str, StarWarsCard]) -> None:
    table = _table()
    printed = {name_key(each.name) for each in cards.values()}
    for card in cards.values():
        words.ids[card.id] = Meaning("card", card.id)
        words.add((card.name,), "card", card.id)
    for card in cards.values():
        # Another faction's card may bear it: the Republic has Y-wings too.
        shared = [each for each in _stated(card.name) if name_key(each) in printed]
        words.add(shared, "card", card.id)
        own = [*card.aliases, *spellings(card.name)]
        if card.kind == "squadron" and card.is_unique:
            kind = _by_key("crafts").get(name_key(card.craft), card.craft)
            pilots = (card.name, card.name.removesuffix("s"), *_stated(card.name))
            own += [
                f"{a} {b}" for b in spellings(card.craft, kind, f"{kind} Squadron") for a in pilots
            ]
            own += [f"{card.craft} {card.name}"] * card.is_craft_unique
        words.add(own, "card", card.id, loosely=True)
        is_a_person = card.kind == "squadron" or card.type in (COMMANDER, "Officer")
        if is_a_person and card.is_unique and not _RANK.match(card.name):
            names = card.name.removesuffix(" Squadron").split()
            words.add_parts(names * (len(names) == 2), "card", card.id)
    for meaning, each in (table["types"] | table["sets"]).items():
        words.add(each, "keyword", meaning, loosely=True)
    for meaning, each in table["factions"].items():
        words.add(each, "faction", meaning)
    for meaning, each in table["games"].items():
        words.add(each, "game", meaning)


def with_short_names(cards: Sequence[StarWarsCard]) -> Iterator[StarWarsCard]:
    """The cards, with their spellings as aliases. None is given a name that a card has in print."""
    printed = {name_key(each.name) for each in cards}
    for card in cards:
        others = (each for each in spellings(card.name) if name_key(each) not in printed)
        yield replace(card, aliases=tuple(dict.fromkeys((*card.aliases, *others))))


@cache
def spellings(*printed: str) -> tuple[str, ...]:
    """The printed names of one card or craft, and the other ways to write them."""
    names = [each for name in printed for each in (name, *_stated(name))]
    names += [short for each in names for short in _short_forms(each)]
    for part, others in _table()["parts"].items():
        if holders := [each for each in names if part in each]:
            pattern = re.escape(part) + r"(?!\w)" * part[-1].isalnum()
            names += [re.sub(pattern, each, name) for name in holders for each in others]
    return tuple(dict.fromkeys(names))


@cache
def _by_key(section: str) -> dict[str, Any]:
    return {name_key(name): value for name, value in _table()[section].items()}


def _stated(name: str) -> tuple[str, ...]:
    return tuple(_by_key("names").get(name_key(name), ()))


def _short_forms(name: str) -> Iterator[str]:
    if found := _RANK.fullmatch(name) or _MODEL_MARK.fullmatch(name):
        yield found[1]
    if name.endswith(" Squadron") and (len(name.split()) > 2 or "-" in name):
        yield name.removesuffix(" Squadron")  # `X-wing`, but not the `Gold` of Gold Squadron.
    if name.endswith("s") and " " in name:
        yield name[:-1]
