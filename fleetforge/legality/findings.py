"""What a rule looks at, what it reports, and the register of rules."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from fleetforge.fleet.model import STARTER, GameType
from fleetforge.fleet.pricing import PricedFleet, PricedSquadron
from fleetforge.legality.event import Event
from fleetforge.legality.limits import Cap, Minimum


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True, slots=True)
class Finding:
    rule: str
    severity: Severity
    squadron: int | None  # Counted from 1.
    message: str
    waived: str | None = None  # The organiser's reason for letting an error pass.

    @property
    def is_error(self) -> bool:
        return self.severity is Severity.ERROR


@dataclass(slots=True)
class Case:
    """A priced fleet under the terms that it is judged by: its own, or an event's."""

    priced: PricedFleet
    game: GameType
    mfv: int | str
    event: Event | None
    caps: tuple[Cap, ...]
    minimums: tuple[Minimum, ...]

    @property
    def is_starter(self) -> bool:
        return self.mfv == STARTER


class Problem(NamedTuple):
    squadron: PricedSquadron | None
    message: str


Judge = Callable[[Case], Iterator[Problem]]


class Rule(NamedTuple):
    id: str
    severity: Severity
    judge: Judge

    def finding(self, problem: Problem) -> Finding:
        squadron, message = problem
        if squadron is None:
            return Finding(self.id, self.severity, None, message)
        where = f"Squadron {squadron.number} ({squadron.label})"
        return Finding(self.id, self.severity, squadron.number, f"{where}: {message}")

    def findings(self, case: Case) -> Iterator[Finding]:
        return map(self.finding, self.judge(case))


def rule(rule_id: str, severity: Severity = Severity.ERROR) -> Callable[[Judge], Rule]:
    return lambda judge: Rule(rule_id, severity, judge)
