"""The tracked games of the home folder, for a front that comes back to them request by request."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from fleetforge.app import tracking
from fleetforge.app.workspace import Workspace
from fleetforge.core.report import Report
from fleetforge.core.tracking.protocol import GameAtTable
from fleetforge.core.tracking.store import tracked_files
from fleetforge.errors import InputError


class MyGames:
    """A game is known by a key. It stays in hand, with its question, until its file changes."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._in_hand: dict[Path, GameAtTable] = {}

    def start(self, reports: Sequence[Report]) -> str:
        """The key of the unfinished game of two lists, or else of a fresh one."""
        file = tracking.start_game(self.workspace, reports).file
        if file.problem:
            raise InputError(file.problem)
        return _key(file.path)

    def game(self, key: str) -> GameAtTable:
        for path in tracked_files(self.workspace.home):
            if _key(path) == key:
                if path not in self._in_hand or not self._in_hand[path].file.is_current:
                    self._in_hand[path] = tracking.resume_game(self.workspace, path)
                return self._in_hand[path]
        raise InputError("There is no such game here.")

    def revision(self, game: GameAtTable) -> str:
        """Names what the game's file holds now."""
        return hashlib.sha256(game.file.path.read_bytes()).hexdigest()[:12]

    def latest(self, most: int) -> Iterator[tuple[str, GameAtTable]]:
        """The games that were played last, with their keys."""
        for key in map(_key, tracked_files(self.workspace.home)[:most]):
            with suppress(InputError):
                yield key, self.game(key)


def _key(path: Path) -> str:
    return hashlib.sha256(bytes(Path(path.name))).hexdigest()[:12]
