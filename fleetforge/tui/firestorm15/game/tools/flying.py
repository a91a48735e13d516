"""A Flight's move: to one of a list of places worth going, or to any point."""

from collections.abc import Sequence
from copy import copy
from functools import partial
from typing import NamedTuple

from rich.text import Text

from fleetforge.files.words import listed
from fleetforge.systems.firestorm15.engine.core.decisions import Answer
from fleetforge.systems.firestorm15.engine.core.defences import pd_range
from fleetforge.systems.firestorm15.engine.decisions.answers import Route
from fleetforge.systems.firestorm15.engine.decisions.moving import Fly
from fleetforge.systems.firestorm15.engine.queries.flying import (
    carriers_for,
    is_safe_run,
    route_length,
    route_problem,
    route_toward,
    waypoints,
)
from fleetforge.systems.firestorm15.engine.queries.hazards import enemies_in_contact
from fleetforge.systems.firestorm15.engine.space.geometry import (
    TOKEN_RADIUS,
    Located,
    Point,
    Stand,
    bearing,
    distance,
    shifted,
)
from fleetforge.systems.firestorm15.engine.state import Placed, State
from fleetforge.tui.common.look import BAD, GOOD, QUIET, WARN, line
from fleetforge.tui.firestorm15.game.board import inks
from fleetforge.tui.firestorm15.game.board.marks import Ghost, LineMark, Marks, Ring
from fleetforge.tui.firestorm15.game.tools.tool import (
    COMPASS,
    Key,
    Outcome,
    Reply,
    Tool,
    ToolRow,
    arrows,
    inches,
    key,
)

_OWN = 0


class Sortie(NamedTuple):
    label: str
    route: Route
    goal: int | None = None


class Flying(Tool):
    """The first row is the computer's advice, until the player draws a route of their own."""

    def __init__(self, state: State, decision: Fly, advice: Answer) -> None:
        super().__init__(state)
        self.decision, self.flight = decision, state.flight[decision.flight]
        self.title = f"Fly {self.flight.name}"
        self.sorties = [Sortie("Suggested", decision.read(advice)), *self._worth_flying()]
        self.fixed: tuple[Point, ...] = ()
        self.free = False  # The arrows move the route's end, and not the list's cursor.

    def _worth_flying(self) -> list[Sortie]:
        state, flight, most = self.state, self.flight, self.decision.most
        enemies: list[Placed] = [*state.ships_of(1 - flight.side)]
        enemies += state.flights_of(1 - flight.side)
        sorties = [Sortie("Stay here", Route())]
        for carrier in carriers_for(state, flight):
            if not route_problem(state, flight, home := Route(land=carrier.id), most):
                sorties.append(Sortie(f"Land on {carrier.name}", home, carrier.id))
            else:
                route = route_toward(state, flight, carrier, most)
                sorties.append(Sortie(f"Back toward {carrier.name}", route, carrier.id))
        for enemy in sorted(enemies, key=lambda each: distance(flight, each)):
            route = route_toward(state, flight, enemy, most)
            verb = "Reach" if enemy in self._met(route) else "Toward"
            sorties.append(Sortie(f"{verb} {enemy.name}", route, enemy.id))
        return sorties

    @property
    def route(self) -> Route:
        return self.sorties[self.cursor].route

    def _points(self, route: Route) -> list[Point]:
        return [Point(self.flight.x, self.flight.y), *waypoints(self.state, self.flight, route)]

    def _met(self, route: Route) -> list[Placed]:
        return enemies_in_contact(self.state, self.flight.side, self._points(route)[-1])

    def controls(self) -> list[Key]:
        go = key("enter", "fly", lambda: Reply(self.route))
        if not self.free:
            sideways = {way: partial(self._nudge, COMPASS[way]) for way in ("left", "right")}
            return [go, *self.list_keys(), Key("←→", "or click: draw a route", dict(sideways))]
        return [
            go,
            arrows("or click: move its end", self._nudge),
            key("w", "waypoint", self._fix),
            Key("esc", "the list", dict.fromkeys(("escape", "tab"), lambda: self.step(0))),
        ]

    def step(self, by: int) -> Outcome:
        self.free, self.fixed = False, ()
        return super().step(by)

    def _fix(self) -> None:
        self.fixed = self.route.points

    def _nudge(self, way: float) -> None:
        self._fly_to(shifted(self._points(self.route)[-1], way + self.up, 1))

    def _fly_to(self, at: Located) -> None:
        start = self._points(Route(self.fixed))[-1]
        left = self.decision.most - route_length(self.flight, self.fixed) - 1e-5
        at = self.state.board.nearest(at, TOKEN_RADIUS + 0.01)
        end = shifted(start, bearing(start, at), max(0, min(left, distance(start, at))))
        route = Route((*self.fixed, end))
        if not route_problem(self.state, self.flight, route, self.decision.most):
            self.sorties[_OWN], self.cursor = Sortie("Your route", route), _OWN
            self.free = True

    def click(self, at: Point, piece: int | None) -> Outcome:
        goals = [each.goal for each in self.sorties]
        if piece and piece in goals and not self.fixed:
            return self.click_row(goals.index(piece))
        self._fly_to(at)
        return None

    def _is_safe(self) -> bool:
        """Each leg is judged for a Flight that stands at its start."""
        token, left = copy(self.flight), self.decision.most
        for point in self._points(self.route)[1:]:
            run = distance(token, point)
            if not is_safe_run(self.state, token, bearing(token, point), run, left):
                return False
            (token.x, token.y), left = point, left - run
        return True

    def head(self) -> list[Text]:
        flown = route_length(self.flight, self._points(self.route))
        return [line(f"{inches(flown)} of {inches(self.decision.most)}", "bold")]

    def rows(self) -> list[ToolRow]:
        return [ToolRow(line(each.label)) for each in self.sorties]

    def foot(self) -> list[Text]:
        lines = [] if self._is_safe() else [line("A mine or terrain is in its way.", BAD)]
        if self.route.land:
            lines.append(line(f"Lands on {self.state.name(self.route.land)} and rearms.", GOOD))
        elif met := self._met(self.route):
            lines.append(line(f"Reaches {listed(each.name for each in met)}.", GOOD))
        elif not self.flight.armed:
            lines.append(line("It must land to rearm.", WARN))
        return lines or [line("It reaches no enemy.", QUIET)]

    def marks(self) -> Marks:
        points, ink = self._points(self.route), inks.PATH if self._is_safe() else inks.DANGER
        goal = self.state.piece.get(self.sorties[self.cursor].goal or 0)
        met = [goal] if goal and goal.side != self.flight.side else self._met(self.route)
        marks = Marks([self.flight.id], [each.id for each in met[:1]], [LineMark(points, ink)])
        marks.rings.append(Ring(self.flight, self.decision.most, inks.REACH, 3))
        for ship in self.state.ships_of(1 - self.flight.side):
            if distance(ship, points[-1]) <= pd_range(ship) + TOKEN_RADIUS:
                marks.rings.append(Ring(ship, pd_range(ship), inks.wake(ship.side), 3))
        if len(points) > 1:
            marks.ghosts.append(Ghost(self.flight.id, Stand(*points[-1], 0), ink.colour))
        return marks

    def interest(self) -> Sequence[Located]:
        reach = self.state.board.around(self.flight, self.decision.most)
        return [self._points(self.route)[-1], Point(*reach[:2]), Point(*reach[2:])]
