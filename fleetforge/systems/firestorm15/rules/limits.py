"""The caps and minimums of a game. The rules judge these objects, and the screens draw them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from fleetforge.systems.firestorm15.catalogue.cards import Card
from fleetforge.systems.firestorm15.catalogue.designations import Designation, Size, titled
from fleetforge.systems.firestorm15.catalogue.factions import Faction
from fleetforge.systems.firestorm15.fleet.model import GameType
from fleetforge.systems.firestorm15.fleet.pricing import PricedEntry, PricedFleet

if TYPE_CHECKING:
    from fleetforge.systems.firestorm15.event import FleetEvent

FRIENDLY_PERCENT = 50
SIZE_BRACKETS = (Size.SMALL, Size.MEDIUM, Size.LARGE)
_ORDER = {designation: position for position, designation in enumerate(Designation)}


class Cap(NamedTuple):
    rule: str
    pool: str  # `points`, `allies`, a size, a designation or a sub-designation.
    label: str
    percent: int
    mfv: int
    spent: int

    @property
    def allowed(self) -> int:
        return self.percent * self.mfv // 100

    @property
    def left(self) -> int:
        """Negative when the cap is broken."""
        return self.allowed - self.spent


class Minimum(NamedTuple):
    size: Size
    met: bool

    @property
    def label(self) -> str:
        return titled(self.size)


def caps_of(
    priced: PricedFleet, game: GameType, mfv: int | str, event: FleetEvent | None
) -> list[Cap]:
    """Every cap that applies, including those on which nothing is spent yet."""
    if not isinstance(mfv, int):
        return []
    caps = [Cap("points.limit", "points", "Points", 100, mfv, priced.points)]
    if game is GameType.FRIENDLY:
        caps += _size_caps(priced, mfv)
    if game is GameType.TOURNAMENT and priced.faction:
        caps += _designation_caps(priced, percentages(priced.faction, event), mfv)
        caps += _allies_cap(priced, priced.faction, mfv)
    return caps


def percentages(faction: Faction, event: FleetEvent | None) -> Mapping[Designation, int]:
    return faction.max_percent | event.max_percent if event else faction.max_percent


def allied_ids(faction: Faction) -> tuple[str, ...]:
    named = faction.allies.factions if faction.allies else ()
    return tuple(each for each in named if each != faction.id)


def pool_of(card: Card) -> tuple[Designation, str]:
    """A sub-designation has a pool of its own; sub-classes share their designation's."""
    return card.designation, card.sub_designation or card.designation


def _size_caps(priced: PricedFleet, mfv: int) -> Iterator[Cap]:
    spent: Counter[Size] = Counter()
    for entry in priced.known:
        spent[entry.card.model_size.bracket] += entry.points
    for size in SIZE_BRACKETS:
        label = f"{titled(size)} models"
        yield Cap("friendly.size-cap", size, label, FRIENDLY_PERCENT, mfv, spent[size])


def _designation_caps(
    priced: PricedFleet, percents: Mapping[Designation, int], mfv: int
) -> Iterator[Cap]:
    assert priced.faction is not None
    memo = priced.catalogue.memo
    if (key := ("pools", priced.faction.id)) not in memo:
        memo[key] = dict.fromkeys(map(pool_of, priced.faction.cards.values()), 0)
    spent = dict(memo[key])
    for entry in priced.known:
        pool = pool_of(entry.card)
        spent[pool] = spent.get(pool, 0) + entry.points
    for designation, name, label in _in_order(tuple(spent)):
        percent, points = percents.get(designation, 0), spent[designation, name]
        yield Cap("tournament.designation-cap", name, label, percent, mfv, points)


@lru_cache(maxsize=256)
def _in_order(pools: tuple[tuple[Designation, str], ...]) -> list[tuple[Designation, str, str]]:
    ordered = sorted(pools, key=lambda pool: (_ORDER[pool[0]], pool[0] != pool[1], pool[1]))
    return [(designation, str(name), f"{titled(name)}s") for designation, name in ordered]


def _allies_cap(priced: PricedFleet, faction: Faction, mfv: int) -> Iterator[Cap]:
    if faction.allies and (allies := allied_ids(faction)):
        spent = sum(each.points for each in priced.known if each.listing.faction.id in allies)
        yield Cap("tournament.allies", "allies", "Allies", faction.allies.percent, mfv, spent)


def minimums_of(priced: PricedFleet, game: GameType) -> list[Minimum]:
    if game is GameType.OPEN or priced.faction is None:
        return []
    present = {
        entry.card.model_size.bracket
        for entry in priced.known
        if _meets_a_minimum(entry, priced.faction)
    }
    return [Minimum(size, size in present) for size in SIZE_BRACKETS]


def _meets_a_minimum(entry: PricedEntry, faction: Faction) -> bool:
    is_own = entry.listing.faction.id == faction.id
    return is_own and entry.place.role == "ships" and not entry.card.is_escort
