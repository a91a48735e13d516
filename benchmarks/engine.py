"""CPU time of an 800-point game between simple bots, and the engine's share of it.

python -m benchmarks.engine [--games 120]
"""

import argparse
import time
from itertools import cycle, islice, permutations

from fleetforge.files import places
from fleetforge.systems.firestorm15.engine.game import Game
from fleetforge.systems.firestorm15.play.bots.simple import SimpleBot
from fleetforge.systems.firestorm15.play.loading import load_entrants


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=120)
    games = parser.parse_args().games
    paths = sorted((places.bundled("examples") / "fleets").glob("*.toml"))
    pairs = permutations([each.force for each in load_entrants(paths)], 2)
    bot, clock = SimpleBot(), time.process_time
    thinking, decisions, began = 0.0, 0, clock()
    for seed, forces in enumerate(islice(cycle(pairs), games)):
        game = Game.start(forces, seed=seed)
        while (decision := game.pending) is not None:
            asked = clock()
            answer = bot.answer(decision, game.view(decision.player))
            thinking, decisions = thinking + clock() - asked, decisions + 1
            game.submit(answer)
    total = clock() - began
    print(f"{games} games of {decisions / games:.0f} decisions")
    print(f"engine {1000 * (total - thinking) / games:.1f} ms a game")
    print(f"simple bots {1000 * thinking / games:.1f} ms a game")


if __name__ == "__main__":
    main()
