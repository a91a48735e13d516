"""Auditing what was written beside a list: its mail's subject and body, or a form's remarks."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from fleetforge.core.document import DocumentLine, Purpose, TextReading, Use
from fleetforge.core.doubts import DoubtfulLinesError, Meanings, Typed
from fleetforge.core.outline import walk
from fleetforge.core.report import Report
from fleetforge.core.system import Loaded
from fleetforge.reading.audit import Audit
from fleetforge.reading.lines import RawLine, document_of, raw_lines
from fleetforge.reading.quoting import FORWARDED
from fleetforge.reading.submissions import Submission


def with_notes(loaded: Loaded, submission: Submission, meanings: Meanings) -> Loaded:
    """The list with the notes as skipped lines. Raises DoubtfulLinesError if one may change it."""
    own = loaded.typed or Typed("")
    numbers = count(max((each.number for each in own.page), default=0) + 1)
    raw = [line._replace(number=next(numbers)) for line in _lines(submission)]
    document = document_of(raw, submission.place, dict.fromkeys(meanings, ""))
    is_forwarded = any(FORWARDED.match(each.text) for each in document.page)
    for line in document.page:
        line.mark = line.mark or ("hidden" if line.age and not is_forwarded else "note")
    report = loaded.report
    known = [name for name in (report.fleet.name, loaded.player) if name]
    uses = [*_entries(report), *(Use(e, Purpose.UNREAD, names=known) for e in document.page)]
    audit = Audit(document, TextReading(report.catalogue, uses, lambda: report))
    whole = replace(document, sources=(*own.page, *document.sources))
    doubts = [*audit.doubts]
    # A note cannot add to the list, so one that is given a meaning is still open.
    doubts += [
        line.doubt("it stands beside the list; change the list's own line, then leave this out")
        for line in document.page
        if meanings.get(line.number, "").strip()
    ]
    if doubts:
        raise DoubtfulLinesError(
            submission.place, doubts, whole.text, loaded.player, True, whole.sources
        )
    seen = {each.number for each in document.page if each.mark != "hidden"}
    skipped = tuple(each for each in audit.skipped() if each.number in seen)
    if not (loaded.typed or skipped):
        return loaded
    account = replace(own, text=whole.text, page=tuple(whole.sources))
    return replace(loaded, typed=replace(account, skipped=own.skipped + skipped))


def _lines(submission: Submission) -> Iterator[RawLine]:
    if submission.subject:
        yield RawLine(0, f"Subject: {submission.subject}")
    for note in submission.notes:
        lines = note.lines(()) if note.lines else raw_lines(note.data.decode())
        place = "in the mail's body" if note.lines else "in the form's remarks"
        yield from (each._replace(place=place) for each in lines)


def _entries(report: Report) -> Iterator[Use]:
    """The list as entries, whatever form it came in."""
    for top in report.outline:
        line = DocumentLine(0, top.words, text=top.words)
        for row in (each for each in walk([top]) if each.card):
            yield Use(line, Purpose.ENTRY, [row.card or ""], [top.words], counts=[row.count])
