"""The one validator. The builder, `check`, the adviser and the start of a game all call it."""

from dataclasses import dataclass
from typing import Literal

from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.event import FleetEvent
from fleetforge.systems.firestorm15.fleet.model import Fleet
from fleetforge.systems.firestorm15.fleet.pricing import price
from fleetforge.systems.firestorm15.fleet.seal import seal
from fleetforge.systems.firestorm15.rules import events, fleets, models, squadrons
from fleetforge.systems.firestorm15.rules.limits import caps_of, minimums_of
from fleetforge.systems.firestorm15.rules.provenance import Provenance, provenance_of
from fleetforge.systems.firestorm15.rules.rule import Finding, RuleContext

RULES = (*fleets.RULES, *events.RULES, *squadrons.RULES, *models.RULES)


@dataclass(slots=True)
class FleetReport(RuleContext):
    """A verdict, with everything that it rests on."""

    findings: tuple[Finding, ...] = ()  # Errors first.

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
        """What every verdict names: `Tournament, MFV 800, event Winter Open, catalogue house 1`."""
        mfv = "starter MFV" if self.is_starter else f"MFV {self.mfv}"
        event = f"event {self.event.name}" if self.event else "no event"
        return f"{self.game.title()}, {mfv}, {event}, catalogue {self.catalogue.label}"


def check(fleet: Fleet, catalogue: FleetCatalogue, event: FleetEvent | None = None) -> FleetReport:
    """Judge a fleet by every rule. An event must first be `bound` to the catalogue."""
    priced = price(fleet, catalogue)
    game, mfv = (event.game, event.mfv) if event else (fleet.game, fleet.mfv)
    caps, minimums = caps_of(priced, game, mfv, event), minimums_of(priced, game)
    report = FleetReport(priced, game, mfv, event, tuple(caps), tuple(minimums))
    found = dict.fromkeys(finding for each in RULES for finding in each.findings(report))
    report.findings = tuple(sorted(found, key=lambda each: not each.is_error))
    return report
