"""The seam between games. Shared code reaches a game through this protocol and no other way.

What only some games can do is a capability: a small `runtime_checkable` protocol beside the code
that uses it, which asks `isinstance(system, ThatCapability)`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, TypeVar, cast

from fleetforge.core.catalogue import Catalogue, CatalogueInfo, CatalogueRef
from fleetforge.core.doubts import Typed
from fleetforge.core.findings import ListPath
from fleetforge.core.registry import REGISTRY, import_system
from fleetforge.core.report import Report
from fleetforge.core.stored_list import StoredList
from fleetforge.errors import InputError
from fleetforge.files.words import listed

if TYPE_CHECKING:
    from fleetforge.core.document import Document, TextReading
    from fleetforge.core.event import Event
    from fleetforge.core.menus import Edit, Edited, Menu, Refusal, Term
    from fleetforge.core.outline import CardSheet

L = TypeVar("L", bound=StoredList)
C = TypeVar("C", bound=Catalogue)
E = TypeVar("E", bound="Event")
R = TypeVar("R", bound=Report)

Form = Literal["toml", "json", "session", "typed", "roster", "code"]


class Words(NamedTuple):
    """A game's nouns, for screens and pages."""

    game: str  # `Firestorm Armada 1.5`.
    unit: str = "squadron"  # What a top row of the outline is.
    model: str = "ship"
    limit: str = "points limit"
    unchecked: tuple[str, ...] = ()  # What its rules leave open, in sentences.


class Export(NamedTuple):
    name: str  # What `export --to` takes.
    label: str
    suffix: str
    render: Callable[[Any], str | bytes]  # Of a report of its own game.


class Judging(Protocol):
    """What a game's reader may ask of the command that it reads for. `Context` is one."""

    @property
    def catalogue(self) -> Catalogue | None: ...
    @property
    def event(self) -> Event | None: ...
    @property
    def game(self) -> str | None: ...
    @property
    def mfv(self) -> int | Literal["starter"] | None: ...
    def catalogue_for(self, named: CatalogueRef | None, system: str | None = None) -> Catalogue: ...
    def installed_exactly(self, named: CatalogueRef) -> Catalogue | None: ...
    def check(self, fleet: StoredList, catalogue: Catalogue | None = None) -> Report: ...


class Carried(Protocol):
    """A file that carries cards of its own beside its list, as a session does."""

    def audited(self, report: Report, context: Judging) -> Report:
        """The verdict by cards that the organiser has, with what the file alters in them."""

    def with_every_card(self, report: Report, context: Judging) -> Report:
        """The verdict by the whole catalogue that it came from, if that is installed."""


@dataclass(slots=True)
class Loaded:
    """A checked list, with how it was read."""

    report: Report
    form: Form
    session: Carried | None = None
    typed: Typed | None = None
    sender: str | None = None
    is_from_mail: bool = False

    @property
    def player(self) -> str | None:
        return self.report.fleet.player or self.sender

    @property
    def can_be_saved_over(self) -> bool:
        """Whether it is a plain list file. Any other source holds more, which a save would lose."""
        return self.form in ("toml", "json") and not self.is_from_mail


class System(Protocol[L, C, E, R]):
    """One game: its stored list, catalogue, event and report, and what can be done with them."""

    id: str
    list_type: type[L]

    @property
    def event_type(self) -> type[E]: ...

    def open_catalogue(
        self, info: CatalogueInfo, texts: Mapping[str, str], place: str, folder: Path | None
    ) -> C:
        """A catalogue from its files. A text is read from disk only when it is looked up."""

    def resolve_event(self, event: E, catalogue: C, place: str) -> E:
        """The event with ids for names. One that could not do what it says is refused."""

    def check(self, fleet: L, catalogue: C, event: E | None) -> R:
        """Judges a list by every rule. The event has been resolved against the catalogue."""

    def words(self, catalogue: C) -> Words: ...

    def terms(self, catalogue: C, event: E | None) -> Sequence[Term]:
        """What a form asks of a list, without what the event has settled."""

    def with_terms(self, fleet: L | None, catalogue: C, terms: Mapping[str, str]) -> L:
        """The list, or an empty one, under terms as a form gives them. Raises InputError."""

    def menus(self, report: R, at: ListPath) -> Iterable[Menu]:
        """What can be chosen at one row of the outline, or with `()` in the list as a whole."""

    def apply(self, report: R, edit: Edit) -> Edited[L]:
        """The list after an edit, legal or not. Raises InputError if the edit cannot be made."""

    def refusal(self, report: R, edit: Edit) -> Refusal | None:
        """The rule that an edit would break, or break further. Fronts ask for the rows in view."""

    def card(self, catalogue: C, card_id: str) -> CardSheet:
        """A card of the catalogue's index, as printed."""

    def fitted_card(self, report: R, at: ListPath) -> CardSheet | None:
        """The card of one row of the outline, with its options applied."""

    def read_data(self, data: dict[str, Any], form: Form, place: str, context: Judging) -> Loaded:
        """Reads and checks a TOML or JSON file of this game."""

    def read_text(self, document: Document, context: Judging) -> TextReading:
        """Reads a typed list, and says what it used of each line, for the audit to check."""

    def exports(self, catalogue: C) -> Sequence[Export]:
        """The formats of this game's own, which join or replace those that every game has."""


AnySystem = System[StoredList, Catalogue, "Event", Report]
"""A game as shared code sees it. `Context` sees to it that each gets only its own objects."""


def system_of(system_id: str) -> AnySystem:
    return cast(AnySystem, import_system(system_id))


def capability(system_id: str, kind: type, what: str) -> Any:
    """The game as one that has a capability; else InputError. `what` is `Filling a list`, say."""
    system = system_of(system_id)
    if isinstance(system, kind):
        return system
    able = [game.name for key, game in REGISTRY.items() if isinstance(system_of(key), kind)]
    raise InputError(
        f"{what} is only for {listed(able)}, and these cards are of {REGISTRY[system_id].name}."
    )


def game_name(catalogue: Catalogue) -> str:
    """One system may serve many games, and only the catalogue says which this is."""
    return system_of(catalogue.info.system).words(catalogue).game
