"""The tables of a game that a person writes in TOML: `game.toml`, and a file for each faction."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    WithJsonSchema,
)

from fleetforge.core.stored_list import MAX_MFV
from fleetforge.files.record import ANY_CASE, Flag, Id, Name, Record, Text, Versioned, by_id
from fleetforge.rosters.roster import Amount, PointsLimit, Shortened
from fleetforge.rosters.tracking_table import TrackingTable


class _OneOrMore:
    """Marks a list whose brackets may be left out when it has one item."""

    @staticmethod
    def __get_pydantic_core_schema__(source: Any, handler: GetCoreSchemaHandler) -> Any:
        listing = BeforeValidator(lambda e: e if isinstance(e, list | tuple) else [e])
        return listing.__get_pydantic_core_schema__(source, handler)

    @staticmethod
    def __get_pydantic_json_schema__(core: Any, handler: GetJsonSchemaHandler) -> Any:
        schema = handler(core)
        return {"anyOf": [schema, schema["items"]]}


def _as_text(given: Any) -> Any:
    return str(given) if type(given) in (int, float) else given


def _positive(number: float) -> float:
    if number <= 0:
        raise ValueError("must be more than 0")
    return number


def _bound(given: Any) -> Any:
    if not (given.strip() if isinstance(given, str) else type(given) in (int, float)):
        raise ValueError("must be a number, or the name of a stat or of one of `numbers`")
    if not isinstance(given, str) and not 0 <= given <= MAX_MFV:
        raise ValueError(f"must be from 0 to {MAX_MFV:,}")
    return given


_ONE_OR_MORE = _OneOrMore()
_BY_ID = BeforeValidator(by_id)

Sentence = Annotated[str, Field(max_length=4000)]
Names = Annotated[tuple[Name, ...], _ONE_OR_MORE]
Stats = dict[
    Name, Annotated[Text, BeforeValidator(_as_text), WithJsonSchema({"type": ["string", "number"]})]
]
Within = Annotated[Literal["self", "holder", "unit", "force", "fleet"], ANY_CASE]
Bound = Annotated[
    Amount | Name,
    BeforeValidator(_bound),
    Field(description="A number, one of the card's stats, or one of `numbers`."),
]


class WrittenCondition(Shortened):
    """Holds when all of its keys do. A bare id stands for `has`."""

    SHORT_KEY = "has"

    has: Name | None = None  # A card, an option, a group or a category.
    lacks: Name | None = None
    within: Within | None = None
    at_least: Amount | None = None  # Of `has`; 1 if neither is given.
    at_most: Amount | None = None
    game: Names = ()  # Any one of them, as with `faction` and `on`.
    faction: Names = ()
    on: Names = ()  # The card or the category of whatever holds it.
    mfv_over: Amount | None = None
    mfv_up_to: Amount | None = None
    any: tuple["WrittenCondition", ...] = ()


Conditions = Annotated[tuple[WrittenCondition, ...], _ONE_OR_MORE]


class Conditional(Record):
    """Applies while `when` holds: once, or once for every `per` of `each`."""

    when: Conditions = ()
    each: Annotated[Name | None, Field(description='An id, or "mfv".')] = None
    per: Annotated[Amount, AfterValidator(_positive)] = 1
    within: Within | None = None


class WrittenRaise(Conditional):
    """Raises a limit, or with a negative number lowers it."""

    add: Amount = 1


class WrittenChange(Conditional):
    """Changes a card's `cost`, another cost or a stat."""

    add: dict[Name, Amount] = {}
    set: Stats = {}


class Limited(Record):
    """The least and the most that may be taken, and what is said when a list breaks them."""

    min: Bound | None = None
    max: Bound | None = None
    within: Within | None = None
    plus: Annotated[tuple[WrittenRaise, ...], _ONE_OR_MORE] = ()  # To `max`, if there is one.
    rule: Annotated[Id | None, Field(description="The id of its finding.")] = None
    message: Annotated[
        Sentence, Field(description="It may hold {name}, {holder}, {count} and {limit}.")
    ] = ""
    gauge: Annotated[Text, Field(description="The label of a gauge that shows it.")] = ""


class WrittenLimit(Limited):
    of: Annotated[
        Name | None, Field(description='"points", another cost, or "kinds" (different cards).')
    ] = None
    if_taken: Annotated[Flag, Field(description="It holds only if there is at least one.")] = False
    percent: Annotated[Flag, Field(description="Of the list's limit of that cost.")] = False
    when: Conditions = ()
    warning: Flag = False


class WrittenCategory(Limited):
    name: Name | None = None
    limits: tuple[WrittenLimit, ...] = ()


class WrittenGroup(WrittenCategory, Shortened):
    """Things to choose among. A bare id stands for that card, option or group alone."""

    SHORT_KEY = "id"

    id: Id | None = None  # Only in the place of a whole group.
    takes: Annotated[tuple["WrittenGroup", ...], _ONE_OR_MORE] = ()
    category: Names = ()  # Every option of these categories is among them too.
    default: Id | None = None
    needs: Conditions = ()


class WrittenProfile(Record):
    """A weapon, or any other row of figures on a card."""

    name: Name
    type: Name = "Weapon"
    stats: Stats = {}


class WrittenCard(WrittenCategory):
    like: Annotated[Id | None, Field(description="A template that it starts from.")] = None
    aliases: Names = ()
    kind: Text = ""
    cost: Amount = 0
    costs: dict[Id, Amount] = {}
    category: Annotated[Names, Field(description="It is listed under the first.")] = ()
    stats: Stats = {}
    profiles: tuple[WrittenProfile, ...] = ()
    rules: Annotated[Names, Field(description="Their texts stand in the file's `rules`.")] = ()
    text: Sentence = ""
    takes: Annotated[tuple[WrittenGroup, ...], _ONE_OR_MORE] = ()
    needs: Conditions = ()
    changes: Annotated[tuple[WrittenChange, ...], _ONE_OR_MORE] = ()
    open: Annotated[Flag, Field(description="The player gives its name and cost.")] = False
    model: Annotated[Flag | None, Field(description="A miniature; by default, any card.")] = None


class WrittenFaction(Versioned):
    """A faction's file. Its id is the file's name, unless it states one."""

    KEYED_TABLES: ClassVar[tuple[str, ...]] = ("cards", "options", "groups", "templates")

    id: Id | None = None
    name: Name | None = None
    aliases: Names = ()
    categories: Annotated[dict[Id, WrittenCategory], _BY_ID] = {}
    templates: Annotated[dict[Id, WrittenCard], _BY_ID] = {}
    cards: Annotated[dict[Id, WrittenCard], _BY_ID] = {}  # What a fleet is made of.
    options: Annotated[dict[Id, WrittenCard], _BY_ID] = {}  # What only cards can take.
    groups: Annotated[dict[Id, WrittenGroup], _BY_ID] = {}
    rules: dict[Name, Sentence] = {}


class SheetCard(WrittenCard):
    faction: Name | None = None


class SheetCopy(Record):
    """A card of imported data, under another name and with other figures."""

    like: Name
    name: Name
    cost: Amount
    stats: Stats = {}


class WrittenFromSheets(Versioned):
    """`from-sheets.toml`: cards that sheets have added, and what they changed in the others."""

    cards: Annotated[dict[Id, SheetCard], _BY_ID] = {}
    options: Annotated[dict[Id, SheetCard], _BY_ID] = {}
    copies: Annotated[dict[Id, SheetCopy], _BY_ID] = {}


class WrittenName(Record):
    name: Name | None = None
    aliases: Names = ()


class WrittenWords(Record):
    unit: Name = "unit"
    model: Name = "model"
    limit: Name = "points limit"


class WrittenMode(Record):
    name: Name | None = None
    mfv: PointsLimit | None = None
    numbers: dict[Id, Amount] = {}


class WrittenCost(Record):
    name: Name
    limit: Amount | None = None


class WrittenGame(WrittenFaction):
    """`game.toml`. Its cards, options and groups are every faction's."""

    words: WrittenWords = WrittenWords()
    basis: Annotated[Text, Field(description="What its verdicts rest on.")] = ""
    unchecked: Annotated[tuple[Sentence, ...], Field(description="What it leaves open.")] = ()
    needs_faction: Flag = True
    tracking: TrackingTable | None = None
    needs_limit: Annotated[Flag, Field(description="False in a game without points.")] = True
    allies: Annotated[Flag, Field(description="A list may hold other factions' cards.")] = False
    factions: Annotated[dict[Id, WrittenName], _BY_ID] = {}  # Those that need no file.
    boxes: Annotated[Names, Field(description="Stats that get boxes on a printed roster.")] = ()
    extra_percent: Annotated[
        tuple[WrittenRaise, ...], _ONE_OR_MORE, Field(description="Raises the points limit.")
    ] = ()
    costs: Annotated[dict[Id, WrittenCost], _BY_ID] = {}  # Other than points.
    numbers: dict[Id, Amount] = {}  # A game type or an event can replace them.
    games: Annotated[dict[Id, WrittenMode], _BY_ID] = {}  # Game types, the usual one first.
