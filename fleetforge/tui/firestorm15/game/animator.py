"""Events acted out on the board one at a time, so that a player can follow them."""

import asyncio
import time
from collections.abc import Sequence
from itertools import pairwise
from math import dist
from typing import Protocol

from fleetforge.systems.firestorm15.engine.core.referee import Event
from fleetforge.systems.firestorm15.engine.queries.hazards import MINE_REACH
from fleetforge.systems.firestorm15.engine.space.geometry import Located, Point, turn_between
from fleetforge.systems.firestorm15.engine.state import State
from fleetforge.systems.firestorm15.play.apply_events import apply_event, put
from fleetforge.tui.firestorm15.game.board import inks
from fleetforge.tui.firestorm15.game.board.marks import LineMark, Marks, Note, Ring

SPEEDS = {"slow": 2.0, "normal": 1.0, "fast": 0.4, "instant": 0.0}
_TICK = 0.04
_SECONDS_AN_INCH = 0.035
_BEATS = {  # Seconds for which each is held.
    **dict.fromkeys(("attack", "assault", "lost", "explosion", "card", "turn", "critical"), 0.8),
    **dict.fromkeys(("activation", "damage", "boarded", "disruptor", "intercept"), 0.5),
    **dict.fromkeys(("roll", "hull", "wings", "mine", "terrain", "end-phase", "driven-off"), 0.35),
    "placed": 0.08,
}


class Pace:
    def __init__(self, speed: str = "normal") -> None:
        self.speed = speed
        self.paused = False
        self.covered = False  # A dialog is in the way.
        self.hurried = False  # Neither waits nor pauses, until whoever set it clears it.

    @property
    def factor(self) -> float:
        return 0 if self.hurried else SPEEDS[self.speed]

    @property
    def held(self) -> bool:
        return self.covered or (self.paused and not self.hurried)

    def change(self, by: int) -> None:
        names = list(SPEEDS)
        self.speed = names[min(len(names) - 1, max(0, names.index(self.speed) + by))]

    async def wait(self, seconds: float) -> None:
        start = time.monotonic()
        await asyncio.sleep(0)
        while self.held or time.monotonic() < start + seconds * self.factor:
            await asyncio.sleep(_TICK)


class AnimatedBoard(Protocol):
    def redraw(self) -> None: ...
    def keep_in_view(self, points: Sequence[Located]) -> None: ...


class Animator:
    """`marks` keeps the wakes, shots and wounds of the latest activation."""

    def __init__(self, stage: AnimatedBoard, state: State, pace: Pace) -> None:
        self.stage, self.state, self.pace = stage, state, pace
        self.marks = Marks()
        self.told = 0  # How many of the game's events have been shown.
        self.subject: int | None = None

    async def perform(self, state: State, events: Sequence[Event]) -> None:
        """`state` is a copy of the table before the events, and is changed."""
        self.state = state
        for event in events:
            self.told += 1
            if event["kind"] == "move" and self.pace.factor:
                await self._glide(event)
            self.enact(event)
            if self.pace.factor or self.pace.held:
                self.stage.redraw()
                await self.pace.wait(_BEATS.get(event["kind"], 0))
        self.settle()

    def enact(self, event: Event) -> None:
        self._mark(event)
        apply_event(event, self.state)

    def settle(self) -> None:
        """The shots that were fired stay on the board, faintly."""
        marks = self.marks
        marks.lines = [
            e._replace(ink=inks.OLD_BEAM) if e.ink is inks.BEAM else e for e in marks.lines
        ]
        marks.rings, marks.targets = [], []

    async def _glide(self, event: Event) -> None:
        trail = event["trail"]
        self.stage.keep_in_view([Point(*each[:2]) for each in (trail[-1], trail[0])])
        seconds = _SECONDS_AN_INCH * sum(dist(a[:2], b[:2]) for a, b in pairwise(trail))
        start = time.monotonic()
        while (gone := time.monotonic() - start) < (whole := seconds * self.pace.factor):
            put(self.state, event["piece"], _along(trail, gone / whole))
            self.stage.redraw()
            await asyncio.sleep(_TICK)

    def _mark(self, event: Event) -> None:
        kind, state = event["kind"], self.state
        piece = state.piece.get(event.get("piece") or 0)
        self.subject = piece.id if piece else self.subject
        if kind == "activation":
            squadron = state.squadron.get(event["unit"])
            ids = squadron.members if squadron else [event["unit"]]
            self.marks = Marks([each for each in ids if state.piece[each].in_play])
            self.subject = next(iter(self.marks.chosen), None)
        elif kind == "explosion" and "at" in event:
            self.marks.rings.append(Ring(Point(*event["at"][:2]), MINE_REACH, inks.BLAST, 1))
        elif piece and kind == "move":
            points = [Point(*each[:2]) for each in event["trail"]]
            self.marks.lines.append(LineMark(points, inks.wake(piece.side), 2))
        elif piece:
            self._mark_combat(event, piece.id, Point(piece.x, piece.y))

    def _mark_combat(self, event: Event, piece: int, at: Point) -> None:
        kind = event["kind"]
        if kind in ("attack", "assault", "disruptor"):
            self.settle()
            firers = [self.state.piece[each] for each in dict.fromkeys(event["by"])]
            starts = [Point(each.x, each.y) for each in firers]
            self.marks.lines += [LineMark([each, at], inks.BEAM, 2) for each in starts]
            self.marks.targets = [piece]
            self.stage.keep_in_view([at, *starts])
        elif kind in ("hull", "wings"):
            self.marks.notes.append(Note(at, f"-{event['lost']}", inks.RED))
        elif kind == "lost":
            self.marks.notes = [each for each in self.marks.notes if each.at != at]
            self.marks.notes.append(Note(at, "lost", inks.RED))
            self.marks.rings += [Ring(at, radius, inks.BLAST) for radius in (0.8, 1.8)]


def _along(trail: Sequence[Sequence[float]], share: float) -> list[float]:
    legs = [(a, b, dist(a[:2], b[:2])) for a, b in pairwise(trail)]
    left = share * sum(run for _, _, run in legs)
    for a, b, run in legs:
        if left < run:
            place = [a[n] + (b[n] - a[n]) * left / run for n in (0, 1)]
            turning = len(a) > 2 and len(b) > 2
            return [*place, a[2] + turn_between(a[2], b[2]) * left / run] if turning else place
        left -= run
    return list(trail[-1])
