"""Where games are saved. No game writes over another, and a failure never stops one."""

import json
import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from fleetforge.errors import InputError, SaveError
from fleetforge.files import places
from fleetforge.files.atomic import saving, write_atomic
from fleetforge.files.locks import updating
from fleetforge.files.text import file_stem
from fleetforge.systems.firestorm15.play.saves import (
    SavedGame,
    journal_heading,
    journal_of,
    read_save,
)

Stamp = tuple[int, int, int] | None


class SaveFile:
    """One game's file. If anything else writes to it, this game moves to a new name."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problem: str | None = None  # Why the last save failed.
        self._stamp = _stamp(path)
        self._heading = ""  # Of a journal that is yet to be begun.

    @classmethod
    def for_new_game(cls, names: Sequence[str], path: Path | None = None) -> "SaveFile":
        """A path that the player names may hold nothing, or a game that is finished."""
        if path is None:
            stem = "-v-".join(file_stem(each)[:24] for each in names)
            return cls(_unused(folder() / f"{stem}-{time.strftime('%Y%m%d')}.json"))
        if os.path.lexists(path):
            try:
                finished = read_save(path).finished
            except InputError as error:
                raise InputError(*error.problems, "It is left as it is; save elsewhere.") from None
            if not finished:
                raise InputError(f"{path}: it holds an unfinished game; --resume goes on with it.")
        return cls(path)

    def write(self, text: str) -> list[str]:
        """What the player should be told: each failure once, and its end."""
        notices, before = [], self.problem
        try:
            with updating(self.path):
                if _stamp(self.path) not in (self._stamp, None):
                    theirs, self.path, self._stamp = self.path, _unused(self.path), None
                    notices.append(
                        f"Something else has written {theirs.name}; saving as {self.path.name}."
                    )
                write_atomic(self.path, text)
                self.problem, self._stamp = None, _stamp(self.path)
                self._heading = journal_heading(text)
                with saving(self.path):
                    journal_of(self.path).unlink(missing_ok=True)
        except SaveError as error:
            self.problem = str(error)
        if self.problem != before:
            said = f"{self.problem} The game goes on." if self.problem else "Saving works again."
            notices.append(said)
        return notices

    def append(self, answers: Sequence[dict[str, Any]]) -> bool:
        """Adds answers to the journal beside the file. False if the file must be written whole."""
        if self.problem or self._stamp is None or _stamp(self.path) != self._stamp:
            return False
        lines = "".join(json.dumps(each) + "\n" for each in answers)
        try:
            with journal_of(self.path).open("a", encoding="utf-8") as journal:
                journal.write(self._heading + lines)
        except OSError:
            return False
        self._heading = ""
        return True


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def _unused(path: Path) -> Path:
    # Random rather than counted, so that two games that start together cannot agree.
    return path.with_name(f"{path.stem[:100]}-{os.urandom(3).hex()}{path.suffix}")


def folder() -> Path:
    return places.home() / "games"


def saved_games() -> Iterator[tuple[Path, SavedGame | InputError]]:
    """The games in the user's folder, the newest first. Each is read when it is reached."""
    stamped = [(stamp[1], each) for each in folder().glob("*.json") if (stamp := _stamp(each))]
    for _, path in sorted(stamped, reverse=True):
        try:
            yield path, read_save(path)
        except InputError as error:
            yield path, error


def latest(*, unfinished: bool = False) -> tuple[Path, list[str]]:
    """The newest game, and what was wrong with any newer files."""
    passed_over: list[str] = []
    for path, saved in saved_games():
        if isinstance(saved, InputError):
            passed_over.append(saved.problems[0])
        elif not (unfinished and saved.finished):
            return path, passed_over
    what = "unfinished" if unfinished else "saved"
    raise InputError(*passed_over, f"There is no {what} game in {folder()}.")
