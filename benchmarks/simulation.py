"""The speed of `simulate` beside release 1.0.0, its memory, the cost of saving, and a Dask cluster.

python -m benchmarks.simulation [--games 1000] [--jobs 2] [--only speed|saving|dask]

Commands are run as a user would run them, and compared by CPU time, start-up included.
`simulate` plays one example fleet against all six.
"""

import argparse
import json
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bots import filled_lists
from benchmarks.release import CHECKOUT, Cost, first_release, run_python
from benchmarks.targets import reported
from fleetforge import simulate
from fleetforge.core.stored_list import list_toml
from fleetforge.systems.firestorm15.fleet.model import GameType

FASTER_BY = 1.5
MOST_GROWTH = 1.25  # The bounded caches of odds are still filling after the first games.
MOST_FOR_SAVING = 1.3
_ROUNDS = 3
_CLUSTER_GAMES = 24
_FLEETS = Path("examples", "fleets")

Results = list[tuple[str, float, float]]


def gauntlet(tree: Path, games: int, jobs: int, seed: int) -> Cost:
    folder = tree / _FLEETS
    each = -(-games // len(list(folder.glob("*.toml"))))
    options = ["--games", each, "--jobs", jobs, "--seed", seed, "--format", "json"]
    return run_python(
        tree, "-m", "fleetforge", "simulate", folder / "terran.toml", folder, *options
    )


def speed(games: int, jobs: int) -> Results:
    """The two take turns, so that a busy moment does not fall on one alone."""
    with first_release() as release:
        old, new, new_again, old_again = (
            gauntlet(tree, games // 2, jobs, seed)
            for tree, seed in ((release, 1), (CHECKOUT, 1), (CHECKOUT, 2), (release, 2))
        )
    played = 2 * json.loads(new.output)["games"]
    before, now = old.cpu + old_again.cpu, new.cpu + new_again.cpu
    print(
        f"{played} games: {played / now:.1f} a second of CPU, and {played / before:.1f} with "
        f"release 1.0.0: {before / now:.2f} times as many; {new.megabytes:.0f} MB a process"
    )
    growth = new.megabytes / gauntlet(CHECKOUT, games // 8, jobs, 1).megabytes
    return [
        ("simulate, time against 1.0.0", now / before, 1 / FASTER_BY),
        ("simulate, memory for four times the games", growth, MOST_GROWTH),
    ]


def saving() -> Results:
    with TemporaryDirectory() as name:
        folder = Path(name)
        lists = [folder / "a.toml", folder / "b.toml"]
        for path, report in zip(
            lists, filled_lists("house", GameType.OPEN, 3000, 2, 1), strict=True
        ):
            path.write_text(list_toml(report.fleet), encoding="utf-8")
        unsaved = saved = 0.0
        for seed in range(_ROUNDS):
            play = ["-m", "fleetforge", "play", *lists, "--auto", "--seed", seed]
            unsaved += run_python(CHECKOUT, *play).cpu
            saved += run_python(CHECKOUT, *play, "--save", folder / f"{seed}.json").cpu
    return [("play --auto --save, against unsaved", saved / unsaved, MOST_FOR_SAVING)]


def same_on_dask(jobs: int) -> bool:
    dask = import_module("distributed")  # Only this part needs it.
    lists = [CHECKOUT / _FLEETS / f"{name}.toml" for name in ("terran", "aquan")]
    here = simulate(*lists, games=_CLUSTER_GAMES, seed=1)
    with (
        dask.LocalCluster(
            host="127.0.0.1",
            n_workers=jobs,
            threads_per_worker=1,
            dashboard_address=None,
            # Without a dashboard the scheduler still serves its health page, so say where.
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        ) as cluster,
        dask.Client(cluster) as client,
    ):
        there = simulate(*lists, games=_CLUSTER_GAMES, seed=1, executor=client.get_executor())
    same = (here.wins, here.draws, here.squadrons()) == (there.wins, there.draws, there.squadrons())
    print(f"{there.games} games on a Dask cluster: {'the same' if same else 'ANOTHER'} result")
    return same


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--only", choices=("speed", "saving", "dask"))
    given = parser.parse_args()
    results = speed(given.games, given.jobs) if given.only in (None, "speed") else []
    results += saving() if given.only in (None, "saving") else []
    differs = given.only in (None, "dask") and not same_on_dask(given.jobs)
    return reported(results) or int(differs)


if __name__ == "__main__":
    sys.exit(main())
