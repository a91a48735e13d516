"""Two lists, as session exports or fleets, into the forces and settings of a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fleetforge.core.catalogue import CatalogueRef, fingerprint_data
from fleetforge.core.context import Context
from fleetforge.core.library import Library
from fleetforge.core.system import Loaded
from fleetforge.core.tracking.protocol import why_not_played
from fleetforge.core.tracking.store import MOST_MODELS
from fleetforge.core.verdict import verdict_data
from fleetforge.errors import InputError
from fleetforge.files.documents import parse
from fleetforge.files.text import decode, read_input
from fleetforge.files.words import listed
from fleetforge.reading.loading import load_bytes
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.engine.forces import Force, force_of
from fleetforge.systems.firestorm15.event import PlaySettings
from fleetforge.systems.firestorm15.exports.session import Session, check_against_schema
from fleetforge.systems.firestorm15.rules.report import FleetReport, as_fleet_report

PLAY = "Playing, on screen or in a simulation,"
_VOUCHED_FOR = {"seal": "ships or cards", "mfv": "MFV", "game": "game type", "event": "event"}


class IllegalFleet(InputError):
    """A list that was read, but may not play unless the players allow it."""


@dataclass(frozen=True, slots=True)
class Entrant:
    """A list admitted to a game."""

    force: Force
    report: FleetReport


def load_entrant(path: Path, context: Context, allow_illegal: bool = False) -> Entrant:
    data, place = read_input(path), str(path)
    return entrant_of(load_bytes(data, place, context), data, place, context, allow_illegal)


def entrant_of(
    loaded: Loaded, data: bytes, place: str, context: Context, allow_illegal: bool
) -> Entrant:
    """A session must pass the published schema, and is judged afresh under its event."""
    if loaded.session is not None:
        text = decode(data, place)
        if not text.lstrip().startswith("{"):
            raise InputError(f"{place}: a session enters a game only as its own JSON file.")
        check_against_schema(parse(text, "json", place), place)
    entrant = admit(as_fleet_report(loaded.report, PLAY), place, allow_illegal)
    if isinstance(loaded.session, Session) and not allow_illegal:
        _refuse_if_altered(loaded.session, context.library, place)
    return entrant


def _refuse_if_altered(session: Session, library: Library, place: str) -> None:
    """An edit can leave a list legal, yet not the one that its verdict was given on."""
    then, now = session.verdict, verdict_data(session.rechecked())
    altered = [word for key, word in _VOUCHED_FOR.items() if getattr(then, key) != now[key]]
    if not altered and _belies_its_catalogue(session, library):
        altered = [f"figures from {session.cards.label}"]
    if altered:
        raise IllegalFleet(
            f"{place}: its {listed(altered)} changed after it was exported. "
            "Export it again; --allow-illegal plays it anyway."
        )


def _belies_its_catalogue(session: Session, library: Library) -> bool:
    """This can be told only where the very catalogue that it came from is installed."""
    info = session.catalogue
    named = CatalogueRef(name=info.name, version=info.version)
    try:
        source = library.named_by(named, exactly=True)
    except InputError:
        return False
    if not isinstance(source, FleetCatalogue) or source.fingerprint != session.fingerprint:
        return False
    for theirs in session.factions:
        if (ours := source.factions.get(theirs.id)) is None:
            return True
        used = {key: card for key, card in ours.cards.items() if key in theirs.cards}
        if fingerprint_data(ours.but(cards=used)) != fingerprint_data(theirs):
            return True
    return False


def load_entrants(
    paths: Sequence[Path], context: Context | None = None, allow_illegal: bool = False
) -> list[Entrant]:
    """Every file's problems are reported together."""
    context = context or Context.of()
    entrants, errors = [], []
    for path in paths:
        try:
            entrants.append(load_entrant(path, context, allow_illegal))
        except InputError as error:
            errors.append(error)
    if errors:
        kind = IllegalFleet if all(isinstance(e, IllegalFleet) for e in errors) else InputError
        raise kind(*dict.fromkeys(problem for error in errors for problem in error.problems))
    return entrants


def admit(report: FleetReport, place: str, allow_illegal: bool = False) -> Entrant:
    """For a list that is already checked, as in the builder."""
    if not (report.legal or allow_illegal):
        raise IllegalFleet(*why_not_played(report, place))
    models = sum(each.count for each in report.priced.known)
    if not models:
        raise InputError(f"{place}: the list has no ships to play with.")
    if models > MOST_MODELS:
        raise InputError(f"{place}: {models:,} models; a game takes {MOST_MODELS} a side at most.")
    return Entrant(force_of(report), report)


def event_play(entrants: Sequence[Entrant]) -> PlaySettings:
    """How the lists' events say that games are played. Two that disagree are refused."""
    agreed: dict[str, object] = {}
    for event in (each.report.event for each in entrants):
        stated = event.play.model_dump(exclude_none=True) if event and event.play else {}
        for key, value in stated.items():
            if key == "notes" or key not in PlaySettings.model_fields:
                continue
            if agreed.setdefault(key, value) != value:
                raise InputError(
                    f"The lists' events disagree on play.{key}: {agreed[key]} or {value}. "
                    "Name the one to use with --event."
                )
    return PlaySettings().but(**agreed)
