"""Looks after an open list: its draft against a kill, its file's lock and the recent list."""

import contextlib
from pathlib import Path

from fleetforge.app.drafts import Abandoned, Draft, DraftStore, abandoned
from fleetforge.app.editor import ListEditor
from fleetforge.app.opening import Answers, CatalogueQuestion
from fleetforge.app.recent import remember, storable
from fleetforge.app.saving import FleetFile
from fleetforge.app.workspace import Workspace
from fleetforge.core.catalogue import Catalogue, digest
from fleetforge.core.context import Context
from fleetforge.core.stored_list import StoredList
from fleetforge.errors import InputError, SaveError
from fleetforge.files.locks import Lock


class Autosave:
    def __init__(self, editor: ListEditor) -> None:
        self._editor, self._drafts = editor, DraftStore(editor.workspace, editor.draft_name)
        self._kept: tuple[StoredList, bool] | None = None
        self._path: Path | None = None
        self._lock: Lock | None = None
        self._warned = self._ended = False

    def update(self) -> list[str]:
        """Brings the draft up to date after any change. Gives warnings, each only once."""
        return [] if self._ended else [*self._follow_the_file(), *self._keep_the_draft()]

    def earlier_draft(self) -> Abandoned | None:
        """Unsaved work on the same file, left by a builder that was killed."""
        file = None if self._editor.draft_name else self._editor.file
        if file is None:
            return None
        left = abandoned(self._editor.workspace)
        return next((each for each in left if each.draft.file == str(file.path)), None)

    def end(self, *, discard: bool) -> None:
        """Lets go of the list. Unsaved work stays to be recovered, unless told to `discard` it."""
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
        remember(editor.workspace, path, editor.catalogue.folder)
        if self._lock:
            self._lock.release()
        self._path, self._lock = path, Lock(digest(str(path.resolve()))[:32], editor.workspace.home)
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


def recover(
    found: Abandoned, workspace: Workspace, answers: Answers | None = None
) -> ListEditor | CatalogueQuestion:
    """An editor on an abandoned draft; or, if its catalogue is gone, the question which to use."""
    draft = found.draft
    try:
        catalogue = _catalogue(draft, (answers or Answers()).over(workspace).context)
    except InputError as error:
        return CatalogueQuestion(str(error), tuple(workspace.catalogues(system=draft.fleet.system)))
    if draft.event and not workspace.context.event:
        # An event that no longer suits its catalogue must not cost the player the list.
        with contextlib.suppress(InputError):
            event = workspace.but(event=draft.event, catalogue=None).context.event_for(catalogue)
            workspace = workspace.but(event=event, catalogue=catalogue)
    editor = ListEditor(
        workspace.context.check(draft.fleet, catalogue),
        workspace,
        file=FleetFile(Path(draft.file), draft.digest) if draft.file else None,
        source=Path(draft.source) if draft.source else None,
        unsaved=True,
    )
    editor.draft_name, editor.said = found.name, "Recovered; not saved yet"
    return editor


def _catalogue(draft: Draft, context: Context) -> Catalogue:
    given = context.catalogue
    if given and given.info.system == draft.fleet.system:
        return given
    with contextlib.suppress(InputError):
        if draft.cards:
            return context.library.load(Path(draft.cards))
    return Context(library=context.library).catalogue_for(draft.fleet.catalogue, draft.fleet.system)
