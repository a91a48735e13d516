"""Putting ships, a Flight, a mine or terrain on the board. It snaps to where they may go."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from rich.text import Text

from fleetforge.systems.firestorm15.engine.core.decisions import Answer
from fleetforge.systems.firestorm15.engine.decisions.answers import Spot
from fleetforge.systems.firestorm15.engine.decisions.placing import Arrive, Place
from fleetforge.systems.firestorm15.engine.queries.hazards import MINE_REACH
from fleetforge.systems.firestorm15.engine.queries.layout import lattice
from fleetforge.systems.firestorm15.engine.space.geometry import (
    Located,
    Point,
    Stand,
    bearing,
    distance,
    shifted,
)
from fleetforge.systems.firestorm15.engine.state import State
from fleetforge.tui.common.look import BAD, WARN, line
from fleetforge.tui.firestorm15.game.board import inks
from fleetforge.tui.firestorm15.game.board.marks import Ghost, Marks, Ring
from fleetforge.tui.firestorm15.game.tools.tool import (
    Key,
    Outcome,
    Reply,
    Tool,
    ToolRow,
    arrows,
    key,
    pair,
)
from fleetforge.tui.firestorm15.game.words import title_of

_TURN = 15
_FURTHEST_JUMP = 24  # Inches that an arrow key will leap over what is in the way.
_MOST_TRIES = 2000
HERE, DECLINE = 0, 1
_NO_ROOM = "The computer found no room, but you may. Ships that are left out never arrive."


class Placing(Tool):
    def __init__(self, state: State, decision: Place, advice: Answer) -> None:
        super().__init__(state)
        self.decision, self.title = decision, title_of(decision)
        self.single: int | None = None  # The place in `spots` of the one ship that is moved.
        self.cursor = HERE if advice else DECLINE
        self.spots = decision.read(advice or decision.default or self._abreast())
        if self.problem:
            self._settle_near(self.spots[0])

    def _abreast(self) -> list[Spot]:
        decision = self.decision
        x, y = decision.area.centre
        if decision.kind == "drop-mine":
            ship = self.state.ship[decision.pieces[0]]
            x, y = shifted(ship, ship.heading + 180, 3)
        heading = self.state.sides[decision.player].edge.heading
        row = (shifted(Point(x, y), heading + 90, 2.5 * n) for n in range(decision.count))
        return [Spot(*each, heading) for each in row]

    @property
    def problem(self) -> str | None:
        return self.decision.problem(self.spots)

    def controls(self) -> list[Key]:
        decision = self.decision
        keys = [
            key("enter", "place" if self.cursor == HERE else "confirm", self._confirm),
            arrows("or click: move", self._nudge),
        ]
        if decision.thing == "ships":
            keys.append(pair(", .", "turn", "comma", "full_stop", self._rotate))
        if decision.count > 1:
            keys.append(pair("tab", "one ship", "shift+tab", "tab", self._select))
        if decision.decline:
            keys.append(key("n", "place it" if self.cursor else "not now", lambda: self.step(1)))
        return keys

    def _confirm(self) -> Outcome:
        if self.cursor == DECLINE:
            return Reply(None)
        if self.problem:
            self._settle_near(self._anchor)
            return None
        return Reply(self.spots)

    def _select(self, by: int) -> None:
        order = [None, *range(len(self.spots))]
        self.single = order[(order.index(self.single) + by) % len(order)]

    @property
    def _anchor(self) -> Point:
        return Point(*self.spots[self.single or 0][:2])

    def _moved(self, to: Located) -> list[Spot]:
        dx, dy = to.x - self._anchor.x, to.y - self._anchor.y
        return [
            Spot(each.x + dx, each.y + dy, each.heading) if self.single in (None, at) else each
            for at, each in enumerate(self.spots)
        ]

    def _take_first(self, points: Iterable[Located]) -> None:
        tried = (self.decision.read(self._moved(each)) for each in islice(points, _MOST_TRIES))
        self.spots = next((each for each in tried if not self.decision.problem(each)), self.spots)

    def _settle_near(self, at: Located) -> None:
        step = 0.5 if self.decision.thing == "mine" else 1
        self._take_first(lattice(self.decision.area, Point(at.x, at.y), step, step, 0))

    def _nudge(self, way: float) -> None:
        self.cursor, way = HERE, way + self.up
        if self.problem:  # In a crowd, the way to a legal placing may lead through illegal ones.
            self.spots = self._moved(self.decision.area.nearest(shifted(self._anchor, way, 1), 0))
        else:
            self._take_first(self._onward(way))

    def _onward(self, way: float) -> Iterator[Point]:
        """A mine's channel may run at a slant, so a mine may slide sideways as it goes."""
        slides = (0, 0.5, -0.5, 1, -1) if self.decision.thing == "mine" else (0,)
        for run in (1, 0.5, *range(2, _FURTHEST_JUMP)):
            for aside in slides:
                yield shifted(shifted(self._anchor, way, run), way + 90, aside)

    def _rotate(self, by: int) -> None:
        """A whole squadron wheels about its first ship."""
        pivot, angle, self.cursor = self._anchor, by * _TURN, HERE

        def wheeled(spot: Spot) -> Spot:
            at = shifted(pivot, bearing(pivot, spot) + angle, distance(pivot, spot))
            return Spot(*at, (spot.heading + angle) % 360)

        spots = enumerate(self.spots)
        self.spots = [wheeled(each) if self.single in (None, at) else each for at, each in spots]
        if self.problem:
            self._settle_near(pivot)

    def click(self, at: Point, piece: int | None) -> Outcome:
        self.cursor = HERE
        self._settle_near(at)
        if self.problem:
            self.spots = self._moved(self.decision.area.nearest(at, 0))
        return None

    def head(self) -> list[Text]:
        decision = self.decision
        if decision.count > 2:
            name = self.state.name(self.state.ship[decision.pieces[0]].squadron)
            return [line(decision.asks.format(name))]
        return [line(decision.question(self.state.name))]

    def rows(self) -> list[ToolRow]:
        labels = ["Place here", self.decision.decline] if self.decision.decline else []
        return [ToolRow(line(each)) for each in labels]

    def foot(self) -> list[Text]:
        if self.cursor == HERE and (problem := self.problem):
            return [line(problem, BAD)]
        if self.cursor == DECLINE and isinstance(self.decision, Arrive):
            return [line(_NO_ROOM, WARN)]
        if self.single is not None:
            return [line(f"Moving only {self.state.name(self.decision.pieces[self.single])}.")]
        return []

    def subject(self) -> int | None:
        return self.decision.pieces[self.single or 0] if self.decision.pieces else None

    def marks(self) -> Marks:
        decision = self.decision
        marks = Marks(chosen=[each.id for each in self.pieces_of(decision.pieces)])
        if decision.thing in ("ships", "terrain") or decision.kind == "minefield":
            marks.zone = decision.area
        ink = (
            inks.FOLLOWING if self.cursor == DECLINE else inks.DANGER if self.problem else inks.PATH
        )
        for at, spot in enumerate(self.spots):
            piece = decision.pieces[at] if decision.thing in ("ships", "flight") else None
            colour = inks.WHITE if at == self.single else ink.colour
            marks.ghosts.append(Ghost(piece, Stand(*spot), colour))
        if decision.thing in ("terrain", "mine"):
            radius = MINE_REACH if decision.thing == "mine" else decision.radius
            marks.rings.append(Ring(self.spots[0], radius, ink))
        return marks

    def interest(self) -> Sequence[Located]:
        area = self.decision.area
        corners = [Point(*area[:2]), Point(*area[2:])]
        return [self._anchor, *corners, *self.state.on_board()] if self.state.turn else []
