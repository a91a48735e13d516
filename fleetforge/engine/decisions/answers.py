"""The answers that are more than one option. Each is a tuple, so JSON holds it as it is."""

from functools import cache
from typing import Any, Literal, NamedTuple

from pydantic import ConfigDict, TypeAdapter, ValidationError

from fleetforge.engine.core.decisions import Answer, IllegalAnswer
from fleetforge.engine.space.geometry import Point
from fleetforge.engine.space.paths import Path
from fleetforge.files.documents import field_problems

Declaration = Literal[
    "pause", "do-nothing", "belly-up", "upright", "cut-engines", "start-engines", "shunt"
]
POINT_DEFENCE = -1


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


def parsed(shape: Any, answer: Answer, kind: str) -> Any:
    """An answer that came as lists or dicts, in its proper type."""
    try:
        return _adapter(shape).validate_python(answer)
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
