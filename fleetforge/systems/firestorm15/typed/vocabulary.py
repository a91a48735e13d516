"""Every phrase that a list may use with a catalogue, under keys that ignore how it is typed."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from fleetforge.files.words import closest, fold, plurals
from fleetforge.reading.mentions import SPELLINGS
from fleetforge.systems.firestorm15.catalogue.cards import Option
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, Listing
from fleetforge.systems.firestorm15.typed import words
from fleetforge.systems.firestorm15.typed.words import Kind, TypeName

A_SLIP = 0.8
"""How like a name a word must be to pass for a misspelling of it."""

LEXEME = re.compile(
    r"(?P<soft>(?<=[^\W\d_])-(?=\w)|(?<=\d)(?:\"|''|-(?=[^\W\d_]))"
    r"|(?<=\d) ?(?:inch(?:es)?|in(?= mv))\b|(?<=\w)\(s\))"
    r"|[0-9]+|(?<=\d)(?-i:x(?=[^\W\d_])|X(?=[A-Z]))|[^\W\d_]+(?:'[^\W\d_]+)*|\t| {3,}|\S",
    re.I,
)
_SAME_WORD = {
    **SPELLINGS,
    **dict.fromkeys(("shield", "shields"), "sh"),
    **dict.fromkeys(("move", "movement"), "mv"),
    "&": "and",
    "'": "",
    ".": "",
}
_OPTION_SPELLINGS = (
    (r" mar\b| \([^()]{20,}\)", ""),
    (r"[,()]", " "),
    (r",", " and"),
    (r"\bwc\b", "wing capacity"),
    (r"\bwing capacity\b", "wc"),
    (r"\btl\b", "turn limit"),
    (r"\bturn limit\b", "tl"),
    (r"^([-+]\d+)\"? ?(\w+)$", r"\2 \1"),
)


class Term(NamedTuple):
    kind: Kind
    value: Any = None
    is_plural: bool = False


@lru_cache(maxsize=8192)
def word_key(lexeme: str) -> str:
    folded = fold(lexeme) or lexeme
    return _SAME_WORD.get(folded, folded.replace("'", ""))


def key_of(phrase: str) -> str:
    """`Gai-Shar`, `gai shar` and `GAISHAR` have one key."""
    plain = re.sub("[”“″]", '"', fold(phrase))
    return "".join(word_key(each[0]) for each in LEXEME.finditer(plain) if not each["soft"])


class Vocabulary:
    def __init__(self, catalogue: FleetCatalogue) -> None:
        self.catalogue = catalogue
        # Later entries win: a catalogue's own names outrank English.
        self.terms = {**_english(), **self._types(), **self._factions(), **self._cards()}
        self.options = {each.id: _options_of(each) for each in catalogue.cards.values()}
        self.option_keys = {key for options in self.options.values() for key in options}
        keys = (*self.terms, *self.option_keys)
        self.beginnings = {key[:n] for key in keys for n in range(1, len(key) + 1)}
        self._names = {
            name: listing
            for listing in catalogue.cards.values()
            for name in (*listing.card.aliases, listing.card.name)
        }
        self.near = lru_cache(maxsize=4096)(self._near)

    def _near(self, text: str, cutoff: float) -> list[Listing]:
        """The cards whose names a word, or its singular, comes close to."""
        forms = dict.fromkeys((fold(text).removesuffix("s"), fold(text)))
        names = [name for form in forms for name in closest(form, self._names, cutoff=cutoff)]
        return list({self._names[name].id: self._names[name] for name in names}.values())

    def short_for(self, text: str, cards: Iterable[Listing]) -> str | None:
        """The key of the only option whose words begin with those typed, in their order."""
        typed = [re.sub("(?<=...)(?:ies|s)$", "", e) for e in re.findall(r"[^\W_]+", fold(text))]
        is_vague = len(typed) == 1 and (
            len(typed[0]) < 4 or typed[0] in words.WORDS["vague"] | words.WORDS["hedges"]
        )
        if is_vague or min(map(len, typed), default=0) < 2:
            return None
        if len(typed) == 1:
            pattern = rf"{typed[0]}(?:s|y|ies)?\b"
        else:  # A word may be the initials of several: `PD barrage`.
            forms = ("(?:{}|{})".format(each, r"\w*\W".join(each)) for each in typed)
            pattern = r"\w*\W(?:.*\W)?".join(forms)
        names = {option.name for each in cards for option in each.card.options}
        found = [each for each in names if re.search(rf"\b{pattern}", fold(each))]
        return key_of(found[0]) if len(found) == 1 else None

    def is_like_equipment(self, word: str, cutoff: float = A_SLIP) -> bool:
        return bool(closest(fold(word).removesuffix("s"), self._equipment, cutoff=cutoff))

    @cached_property
    def _equipment(self) -> set[str]:
        cards = [each.card for each in self.catalogue.cards.values()]
        names = {option.name for card in cards for option in card.options}
        names |= {mar.label for card in cards for mar in card.mars}
        own = re.findall(r"[^\W\d_]{4,}", fold(" ".join(names)))
        return {*words.WORDS["equipment"], *(each.removesuffix("s") for each in own)}

    def _types(self) -> dict[str, Term]:
        terms: dict[str, Term] = {}
        for card in (each.card for each in self.catalogue.cards.values()):
            key, name = key_of(card.type_label), TypeName(frozenset({card.designation}))
            if key not in _english():
                terms |= {key: Term(Kind.TYPE, name), f"{key}s": Term(Kind.TYPE, name, True)}
        return terms

    def _factions(self) -> dict[str, Term]:
        found: dict[str, dict[str, None]] = defaultdict(dict)
        for faction in self.catalogue.factions.values():
            short = faction.name.removeprefix("The ").split()[0]
            for key in map(key_of, (faction.id, faction.name, short, *faction.aliases)):
                for form in (key, f"{key}s", key.removesuffix("s")):
                    found[form][faction.id] = None
        return {
            key: Term(Kind.FACTION, next(iter(ids)))
            for key, ids in found.items()
            if len(ids) == 1 and key not in _english()
        }

    def _cards(self) -> dict[str, Term]:
        named: dict[str, dict[str, Listing]] = defaultdict(dict)
        for listing in self.catalogue.cards.values():
            for name in (listing.card.name, *listing.card.aliases, listing.id):
                named[key_of(name)][listing.id] = listing
        plural: dict[str, dict[str, Listing]] = defaultdict(dict)
        for key, listings in named.items():
            for form in plurals(key):
                plural[form] |= listings
        return {
            key: Term(Kind.CARD, tuple(listings.values()), table is plural)
            for table in (plural, named)
            for key, listings in table.items()
            if key and (table is named or key not in _english())
        }


def _options_of(listing: Listing) -> dict[str, list[Option]]:
    """An option's own names outrank the other spellings of its neighbours."""
    exact: dict[str, list[Option]] = defaultdict(list)
    loose: dict[str, list[Option]] = defaultdict(list)
    for option in listing.card.options:
        own, other = _option_keys((option.name, *option.aliases), option.id)
        for table, keys in ((exact, own), (loose, other)):
            for key in keys:
                table[key].append(option)
    return {**loose, **exact}


@lru_cache(maxsize=4096)
def _option_keys(names: tuple[str, ...], option_id: str) -> tuple[set[str], set[str]]:
    spellings = {fold(each) for each in names}
    for pattern, other in _OPTION_SPELLINGS:
        spellings |= {re.sub(pattern, other, each) for each in spellings}
    keys = {key_of(each) for each in spellings}
    if not option_id[0].isdigit():  # An id such as 1-sh would lose its sign.
        keys.add(key_of(option_id))
    forms = {form for key in keys for form in (key, f"{key}s", key.removesuffix("s"))}
    forms |= {f"{key}es" for key in keys if not key.endswith("sh")}  # "She's" is no Shield.
    return {key_of(each) for each in names} - {""}, forms - {"", "mine"}


@lru_cache(maxsize=1)
def _english() -> dict[str, Term]:
    terms: dict[str, Term] = {}
    for phrase, kind, value in words.nouns():
        key = key_of(phrase)
        terms |= {f"{key}s": Term(kind, value, True), key: Term(kind, value)}
    return terms | {key_of(phrase): Term(kind, value) for phrase, kind, value in words.keywords()}


def vocabulary_of(catalogue: FleetCatalogue) -> Vocabulary:
    if Vocabulary not in catalogue.memo:
        catalogue.memo[Vocabulary] = Vocabulary(catalogue)
    found: Vocabulary = catalogue.memo[Vocabulary]
    return found
