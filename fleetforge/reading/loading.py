"""The one way from a file to a checked fleet, whatever its form and whichever command asks."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeGuard

from fleetforge.core.context import Context, head_of
from fleetforge.core.doubts import (
    Doubt,
    DoubtfulLinesError,
    Meanings,
    MissingTermsError,
    NoListError,
    Typed,
    UnreadableKindError,
)
from fleetforge.core.registry import DEFAULT_SYSTEM, REGISTRY
from fleetforge.core.system import Loaded, system_of
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.documents import Syntax, parse
from fleetforge.files.text import decode, plain_text, read_bytes, within_limit
from fleetforge.files.words import listed
from fleetforge.reading.containers.kinds import is_plain_toml, kind_of, syntax_of, unfenced
from fleetforge.reading.submissions import Submission, submissions_in

if TYPE_CHECKING:
    from fleetforge.reading.lines import RawLine

_WEB_PAGE = r"(?i)\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|meta|div|table)\b"
_SESSION_MARK = re.compile(r'"kind"\s*:\s*"session"', re.I)


class Unread(NamedTuple):
    """Why a submission has no verdict, with what can be shown and asked of it."""

    problems: tuple[str, ...]
    doubts: tuple[Doubt, ...] = ()
    player: str | None = None
    typed: Typed | None = None


def load(path: Path, context: Context, meanings: Meanings | None = None) -> Loaded:
    return load_bytes(read_bytes(path), str(path), context, meanings)


def load_bytes(
    data: bytes, place: str, context: Context, meanings: Meanings | None = None
) -> Loaded:
    """`place` names the file in errors, and its ending hints at the form."""
    found = submissions_in(within_limit(data, place, limits.DOCUMENT_BYTES), place, context)
    if found[0].data is data:
        return _load_file(data, place, context, meanings)
    return _only_list(found, place, context, meanings)


def _load_file(data: bytes, place: str, context: Context, meanings: Meanings | None) -> Loaded:
    kind = kind_of(within_limit(data, place, limits.DOCUMENT_BYTES), place)
    if kind == "text":
        return _load_text(decode(data, place), data, place, context, meanings)
    if kind == "roster":
        from fleetforge.reading.battlescribe_rosters import load_ros

        return load_ros(data, place, context)
    if kind == "archive":
        raise UnreadableKindError(place, "a zip", "Unpack it, or give it to `fleetforge check`.")
    if kind in ("mail", "mailbox"):
        return _only_list(submissions_in(data, place, context), place, context, meanings)
    from fleetforge.reading.containers.documents import document_lines

    lines = document_lines(data, kind, place, meanings or ())
    text = "\n".join(each.text for each in lines if each.mark is None)
    return _load_text(text, b"", place, context, meanings, lines)


def load_text(text: str, place: str, context: Context, meanings: Meanings | None = None) -> Loaded:
    data = text.replace("\0", " ").encode(errors="replace")
    return _load_text(plain_text(data.decode()), data, place, context, meanings)


def load_submission(
    submission: Submission, context: Context, meanings: Meanings | None = None
) -> Loaded:
    loaded = _load_alone(submission, context, meanings)
    loaded.sender = loaded.sender or submission.sender
    loaded.is_from_mail |= submission.is_body or submission.sender is not None
    notes = tuple(each for each in submission.notes if not _is_a_copy(each, loaded, context))
    if not (notes or submission.subject):
        return loaded
    from fleetforge.reading.notes import with_notes

    return with_notes(loaded, submission._replace(notes=notes), meanings or {})


def is_fleet_file(part: Submission | InputError) -> TypeGuard[Submission]:
    """Whether it is plainly TOML, and small enough for a list."""
    if isinstance(part, InputError) or part.is_body:
        return False
    return len(part.data) <= limits.FLEET_BYTES and is_plain_toml(part.data, part.place)


def with_tables(parts: Sequence[Submission | InputError]) -> list[Submission | InputError]:
    """The same, with the fleet files all decoded and then all parsed.

    One with a fault of any kind is left as it is, for loading to refuse.
    """
    decoded, parsed = [], list(parts)
    for n, each in enumerate(parts):
        if is_fleet_file(each):
            with suppress(Exception):
                decoded.append((n, each, decode(each.data, each.place)))
    for n, file, text in decoded:
        with suppress(Exception):
            parsed[n] = file._replace(table=parse(text, "toml", file.place))
    return parsed


def try_submission(
    submission: Submission, context: Context, meanings: Meanings | None = None
) -> Loaded | Unread:
    """As `load_submission`, but what stands in the way of a verdict is returned, not raised."""
    try:
        return load_submission(submission, context, meanings)
    except DoubtfulLinesError as error:
        return Unread(
            error.problems, error.doubts, error.player, Typed(error.text, page=error.page)
        )
    except (MissingTermsError, NoListError) as error:
        return Unread(error.problems, typed=Typed(error.text) if error.text else None)
    except InputError as error:
        return Unread(error.problems)


def _load_alone(submission: Submission, context: Context, meanings: Meanings | None) -> Loaded:
    place, data = submission.place, submission.data
    if submission.table is not None:
        return _load_table(submission.table, "toml", place, context)
    if not submission.is_body:
        return _load_file(data, place, context, meanings)
    lines = submission.lines(meanings or ()) if submission.lines else None
    text = plain_text(data.decode().replace("\0", " "))
    return _load_text(text, data, place, context, meanings, lines)


def _is_a_copy(note: Submission, loaded: Loaded, context: Context) -> bool:
    """Whether a mail's body holds the very list that is attached."""
    report = loaded.report
    terms = replace(context, catalogue=report.catalogue, game=report.game, mfv=report.stamped.mfv)
    with suppress(InputError):
        return _load_alone(note, terms, None).report.seal == report.seal
    return False


def _load_text(
    text: str,
    data: bytes,
    place: str,
    context: Context,
    meanings: Meanings | None,
    lines: "Sequence[RawLine] | None" = None,
) -> Loaded:
    """`lines` are the text's own, if its container knows more of them than the text shows."""
    text = unfenced(text)
    syntax = syntax_of(text, place)
    if not (syntax == "json" and _SESSION_MARK.search(text)):
        within_limit(data, place, limits.FLEET_BYTES)
    if syntax:
        return _load_table(parse(text, syntax, place), syntax, place, context)

    def load_typed(words: str, terms: Context) -> Loaded:
        return _load_typed(words, lines if words is text else None, place, terms, meanings)

    from fleetforge.reading.list_codes import load_coded

    return load_coded(text, place, context, load_typed) or load_typed(text, context)


def _load_table(table: dict[str, Any], syntax: Syntax, place: str, context: Context) -> Loaded:
    return system_of(_stated_system(table, place, context)).read_data(table, syntax, place, context)


def _load_typed(
    text: str,
    lines: "Sequence[RawLine] | None",
    place: str,
    context: Context,
    meanings: Meanings | None,
) -> Loaded:
    from fleetforge.reading.lines import raw_lines
    from fleetforge.reading.typed import read_lines

    if re.match(_WEB_PAGE, text):
        from fleetforge.reading.containers.webpages import page_lines, page_text

        lines = page_lines(text, page_text(text), meanings or ())
    return read_lines(lines or raw_lines(text), place, context, meanings)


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


def _only_list(
    found: list[Submission], place: str, context: Context, meanings: Meanings | None
) -> Loaded:
    """The list that a mail or a form's sheet holds, for commands that take one fleet."""
    lists: dict[str, Loaded] = {}
    passed_over: list[InputError] = []
    for each in found:
        try:
            lists[each.place] = load_submission(each, context, meanings)
        except (NoListError, UnreadableKindError) as error:
            passed_over.append(error)
    if not lists:
        raise passed_over[0]
    if len({each.report.seal for each in lists.values()}) > 1:
        raise InputError(
            f"{place}: it holds different lists, in {listed(lists)}. "
            "Save the one that counts as a file of its own."
        )
    loaded = list(lists.values())[-1]
    loaded.is_from_mail = True
    return loaded
