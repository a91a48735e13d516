"""Start-up beside release 1.0.0: `python -m benchmarks.start_up [SYSTEM=SOURCE]...`.

The bundled games are always there. Each SYSTEM=SOURCE is imported too, as by `cards import`.
"""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.builder import EXAMPLE, OURS, PROBE
from benchmarks.release import CHECKOUT, first_release, run_python
from benchmarks.targets import reported

RUNS = 25


def check_one_list(tree: Path) -> float:
    return run_python(tree, "-m", "fleetforge", "check", EXAMPLE).cpu


def first_frame(words: str, *arguments: object) -> Callable[[Path], float]:
    return lambda tree: float(run_python(tree, "-c", PROBE + OURS, words, *arguments).output)


def main(imports: list[str]) -> int:
    work = {
        "check of one list": check_one_list,
        "first frame of the start screen": first_frame("New fleet"),
        "first frame with a fleet": first_frame("Razorthorn", EXAMPLE),
    }
    results = []
    with TemporaryDirectory() as home, first_release() as old:
        os.environ["FLEETFORGE_HOME"] = home
        for system, _, source in (each.partition("=") for each in imports):
            run_python(CHECKOUT, "-m", "fleetforge", "cards", "import", source, "--system", system)
        for name, measure in work.items():
            # The two take turns, so that a busy moment does not fall on one alone.
            runs = [(measure(old), measure(CHECKOUT)) for _ in range(RUNS)]
            then, now = map(min, zip(*runs, strict=True))
            results.append((f"{name}, to 1.0.0's {then:.2f} s of CPU", now / then, 1.0))
    return reported(results)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
