"""Every counter of a tracked game, its value, and what the values come to: statuses and score."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from fleetforge.core.finished_game import MOST_SCORE
from fleetforge.errors import InputError
from fleetforge.files.words import capitalised, fold
from fleetforge.rosters.tracking.stored import TrackedModel, TrackedRosters
from fleetforge.rosters.tracking_sums import Numbers
from fleetforge.rosters.tracking_table import (
    HIGHEST_COUNT,
    LAST_ROUND,
    CounterRule,
    ModelRule,
    StatusRule,
    WipeOut,
)

GAME, SIDE_IDS = "game", ("a", "b")
ROUND, OVER, FIRST_PLAYER = "round", "over", "first-player"
ACTIVATED, DESTROYED, CONCEDED, OTHER_POINTS = "activated", "destroyed", "conceded", "other-points"

_OF_EVERY_MODEL = {
    ACTIVATED: CounterRule(marker=True, reset=True),
    DESTROYED: CounterRule(marker=True, key="x"),
}
_OF_EVERY_SIDE = {
    OTHER_POINTS: CounterRule(least=-HIGHEST_COUNT, points=1),
    CONCEDED: CounterRule(marker=True),
}
_MARKED_DESTROYED = StatusRule(name=DESTROYED, when=DESTROYED, out=True)


@dataclass(slots=True, eq=False)
class LiveCounter:
    key: str  # Its id, and for one of several its position: `shields/1`.
    id: str
    label: str
    heading: str
    rule: CounterRule
    start: int
    most: int | None
    value: int

    def allows(self, value: int) -> bool:
        return self.rule.least <= value <= (HIGHEST_COUNT if self.most is None else self.most)

    def word(self, value: int) -> str:
        states = ("no", "yes") if self.rule.marker else self.rule.states
        return states[value] if states else str(value)

    @property
    def is_due_to_reset(self) -> bool:
        reset = self.rule.reset
        return reset if isinstance(reset, bool) else self.word(self.value) in reset


@dataclass(slots=True, eq=False)
class Subject:
    """The game, a side or a model: whatever has counters."""

    id: str
    name: str
    counters: dict[str, LiveCounter]
    rule: ModelRule = field(default_factory=ModelRule)
    figures: Mapping[str, int] = field(default_factory=dict)

    def __getitem__(self, key: str) -> int:
        return self.counters[key].value

    def with_id(self, counter_id: str) -> list[LiveCounter]:
        return [each for each in self.counters.values() if each.id == counter_id]

    def numbers(self, at_start: bool = False) -> Numbers:
        totals = Counter[str]()
        for each in self.counters.values():
            totals[each.id] += each.start if at_start else each.value
        return Numbers(dict(totals), self.figures)

    @property
    def statuses(self) -> list[StatusRule]:
        """Those that hold; once it is out, only the one that put it out."""
        numbers = self.numbers()
        held = [e for e in (*self.rule.statuses, _MARKED_DESTROYED) if numbers.holds(e.when)]
        return sorted((e for e in held if e.out), key=lambda e: -_percent(e))[:1] or held

    @property
    def is_out(self) -> bool:
        return any(each.out for each in self.statuses)


class GameScore(NamedTuple):
    winner: int | None
    scores: tuple[int, ...]
    how: str = ""  # What decided it, if the scores did not.


class GameCounters:
    def __init__(self, game: TrackedRosters) -> None:
        self.saved, table = game, game.tracking
        own = {
            ROUND: CounterRule(name=_titled(table.round), start=1, least=1, most=LAST_ROUND),
            OVER: CounterRule(marker=True),
        }
        if table.tie != "draw":
            names = (each.name[:200] or "?" for each in game.sides)
            own[FIRST_PLAYER] = CounterRule().but(states=("not chosen", *names))
        self.game = Subject(GAME, "", _counters(own))
        self.sides = [
            Subject(key, side.name, _counters(table.counters | _OF_EVERY_SIDE))
            for key, side in zip(SIDE_IDS, game.sides, strict=True)
        ]
        self.models = [
            [(self._subject(f"{key}{at}", each), each) for at, each in enumerate(side.models, 1)]
            for key, side in zip(SIDE_IDS, game.sides, strict=True)
        ]
        models = (subject for side in self.models for subject, _ in side)
        self.subjects = {each.id: each for each in (self.game, *self.sides, *models)}
        self.by_address = {
            f"{subject.id}/{key}": counter
            for subject in self.subjects.values()
            for key, counter in subject.counters.items()
        }

    def _subject(self, key: str, model: TrackedModel) -> Subject:
        rule = self.saved.tracking.model(model.kind)
        counters = _counters(rule.counters | _OF_EVERY_MODEL, model)
        return Subject(key, model.name, counters, rule, _figures(model))

    def check(self, address: str, value: int) -> None:
        if address not in self.by_address:
            raise InputError(f"This game has no such counter as {address[:60]}.")
        if not (counter := self.by_address[address]).allows(value):
            raise InputError(f"{counter.label} cannot be {value}.")

    def scored_by(self, side: int) -> Iterator[tuple[int, str]]:
        """Each thing that a side scores for: its points, and what it is."""
        enemy, own, lost = 1 - side, self.sides[side], 0
        for subject, model in self.models[enemy]:
            best = max(subject.statuses, key=_percent, default=None)
            if best and _percent(best):
                points = -(-model.worth * _percent(best) // 100)
                lost += points
                yield points, f"{model.name}, {best.name}"
        rest = (self.saved.sides[enemy].limit or 0) - lost
        if rest > 0 and (rule := self.wipe_out(enemy)) and rule.scores_limit:
            yield rest, "the rest of the points limit, for a fleet wiped out"
        for each in own.counters.values():
            if points := each.value * (own.numbers().total(each.rule.points) or 0):
                yield points, each.label + f" x {each.value}" * (points != each.value)

    def wipe_out(self, side: int) -> WipeOut | None:
        """The rule by which a side is wiped out, if it is."""
        game = self.saved.sides[side].game
        rules = (e for e in self.saved.tracking.wipe_outs if not e.games or game in e.games)
        if (rule := next(rules, None)) is None:
            return None
        vital = [subject for subject, model in self.models[side] if model.kind in rule.models]
        return rule if vital and all(each.is_out for each in vital) else None

    @property
    def standing(self) -> GameScore:
        """Who wins if the game ends now."""
        totals = (sum(points for points, _ in self.scored_by(side)) for side in (0, 1))
        scores = tuple(max(-MOST_SCORE, min(each, MOST_SCORE)) for each in totals)
        for lost, how in (
            ([bool(each[CONCEDED]) for each in self.sides], "by concession"),
            ([bool(self.wipe_out(side)) for side in (0, 1)], "by wiping out the enemy"),
        ):
            if lost.count(True) == 1:
                return GameScore(lost.index(False), scores, how)
        if scores[0] != scores[1]:
            return GameScore(int(scores[1] > scores[0]), scores)
        tie = self.saved.tracking.tie
        if tie == "draw" or not (first := self.game[FIRST_PLAYER]):
            return GameScore(None, scores)
        winner = first - 1 if tie == FIRST_PLAYER else 2 - first
        return GameScore(winner, scores, f"as {tie.replace('-', ' ')}")


def _percent(status: StatusRule) -> int:
    return 100 * status.out if status.worth is None else status.worth


def _titled(key: str) -> str:
    return capitalised(key.replace("-", " "))


def _figures(model: TrackedModel | None) -> dict[str, int]:
    return {fold(name): number for name, number in model.figures.items()} if model else {}


def _counters(
    rules: Mapping[str, CounterRule], model: TrackedModel | None = None
) -> dict[str, LiveCounter]:
    """A counter is left out if the card lacks its figure, or has none of it."""
    made, numbers = {}, Numbers({}, _figures(model))
    for key, rule in rules.items():
        name = rule.name or _titled(key)
        top = rule.most if rule.full is None else rule.full
        start = numbers.total(rule.start if rule.full is None else rule.full)
        most = None if top is None else numbers.total(top) or 0
        if rule.marker or rule.states:
            rule, most = rule.but(least=0), len(rule.states) - 1 if rule.states else 1
        each = [(key, name, rule.heading, start, most)]
        if rule.each:
            is_number = not (rule.marker or rule.states)
            parts = enumerate(model.parts.get(key, ()) if model else (), 1)
            each = [
                (f"{key}/{at}", label, name, *((number, number) if is_number else (start, most)))
                for at, (label, number) in parts
            ]
        for address, label, heading, first, last in each:
            last = last and min(last, HIGHEST_COUNT)
            if first is not None and (last is None or last > rule.least or rule.each):
                first = max(rule.least, min(first, HIGHEST_COUNT if last is None else last))
                made[address] = LiveCounter(address, key, label, heading, rule, first, last, first)
    return made
