"""A tracked game's file: written after every entry, and whole without a catalogue."""

import secrets
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from fleetforge.core.finished_game import FinishedGame
from fleetforge.core.tracking.store import (
    KIND,
    GameSummary,
    TrackedFile,
    read_tracked,
    unfinished_or_fresh,
)
from fleetforge.errors import InputError, placed
from fleetforge.files.documents import validated
from fleetforge.files.record import Versioned
from fleetforge.systems.firestorm15.exports.session import Session, session_data
from fleetforge.systems.firestorm15.ids import FIRESTORM_15, Firestorm15Id
from fleetforge.systems.firestorm15.play.loading import Entrant, admit
from fleetforge.systems.firestorm15.play.terms import settings_for
from fleetforge.systems.firestorm15.play.tracker.finished import finished_game
from fleetforge.systems.firestorm15.play.tracker.slip import result_slip
from fleetforge.systems.firestorm15.play.tracker.tracker import Pending, Step, Tracker
from fleetforge.systems.firestorm15.play.tracker.values import Snapshot, changed


class TrackedGame(Versioned):
    system: Firestorm15Id = FIRESTORM_15
    kind: Literal["tracked-game"]
    seed: Annotated[int, Field(strict=True, ge=0, lt=2**63)]
    started: Annotated[int, Field(strict=True, ge=0, lt=2**33, description="Seconds since 1970.")]
    sessions: tuple[Session, Session]
    state: Annotated[Snapshot, Field(description="What differs from undamaged fleets.")] = {}
    done: tuple[Step, ...] = ()
    undone: tuple[Step, ...] = ()
    pending: Pending | None = None


class TrackedGameStore(TrackedFile):
    def __init__(
        self, tracker: Tracker, path: Path, on_disk: bytes | None = None, home: Path | None = None
    ) -> None:
        super().__init__(path, on_disk, home)
        self.tracker = tracker
        self._sessions = [session_data(report) for report in tracker.tally.reports]
        self._seals = tuple(report.seal for report in tracker.tally.reports)
        tracker.on_change = self.save

    @property
    def summary(self) -> GameSummary:
        tally = self.tracker.tally
        names, turn = tuple(side.name for side in tally.sides), f"turn {tally.progress.turn}"
        return GameSummary(names, self._seals, turn, tally.progress.over, bool(self.tracker.done))

    @property
    def result(self) -> FinishedGame:
        return finished_game(self.tracker.tally)

    def slip_body(self) -> str:
        return result_slip(self.tracker.tally, self.tracker.started)

    def _data(self) -> dict[str, Any]:
        tracker = self.tracker
        return {
            "format": TrackedGame.FORMAT,
            "system": FIRESTORM_15,
            "kind": KIND,
            "seed": tracker.seed,
            "started": tracker.started,
            "sessions": self._sessions,
            "state": changed(tracker.fresh, tracker.settled),
            "done": [step.model_dump(exclude_none=True) for step in tracker.done],
            "undone": [step.model_dump(exclude_none=True) for step in tracker.undone],
            "pending": tracker.pending and tracker.pending.model_dump(exclude_none=True),
        }


def resume(path: Path, home: Path | None = None) -> TrackedGameStore:
    (data, content), place = read_tracked(path), str(path)
    saved = validated(TrackedGame, data, place)
    try:
        reports = [admit(each.rechecked(), "a list", True).report for each in saved.sessions]
        tracker = Tracker(reports, saved.seed, saved.started)
        notice = tracker.resume(saved.state, saved.done, saved.undone, saved.pending)
    except InputError as error:
        raise placed(error, place) from None
    store = TrackedGameStore(tracker, path, content, home)
    store.notices += filter(None, [f"Resumed in turn {tracker.tally.progress.turn}.", notice])
    return store


def start(
    entrants: Sequence[Entrant],
    path: Path | None = None,
    new: bool = False,
    home: Path | None = None,
) -> TrackedGameStore:
    """The unfinished game of these two lists, unless `new`; otherwise a fresh one."""
    reports = [each.report for each in entrants]

    def fresh(free: Path) -> TrackedGameStore:
        tracker = Tracker(reports, secrets.randbits(53), int(time.time()))
        tracker.agree(settings_for(entrants))
        return TrackedGameStore(tracker, free, home=home)

    return unfinished_or_fresh(
        reports, lambda each: resume(each, home), fresh, path=path, new=new, home=home
    )
