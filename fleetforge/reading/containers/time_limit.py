"""A limit on the time that a library may spend on one file."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

_CALLS_BETWEEN_LOOKS = 2_000


class OutOfTime(BaseException):
    """No Exception, since the libraries catch those and carry on."""


@contextmanager
def at_most(seconds: float) -> Iterator[None]:
    """Counts this thread's own time, so a busy machine refuses no good file.

    A profiling hook works in any thread and on any system, which a signal does not.
    """
    deadline, calls, previous = time.thread_time() + seconds, count(), sys.getprofile()

    def look(*_: object) -> None:
        if next(calls) % _CALLS_BETWEEN_LOOKS == 0 and time.thread_time() >= deadline:
            raise OutOfTime

    sys.setprofile(look)
    try:
        yield
    finally:
        sys.setprofile(previous if callable(previous) else None)
