"""Locks between programs, which the system lets go of when one dies, however it dies.

They are kept in the user's folder, so that none litters a folder of lists. Where no lock can be
had at all (a read-only home, say), work goes on without one.
"""

import contextlib
import hashlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from fleetforge.errors import SaveError
from fleetforge.files import places

_WAIT_SECONDS = 10.0


class Lock:
    def __init__(self, name: str, home: Path | None = None) -> None:
        from filelock import FileLock  # It is slow to load, and most commands lock nothing.

        folder = (home or places.home()) / "locks"
        self._lock = FileLock(folder / f"{name}.lock", thread_local=False)

    @classmethod
    def of(cls, path: Path, purpose: str, home: Path | None = None) -> "Lock":
        """The lock of one file or folder, however its path is spelt."""
        spelling = os.fsencode(os.path.normcase(os.path.realpath(path)))
        return cls(f"{purpose}-{hashlib.sha256(spelling).hexdigest()[:32]}", home)

    def acquire(self, seconds: float = 0) -> bool:
        """Whether it is ours now: False if another still holds it after so many seconds."""
        try:
            self._lock.acquire(timeout=seconds, poll_interval=0.005)
        except TimeoutError:
            return False
        except (OSError, NotImplementedError):
            pass
        return True

    def release(self) -> None:
        with contextlib.suppress(OSError):
            self._lock.release(force=True)

    def remove(self) -> None:
        """Releases a lock whose name will not be used again, and deletes its file."""
        self.release()
        with contextlib.suppress(OSError):
            Path(self._lock.lock_file).unlink()

    def is_free(self) -> bool:
        free = self.acquire()
        self.release()
        return free


@contextlib.contextmanager
def updating(path: Path, home: Path | None = None) -> Iterator[None]:
    """Keeps other programs from updating a file. Read it afresh, change and write it within."""
    if sys.platform == "emscripten":  # In a browser, the page's worker holds the lock.
        yield
        return
    lock = Lock.of(path, "update", home)
    if not lock.acquire(_WAIT_SECONDS):
        raise SaveError(f"{path}: not saved: another program is still writing it. Try again.")
    try:
        yield
    finally:
        lock.release()
