"""Repairs and completions of a list: what a game proposes, and the capabilities that do so."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar, runtime_checkable

from fleetforge.core.catalogue import Points
from fleetforge.core.report import Report
from fleetforge.core.system import capability
from fleetforge.files.words import counted

R_co = TypeVar("R_co", bound=Report, covariant=True)

Owned = Mapping[str, int] | None
"""The models that advice must keep within, by card id."""


@dataclass(frozen=True)
class Proposal(Generic[R_co]):
    report: R_co  # Always legal.
    steps: tuple[str, ...]
    edits: int = 0  # Of a repair.

    @property
    def fleet(self) -> Any:
        """The list, of its own game's class, which the public API does not make a program name."""
        return self.report.fleet

    @property
    def summary(self) -> str:
        """`Drop one Bomber Wing from the Zenith: 795, legal`."""
        steps = [*self.steps[:1], *(each[0].lower() + each[1:] for each in self.steps[1:])]
        return f"{'; '.join(steps) or 'No change'}: {self.report.points}, {self.report.status}"


@dataclass(frozen=True)
class Advice(Generic[R_co]):
    proposals: tuple[Proposal[R_co], ...] = ()  # Best first.
    remarks: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()  # What a repair mends; none if the list needs no repair.
    proven: bool = False  # No repair has fewer edits; no fleet is nearer the points limit.
    gentler: Proposal[R_co] | None = None  # A longer repair that keeps more of the list.
    respelt: Proposal[R_co] | None = None  # Puts misspelt names right, which is no edit.

    @property
    def offered(self) -> tuple[Proposal[R_co], ...]:
        """All that there is to choose from, the likeliest first."""
        return tuple(filter(None, (self.respelt, *self.proposals, self.gentler)))


@runtime_checkable
class Repairing(Protocol):
    """A game that can mend an illegal list. It is given only its own reports."""

    def repair(self, report: Any, owned: Owned, most: int) -> Advice[Report]: ...


@runtime_checkable
class Filling(Protocol):
    """A game that can complete a partial list. It is given only its own reports."""

    def fill(self, report: Any, owned: Owned, seed: int) -> Advice[Report]: ...


def repair(report: Report, owned: Owned = None, most: int = 3) -> Advice[Report]:
    """Up to `most` short repairs. Raises InputError for a game that offers none."""
    repairing: Repairing = capability(report.system, Repairing, "Repairing a list")
    return repairing.repair(report, owned, most)


def fill(report: Report, owned: Owned = None, seed: int = 0) -> Advice[Report]:
    """Legal lists that keep what this one holds. Raises InputError for a game that makes none."""
    filling: Filling = capability(report.system, Filling, "Filling a list")
    return filling.fill(report, owned, seed)


def sections(advice: Advice[R_co]) -> Iterator[tuple[str, tuple[Proposal[R_co], ...]]]:
    """The repairs on offer, in order, under headings. Nothing if there are only remarks."""
    if not advice.faults:
        yield "Nothing needs mending.", ()
    if advice.respelt:
        yield "With the spelling put right:", (advice.respelt,)
    if smallest := advice.proposals:
        lead = "Or, with the names as written, the" if advice.respelt else "The"
        repairs = ("repairs" if smallest[1:] else "repair") + ("" if advice.proven else " found")
        sizes = {each.edits for each in smallest}
        size = f", in {counted(smallest[0].edits, 'edit')}" if len(sizes) == 1 else ""
        yield f"{lead} smallest {repairs}{size}:", smallest
    if gentler := advice.gentler:
        yield f"Or keep more of the list, in {counted(gentler.edits, 'edit')}:", (gentler,)


class PreviewLine(NamedTuple):
    """A top row of the outline in a preview."""

    mark: Literal[" ", "+", "-"]
    text: str
    points: Points


def preview(before: Report, after: Report) -> list[PreviewLine]:
    """The new list a top row a line, each changed one under what it was."""
    old, new = _described(before), _described(after)
    lines: list[PreviewLine] = []
    for tag, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag == "equal":
            lines += (PreviewLine(" ", *each) for each in new[c:d])
            continue
        for was, now in zip_longest(old[a:b], new[c:d]):
            lines += (PreviewLine("-", *each) for each in [was] if each)
            lines += (PreviewLine("+", *each) for each in [now] if each)
    return lines


def _described(report: Report) -> list[tuple[str, Points]]:
    return [
        (f"{row.nickname}: {row.words}" if row.nickname else row.words, row.points)
        for row in report.outline
    ]
