"""`fleetforge check` beside check-jsonschema, whole processes: `python -m benchmarks.check`."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.targets import reported
from fleetforge.core.stored_list import list_toml
from fleetforge.files import places
from fleetforge.systems.firestorm15.advice.fill import fill
from fleetforge.systems.firestorm15.catalogue.folder import load_catalogue
from fleetforge.systems.firestorm15.fleet.model import Fleet, GameType
from fleetforge.systems.firestorm15.rules.report import check

SCRIPTS = Path(sys.executable).parent
SCHEMA = places.bundled("schemas") / "fleet.schema.json"
DESIGNS = 240


class Run(NamedTuple):
    seconds: float
    megabytes: float


def write_lists(folder: Path, count: int) -> list[str]:
    """Varied 800-point lists of every faction. A quarter claim a lower MFV, and so are illegal."""
    catalogue, random = load_catalogue(places.bundled("stat_cards")), Random(1)
    factions = list(catalogue.factions)
    designs: list[Fleet] = []
    while len(designs) < DESIGNS:
        blank = Fleet(game=GameType.TOURNAMENT, mfv=800, faction=random.choice(factions))
        designs += (
            e.report.fleet for e in fill(check(blank, catalogue), seed=len(designs)).proposals
        )
    names = [f"{number}.toml" for number in range(count)]
    for name in names:
        design = random.choice(designs)
        squadrons = tuple(random.sample(design.squadrons, len(design.squadrons)))
        mfv = random.choice([800, 800, 800, 750])
        fleet = design.but(name=f"Fleet {name}", mfv=mfv, squadrons=squadrons)
        (folder / name).write_text(list_toml(fleet), encoding="utf-8")
    return names


def run(command: list[str], folder: Path, worst_exit: int) -> Run:
    began = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if not 0 <= process.returncode <= worst_exit:
        raise subprocess.CalledProcessError(process.returncode, command[:3])
    unit = 1 if sys.platform == "darwin" else 1024
    return Run(time.perf_counter() - began, usage.ru_maxrss * unit / 1e6)


def measure(folder: Path, names: list[str], rounds: int, with_peer: bool = True) -> list[Run]:
    """The best of each. The two take turns, so that a busy moment does not fall on one alone."""
    commands = [([str(SCRIPTS / "fleetforge"), "check", *names], 1)]
    if with_peer:
        commands += [([str(SCRIPTS / "check-jsonschema"), "--schemafile", str(SCHEMA), *names], 0)]
    runs = [[run(command, folder, worst) for command, worst in commands] for _ in range(rounds)]
    return [min(each) for each in zip(*runs, strict=True)]


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # Installed modules come compiled; so must these, whatever the checkout allows.
        os.environ.update(
            FLEETFORGE_HOME=scratch, PYTHONPYCACHEPREFIX=scratch, PYTHONDONTWRITEBYTECODE=""
        )
        names = write_lists(folder, 10_000)
        one, peer_one = measure(folder, names[:1], 15)
        thousand, peer_thousand = measure(folder, names[:1_000], 7)
        [many] = measure(folder, names, 3, with_peer=False)
    print(f"One list: {one.seconds:.3f} s; check-jsonschema {peer_one.seconds:.3f} s.")
    print(f"1,000: {thousand.seconds:.2f} s; check-jsonschema {peer_thousand.seconds:.2f} s.")
    print(f"10,000: {many.seconds:.2f} s.")
    results = [
        ("one list, to check-jsonschema", one.seconds / peer_one.seconds, 1.0),
        ("1,000 lists, to check-jsonschema", thousand.seconds / peer_thousand.seconds, 0.5),
        ("10,000 lists, to 1,000", many.seconds / thousand.seconds, 10),
        ("10,000 lists, MB", many.megabytes, 300),
    ]
    return reported(results)


if __name__ == "__main__":
    sys.exit(main())
