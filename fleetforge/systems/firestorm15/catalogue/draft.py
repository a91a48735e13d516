"""A catalogue that is being edited: its undo history, its saving, and a copy against crashes."""

import glob
import os
from contextlib import suppress
from pathlib import Path

from fleetforge.core import own_copies as own
from fleetforge.core.catalogue import Catalogue, digest
from fleetforge.core.figures import Figures
from fleetforge.core.library import Library, save_catalogue
from fleetforge.core.pack import pack, read_pack
from fleetforge.errors import FleetforgeError, InputError, SaveError
from fleetforge.files import places
from fleetforge.files.atomic import write_atomic
from fleetforge.files.locks import Lock
from fleetforge.files.text import file_stem, read_bytes
from fleetforge.systems.firestorm15.catalogue import edits
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, with_cards_to_change


class CatalogueDraft:
    def __init__(self, catalogue: FleetCatalogue, origin: FleetCatalogue | None = None) -> None:
        self.catalogue = catalogue
        self.origin = origin  # What it is the user's copy of.
        self.on_disk = catalogue if catalogue.folder else None
        self.saved: FleetCatalogue | None = None  # By this draft.
        self.became_default = False
        self._clean = catalogue
        self._rescue: tuple[Path, Lock] | None = None  # Its lock says that this editor still runs.
        self._done: list[tuple[str, FleetCatalogue]] = []
        self._undone: list[tuple[str, FleetCatalogue]] = []

    @classmethod
    def of(cls, given: Catalogue, library: Library) -> "CatalogueDraft":
        """The catalogue as it is on disk now, or the user's own copy where it is not theirs."""
        catalogue = with_cards_to_change(given)
        if catalogue.folder and own.is_editable(catalogue):
            return cls(with_cards_to_change(library.load(catalogue.folder)))
        return cls(own.own_copy(catalogue, library), catalogue)

    @classmethod
    def new(cls, name: str, library: Library, like: Catalogue | None = None) -> "CatalogueDraft":
        """An empty catalogue, or a copy of `like`, under a name that is not in use."""
        if not name.strip():
            raise InputError("A catalogue needs a name.")
        if library.has(name):
            raise InputError(f'A catalogue called "{name}" is installed already.')
        start = (
            own.unsaved(with_cards_to_change(like))
            if like
            else edits.empty_catalogue("new", Figures.PRINTED)
        )
        return cls(start.renamed(name.strip(), "1"))

    @property
    def is_changed(self) -> bool:
        return self.catalogue != self._clean

    def change(self, what: str, catalogue: FleetCatalogue) -> None:
        if catalogue != self.catalogue:
            self._done.append((what, self.catalogue))
            self._undone.clear()
            self.catalogue = catalogue

    def undo(self) -> str | None:
        """What was undone, if anything."""
        return self._step(self._done, self._undone)

    def redo(self) -> str | None:
        return self._step(self._undone, self._done)

    def _step(
        self, back: list[tuple[str, FleetCatalogue]], on: list[tuple[str, FleetCatalogue]]
    ) -> str | None:
        if not back:
            return None
        what, catalogue = back.pop()
        on.append((what, self.catalogue))
        self.catalogue = catalogue
        return what

    def save(self, *, overwrite: bool = False) -> FleetCatalogue:
        """An installed catalogue that got a new name or version is saved beside its old self."""
        library, before = Library(), self.on_disk
        is_installed = before and any(e.folder == before.folder for e in library.installed())
        is_beside = before and is_installed and before.ref != self.catalogue.ref
        if overwrite and before and before.folder and not is_beside:
            saved = save_catalogue(self.catalogue, before.folder)
        else:
            saved = own.save_own(self.catalogue, None if is_beside else before, library)
        self.drop_rescue()
        self.on_disk = self.saved = self._clean = saved
        if origin := before if is_beside else self.origin:
            with suppress(SaveError):  # The cards are saved, which is what matters.
                self.became_default = own.adopt(saved, origin, library)
        return saved

    def branch(self, name: str) -> None:
        """From now on it is a new catalogue, and the one that it was is left alone."""
        self.change("the new name", own.unsaved(self.catalogue.renamed(name)))
        self.on_disk = self.origin = None

    def keep_rescue(self) -> None:
        """Keeps unsaved work aside after each change, in case the program is killed."""
        if not self.is_changed:
            self.drop_rescue()
            return
        if self._rescue is None:
            self._hold(_rescue_folder() / f"{self._rescue_stem}-{os.urandom(4).hex()}.zip")
        assert self._rescue is not None
        write_atomic(self._rescue[0], pack(self.catalogue))

    def rescued(self) -> FleetCatalogue | None:
        """The unsaved work of an editor that has ended. It becomes this one's to keep or drop."""
        for path in self._other_rescues():
            with suppress(FleetforgeError):
                found = with_cards_to_change(read_pack(read_bytes(path), str(path)))
                if found != self.catalogue and self._hold(path):
                    return found
        return None

    @property
    def is_open_elsewhere(self) -> bool:
        """Whether an editor that is still running has unsaved changes to the same catalogue."""
        return not all(Lock.of(each, "editor").is_free() for each in self._other_rescues())

    def drop_rescue(self) -> None:
        with suppress(OSError):
            if self._rescue:
                self._rescue[0].unlink()
        self.let_go()

    def let_go(self) -> None:
        """Leaves the unsaved work, if any, for a later editor to recover."""
        if self._rescue:
            self._rescue[1].release()
        self._rescue = None

    def _hold(self, path: Path) -> bool:
        lock = Lock.of(path, "editor")
        if is_ours := lock.acquire():
            self._rescue = path, lock
        return is_ours

    def _other_rescues(self) -> list[Path]:
        found = places.found_in(_rescue_folder(), f"{glob.escape(self._rescue_stem)}*.zip")
        return [each for each in found if not (self._rescue and each == self._rescue[0])]

    @property
    def _rescue_stem(self) -> str:
        clean = self._clean
        key = digest(str(clean.folder.resolve()) if clean.folder else clean.label)[:8]
        return f"{file_stem(clean.info.name)}-{key}"


def _rescue_folder() -> Path:
    return places.home() / "unsaved-cards"
