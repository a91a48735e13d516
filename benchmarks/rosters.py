"""The 2nd edition beside 1.5, whole processes: `python -m benchmarks.rosters [DATA]`.

DATA is a folder of the community's BattleScribe files; without it, the tests' invented ships serve.
Times are of the processor. `benchmarks.roster_edit` measures an edit.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.targets import reported
from fleetforge.core.catalogue import Catalogue
from fleetforge.core.library import Library
from fleetforge.core.stored_list import list_toml
from fleetforge.core.system import system_of
from fleetforge.files import places
from fleetforge.rosters.battlescribe.ros_writer import to_rosz
from fleetforge.rosters.report import RosterReport

SECOND = "firestorm-armada-2"
INVENTED = Path(__file__).parents[1] / "tests" / "contract" / SECOND / "cards"


def grand_fleet(catalogue: Catalogue) -> RosterReport:
    """Terran squadrons, each with an option, for as long as 2,000 points allow any."""
    system = system_of(SECOND)
    terms = {"faction": "terran", "mfv": "2000"}
    report = system.check(system.with_terms(None, catalogue, terms), catalogue, None)
    offers = next(each for each in system.menus(report, ()) if each.id == "add").choices
    own = sorted((each for each in offers if not each.is_foreign), key=lambda e: -(e.cost or 0))
    for choice in own * 2:
        if system.refusal(report, choice.edit) is None:
            edited = system.apply(report, choice.edit)
            report = system.check(edited.fleet, catalogue, None)
            menus = (each for each in system.menus(report, edited.path) if each.id == "options")
            for edit in (e.edit.but(number=1) for menu in menus for e in menu.choices[:1]):
                if system.refusal(report, edit) is None:
                    report = system.check(system.apply(report, edit).fleet, catalogue, None)
    assert isinstance(report, RosterReport)
    return report


def seconds(*arguments: str | Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "fleetforge", *map(str, arguments)]
    if (code := subprocess.call(command, stdout=subprocess.DEVNULL)) > 1:
        raise subprocess.CalledProcessError(code, command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def best_of(rounds: int, *commands: tuple[str | Path, ...]) -> list[float]:
    """The commands take turns, so that a busy moment does not fall on one alone."""
    runs = [[seconds(*each) for each in commands] for _ in range(rounds)]
    return [min(each) for each in zip(*runs, strict=True)]


def main(data: Path) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        # Installed modules come compiled; so must these, whatever the checkout allows.
        os.environ.update(
            FLEETFORGE_HOME=scratch, PYTHONPYCACHEPREFIX=scratch, PYTHONDONTWRITEBYTECODE=""
        )
        importing = ("cards", "import", data, "--yes")
        cards, compiled = best_of(3, importing, (*importing, "--system", SECOND))
        report = grand_fleet(Library().default(SECOND))
        toml, rosz = Path(scratch, "grand.toml"), Path(scratch, "grand.rosz")
        toml.write_text(list_toml(report.stamped), encoding="utf-8")
        rosz.write_bytes(to_rosz(report))
        fleet = places.bundled("examples") / "fleets" / "terran.toml"
        old, new, zipped = best_of(7, *(("check", each) for each in (fleet, toml, rosz)))
    print(f"Import: {compiled:.2f} s; as cards for 1.5, {cards:.2f} s.")
    print(f"Check at {report.points} points: {new:.3f} s, .rosz {zipped:.3f} s; 1.5, {old:.3f} s.")
    results = [
        ("import, to 1.5's", compiled / cards, 3),
        ("check of a roster, to a 1.5 list's", new / old, 1.5),
        ("check of a .rosz, to a 1.5 list's", zipped / old, 1.5),
    ]
    return reported(results)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else INVENTED))
