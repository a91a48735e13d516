"""Lines that give the player's own name for a card: `Troops: Deck Guard, 150 pts`."""

import re

from fleetforge.core.document import DocumentLine
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.typed.assembler import Statement
from fleetforge.rosters.typed.phrases import scan
from fleetforge.rosters.typed.vocabulary import Vocabulary, name_key, singulars

_LONGEST = 300
_NAME = r'(?P<name>[^\W_][^":,()\[\]]*?)'
_COST = r"\s*(?:[-–—,:=(\[]\s*)?\b\d[\d.]*\s*(?:pts?|points?)?\.?[)\]]?"  # `, 60 pts`, `(60)`.
_THEN = rf"(?={_COST}\s*(?:$|,|with\b|\+)|$|,| with )"
_APART = r"(?:\s*[:,]\s*|\s+[-–—]\s+)"
_COUNTED = re.compile(r"\d+ ?[x×] ?", re.I)  # Ten units, or one unit of ten? The reader asks.


class OpenCards:
    """Reads one list's lines in order, since a heading such as `Troops:` holds for those below."""

    def __init__(self, catalogue: RosterCatalogue, words: Vocabulary) -> None:
        self._catalogue, self._words, self._heading = catalogue, words, ""
        cards = [catalogue.index.get(k) for k, e in catalogue.written_cards.items() if e.card.open]
        self._names = {e: card.id for card in cards if card for e in (card.name, *card.aliases)}
        slot = f"(?:{'|'.join(map(re.escape, sorted(self._names, key=len, reverse=True)))})"
        self._forms = [
            re.compile(each, re.I)
            for each in (
                rf"{slot}{_APART}{_NAME}{_THEN}",  # `Troops: Deck Guard 150`.
                rf"{_NAME}(?:{_APART}|\s*[(\[]){slot}(?:[)\]]|(?=\s*(?:$|[-–—,:(\d])))",
            )
        ]
        self._under_heading = re.compile(_NAME + _THEN, re.I)

    def is_heading(self, line: DocumentLine) -> bool:
        """Whether it is a slot's name alone. Without a cost it cannot be a unit."""
        if not (self._names and self._catalogue.game.needs_limit) or len(line.text) > _LONGEST:
            return False
        keys = {key := name_key(line.text), *singulars(key)}
        found = [card for name, card in self._names.items() if name_key(name) in keys]
        slots = [
            e for e in found if self._catalogue.index[e].is_model and not re.search(r"\d", key)
        ]
        kinds = {name_key(each.name) for each in self._catalogue.game.common.categories}
        is_heading = bool(slots) or (line.text.endswith(":") and key in kinds)
        if is_heading:
            self._heading = slots[0] if slots else ""
        return is_heading

    def statement(self, line: DocumentLine) -> Statement | None:
        """The line with the player's name taken out as a nickname, if it has such a name."""
        text = line.text
        if not self._names or len(text) > _LONGEST:
            return None
        found = next(filter(None, (each.match(text) for each in self._forms)), None)
        slot = ""
        if found is None and self._heading:
            found, slot = self._under_heading.match(text), f"{{{self._heading}}}"
        if found and self._is_a_name(name := found["name"].strip(" -–—"), is_sure=not slot):
            start, end = found.span("name")
            rest = text[:start] + slot.ljust(end - start) + text[end:]
            head = re.sub(r"[:,()\[\]–—]|\s-\s", lambda e: " " * len(e[0]), rest[: found.end()])
            tail = re.sub(r"^\s*,", lambda e: " " * len(e[0]), rest[found.end() :])
            phrase = scan(head + tail, self._words)
            if phrase.mentions and not phrase.strays and (not slot or phrase.mentions[0].costs):
                return Statement(line, phrase, (name,), name)
        self._end_heading_at(text)
        return None

    def _is_a_name(self, name: str, *, is_sure: bool) -> bool:
        """A known card is itself. Under a heading, so is a slip for one."""
        phrase = scan(name, self._words)
        if _COUNTED.match(name) or name.isdecimal() or (phrase.mentions and not phrase.strays):
            return False
        if re.fullmatch(r"[\d.]+ ?(?:pts?|points?)\.?", name, re.I):
            return False
        return is_sure or (bool(phrase.strays) and not self._words.resembles(name, True))

    def _end_heading_at(self, text: str) -> None:
        if self._heading:
            phrase, catalogue = scan(text, self._words), self._catalogue
            meant = (e.value for each in phrase.mentions for e in each.meanings if e.kind == "card")
            slots = {catalogue.offering_of(e).primary for e in meant if catalogue.index[e].is_model}
            is_other = slots - {catalogue.offering_of(self._heading).primary}
            if is_other or not (phrase.mentions or phrase.strays):
                self._heading = ""
