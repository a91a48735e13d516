"""A list with nothing in it, whose gauges show a game's limits."""

from fleetforge.core.catalogue import Catalogue
from fleetforge.core.event import Event
from fleetforge.core.report import Report
from fleetforge.core.system import system_of


def empty_report(catalogue: Catalogue, event: Event | None = None, **terms: str) -> Report:
    """The verdict on a list with nothing in it, under the event's terms or the usual ones."""
    system = system_of(catalogue.info.system)
    usual = {each.key: each.default for each in system.terms(catalogue, event)}
    settled = {"game": event.game, "mfv": event.mfv} if event else {}
    stated = {key: str(value) for key, value in (settled | terms).items() if value}
    return system.check(system.with_terms(None, catalogue, usual | stated), catalogue, event)
