"""A tracked game's file: written after every entry, and whole without a catalogue."""

import json
import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from fleetforge.errors import InputError, SaveError, placed
from fleetforge.files import places
from fleetforge.files.atomic import saving, write_atomic
from fleetforge.files.documents import parse, validated
from fleetforge.files.locks import updating
from fleetforge.files.record import Versioned
from fleetforge.files.text import decode, file_stem, read_bytes
from fleetforge.systems.firestorm15.exports.session import Session, session_data
from fleetforge.systems.firestorm15.ids import FIRESTORM_15, Firestorm15Id
from fleetforge.systems.firestorm15.play.loading import Entrant, admit
from fleetforge.systems.firestorm15.play.terms import settings_for
from fleetforge.systems.firestorm15.play.tracker.slip import result_slip
from fleetforge.systems.firestorm15.play.tracker.tracker import Pending, Step, Tracker
from fleetforge.systems.firestorm15.play.tracker.values import Snapshot, changed

KIND = "tracked-game"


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


class TrackedGameStore:
    """Keeps a tracker's file, and its result slip, up to date. A failure never stops the game."""

    def __init__(self, tracker: Tracker, path: Path, on_disk: bytes | None = None) -> None:
        self.tracker, self.path = tracker, path
        self.slip: Path | None = None  # By default it goes beside the save.
        self.problem: str | None = None  # Why the last save failed.
        self.notices: list[str] = []
        self._on_disk = on_disk
        self._slip_written: Path | None = None
        self._sessions = [session_data(report) for report in tracker.tally.reports]
        tracker.on_change = self.save

    @property
    def slip_path(self) -> Path:
        return self.slip or self.path.with_name(f"{self.path.stem}-result.txt")

    @property
    def slip_text(self) -> str:
        return result_slip(self.tracker.tally, self.tracker.started)

    def save(self) -> None:
        content = json.dumps(self._data(), separators=(",", ":")).encode()
        try:
            with updating(self.path):
                self._step_aside()
                write_atomic(self.path, content)
            self._on_disk = content
            self._keep_slip()
        except SaveError as error:
            self.problem = str(error)
        else:
            self.problem = None

    def save_as(self, path: Path) -> None:
        """The players have agreed to replace whatever is there."""
        with saving(path):
            self.path, self._on_disk = path, path.read_bytes() if path.is_file() else None
        self.slip = None
        self.save()

    def _step_aside(self) -> None:
        """If something else has written the file, both its work and ours are kept."""
        with saving(self.path):
            if self.path.is_file() and self.path.read_bytes() != self._on_disk:
                theirs, self.path = self.path, _free(self.path)
                self.notices.append(f"{theirs.name} changed on disk; saving as {self.path.name}.")

    def _keep_slip(self) -> None:
        if self.tracker.tally.progress.over:
            write_atomic(self.slip_path, self.slip_text)
            self._slip_written = self.slip_path
        elif self._slip_written:  # The ending was undone, so the slip is no longer true.
            with saving(self._slip_written):
                self._slip_written.unlink(missing_ok=True)
            self._slip_written = None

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


def resume(path: Path) -> TrackedGameStore:
    content, place = read_bytes(path), str(path)
    text = decode(content, place)
    data = parse(text, "json", place) if text.lstrip().startswith("{") else {}
    if {key.lower(): value for key, value in data.items()}.get("kind") != KIND:
        raise InputError(f"{place}: this is not a tracked game. To start one, name two lists.")
    saved = validated(TrackedGame, data, place)
    try:
        reports = [admit(each.rechecked(), "a list", True).report for each in saved.sessions]
        tracker = Tracker(reports, saved.seed, saved.started)
        notice = tracker.resume(saved.state, saved.done, saved.undone, saved.pending)
    except InputError as error:
        raise placed(error, place) from None
    store = TrackedGameStore(tracker, path, content)
    store.notices += filter(None, [f"Resumed in turn {tracker.tally.progress.turn}.", notice])
    return store


def start(
    entrants: Sequence[Entrant], path: Path | None = None, new: bool = False
) -> TrackedGameStore:
    """The unfinished game of these two lists, unless `new`; otherwise a fresh one.

    No saved game is ever replaced: a fresh game takes a free name.
    """
    wanted = path or _usual_path(entrants)
    if not new and (store := _unfinished(entrants, wanted, asked_for=path is not None)):
        return store
    reports = [each.report for each in entrants]
    tracker = Tracker(reports, secrets.randbits(53), int(time.time()))
    tracker.agree(settings_for(entrants))
    store = TrackedGameStore(tracker, _free(wanted))
    store.save()
    return store


def latest() -> Path:
    games = sorted(_folder().glob("*.json"), key=lambda each: each.stat().st_mtime)
    if not games:
        raise InputError("There is no tracked game to resume. To start one, name two lists.")
    return games[-1]


def _unfinished(
    entrants: Sequence[Entrant], wanted: Path, asked_for: bool
) -> TrackedGameStore | None:
    """The newest game under that name, if it is unfinished. It names the other unfinished ones."""
    taken = sorted(_taken(wanted), key=lambda each: each.stat().st_mtime_ns)
    if not taken:
        return None
    try:
        store = resume(taken[-1])
    except InputError as error:
        raise InputError(*error.problems, "It is left as it is; --restart starts afresh.") from None
    tally = store.tracker.tally
    same = [each.seal for each in tally.reports] == [each.report.seal for each in entrants]
    if asked_for and not same:
        raise InputError(
            f"{taken[-1]}: it holds a game of other lists; --restart starts one beside it."
        )
    for other in taken[:-1]:
        with suppress(InputError):
            if not (progress := resume(other).tracker.tally.progress).over:
                store.notices.append(f"An older one, in turn {progress.turn}, is kept as {other}.")
    return store if same and not tally.progress.over else None


def _folder() -> Path:
    return places.home() / "tracking"


def _usual_path(entrants: Sequence[Entrant]) -> Path:
    names = [
        f"{file_stem(each.report.fleet.title)[:24]}-{each.report.seal[:4]}" for each in entrants
    ]
    return _folder() / f"{'-v-'.join(names)}.json"


def _numbered(path: Path, number: int) -> Path:
    return path if number == 1 else path.with_name(f"{path.stem}-{number}{path.suffix}")


def _taken(path: Path) -> Iterator[Path]:
    for number in count(1):
        with saving(path):
            if not (each := _numbered(path, number)).exists():
                return
        yield each


def _free(path: Path) -> Path:
    return _numbered(path, len(list(_taken(path))) + 1)
