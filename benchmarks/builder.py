"""The builder's first frame and an edit's verdict: `python -m benchmarks.builder`."""

import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from benchmarks.targets import reported
from fleetforge.app.editor import ListEditor
from fleetforge.app.workspace import Workspace
from fleetforge.core.context import Context
from fleetforge.core.library import Library, save_catalogue
from fleetforge.core.menus import Edit
from fleetforge.files import places
from fleetforge.reading.loading import load
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, as_fleet_catalogue
from fleetforge.systems.firestorm15.fleet import edits
from fleetforge.systems.firestorm15.fleet.model import Fleet
from fleetforge.systems.firestorm15.rules.report import as_fleet_report

FRAME_TARGET, EDIT_TARGET_MS, GROWTH_TARGET = 2.5, 2.0, 12.0
CARDS, RUNS = 200, 7
EXAMPLE = places.bundled("examples") / "fleets" / "terran.toml"

# Prints the process's CPU time as soon as a frame with the given words on it has been drawn.
PROBE = """
import os, sys, time
from textual.app import App
words, sys.argv = sys.argv[1], sys.argv[1:]
def display(app, screen, update):
    if hasattr(update, "render_segments") and words in update.render_segments(app.console):
        os.write(1, str(time.process_time()).encode())
        os._exit(0)
run = App.run
App._display, App.run = display, lambda app: run(app, headless=True, size=(140, 42))
"""
_EMPTY = "App().run()"
OURS = """
import fleetforge.tui.common.app
fleetforge.tui.common.app.require_terminal = lambda: None
from fleetforge.cli.main import main
main(sys.argv[1:])
"""


def first_frame(code: str, words: str, *arguments: str) -> float:
    command = [sys.executable, "-c", PROBE + code, words, *arguments]
    return float(subprocess.check_output(command, timeout=60))


def first_frames(large_catalogue: str) -> dict[str, float]:
    """The runs take turns, so that a busy moment does not fall on one of them alone."""
    runs = {
        "empty": (_EMPTY, ""),
        "start screen": (OURS, "New fleet"),
        "a fleet": (OURS, "Razorthorn", str(EXAMPLE)),
        f"a fleet, {CARDS} cards": (OURS, "Razorthorn", str(EXAMPLE), "--cards", large_catalogue),
    }
    rounds = [{name: first_frame(*run) for name, run in runs.items()} for _ in range(RUNS)]
    return {name: min(each[name] for each in rounds) for name in runs}


def enlarged(catalogue: FleetCatalogue) -> FleetCatalogue:
    """With copies of its cards under other ids, up to CARDS."""
    cards = {key: dict(each.cards) for key, each in catalogue.factions.items()}
    copies = islice(cycle(catalogue.cards.values()), CARDS - len(catalogue.cards))
    for n, each in enumerate(copies):
        cards[each.faction.id][f"copy-{n}"] = each.card.but(name=f"Copy {n}", aliases=())
    factions = (each.but(cards=cards[key]) for key, each in catalogue.factions.items())
    return FleetCatalogue(catalogue.info, factions)


def edit_seconds(fleet: Fleet, points: int) -> float:
    context = Context()
    grown = fleet.but(mfv=points, squadrons=())
    squadrons = cycle(fleet.squadrons)
    while context.check(grown).points < points:
        grown = edits.add_squadrons(grown, [next(squadrons)])
    editor, last = ListEditor(context.check(grown), Workspace(context)), len(grown.squadrons) - 1

    def run() -> float:
        start = time.process_time()
        for n in range(100):
            editor.make(Edit(action="size", path=(last,), number=1 + n % 2))
        return (time.process_time() - start) / 100

    return min(run() for _ in range(RUNS))


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FLEETFORGE_HOME"] = scratch
        # Installed modules come compiled; so must these, whatever the checkout allows.
        os.environ.update(PYTHONPYCACHEPREFIX=scratch, PYTHONDONTWRITEBYTECODE="")
        large = save_catalogue(
            enlarged(as_fleet_catalogue(Library().default(), "This benchmark")),
            Path(scratch) / "cards",
        ).folder
        frames = first_frames(str(large))
        empty = frames.pop("empty")
        fleet = as_fleet_report(load(EXAMPLE, Context()).report, "This benchmark").fleet
        small, tenfold = edit_seconds(fleet, 2_000), edit_seconds(fleet, 20_000)
    results = [
        *(
            (f"first frame, {x}, to an empty app's", t / empty, FRAME_TARGET)
            for x, t in frames.items()
        ),
        ("an edit to its verdict, 2,000 points, ms", small * 1000, EDIT_TARGET_MS),
        ("the same for 10 times the fleet, to that", tenfold / small, GROWTH_TARGET),
    ]
    print(f"An empty Textual app's first frame takes {empty:.3f} s of CPU.")
    return reported(results)


if __name__ == "__main__":
    sys.exit(main())
