"""Finding a catalogue's names in running text, whatever the game."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from fleetforge.core.catalogue import Catalogue, IndexEntry
from fleetforge.files.words import closest, fold, plurals

SPELLINGS = {
    "armor": "armour",
    "dbl": "double",
    "defense": "defence",
    "hanger": "hangar",
    "judgment": "judgement",
    "judgments": "judgements",
    "marshall": "marshal",
    "marshalls": "marshals",
    "sabre": "saber",
    "sabres": "sabers",
    "xtra": "extra",
}
"""Other spellings of English words, each with the one that stands for both."""

_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?|\d+|[^\w\s]")
_A_SLIP = 0.8


class Word(NamedTuple):
    """A word, a sign, or all the words of one name."""

    text: str
    kind: str = ""  # `card`, `fitting`, `type` or `faction`, if it is a name.
    cards: tuple[IndexEntry, ...] = ()
    is_plural: bool = False


@lru_cache(maxsize=8192)
def key_of(text: str) -> str:
    """`Gai-Shar`, `gai shar` and `GAISHAR` have one key."""
    return "".join(SPELLINGS.get(each, each) for each in re.findall(r"[^\W_]+", fold(text)))


class Names:
    def __init__(self, catalogue: Catalogue) -> None:
        cards: dict[str, list[IndexEntry]] = defaultdict(list)
        for card in catalogue.index.values():
            for key in {key_of(name) for name in (card.name, *card.aliases)}:
                cards[key].append(card)
        kinds = {each.kind for each in catalogue.index.values()}
        factions = [*catalogue.faction_names.values(), *catalogue.faction_names]
        known = {
            **{key_of(e): Word("", "type") for kind in kinds for e in (kind, *kind.split()[-1:])},
            **{key_of(each): Word("", "fitting") for each in catalogue.fitting_names},
            **{key_of(each): Word("", "faction") for each in factions},
            **{key: Word("", "card", tuple(each)) for key, each in cards.items()},
        }
        known = {key: word for key, word in known.items() if len(key) > 2 and not key.isdigit()}
        many = {f: word._replace(is_plural=True) for k, word in known.items() for f in plurals(k)}
        self._known = many | known
        self._beginnings = {key[:n] for key in self._known for n in range(1, len(key) + 1)}
        self._models = {key: each for key, each in cards.items() if each[0].is_model}
        fittings = fold(" ".join(catalogue.fitting_names))
        self.fitting_words = {each.removesuffix("s") for each in re.findall(r"\w{4,}", fittings)}
        self.near = lru_cache(maxsize=4096)(self._near)

    def words(self, text: str) -> Iterator[Word]:
        """The text's words; the longest name wins at each point."""
        found, at = list(_WORD.finditer(text)), 0
        while at < len(found):
            word, end, key = Word(found[at][0]), at, ""
            for last in range(at, min(at + 12, len(found)) if word.text[0].isalnum() else at):
                key += key_of(found[last][0])
                if key not in self._beginnings or found[last][0] in ",.;":
                    break
                if key in self._known and found[last][0][0].isalnum():
                    written = text[found[at].start() : found[last].end()]
                    word, end = self._known[key]._replace(text=written), last
            yield word
            at = end + 1

    def _near(self, word: str) -> list[IndexEntry]:
        """The models whose names the word may be a misspelling of."""
        keys = closest(key_of(word).removesuffix("s"), self._models, cutoff=_A_SLIP)
        return [each for key in keys for each in self._models[key]]


def names_of(catalogue: Catalogue) -> Names:
    if Names not in catalogue.memo:
        catalogue.memo[Names] = Names(catalogue)
    names: Names = catalogue.memo[Names]
    return names
