"""Whose fleet a typed list is: what it states, or else what its ships show."""

from collections import Counter
from collections.abc import Sequence

from fleetforge.files.words import closest
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.fleet.model import Fleet, GameType
from fleetforge.systems.firestorm15.fleet.pricing import price
from fleetforge.systems.firestorm15.rules.limits import minimums_of
from fleetforge.systems.firestorm15.typed.header import Header
from fleetforge.systems.firestorm15.typed.lines import Line
from fleetforge.systems.firestorm15.typed.statements import UnclearError
from fleetforge.systems.firestorm15.typed.tokens import Token
from fleetforge.systems.firestorm15.typed.words import Kind


def stated_faction(
    line: Line, value: list[Token], header: Header, catalogue: FleetCatalogue
) -> None:
    """Notes the faction after `Faction:`. Any that follow it are its allies."""
    named = [each.value for each in value if each.kind is Kind.FACTION]
    if named:
        header.faction = header.faction or named[0]
    elif written := " ".join(each.text for each in value if each.kind is not Kind.FILLER):
        names = [each.name for each in catalogue.factions.values()]
        readings = [(name, f"Faction: {name}") for name in closest(written, names, cutoff=0.4)]
        raise UnclearError(f'"{written[:60]}" is no faction of {catalogue.label}', None, readings)


def inferred_faction(fleet: Fleet, catalogue: FleetCatalogue, hinted: Sequence[str]) -> str | None:
    """The one that could be the Core Fleet; of several, one that a title names, or the dearest."""
    spent: Counter[str] = Counter()
    for entry in price(fleet, catalogue).known:
        spent[entry.listing.faction.id] += entry.points

    def standing(faction: str) -> tuple[bool, bool, int]:
        minimums = minimums_of(price(fleet.but(faction=faction), catalogue), fleet.game)
        is_core = fleet.game is GameType.OPEN or all(each.met for each in minimums)
        return is_core, faction in hinted, spent[faction]

    return max(spent, key=standing) if len(spent) > 1 else next(iter(spent), None)
