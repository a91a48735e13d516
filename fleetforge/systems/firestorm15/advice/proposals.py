"""What the adviser hands back: fleets that the validator has passed, and remarks on them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Literal, NamedTuple

from fleetforge.files.words import counted
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.fleet.model import Fleet
from fleetforge.systems.firestorm15.fleet.pricing import (
    AnyEntry,
    PricedEntry,
    PricedFleet,
    PricedSquadron,
    price,
    stamped,
)
from fleetforge.systems.firestorm15.rules.report import FleetReport, check


@dataclass(frozen=True, slots=True)
class Proposal:
    report: FleetReport  # Always legal.
    steps: tuple[str, ...]
    edits: int = 0  # Of a repair.

    @property
    def fleet(self) -> Fleet:
        return self.report.fleet

    @property
    def summary(self) -> str:
        """`Drop one Bomber Wing from the Zenith: 795, legal`."""
        steps = [*self.steps[:1], *(each[0].lower() + each[1:] for each in self.steps[1:])]
        return f"{'; '.join(steps) or 'No change'}: {self.report.points}, {self.report.status}"


@dataclass(frozen=True, slots=True)
class Advice:
    proposals: tuple[Proposal, ...] = ()  # Best first.
    remarks: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()  # What a repair mends.
    proven: bool = False  # No repair has fewer edits; no fleet is nearer the MFV.
    gentler: Proposal | None = None  # A longer repair that spares a model and keeps more points.
    respelt: Proposal | None = None  # Puts misspelt names right, which is no edit of the ships.

    @property
    def offered(self) -> tuple[Proposal, ...]:
        """All that there is to choose from, the likeliest first."""
        return tuple(filter(None, (self.respelt, *self.proposals, self.gentler)))


def judged(fleet: Fleet, like: FleetReport) -> FleetReport:
    """A changed list under the same terms, stating its new total and the catalogue used."""
    return check(stamped(price(fleet, like.catalogue)), like.catalogue, like.event)


class PreviewLine(NamedTuple):
    """A squadron in a preview."""

    mark: Literal[" ", "+", "-"]
    text: str
    points: int


def preview(before: PricedFleet, after: PricedFleet) -> list[PreviewLine]:
    """The new list a squadron a line, each changed one under what it was."""
    old, new = ([(described(s), s.points) for s in each.squadrons] for each in (before, after))
    lines: list[PreviewLine] = []
    for tag, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag == "equal":
            lines += (PreviewLine(" ", *each) for each in new[c:d])
            continue
        for was, now in zip_longest(old[a:b], new[c:d]):
            lines += (PreviewLine("-", *each) for each in [was] if each)
            lines += (PreviewLine("+", *each) for each in [now] if each)
    return lines


def described(squadron: PricedSquadron) -> str:
    """`Bastion (Star Admiral, Extra Shield), escorted by 2 x Picket`."""
    text = _members(squadron.ships)
    if squadron.escorts:
        text += f", escorted by {_members(squadron.escorts)}"
    return f"{squadron.squadron.name}: {text}" if squadron.squadron.name else text


def _members(entries: Sequence[AnyEntry]) -> str:
    kinds: Counter[str] = Counter()
    for each in entries:
        load = ", ".join(_load(each))
        kinds[f"{each.name} ({load})" if load else each.name] += each.count
    return ", ".join(_times(kinds))


def _load(priced: AnyEntry) -> Iterator[str]:
    if priced.entry.admiral:
        yield "Star Admiral"
    if isinstance(priced, PricedEntry):
        yield from _times(Counter([*(o.name for o in priced.options), *priced.unknown_options]))
    for flight in priced.entry.flights:
        yield counted(flight.wings, titled(flight.type))


def _times(counts: Counter[str]) -> Iterator[str]:
    return (name if n == 1 else f"{n} x {name}" for name, n in counts.items())
