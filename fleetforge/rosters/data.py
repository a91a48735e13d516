"""A roster game's rules as data: entries, groups, limits, and the conditions that alter them.

BattleScribe's files and a person's TOML both become these objects. They are changed only while a
catalogue is being made, and never after it has been handed out.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Final, Literal

from fleetforge.core.catalogue import Points

POINTS: Final = "points"
"""The id of the cost that the points limit is about, whatever the source called it."""

SHEETS_FILE: Final = "from-sheets.toml"
"""The file of a catalogue that holds what sheets have added to it."""

CONTENTS: Final = ("entries", "shared", "categories", "forces", "infos", "shared_infos")
"""The fields of a faction that hold its entries and texts."""

EntryKind = Literal["unit", "model", "upgrade", "group", "force", "category"]
Comparison = Literal["<", ">", "=", "!=", ">=", "<=", "is", "is not"]
Operation = Literal["set", "increment", "decrement", "append", "add", "remove", "primary", "plain"]
Trait = str | int | float | bool | tuple[str, ...] | tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Query:
    """A number that can be read off a list.

    `field` is `selections`, `kinds` (different entries), `forces`, `cost:ID`, `limit:ID` (the
    list's limit of that cost), or `game` (1 if the game type is `of`). `scope` is `self`,
    `parent`, `force`, `roster`, `root`, `ancestor`, `primary-category`, `primary-catalogue`, or
    the id of an enclosing entry, group or category.
    """

    field: str = "selections"
    scope: str = "parent"
    of: str = ""  # An entry, group, link, category, faction or kind, or `any`.
    deep: bool = False  # Also what the scope's selections hold.
    forces: bool = False  # Also the forces under the scope.
    shared: bool = True  # Through whichever link it was taken.
    percent: bool = False


@dataclass(frozen=True, slots=True)
class Condition:
    """A comparison; or, with `and`, `or` or `not`, several conditions together."""

    test: Comparison | Literal["and", "or", "not"]
    query: Query = Query()
    value: Points = 0
    parts: tuple["Condition", ...] = ()

    @property
    def asks_for_none(self) -> bool:
        """Whether it holds just when the list has none of what it counts."""
        is_count = self.query.field in ("selections", "forces")
        return is_count and (self.test, self.value) in (("=", 0), ("<=", 0), ("<", 1))


@dataclass(frozen=True, slots=True)
class Repeat:
    """`times` for every `each` that the query finds."""

    query: Query
    each: Points = 1
    times: int = 1
    round_up: bool = False


@dataclass(frozen=True, slots=True)
class DataModifier:
    """A change to its owner while conditions hold.

    `field` is `hidden`, `name`, `text`, `category`, `cost:ID`, `constraint:ID` or `value:NAME`.
    Repeats within one tuple add up, and the tuples multiply.
    """

    operation: Operation
    field: str
    value: bool | Points | str
    when: tuple[Condition, ...] = ()
    repeats: tuple[tuple[Repeat, ...], ...] = ()
    joiner: str = " "


@dataclass(frozen=True, slots=True)
class Constraint:
    """The least or the most of its owner that a scope may hold. A negative value is no limit."""

    id: str
    kind: Literal["min", "max"]
    value: Points
    query: Query = Query()  # Its `of` is empty: it counts its owner.
    rule: str = ""  # The id of its finding, if not its owner's.
    message: str = ""  # With {name}, {holder}, {count} and {limit}.
    figure: str = ""  # The name by which a game type or an event replaces the value.
    gauge: str = ""  # The label of the gauge that shows it.
    is_warning: bool = False


@dataclass(slots=True, eq=False)
class DataInfo:
    """A profile, a rule's text or a group of them; or a link to one."""

    id: str
    name: str = ""
    kind: Literal["profile", "rule", "group"] = "profile"
    link: str = ""
    type: str = ""  # Of a profile: `Ship`, `Weapon`.
    values: dict[str, str] = field(default_factory=dict)
    text: str = ""
    hidden: bool = False
    modifiers: tuple[DataModifier, ...] = ()
    infos: tuple["DataInfo", ...] = ()


@dataclass(slots=True, eq=False)
class DataEntry:
    """Something to pick, a group of such, a force or a category; or a link to one of those.

    A link stands for its target with the link's own parts added. A force's `entries` are the
    forces that may stand under it, and links to its categories.
    """

    id: str
    name: str = ""
    kind: EntryKind = "upgrade"
    link: str = ""
    key: str = ""  # What a stored list calls it, if not its name as a slug.
    aliases: tuple[str, ...] = ()
    hidden: bool = False
    collective: bool = False  # Every model of its holder takes it.
    is_private: bool = False  # Not offered to the factions that import its faction's entries.
    is_open: bool = False  # The player gives its name and its cost.
    costs: dict[str, Points] = field(default_factory=dict)
    categories: tuple[str, ...] = ()
    primary: str = ""  # The category that it is listed under.
    constraints: tuple[Constraint, ...] = ()
    modifiers: tuple[DataModifier, ...] = ()
    entries: tuple["DataEntry", ...] = ()
    default: str = ""  # Of a group: the id of the member that a new list starts with.
    infos: tuple[DataInfo, ...] = ()
    card: str = ""  # Its id in the catalogue's index.
    role: str = ""  # What it is to its game: `hardpoints`, `ship`.
    rule: str = ""  # The id of the findings about its constraints, or about its being hidden.
    message: str = ""  # Says why it is hidden, if the condition would not say it well.
    traits: dict[str, Trait] = field(default_factory=dict)  # Whatever else its game needs.
    unknown: tuple[str, ...] = ()  # What its source says that we do not understand.


@dataclass(slots=True, eq=False)
class FactionData:
    """One faction's entries. With an empty id, those that every faction has."""

    id: str = ""
    name: str = ""
    aliases: tuple[str, ...] = ()
    source_id: str = ""  # BattleScribe's id, name and revision of its file.
    source_name: str = ""
    revision: str = ""
    is_library: bool = False  # Others draw on it, and no list is made of it.
    imports: tuple[str, ...] = ()  # Factions whose entries it may link to.
    root_imports: tuple[str, ...] = ()  # Those of them whose top entries it offers too.
    entries: tuple[DataEntry, ...] = ()  # What a force offers.
    shared: tuple[DataEntry, ...] = ()  # What links point at.
    categories: tuple[DataEntry, ...] = ()
    forces: tuple[DataEntry, ...] = ()
    infos: tuple[DataInfo, ...] = ()  # Those that hold for a whole force.
    shared_infos: tuple[DataInfo, ...] = ()
    unknown: tuple[str, ...] = ()

    def every_entry(self) -> Iterator[DataEntry]:
        return within((*self.entries, *self.shared, *self.categories, *self.forces))


@dataclass(frozen=True, slots=True)
class CostType:
    id: str
    name: str
    limit: Points | None = None  # Of a list that states none.
    source_id: str = ""
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class GameMode:
    """A game type: what `--game` takes."""

    id: str
    name: str
    mfv: int | None = None  # The points limit of a list that states none.
    figures: dict[str, Points] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class GameData:
    """What holds for a whole game."""

    name: str
    unit: str = "unit"  # These three are the nouns of `core.system.Words`.
    model: str = "model"
    limit: str = "points limit"
    basis: str = ""  # What a verdict rests on, if `figures` does not say enough.
    unchecked: tuple[str, ...] = ()  # What the rules leave open, in sentences.
    costs: tuple[CostType, ...] = (CostType(POINTS, "points"),)  # Points come first.
    modes: tuple[GameMode, ...] = ()  # The first is the usual one.
    figures: dict[str, Points] = field(default_factory=dict)  # Named numbers of its rules.
    force: str = ""  # The id of the usual main force, if not the first.
    needs_faction: bool = True
    needs_limit: bool = True  # Else it is played without points, unless a list states a limit.
    extra_percent: tuple[DataModifier, ...] = ()  # What some lists may spend over the limit.
    boxes: tuple[str, ...] = ()  # The stats that a printed roster gives boxes for.
    source_ids: dict[str, str] = field(default_factory=dict)  # Of profiles: `Ship`, `Ship/HP`.
    common: FactionData = field(default_factory=FactionData)


def joined(first: FactionData, second: FactionData) -> FactionData:
    """The first with the second's entries added. Those take the place of any with their ids."""
    contents: dict[str, Any] = {}
    for name in CONTENTS:
        added = getattr(second, name)
        ids = {each.id for each in added}
        contents[name] = (*(each for each in getattr(first, name) if each.id not in ids), *added)
    return replace(first, **contents)


def within(entries: Iterable[DataEntry]) -> Iterator[DataEntry]:
    """Each entry, and then those that it holds. Links are not followed."""
    for entry in entries:
        yield entry
        yield from within(entry.entries)


def infos_within(infos: Iterable[DataInfo]) -> Iterator[DataInfo]:
    for info in infos:
        yield info
        yield from infos_within(info.infos)


def tidy(number: Points) -> Points:
    """A whole number where it is one, and otherwise without the dust of binary fractions."""
    if type(number) is int:
        return number
    rounded = round(number, 6)
    return int(rounded) if rounded == int(rounded) else rounded
