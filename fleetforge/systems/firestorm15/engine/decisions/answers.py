"""The answers that are more than one option. Each is a tuple, so JSON holds it as it is."""

import json
from functools import cache
from typing import Any, Literal, NamedTuple

from pydantic import ConfigDict, TypeAdapter, ValidationError

from fleetforge.files.documents import field_problems
from fleetforge.systems.firestorm15.engine.core.decisions import Answer, IllegalAnswer
from fleetforge.systems.firestorm15.engine.space.geometry import Point
from fleetforge.systems.firestorm15.engine.space.paths import Leg, Path

Declaration = Literal[
    "pause", "do-nothing", "belly-up", "upright", "cut-engines", "start-engines", "shunt"
]
POINT_DEFENCE = -1
_VAST = 1e9


class Spot(NamedTuple):
    x: float
    y: float
    heading: float = 0


class BattleShunt(NamedTuple):
    dice: int
    direction: float
    heading: float


class Course(NamedTuple):
    """One ship's move. With `pause` it may drop a mine or fire PD, and is then asked again."""

    ship: int
    path: Path = ()
    declare: tuple[Declaration, ...] = ()
    battle_shunt: BattleShunt | None = None


class Route(NamedTuple):
    """A Flight's move through some points, and then perhaps on to land on a carrier."""

    points: tuple[Point, ...] = ()
    land: int | None = None


class Volley(NamedTuple):
    """One attack. `weapons` are (ship, gun index or POINT_DEFENCE), and the first is the focus."""

    target: int
    weapons: tuple[tuple[int, int], ...]
    share: int | None = None  # Its dice, under Split Fire.


def as_course(answer: Answer, kind: str) -> Course:
    course: Course = answer if _is_plain_course(answer) else _parsed(Course, answer, kind)
    return course


def as_route(answer: Answer, kind: str) -> Route:
    plain = type(answer) is Route and answer.land is None and _are_places(Point, answer.points)
    route: Route = answer if plain else _parsed(Route, answer, kind)
    return route


def as_spots(answer: Answer, kind: str) -> list[Spot]:
    spots: list[Spot] = answer if _are_places(Spot, answer) else _parsed(list[Spot], answer, kind)
    return spots


def as_volleys(answer: Answer, kind: str) -> list[Volley]:
    plain = type(answer) is list and all(map(_is_plain_volley, answer))
    volleys: list[Volley] = answer if plain else _parsed(list[Volley], answer, kind)
    return volleys


# These tests only spare the commonest answers a slow parse, which has the last word.


def _is_plain_course(course: Any) -> bool:
    if type(course) is not Course or type(course.path) is not tuple:
        return False
    for step in course.path:
        if type(step) is not Leg or type(step.kind) is not str or not _is_number(step.amount):
            return False
    bare = type(course.declare) is tuple and not course.declare and course.battle_shunt is None
    return bare and type(course.ship) is int


def _is_plain_volley(volley: Any) -> bool:
    if type(volley) is not Volley or type(volley.weapons) is not tuple:
        return False
    for pair in volley.weapons:
        if type(pair) is not tuple or len(pair) != 2 or not (_is_id(pair[0]) and _is_id(pair[1])):
            return False
    return volley.share is None and _is_id(volley.target)


def _are_places(kind: type[Point | Spot], places: Any) -> bool:
    listed = type(places) is tuple or type(places) is list
    return listed and all(type(each) is kind and all(map(_is_number, each)) for each in places)


def _is_number(value: Any) -> bool:
    return (type(value) is float or type(value) is int) and abs(value) < _VAST


def _is_id(value: Any) -> bool:
    return type(value) is int and abs(value) < _VAST


def _parsed(shape: Any, answer: Answer, kind: str) -> Any:
    """Read through JSON, so that an answer means now what it will mean in a save."""
    try:
        text = json.dumps(answer, allow_nan=False)
    except (TypeError, ValueError, RecursionError):
        raise IllegalAnswer(f"{kind}: an answer holds only what JSON can.") from None
    try:
        return _adapter(shape).validate_json(text, strict=True)
    except ValidationError as error:
        place, cause = field_problems(error)[0]
        where = ".".join(map(str, place)) or "the answer"
        raise IllegalAnswer(f"{kind}: {where}: {cause}") from None


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape, config=ConfigDict(allow_inf_nan=False))


def refuse(problem: str | None) -> None:
    if problem:
        raise IllegalAnswer(problem)
