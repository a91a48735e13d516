"""How a ship may move: its limits, a preview of a path, and a planner of safe ones."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from fleetforge.systems.firestorm15.engine.core.pieces import Boost
from fleetforge.systems.firestorm15.engine.core.profiles import Profile
from fleetforge.systems.firestorm15.engine.queries.hazards import (
    Hazard,
    first_met,
    hazards_between,
    hazards_near,
    is_asteroids,
    is_fatal,
    met_on,
    overlapped,
)
from fleetforge.systems.firestorm15.engine.space.geometry import (
    LONGEST_REACH,
    TOLERANCE,
    Located,
    Stand,
    Standing,
    distance,
    shifted,
)
from fleetforge.systems.firestorm15.engine.space.paths import (
    Helm,
    Leg,
    Path,
    end_of,
    length,
    path_problem,
    trace,
)
from fleetforge.systems.firestorm15.engine.space.steering import fan, fan_toward, steer, swing
from fleetforge.systems.firestorm15.engine.state import Model, State

STATIONARY_PIVOT = 90


def helm_of(state: State, ship: Model) -> Helm:
    """What is left of the move that a ship is making; otherwise the limits of its next."""
    active = state.activation
    if active and active.moving == ship.id and active.helm:
        return active.helm
    if ship.cut_engines or ship.move == 0:
        turns = ship.cut_engines and not ship.shunting and "manoeuverable" in ship.profile.mars
        return Helm(0, 0, 0, pivot=STATIONARY_PIVOT if turns else 0)
    return helm_under_way(ship)


def helm_under_way(ship: Model, spent: float = 0, straight: float = 0) -> Helm:
    eased = ship.boosts.get(Boost.TURN_LIMIT, 0) if ship.boosts else 0
    return _helm(ship.profile, ship.move, eased, spent, straight)


@lru_cache(maxsize=512, typed=True)
def _helm(profile: Profile, move: int, eased: int, spent: float, straight: float) -> Helm:
    nimble = "manoeuverable" in profile.mars
    turn_limit = max(0, profile.turn_limit - nimble - eased)
    free = nimble and profile.turn_limit == 0
    least, most = max(0, move // 2 - spent), max(0, move - spent)
    return Helm(least, most, turn_limit, straight, inf if free else 0)


def is_fast(ship: Model, inches: float) -> bool:
    """Over half its Move, and so due a Manoeuvre Test among asteroids."""
    return inches > ship.move // 2 + TOLERANCE


def move_problem(state: State, ship: Model, path: Sequence[Leg], pause: bool = False) -> str | None:
    """Why a ship may not take a path. One that ends in disaster is allowed."""
    helm = helm_of(state, ship)
    if problem := path_problem(helm, path, finished=not pause):
        if helm.most == 0 and ship.cut_engines and length(path):
            return f"{ship.name} has Cut Engines, and cannot move."
        return f"{ship.name}: {problem}"
    other = None if pause else overlapped(state, ship, end_of(ship, path))
    if other and any(_is_open(state, ship, each) for each in fan(helm)):
        return f"{ship.name} cannot end its move on the stand of {other.name}."
    return None


def _is_open(state: State, ship: Model, path: Path) -> bool:
    if overlapped(state, ship, end_of(ship, path)):
        return False
    return not _ends_badly(hazards_near(state, ship.side, ship, length(path)), ship, path)


def _ends_badly(hazards: Sequence[Hazard], start: Standing, path: Sequence[Leg]) -> bool:
    return any(map(is_fatal, met_on(hazards, start, path)))


class Preview(NamedTuple):
    stands: list[Stand]  # At the start, and after each step.
    problem: str | None
    hazards: list[Hazard]  # In the order met; asteroids only if they call for a test.

    @property
    def fatal(self) -> bool:
        return any(map(is_fatal, self.hazards))


def preview(state: State, ship: Model, path: Sequence[Leg]) -> Preview:
    hazards = met_on(_worries(state, ship, path, end_of(ship, path)), ship, path)
    return Preview(trace(ship, path), move_problem(state, ship, path), hazards)


def _worries(state: State, ship: Model, path: Sequence[Leg], end: Located) -> list[Hazard]:
    inches = length(path)
    hazards = hazards_between(state, ship, end, inches)
    if not hazards:
        return hazards
    spent = 0 if ship.cut_engines else ship.move - helm_of(state, ship).most
    if is_fast(ship, spent + inches) and "agile" not in ship.profile.mars:
        return hazards
    return [each for each in hazards if not is_asteroids(each)]


def has_sea_room(state: State, ship: Model, stand: Standing) -> bool:
    """Whether, from here, its next moves can keep clear of the edge and of planetoids."""
    helm = helm_under_way(ship)
    come_about = 3 * (helm.turn_limit + 1)
    reach = helm.least + come_about
    fatal = list(filter(is_fatal, hazards_near(state, ship.side, stand, reach)))
    if not fatal or helm.least == 0 or helm.pivot:
        return True
    if state.board.holds(stand, LONGEST_REACH) and not first_met(
        fatal, stand, stand.heading, reach
    ):
        return True
    if helm.most < helm.turn_limit + 1:
        return not _ends_badly(fatal, stand, swing(helm, 0, helm.least))
    hard_over = Helm(max(helm.least, come_about), inf, helm.turn_limit)
    return any(not _ends_badly(fatal, stand, swing(hard_over, angle, 0)) for angle in (135, -135))


def risk(state: State, ship: Model, path: Sequence[Leg]) -> int:
    """0 safe; 1 mines or a Manoeuvre Test; 2 no room to turn afterwards; 3 fatal; 4 overlapping."""
    end = end_of(ship, path)
    if overlapped(state, ship, end):
        return 4
    worries = _worries(state, ship, path, end)
    met = met_on(worries, ship, path) if worries else ()
    if met and is_fatal(met[-1]):
        return 3
    return 2 if not has_sea_room(state, ship, end) else 1 if met else 0


def plan(
    state: State, ship: Model, goal: Located | None = None, inches: float | None = None
) -> Path:
    """A legal path toward a point, as safe as can be found. With no point, it holds its course."""
    helm = helm_of(state, ship)
    goal = goal or shifted(ship, ship.heading, max(helm.least, TOLERANCE * 100))
    best: Path = ()
    least = 5
    for path in _candidates(ship, helm, goal, inches):
        if (danger := risk(state, ship, path)) < least:
            if danger == 0:
                return path
            best, least = path, danger
    # Ending on another stand is legal exactly when every clear path is fatal, and is better.
    if least == 3:
        return next((each for each in fan(helm) if risk(state, ship, each) == 4), best)
    return best


def _candidates(ship: Model, helm: Helm, goal: Located, inches: float | None) -> Iterator[Path]:
    if helm.most == 0:
        yield ()
        return
    yield (direct := steer(ship, helm, goal, inches))
    run = length(direct)
    for other in (run - 1.75, run + 1.75, run - 3.5, helm.least):
        if helm.least <= other <= helm.most and other != run:
            yield steer(ship, helm, goal, other)
    for aside in (90, -90):
        yield steer(ship, helm, shifted(goal, ship.heading + aside, 2 + distance(ship, goal) / 4))
    yield from fan_toward(ship, helm, goal)
