"""Running totals of games between two fleets. Their size does not grow with the games."""

from dataclasses import dataclass, field
from math import sqrt
from typing import Any, NamedTuple

from fleetforge.systems.firestorm15.engine.core.victory import Margin
from fleetforge.systems.firestorm15.engine.forces import Force, Formation
from fleetforge.systems.firestorm15.play.simulation.record import Record

CONFIDENCE = 0.95
_Z = 1.959964
_WINS = [each for each in Margin if each is not Margin.DRAW]
MARGINS = (*((0, m) for m in _WINS), (None, Margin.DRAW), *((1, m) for m in reversed(_WINS)))
"""Every (winner, margin), from the first fleet's best result to its worst."""


class Rate(NamedTuple):
    share: float
    low: float
    high: float


def rate(wins: int, games: int) -> Rate:
    """With Wilson's interval, which is sound for few games and for rates near 0 or 1."""
    if not games:
        return Rate(0.0, 0.0, 1.0)
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return Rate(wins / games, max(0.0, middle - reach), min(1.0, middle + reach))


class SquadronAverages(NamedTuple):
    name: str
    points_paid: int
    points_earned: float
    damage_dealt: float
    survival: float  # The share of its models.


@dataclass(slots=True)
class _Sums:
    damage: float = 0
    earned: float = 0
    survivors: int = 0


@dataclass(slots=True)
class Tally:
    """Fleet 0 is the one being tried, whichever seat it had. A gauntlet's total has no fleet 1."""

    forces: tuple[Force, ...]
    games: int = 0
    turns: int = 0
    margins: dict[tuple[int | None, Margin], int] = field(
        default_factory=lambda: dict.fromkeys(MARGINS, 0)
    )
    _points: list[int] = field(default_factory=lambda: [0, 0])
    _sums: list[list[_Sums]] = field(init=False)

    def __post_init__(self) -> None:
        self._sums = [[_Sums() for _ in force.squadrons] for force in self.forces]

    def add(self, record: Record) -> None:
        self.games += 1
        self.turns += record.turns
        self.margins[record.winner, record.margin] += 1
        self._points = [a + b for a, b in zip(self._points, record.victory_points, strict=True)]
        for fleet, services in zip(self._sums, record.squadrons, strict=False):
            for sums, service in zip(fleet, services, strict=True):
                sums.damage += service.damage
                sums.earned += service.earned
                sums.survivors += service.survivors

    @property
    def wins(self) -> list[int]:
        return [sum(self.margins[side, each] for each in _WINS) for side in (0, 1)]

    @property
    def draws(self) -> int:
        return self.margins[None, Margin.DRAW]

    def win_rate(self, fleet: int = 0) -> Rate:
        """A draw counts as a game that was not won."""
        return rate(self.wins[fleet], self.games)

    @property
    def victory_points(self) -> list[float]:
        """In the average game."""
        return [each / (self.games or 1) for each in self._points]

    def squadrons(self, fleet: int = 0) -> list[SquadronAverages]:
        pairs = zip(self.forces[fleet].squadrons, self._sums[fleet], strict=True)
        return [_averages(formation, sums, self.games or 1) for formation, sums in pairs]

    def to_data(self) -> dict[str, Any]:
        rates = [self.win_rate(fleet) for fleet in (0, 1)]
        return {
            "games": self.games,
            "wins": self.wins,
            "draws": self.draws,
            "win_rates": [round(each.share, 4) for each in rates],
            "intervals": [[round(each.low, 4), round(each.high, 4)] for each in rates],
            "victory_points": [round(each, 1) for each in self.victory_points],
            "turns": round(self.turns / (self.games or 1), 2),
            "margins": [
                {"winner": winner, "margin": margin.value, "games": games}
                for (winner, margin), games in self.margins.items()
            ],
            "sides": [
                {"name": force.name, "squadrons": [e._asdict() for e in self.squadrons(fleet)]}
                for fleet, force in enumerate(self.forces)
            ],
        }


def _averages(formation: Formation, sums: _Sums, games: int) -> SquadronAverages:
    models = len(formation.ships) + len(formation.escorts)
    return SquadronAverages(
        formation.name,
        formation.points,
        round(sums.earned / games, 1),
        round(sums.damage / games, 2),
        round(sums.survivors / games / models, 4),
    )
