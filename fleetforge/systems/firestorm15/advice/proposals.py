"""What the adviser hands back: fleets that the validator has passed, and remarks on them."""

from fleetforge.core import advice
from fleetforge.systems.firestorm15.fleet.model import Fleet
from fleetforge.systems.firestorm15.fleet.pricing import (
    price,
    stamped,
)
from fleetforge.systems.firestorm15.rules.report import FleetReport, check

Proposal = advice.Proposal[FleetReport]
Advice = advice.Advice[FleetReport]


def judged(fleet: Fleet, like: FleetReport) -> FleetReport:
    """A changed list under the same terms, stating its new total and the catalogue used."""
    return check(stamped(price(fleet, like.catalogue)), like.catalogue, like.event)
