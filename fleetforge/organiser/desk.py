"""Settling an event's lists. Each decision is saved at once, and no submission is ever written."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from fleetforge.core.context import Context
from fleetforge.core.findings import Finding
from fleetforge.core.stored_list import StoredList
from fleetforge.core.waivers import can_be_waived
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.text import decode
from fleetforge.organiser.batch import Batch
from fleetforge.organiser.decisions import (
    Decision,
    decisions_beside,
    read_decisions,
    updating_decisions,
)
from fleetforge.organiser.intake import take_in
from fleetforge.organiser.notices import owner_key
from fleetforge.organiser.results import Result
from fleetforge.organiser.rounds.expected import register_of
from fleetforge.reading.submissions import Submission

Changes = Mapping[int, Callable[[Decision], Decision]]
"""What to do to the decision on each of some submissions."""


class Desk:
    """A submission is known by its position in `batch.results`, which holds until a recheck."""

    def __init__(
        self,
        paths: Sequence[Path],
        event_file: Path,
        cards: str | None = None,
        decisions_file: Path | None = None,
    ) -> None:
        self.paths, self.event_file, self.cards = paths, event_file, cards
        self.decisions_file = decisions_file or decisions_beside(event_file)
        self.batch = self._empty_batch()
        self._undo: list[Changes] = []

    def _empty_batch(self) -> Batch:
        context = Context.of(self.cards, self.event_file)
        settled = read_decisions(self.decisions_file).submissions
        return Batch(context, settled, register=register_of(context.event, self.event_file))

    def rechecking(self) -> Iterator[float]:
        """Reads the event, the decisions and the lists afresh, giving the share that is done."""
        batch = self._empty_batch()
        yield from batch.checking(take_in(self.paths, [self.event_file, self.decisions_file]))
        self.batch, self._undo = batch, []

    def __getitem__(self, at: int) -> Result:
        return self.batch.results[at]

    def read_line(self, at: int, line: int, means: str) -> None:
        self._settle({at: lambda old: old.reading(line, means)})

    def enter(self, at: int, fleet: StoredList) -> None:
        self._settle({at: lambda old: old.but(fleet=fleet)})

    def assign(self, at: int, player: str) -> None:
        self._settle({at: lambda old: old.but(player=player.strip() or None)})

    def set_aside(self, at: int, aside: bool = True) -> None:
        self._settle({at: lambda old: old.but(set_aside=aside)})

    def versions(self, at: int) -> list[int]:
        """All the lists of this one's player, itself included."""
        key = owner_key(self[at])
        return [n for n, each in enumerate(self.batch.results) if owner_key(each) == key]

    def count_only(self, at: int) -> None:
        self._settle({n: partial(Decision.but, set_aside=n != at) for n in self.versions(at)})

    def waive(self, at: int, finding: Finding, reason: str) -> None:
        if not can_be_waived(finding):
            raise InputError("This cannot be waived: with it, the list has no true price.")
        self._settle({at: lambda old: old.waiving(finding, checked_reason(reason))})

    def withdraw(self, at: int, finding: Finding) -> None:
        self._settle({at: lambda old: old.withdrawing(finding)})

    def forget(self, at: int) -> None:
        """Drops what this desk shows as settled. What another has added since is kept."""
        blank = self._blank(at)
        self._settle({at: lambda old: old.reverting(blank, self[at].decision or blank)})

    def undo(self) -> int | None:
        """Takes back this desk's last step. Gives a submission that it touched, if any."""
        if not self._undo:
            return None
        self._apply(self._undo[-1])
        return next(iter(self._undo.pop()))

    def _blank(self, at: int) -> Decision:
        return Decision(file=self[at].source.name, content=self[at].content)

    def _settle(self, changes: Changes) -> None:
        self._undo.append(self._apply(changes))

    def _apply(self, changes: Changes) -> Changes:
        """Changes the decisions as the file has them now. Gives the changes that take that back.

        It saves first, so that the screen never shows a decision that the file lacks.
        """
        inverse: dict[int, Callable[[Decision], Decision]] = {}
        with updating_decisions(self.decisions_file) as stored:
            for at, change in changes.items():
                blank = self._blank(at)
                # It may still be stored under the name that the submission had then.
                under_old_name = stored.pop((self[at].decision or blank).key, blank)
                before = stored.get(blank.key, under_old_name).but(file=blank.file)
                stored[blank.key] = after = change(before)
                inverse[at] = partial(Decision.reverting, before=before, after=after)
        self._show({key: each for key, each in stored.items() if not each.is_empty})
        return inverse

    def _show(self, stored: dict[tuple[str, str], Decision]) -> None:
        """Judges afresh each submission whose decision has changed, at this desk or another."""
        self.batch.decisions = tuple(stored.values())
        for at, old in enumerate(self.batch.results):
            blank = self._blank(at)
            decision = stored.get(blank.key) or stored.get((old.decision or blank).key)
            if decision != old.decision:
                assert old.part is not None
                result = self.batch.judged((old.source, old.part), decision)
                self.batch.results[at] = replace(result, label=old.label)


def checked_reason(reason: str) -> str:
    if not 0 < len(reason.strip()) <= 200:
        raise InputError("A waiver needs a reason, of at most 200 characters.")
    return reason.strip()


def text_as_sent(result: Result) -> str | None:
    if result.typed:
        return result.typed.text
    if isinstance(result.part, Submission) and len(result.part.data) <= limits.FLEET_BYTES:
        with suppress(InputError):
            return None if result.part.data.startswith(b"%PDF") else decode(result.part.data, "")
    return None
