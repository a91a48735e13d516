"""Paths that keep the rules of movement, found without regard to what else is on the board."""

from functools import lru_cache
from math import atan2, cos, degrees, hypot, inf, radians, sin

from fleetforge.systems.firestorm15.engine.space.geometry import (
    TOLERANCE,
    Facing,
    Located,
    Stand,
    bearing,
    distance,
    seen_from,
    turn_between,
)
from fleetforge.systems.firestorm15.engine.space.paths import (
    SHARPEST_TURN,
    TURN_COST,
    Helm,
    Leg,
    Path,
    end_of,
)

_ON_COURSE = 0.5


def steer(start: Facing, helm: Helm, goal: Located, inches: float | None = None) -> Path:
    """Turn toward a point as soon as the Turn Limit allows, and stop as near it as may be.

    With `inches`, move that far instead, within the helm's limits.
    """
    if helm.pivot == inf:
        run = distance(start, goal) if inches is None else inches
        return swing(helm, turn_between(start.heading, bearing(start, goal)), run)
    least, most = (helm.least, helm.most) if inches is None else (_allowed(helm, inches),) * 2
    dx, dy, heading = goal.x - start.x, goal.y - start.y, start.heading
    steps: list[Leg] = []
    spent, wait = 0.0, max(0.0, helm.turn_limit - helm.straight)
    while spent + wait + TURN_COST <= most + TOLERANCE:
        angle = radians(heading)
        x, y = dx - wait * sin(angle), dy - wait * cos(angle)
        error = (degrees(atan2(x, y)) - heading + 180) % 360 - 180
        gap = hypot(x, y)
        arrived = gap < TURN_COST or hypot(dx, dy) < wait + TURN_COST / 2
        if abs(error) < _ON_COURSE or (arrived and spent + wait >= least):
            break
        # The turn itself carries the peg forward, so it must swing a little past the bearing.
        amount = max(-SHARPEST_TURN, min(SHARPEST_TURN, error * gap / max(gap - 0.5, 0.5)))
        steps += (Leg("ahead", wait), Leg("turn", amount)) if wait else (Leg("turn", amount),)
        chord = radians(heading + amount / 2)
        dx, dy, heading = x - sin(chord), y - cos(chord), heading + amount
        spent, wait = spent + wait + TURN_COST, helm.turn_limit
    angle = radians(heading)
    run = min(most - spent, max(least - spent, dx * sin(angle) + dy * cos(angle)))
    return (*steps, Leg("ahead", run)) if run > TOLERANCE else tuple(steps)


def swing(helm: Helm, angle: float, inches: float, late: bool = False) -> Path:
    """Move this far, turning through as much of an angle as fits: first, or else last."""
    left = _allowed(helm, inches)
    steps: list[Leg] = []
    if helm.pivot and angle:
        steps.append(Leg("pivot", max(-helm.pivot, min(helm.pivot, angle))))
        angle = 0
    wait = max(0.0, helm.turn_limit - helm.straight)
    while abs(angle) > TOLERANCE and wait + TURN_COST <= left + TOLERANCE:
        amount = max(-SHARPEST_TURN, min(SHARPEST_TURN, angle))
        steps += (Leg("ahead", wait), Leg("turn", amount)) if wait else (Leg("turn", amount),)
        angle, left, wait = angle - amount, left - wait - TURN_COST, helm.turn_limit
    run = [Leg("ahead", left)] if left > TOLERANCE else []
    return tuple(run + steps if late else steps + run)


@lru_cache(maxsize=512)
def fan(helm: Helm) -> tuple[Path, ...]:
    """A spread of different paths over all that a ship can do, the gentlest first."""
    spread = helm.most - helm.least
    paths = (
        swing(helm, side * angle, helm.least + spread * part, late)
        for angle in (0, 22.5, 45, 90, 135, 180)
        for part in (0, 0.5, 1, 0.25, 0.75)
        for late in (False, True)
        for side in (1, -1)
    )
    return tuple(dict.fromkeys(paths))


def fan_toward(start: Facing, helm: Helm, goal: Located) -> list[Path]:
    """The fan, with the paths that end nearest a point first."""
    starboard, ahead = seen_from(start, goal)
    ends = sorted(_fan_ends(helm), key=lambda end: hypot(end[0] - starboard, end[1] - ahead))
    return [path for _, _, path in ends]


@lru_cache(maxsize=512)
def _fan_ends(helm: Helm) -> list[tuple[float, float, Path]]:
    return [(*end_of(Stand(0, 0, 0), path)[:2], path) for path in fan(helm)]


def _allowed(helm: Helm, inches: float) -> float:
    return min(helm.most, max(helm.least, inches))
