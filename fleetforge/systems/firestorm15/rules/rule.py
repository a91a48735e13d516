"""What a rule looks at, what it reports, and the register of rules."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from fleetforge.core.findings import Finding, ListPath, Severity
from fleetforge.core.stored_list import STARTER
from fleetforge.systems.firestorm15.fleet.model import GameType
from fleetforge.systems.firestorm15.fleet.pricing import PricedFleet, PricedSquadron
from fleetforge.systems.firestorm15.rules.limits import Cap, Minimum

if TYPE_CHECKING:
    from fleetforge.systems.firestorm15.event import FleetEvent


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
