"""The one way from a file to a checked fleet, whatever its form and whichever command asks."""

import re
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from fleetforge.core.context import Context, head_of
from fleetforge.core.doubts import (
    DoubtfulLinesError,
    Meanings,
    NoListError,
    UnreadableKindError,
)
from fleetforge.core.registry import DEFAULT_SYSTEM, REGISTRY
from fleetforge.core.system import Loaded, system_of
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.archives import is_zip
from fleetforge.files.documents import parse
from fleetforge.files.text import decode, read_bytes, within_limit
from fleetforge.files.words import listed
from fleetforge.reading.containers.kinds import Kind, kind_of, syntax_of, unfenced
from fleetforge.reading.list_codes import load_coded

_WEB_PAGE = re.compile(r"\s*<(?:!doctype html|html)", re.I)
_SESSION_MARK = re.compile(r'"kind"\s*:\s*"session"', re.I)


class Submission(NamedTuple):
    """A file that should hold one list, with what its mail tells of it."""

    place: str
    data: bytes
    sender: str | None = None
    address: str | None = None
    sent: datetime | None = None
    is_body: bool = False  # The text of a mail, whose place is the mail's own.


def load(path: Path, context: Context, meanings: Meanings | None = None) -> Loaded:
    return load_bytes(read_bytes(path), str(path), context, meanings)


def load_bytes(
    data: bytes, place: str, context: Context, meanings: Meanings | None = None
) -> Loaded:
    """`place` names the file in errors, and its ending hints at the form."""
    kind = kind_of(within_limit(data, place, limits.DOCUMENT_BYTES), place)
    if kind == "text":
        return _load_text(decode(data, place), data, place, context, meanings)
    if kind == "roster":
        from fleetforge.reading.battlescribe_rosters import load_ros

        return load_ros(data, place, context)
    if kind == "archive":
        raise UnreadableKindError(place, "a zip", "Unpack it, or give it to `fleetforge check`.")
    if kind == "mail":
        return only_list(data, place, context, meanings)
    from fleetforge.reading.containers.documents import document_text

    return load_text(document_text(data, kind, place), place, context, meanings)


def load_text(text: str, place: str, context: Context, meanings: Meanings | None = None) -> Loaded:
    data = text.replace("\0", " ").encode(errors="replace")
    return _load_text(decode(data, place), data, place, context, meanings)


def submissions_in(data: bytes, place: str, context: Context) -> list[Submission]:
    """A mail's attachments, and its body if that holds a list. Any other file is itself."""
    if _kind_if_readable(data, place) != "mail":
        return [Submission(place, data)]

    return mailed_submissions(data, place, context)


def load_submission(
    submission: Submission, context: Context, meanings: Meanings | None = None
) -> Loaded:
    place, data = submission.place, submission.data
    if submission.is_body:
        loaded = load_text(data.decode(), place, context, meanings)
    else:
        loaded = load_bytes(data, place, context, meanings)
    loaded.sender = loaded.sender or submission.sender
    loaded.is_from_mail |= submission.is_body or submission.sender is not None
    return loaded


def is_archive(data: bytes, place: str) -> bool:
    """A zip of files, as against a Word file or a spreadsheet, which are zips too."""
    return is_zip(data) and _kind_if_readable(data, place) == "archive"


def _kind_if_readable(data: bytes, place: str) -> Kind | None:
    try:
        return kind_of(data, place)
    except InputError:
        return None  # Loading it gives the reason.


def _load_text(
    text: str, data: bytes, place: str, context: Context, meanings: Meanings | None
) -> Loaded:
    text = unfenced(text)
    syntax = syntax_of(text, place)
    if not (syntax == "json" and _SESSION_MARK.search(text)):
        within_limit(data, place, limits.FLEET_BYTES)
    if syntax:
        table = parse(text, syntax, place)
        return system_of(_stated_system(table, place, context)).read_data(
            table, syntax, place, context
        )

    def load_typed(words: str, terms: Context) -> Loaded:
        return _load_typed(words, place, terms, meanings)

    return load_coded(text, place, context, load_typed) or load_typed(text, context)


def _load_typed(text: str, place: str, context: Context, meanings: Meanings | None) -> Loaded:
    from fleetforge.reading.containers.webpages import page_text

    text = page_text(text) if _WEB_PAGE.match(text) else text
    from fleetforge.reading.lines import raw_lines
    from fleetforge.reading.typed import read_lines

    return read_lines(raw_lines(text), place, context, meanings)


def _stated_system(table: dict[str, Any], place: str, context: Context) -> str:
    """The game of a TOML or JSON file. One that names none is of the game of --cards."""
    stated = next((value for key, value in table.items() if key.lower() == "system"), None)
    if stated is None:
        return context.system or DEFAULT_SYSTEM
    if isinstance(stated, str) and stated in REGISTRY:
        return stated
    return (
        head_of({"system": stated, "format": table.get("format", 1)}, place).system
        or DEFAULT_SYSTEM
    )


def with_every_card(loaded: Loaded, context: Context) -> Loaded:
    """The same list over a whole catalogue, for a file that holds only the cards in use."""
    if loaded.session is None:
        return loaded
    return replace(loaded, report=loaded.session.with_every_card(loaded.report, context))


_DEEPEST_FORWARD = 5


def mailed_submissions(
    data: bytes, place: str, context: Context, depth: int = 0
) -> list[Submission]:
    if depth > _DEEPEST_FORWARD:
        raise InputError(f"{place}: the mail is forwarded more than {_DEEPEST_FORWARD} deep.")
    from fleetforge.reading.containers.mail import read_mail  # It is slow to load.

    mail = read_mail(within_limit(data, place, limits.DOCUMENT_BYTES), place)
    text = mail.body.encode(errors="replace")
    body = Submission(place, text, mail.sender, mail.address, mail.sent, is_body=True)
    has_list = _holds_a_list(mail.body, place, context, bool(mail.attachments))
    found = [body] if has_list else []
    for name, content in mail.attachments or (() if has_list else mail.pictures):
        inner = f"{place}/{name}"
        if any(each.place == inner for each in found):
            inner = f"{place}/{len(found) + 1}-{name}"
        if name.lower().endswith(".eml"):
            found += mailed_submissions(content, inner, context, depth + 1)
        else:
            found.append(body._replace(place=inner, data=content, is_body=False))
    return found or [body]


def _holds_a_list(body: str, place: str, context: Context, has_attachments: bool) -> bool:
    """Beside an attachment, a covering note may name a ship without being a list."""
    try:
        load_text(body, place, context)
    except NoListError:
        return False
    except DoubtfulLinesError as error:
        is_counted = any(re.search(r"\d \w", each.text) for each in error.doubts)
        return error.has_ships or is_counted or (not has_attachments and len(error.doubts) > 1)
    except InputError:
        return True
    return True


def only_list(data: bytes, place: str, context: Context, meanings: Meanings | None) -> Loaded:
    """The list that a mail holds, for commands that take one fleet."""
    lists: dict[str, Loaded] = {}
    passed_over: list[InputError] = []
    for each in mailed_submissions(data, place, context):
        try:
            lists[each.place] = load_submission(each, context, meanings)
        except (NoListError, UnreadableKindError) as error:
            passed_over.append(error)
    if not lists:
        raise passed_over[0]
    if len({each.report.seal for each in lists.values()}) > 1:
        raise InputError(
            f"{place}: the mail holds different lists, in {listed(lists)}. "
            "Save the one that counts as a file of its own."
        )
    loaded = list(lists.values())[-1]
    loaded.is_from_mail = True
    return loaded
