"""A checked list as the fronts, the desk and the exports see it: rows, gauges and cards."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from fleetforge.core.catalogue import Points
from fleetforge.core.findings import ListPath


@dataclass(frozen=True, slots=True)
class OutlineRow:
    """A squadron, a ship, an upgrade or a heading, with the rows that it holds."""

    path: ListPath
    label: str  # `Teuton`, without its count.
    points: Points  # With everything under it.
    count: int = 1
    card: str | None = None  # Its id in the catalogue's index.
    kind: str = ""  # `Cruiser, Tier 2`.
    nickname: str | None = None
    details: tuple[str, ...] = ()  # What it carries that has no row: `Extra Shield`, `4 Bombers`.
    hint: str = ""  # What it could still carry: `room for 2 Wings`.
    is_flagship: bool = False
    is_attached: bool = False  # An escort or the like, under its parent.
    is_unknown: bool = False
    words: str = ""  # All of it in one line: `Bastion (Admiral) escorted by 2 x Picket`.
    rows: tuple["OutlineRow", ...] = ()
    is_wrapper: bool = False  # It adds nothing to its only row, which a builder draws in its place.


def walk(rows: Iterable[OutlineRow]) -> Iterator[OutlineRow]:
    """Each row, and then those under it."""
    for row in rows:
        yield row
        yield from walk(row.rows)


def is_vacant(row: OutlineRow) -> bool:
    """Whether a row only marks a place that could be filled, such as an empty upgrade slot."""
    return not row.count or not (row.card or row.rows or row.points or row.is_unknown or row.words)


class Gauge(NamedTuple):
    """A number beside its limits. Rules judge the very figures that screens draw."""

    id: str  # `points` for the total, which comes first.
    label: str
    used: Points
    most: Points | None = None
    least: Points | None = None
    is_points: bool = False  # Else it counts things.
    heading: str = ""  # Neighbours with the same one stand under it: `The starter box`.

    @property
    def is_broken(self) -> bool:
        too_many = self.most is not None and self.used > self.most
        return too_many or (self.least is not None and self.used < self.least)


def room_in(gauge: Gauge, gauges: Iterable[Gauge]) -> Points | None:
    """What can still be spent under a gauge, which is no more than the list has left.

    It is negative if the gauge itself is over, and None if it has no maximum.
    """
    if gauge.most is None:
        return None
    own = gauge.most - gauge.used
    total = next((each for each in gauges if each.id == "points"), gauge)
    if own < 0 or not gauge.is_points or total.most is None:
        return own
    return max(0, min(own, total.most - total.used))


class Stat(NamedTuple):
    label: str
    value: str
    is_changed: bool = False  # By an option.
    short_label: str = ""  # For a narrow card.


class SheetTable(NamedTuple):
    """Weapons by range band, hull zones, a speed chart or the options on offer."""

    heading: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    changed: frozenset[int] = frozenset()  # The rows that options added or altered.


@dataclass(frozen=True, slots=True)
class CardSheet:
    """One card as any front draws it."""

    name: str
    kind: str  # `Terran Cruiser, squadron 2-3`.
    cost: Points
    stats: tuple[Stat, ...] = ()
    tables: tuple[SheetTable, ...] = ()
    rules: tuple[tuple[str, str], ...] = ()  # Each rule's name, and its text if there is one.
    options: tuple[SheetTable, ...] = ()  # What it may take: name, effect and cost.
    remarks: tuple[tuple[str, str], ...] = ()  # `Also`, `Notes`, `Figures`.
    boxes: tuple[tuple[str, int], ...] = ()  # What a printed roster gives boxes to tick for.
    short_kind: str = ""  # For a narrow card, without its faction and `size`: `Cruiser`.
    size: str = ""  # `squadrons of 2-3`.
