"""What a change of figures does to a fleet."""

from typing import NamedTuple

from fleetforge.core.findings import Finding
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.rules.report import FleetReport, check


class Effect(NamedTuple):
    before: FleetReport
    after: FleetReport

    @property
    def new_errors(self) -> list[Finding]:
        return [each for each in self.after.errors if each not in self.before.errors]

    @property
    def becomes_illegal(self) -> bool:
        return self.before.legal and not self.after.legal

    @property
    def matters(self) -> bool:
        before, after = self
        return (before.points, before.errors) != (after.points, after.errors)

    @property
    def summary(self) -> str:
        """`790 -> 815 points, becomes illegal`."""
        before, after = self
        same_cost = before.points == after.points
        cost = f"still {after.points}" if same_cost else f"{before.points} -> {after.points}"
        verb = "still" if before.legal == after.legal else "becomes"
        return f"{cost} points, {verb} {after.status}"


def effect_on(before: FleetReport, new: FleetCatalogue) -> Effect:
    return Effect(before, check(before.fleet, new, before.event))
