"""From a page's lines to a verdict: a game's reader reads them, and the audit checks it."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from fleetforge.core.codes import codes_in
from fleetforge.core.context import Context
from fleetforge.core.document import Document, TextReading
from fleetforge.core.doubts import DoubtfulLinesError, Meanings, NoListError, SourceLine, Typed
from fleetforge.core.system import Loaded, system_of
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.reading.audit import Audit
from fleetforge.reading.checksums import differences, is_borne_out
from fleetforge.reading.containers.kinds import syntax_of, unfenced
from fleetforge.reading.lines import RawLine, document_of
from fleetforge.reading.prose import as_lines
from fleetforge.reading.quoting import FORWARDED
from fleetforge.reading.which_game import game_of

_MOST_MESSAGES = 6
_MOST_GUESSES = 60


def read_lines(
    raw: Sequence[RawLine], place: str, context: Context, meanings: Meanings | None
) -> Loaded:
    """Raises DoubtfulLinesError unless all that is on the page was used, or is harmless."""
    page = _Page(place, context, meanings or {})
    audit = first = page.audit(raw)
    others = chain(page.as_prose(raw, first), page.with_guesses(raw, first))
    for other in others if first.doubts else ():
        audit = min(audit, other, key=lambda each: len(each.doubts))
        if not audit.doubts:
            break
    reading, text, sources = audit.reading, first.document.text, tuple(first.document.sources)
    if audit.doubts:
        has_ships = reading.has_entries
        raise DoubtfulLinesError(place, audit.doubts, text, reading.player, has_ships, sources)
    if not (reading.has_entries or reading.may_be_empty or context.takes_empty_lists):
        raise NoListError(place, reading.catalogue.label, text)
    notes = audit.skipped(), tuple(differences(audit)), tuple(reading.nicknames)
    guesses = tuple(SourceLine(e.line.number, e.guess) for e in audit.entries if e.guess)
    return Loaded(reading.check(), "typed", typed=Typed(text, *notes, sources, guesses))


class _Page(NamedTuple):
    place: str
    context: Context
    meanings: Meanings

    def audit(
        self, raw: Sequence[RawLine], prose: Collection[int] = (), unclear: Collection[int] = ()
    ) -> Audit:
        document = document_of(raw, self.place, self.meanings)
        for line in document.page:
            line.is_prose = line.number in prose
            line.may_be_guessed = line.number in unclear and not line.is_settled
        return Audit(document, newest_list(document, self.context))

    def as_prose(self, raw: Sequence[RawLine], first: Audit) -> Iterator[Audit]:
        """Readings with the lines in doubt set out as running text."""
        doubted, names = first.doubted.difference(self.meanings), first.talk.outliner.names
        lines = as_lines(raw, doubted, names, is_a_fleet=True)
        prose = changed = {each.number for each in set(raw).difference(lines)}
        if sum(each.line.number not in changed for each in first.ships) > 1:  # It is not the list.
            lines = as_lines(raw, doubted, names, is_a_fleet=False)
            prose, changed = set(), {each.number for each in set(raw).difference(lines)}
        if changed and changed.isdisjoint(self.meanings) and len(lines) <= limits.FREE_LINES:
            again = self.audit(lines, prose)
            if _improves(again, first, changed) and not again.reading.gap:
                yield again
            guessed = self.audit(lines, prose, again.doubted) if again.doubts else again
            if _improves(guessed, first, changed) and is_borne_out(guessed):
                yield guessed

    def with_guesses(self, raw: Sequence[RawLine], first: Audit) -> Iterator[Audit]:
        """The reader's likeliest reading of the lines in doubt, if the costs bear it out."""
        if len(first.doubted) <= _MOST_GUESSES:
            guessed = self.audit(raw, unclear=first.doubted)
            if _improves(guessed, first) and is_borne_out(guessed):
                yield guessed


def _improves(new: Audit, old: Audit, changed: Collection[int] = ()) -> bool:
    """Whether it loses no card, raises no new question, and has none on a line that it changed."""
    cards = [{card for use in each.entries for card in use.cards} for each in (old, new)]
    return bool(new.entries) and cards[0] <= cards[1] and new.doubted <= old.doubted - {*changed}


def models_in(raw: Sequence[RawLine], place: str, context: Context) -> int:
    """How many of the sender's own lines list a card. A list's file or code counts as many."""
    text = unfenced("\n".join(each.text for each in raw if not each.text.startswith(">")))
    try:
        if not (syntax_of(text, "") or codes_in(text)):
            document = document_of(raw, place)
            reading = newest_list(document, context)
            is_forwarded = any(FORWARDED.match(each.text) for each in document.page)
            return sum(bool(e.cards) and (is_forwarded or not e.line.age) for e in reading.uses)
    except InputError:
        return 0  # As a note it needs no catalogue of its own.
    return len(raw) + 1


def newest_list(document: Document, context: Context) -> TextReading:
    """Reads the newest message that holds a list, and marks the older ones as quoted."""
    game, context = game_of(document.text, context)
    system = system_of(game)
    lines = [each for each in document.lines if not each.is_settled]
    for age in sorted({0, *(each.age for each in lines)})[:_MOST_MESSAGES]:
        for line in lines:
            line.mark = "quoted" if line.age > age else None
        reading = system.read_text(document, context)
        if any(each.cards for each in reading.uses) or reading.may_be_empty:
            break
    return reading
