"""Checking many submissions at once. `check`, the report and the desk all show one Batch."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from fleetforge.core.context import Context
from fleetforge.core.system import Loaded
from fleetforge.errors import InputError
from fleetforge.files.words import counted, fold
from fleetforge.organiser.intake import Intake
from fleetforge.organiser.notices import Notice, late_lists, other_catalogue, other_terms, roll_call
from fleetforge.organiser.players import ExpectedPlayers
from fleetforge.organiser.results import Result, judge, key_of, read_part
from fleetforge.organiser.skip_rules import is_event
from fleetforge.organiser.sources import Skipped, Source
from fleetforge.organiser.unpacking import Part, Unpacker
from fleetforge.reading.loading import Unread, is_fleet_file, with_tables
from fleetforge.reading.submissions import Submission

if TYPE_CHECKING:
    from fleetforge.organiser.decisions import Decision

_GROUP = 50

STANDINGS = ("illegal", "unreadable", "legal", "set aside")
"""In the order in which they need the organiser."""


@dataclass(eq=False, repr=False)
class Batch:
    """The results of some submissions, all judged in one context."""

    context: Context
    decisions: Sequence[Decision] = ()
    keep_reports: bool = True
    register: Mapping[str, str | None] = field(default_factory=dict)  # Addresses, by player.
    results: list[Result] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    is_of_one_file: bool = False
    expected: ExpectedPlayers = field(init=False)

    def __post_init__(self) -> None:
        event = self.context.event
        listed, name = (event.players, event.name) if event else ((), "")
        self.expected = ExpectedPlayers(self.register or listed, name)

    def check(self, intake: Intake) -> Batch:
        for _ in self.checking(intake):
            pass
        return self

    def checking(self, intake: Intake) -> Iterator[float]:
        """Checks the files in order, giving the share that is done after each list."""
        self.skipped += intake.skipped
        self.is_of_one_file = intake.is_one_file
        by_key = {each.key: each for each in self.decisions}
        decided = {each.content for each in self.decisions}
        strays: dict[int, Part] = {}
        is_one_of_many = len(intake.sources) > 1
        for share, group in self._groups(intake.sources, decided):
            keys = [
                (key_of(part, source) if decided else "", source.name) for source, part in group
            ]
            results = self._all_judged(group, [by_key.get(each) for each in keys])
            for (source, part), result in zip(group, results, strict=True):
                if result.verdict is None and is_one_of_many and _is_an_event(source, part):
                    self.skipped.append(Skipped(source.file, "an event file"))
                    continue
                if result.content in decided and result.decision is None:
                    strays[len(self.results)] = source, part
                self.results.append(result)
                yield share
        self._follow_renamed(strays)
        names = Counter(each.label for each in self.results)
        for each in self.results:
            each.label = each.label if names[each.label] == 1 else each.source.file

    def _groups(
        self, files: Sequence[Source], decided: set[str]
    ) -> Iterator[tuple[float, list[Part]]]:
        """Fleet files by the few dozen, and any other part alone, with the share that is done."""
        group: list[Part] = []
        for done, file in enumerate(files):
            share = done / len(files)
            for source, part in Unpacker(self.context, self.skipped, decided).parts(file):
                joins = is_fleet_file(part)
                if group and (not joins or len(group) == _GROUP):
                    yield share, group
                    group = []
                if joins:
                    group.append((source, part))
                else:
                    yield share, [(source, part)]
        if group:
            yield share, group

    def _all_judged(
        self, group: Sequence[Part], decisions: Sequence[Decision | None]
    ) -> Iterator[Result]:
        """A step at a time for them all, which keeps its code in the processor's cache."""
        parsed = with_tables([part for _, part in group])
        reads = [
            read_part(source, part, self.context, decision)
            for (source, _), part, decision in zip(group, parsed, decisions, strict=True)
        ]
        return map(self.judged, group, decisions, reads)

    def _follow_renamed(self, strays: dict[int, Part]) -> None:
        """A decision follows its submission to a new name, but is not shared with a copy."""
        used = {each.decision.key for each in self.results if each.decision}
        spare = {each.content: each for each in self.decisions if each.key not in used}
        for position, part in strays.items():
            if decision := spare.pop(self.results[position].content, None):
                self.results[position] = self.judged(part, decision)

    def judged(
        self, part: Part, decision: Decision | None, read: Loaded | Unread | None = None
    ) -> Result:
        result = judge(*part, self.context, decision, read)
        result.player = self._sender_of(result) or self.expected.owner_of(result)
        if self.results and not self.keep_reports:  # A lone list is always shown in full.
            result.report = result.part = None
        return result

    def _sender_of(self, result: Result) -> str | None:
        """The registered player whose address mailed a list that bears no other's name."""
        if not (address := result.source.address) or (result.decision and result.decision.player):
            return None
        found = [name for name, own in self.register.items() if fold(own or "") == fold(address)]
        if len(found) != 1:
            return None
        owner = self.expected.owner_of(result)
        if owner is None or fold(owner) in self.expected.players:
            return owner
        is_theirs = not result.player or fold(found[0]).startswith(fold(result.player))
        return found[0] if is_theirs else None

    @property
    def in_order(self) -> list[Result]:
        return sorted(self.results, key=_rank)

    @property
    def counting(self) -> list[Result]:
        return [each for each in self.results if each.counts]

    @property
    def accepted(self) -> list[Result]:
        return [each for each in self.in_order if each.standing == "legal"]

    def notices(self) -> list[Notice]:
        """One file that holds one list is a player's own check, with no roll to call."""
        is_lone = self.is_of_one_file and len(self.results) == 1
        expected = ExpectedPlayers(()) if is_lone else self.expected
        return [
            *other_catalogue(self.context),
            *other_terms(self.context, self.results),
            *late_lists(self.context, self.counting),
            *roll_call(self.results, expected, self.decisions),
        ]

    @property
    def tally(self) -> dict[str, int]:
        counts = Counter(each.standing for each in self.results)
        return {standing: counts[standing] for standing in STANDINGS}

    @property
    def summary(self) -> str:
        """`12 lists: 2 illegal, 1 unreadable, 9 legal`."""
        parts = ", ".join(f"{count} {word}" for word, count in self.tally.items() if count)
        return f"{counted(len(self.results), 'list')}: {parts}" if parts else "No list was found"

    @property
    def exit_code(self) -> int:
        tally = self.tally
        return 2 if tally["unreadable"] or not self.counting else 1 if tally["illegal"] else 0


def _is_an_event(source: Source, part: Submission | InputError) -> bool:
    return isinstance(part, Submission) and is_event(replace(source, read=lambda: part.data))


def _rank(result: Result) -> tuple[int, str, str]:
    name = result.source.name
    return STANDINGS.index(result.standing), fold(result.player or name), name
