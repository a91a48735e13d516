"""Locks that the system lets go of when a builder dies, however it dies."""

import contextlib
import sys
from typing import IO

from fleetforge.files import places


class Lock:
    """Where locks cannot be had at all (a read-only home, say), every lock counts as held."""

    def __init__(self, name: str) -> None:
        self._path = places.home() / "locks" / f"{name}.lock"
        self._file: IO[bytes] | None = None

    def acquire(self) -> bool:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._file = self._path.open("ab")
        except OSError:
            return True
        try:
            _lock(self._file)
        except (BlockingIOError, PermissionError):
            self._file.close()
            self._file = None
            return False
        except OSError:
            return True
        return True

    def release(self) -> None:
        if self._file:
            self._file.close()
            self._file = None
            with contextlib.suppress(OSError):
                self._path.unlink()

    def is_free(self) -> bool:
        free = self.acquire()
        self.release()
        return free


def _lock(file: IO[bytes]) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
