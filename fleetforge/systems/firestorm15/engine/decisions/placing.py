"""Decisions that put something on the board."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from fleetforge.files.words import counted, listed
from fleetforge.systems.firestorm15.dice.sources import Dice
from fleetforge.systems.firestorm15.engine.core.decisions import Answer, Decision, Namer, Steps
from fleetforge.systems.firestorm15.engine.decisions.answers import Spot, as_spots, refuse
from fleetforge.systems.firestorm15.engine.space.geometry import Area, snap


@dataclass(slots=True)
class Place(Decision):
    """Answered with a Spot for each of `count` things, or with None if `decline` words that.

    `pieces` are the ships or the Flight to be placed; for a mine, the ship that lays it.
    """

    thing: ClassVar[Literal["ships", "flight", "mine", "terrain"]] = "ships"
    asks: ClassVar[str] = ""

    pieces: Sequence[int]
    area: Area  # Every legal spot is in it, though not every spot in it need be legal.
    problem: Callable[[Sequence[Spot]], str | None]
    suggest: Callable[[], list[Spot] | None]
    decline: str | None = None
    radius: float = 0

    @property
    def count(self) -> int:
        return len(self.pieces) if self.thing == "ships" else 1

    @property
    def default(self) -> list[Spot] | None:
        return self.suggest()

    def read(self, answer: Answer) -> list[Spot]:
        spots = as_spots(answer, self.kind)
        if not all(self.area.holds(each, -1) for each in spots):
            return list(spots)  # Too far out to be legal, or perhaps even to round.
        return [Spot(snap(x), snap(y), snap(heading % 360) % 360) for x, y, heading in spots]

    def check(self, answer: Answer) -> None:
        if answer is None:
            return refuse(None if self.decline else f"{self.kind}: this must be placed.")
        spots = self.read(answer)
        if len(spots) != self.count:
            refuse(f"{self.kind}: answer with {counted(self.count, 'spot')}.")
        return refuse(self.problem(spots))

    def random_answer(self, dice: Dice) -> Answer:
        if self.decline and dice.below(4) == 0:
            return None
        usual, area = self.default, self.area
        for _ in range(8):
            x, y = dice.between(area.left, area.right), dice.between(area.bottom, area.top)
            shape = usual or [Spot(x, y)] * self.count
            veer = dice.between(-30, 30)
            spots = [
                Spot(x + each.x - shape[0].x, y + each.y - shape[0].y, each.heading + veer)
                for each in shape
            ]
            if not self.problem(self.read(spots)):
                return spots
        return usual

    def question(self, name: Namer) -> str:
        return self.asks.format(listed(map(name, self.pieces)))


def place(decision: Place) -> Steps[list[Spot]]:
    """The spots, or none if it was declined."""
    answer = yield decision
    return [] if answer is None else decision.read(answer)


class Deploy(Place):
    kind, asks = "deploy", "Deploy {} in your zone."


class Arrive(Place):
    kind, asks = "arrive", 'Place {} in your half, together, and over 8" from all else.'


class Enter(Place):
    kind, asks = "enter", "Bring {} on at your edge."


class DeployFlight(Place):
    kind, thing, routine = "deploy-flight", "flight", True
    asks = 'Deploy {} in your zone or within 4" of its carrier.'


class DeployAlone(Place):
    kind, thing, asks = "deploy-flight", "flight", "Deploy {} in your zone."


class LaunchFlight(Place):
    kind, thing, routine = "launch-spot", "flight", True
    asks = 'Place {} within 4" of the carrier.'


class DropMine(Place):
    kind, thing, routine, asks = "drop-mine", "mine", True, "Does {} drop a mine here?"


class LayMinefield(Place):
    kind, thing = "minefield", "mine"
    asks = 'Minefields: {} may lay a mine within 12" of the centre line.'


class MoveDrone(Place):
    kind, thing, routine = "drone-mine", "mine", True
    asks = 'Drone Mines: a mine of {} may move up to 2".'


class PlaceTerrain(Place):
    kind, thing, asks = "terrain-spot", "terrain", "Place the terrain wholly inside the area."
