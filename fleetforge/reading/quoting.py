"""Where the sender's own words end, and the messages that are quoted or forwarded begin."""

import re
from collections.abc import Sequence

from fleetforge.core.document import DocumentLine

FORWARDED = re.compile(
    r"(?:begin )?forwarded message|weitergeleitete nachricht|message transféré|mensaje reenviado"
    r"|subject: ?(?:fwd?|wg|tr):",
    re.I,
)
_REPLY = re.compile(
    r"(?:(?!: ).){0,200}\b(?:wrote|writes|said|schrieb|a écrit|escribió|ha scritto|schreef|skrev"
    r"|napisał\S*)(?: (?:(?!: ).){0,100}[@>])? ?:$"
    r"|(?:original message|ursprüngliche nachricht|message d'origine)\W*$",
    re.I,
)
_FROM = re.compile(r"(?:from|von|de|van|da|od|från) ?: *(.+)", re.I)
_SENT = re.compile(
    r"(?:sent|date|gesendet|datum|envoyé|verzonden|enviado|inviato|subject) ?:", re.I
)
_HEADER = re.compile(rf"{_FROM.pattern}|{_SENT.pattern}|(?:to|an|à|cc|betreff|objet) ?:", re.I)


def set_ages(page: Sequence[DocumentLine]) -> None:
    """Gives each line the number of messages that it lies below, or within."""
    openings: list[int] = []  # For each, the least quoting of a line that belongs to it.
    in_tags, opened_at = 0, -2
    for at, line in enumerate(page):
        below = page[at + 1 : at + 4]
        is_marker = _is_marker(line.text)
        if is_marker or (_FROM.match(line.text) and any(_SENT.match(e.text) for e in below)):
            if is_marker or opened_at != at - 1:
                is_set_in = bool(below) and below[0].quoting > line.quoting
                openings = [*openings[:20], line.quoting + is_set_in]
            opened_at = at
            line.mark = line.mark or ("note" if is_marker and not line.is_settled else None)
        markup = line.unquoted.lower() if line is line.siblings[0] else ""
        in_tags += markup.startswith("[quote")
        line.age = in_tags + sum(line.quoting >= least for least in openings)
        in_tags = max(0, in_tags - markup.count("[/quote]"))


def _is_marker(text: str) -> bool:
    is_likely = text.endswith(":") or "ess" in text or "achricht" in text or "ensaje" in text
    return (
        is_likely and not _HEADER.match(text) and bool(_REPLY.match(text) or FORWARDED.match(text))
    )


def is_header(line: DocumentLine) -> bool:
    """Whether a mail program wrote the line, to say whose message follows."""
    return _is_marker(line.text) or bool(_HEADER.match(line.text))


def first_sender(page: Sequence[DocumentLine]) -> str | None:
    """The `From:` of the message that a text forwards, if it forwards one."""
    if not any(FORWARDED.match(each.text) for each in page if each.age <= 1):
        return None
    for at, line in enumerate(page):
        below = (each.text for each in page[at + 1 : at + 6])
        is_passed_on = any(FORWARDED.match(each) for each in below)
        if line.age and not is_passed_on and (found := _FROM.match(line.text)):
            return found[1]
    return None
