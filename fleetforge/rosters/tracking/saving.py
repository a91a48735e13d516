"""The entries of a tracked roster game, with undo, and the file that keeps them."""

import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from fleetforge.core.finished_game import FinishedGame, FinishedSide
from fleetforge.core.tracking.store import KIND, GameSummary, TrackedFile, read_tracked
from fleetforge.errors import InputError, placed
from fleetforge.files.documents import parse, validated
from fleetforge.files.writing import to_data
from fleetforge.rosters.report import RosterReport
from fleetforge.rosters.tracking.counters import CONCEDED, OVER, ROUND, GameCounters
from fleetforge.rosters.tracking.sides import side_of
from fleetforge.rosters.tracking.stored import TrackedEntry, TrackedRosters
from fleetforge.rosters.tracking.views import result_slip
from fleetforge.rosters.tracking_table import TrackingTable


class RostersFile(TrackedFile):
    def __init__(
        self, game: TrackedRosters, path: Path, on_disk: bytes | None, home: Path | None
    ) -> None:
        super().__init__(path, on_disk, home)
        self.counters = GameCounters(game)
        self.done, self.undone = list(game.done), list(game.undone)
        self._head = to_data(game.but(done=(), undone=()))
        for entry in (*self.done, *self.undone):
            for address, values in entry.changes.items():
                for value in values:
                    self.counters.check(address, value)
        for entry in self.done:
            self._write(entry, is_after=True)

    @property
    def summary(self) -> GameSummary:
        saved, game = self.counters.saved, self.counters.game
        return GameSummary(
            names=tuple(each.name for each in saved.sides),
            seals=tuple(each.seal for each in saved.sides),
            round=f"{saved.tracking.round} {game[ROUND]}",
            is_over=bool(game[OVER]),
            is_begun=bool(self.done),
        )

    @property
    def result(self) -> FinishedGame:
        winner, scores, _ = self.counters.standing
        first, second = (
            FinishedSide(
                player=(side.fleet.player or "").strip() or None,
                seal=side.seal,
                score=scores[at],
                won=winner == at,
                conceded=bool(self.counters.sides[at][CONCEDED]) and winner != at,
            )
            for at, side in enumerate(self.counters.saved.sides)
        )
        return FinishedGame(kind="result", sides=(first, second))

    def slip_body(self) -> str:
        return result_slip(self.counters)

    def _data(self) -> dict[str, Any]:
        return self._head | {
            key: [{"words": each.words, "changes": each.changes} for each in entries]
            for key, entries in (("done", self.done), ("undone", self.undone))
        }

    def record(self, words: str, before: Mapping[str, int]) -> None:
        """Keeps whatever has changed since `before` as one entry."""
        now = self.counters.by_address
        changes = {k: (was, now[k].value) for k, was in before.items() if was != now[k].value}
        if changes:
            self.done.append(TrackedEntry(words=words[:4000], changes=changes))
            self.undone.clear()
            self.save()

    def undo(self) -> str | None:
        return self._move(self.done, self.undone, is_after=False)

    def redo(self) -> str | None:
        return self._move(self.undone, self.done, is_after=True)

    def _move(
        self, source: list[TrackedEntry], to: list[TrackedEntry], is_after: bool
    ) -> str | None:
        if not source:
            return None
        to.append(entry := source.pop())
        self._write(entry, is_after)
        self.save()
        return entry.words

    def _write(self, entry: TrackedEntry, is_after: bool) -> None:
        for address, values in entry.changes.items():
            self.counters.by_address[address].value = values[is_after]


def fresh_file(
    reports: Sequence[RosterReport], usual: Path | None, path: Path, home: Path | None
) -> RostersFile:
    """A game that is not yet saved. The catalogue's table comes before its game's `usual` one."""
    catalogue = reports[0].catalogue
    table = catalogue.tracking or (table_in(usual) if usual else TrackingTable())
    names = [(each.fleet.player or "").strip() or each.fleet.title for each in reports]
    if names[0] == names[1]:
        names = [f"{name} ({number})" for number, name in enumerate(names, 1)]
    first, second = (side_of(e, table, name) for e, name in zip(reports, names, strict=True))
    game = TrackedRosters(
        system=reports[0].system,
        kind=KIND,
        game=catalogue.game.name,
        event=next((each.event.name for each in reports if each.event), ""),
        started=int(time.time()),
        tracking=table,
        sides=(first, second),
    )
    return RostersFile(game, path, None, home)


def table_in(path: Path) -> TrackingTable:
    return validated(TrackingTable, parse(path.read_text("utf-8"), "toml", str(path)), str(path))


def resumed_file(path: Path, home: Path | None) -> RostersFile:
    data, content = read_tracked(path)
    game = validated(TrackedRosters, data, str(path))
    try:
        file = RostersFile(game, path, content, home)
    except InputError as error:
        raise placed(error, str(path)) from None
    file.notices.append(f"Resumed in {file.summary.round}.")
    return file
