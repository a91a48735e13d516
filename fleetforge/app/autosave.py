"""Looks after an open fleet: its draft against a kill, its file's lock, the recent list."""

from pathlib import Path

from fleetforge.app.drafts import Abandoned, Draft, DraftStore, abandoned
from fleetforge.app.editor import ListEditor
from fleetforge.app.recent import remember, storable
from fleetforge.core.catalogue import digest
from fleetforge.errors import SaveError
from fleetforge.files.locks import Lock
from fleetforge.systems.firestorm15.fleet.model import Fleet


class Autosave:
    def __init__(self, editor: ListEditor) -> None:
        self._editor, self._drafts = editor, DraftStore(editor.draft_name)
        self._kept: tuple[Fleet, bool] | None = None
        self._path: Path | None = None
        self._lock: Lock | None = None
        self._warned = self._ended = False

    def update(self) -> list[str]:
        """Call it after any change. It gives warnings for the player, each only once."""
        return [] if self._ended else [*self._follow_the_file(), *self._keep_the_draft()]

    def earlier_draft(self) -> Abandoned | None:
        """Unsaved work on the same file, left by a builder that was killed."""
        file = None if self._editor.draft_name else self._editor.file
        return (
            next((x for x in abandoned() if x.draft.file == str(file.path)), None) if file else None
        )

    def end(self, *, discard: bool) -> None:
        """Unless the player chose to `discard` it, unsaved work stays to be recovered."""
        if discard and not self._ended:
            self._drafts.discard()
        elif not self._ended:
            self._keep_the_draft()
            self._drafts.let_go()
        self._ended = True
        if self._lock:
            self._lock.release()

    def _follow_the_file(self) -> list[str]:
        editor = self._editor
        path = editor.file.path if editor.file else None
        if path is None or path == self._path:
            return []
        remember(path, editor.catalogue.folder)
        if self._lock:
            self._lock.release()
        self._path, self._lock = path, Lock(digest(str(path.resolve()))[:32])
        if self._lock.acquire():
            return []
        return [
            f"{path.name} is open in another builder too. Neither will overwrite the other unasked."
        ]

    def _keep_the_draft(self) -> list[str]:
        editor = self._editor
        state = (editor.fleet, editor.is_unsaved)
        if state == self._kept:
            return []
        try:
            if editor.is_unsaved:
                self._drafts.keep(draft_of(editor))
            else:
                self._drafts.discard()
        except SaveError as error:
            first, self._warned = not self._warned, True
            return [f"Save often: no recovery copy can be kept. {error}"] if first else []
        self._kept = state
        return []


def draft_of(editor: ListEditor) -> Draft:
    return Draft(
        fleet=editor.stamped,
        cards=storable(editor.catalogue.folder),
        event=editor.context.event,
        file=storable(editor.file.path) if editor.file else None,
        digest=editor.file.digest if editor.file else "",
        source=storable(editor.source),
    )
