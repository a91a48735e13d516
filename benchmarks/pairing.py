"""Pairing 512 players, round after round: `python -m benchmarks.pairing`."""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.targets import reported
from fleetforge.files.writing import to_toml
from fleetforge.organiser.rounds import pairing, scores
from fleetforge.organiser.rounds.store import RoundsStore
from fleetforge.organiser.rounds.stored import ReportedScore
from fleetforge.organiser.rounds.tournament import Tournament

PLAYERS, ROUNDS, TARGET_SECONDS = 512, 6, 3


def play(chance: Random, tournament: Tournament) -> list[str]:
    """Gives every game a result. One player drops, so every other round has a bye."""
    for game in tournament.round().games:
        result = ReportedScore(scores=(chance.randrange(800), chance.randrange(800)))
        scores.enter(tournament, len(tournament.rounds), game, result, "the benchmark")
    tournament.update(chance.choice(tournament.field), dropped=True)
    return []


def main() -> int:
    """Times the whole change in CPU seconds: reading the file, pairing, and writing it."""
    chance, seconds = Random(1), []
    with tempfile.TemporaryDirectory() as folder:
        store = RoundsStore(Path(folder) / "event.toml")
        names = [f"Player {n}" for n in range(PLAYERS)]
        event = {"name": "Open", "game": "open", "mfv": 800, "players": names}
        store.event_file.write_text(to_toml(event), encoding="utf-8")
        for number in range(1, ROUNDS + 1):
            start = time.process_time()
            store.change(partial(pairing.pair, seed=number))
            seconds.append(time.process_time() - start)
            store.change(partial(play, chance))
    print(f"{PLAYERS} players, seconds for each round: {', '.join(f'{s:.2f}' for s in seconds)}")
    return reported([("the slowest round, in seconds", max(seconds), TARGET_SECONDS)])


if __name__ == "__main__":
    sys.exit(main())
