"""What the screen asks of a tool, and the parts that tools share."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

from rich.text import Text

from fleetforge.systems.firestorm15.engine.core.decisions import Answer
from fleetforge.systems.firestorm15.engine.space.geometry import Located, Point
from fleetforge.systems.firestorm15.engine.state import Placed, State
from fleetforge.tui.common.look import line
from fleetforge.tui.firestorm15.game.board.marks import Marks

COMPASS = {"up": 0, "right": 90, "down": 180, "left": 270}


class Reply(NamedTuple):
    """An answer; then those for the ships that follow; and routine kinds to ask this once."""

    answer: Answer
    more: Sequence[Answer] = ()
    also_ask: Sequence[str] = ()
    for_squadron: bool = False  # Its other ships answer the same.


Outcome: TypeAlias = "Reply | Tool | None"
Handler: TypeAlias = Callable[[], Outcome]


class Key(NamedTuple):
    """Some keys that go together. Without a `word` they are not advertised."""

    shown: str
    word: str
    handlers: dict[str, Handler]


def key(name: str, word: str, handler: Handler) -> Key:
    return Key("esc" if name == "escape" else name, word, {name: handler})


def pair(shown: str, word: str, less: str, more: str, handler: Callable[[int], Outcome]) -> Key:
    return Key(shown, word, {less: partial(handler, -1), more: partial(handler, 1)})


def arrows(word: str, handler: Callable[[float], Outcome]) -> Key:
    return Key("←↑↓→", word, {name: partial(handler, way) for name, way in COMPASS.items()})


class ToolRow(NamedTuple):
    label: Text
    right: Text | str = ""
    under: tuple[Text, Text] | None = None  # The two ends of a second line.


class Tool:
    """The panel shows `head`, then `rows` with the cursor on one, then `foot`."""

    title = ""
    up = 0  # The heading that points up the screen, and so the way of the Up key.
    together: bool | None = None  # Whether a squadron acts as one, if this tool gives the choice.

    def __init__(self, state: State) -> None:
        self.state, self.cursor = state, 0

    def controls(self) -> list[Key]:
        raise NotImplementedError

    def head(self) -> list[Text]:
        return []

    def columns(self) -> str:
        """Headings for the right-hand ends of the rows."""
        return ""

    def rows(self) -> list[ToolRow]:
        return []

    def foot(self) -> list[Text]:
        return []

    def marks(self) -> Marks:
        return Marks()

    def standing(self) -> State:
        """The table as it would be after this answer, where the tool previews that."""
        return self.state

    def subject(self) -> int | None:
        """The piece whose card is shown."""
        return next(iter(self.marks().chosen), None)

    def interest(self) -> Sequence[Located]:
        """What the camera should frame, the most important first. Nothing means the board."""
        return self.pieces_of([*self.marks().chosen, *self.state.piece]) if self.state.turn else []

    def click(self, at: Point, piece: int | None) -> Outcome:
        return None

    def click_row(self, row: int) -> Outcome:
        """A first click shows a row, and a second chooses it."""
        if row == self.cursor:
            return self.press("enter")
        return self.step(row - self.cursor)

    def press(self, name: str) -> Outcome:
        handler = self.handler(name)
        return handler() if handler else None

    def handler(self, name: str) -> Handler | None:
        return next(
            (each.handlers[name] for each in self.controls() if name in each.handlers), None
        )

    def step(self, by: int) -> Outcome:
        self.cursor = (self.cursor + by) % max(1, len(self.rows()))
        return None

    def _to_an_end(self, way: int) -> Outcome:
        return self.step((-1 if way > 0 else 0) - self.cursor)

    def list_keys(self) -> list[Key]:
        return [
            pair("↑↓", "choose", "up", "down", self.step),
            pair("tab", "", "shift+tab", "tab", self.step),
            pair("home end", "", "home", "end", self._to_an_end),
            pair("pgup pgdn", "", "pageup", "pagedown", self._to_an_end),
        ]

    def pieces_of(self, ids: Sequence[int]) -> list[Placed]:
        """The pieces on the board that some ids stand for, be they pieces' or squadrons'."""
        state = self.state
        members = (m for each in ids for m in _members(state, each))
        return [state.piece[each] for each in members if state.piece[each].in_play]


def _members(state: State, any_id: int) -> Sequence[int]:
    if any_id in state.squadron:
        return state.squadron[any_id].members
    return [any_id] if any_id in state.piece else []


class Menu(Tool):
    """A few further commands of another tool."""

    def __init__(self, back: Tool, title: str, entries: Sequence[tuple[str, str, Handler]]) -> None:
        super().__init__(back.state)
        self.back, self.title, self.entries = back, title, entries

    def controls(self) -> list[Key]:
        return [
            key("enter", "confirm", lambda: self.entries[self.cursor][2]() or self.back),
            *self.list_keys(),
            key("escape", "back", lambda: self.back),
        ]

    def rows(self) -> list[ToolRow]:
        return [ToolRow(line(label)) for label, _, _ in self.entries]

    def foot(self) -> list[Text]:
        return [line(self.entries[self.cursor][1])]

    def marks(self) -> Marks:
        return self.back.marks()

    def interest(self) -> Sequence[Located]:
        return self.back.interest()


def percent(chance: float) -> str:
    """Never 0% or 100% for what can go either way."""
    whole = round(100 * chance)
    return "<1%" if whole == 0 and chance > 1e-9 else f"{min(whole, 99 + (chance >= 1))}%"


def inches(length: float) -> str:
    return f'{round(length, 1):g}"'
