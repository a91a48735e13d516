"""An edit of a 2nd edition Grand Fleet, to its verdict, outline and menus.

`python -m benchmarks.roster_edit [CATALOGUE]` needs the imported data, `firestorm-2` by default.
"""

import sys
import time
from itertools import cycle

from benchmarks.targets import reported
from fleetforge.core.library import Library
from fleetforge.core.menus import Edit
from fleetforge.core.report import Report
from fleetforge.core.system import system_of

TARGET_MS, MFV, RUNS = 5.0, 2000, 20
SHIPS = ("Titan", "Tyrant", "Ares", "Sentinel", "Hauberk", "Artemis", "Pilgrim", "Armsmen", "Storm")


def made(report: Report, edit: Edit) -> Report:
    """What a builder does between a key and its next frame."""
    system = system_of(report.system)
    edited = system.apply(report, edit)
    after = system.check(edited.fleet, report.catalogue, None)
    _ = after.outline, after.gauges, [*system.menus(after, edited.path), *system.menus(after, ())]
    return after


def grand_fleet(name: str) -> tuple[Report, list[Edit]]:
    """A Terran fleet of about the MFV, and an edit of each menu that counts something."""
    catalogue = Library().open(name)
    system = system_of(catalogue.info.system)
    empty = system.with_terms(None, catalogue, {"faction": "terran", "mfv": str(MFV)})
    report, ships = system.check(empty, catalogue, None), cycle(SHIPS)
    offered = {e.label: e for e in reversed(next(iter(system.menus(report, ()))).choices)}
    while report.points < MFV - 100:
        choice = offered[next(ships)]
        report = made(report, choice.edit.but(number=choice.most))
    edits = [offered["Wayfarer"].edit]
    for row in report.outline:
        menus = (e for e in system.menus(report, row.path) if e.kind == "count" and e.choices)
        edits += (each.choices[0].edit.but(number=2) for each in menus)
    return report, edits


def main(name: str = "firestorm-2") -> int:
    if not Library().has(name):
        print(f"Skipped: {name} is not installed.")
        return 0
    report, edits = grand_fleet(name)
    runs = []
    for _ in range(RUNS):
        start = time.process_time()
        for edit in edits:
            made(report, edit)
        runs.append((time.process_time() - start) * 1000 / len(edits))
    figure = sorted(runs)[RUNS // 2]
    return reported([(f"an edit at {report.points} points, in ms", figure, TARGET_MS)])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:2]))
