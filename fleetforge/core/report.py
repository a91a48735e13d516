"""A verdict on one list of any game, with everything that it rests on."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from fleetforge.core.catalogue import Catalogue, Points
from fleetforge.core.figures import Provenance
from fleetforge.core.findings import Finding
from fleetforge.core.stored_list import StoredList

if TYPE_CHECKING:
    from fleetforge.core.event import Event
    from fleetforge.core.outline import Gauge, OutlineRow


class FactionRef(NamedTuple):
    id: str
    name: str


class Report(ABC):
    """A batch makes thousands, so the outline and the gauges are worked out when asked for."""

    __slots__ = ()

    game: str | None
    mfv: int | str | None
    event: Event | None
    findings: tuple[Finding, ...]  # Errors first.

    @property
    @abstractmethod
    def fleet(self) -> StoredList:
        """The list as it was given."""

    @property
    @abstractmethod
    def stamped(self) -> StoredList:
        """The list as it is saved: with ids, its catalogue and its total."""

    @property
    @abstractmethod
    def catalogue(self) -> Catalogue: ...

    @property
    @abstractmethod
    def points(self) -> Points: ...

    @property
    @abstractmethod
    def seal(self) -> str:
        """A short code for what the list holds, whatever its order, names and form."""

    @property
    @abstractmethod
    def provenance(self) -> Provenance: ...

    @property
    @abstractmethod
    def faction(self) -> FactionRef | None:
        """The faction that the list counts as."""

    @property
    @abstractmethod
    def terms(self) -> str:
        """What every verdict names: `Tournament, MFV 800, event Winter Open, catalogue house 1`."""

    @property
    @abstractmethod
    def outline(self) -> Sequence[OutlineRow]: ...

    @property
    @abstractmethod
    def gauges(self) -> Sequence[Gauge]: ...

    @abstractmethod
    def with_findings(self, findings: Iterable[Finding]) -> Self:
        """The same report with other findings, errors first."""

    @abstractmethod
    def with_player(self, player: str | None) -> Self:
        """The same report, of the same list under another player's name."""

    @property
    def system(self) -> str:
        return self.catalogue.info.system

    @property
    def has_points(self) -> bool:
        """False in a game that is played without points, where a total would mean nothing."""
        return True

    @property
    def errors(self) -> list[Finding]:
        return [each for each in self.findings if each.is_error]

    @property
    def warnings(self) -> list[Finding]:
        return [each for each in self.findings if not each.is_error]

    @property
    def legal(self) -> bool:
        return not any(each.is_error for each in self.findings)

    @property
    def status(self) -> Literal["legal", "illegal"]:
        return "legal" if self.legal else "illegal"


def errors_first(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda each: not each.is_error))
