"""Taking the lines that are about a list, and not of it: its title, fields and verdict."""

import re
from collections.abc import Sequence

from fleetforge.core.document import DocumentLine
from fleetforge.rosters.roster import Roster
from fleetforge.rosters.typed.assembler import Assembler
from fleetforge.rosters.typed.header import (
    FACTION_AND_AUTHOR,
    TITLE_WITH_POINTS,
    field_of,
    verbatim,
)
from fleetforge.rosters.typed.phrases import LONGEST_LINE, Phrase, is_a_figure, numbers_in, scan
from fleetforge.rosters.typed.vocabulary import name_key

LONGEST_NAME = 200
_ROUND_LIMIT = 50
_NAMING = ("Name:", "Player:", "Author:")  # What follows these may look like markup.
_CREDIT = re.compile(
    r"(?:created|made|built|generated|exported) (?:with|by|using) [\w ]{1,30}", re.I
)


def _label(line: DocumentLine) -> str:
    return name_key(re.split("[:\t]", line.text)[0])


class FieldReader:
    """Fills an assembler's header."""

    def __init__(self, lines: Sequence[DocumentLine], taker: Assembler) -> None:
        self._lines, self._taker, self._header = lines, taker, taker.header
        self._words = taker.vocabulary
        self._in_finding = False  # One of those that our own export lists under its verdict.

    def takes(self, at: int) -> bool:
        """Takes the line at a position, if it is about the list."""
        line = self._lines[at]
        is_wrapped = self._in_finding and line.depth >= 4 and not line.bullet
        is_finding = self._taker.is_own and line.text.startswith(("Error: ", "Warning: "))
        self._in_finding = is_finding or is_wrapped
        is_rest = line.siblings[:1] != [line] and line.unquoted.startswith(_NAMING)
        return self._in_finding or is_rest or self._is_about_the_list(at, field_of(line))

    def _is_about_the_list(self, at: int, field: tuple[str, str] | None) -> bool:
        line = self._lines[at]
        if at == 0 and line.unquoted.startswith("# ") and self._taker.is_own:
            name = verbatim(line, line.text)
            self._header.name = "" if name == Roster().title else name
            return True
        if field:
            return self._takes_field(line, *field)
        if self._taker.has_begun:
            return bool(_CREDIT.fullmatch(line.text))
        if found := FACTION_AND_AUTHOR.fullmatch(line.text):
            self._header.player = found[2][:LONGEST_NAME] or None
            return self._takes_field(line, "faction", found[1])
        if self._header.name is not None or len(line.text) > LONGEST_NAME:
            return False
        if found := TITLE_WITH_POINTS.fullmatch(line.text):
            self._header.total, self._header.limit = int(found[2]), int(found[3]) or None
            phrase = scan(found[1], self._words)
            if not (phrase.strays or phrase.mentions):
                self.take_terms(line, phrase)
            self._header.name = found[1]
        elif self._stands_over_fields(at):
            self._header.name = line.text
        return self._header.name is not None

    def _stands_over_fields(self, at: int) -> bool:
        """Whether it is a builder's bare title, over `Author:`, or `Faction:` and `Points:`."""
        labels = [each.text.partition(":")[0].lower() for each in self._lines[at + 1 : at + 3]]
        return labels[:1] == ["author"] or labels == ["faction", "points"]

    def _takes_field(self, line: DocumentLine, key: str, value: str) -> bool:
        """Notes a field in the header. False if its value is none that such a field has."""
        if key == "name" and self._taker.has_begun and self._words.meanings(_label(line)):
            return False  # A ship's `Title:`, in a game that has such cards.
        if key in ("name", "player"):
            self._state(line, key, verbatim(line, value)[:LONGEST_NAME].strip() or None)
        elif key == "limits":
            pairs = (each.rpartition(" ") for each in value.split(", "))
            self._header.limits = {name: n[0] for name, _, e in pairs if (n := numbers_in(e))}
        elif key in ("limit", "points", "total"):
            return self._takes_figures(line, key, value)
        elif value and key not in ("about", "catalogue"):
            return self._takes_words(line, key, value)
        elif line.text.lower().startswith("game:") and not self._taker.is_own:
            return self._takes_words(line, "terms", value)
        elif key == "about" and not self._taker.is_own:
            is_late = self._taker.has_begun and " " in value  # Talk, for the audit to judge.
            return not (is_late or scan(value[:LONGEST_LINE], self._words).mentions)
        return True

    def _takes_figures(self, line: DocumentLine, key: str, value: str) -> bool:
        numbers = numbers_in(value)
        if re.sub(r"[\W\d]|points?|pts?|out of|of|mfv|none", "", value.lower()) or len(numbers) > 2:
            return False
        is_limit = key == "limit" or (key == "points" and self._is_a_limit(numbers))
        if numbers and (len(numbers) == 2 or not is_limit):
            self._header.total = -numbers[0] if value.startswith("-") else numbers[0]
        if numbers and (len(numbers) == 2 or is_limit):
            self._state(line, "limit", int(numbers[-1]) or None)
        return True

    def _is_a_limit(self, numbers: Sequence[float]) -> bool:
        """A round figure at the top is the limit; any other is what the list comes to."""
        return not self._taker.has_begun and bool(numbers) and numbers[0] % _ROUND_LIMIT == 0

    def _takes_words(self, line: DocumentLine, key: str, value: str) -> bool:
        if self._taker.is_own and key in ("faction", "force", "game"):
            known = self._taker.catalogue.faction_id(value) if key == "faction" else None
            self._state(line, key, known or value)
            return True
        phrase = scan(value[:LONGEST_LINE], self._words)
        stated = phrase.values(key) if key in ("faction", "force", "game") else phrase.tags  # type: ignore[arg-type]
        if stated and not (phrase.mentions or phrase.strays):
            self.take_terms(line, phrase)
        elif key == "faction":
            names = self._taker.catalogue.faction_names.values()
            readings = [(each, f"Faction: {each}") for each in names]
            self._taker.ask(line, f'"{value[:60]}" is no faction of this game', readings)
        elif key == "game":
            self._header.is_game_unknown = True
        elif key == "fleet" and (phrase.strays or not phrase.mentions):
            if any(each.count for each in phrase.mentions):
                return False
            self._state(line, "name", value[:LONGEST_NAME])
        else:
            return key == "terms" and not phrase.mentions
        return True

    def take_terms(self, line: DocumentLine, phrase: Phrase) -> None:
        for kind in ("faction", "force", "game"):
            values = {each for each in phrase.values(kind) if not self._taker.is_further(each)}
            if len(values) == 1:
                self._state(line, kind, values.pop())
        figures = [(each.numbers, each.text[0] in "([") for each in phrase.costs]
        figures += [(numbers_in(e.text), False) for e in phrase.strays if is_a_figure(e.text)]
        usual = self._taker.catalogue.mode(None)
        for numbers, is_bracketed in figures:
            is_a_total = is_bracketed and (line.is_framed or (usual and usual.mfv))
            keywords = phrase.values("keyword")
            if len(numbers) > 1:
                self._header.total = numbers[-2]
                self._state(line, "limit", int(numbers[-1]) or None)
            elif "limit" in keywords and self._header.limit is None:
                self._header.limit = int(numbers[0]) or None
            elif self._is_a_limit(numbers) and not is_a_total and "total" not in keywords:
                self._header.limit = self._header.limit or int(numbers[0]) or None
            elif not line.is_framed:  # BattleScribe gives each force's points, not the list's.
                self._header.total = numbers[0]

    def _state(self, line: DocumentLine, key: str, value: str | int | None) -> None:
        stated = getattr(self._header, key)
        if key == "name" and not self._taker.has_begun:
            self._header.name = stated or value  # type: ignore[assignment]
        elif stated is None or line.is_settled:
            setattr(self._header, key, value)
        elif value is not None and (value != stated or key == "name") and key != "player":
            reason = f"the {key} is given twice, so the text may hold two lists"
            self._taker.ask(line, reason, [(f"the list's {key}", line.text)])
