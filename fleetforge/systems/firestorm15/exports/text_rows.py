"""What the text and Markdown exports say, as labelled rows. `typed.own_exports` reads them back."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from fleetforge.files.text import printable
from fleetforge.files.words import counted, fold
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.fleet.model import ROLES, Flight
from fleetforge.systems.firestorm15.fleet.pricing import (
    AnyEntry,
    PricedEntry,
    PricedSquadron,
    find_option,
)
from fleetforge.systems.firestorm15.rules.report import FleetReport

UNNAMED = "Unnamed fleet"
NO_FACTION = "none"
ADMIRAL = "Star Admiral"


class TextRow(NamedTuple):
    label: str
    value: str = ""
    level: int = 0


def title(report: FleetReport) -> str:
    name = report.fleet.name
    return in_quotes(name) if name == UNNAMED else exact(name) if name else UNNAMED


def header_rows(report: FleetReport) -> Iterator[TextRow]:
    if report.fleet.player is not None:
        yield TextRow("Player", exact(report.fleet.player))
    yield TextRow("Faction", _faction(report))
    yield TextRow("Terms", printable(report.terms))
    info = report.catalogue.info
    if not re.fullmatch(r"[\w.-]+( [\w.-]+)*\0[\w.-]+", f"{info.name}\0{info.version}"):
        # The terms alone would not show where this name ends and its version begins.
        yield TextRow("Catalogue", f"{in_quotes(info.name)} version {in_quotes(info.version)}")


def squadron_heading(squadron: PricedSquadron) -> str:
    name = squadron.squadron.name
    named = "" if name is None else f": {in_quotes(name)}"
    return f"Squadron {squadron.number}{named} - {squadron.points} pts"


def squadron_rows(squadron: PricedSquadron, catalogue: FleetCatalogue) -> Iterator[TextRow]:
    for role in ROLES:
        for each in squadron.members(role):
            label = role.title() if each.count > 1 else role.title().removesuffix("s")
            yield TextRow(label, f"{each.count} x {_card(each, catalogue)} - {each.points} pts")
            yield from _kit_rows(each)


def verdict_rows(report: FleetReport) -> Iterator[TextRow]:
    limit = "" if report.is_starter else f" of {report.mfv}"
    yield TextRow("Total", f"{report.points}{limit} pts")
    yield TextRow("Verdict", report.status.upper())
    for finding in report.findings:
        yield TextRow(finding.severity.title(), printable(finding.message), 1)
    yield TextRow("Figures", report.provenance.summary)
    yield TextRow("Seal", report.seal)


def flight_label(flight: Flight) -> str:
    return counted(flight.wings, flight.type.title())


def _faction(report: FleetReport) -> str:
    faction, stated = report.priced.faction, report.fleet.faction
    if faction is None:
        return f"{in_quotes(stated)} (unknown faction)" if stated else NO_FACTION
    others = [each for each in report.catalogue.factions.values() if each is not faction]
    taken = {fold(name) for each in others for name in (each.id, each.name, *each.aliases)}
    return _named(faction.name, faction.id, fold(faction.name) not in {*taken, NO_FACTION})


def _card(entry: AnyEntry, catalogue: FleetCatalogue) -> str:
    if not isinstance(entry, PricedEntry):
        return f"{in_quotes(entry.name)} (unknown card)"
    is_unique = [each.id for each in catalogue.cards_named(entry.name)] == [entry.listing.id]
    return f"{_named(entry.name, entry.listing.id, is_unique)} ({entry.card.type_label})"


def _kit_rows(priced: AnyEntry) -> Iterator[TextRow]:
    if priced.entry.admiral:
        yield TextRow(ADMIRAL if priced.count == 1 else f"{ADMIRAL} on each", level=1)
    for name in priced.entry.options:
        yield TextRow("Option", _option(priced, name), 1)
    for flight in priced.entry.flights:
        yield TextRow("Flight", flight_label(flight), 1)


def _option(priced: AnyEntry, name: str) -> str:
    if isinstance(priced, PricedEntry) and (option := find_option(priced.listing.card, name)):
        return _named(option.name, option.id, priced.card.options_named(option.name) == [option])
    return f"{in_quotes(name)} (unknown option)"


def _named(name: str, its_id: str, is_unique: bool) -> str:
    """A name, with the id beside it where the name alone would not find the same thing."""
    is_enough = is_unique and exact(name) == name and not name.endswith("}")
    return name if is_enough else f"{exact(name)} {{{its_id}}}"


def exact(text: str) -> str:
    """Bare if it reads back so, else in quotes."""
    is_bare = text and text == text.strip() and not text.startswith('"') and _survives(text)
    return text if is_bare else in_quotes(text)


def in_quotes(text: str) -> str:
    """As a JSON string, with escapes only for what could not be shown or read back."""
    quoted = json.dumps(text, ensure_ascii=not _is_composed(text)).replace("\x7f", "\\u007f")
    return "".join(each if _is_shown(each) else json.dumps(each)[1:-1] for each in quoted)


def _survives(text: str) -> bool:
    """Whether it can be shown, and is unchanged when a file is read."""
    return _is_shown(text) and _is_composed(text)


def _is_shown(text: str) -> bool:
    """Odd spaces and the joiners within emoji are. A stroke would be read as striking out."""
    plain = (each for each in text if unicodedata.category(each) not in ("Zs", "Cf"))
    return printable(text) == text and "".join(plain).isprintable() and "\u0336" not in text


def _is_composed(text: str) -> bool:
    """Reading composes accents, with whatever letter stands before them."""
    return unicodedata.is_normalized("NFC", f"n{text}")
