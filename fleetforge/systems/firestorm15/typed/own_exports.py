"""The lines of our own text and Markdown exports, which are read exactly and never cleaned.

A line that somebody has since changed out of shape is left to the free grammar.
"""

import json
import re

from fleetforge.core.catalogue import CatalogueRef
from fleetforge.core.stored_list import STARTER, valid_mfv
from fleetforge.files.markdown import unescaped
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.exports import text_rows
from fleetforge.systems.firestorm15.fleet.model import MAX_COUNT, Flight, GameType, Role
from fleetforge.systems.firestorm15.typed.header import Header
from fleetforge.systems.firestorm15.typed.lines import Line
from fleetforge.systems.firestorm15.typed.statements import Ship, Statement

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_NAMED = rf"(?P<name>{_QUOTED}|.+?)(?: \{{(?P<id>[\w.-]+)\}})?"
_IN_MARKDOWN = re.compile(r"(?:[-*] )?\*\*([\w ]+:?)\*\*(.*)|(#+) (.*)")
_TERMS = re.compile(
    r"Terms: (Open|Friendly|Tournament), (?:MFV ([0-9]{1,7})|starter MFV), "
    r"(?:no event|event .*), catalogue (.+) (\S+)"
)
_CATALOGUE = re.compile(rf"Catalogue: ({_QUOTED}) version ({_QUOTED})")
_FACTION = re.compile(rf"Faction: {_NAMED}(?P<unknown> \(unknown faction\))?")
_SQUADRON = re.compile(rf"Squadron \d+(?:: (?P<name>{_QUOTED}))? - (?P<cost>-?[0-9]{{1,12}}) pts")
_SHIP = re.compile(
    rf"(?P<role>Ship|Escort)s?: (?P<count>[0-9]{{1,3}}) x {_NAMED} \((?P<type>[^()]+)\)"
    r" - (?P<cost>-?[0-9]{1,12}) pts"
)
_OPTION = re.compile(rf"Option: {_NAMED}(?P<unknown> \(unknown option\))?")
_FLIGHT = re.compile(rf"Flight: ([0-9]{{1,3}}) ({'|'.join(each.title() for each in WingType)})s?")
_LONGEST = 6_000


def row_of(line: Line) -> str:
    """The line as the text export would have it."""
    if line.is_settled or len(line.unquoted) > _LONGEST:
        return ""
    found = _IN_MARKDOWN.fullmatch(line.unquoted)
    if found is None:
        return line.unquoted
    if found[1]:
        return found[1] + unescaped(found[2])
    return ("Fleet: " if found[3] == "#" else "") + unescaped(found[4])


def is_export(lines: list[Line]) -> bool:
    return any(_TERMS.fullmatch(row_of(each)) for each in lines)


def take_header(lines: list[Line], header: Header) -> list[Line]:
    """Notes the header, and returns the lines that are neither that nor the verdict."""
    rest, in_verdict = set[int](), False
    last_seal = max((each.number for each in lines if row_of(each).startswith("Seal: ")), default=0)
    for line in _whole(lines):
        row = row_of(line)
        starts_verdict = row in ("Verdict: LEGAL", "Verdict: ILLEGAL")
        in_verdict = in_verdict or (starts_verdict and line.number < last_seal)
        if not (in_verdict or starts_verdict or _noted(row, header)):
            rest.add(line.number)
        in_verdict = in_verdict and not re.fullmatch(r"Seal: [-0-9a-f]{19}", row)
    return [each for each in lines if each.number in rest]


def _whole(lines: list[Line]) -> list[Line]:
    """One for each line of the source: a name may hold what looks like BBCode's lists."""
    return [each for each in lines if each.siblings[0] is each]


def _noted(row: str, header: Header) -> bool:
    label, _, value = row.partition(": ")
    try:
        if found := _TERMS.fullmatch(row):
            header.mfvs.append(valid_mfv(int(found[2]) if found[2] else STARTER))
            header.games.append(GameType(found[1].lower()))
            header.catalogue = CatalogueRef(name=found[3][:200], version=found[4][:200])
        elif found := _CATALOGUE.fullmatch(row):
            header.catalogue = CatalogueRef(name=_text(found[1]), version=_text(found[2]))
        elif label == "Fleet" and header.name is None:
            header.name = "" if value == text_rows.UNNAMED else _text(value)
        elif label == "Player":
            header.player = _text(value)
        elif found := re.fullmatch(r"Total: (-?[0-9]{1,12})(?: of \d+)? pts", row):
            header.total = max(0, int(found[1]))
        else:
            return False
    except ValueError:
        return False
    return True


def _text(written: str) -> str:
    """Raises ValueError for what no export could have written."""
    text: str = json.loads(written) if re.fullmatch(_QUOTED, written) else written
    if len(text.encode().decode()) > 200:
        raise ValueError(text)
    return text


class ExportReader:
    def __init__(self, catalogue: FleetCatalogue, header: Header) -> None:
        self.catalogue, self.header = catalogue, header
        self.ship: Ship | None = None  # The one on the last line, if that line was ours.

    def read(self, line: Line) -> Statement | None:
        """None for a line that is not exactly ours."""
        row = row_of(line)
        try:
            said = self._faction(line, row) or self._squadron(line, row) or self._ship(line, row)
            said = said or (Statement(line, is_exact=True) if self._fitted(row) else None)
        except ValueError:
            said = None
        self.ship = self.ship if said else None
        return said

    def _faction(self, line: Line, row: str) -> Statement | None:
        if not (found := _FACTION.fullmatch(row)):
            return None
        name = found["id"] or _text(found["name"])
        known = [
            each.id for each in self.catalogue.factions.values() if name in (each.id, each.name)
        ]
        if row == f"Faction: {text_rows.NO_FACTION}":
            self.header.has_no_faction = True
        elif len(known) == 1 or found["id"] or (found["unknown"] and name.strip()):
            self.header.faction = known[0] if len(known) == 1 else name
        else:
            return None
        return Statement(line, is_exact=True)

    def _squadron(self, line: Line, row: str) -> Statement | None:
        if not (found := _SQUADRON.fullmatch(row)):
            return None
        self.ship = None
        name = _text(found["name"]) if found["name"] else None
        costs = [int(found["cost"])]
        return Statement(line, costs=costs, nickname=name, is_exact=True, opens_squadron=True)

    def _ship(self, line: Line, row: str) -> Statement | None:
        found = _SHIP.fullmatch(row)
        if not found or not 1 <= int(found["count"]) <= MAX_COUNT:
            return None
        name = found["id"] or _text(found["name"])
        listings = self.catalogue.cards_named(name, self.header.faction)
        is_unknown = not listings and found["type"] == "unknown card" and name.strip()
        if len(listings) != 1 and not is_unknown:
            return None
        role: Role = "ships" if found["role"] == "Ship" else "escorts"
        name = _text(found["name"]) if listings else name
        self.ship = Ship(listings[0] if listings else None, name, line, int(found["count"]), role)
        counts, costs = [self.ship.models], [int(found["cost"])]
        return Statement(line, ships=[self.ship], costs=costs, counts=counts, is_exact=True)

    def _fitted(self, row: str) -> bool:
        ship = self.ship
        if ship is None:
            return False
        if row in (text_rows.ADMIRAL, f"{text_rows.ADMIRAL} on each"):
            ship.admirals = 1 if row == text_rows.ADMIRAL else ship.models
        elif found := _FLIGHT.fullmatch(row):
            ship.flights.append(Flight(type=WingType(found[2].lower()), wings=int(found[1])))
        elif found := _OPTION.fullmatch(row):
            name = found["id"] or _text(found["name"])
            options = ship.listing.card.options_named(name) if ship.listing else []
            if len(options) != 1 and not (found["unknown"] and name.strip()):
                return False
            ship.options.append(options[0].id if len(options) == 1 else name)
        else:
            return False
        return True
