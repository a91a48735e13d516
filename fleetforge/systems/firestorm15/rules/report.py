"""The one validator. The builder, `check`, the adviser and the start of a game all call it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from fleetforge.core.figures import Provenance
from fleetforge.core.findings import Finding
from fleetforge.core.report import FactionRef, Report, errors_first
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.fleet.model import Fleet, GameType
from fleetforge.systems.firestorm15.fleet.pricing import price, stamped
from fleetforge.systems.firestorm15.fleet.seal import seal
from fleetforge.systems.firestorm15.ids import only_for_this_game
from fleetforge.systems.firestorm15.rules import events, fleets, models, squadrons
from fleetforge.systems.firestorm15.rules.limits import caps_of, minimums_of
from fleetforge.systems.firestorm15.rules.provenance import provenance_of
from fleetforge.systems.firestorm15.rules.rule import RuleContext

if TYPE_CHECKING:
    from fleetforge.core.outline import Gauge, OutlineRow
    from fleetforge.systems.firestorm15.event import FleetEvent

RULES = (*fleets.RULES, *events.RULES, *squadrons.RULES, *models.RULES)


@dataclass(slots=True)
class FleetReport(RuleContext, Report):
    """A verdict, with everything that it rests on."""

    game: GameType
    mfv: int | str
    event: FleetEvent | None
    findings: tuple[Finding, ...] = ()

    @property
    def fleet(self) -> Fleet:
        return self.priced.fleet

    @property
    def catalogue(self) -> FleetCatalogue:
        return self.priced.catalogue

    @property
    def points(self) -> int:
        return self.priced.points

    @property
    def stamped(self) -> Fleet:
        return stamped(self.priced)

    @property
    def faction(self) -> FactionRef | None:
        core = self.core_fleet
        return FactionRef(core.id, core.name) if core else None

    @property
    def outline(self) -> list[OutlineRow]:
        from fleetforge.systems.firestorm15.rules.outline import squadron_row

        return [squadron_row(each) for each in self.priced.squadrons]

    @property
    def gauges(self) -> list[Gauge]:
        from fleetforge.systems.firestorm15.rules.outline import gauges_of

        return gauges_of(self)

    def with_findings(self, findings: Iterable[Finding]) -> Self:
        return replace(self, findings=errors_first(findings))

    def with_player(self, player: str | None) -> Self:
        return replace(self, priced=replace(self.priced, fleet=self.fleet.but(player=player)))

    @property
    def seal(self) -> str:
        return seal(self.priced)

    @property
    def provenance(self) -> Provenance:
        return provenance_of(self)

    @property
    def core_fleet(self) -> Faction | None:
        """The stated faction; in an Open game, the one with most points, first on a tie (L12)."""
        if self.game != "open" or not self.priced.known:
            return self.priced.faction
        spent: dict[str, int] = {}
        for each in self.priced.known:
            spent[each.listing.faction.id] = spent.get(each.listing.faction.id, 0) + each.points
        return self.catalogue.factions[max(spent, key=spent.__getitem__)]

    @property
    def terms(self) -> str:
        mfv = "starter MFV" if self.is_starter else f"MFV {self.mfv}"
        event = f"event {self.event.name}" if self.event else "no event"
        return f"{self.game.title()}, {mfv}, {event}, catalogue {self.catalogue.label}"


def check(fleet: Fleet, catalogue: FleetCatalogue, event: FleetEvent | None = None) -> FleetReport:
    """Judge a fleet by every rule. An event must first be resolved against the catalogue."""
    priced = price(fleet, catalogue)
    game, mfv = (event.game, event.mfv) if event else (fleet.game, fleet.mfv)
    caps, minimums = caps_of(priced, game, mfv, event), minimums_of(priced, game)
    report = FleetReport(priced, game, mfv, event, tuple(caps), tuple(minimums))
    found = {each.finding(problem): None for each in RULES for problem in each.judge(report)}
    report.findings = errors_first(found)
    return report


def as_fleet_report(report: Report, what: str) -> FleetReport:
    """The same report, for something that only this game has: `what` is `Play`, say."""
    if not isinstance(report, FleetReport):
        raise only_for_this_game(what, report.system)
    return report
