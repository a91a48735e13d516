"""The one way from a file to a checked fleet, whatever its form and whichever command asks."""

import re
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from fleetforge.core.library import Library
from fleetforge.errors import InputError
from fleetforge.files import limits, wrong_kind
from fleetforge.files.archives import is_zip
from fleetforge.files.documents import Syntax, parse, validated
from fleetforge.files.text import decode, read_bytes, within_limit
from fleetforge.files.words import listed
from fleetforge.reading.containers.kinds import Kind, kind_of, syntax_of, unfenced
from fleetforge.reading.doubts import (
    DoubtfulLinesError,
    Meanings,
    NoListError,
    Typed,
    UnreadableKindError,
)
from fleetforge.systems.firestorm15.catalogue.catalogue import CatalogueRef, FleetCatalogue
from fleetforge.systems.firestorm15.event import FleetEvent, read_event, resolve_event
from fleetforge.systems.firestorm15.exports.session import Session, is_session, parse_session
from fleetforge.systems.firestorm15.fleet.model import Fleet, GameType
from fleetforge.systems.firestorm15.rules.report import FleetReport, check

Form = Literal["toml", "json", "session", "typed"]

TERMS_SERVE = "--game and --mfv serve typed lists, and give way to an event."

_WEB_PAGE = re.compile(r"\s*<(?:!doctype html|html)", re.I)
_SESSION_MARK = re.compile(r'"kind"\s*:\s*"session"', re.I)


@dataclass(slots=True)
class Context:
    """What a command knows before it reads a list: --cards, --event, --game and --mfv."""

    catalogue: FleetCatalogue | None = None
    event: FleetEvent | None = None  # Bound to `catalogue`, if there is one.
    game: GameType | None = None  # These two serve typed lists only.
    mfv: int | Literal["starter"] | None = None
    library: Library = field(default_factory=Library)

    @classmethod
    def of(
        cls,
        cards: FleetCatalogue | str | Path | None = None,
        event_file: Path | None = None,
        game: GameType | None = None,
        mfv: int | Literal["starter"] | None = None,
    ) -> "Context":
        library = Library()
        event = read_event(event_file) if event_file else None
        catalogue = library.open(cards) if isinstance(cards, str | Path) else cards
        if event and event.catalogue and catalogue is None:
            try:
                catalogue = library.named_by(event.catalogue, exactly=True)
            except InputError as error:
                raise placed(error, str(event_file)) from None
        if event and catalogue:
            event = resolve_event(event, catalogue, str(event_file))
        return cls(catalogue, event, game, mfv, library)

    def catalogue_for(self, named: CatalogueRef | None) -> FleetCatalogue:
        """--cards or the event's, else the one that the list names, else the user's default."""
        if self.catalogue:
            return self.catalogue
        return self.library.named_by(named) if named else self.library.default()

    def check(self, fleet: Fleet, catalogue: FleetCatalogue | None = None) -> FleetReport:
        catalogue = catalogue or self.catalogue_for(fleet.catalogue)
        event = self.event
        if event and catalogue is not self.catalogue:
            event = resolve_event(event, catalogue, f"the event {event.name}")
        return check(fleet, catalogue, event)

    def is_unheeded_by(self, game: str, mfv: int | str) -> bool:
        """Whether a verdict's terms are not those that --game and --mfv asked for."""
        return self.game not in (None, game) or self.mfv not in (None, mfv)


@dataclass(slots=True)
class Loaded:
    report: FleetReport
    form: Form
    session: Session | None = None
    typed: Typed | None = None
    sender: str | None = None
    is_from_mail: bool = False

    @property
    def player(self) -> str | None:
        return self.report.fleet.player or self.sender

    @property
    def can_be_saved_over(self) -> bool:
        """Any other source holds more than its fleet, which a save would destroy."""
        return self.form in ("toml", "json") and not self.is_from_mail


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
        return _load_document(text, syntax, place, context)
    from fleetforge.reading.containers.webpages import page_text
    from fleetforge.systems.firestorm15.typed.reader import read_typed

    text = page_text(text) if _WEB_PAGE.match(text) else text
    report, typed = read_typed(text, place, context, meanings or {})
    return Loaded(report, "typed", typed=typed)


def _load_document(text: str, syntax: Syntax, place: str, context: Context) -> Loaded:
    data = parse(text, syntax, place)
    session = parse_session(data, place) if is_session(data) else None
    with wrong_kind.expecting(wrong_kind.LIST, data, place):
        fleet = session.fleet if session else validated(Fleet, data, place)
    try:
        if session is None:
            return Loaded(context.check(fleet), syntax)
        return Loaded(_check_session(session, context), "session", session)
    except InputError as error:
        raise placed(error, place) from None


def _check_session(session: Session, context: Context) -> FleetReport:
    """Under --cards or an event, a session's own cards count for nothing."""
    if context.catalogue or context.event:
        return context.check(session.fleet)
    return session.rechecked()


def with_every_card(loaded: Loaded, context: Context) -> Loaded:
    """For choosing among ships: a session holds only the cards in use."""
    session = loaded.session
    if session is None or loaded.report.catalogue.folder:
        return loaded
    whole = session.source_in(context.library)
    return replace(loaded, report=session.rechecked(whole)) if whole else loaded


def placed(error: InputError, place: str) -> InputError:
    return InputError(*(f"{place}: {problem}" for problem in error.problems))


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
        is_counted = any(each.counts_ships for each in error.doubts)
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
