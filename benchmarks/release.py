"""Release 1.0.0 from this repository's history, to be measured beside the checkout in one run."""

import compileall
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parent.parent
_COMMIT = "9c34760"


class Cost(NamedTuple):
    """What a process took, with those that it started."""

    cpu: float
    seconds: float
    megabytes: float  # Of the largest process.
    output: str


@contextmanager
def first_release() -> Iterator[Path]:
    """Unpacks release 1.0.0 into a temporary folder, and gives the folder."""
    archive = subprocess.run(["git", "archive", _COMMIT], cwd=CHECKOUT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"Release 1.0.0 ({_COMMIT}) is not in this history; a full git clone has it.")
    with TemporaryDirectory() as name:
        subprocess.run(["tar", "-x", "-C", name], input=archive.stdout, check=True)
        for tree in (Path(name), CHECKOUT):  # So that neither pays for compiling in a timed run.
            compileall.compile_dir(tree / "fleetforge", quiet=1)
        yield Path(name)


def run_python(
    tree: Path, *arguments: object, folder: Path | None = None, worst_exit: int = 0
) -> Cost:
    """Runs Python with the `fleetforge` of one tree: `CHECKOUT`, or that of `first_release`."""
    command = [sys.executable, *map(str, arguments)]
    # Without a safe path, a package in the working folder would come before the tree's.
    environment = os.environ | {"PYTHONPATH": str(tree), "PYTHONSAFEPATH": "1"}
    began = time.perf_counter()
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if not 0 <= process.returncode <= worst_exit:
        raise subprocess.CalledProcessError(process.returncode, command[:4])
    megabytes = usage.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - began, megabytes, output)
