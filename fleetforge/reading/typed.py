"""From a page's lines to a verdict: a game's reader reads them, and the audit checks it."""

from collections.abc import Sequence

from fleetforge.core.codes import codes_in
from fleetforge.core.context import Context
from fleetforge.core.document import Document, TextReading
from fleetforge.core.doubts import Doubt, DoubtfulLinesError, Meanings, NoListError, Typed
from fleetforge.core.system import Loaded, system_of
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.reading.audit import Audit
from fleetforge.reading.containers.kinds import syntax_of, unfenced
from fleetforge.reading.lines import RawLine, document_of
from fleetforge.reading.mentions import names_of
from fleetforge.reading.prose import as_lines
from fleetforge.reading.quoting import FORWARDED
from fleetforge.reading.which_game import game_of

_MOST_MESSAGES = 6


def read_lines(
    raw: Sequence[RawLine], place: str, context: Context, meanings: Meanings | None
) -> Loaded:
    """Raises DoubtfulLinesError unless all that is on the page was used, or is harmless."""
    document = document_of(raw, place, meanings)
    audit, page = Audit(document, newest_list(document, context)), tuple(document.sources)
    if doubts := audit.doubts():
        audit, doubts = _as_running_text(raw, audit, doubts, context, meanings or {})
    reading = audit.reading
    if doubts:
        has_ships = reading.has_entries
        raise DoubtfulLinesError(place, doubts, document.text, reading.player, has_ships, page)
    if not (reading.has_entries or reading.may_be_empty or context.takes_empty_lists):
        raise NoListError(place, reading.catalogue.label, document.text)
    nicknames = tuple(reading.nicknames)
    typed = Typed(document.text, audit.skipped(), audit.differences(), nicknames, page)
    return Loaded(reading.check(), "typed", typed=typed)


def _as_running_text(
    raw: Sequence[RawLine], audit: Audit, doubts: list[Doubt], context: Context, meanings: Meanings
) -> tuple[Audit, list[Doubt]]:
    """A second reading, which stands if it leaves no question on the lines that it set out anew."""
    doubted = {each.number for each in doubts}.difference(meanings)
    is_a_fleet = sum(bool(each.cards) for each in audit.entries) < 2
    lines = as_lines(raw, doubted, names_of(audit.reading.catalogue), is_a_fleet=is_a_fleet)
    changed = {each.number for each in set(raw).difference(lines)}
    if not changed or changed.intersection(meanings) or len(lines) > limits.FREE_LINES:
        return audit, doubts
    document = document_of(lines, audit.place, meanings)
    again = Audit(document, newest_list(document, context))
    left = again.doubts()
    is_better = {each.number for each in left} <= doubted - changed
    return (again, left) if is_better and again.entries else (audit, doubts)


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
