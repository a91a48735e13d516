"""The decisions of the Movement Segment: a ship's course and a Flight's route."""

from collections.abc import Sequence
from dataclasses import dataclass

from fleetforge.files.words import listed
from fleetforge.systems.firestorm15.dice.sources import Dice
from fleetforge.systems.firestorm15.engine.core.decisions import Answer, Decision, Namer
from fleetforge.systems.firestorm15.engine.decisions.answers import (
    BattleShunt,
    Course,
    Route,
    as_course,
    as_route,
    refuse,
)
from fleetforge.systems.firestorm15.engine.queries.courses import (
    SHUNT_DICE,
    course_problem,
    course_toward,
    may_battle_shunt,
    may_declare,
)
from fleetforge.systems.firestorm15.engine.queries.flying import (
    route_home,
    route_problem,
    route_toward,
)
from fleetforge.systems.firestorm15.engine.queries.navigation import helm_of
from fleetforge.systems.firestorm15.engine.space.geometry import Point, shifted
from fleetforge.systems.firestorm15.engine.space.steering import swing
from fleetforge.systems.firestorm15.engine.state import Model, Placed, State


@dataclass(slots=True)
class Move(Decision):
    """Answered with a Course for any one of `ships`. The default holds course, safely."""

    kind = "move"

    state: State
    ships: Sequence[int]

    @property
    def default(self) -> Course:
        return course_toward(self.state, self.state.ship[self.ships[0]])

    def read(self, answer: Answer) -> Course:
        return as_course(answer, self.kind)

    def check(self, answer: Answer) -> None:
        course = self.read(answer)
        if course.ship not in self.ships:
            refuse(
                f"Only {listed(map(self.state.name, self.ships), 'or')} may move now: the "
                "Commanded Element moves first, and a Parent Model before its escorts."
            )
        refuse(course_problem(self.state, course))

    def random_answer(self, dice: Dice) -> Course:
        ship = self.state.ship[dice.choice(self.ships)]
        course = self._any_course(ship, dice)
        return course_toward(self.state, ship) if course_problem(self.state, course) else course

    def _any_course(self, ship: Model, dice: Dice) -> Course:
        if may_battle_shunt(self.state, ship) and dice.d6() > 4:
            direction = ship.heading + dice.between(-90, 90)
            jump = BattleShunt(dice.choice(SHUNT_DICE), direction, dice.between(0, 359))
            return Course(ship.id, battle_shunt=jump)
        helm = helm_of(self.state, ship)
        path = swing(helm, dice.between(-90, 90), dice.between(helm.least, helm.most))
        if ship.cut_engines and dice.d6() > 2:
            return Course(ship.id, (), ("start-engines",))
        if dice.d6() < 6:
            return Course(ship.id, path)
        declared = dice.choice(may_declare(self.state, ship))
        path = {"do-nothing": (), "pause": path[:1]}.get(declared, path)
        return Course(ship.id, path, (declared,))

    def question(self, name: Namer) -> str:
        return f"Move {listed(map(name, self.ships), 'or')}."


@dataclass(slots=True)
class ResumeMove(Move):
    """After a mine or a Collision. The default goes on as was meant, if it still can."""

    kind, routine = "resume-move", True

    rest: Course

    @property
    def default(self) -> Course:
        if course_problem(self.state, self.rest):
            return course_toward(self.state, self.state.ship[self.rest.ship])
        return self.rest


@dataclass(slots=True)
class Fly(Decision):
    """Answered with a Route of at most `most` inches. The default stays where it is."""

    kind = "fly"

    state: State
    flight: int
    most: float

    @property
    def default(self) -> Route:
        return Route()

    def read(self, answer: Answer) -> Route:
        return as_route(answer, self.kind)

    def check(self, answer: Answer) -> None:
        flight = self.state.flight[self.flight]
        refuse(route_problem(self.state, flight, self.read(answer), self.most))

    def random_answer(self, dice: Dice) -> Route:
        state, flight = self.state, self.state.flight[self.flight]
        enemies: list[Placed] = [
            *state.ships_of(1 - flight.side),
            *state.flights_of(1 - flight.side),
        ]
        whim = dice.d6()
        if whim == 1:
            return route_home(state, flight, self.most) or Route()
        if whim > 3 and enemies:
            return route_toward(state, flight, dice.choice(enemies), self.most)
        point: Point = shifted(flight, dice.between(0, 359), dice.between(0, self.most))
        return Route((point,))

    def question(self, name: Namer) -> str:
        return f'Fly {name(self.flight)} up to {self.most:.3g}".'


@dataclass(slots=True)
class ResumeFlight(Fly):
    """After being attacked on the way. The default flies on."""

    kind, routine = "resume-flight", True

    rest: Route

    @property
    def default(self) -> Route:
        flight = self.state.flight[self.flight]
        return Route() if route_problem(self.state, flight, self.rest, self.most) else self.rest
