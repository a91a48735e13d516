"""What a rule looks at, what it reports, and the register of rules."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from fleetforge.systems.firestorm15.event import FleetEvent
from fleetforge.systems.firestorm15.fleet.model import STARTER, GameType
from fleetforge.systems.firestorm15.fleet.pricing import PricedFleet, PricedSquadron
from fleetforge.systems.firestorm15.rules.limits import Cap, Minimum

ListPath = tuple[int | str, ...]
"""The way to one row of a list's outline. It is empty for the list as a whole."""

Facts = Mapping[str, int | float | str]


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
    # Code goes by these two, never by the message. They stay out of `==`, as in release 1.0.0.
    path: ListPath = field(default=(), compare=False)
    facts: Facts = field(default_factory=dict, compare=False)

    @property
    def key(self) -> tuple[object, ...]:
        """What tells this finding from any other, however it is worded."""
        return self.rule, self.path, *sorted(self.facts.items())

    @property
    def is_error(self) -> bool:
        return self.severity is Severity.ERROR


@dataclass(slots=True)
class RuleContext:
    """A priced fleet under the terms that it is judged by: its own, or an event's."""

    priced: PricedFleet
    game: GameType
    mfv: int | str
    event: FleetEvent | None
    caps: tuple[Cap, ...]
    minimums: tuple[Minimum, ...]

    @property
    def is_starter(self) -> bool:
        return self.mfv == STARTER


class Problem:
    """One breach of a rule: where it is, its words, and the names and numbers behind them."""

    __slots__ = ("facts", "message", "path", "squadron")

    def __init__(self, squadron: PricedSquadron | None, message: str, /, **facts: int | str):
        self.squadron, self.message, self.facts = squadron, message, facts
        self.path: ListPath = (squadron.index,) if squadron else ()


Judge = Callable[[RuleContext], Iterator[Problem]]


class Rule(NamedTuple):
    id: str
    severity: Severity
    judge: Judge

    def finding(self, problem: Problem) -> Finding:
        number, message = None, problem.message
        if squadron := problem.squadron:
            number = squadron.number
            message = f"Squadron {number} ({squadron.label}): {message}"
        return Finding(self.id, self.severity, number, message, None, problem.path, problem.facts)

    def findings(self, context: RuleContext) -> Iterator[Finding]:
        return map(self.finding, self.judge(context))


def rule(rule_id: str, severity: Severity = Severity.ERROR) -> Callable[[Judge], Rule]:
    return lambda judge: Rule(rule_id, severity, judge)
