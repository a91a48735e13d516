"""A sentence in outline: what is plainly harmless goes, and names and counts become capitals.

"Sorry, the Pilgrims should be 6" is `sorry , the LISTED should be N`.

    LISTED    a card or option that the list holds     N       a count
    UNLISTED  one that it could hold, but does not     COST    a larger number
    FOREIGN   a card of another faction                PART    `squadron`, `frigate`, `wing`
    SLIP      nearly a model's name                    ABSENT  a part that the list lacks
    FLAGSHIP  the Admiral's ship, in talk of him       Name    an unknown word with a capital
    OWN       the count that the list itself gives     OPTION  a word of one: `has engines`
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from fleetforge.core.catalogue import Catalogue
from fleetforge.core.document import LARGEST_COUNT, Use
from fleetforge.files.words import NUMBER_WORDS, fold
from fleetforge.reading import english
from fleetforge.reading.mentions import Word, key_of, names_of
from fleetforge.reading.weights import features


class Outline(NamedTuple):
    words: list[Word]
    symbols: list[str]  # One for each word.

    @property
    def text(self) -> str:
        return " ".join(self.symbols)

    @property
    def written(self) -> str:
        return fold(" ".join(each.text for each in self.words))

    def has(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.text))

    @property
    def features(self) -> set[str]:
        """Those of its symbols, and of the English words that some of them stand for."""
        symbols, spelt = [], []
        for word, symbol in zip(self.words, self.symbols, strict=True):
            symbols.append("COST" if symbol == ";" and word.text.isdecimal() else symbol)
            is_english = symbol in ("Name", "PART", "ABSENT", "OPTION") and not word.kind
            spelt.append(fold(word.text) if is_english else symbols[-1])
        return features(symbols, spelt)


class Outliner:
    """Outlines words beside one list."""

    def __init__(self, catalogue: Catalogue, entries: Sequence[Use]) -> None:
        self.catalogue, self.entries, self.names = catalogue, entries, names_of(catalogue)

    def sentences(self, text: str, figures: Sequence[float] = ()) -> Iterator[Outline]:
        """`figures` are numbers that have been read."""
        text = english.NO_COUNT.sub(r" \1 ; ", english.without_dates(text)).replace("×", " x ")
        is_talk = english.is_sentence(text)
        for sentence in english.SENTENCE_END.split(text):
            words = list(self.names.words(sentence))
            yield Outline(words, list(self._symbols(words, is_talk, figures)))

    @cached_property
    def flagships(self) -> set[str]:
        found: set[str] = set()
        above: Sequence[str] = ()
        for use in self.entries:
            above = use.cards or above
            found.update(above if re.search(english.COMMANDS, fold(use.line.text)) else ())
        return found

    @cached_property
    def _cards(self) -> set[str]:
        return {card for use in self.entries for card in use.cards}

    def _counts_of(self, word: Word) -> set[int]:
        """The counts that talk could rightly give a card, an option or a kind of ship."""
        key, ids = key_of(word.text).removesuffix("s"), {each.id for each in word.cards}
        if word.kind == "fitting":
            return {n for use in self.entries if key in key_of(use.line.text) for n in use.counts}
        counts = [
            use.units[0][0] if use.units else max(use.counts, default=1)
            for use in self.entries
            if ids.intersection(use.cards)
            or (word.kind == "type" and key in self._kinds(use.cards))
        ]
        return {*counts, sum(counts)} if counts else set()

    @cached_property
    def _factions(self) -> set[str]:
        index = self.catalogue.index
        return {"", *(index[each].faction for each in self._cards if each in index)}

    @cached_property
    def _listed_text(self) -> str:
        return key_of(" ".join(name for each in self.entries for name in each.names))

    @cached_property
    def _parts(self) -> str:
        """The words for what the list holds: `squadron`, `heavy cruiser`, `option`."""
        words = (each for use in self.entries for each in self.names.words(use.line.text))
        is_fitted = any(each.kind == "fitting" for each in words)
        fittings = "wing flight token upgrade option hardpoint" * is_fitted
        return f"squadron sqn ship model unit {self._kinds(self._cards)} {fittings}"

    def _kinds(self, cards: Iterable[str]) -> str:
        index = self.catalogue.index
        return " ".join(fold(index[each].kind) for each in cards if each in index)

    def _symbols(self, words: list[Word], is_talk: bool, figures: Sequence[float]) -> Iterator[str]:
        is_of_command = re.search(english.COMMANDS, fold(" ".join(each.text for each in words)))
        is_short = not is_talk and sum(each.text.isalpha() for each in words) < 6
        for at, word in enumerate(words):
            before, folded = fold(words[at - 1].text) if at else "", fold(word.text)
            if (number := number_of(word)) is not None:
                yield self._figure(word, number, before, words[at + 1 : at + 3], figures)
            elif is_of_command and self._is_flagship(word):
                yield "FLAGSHIP"
            elif word.kind in ("card", "fitting"):
                yield self._thing(word, before, is_talk)
            elif word.kind == "faction":
                yield "faction"
            elif word.kind or re.fullmatch(english.PARTS, folded):
                yield "PART" if folded.removesuffix("s") in self._parts else "ABSENT"
            elif self._is_fitted(folded, before, words[at + 1 : at + 2]):
                yield "OPTION"
            else:
                yield self._unknown(word.text, before, is_talk, is_short)

    def _is_fitted(self, word: str, before: str, after: list[Word]) -> bool:
        is_placed = before in ("has", "have") or after == [Word("on")]
        return is_placed and word.removesuffix("s") in self.names.fitting_words

    def _is_flagship(self, word: Word) -> bool:
        is_its_kind = word.kind == "type" and fold(word.text) in self._kinds(self.flagships)
        return is_its_kind or any(each.id in self.flagships for each in word.cards)

    def _figure(
        self, word: Word, number: int, before: str, after: list[Word], figures: Sequence[float]
    ) -> str:
        following = "".join(fold(each.text) for each in after[:1])
        if number in figures or following in ("st", "nd", "rd", "th"):
            return ";"
        is_left_over = any((each + number) % 100 == 0 for each in figures) and before == "last"
        if number > LARGEST_COUNT or is_left_over or following in ("pts", "pt", "points", "point"):
            return "COST"
        if after and number in self._counts_of(after[0]):
            return "the" if before in ("the", "my", "those", "all", "added", "painted") else "OWN"
        is_a_pronoun = word.text.isalpha() and number <= 2 and not any(e.kind for e in after)
        is_a_pronoun &= fold(word.text) != "two" and following not in ("more", "of", "less")
        return "one" if is_a_pronoun and before not in ("drop", "add", "remove", "be") else "N"

    def _thing(self, word: Word, before: str, is_talk: bool) -> str:
        if any(each.id in self._cards for each in word.cards):
            return "LISTED"
        if not word.cards and key_of(word.text).removesuffix("s") in self._listed_text:
            return "LISTED"
        is_an_article = before in ("a", "an", "the", "my", "and")
        is_picked = is_an_article or before in ("", "another", "add", "plus", "with", "x")
        is_picked = is_picked or number_of(Word(before)) is not None or " " in word.text
        is_foreign = word.cards and not any(each.faction in self._factions for each in word.cards)
        is_english = (is_talk and not (word.is_plural or is_picked)) or (
            is_foreign and is_an_article
        )
        if word.text.islower() and is_english:
            return word.text  # It would be poetic justice.
        return "FOREIGN" if is_foreign and self.entries else "UNLISTED"

    def _unknown(self, text: str, before: str, is_talk: bool, is_short: bool) -> str:
        is_counted = before == "x" or number_of(Word(before)) is not None
        is_name = text[0].isupper() and len(text) > 2
        if len(text) > 4 and (is_counted or is_short or (is_name and before in ("", "a", "the"))):
            near = self.names.near(text)
            if any(each.faction in self._factions or not self.entries for each in near):
                return "SLIP"
        is_english = english.KNOWN.fullmatch((folded := fold(text)).removesuffix("'s"))
        return "Name" if is_name and not is_english and (before or not is_talk) else folded


def number_of(word: Word) -> int | None:
    if word.kind:
        return None
    return int(word.text[:9]) if word.text.isdecimal() else NUMBER_WORDS.get(fold(word.text))
