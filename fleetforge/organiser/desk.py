"""Settling an event's lists. Each decision is saved at once, and no submission is ever written."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from fleetforge.core.context import Context
from fleetforge.core.findings import Finding
from fleetforge.core.stored_list import StoredList
from fleetforge.core.waivers import can_be_waived
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.text import decode
from fleetforge.organiser.batch import Batch
from fleetforge.organiser.decisions import Decision, decisions_beside, read_decisions, store
from fleetforge.organiser.intake import take_in
from fleetforge.organiser.notices import owner_key
from fleetforge.organiser.results import Result
from fleetforge.reading.loading import Submission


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
        self._undo: list[dict[int, Decision]] = []

    def _empty_batch(self) -> Batch:
        context = Context.of(self.cards, self.event_file)
        return Batch(context, read_decisions(self.decisions_file).submissions)

    def rechecking(self) -> Iterator[float]:
        """Reads the event, the decisions and the lists afresh, giving the share that is done."""
        batch = self._empty_batch()
        yield from batch.checking(take_in(self.paths, [self.event_file, self.decisions_file]))
        self.batch, self._undo = batch, []

    def __getitem__(self, at: int) -> Result:
        return self.batch.results[at]

    def decision(self, at: int) -> Decision:
        """As the file has it now: another desk may have added to it."""
        stored = {each.key: each for each in read_decisions(self.decisions_file).submissions}
        blank = self._blank(at)
        known = self[at].decision or blank  # Under the name that the submission had then.
        return (stored.get(blank.key) or stored.get(known.key, blank)).but(file=blank.file)

    def _blank(self, at: int) -> Decision:
        return Decision(file=self[at].source.name, content=self[at].content)

    def read_line(self, at: int, line: int, means: str) -> None:
        self._settle({at: self.decision(at).reading(line, means)})

    def enter(self, at: int, fleet: StoredList) -> None:
        self._settle({at: self.decision(at).but(fleet=fleet)})

    def assign(self, at: int, player: str) -> None:
        self._settle({at: self.decision(at).but(player=player.strip() or None)})

    def set_aside(self, at: int, aside: bool = True) -> None:
        self._settle({at: self.decision(at).but(set_aside=aside)})

    def versions(self, at: int) -> list[int]:
        """All the lists of this one's player, itself included."""
        key = owner_key(self[at])
        return [n for n, each in enumerate(self.batch.results) if owner_key(each) == key]

    def count_only(self, at: int) -> None:
        self._settle({n: self.decision(n).but(set_aside=n != at) for n in self.versions(at)})

    def waive(self, at: int, finding: Finding, reason: str) -> None:
        if not can_be_waived(finding):
            raise InputError("This cannot be waived: with it, the list has no true price.")
        self._settle({at: self.decision(at).waiving(finding, checked_reason(reason))})

    def withdraw(self, at: int, finding: Finding) -> None:
        self._settle({at: self.decision(at).withdrawing(finding)})

    def forget(self, at: int) -> None:
        self._settle({at: self._blank(at)})

    def undo(self) -> int | None:
        """Gives a submission that it touched, or None if there was nothing to undo."""
        if not self._undo:
            return None
        self._apply(self._undo[-1])
        return next(iter(self._undo.pop()))

    def _settle(self, changes: dict[int, Decision]) -> None:
        before = {at: self.decision(at) for at in changes}
        self._apply(changes)
        self._undo.append(before)

    def _apply(self, changes: dict[int, Decision]) -> None:
        """Saves first, so that the screen never shows a decision that the file lacks."""
        replaced = [old for at in changes if (old := self[at].decision)]
        stored = store(self.decisions_file, list(changes.values()), replaced)
        self.batch.decisions = stored.submissions
        for at, decision in changes.items():
            source, part = self[at].source, self[at].part
            assert part is not None
            settled = None if decision.is_empty else decision
            result = self.batch.judged((source, part), settled)
            self.batch.results[at] = replace(result, label=self[at].label)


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
