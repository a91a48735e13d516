"""Kills processes while they save: `python -m benchmarks.kills [KILLS OF EACH]`.

A child saves version after version through the product's own code. Once it opens a file to write,
it is killed after a random moment. What is then on disk must load, and be the version that it had
last finished or the one that it was writing.
"""

import multiprocessing
import os
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from ctypes import c_int
from functools import cache, partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from fleetforge.app.autosave import Autosave
from fleetforge.app.drafts import abandoned
from fleetforge.app.editor import ListEditor
from fleetforge.app.workspace import Workspace
from fleetforge.core.context import Context
from fleetforge.errors import FleetforgeError, InputError
from fleetforge.files import places
from fleetforge.organiser.rounds import register
from fleetforge.organiser.rounds.sign_up import SignUps
from fleetforge.organiser.rounds.store import RoundsStore
from fleetforge.organiser.rounds.stored import RegisteredPlayer
from fleetforge.reading.loading import load
from fleetforge.systems.firestorm15.play.autosave import SaveFile
from fleetforge.systems.firestorm15.play.loading import Entrant, load_entrants
from fleetforge.systems.firestorm15.play.match import Match
from fleetforge.systems.firestorm15.play.saves import read_save
from fleetforge.systems.firestorm15.play.terms import settings_for
from fleetforge.systems.firestorm15.play.tracker import saving as tracking
from fleetforge.systems.firestorm15.play.tracker.upkeep import Mark

KILLS, LATEST_SAVE, PATIENCE = 200, 4, 60
WHOLE = ("old", "new")
PROCESSES: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")

Saves = Iterator[list[str]]
"""Each step saves the next version, from 1, and gives what the player would be told."""


class Subject(NamedTuple):
    saves: Callable[[Path], Saves]
    version: Callable[[Path], int]  # Loads what is in the folder, as the product would.


@cache
def _context() -> Context:
    return Context()


@cache
def _entrants() -> list[Entrant]:
    fleets = places.bundled("examples") / "fleets"
    return load_entrants([fleets / "terran.toml", fleets / "dindrenzi.toml"], _context())


def _edits(editor: ListEditor) -> Iterator[None]:
    """The file grows and shrinks, so that neither version could pass for a part of the other."""
    for version in range(1, sys.maxsize):
        squadrons = _entrants()[0].report.fleet.squadrons * (1 + version % 2)
        editor.apply(editor.fleet.but(name=str(version), squadrons=squadrons), "Edited")
        yield


def _fleet_saves(folder: Path) -> Saves:
    editor, path = ListEditor(_entrants()[0].report, Workspace(_context())), folder / "fleet.toml"
    for _ in _edits(editor):
        try:
            editor.save() if editor.file else editor.save_as(path)
        except FleetforgeError as error:
            yield [str(error)]
        else:
            yield []


def _fleet_version(folder: Path) -> int:
    report = load(folder / "fleet.toml", _context()).report
    version, written = int(report.fleet.name), _entrants()[0].report
    if report.points != written.points * (1 + version % 2):
        raise InputError("Some of the squadrons are missing.")
    return version


def _draft_saves(_: Path) -> Saves:
    editor = ListEditor(_entrants()[0].report, Workspace())  # The home differs from run to run.
    autosave = Autosave(editor)
    return (autosave.update() for _ in _edits(editor))


def _draft_version(_: Path) -> int:
    if len(found := abandoned(Workspace())) != 1:
        raise InputError(f"{len(found)} drafts are offered for recovery.")
    return int(found[0].draft.fleet.name)


def _game_saves(folder: Path) -> Saves:
    file = SaveFile(folder / "game.json")
    match = Match.start(_entrants(), settings_for(_entrants()), 1, ("person", "person"), file)
    match.save()
    while match.game.pending:
        yield match.notices
        boundary = match.game.boundary
        while match.game.boundary is boundary:
            match.play_on()


def _game_version(folder: Path) -> int:
    Match.resume(folder / "game.json")
    return len(read_save(folder / "game.json").frames)


def _tracker_saves(folder: Path) -> Saves:
    store = tracking.start(_entrants(), folder / "tracked.json")
    while True:
        yield [store.problem] if store.problem else []
        store.tracker.begin(Mark(piece=next(iter(store.tracker.tally.pieces)), what="activated"))


def _tracker_version(folder: Path) -> int:
    return 1 + len(tracking.resume(folder / "tracked.json").tracker.done)


def _rounds_saves(folder: Path) -> Saves:
    store = RoundsStore(folder / "event.toml")
    store.event_file.write_text('name = "Open"\ngame = "open"\nmfv = 800', encoding="utf-8")
    for version in range(1, sys.maxsize):
        # The rounds keep nothing back in memory: after a refusal, the sheet is given again.
        sheet = SignUps(
            [RegisteredPlayer(name=f"Player {n}", club="Void Wardens") for n in range(version)], []
        )
        try:
            store.change(partial(register.take_sign_ups, sign_ups=sheet))
        except FleetforgeError as error:
            yield [str(error)]
        else:
            yield []


def _rounds_version(folder: Path) -> int:
    return len(RoundsStore(folder / "event.toml").read().players)


SUBJECTS = {
    "the builder's file": Subject(_fleet_saves, _fleet_version),
    "the builder's draft": Subject(_draft_saves, _draft_version),
    "a game's autosave": Subject(_game_saves, _game_version),
    "the tracker's autosave": Subject(_tracker_saves, _tracker_version),
    "an event's rounds": Subject(_rounds_saves, _rounds_version),
}


def _save_until_killed(
    subject: Subject, folder: Path, doomed: int, finished: c_int, parent: Connection
) -> None:
    def report_the_write(event: str, details: tuple[Any, ...]) -> None:
        writes = event == "open" and details[2] & os.O_WRONLY and not details[2] & os.O_APPEND
        if writes and finished.value == doomed - 1 and str(details[0]).startswith(str(folder)):
            parent.send(None)

    sys.addaudithook(report_the_write)
    for _ in subject.saves(folder):
        finished.value += 1
        if finished.value == doomed:
            time.sleep(PATIENCE)


def kill_once(subject: Subject, folder: Path, doomed: int, delay: float) -> tuple[str, bool]:
    """What was left by a kill `delay` seconds into save number `doomed`, and if it cut it short."""
    finished = PROCESSES.RawValue(c_int, 0)
    ours, theirs = PROCESSES.Pipe(duplex=False)
    child = PROCESSES.Process(
        target=_save_until_killed, args=(subject, folder, doomed, finished, theirs)
    )
    child.start()
    try:
        theirs.close()
        if not ours.poll(PATIENCE):
            raise TimeoutError("The child never began to save.")
        ours.recv()
        until = time.perf_counter() + delay
        while time.perf_counter() < until:  # A sleep would be far longer than a save.
            pass
    finally:
        child.kill()
        child.join()
        ours.close()
    return _left(subject, folder, doomed, finished.value), finished.value < doomed


def _left(subject: Subject, folder: Path, doomed: int, finished: int) -> str:
    try:
        version = subject.version(folder)
    except FleetforgeError as error:
        return f"damaged ({error})"
    if version not in (finished, doomed):
        return f"version {version} after save {finished} had finished"
    return "new" if version == doomed else "old"


def kill_many(subject: Subject, kills: int) -> tuple[Counter[str], int]:
    """The outcomes, and how many kills came before the save had returned."""
    _entrants()  # Read once, for every child.
    dice, delay = random.Random(1), 0.001
    outcomes, cut_short = Counter[str](), 0
    for _ in range(kills):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch).resolve()
            os.environ["FLEETFORGE_HOME"] = str(folder)
            doomed = dice.randint(2, LATEST_SAVE)
            left, cut = kill_once(subject, folder, doomed, dice.uniform(0, delay))
        outcomes[left] += 1
        cut_short += cut
        # The moments spread out over however long a save takes on this disk.
        delay *= 1.05 if cut else 0.8
    return outcomes, cut_short


def main(kills: int = KILLS) -> int:
    lost = 0
    for name, subject in SUBJECTS.items():
        outcomes, cut_short = kill_many(subject, kills)
        faults = {left: times for left, times in outcomes.items() if left not in WHOLE}
        lost += sum(faults.values())
        print(
            f"{name}: {kills} kills, {cut_short} in mid-save; the old file {outcomes['old']} "
            f"times, the new one {outcomes['new']}, neither {sum(faults.values())}"
        )
        for left in faults:
            print(f"  {left}")
    return int(lost > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:2])))
