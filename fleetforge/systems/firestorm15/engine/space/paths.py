"""A ship's path: straight runs and turns on the template, and the limits on them (Movement)."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from fleetforge.systems.firestorm15.engine.space.geometry import (
    TOLERANCE,
    Stand,
    Standing,
    built,
    snap,
    stepped,
)

SHARPEST_TURN = 45
TURN_COST = 1
MOST_STEPS = 250


class Leg(NamedTuple):
    """`ahead` some inches, or a `turn` or free `pivot` of some degrees; negative is to port."""

    kind: Literal["ahead", "turn", "pivot"]
    amount: float


Path = tuple[Leg, ...]


def ahead(inches: float) -> Leg:
    return Leg("ahead", inches)


def turn(degrees: float) -> Leg:
    return Leg("turn", degrees)


def pivot(degrees: float) -> Leg:
    return Leg("pivot", degrees)


class Helm(NamedTuple):
    """What is left of one ship's move."""

    least: float
    most: float
    turn_limit: float
    straight: float = 0  # Run since its last turn, which counts toward the Turn Limit.
    pivot: float = 0  # Degrees that it may rotate on its peg; infinite for 360 degree movement.


def after(stand: Standing, step: Leg) -> Stand:
    return end_of(stand, (step,))


def trace(start: Standing, path: Sequence[Leg]) -> list[Stand]:
    """The stand at the start and after each step."""
    stands = [Stand(start.x, start.y, start.heading, start.half_length)]
    for step in path:
        stands.append(after(stands[-1], step))
    return stands


def end_of(start: Standing, path: Sequence[Leg]) -> Stand:
    """A turn moves the peg 1" along the chord between the old heading and the new."""
    x, y, heading = start.x, start.y, start.heading
    for kind, amount in path:
        if kind == "ahead":
            x, y = stepped(x, y, heading, amount)
            continue
        if kind == "turn":
            x, y = stepped(x, y, heading + amount / 2, TURN_COST)
        heading = snap((heading + amount) % 360) % 360
    return built(Stand, (x, y, heading, start.half_length))


def length(path: Sequence[Leg]) -> float:
    inches: float = 0
    for kind, amount in path:
        inches += amount if kind == "ahead" else TURN_COST if kind == "turn" else 0
    return inches


def path_problem(helm: Helm, path: Sequence[Leg], finished: bool = True) -> str | None:
    """The rule of movement that a path breaks, if any. It may still end somewhere unwise."""
    if len(path) > MOST_STEPS:
        return f"A path has at most {MOST_STEPS} steps."
    spent, straight, pivoted = 0.0, helm.straight, 0.0
    for kind, amount in path:
        if kind == "ahead" and amount >= 0:
            spent, straight = spent + amount, straight + amount
        elif kind == "turn" and abs(amount) <= SHARPEST_TURN + TOLERANCE:
            if straight < helm.turn_limit - TOLERANCE:
                return f'Turn Limit: it must move {helm.turn_limit:g}" straight before each turn.'
            spent, straight = spent + TURN_COST, 0.0
        elif kind == "pivot" and abs(amount) <= 360 and pivoted + abs(amount) <= helm.pivot:
            pivoted += abs(amount)
        else:
            return _bad_step(helm, kind)
    if spent > helm.most + TOLERANCE:
        return f'That path is {spent:.4g}", and it may move only {helm.most:.4g}".'
    if finished and spent < helm.least - TOLERANCE:
        return f'Minimum Movement: that path is {spent:.4g}", and it must move {helm.least:.4g}".'
    return None


def _bad_step(helm: Helm, kind: str) -> str:
    if kind == "pivot" and helm.pivot:
        return f"It may rotate at most {min(helm.pivot, 360):g} degrees."
    return {
        "ahead": "A model moves only forwards.",
        "turn": f"A turn is at most {SHARPEST_TURN} degrees.",
        "pivot": "Only a Manoeuverable model can rotate on its peg.",
    }.get(kind, 'A step is "ahead", "turn" or "pivot".')
