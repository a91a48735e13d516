"""Worker processes that start the same way on every system, and leave Ctrl-C to their parent."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor
from contextlib import contextmanager, redirect_stderr
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection, wait
from threading import Event, Thread
from typing import Any, TypeVar

from fleetforge.errors import FleetforgeError

T = TypeVar("T")
MOST_JOBS = 61 if sys.platform == "win32" else 256
_POLITE = 10
_closing = Event()  # In a worker.


def cores() -> int:
    """Those that this process may use."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_JOBS)


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        # A worker may start here. It inherits the mask, which covers it until it is ready.
        with _interrupts_held():
            return super().submit(_unless_closing, fn, *args, **kwargs)


def _unless_closing(fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
    """Work that has already been sent to a worker cannot be cancelled in the usual way."""
    if _closing.is_set():
        raise CancelledError
    return fn(*args, **kwargs)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def worker_pool(jobs: int, background: bool = False) -> Iterator[ProcessPoolExecutor]:
    """`background` workers give way to whatever else the machine is doing."""
    try:
        # multiprocessing hands standard error to a helper process, and a screen's has no file.
        with redirect_stderr(sys.__stderr__):
            spawn = get_context("spawn")
            line, own_end = spawn.Pipe(duplex=False)
            pool = _Pool(min(jobs, MOST_JOBS), spawn, _prepare, (line, background))
    except (OSError, NotImplementedError) as error:
        raise FleetforgeError(f"No worker could be started ({error}); try --jobs 1.") from None
    try:
        yield pool
    except BrokenExecutor:
        raise FleetforgeError("A worker was stopped from outside, or ran out of memory.") from None
    finally:
        own_end.close()
        pool.shutdown(cancel_futures=True)
        line.close()


def _prepare(line: Connection, background: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_watch_the_parent, args=(line,), daemon=True).start()
    collect_seldom()
    if background and hasattr(os, "nice"):
        os.nice(_POLITE)


def collect_seldom() -> None:
    """Tunes the garbage collector of a process whose work is to play games."""
    gc.set_threshold(100_000)


def _watch_the_parent(line: Connection) -> None:
    """It hangs up when the pool closes; and if it is killed, its workers must not stay behind."""
    wait([line])
    _closing.set()
    if parent := parent_process():
        parent.join()
        os._exit(1)
