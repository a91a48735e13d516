"""The panes round the board. Each is drawn afresh from the game whenever it is shown."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from rich.console import Console
from rich.text import Text
from textual.widget import Widget

from fleetforge.systems.firestorm15.engine.core.referee import Event
from fleetforge.systems.firestorm15.engine.state import State
from fleetforge.systems.firestorm15.play.history import Score
from fleetforge.systems.firestorm15.play.log import LogLine, log_lines
from fleetforge.tui.common.look import ACCENT, BAD, QUIET, WARN, fitted, line
from fleetforge.tui.common.rows import clickable
from fleetforge.tui.firestorm15.game.tools.tool import Tool, ToolRow
from fleetforge.tui.firestorm15.game.words import side_colour, side_name

_CONSOLE = Console()
_TONES = {"title": "bold", "heading": ACCENT, "quiet": QUIET, "harm": WARN, "loss": f"bold {BAD}"}
_CURSOR = "bold on #2a5080"
_FEWEST_ROWS = 7
_SEEN_ON_THE_BOARD = ("move", "placed")


class Pane(Widget):
    """`draw` is given the width and the height, and gives the lines."""

    DEFAULT_CSS = "Pane { text-wrap: nowrap; text-overflow: clip; }"

    def __init__(self, draw: Callable[[int, int], Iterable[Text]], name: str, box: bool) -> None:
        super().__init__(id=name, classes="pane" if box else None)
        self._draw = draw

    def on_mount(self) -> None:
        self.auto_links = False

    def render(self) -> Text:
        return Text("\n").join(self._draw(*self.size))


def wrapped(lines: Iterable[Text], width: int) -> list[Text]:
    return [part for each in lines if each for part in each.wrap(_CONSOLE, max(1, width))]


def tool_lines(tool: Tool, width: int, height: int) -> list[Text]:
    """The rows scroll to keep the cursor in view; the foot gives way to a few of them."""
    head, rows = wrapped(tool.head(), width), tool.rows()
    if columns := tool.columns():
        head.append(fitted(Text(), width, line(columns, QUIET)))
    lines = [(at, *ends) for at, row in enumerate(rows) for ends in (row[:2], row.under) if ends]
    head = head[: max(0, height - min(len(lines), 2))]
    room = height - len(head)
    foot = wrapped([*_in_full(rows, tool.cursor, width), *tool.foot()], width)
    foot = foot[: max(0, room - min(len(lines), _FEWEST_ROWS if tool.cursor >= 0 else 2))]
    room -= len(foot)
    cursor = next((n for n, each in enumerate(lines) if each[0] == tool.cursor), -1)
    first = max(0, min(cursor - (room - 1) // 2, len(lines) - room))
    shown = []
    for n, (at, label, right) in list(enumerate(lines))[first : first + room]:
        more = "↑" if n == first > 0 else "↓" if first + room - 1 == n < len(lines) - 1 else " "
        row = fitted(Text("▸" if n == cursor else more) + label, width, right)
        row.stylize_before(_CURSOR if at == tool.cursor else "")
        shown.append(clickable(f"screen.row({at})", row))
    return [*head, *shown, *[Text()] * (room > len(shown)), *foot]


def _in_full(rows: list[ToolRow], cursor: int, width: int) -> list[Text]:
    """The cursor's row, if the list cuts it short."""
    rows = rows[cursor : cursor + 1]
    return [label for label, right, _ in rows if label.cell_len + len(right) + bool(right) >= width]


def styled(entry: LogLine) -> Text:
    return line(entry.text, _TONES.get(entry.tone, ""))


def log_tail(events: Sequence[Event], state: State, width: int, height: int) -> list[Text]:
    """The last lines, without the moves. Headings take their side's colour."""
    told = [each for each in events[-12 * height :] if each["kind"] not in _SEEN_ON_THE_BOARD]
    told, lines = told[-height:], []
    for event, entry in zip(told, log_lines(told, state), strict=True):
        text = styled(entry)
        if event["kind"] == "activation":
            text = line(entry.text, side_colour(event["side"]))
        indent = " " * (entry.tone not in ("title", "heading"))
        lines += [Text(indent) + part for part in wrapped([text], width - len(indent))]
    return lines[-height:]


def whole_log(events: Sequence[Event], state: State) -> Text:
    lines = (Text("  " * each.depth) + styled(each) for each in log_lines(events, state))
    return Text("\n").join(lines)


def story(events: Sequence[Event], state: State) -> Iterator[Text]:
    """The latest activation in brief: what attacked what, and what came of it."""
    starts = ("activation", "end-phase", "turn")
    last = next((at for at in reversed(range(len(events))) if events[at]["kind"] in starts), None)
    recent = events[-6:] if last is None else events[last:]
    brief = [each for each in recent if each["kind"] not in ("roll", "move", "effect")]
    yield from map(styled, log_lines(brief, state))


def status_line(state: State, score: Score, status: Text, width: int) -> Text:
    """The turn, who is to play, and the score."""
    length = state.settings.length
    turn = f"Turn {state.turn}/{length.turns}" if state.turn else "Setup"
    if length.kind == "timed" and state.turn:
        turn = f"Turn {state.turn}, {max(0, length.minutes - int(state.seconds // 60))} min"
    first, second = (side_name(state, side, "") for side in (0, 1))
    points = Text(f" {score[0]} : {score[1]} ", "bold")
    left = Text.assemble((f" {turn} ", "bold"), " ", status)
    room = width - left.cell_len - points.cell_len - 2
    for name, other in ((first, second), (second, first)):
        name.truncate(max(6, room // 2, room - other.cell_len), overflow="ellipsis")
    return fitted(left, width, Text.assemble(first, points, second, " "))
