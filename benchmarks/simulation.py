"""1,000 six-turn games of 800 points between good bots, on two cores, and the memory they take.

python -m benchmarks.simulation [--games 1000] [--jobs 2]

It runs the command as a user would, with one example fleet against all six. The target is a
minute. CPU time is given too, since it is the steadier figure on a machine that is busy.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from typing import NamedTuple

from fleetforge.files import places

SECONDS_A_THOUSAND = 60
MOST_GROWTH = 1.25  # The bounded caches of odds are still filling after the first games.


class Cost(NamedTuple):
    games: int
    turns: float
    seconds: float
    cpu: float
    megabytes: float  # Of the largest process.


def measure(games: int, jobs: int) -> Cost:
    folder = places.bundled("examples") / "fleets"
    each = -(-games // len(list(folder.glob("*.toml"))))
    arguments = [folder / "terran.toml", folder, "--games", each, "--jobs", jobs, "--seed", 1]
    command = [sys.executable, "-m", "fleetforge", "simulate", "--format", "json", *arguments]
    began = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        results = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    megabytes = usage.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)
    cpu, seconds = usage.ru_utime + usage.ru_stime, time.perf_counter() - began
    return Cost(results["games"], results["turns"], seconds, cpu, megabytes)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=2)
    given = parser.parse_args()
    short, full = (measure(games, given.jobs) for games in (given.games // 4, given.games))
    for games, turns, seconds, cpu, megabytes in (short, full):
        print(
            f"{games} games of {turns:.1f} turns: {seconds:.1f} s, "
            f"{1000 * cpu / games:.0f} ms of CPU a game, {megabytes:.0f} MB a process"
        )
    thousand = 1000 * full.seconds / full.games
    print(f"1,000 games in {thousand:.1f} s; the target is {SECONDS_A_THOUSAND} s")
    return int(thousand > SECONDS_A_THOUSAND or full.megabytes > MOST_GROWTH * short.megabytes)


if __name__ == "__main__":
    sys.exit(main())
