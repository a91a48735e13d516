"""Star Wars exports beside typed lists of 1.5: `python -m benchmarks.star_wars_lists [CARDS]`.

Both folders are checked by whole processes, which find each list's game by themselves. The time is
processor time. CARDS is a folder or an installed name; without it, the installed catalogue serves.
"""

import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.check import SCRIPTS, write_lists
from benchmarks.targets import reported
from fleetforge.core.context import Context
from fleetforge.core.library import Library
from fleetforge.errors import InputError
from fleetforge.exports.formats import export_text
from fleetforge.reading.loading import load
from fleetforge.rosters.catalogue import RosterCatalogue
from fleetforge.rosters.roster import Roster, RosterPick
from fleetforge.systems.star_wars.cards import COMMANDER, OBJECTIVE_TYPES, StarWarsCard, cards_of

GAME = "star-wars-armada"
LISTS = 1_000


def exports(catalogue: RosterCatalogue) -> Iterator[str]:
    """Fleets of the usual size: four ships with some fifteen upgrades, and five squadrons."""
    random, context = Random(1), Context(catalogue)

    def some(count: int, faction: str, *kinds: str) -> list[StarWarsCard]:
        cards = [e for e in cards_of(catalogue).values() if e.suits(faction)]
        return random.choices([e for e in cards if {e.kind, e.type} & set(kinds)], k=count)

    for number in range(LISTS):
        faction = random.choice(list(catalogue.faction_names))
        picks = [RosterPick(card=some(1, faction, each)[0].id) for each in OBJECTIVE_TYPES]
        for at, ship in enumerate(some(4, faction, "ship")):
            types = [*random.sample(ship.bar, min(4, len(ship.bar))), *[COMMANDER] * (at == 0)]
            held = (RosterPick(card=some(1, faction, each, "Title")[0].id) for each in types)
            picks.append(RosterPick(card=ship.id, picks=tuple(held)))
        picks += [RosterPick(card=each.id) for each in some(5, faction, "squadron")]
        fleet = Roster(system=GAME, name=f"Fleet {number}", faction=faction, picks=tuple(picks))
        yield export_text(context.check(fleet), "text")


def typed_lists(folder: Path) -> Iterator[str]:
    """Lists of 1.5 as a player types them: a line for each squadron."""
    context = Context()
    for name in write_lists(folder, LISTS):
        report = load(folder / name, context).report
        assert report.faction is not None
        lines = (f"{row.words} - {row.points} pts" for row in report.outline)
        yield "\n".join([f"{report.faction.name}, Tournament, MFV {report.mfv}", "", *lines])


def seconds(folder: Path, texts: Iterator[str]) -> float:
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_text(text, encoding="utf-8")
    times = []
    for _ in range(2):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [str(SCRIPTS / "fleetforge"), "check", str(folder), "--format", "json"]
        said = subprocess.run(command, capture_output=True, text=True, check=False).stdout
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    unread = said.count('"status": "unreadable"')
    print(f"{folder.name}: {min(times):.2f} s; {unread} of {LISTS:,} were not read.")
    return min(times)


def main(cards: list[str]) -> int:
    try:
        catalogue = Library().open(cards[0]) if cards else Library().default(GAME)
    except InputError as error:
        print(f"Not measured: {error}")
        return 1
    assert isinstance(catalogue, RosterCatalogue)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ.update(
            FLEETFORGE_HOME=scratch, PYTHONPYCACHEPREFIX=scratch, PYTHONDONTWRITEBYTECODE=""
        )
        Library().install(catalogue)
        typed = seconds(folder / "firestorm", typed_lists(folder))
        exported = seconds(folder / "star-wars", exports(catalogue))
    return reported([("1,000 Star Wars exports, to 1,000 typed lists of 1.5", exported / typed, 3)])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
