"""An edit of a 2nd edition Grand Fleet, to its verdict, outline and menus.

`python -m benchmarks.roster_edit [CATALOGUE]` needs the imported data, `firestorm-2` by default.
"""

import sys
import time

from benchmarks.rosters import grand_fleet
from benchmarks.targets import reported
from fleetforge.core.library import Library
from fleetforge.core.menus import Edit
from fleetforge.core.report import Report
from fleetforge.core.system import system_of

TARGET_MS, RUNS = 5.0, 20


def made(report: Report, edit: Edit) -> Report:
    """What a builder does between a key and its next frame."""
    system = system_of(report.system)
    edited = system.apply(report, edit)
    after = system.check(edited.fleet, report.catalogue, None)
    _ = after.outline, after.gauges, [*system.menus(after, edited.path), *system.menus(after, ())]
    return after


def edits_of(report: Report) -> list[Edit]:
    """An addition, and an edit of each menu that counts something."""
    system = system_of(report.system)
    edits = [next(iter(system.menus(report, ()))).choices[0].edit]
    for row in report.outline:
        menus = (e for e in system.menus(report, row.path) if e.kind == "count" and e.choices)
        edits += (each.choices[0].edit.but(number=2) for each in menus)
    return edits


def main(name: str = "firestorm-2") -> int:
    if not Library().has(name):
        print(f"Skipped: {name} is not installed.")
        return 0
    report = grand_fleet(Library().open(name))
    edits, runs = edits_of(report), []
    for _ in range(RUNS):
        start = time.process_time()
        for edit in edits:
            made(report, edit)
        runs.append((time.process_time() - start) * 1000 / len(edits))
    figure = sorted(runs)[RUNS // 2]
    return reported([(f"an edit at {report.points} points, in ms", figure, TARGET_MS)])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:2]))
