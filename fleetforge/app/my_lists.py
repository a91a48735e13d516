"""A player's lists, each saved at every change: those in the home folder, and the recent files."""

import hashlib
import io
import secrets
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fleetforge.app import recent, saving
from fleetforge.app.editor import ListEditor
from fleetforge.app.opening import Answers, ListSource, Opened, Question, open_list
from fleetforge.app.workspace import Workspace
from fleetforge.core.report import Report
from fleetforge.core.stored_list import StoredList
from fleetforge.errors import FleetforgeError, InputError
from fleetforge.files import atomic, limits, places
from fleetforge.files.archives import is_zip, members
from fleetforge.files.text import file_stem, read_bytes, within_limit

_LONGEST_NAME = 200


class ListEntry(NamedTuple):
    key: str
    path: Path
    is_elsewhere: bool  # A file that the terminal opened, outside the folder of lists.
    report: Report | None
    game: str = ""
    problem: str = ""  # Why it cannot be read.


class MyLists:
    """A list is known by a key, which says nothing of its path. Its undo lasts while this does."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.folder = workspace.home.absolute() / "lists"
        self._deleted = self.folder / "deleted"
        self._editors: dict[str, ListEditor] = {}
        self._forgotten: dict[str, recent.RecentFleet] = {}
        self._cards_read = self._card_files()

    def entries(self) -> list[ListEntry]:
        """Every list with a fresh verdict, the one changed last first."""
        files = sorted(self._files().items(), key=lambda each: -each[1].stat().st_mtime)
        return [self._entry(key, path) for key, path in files]

    def of_game(self, game: str) -> list[ListEntry]:
        """By the game's name, since BattleScribe's games all have one system."""
        return [each for each in self.entries() if each.report and each.game == game]

    def path_of(self, key: str) -> Path:
        if not (path := self._files().get(key)):
            raise InputError("There is no such list here. It may have been deleted.")
        return path

    def editor(self, key: str) -> ListEditor:
        """The list's editor, read again if another program has changed its file."""
        before = self._editors[key].file if key in self._editors else None
        path = before.path if before and before.path.is_file() else self.path_of(key)
        source = ListSource.of_file(path)
        assert isinstance(source.content, bytes)
        file = saving.FleetFile.of(path, source.content)
        if file != before:
            self._editors[key] = self._read(source, file)
        return self._editors[key]

    def save(self, key: str) -> None:
        """Saves a change. If that fails the list is again what its file holds."""
        try:
            if (editor := self._editors[key]).is_unsaved:
                editor.save()
        except FleetforgeError:
            del self._editors[key]
            raise

    def opened(self, source: ListSource, answers: Answers) -> Opened | Question:
        """A list that is not yet kept, or the next question. It may be of any game."""
        if own := self.workspace.context.system:
            with suppress(InputError):
                step = open_list(source, self.workspace.but(catalogue=None, event=None), answers)
                if isinstance(step, Opened) and step.loaded.report.system != own:
                    return step
        return open_list(source, self.workspace, answers)

    def add(self, fleet: StoredList) -> str:
        """Keeps a stamped list as a new one, whatever its name, and returns its key."""
        path = self._free_path(fleet.name)
        saving.save_as(fleet, path, self.workspace.home)
        recent.remember(self.workspace, path, None)
        return self._key(path)

    def copy(self, key: str) -> str:
        fleet, ending = self.editor(key).stamped, " (copy)"
        return self.add(fleet.but(name=fleet.title[: _LONGEST_NAME - len(ending)] + ending))

    def delete(self, key: str) -> None:
        """Moves a list to `deleted`. A file that is kept elsewhere is only listed no more."""
        path = self.path_of(key)
        if path.parent == self.folder:
            self._move(path, self._deleted)
        else:
            self._forgotten[key] = self._recent()[path]
        recent.forget(self.workspace, path)

    def deleted(self, most: int) -> Iterator[tuple[str, StoredList]]:
        """The lists that can be brought back, with their keys, the one deleted last first."""
        paths = places.found_in(self._deleted, "[!.]*")
        for path in sorted(paths, key=lambda each: -each.stat().st_mtime)[:most]:
            with suppress(InputError):
                yield self._key(path), saving.stored_list(read_bytes(path), path)

    def undelete(self, key: str) -> None:
        if found := self._forgotten.pop(key, None):
            recent.remember(
                self.workspace, Path(found.file), Path(found.cards) if found.cards else None
            )
        for path in places.found_in(self._deleted, "*"):
            if self._key(path) == key and not (self.folder / path.name).exists():
                self._move(path, self.folder)

    def backup(self) -> bytes:
        """Every list's file in one zip, even one that cannot be read now."""
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for key, path in self._files().items():
                archive.write(path, f"{key}/{path.name}")
        return file.getvalue()

    def restore(self, data: bytes, place: str) -> int:
        """Adds the lists of a backup that are not here already, and returns how many."""
        everything = members(data, place) if is_zip(data) else ()
        found = [each for each in everything if each.path.suffix in saving.SUFFIXES]
        if not 0 < len(found) <= limits.LISTS_IN_BACKUP:
            most = f"{limits.LISTS_IN_BACKUP:,}"
            raise InputError(f"{place}: this is no backup, which is a zip of 1 to {most} lists.")
        here = {path.read_bytes() for path in self._files().values()}
        new: dict[bytes, StoredList] = {}
        for each in found:
            content = within_limit(each.read(), each.place, limits.FLEET_BYTES)
            if content not in here:
                new[content] = saving.stored_list(content, Path(each.place))
        for content, fleet in new.items():
            suffix = ".json" if content.lstrip().startswith(b"{") else ".toml"
            atomic.write_atomic(self._free_path(fleet.name).with_suffix(suffix), content)
        return len(new)

    def refresh(self) -> None:
        """Takes up the catalogues on disk, if they have changed. That ends every list's undo."""
        if (now := self._card_files()) != self._cards_read:
            self.workspace, self._cards_read = self.workspace.afresh(), now
            self._editors.clear()

    def _card_files(self) -> dict[Path, float]:
        found = places.found_in(self.workspace.home, "catalogues/[!.]*/[!.]*")
        return {each: each.lstat().st_mtime for each in found}

    def _entry(self, key: str, path: Path) -> ListEntry:
        is_elsewhere = path.parent != self.folder
        try:
            editor = self.editor(key)
        except FleetforgeError as error:
            return ListEntry(key, path, is_elsewhere, None, problem=str(error))
        return ListEntry(key, path, is_elsewhere, editor.report, editor.words.game)

    def _read(self, source: ListSource, file: saving.FleetFile) -> ListEditor:
        workspace = self.workspace
        with suppress(InputError):
            assert isinstance(source.content, bytes)
            workspace = workspace.for_system(saving.stored_list(source.content, file.path).system)
        if found := self._recent().get(file.path):
            workspace = Workspace(found.context(workspace.context))
        loaded = source.read(workspace.context, {})
        if not loaded.can_be_saved_over:
            raise InputError(f"{file.path} is no fleet file. Open it, to keep a copy here.")
        return ListEditor(loaded.report, workspace, file=file)

    def _recent(self) -> dict[Path, recent.RecentFleet]:
        return {Path(each.file): each for each in recent.recent_fleets(self.workspace)}

    def _files(self) -> dict[str, Path]:
        paths = (*self._recent(), *places.found_in(self.folder, "[!.]*"))
        return {self._key(x): x for x in paths if x.suffix in saving.SUFFIXES and x.is_file()}

    def _key(self, path: Path) -> str:
        is_ours = path.parent in (self.folder, self._deleted)
        return hashlib.sha256(bytes(Path(path.name) if is_ours else path)).hexdigest()[:12]

    def _free_path(self, name: str) -> Path:
        return self.folder / f"{file_stem(name[:40], 'fleet')}-{secrets.token_hex(4)}.toml"

    def _move(self, path: Path, folder: Path) -> None:
        with atomic.saving(path):
            folder.mkdir(exist_ok=True)
            path.replace(folder / path.name).touch()
