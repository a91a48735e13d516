"""The courses that a ship chooses among, each with the few that are most like it."""

from cmath import phase
from dataclasses import dataclass
from functools import lru_cache
from math import degrees
from typing import NamedTuple

from fleetforge.systems.firestorm15.engine.space.geometry import Stand
from fleetforge.systems.firestorm15.engine.space.paths import Helm, Path, end_of
from fleetforge.systems.firestorm15.engine.space.steering import swing
from fleetforge.systems.firestorm15.play.bots.outlook import facing, place

_ANGLES = (0, 45, -45, 90, -90, 20, -20, 150, -150)
_SAMPLE = 5
_ALIKE = 3
_SAME_WAY, _DEGREES_APART = 12, 15
_TURN_IN_INCHES = 4.0  # How much a radian of heading counts, in telling two courses apart.
_ORIGIN = Stand(0, 0, 0)


@dataclass(slots=True, eq=False)
class Manoeuvre:
    """A path, and where it would leave a ship that began at the origin, facing north."""

    path: Path
    at: complex
    bow: complex
    alike: tuple["Manoeuvre", ...] = ()

    def unlikeness(self, other: "Manoeuvre") -> float:
        return abs(self.at - other.at) + _TURN_IN_INCHES * abs(self.bow - other.bow)


def manoeuvre(path: Path) -> Manoeuvre:
    end = end_of(_ORIGIN, path)
    return Manoeuvre(path, place(end), facing(end.heading))


class Repertoire(NamedTuple):
    every: list[Manoeuvre]
    sample: list[Manoeuvre]  # A few that are as different as can be.


@lru_cache(maxsize=256)
def repertoire(helm: Helm) -> Repertoire:
    paths = [
        swing(helm, angle, inches, late)
        for angle in _ANGLES
        for inches in (helm.most, (helm.least + helm.most) / 2, helm.least)
        for late in ((False, True) if abs(angle) in (45, 90) else (False,))
    ]
    every = [manoeuvre(path) for path in dict.fromkeys(paths)]
    sample, rest = every[:1], every[1:]
    while rest and len(sample) < _SAMPLE:
        sample.append(max(rest, key=lambda each: min(map(each.unlikeness, sample))))
        rest.remove(sample[-1])
    for each in every:
        others = [other for other in rest if other is not each]
        each.alike = tuple(sorted(others, key=each.unlikeness)[:_ALIKE])
    return Repertoire(every, sample)


def nearest(helm: Helm, at: complex, bow: complex) -> list[Manoeuvre]:
    """The few that end most nearly at a place and heading, as the ship sees them."""
    alike = _headed(helm, round(degrees(phase(bow)) / _DEGREES_APART))
    return sorted(alike, key=Manoeuvre((), at, bow).unlikeness)[:_ALIKE]


@lru_cache(maxsize=4096)
def _headed(helm: Helm, steps: int) -> list[Manoeuvre]:
    """Those that end facing most nearly one way."""
    bow = facing(steps * _DEGREES_APART)
    return sorted(repertoire(helm).every, key=lambda each: abs(each.bow - bow))[:_SAME_WAY]
