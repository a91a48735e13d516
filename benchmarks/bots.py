"""How well the good bot plays, and whether the example fleets are a match for one another.

python -m benchmarks.bots [--games 200] [--cards CATALOGUE] [--only strength|easy|balance]

Strength is measured with equal fleets, each a new 800-point list that the adviser fills at random.
A draw counts as a game not won. The exit status is 1 if a target is missed.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from itertools import combinations, cycle, islice
from math import sqrt

from fleetforge.core.library import Library
from fleetforge.files import places
from fleetforge.systems.firestorm15.advice.fill import fill
from fleetforge.systems.firestorm15.catalogue.catalogue import as_fleet_catalogue
from fleetforge.systems.firestorm15.engine.core.pieces import Loss
from fleetforge.systems.firestorm15.engine.forces import Force, force_of
from fleetforge.systems.firestorm15.engine.game import Game
from fleetforge.systems.firestorm15.engine.settings import Settings
from fleetforge.systems.firestorm15.fleet.model import Fleet, GameType
from fleetforge.systems.firestorm15.play.bots.good import GoodBot
from fleetforge.systems.firestorm15.play.bots.protocol import Bot, play_to_end
from fleetforge.systems.firestorm15.play.bots.random_bot import RandomBot
from fleetforge.systems.firestorm15.play.bots.simple import SimpleBot
from fleetforge.systems.firestorm15.play.deck import read_deck
from fleetforge.systems.firestorm15.play.loading import load_entrants
from fleetforge.systems.firestorm15.play.simulation.pool import cores, worker_pool
from fleetforge.systems.firestorm15.play.simulation.running import Simulation, pairing, seed_of
from fleetforge.systems.firestorm15.play.simulation.tally import rate
from fleetforge.systems.firestorm15.rules.report import FleetReport, check

TARGETS = {"random": 0.95, "simple": 0.88}
FAIR = (0.30, 0.70)
MOST_ACCIDENTS = 0.005  # Of the good bot's ships.
_GAMES_A_LIST = 10
_MIRROR_FACTOR = 4  # A seat's advantage would be small, so it takes more games to see.
_RIVALS: dict[str, Callable[[int], Bot]] = {
    "random": RandomBot,
    "simple": lambda _: SimpleBot(),
    "good": lambda _: GoodBot(),
}


def examples() -> list[Force]:
    paths = sorted((places.bundled("examples") / "fleets").glob("*.toml"))
    return [each.force for each in load_entrants(paths)]


def filled_lists(cards: str, game: GameType, mfv: int, count: int, seed: int) -> list[FleetReport]:
    """Lists that the adviser fills to within 50 points of the MFV, of each faction in turn."""
    catalogue = as_fleet_catalogue(Library().open(cards), "This benchmark")
    reports: list[FleetReport] = []
    for number, faction in enumerate(islice(cycle(catalogue.factions), 4 * count)):
        empty = check(Fleet(game=game, mfv=mfv, faction=faction), catalogue)
        proposals = fill(empty, seed=seed + number, most=1).proposals
        reports += [each.report for each in proposals if each.report.points > mfv - 50]
        if len(reports) == count:
            break
    return reports


def series(force: Force, rival: str, settings: Settings, seed: int, games: int) -> Counter[str]:
    """The good bot takes each seat in turn."""
    counts: Counter[str] = Counter()
    for number in range(games):
        seat, own_seed = number % 2, seed_of(seed, number)
        game = Game.start([force, force], settings, own_seed)
        bots = [GoodBot() if side == seat else _RIVALS[rival](own_seed) for side in (0, 1)]
        winner = play_to_end(game, bots).winner
        counts.update(["games", "draws" if winner is None else f"seat {winner}"])
        counts["wins"] += winner == seat
        crashed = [each["piece"] for each in game.events if each["kind"] == "crash"]
        for ship in game.state.ships if rival == "good" else game.state.fleets[seat]:
            counts["ships"] += 1
            counts["left"] += ship.lost == Loss.LEFT
            counts["crashed"] += ship.id in crashed
    return counts


def strength(pool: Executor, cards: str, games: int, seed: int, easy_only: bool = False) -> bool:
    lists = filled_lists(cards, GameType.TOURNAMENT, 800, -(-games // _GAMES_A_LIST), seed)
    forces = [force_of(each) for each in lists]
    everything = Settings(terrain_method=3, orders="secret", deck=read_deck().game_cards)
    print(f"{len(forces)} lists of {len({each.faction for each in forces})} factions")
    holds, ships = True, Counter[str]()
    for place, (rival, settings, note) in enumerate(
        [
            ("random", Settings(), ""),
            ("simple", Settings(), ""),
            ("simple", everything, ", with rolled terrain, secret Orders and Game Cards"),
            ("good", Settings(), ""),
        ]
    ):
        if easy_only and (rival != "simple" or note):
            continue
        seeds = [seed_of(seed, place * games + n) for n in range(len(forces))]
        each_list = _GAMES_A_LIST * (_MIRROR_FACTOR if rival == "good" else 1)
        jobs = [
            pool.submit(series, force, rival, settings, own, each_list)
            for force, own in zip(forces, seeds, strict=True)
        ]
        counts = sum((each.result() for each in jobs), Counter[str]())
        ships += counts
        holds &= _mirror(counts) if rival == "good" else _against(rival, note, counts)
    print(f"of {ships['ships']} ships, {ships['left']} left the table, {ships['crashed']} crashed")
    return holds and ships["left"] + ships["crashed"] <= MOST_ACCIDENTS * ships["ships"]


def _against(rival: str, note: str, counts: Counter[str]) -> bool:
    share, low, high = rate(counts["wins"], counts["games"])
    print(
        f"against the {rival} bot{note}: {counts['wins']} wins and {counts['draws']} draws in "
        f"{counts['games']}: {share:.1%} (95% interval {low:.1%} to {high:.1%}), "
        f"target {TARGETS[rival]:.0%}"
    )
    return share >= TARGETS[rival]


def _mirror(counts: Counter[str]) -> bool:
    first, second = counts["seat 0"], counts["seat 1"]
    print(f"mirror: the first seat wins {first}, the second {second}, with {counts['draws']} draws")
    return abs(first - second) <= 3 * sqrt(first + second)  # Three standard deviations.


def balance(pool: Executor, forces: Sequence[Force], games: int, seed: int) -> bool:
    results: dict[tuple[int, int], tuple[int, int]] = {}
    for number, (a, b) in enumerate(combinations(range(len(forces)), 2)):
        terms = pairing(forces[a], forces[b], Settings())
        simulation = Simulation([terms], games, seed_of(seed, number))
        for _ in simulation.run(pool):
            pass
        wins, draws = simulation.total.wins, simulation.total.draws
        results[a, b], results[b, a] = (wins[0], draws), (wins[1], draws)
    names = [each.faction.split()[0] for each in forces]
    print(f"Per cent won/drawn by each row, in {games} games a pairing")
    print(" " * 12 + "".join(f"{name:>12}" for name in [*names, "all"]))
    shares = []
    for a, name in enumerate(names):
        row = [results.get((a, b)) for b in range(len(forces))]
        won, drawn = (sum(each[n] for each in row if each) / (len(row) - 1) for n in (0, 1))
        cells = [
            f"{100 * each[0] / games:.0f}/{100 * each[1] / games:.0f}" if each else "-"
            for each in (*row, (won, drawn))
        ]
        print(f"{name:<12}" + "".join(f"{each:>12}" for each in cells))
        shares.append(won / games)
    return all(FAIR[0] <= each <= FAIR[1] for each in shares)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--cards", default="house", help="The catalogue of the strength lists.")
    parser.add_argument("--only", choices=("strength", "easy", "balance"))
    given = parser.parse_args()
    with worker_pool(given.jobs) as pool:
        strong = given.only == "balance" or strength(
            pool, given.cards, given.games, given.seed, given.only == "easy"
        )
        fair = given.only in ("strength", "easy") or balance(
            pool, examples(), given.games, given.seed
        )
    return int(not (strong and fair))


if __name__ == "__main__":
    sys.exit(main())
