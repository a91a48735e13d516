"""Looks after an open fleet: its draft against a kill, its file's lock, the recent list."""

from pathlib import Path

from fleetforge.catalogue.catalogue import digest
from fleetforge.errors import SaveError
from fleetforge.fleet.model import Fleet
from fleetforge.tui.builder.bench import Bench
from fleetforge.tui.builder.recovery import draft_of
from fleetforge.tui.start.drafts import Abandoned, Keeper, abandoned
from fleetforge.tui.start.locks import Lock
from fleetforge.tui.start.recent import remember


class Custody:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._keeper = bench, Keeper(bench.draft_name)
        self._kept: tuple[Fleet, bool] | None = None
        self._path: Path | None = None
        self._lock: Lock | None = None
        self._warned = self._ended = False

    def update(self) -> list[str]:
        """Call it after any change. It gives warnings for the player, each only once."""
        return [] if self._ended else [*self._follow_the_file(), *self._keep_the_draft()]

    def earlier_draft(self) -> Abandoned | None:
        """Unsaved work on the same file, left by a builder that was killed."""
        file = None if self._bench.draft_name else self._bench.file
        return (
            next((x for x in abandoned() if x.draft.file == str(file.path)), None) if file else None
        )

    def end(self, *, discard: bool) -> None:
        """Unless the player chose to `discard` it, unsaved work stays to be recovered."""
        if discard and not self._ended:
            self._keeper.discard()
        elif not self._ended:
            self._keep_the_draft()
            self._keeper.let_go()
        self._ended = True
        if self._lock:
            self._lock.release()

    def _follow_the_file(self) -> list[str]:
        bench = self._bench
        path = bench.file.path if bench.file else None
        if path is None or path == self._path:
            return []
        remember(path, bench.catalogue.folder)
        if self._lock:
            self._lock.release()
        self._path, self._lock = path, Lock(digest(str(path.resolve()))[:32])
        if self._lock.acquire():
            return []
        return [
            f"{path.name} is open in another builder too. Neither will overwrite the other unasked."
        ]

    def _keep_the_draft(self) -> list[str]:
        bench = self._bench
        state = (bench.fleet, bench.is_unsaved)
        if state == self._kept:
            return []
        try:
            if bench.is_unsaved:
                self._keeper.keep(draft_of(bench))
            else:
                self._keeper.discard()
        except SaveError as error:
            first, self._warned = not self._warned, True
            return [f"Save often: no recovery copy can be kept. {error}"] if first else []
        self._kept = state
        return []
