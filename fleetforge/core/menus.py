"""What can be chosen in a list, and the edit that each choice makes. All of it is plain data."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar

from pydantic import Field

from fleetforge.core.catalogue import Points
from fleetforge.core.findings import ListPath
from fleetforge.core.stored_list import StoredList
from fleetforge.files.record import Record, Text

L_co = TypeVar("L_co", bound=StoredList, covariant=True)


class Edit(Record):
    """One change to a list. Only its game knows the actions; a front passes it on unread."""

    action: Text
    path: ListPath = ()
    target: Annotated[str, Field(max_length=2000)] = ""
    number: Annotated[int, Field(ge=0, le=10_000)] = 1  # A front fills this in a `count` menu.
    text: Text = ""  # And this in a `text` menu; in a `search` menu, the alias that was sought.
    near: ListPath = ()  # And this, the selected row, in a `search` menu.


@dataclass(frozen=True, slots=True)
class Edited(Generic[L_co]):
    fleet: L_co
    words: str  # For the status line and for undo: `Added 2 × Sentinel`.
    path: ListPath  # The row to select next.


@dataclass(frozen=True, slots=True)
class Choice:
    """One row of a menu. It stays on offer when it is not allowed: see `System.refusal`."""

    label: str
    edit: Edit
    remark: str = ""  # What it is, or what it does.
    cost: Points | None = None  # Of one.
    heading: str = ""  # Neighbours with the same one stand under it: `Hardpoints, up to 2`.
    card: str | None = None  # The card to show beside it.
    number: int = 0  # How many the list has now.
    first: int = 1  # How many it starts with.
    most: int = 1  # The most that are allowed; a player may go past it.
    is_foreign: bool = False  # Of another faction, so listed only when asked for.
    detail: str = ""  # What it does in full, for the row in view, if `remark` is too short.
    keywords: str = ""  # What else a search finds it by, besides its texts and its card's aliases.
    members: tuple[str, ...] = ()  # What a unit may hold. It is added with the one sought.


class DeferredChoices(Sequence[Choice]):
    """Choices that are worked out only when their menu is opened. There is at least one."""

    def __init__(self, make: Callable[[], Iterable[Choice]]) -> None:
        self._make = make

    @cached_property
    def _choices(self) -> tuple[Choice, ...]:
        return tuple(self._make())

    def __getitem__(self, at: Any) -> Any:
        return self._choices[at]

    def __iter__(self) -> Iterator[Choice]:
        return iter(self._choices)

    def __len__(self) -> int:
        return len(self._choices)

    def __bool__(self) -> bool:
        return True


MenuKind = Literal["search", "count", "pick", "text", "do"]
"""How a front offers a menu.

search  a long list to add from; the edit's `number` is how many, or 0 for the usual number
count   rows with a number each, which goes into the edit's `number`
pick    one of several
text    one choice, whose `remark` is the present text; the new one goes into the edit's `text`
do      one choice, made at once
"""


@dataclass(frozen=True, slots=True)
class Menu:
    """Fronts give keys to these ids, and list any other by its title.

    On the list: `add`. On a row: `size` (a `count` menu of one choice), `options`, `wings`,
    `escorts`, `mix`, `flagship`, `delete`, `copy`, `rename`, `move`, `split`, `replace`, `up`
    and `down`.
    """

    id: str
    title: str
    kind: MenuKind
    choices: Sequence[Choice]
    remark: str = ""  # Said above the choices. In a menu without any, why there are none.
    is_listed: bool = True  # Else it only answers to its key.
    apart: Edit | None = None  # Made first, it leaves one of the row's models alone at its path.
    closing: Edit | None = None  # Made after the last choice, to join models that are now alike.
    is_awaited: bool = False  # A new row is not whole without its answer, so fronts ask at once.


class Refusal(NamedTuple):
    short: str  # `over MFV`, `not an ally`.
    message: str


class Term(NamedTuple):
    """One thing that a list states about itself, for forms, flags and a typed header."""

    key: str  # A field of the stored list: `faction`, `game`, `mfv`.
    label: str
    default: str = ""
    choices: tuple[tuple[str, str], ...] = ()  # Values with their labels; none for free text.
    hint: str = ""
    notes: tuple[tuple[str, str], ...] = ()  # What to say while a value is chosen, by value.
