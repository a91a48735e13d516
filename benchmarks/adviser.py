"""`fix` and `fill` at 2,000 points: `python -m benchmarks.adviser [CATALOGUE]`.

CATALOGUE is a folder or an installed name. The target is set on the imported catalogue.
"""

import statistics
import sys
import time
from collections.abc import Callable, Iterator
from random import Random

from fleetforge.core.library import Library
from fleetforge.systems.firestorm15.advice.fill import fill
from fleetforge.systems.firestorm15.advice.fix import fix
from fleetforge.systems.firestorm15.advice.proposals import Advice
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue, as_fleet_catalogue
from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.fleet.model import Entry, Fleet, Flight, GameType, Squadron
from fleetforge.systems.firestorm15.rules.report import FleetReport, check

MFV, TARGET_SECONDS, LISTS = 2_000, 1.0, 12


def blanks(catalogue: FleetCatalogue, mfv: int) -> Iterator[FleetReport]:
    """Empty lists of the factions with most cards, in each kind of game."""
    factions = sorted(catalogue.factions.values(), key=lambda each: -len(each.cards))[:6]
    for number in range(LISTS):
        game, faction = list(GameType)[number % 3], factions[number // 2 % len(factions)]
        yield check(Fleet(game=game, mfv=mfv, faction=faction.id), catalogue)


def full(catalogue: FleetCatalogue, points: int) -> Iterator[Fleet]:
    for seed, blank in enumerate(blanks(catalogue, points)):
        filled = fill(blank, seed=seed, most=1).proposals
        yield from (each.report.fleet.but(mfv=MFV) for each in filled)


def spoilt(fleet: Fleet, faults: int, random: Random) -> Fleet:
    """With slips of every kind, each in a squadron of its own."""
    squadrons = list(fleet.squadrons)
    for at in random.sample(range(len(squadrons)), min(faults, len(squadrons))):
        first, *others = squadrons[at].ships
        stranger = Entry(card=random.choice(fleet.squadrons).ships[0].card)
        bombers = Flight(type=WingType.BOMBER, wings=random.choice([1, 2, 7]))
        slips: list[list[Entry]] = [
            [first.but(count=1)],
            [first.but(count=first.count + 3), *others],
            [first, *others, stranger],
            [first, *others, Entry(card="Misspelt")],
            [first.but(admiral=True), *others],
            [first.but(options=(*first.options, "misspelt")), *others],
            [first.but(flights=(*first.flights, bombers)), *others],
        ]
        squadrons[at] = Squadron(ships=tuple(random.choice(slips)), escorts=squadrons[at].escorts)
    return fleet.but(squadrons=tuple(squadrons))


def cases(
    catalogue: FleetCatalogue,
) -> Iterator[tuple[str, Callable[[FleetReport], Advice], list[FleetReport]]]:
    def checked(points: int, faults: int) -> list[FleetReport]:
        random = Random(points + faults)
        reports = (check(spoilt(f, faults, random), catalogue) for f in full(catalogue, points))
        return [each for each in reports if not each.legal]

    yield "fill, empty", fill, list(blanks(catalogue, MFV))
    yield "fill, half full", fill, [check(each, catalogue) for each in full(catalogue, MFV // 2)]
    yield "fix, 15 over", fix, checked(MFV + 15, 0)
    yield "fix, 400 over", fix, checked(MFV + 400, 0)
    yield "fix, 1,000 over", fix, checked(MFV + 1000, 0)
    yield "fix, 3 faults", fix, checked(MFV, 3)
    yield "fix, 10 faults", fix, checked(MFV, 10)
    yield "fix, 10 faults, 400 over", fix, checked(MFV + 400, 10)


def main(cards: str | None = None) -> bool:
    catalogue = as_fleet_catalogue(Library().open(cards), "This benchmark")
    print(f"{catalogue.label}, {len(catalogue.cards)} cards; CPU seconds, target {TARGET_SECONDS}")
    print(f"{'':26}{'median':>8}{'worst':>8}  proven smallest, or on the MFV")
    worst = 0.0
    for name, advise, reports in cases(catalogue):
        times, proven = [], 0
        for report in reports:
            start = time.process_time()
            advice = advise(report)
            times.append(time.process_time() - start)
            proven += bool(advice.proposals) and advice.proven
        worst = max(worst, *times)
        print(
            f"{name:26}{statistics.median(times):8.2f}{max(times):8.2f}  {proven} of {len(times)}"
        )
    return worst <= TARGET_SECONDS


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:2]) else 1)
