"""The one way from a file to a checked fleet, whatever its form and whichever command asks."""

from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Literal

from fleetforge.catalogue.catalogue import Catalogue, CatalogueRef
from fleetforge.catalogue.library import Library
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.documents import Syntax, parse, validated
from fleetforge.files.text import decode, read_bytes, within_limit
from fleetforge.fleet.model import Fleet, GameType
from fleetforge.formats.session import Session, is_session, parse_session
from fleetforge.legality.event import Event, bound, read_event
from fleetforge.legality.report import Report, check

Form = Literal["toml", "json", "session", "typed"]


@dataclass(slots=True)
class Context:
    """What a command knows before it reads a list: --cards, --event, --game and --mfv."""

    catalogue: Catalogue | None = None
    event: Event | None = None  # Bound to `catalogue`, if there is one.
    game: GameType | None = None  # These two serve typed lists only.
    mfv: int | Literal["starter"] | None = None
    library: Library = field(default_factory=Library)

    @classmethod
    def of(
        cls,
        cards: str | Path | None = None,
        event_file: Path | None = None,
        game: GameType | None = None,
        mfv: int | Literal["starter"] | None = None,
    ) -> "Context":
        library = Library()
        event = read_event(event_file) if event_file else None
        catalogue = library.open(cards) if cards is not None else None
        if event and event.catalogue and catalogue is None:
            try:
                catalogue = library.named_by(event.catalogue, exactly=True)
            except InputError as error:
                raise placed(error, str(event_file)) from None
        if event and catalogue:
            event = bound(event, catalogue, str(event_file))
        return cls(catalogue, event, game, mfv, library)

    def catalogue_for(self, named: CatalogueRef | None) -> Catalogue:
        """--cards or the event's, else the one that the list names, else the user's default."""
        if self.catalogue:
            return self.catalogue
        return self.library.named_by(named) if named else self.library.default()

    def check(self, fleet: Fleet, catalogue: Catalogue | None = None) -> Report:
        catalogue = catalogue or self.catalogue_for(fleet.catalogue)
        event = self.event
        if event and catalogue is not self.catalogue:
            event = bound(event, catalogue, f"the event {event.name}")
        return check(fleet, catalogue, event)


@dataclass(slots=True)
class Loaded:
    report: Report
    form: Form
    session: Session | None = None


def load(path: Path, context: Context) -> Loaded:
    return load_bytes(read_bytes(path), str(path), context)


def load_bytes(data: bytes, place: str, context: Context) -> Loaded:
    """`place` names the file in errors, and its ending hints at the form."""
    text = decode(within_limit(data, place, limits.FLEET_BYTES), place)
    syntax: Syntax = "json" if PurePath(place).suffix.lower() == ".json" else "toml"
    return _load_document(text, syntax, place, context)


def _load_document(text: str, syntax: Syntax, place: str, context: Context) -> Loaded:
    data = parse(text, syntax, place)
    session = parse_session(data, place) if is_session(data) else None
    fleet = session.fleet if session else validated(Fleet, data, place)
    try:
        if session is None:
            return Loaded(context.check(fleet), syntax)
        return Loaded(_check_session(session, context), "session", session)
    except InputError as error:
        raise placed(error, place) from None


def _check_session(session: Session, context: Context) -> Report:
    """Under --cards or an event, a session's own cards count for nothing."""
    if context.catalogue or context.event:
        return context.check(session.fleet)
    return session.rechecked()


def placed(error: InputError, place: str) -> InputError:
    return InputError(*(f"{place}: {problem}" for problem in error.problems))
