"""The session export: all that a game needs, in one JSON file that needs no catalogue."""

import json
from functools import cache
from typing import Annotated, Any, Literal

from fleetforge.core.catalogue import CatalogueInfo
from fleetforge.core.report import Report
from fleetforge.core.stored_list import list_data
from fleetforge.core.system import Judging, Loaded
from fleetforge.core.verdict import verdict_data
from fleetforge.core.verdict_records import Verdict
from fleetforge.core.waivers import Waiver, apply_waivers, waivers_of
from fleetforge.errors import InputError, placed
from fleetforge.files import places
from fleetforge.files.documents import validated
from fleetforge.files.record import ANY_CASE, Versioned
from fleetforge.files.text import read_text
from fleetforge.files.writing import to_data, to_json
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.event import FleetEvent
from fleetforge.systems.firestorm15.exports import session_audit
from fleetforge.systems.firestorm15.fleet.model import Fleet
from fleetforge.systems.firestorm15.fleet.pricing import stamped
from fleetforge.systems.firestorm15.ids import FIRESTORM_15, Firestorm15Id
from fleetforge.systems.firestorm15.rules.report import FleetReport, check


class Session(Versioned):
    system: Firestorm15Id = FIRESTORM_15
    kind: Annotated[Literal["session"], ANY_CASE]
    fleet: Fleet
    catalogue: CatalogueInfo
    fingerprint: str  # Of the whole catalogue, of which `factions` is the part in use.
    factions: tuple[Faction, ...]
    event: FleetEvent | None = None
    waivers: tuple[Waiver, ...] = ()
    verdict: Verdict

    @property
    def cards(self) -> FleetCatalogue:
        return FleetCatalogue(self.catalogue, self.factions)

    def with_every_card(self, report: Report, context: Judging) -> Report:
        whole = None if report.catalogue.folder else self._installed(context)
        return self.rechecked(whole) if whole and whole.fingerprint == self.fingerprint else report

    def audited(self, report: Report, context: Judging) -> Report:
        if not (context.catalogue or context.event):
            if (installed := self._installed(context)) is None:
                return session_audit.unverified(report, self.cards)
            report = self.rechecked(installed)
        is_edited = self.rechecked().seal != self.verdict.seal
        return session_audit.compared(report, self.cards, self.verdict.seal if is_edited else None)

    def _installed(self, context: Judging) -> FleetCatalogue | None:
        found = context.installed_exactly(self.cards.ref)
        return found if isinstance(found, FleetCatalogue) else None

    def rechecked(self, cards: FleetCatalogue | None = None) -> FleetReport:
        """The verdict worked out afresh from the session's cards; the stored one is not read."""
        return apply_waivers(check(self.fleet, cards or self.cards, self.event), self.waivers)


def _lower(data: Any) -> Any:
    if isinstance(data, dict):
        return {key.lower(): _lower(each) for key, each in data.items()}
    if isinstance(data, list):
        return [_lower(each) for each in data]
    return data.lower() if isinstance(data, str) else data


def session_data(report: FleetReport) -> dict[str, Any]:
    data = {
        "format": Session.FORMAT,
        "system": FIRESTORM_15,
        "kind": "session",
        "fleet": list_data(stamped(report.priced)),
        "catalogue": to_data(report.catalogue.info),
        "fingerprint": report.catalogue.fingerprint,
        "factions": [to_data(each) for each in _factions_in_use(report)],
        # A session goes to the opponent, who has no need of the list of players.
        "event": to_data(report.event.for_a_game()) if report.event else None,
        "waivers": [to_data(each) for each in waivers_of(report)],
        "verdict": verdict_data(report),
    }
    plain: dict[str, Any] = json.loads(to_json(data))
    return plain


def session_json(report: FleetReport) -> str:
    return to_json(session_data(report))


def _factions_in_use(report: FleetReport) -> list[Faction]:
    used = {each.listing.id for each in report.priced.known}
    trimmed = [
        faction.but(cards={key: card for key, card in faction.cards.items() if key in used})
        for faction in report.catalogue.factions.values()
    ]
    stated = report.priced.faction.id if report.priced.faction else None
    return [each for each in trimmed if each.cards or each.id == stated]


def parse_session(data: dict[str, Any], place: str) -> Session:
    return validated(Session, data, place)


def read_session(data: dict[str, Any], place: str, context: Judging) -> Loaded:
    """Reads and checks a session. Under --cards or an event, its own cards count for nothing."""
    session = parse_session(data, place)
    try:
        is_overruled = context.catalogue or context.event
        report = context.check(session.fleet) if is_overruled else session.rechecked()
    except InputError as error:
        raise placed(error, place) from None
    return Loaded(report, "session", session)


def check_against_schema(data: dict[str, Any], place: str) -> None:
    """The published schema is the gate through which a session enters a game, in any case."""
    from jsonschema.exceptions import best_match

    if error := best_match(_validator().iter_errors(_lower(data))):
        where = ".".join(map(str, error.absolute_path)) or "the file"
        raise InputError(f"{place}: not a valid session: {where}: {error.message[:200]}")


@cache
def _validator() -> Any:
    from jsonschema import Draft202012Validator

    schema = read_text(places.bundled("schemas") / "session.schema.json")
    return Draft202012Validator(json.loads(schema))
