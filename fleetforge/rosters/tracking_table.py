"""The table in which a game says what is tracked: `[tracking]` in its `game.toml`."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from fleetforge.files.record import ANY_CASE, Flag, Id, Name, Percent, Record, Text, by_id
from fleetforge.files.words import did_you_mean
from fleetforge.rosters.tracking_sums import compared, summands

HIGHEST_COUNT = 9999
LAST_ROUND = 999
BUILT_IN = ("activated", "destroyed", "conceded", "other-points")


def _sum(given: int | str) -> int | str:
    summands(given)
    return given


def _condition(given: str) -> str:
    left, _, right = compared(given)
    summands(left)
    summands(right)
    return given


Whole = Annotated[int, Field(strict=True, ge=-HIGHEST_COUNT, le=HIGHEST_COUNT)]
Sum = Annotated[Whole | Name, AfterValidator(_sum), Field(description='4, or "half Hull + 1".')]
Comparing = Annotated[Name, AfterValidator(_condition), Field(description='"damage >= Hull".')]
_BY_ID = BeforeValidator(by_id)
_FEW = Field(max_length=60)


class CounterRule(Record):
    """A number, a marker that is on or off, or one of some states."""

    name: Name | None = None
    short: Annotated[Text, Field(description="With this, it is in its model's summary.")] = ""
    heading: Text = ""
    key: Annotated[str, Field(pattern="^[a-z]?$", description="Its key in the terminal.")] = ""
    full: Annotated[Sum | None, Field(description="Its start and its most.")] = None
    start: Sum = 0
    least: Whole = 0
    most: Sum | None = None
    marker: Flag = False
    states: Annotated[tuple[Name, ...], _FEW, Field(description="It starts at `start`.")] = ()
    each: Annotated[
        Name | None,
        Field(description="One for each row of this column, item of this stat, or option carried."),
    ] = None
    reset: Annotated[
        Flag | tuple[Name, ...],
        Field(description="At a round's end it goes back to its start: always, or from these."),
    ] = False
    points: Annotated[Sum, Field(description="Of a side's counter: what each one scores.")] = 0

    @model_validator(mode="after")
    def _is_of_one_sort(self) -> Self:
        if sum((self.marker, bool(self.states), (self.full, self.most) != (None, None))) > 1:
            raise ValueError("a counter has `marker`, `states` or a `full` or `most`, not two")
        for state in () if isinstance(self.reset, bool) else self.reset:
            if state not in self.states:
                raise ValueError(f'reset: "{state}" is not among its states')
        return self


class StatusRule(Record):
    """Crippled, sunk, or only a reminder. The enemy scores the best one that holds."""

    name: Name
    when: Comparing
    out: Annotated[Flag, Field(description="The model leaves the game.")] = False
    worth: Annotated[Percent | None, Field(description="Rounded up; by default all if `out`.")] = (
        None
    )
    most: Annotated[dict[Id, Sum], Field(description="Counters that it holds down.")] = {}


class ActionRule(Record):
    """Several changes as one entry. It is on offer while there is enough to spend."""

    name: Name
    spend: dict[Id, Sum] = {}
    gain: dict[Id, Sum] = {}


class ModelRule(Record):
    """One kind of model. A model is of the first kind that it fits."""

    has: Annotated[Name | None, Field(description="A figure that its card has.")] = None
    kind: Annotated[Name | None, Field(description="Words in its card's kind.")] = None
    like: Annotated[Id | None, Field(description="A kind that it adds to.")] = None
    shows: Annotated[dict[Name, Sum], _FEW, Field(description="Sums for its summary.")] = {}
    counters: Annotated[dict[Id, CounterRule], _BY_ID, _FEW] = {}
    statuses: Annotated[tuple[StatusRule, ...], _FEW] = ()
    actions: Annotated[tuple[ActionRule, ...], _FEW] = ()


class WipeOut(Record):
    """A side loses, whatever the score, when it has no model of these kinds left."""

    models: Annotated[tuple[Id, ...], Field(min_length=1)]
    games: Annotated[tuple[Id, ...], Field(description="Game types; by default, any.")] = ()
    scores_limit: Annotated[Flag, Field(description="It then counts as its points limit.")] = False


class TrackingTable(Record):
    round: Annotated[Name, Field(description="The game's word for one.")] = "round"
    rounds: Annotated[int, Field(strict=True, ge=1, le=LAST_ROUND)] | None = None
    activates: Annotated[Literal["model", "unit"], ANY_CASE] = "model"
    tie: Annotated[Literal["draw", "first-player", "second-player"], ANY_CASE] = "draw"
    counters: Annotated[dict[Id, CounterRule], _BY_ID, _FEW, Field(description="Each side's.")] = {}
    models: Annotated[dict[Id, ModelRule], _BY_ID, _FEW] = {}
    wipe_outs: Annotated[tuple[WipeOut, ...], Field(description="The first that fits holds.")] = ()

    def model(self, kind: str | None) -> ModelRule:
        """A kind of model, with all that it takes from the one that it is like."""
        rule = self.models.get(kind or "", ModelRule())
        if rule.like is None:
            return rule
        base = self.models[rule.like]
        return rule.but(
            shows=base.shows | rule.shows,
            counters=base.counters | rule.counters,
            statuses=base.statuses + rule.statuses,
            actions=base.actions + rule.actions,
        )

    @model_validator(mode="after")
    def _names_what_it_has(self) -> Self:
        plain = [kind for kind, rule in self.models.items() if rule.like is None]
        for kind, rule in self.models.items():
            _require(f"models.{kind}.like", rule.like, plain, "kind without a `like` of its own")
            whole = self.model(kind)
            for status in whole.statuses:
                for key in status.most:
                    _require(f"models.{kind}.statuses", key, list(whole.counters), "counter")
            for action in whole.actions:
                for key in (*action.spend, *action.gain):
                    _require(f"models.{kind}.actions", key, list(whole.counters), "counter")
        for each in self.wipe_outs:
            for kind in each.models:
                _require("wipe_outs", kind, list(self.models), "kind of model")
        for key, counter in self.counters.items():
            for part in summands(counter.points):
                name = None if part.is_number else part.name
                _require(f"counters.{key}.points", name, list(self.counters), "counter")
        for counters in (self.counters, *(each.counters for each in self.models.values())):
            if taken := [key for key in counters if key in BUILT_IN]:
                raise ValueError(f'"{taken[0]}" is a counter that every game has already')
        return self


def _require(place: str, name: str | None, known: list[str], what: str) -> None:
    if name is not None and name not in known:
        raise ValueError(
            f'{place}: "{name}" is no {what}.{did_you_mean(name, known, 1)}'.rstrip(".")
        )
