"""A catalogue that is being edited: its undo history, its saving, and a copy against crashes."""

from contextlib import suppress
from pathlib import Path

from fleetforge.core.catalogue import digest
from fleetforge.core.figures import Figures
from fleetforge.core.library import Library, save_catalogue
from fleetforge.core.pack import pack, read_pack
from fleetforge.errors import FleetforgeError, InputError, SaveError
from fleetforge.files import places
from fleetforge.files.atomic import write_atomic
from fleetforge.files.text import file_stem, read_bytes
from fleetforge.systems.firestorm15.catalogue import edits, own
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue


class CatalogueDraft:
    def __init__(self, catalogue: FleetCatalogue, origin: FleetCatalogue | None = None) -> None:
        self.catalogue = catalogue
        self.origin = origin  # What it is the user's copy of.
        self.on_disk = catalogue if catalogue.folder else None
        self.saved: FleetCatalogue | None = None  # By this draft.
        self.became_default = False
        self._clean = catalogue
        self._done: list[tuple[str, FleetCatalogue]] = []
        self._undone: list[tuple[str, FleetCatalogue]] = []

    @classmethod
    def of(cls, catalogue: FleetCatalogue, library: Library) -> "CatalogueDraft":
        """The catalogue as it is on disk now, or the user's own copy where it is not theirs."""
        if catalogue.folder and own.is_editable(catalogue):
            return cls(library.load(catalogue.folder))
        return cls(own.own_copy(catalogue, library), catalogue)

    @classmethod
    def new(
        cls, name: str, library: Library, like: FleetCatalogue | None = None
    ) -> "CatalogueDraft":
        """An empty catalogue, or a copy of `like`, under a name that is not in use."""
        if not name.strip():
            raise InputError("A catalogue needs a name.")
        if library.has(name):
            raise InputError(f'A catalogue called "{name}" is installed already.')
        start = own.unsaved(like) if like else edits.empty_catalogue("new", Figures.PRINTED)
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
        """Unsaved work is kept aside after each change, in case the program is killed."""
        if self.is_changed:
            write_atomic(self._rescue_file, pack(self.catalogue))
        else:
            self.drop_rescue()

    def rescued(self) -> FleetCatalogue | None:
        try:
            found = read_pack(read_bytes(self._rescue_file), str(self._rescue_file))
        except FleetforgeError:
            return None
        return found if found != self.catalogue else None

    def drop_rescue(self) -> None:
        with suppress(OSError):
            self._rescue_file.unlink()

    @property
    def _rescue_file(self) -> Path:
        clean = self._clean
        key = digest(str(clean.folder.resolve()) if clean.folder else clean.label)[:8]
        return places.home() / "unsaved-cards" / f"{file_stem(clean.info.name)}-{key}.zip"
