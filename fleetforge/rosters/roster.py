"""A roster as it is stored, and an event of a roster game."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    AfterValidator,
    Field,
    GetJsonSchemaHandler,
    PlainValidator,
    SerializerFunctionWrapHandler,
    WithJsonSchema,
    model_serializer,
    model_validator,
)

from fleetforge.core.event import Event
from fleetforge.core.findings import ListPath
from fleetforge.core.stored_list import MAX_MFV, Mfv, StoredList
from fleetforge.files import limits
from fleetforge.files.record import Name, Record, Text
from fleetforge.rosters.data import tidy


def _amount(given: Any) -> int | float:
    if type(given) not in (int, float) or not abs(given) <= MAX_MFV:
        raise ValueError(f"must be a number up to {MAX_MFV:,}, without quotes")
    return tidy(given)


def _in_points(mfv: Any) -> Any:
    if isinstance(mfv, str):
        raise ValueError("must be a number of points: this game has no starter fleets")
    return mfv


Amount = Annotated[
    int | float,
    PlainValidator(_amount),
    WithJsonSchema({"type": "number", "minimum": -MAX_MFV, "maximum": MAX_MFV}),
]
PointsLimit = Annotated[Mfv, AfterValidator(_in_points)]
Count = Annotated[int, Field(strict=True, ge=1, le=limits.MODELS_IN_FLEET)]


class Shortened(Record):
    """A table that a bare text can stand for, as the value of one of its keys."""

    SHORT_KEY: ClassVar[str]

    @classmethod
    def _expanded(cls, shorthand: Any) -> Any:
        return {cls.SHORT_KEY: shorthand} if isinstance(shorthand, str) else shorthand

    @classmethod
    def __get_pydantic_json_schema__(cls, core: Any, handler: GetJsonSchemaHandler) -> Any:
        schema = handler(core)
        handler.resolve_ref_schema(schema)["type"] = ["object", "string"]
        return schema


class RosterPick(Shortened):
    """One thing that a player has picked, with what was picked for it. A bare name will do.

    With `faction` in place of `card` it is a further force, such as allies.
    """

    SHORT_KEY = "card"

    card: Annotated[Text, Field(description="An id or a name, of what its holder offers.")] = ""
    force: Annotated[Name | None, Field(description="The kind of a further force.")] = None
    faction: Annotated[Name | None, Field(description="The faction of a further force.")] = None
    name: Annotated[Text | None, Field(description="The player's own name for it.")] = None
    count: Annotated[Count, Field(description="How many, for each one of its holder.")] = 1
    total: Annotated[
        Count | None, Field(description="How many in all, if its holders do not have the same.")
    ] = None
    cost: Annotated[Amount | None, Field(description="Of one that the player prices.")] = None
    source_id: Annotated[
        Annotated[str, Field(max_length=2000)] | None,
        Field(description="BattleScribe's id of an entry that the catalogue lacks."),
    ] = None
    picks: tuple["RosterPick", ...] = ()

    @model_serializer(mode="wrap")
    def _shortened(self, handler: SerializerFunctionWrapHandler) -> Any:
        table = handler(self)
        return self.card if list(table) == ["card"] else table

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if bool(self.card.strip()) == self.is_force:
            raise ValueError("needs a card; or, for a further force, a faction and no card")
        if self.is_force and (self.count > 1 or self.total):
            raise ValueError("a force has no count")
        if self.total and self.count > 1:
            raise ValueError("has both a count and a total")
        if any(each.is_force for each in self.picks) and not self.is_force:
            raise ValueError("a force cannot stand under a card")
        return self

    @property
    def is_force(self) -> bool:
        return self.faction is not None or self.force is not None


class Roster(StoredList):
    """A list of any roster game. A path is the positions in `picks` on the way to a pick."""

    SECTIONS: ClassVar[tuple[str, ...]] = ("picks",)
    KEYED_TABLES: ClassVar[tuple[str, ...]] = ("limits",)

    mfv: PointsLimit | None = None
    force: Annotated[Name | None, Field(description="The kind of the main force.")] = None
    limits: Annotated[
        dict[str, Amount], Field(description="The limits of costs other than points.")
    ] = {}
    picks: tuple[RosterPick, ...] = ()

    @model_validator(mode="after")
    def _is_of_a_real_size(self) -> Self:
        if sum(1 for _ in every_pick(self.picks)) > limits.PICKS_IN_ROSTER:
            raise ValueError(f"holds over {limits.PICKS_IN_ROSTER:,} picks")
        return self


class RosterEvent(Event):
    """An event of any roster game."""

    KEYED_TABLES: ClassVar[tuple[str, ...]] = ("limits",)

    mfv: PointsLimit
    limits: Annotated[
        dict[str, Amount],
        Field(description="Figures that replace the game's own, and limits of other costs."),
    ] = {}


def every_pick(
    picks: Sequence[RosterPick], path: ListPath = ()
) -> Iterator[tuple[ListPath, RosterPick]]:
    for position, pick in enumerate(picks):
        yield (*path, position), pick
        yield from every_pick(pick.picks, (*path, position))
