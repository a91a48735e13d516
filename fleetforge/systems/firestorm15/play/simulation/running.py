"""Playing the games, here or on any executor, with the same totals either way."""

import os
import pickle
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future, wait
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

from fleetforge.errors import InputError
from fleetforge.systems.firestorm15.engine.core.length import Length
from fleetforge.systems.firestorm15.engine.forces import Force
from fleetforge.systems.firestorm15.engine.game import Game
from fleetforge.systems.firestorm15.engine.settings import Settings
from fleetforge.systems.firestorm15.play.bots.levels import make_bot
from fleetforge.systems.firestorm15.play.bots.protocol import play_to_end
from fleetforge.systems.firestorm15.play.simulation.record import Record, record_of
from fleetforge.systems.firestorm15.play.simulation.tally import Tally

_BATCH = 2  # One game in each seat.
_QUEUED = 6  # Batches for each worker: enough to keep it busy, and no more in memory.
_GLANCE = 0.1  # Seconds between chances to stop.


class Pairing(NamedTuple):
    """Two fleets, and how their games are played."""

    forces: tuple[Force, Force]
    settings: Settings
    level: str = "good"


def pairing(first: Force, second: Force, settings: Settings, level: str = "good") -> Pairing:
    """Bots use no time to speak of, so a timed game is played over the usual number of turns."""
    make_bot(level)
    untimed = replace(settings, length=Length()) if settings.length.kind == "timed" else settings
    return Pairing((first, second), untimed, level)


def seed_of(seed: int, number: int) -> int:
    """Of one game. Runs with different seeds share no games."""
    return int.from_bytes(sha256(f"{seed}/{number}".encode()).digest()[:6])


def play_one(terms: Pairing, seed: int, number: int) -> Record:
    """The fleets change seats in every other game."""
    swapped, own_seed = number % 2, seed_of(seed, number)
    forces = terms.forces[::-1] if swapped else terms.forces
    game = Game.start(forces, terms.settings, own_seed)
    play_to_end(game, [make_bot(terms.level)] * 2)
    record = record_of(game, [len(each.squadrons) for each in forces])
    return record.swapped() if swapped else record


def play_batch(packed: bytes, seed: int, numbers: range) -> list[Record]:
    return [play_one(_unpacked(packed), seed, number) for number in numbers]


@lru_cache(maxsize=64)
def _unpacked(packed: bytes) -> Pairing:
    """Once for each worker: cached odds are keyed by the identity of a ship's profile."""
    terms: Pairing = pickle.loads(packed)
    return terms


class Simulation:
    """`games` games of each pairing, whose first fleets are all the same one.

    Games are counted in their own order, not as they finish, so the totals never depend on the
    executor, and a run that is cut short is the beginning of the whole run.
    """

    def __init__(self, pairings: Sequence[Pairing], games: int, seed: int = 0) -> None:
        if games < 1:
            raise InputError(f"games: at least one must be played, not {games}.")
        self.pairings, self.games, self.seed = pairings, games, seed
        self.tallies = [Tally(each.forces) for each in pairings]
        self.total = Tally(pairings[0].forces[: 2 if len(pairings) == 1 else 1])
        self.stopping = False

    @property
    def planned(self) -> int:
        return self.games * len(self.pairings)

    @property
    def finished(self) -> bool:
        return self.total.games == self.planned

    def stop(self) -> None:
        """From any thread, or from a signal handler."""
        self.stopping = True

    def run(self, executor: Executor | None = None, workers: int | None = None) -> Iterator[int]:
        """Yields the games played so far, some ten times a second. The executor is left open."""
        for place, records in self.play(executor, workers):
            self.count(place, records)
            yield self.total.games

    def count(self, place: int, records: Sequence[Record]) -> None:
        for record in records:
            self.tallies[place].add(record)
            self.total.add(record)

    def play(
        self, executor: Executor | None = None, workers: int | None = None
    ) -> Iterator[tuple[int, list[Record]]]:
        """What `count` takes, for a caller that counts in one thread and waits in another."""
        if executor is not None:
            yield from self._farm_out(executor, _QUEUED * (workers or os.cpu_count() or 1))
            return
        for place, numbers in self._batches():
            for number in numbers:
                if self.stopping:
                    return
                yield place, [play_one(self.pairings[place], self.seed, number)]

    def _batches(self) -> Iterator[tuple[int, range]]:
        """Round the opponents in turn, so that each has had its share whenever the run stops."""
        for first in range(0, self.games, _BATCH):
            for place in range(len(self.pairings)):
                yield place, range(first, min(first + _BATCH, self.games))

    def _farm_out(self, executor: Executor, most: int) -> Iterator[tuple[int, list[Record]]]:
        packed, batches = [pickle.dumps(each) for each in self.pairings], self._batches()
        queue: deque[tuple[int, Future[list[Record]]]] = deque()
        try:
            while not self.stopping:
                for place, numbers in islice(batches, most - len(queue)):
                    future = executor.submit(play_batch, packed[place], self.seed, numbers)
                    queue.append((place, future))
                if not queue:
                    return
                place, future = queue[0]
                yield place, queue.popleft()[1].result() if wait([future], _GLANCE).done else []
        finally:
            for _, future in queue:
                future.cancel()
