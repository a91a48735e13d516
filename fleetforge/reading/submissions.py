"""Parting a file into its submissions: a mailbox's mails, a mail's files, a form's rows."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from fleetforge.core.context import Context
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.archives import is_zip
from fleetforge.files.text import decode, within_limit
from fleetforge.reading.containers.kinds import NEXT_MAIL, Kind, kind_of, syntax_of

if TYPE_CHECKING:
    from fleetforge.reading.lines import RawLine

_DEEPEST_FORWARD = 5
_FORM_TITLES = re.compile(rb"(?i)time|mail|name|player")
# `Sam Green: https://club.example/#FFlist1x…`, with the code as far as its checksum.
_SENT_LINK = r"(?m)^([^\W\d][\w .'-]{0,40})(?:: |\t)\S{0,300}?(FFlist\w{16})"


class Submission(NamedTuple):
    """A file that should hold one list, with what its mail or form tells of it."""

    place: str
    data: bytes  # Decisions know it by these.
    sender: str | None = None
    address: str | None = None
    sent: datetime | None = None
    subject: str = ""
    is_body: bool = False  # Text from a mail or a form, which is no file of its own.
    lines: "Callable[[Collection[int]], list[RawLine]] | None" = None  # As seen, given decisions.
    notes: "tuple[Submission, ...]" = ()  # What was written beside it, as a mail's body is.
    table: dict[str, Any] | None = None  # What it holds, if it is TOML that is parsed already.


def submissions_in(data: bytes, place: str, context: Context) -> list[Submission]:
    """The lists of a mailbox, a mail or a form's sheet. Any other file is itself."""
    kind = _kind_if_readable(data, place)
    if kind == "mailbox":
        return list(_in_mailbox(data, place, context))
    if kind == "mail":
        return _in_mail(data, place, context)
    is_a_table = kind == "text" and place.lower().endswith((".csv", ".tsv"))
    is_a_form = kind == "sheet" or (
        is_a_table and _FORM_TITLES.search(data[:4000].replace(b"\0", b""))
    )
    rows = _in_form(data, place) if is_a_form else []
    has_links = not rows and kind == "text" and data.replace(b"\0", b"").count(b"FFlist") > 1
    return rows or (_linked(data, place, context) if has_links else []) or [Submission(place, data)]


def is_archive(data: bytes, place: str) -> bool:
    """A zip of files, as against a Word file or a spreadsheet, which are zips too."""
    return is_zip(data) and _kind_if_readable(data, place) == "archive"


def _kind_if_readable(data: bytes, place: str) -> Kind | None:
    with suppress(InputError):  # Loading it gives the reason.
        return kind_of(data, place)
    return None


def _in_mailbox(data: bytes, place: str, context: Context) -> Iterator[Submission]:
    mails = NEXT_MAIL.split(data)[1:]
    if len(mails) > limits.ZIP_MEMBERS:
        raise InputError(f"{place}: the mailbox holds over {limits.ZIP_MEMBERS:,} mails.")
    for number, escaped in enumerate(mails, 1):
        mail, inner = re.sub(rb"(?m)^>(?=>*From )", b"", escaped), f"{place}/mail-{number}.eml"
        try:
            yield from _in_mail(mail, inner, context)
        except InputError:
            yield Submission(inner, mail)  # One bad mail must not stop the others.


def _in_mail(data: bytes, place: str, context: Context, depth: int = 0) -> list[Submission]:
    """Its attachments, and its body if that holds a list."""
    if depth > _DEEPEST_FORWARD:
        raise InputError(f"{place}: the mail is forwarded more than {_DEEPEST_FORWARD} deep.")
    from fleetforge.core.codes import codes_in
    from fleetforge.reading.containers.mail import read_mail  # It is slow to load.
    from fleetforge.reading.list_codes import newest_words
    from fleetforge.reading.typed import models_in

    mail = read_mail(within_limit(data, place, limits.DOCUMENT_BYTES), place).as_first_sent()
    text = mail.body.encode(errors="replace")
    body = Submission(
        place, text, mail.sender, mail.address, mail.sent, mail.subject, True, mail.lines
    )
    if not (mail.attachments or mail.pictures):
        return [body]
    # Beside an attachment, a covering note may name a ship without being a list.
    has_list = models_in(mail.lines(), place, context) > bool(mail.attachments)
    has_list = has_list or bool(codes_in(mail.body) and codes_in(newest_words(mail.body, place)))
    found = [body] if has_list else []
    for name, content in mail.attachments or (() if has_list else mail.pictures):
        inner = f"{place}/{name}"
        if any(each.place == inner for each in found):
            inner = f"{place}/{len(found) + 1}-{name}"
        if name.lower().endswith((".eml", ".msg")):
            forwarded = _in_mail(content, inner, context, depth + 1)
            found += [each._replace(notes=(*each.notes, body)) for each in forwarded]
        else:
            file = body._replace(place=inner, data=content, is_body=False, lines=None)
            found.append(file._replace(notes=(body,)))
    return found or [body]


def _linked(data: bytes, place: str, context: Context) -> list[Submission]:
    """The lists of a text that collects several codes or links, and spells out no list besides."""
    from fleetforge.core.codes import codes_in, without_codes
    from fleetforge.reading.lines import raw_lines
    from fleetforge.reading.list_codes import newest_words
    from fleetforge.reading.typed import models_in

    with suppress(InputError):  # Loading it gives the reason.
        text = decode(within_limit(data, place, limits.DOCUMENT_BYTES), place)
        codes = [] if syntax_of(text, place) else codes_in(newest_words(text, place))
        if len(codes) > 1 and not models_in(raw_lines(without_codes(text)), place, context):
            senders = {start: name for name, start in re.findall(_SENT_LINK, text)}
            return [
                Submission(f"{place}/link-{n}", code.encode(), senders.get(code[:22]), is_body=True)
                for n, code in enumerate(codes, 1)
            ]
    return []


def _in_form(data: bytes, place: str) -> list[Submission]:
    from fleetforge.reading.containers.forms import responses

    try:
        found = responses(_first_rows(data, place))
    except InputError:
        return []  # Loading it gives the reason.
    rows = []
    for row, text, player, address, sent, remarks in found:
        own = Submission(f"{place}/row-{row}", text.encode(errors="replace"), player, address, sent)
        notes = (own._replace(data=remarks.encode(errors="replace")),) if remarks else ()
        rows.append(own._replace(is_body=True, notes=notes))
    return rows


def _first_rows(data: bytes, place: str) -> list[list[str]]:
    from fleetforge.files.tables import read_table
    from fleetforge.reading.containers.documents import sheet_rows

    return sheet_rows(data, place) if is_zip(data) else read_table(data, place)
