"""The desk's three panes: the lists, one list's findings, and that list as it was sent."""

from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

from rich.table import Table
from rich.text import Text
from textual import events
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from fleetforge.core.doubts import Doubt
from fleetforge.core.findings import Finding
from fleetforge.organiser.desk import text_as_sent
from fleetforge.organiser.notices import VERSION_KINDS, Notice
from fleetforge.organiser.results import Result
from fleetforge.tui.common.look import ACCENT, BAD, GOOD, QUIET, WARN, fitted, plain

Value = TypeVar("Value")
DeskRow = int | str
"""A submission's position in the batch, or the name of a player who has no list."""
Matter = Finding | Doubt | Notice

MARKS = {
    "legal": ("✓", GOOD),
    "illegal": ("✗", BAD),
    "unreadable": ("?", WARN),
    "set aside": ("-", QUIET),
}
_MOST_LINES = 500


class Pane(OptionList, Generic[Value]):
    """Lines that each stand for a value, or for None if they are only to be read."""

    def __init__(self, name: str) -> None:
        super().__init__(id=name, classes="pane")
        self.values: list[Value | None] = []

    def fill(self, rows: Sequence[tuple[Text | Table, Value | None]], at: int = 0) -> None:
        self.values = [value for _, value in rows]
        self.set_options(Option(shown) for shown, _ in rows)
        self.highlighted = min(at, len(rows) - 1) if rows else None

    async def _on_click(self, event: events.Click) -> None:
        """One click shows a line; only a click on the line that is shown takes it up."""
        clicked = event.style.meta.get("option")
        if clicked is not None and clicked != self.highlighted:
            event.prevent_default()
            self.highlighted = clicked

    @property
    def value(self) -> Value | None:
        return None if self.highlighted is None else self.values[self.highlighted]


def list_row(result: Result, noticed: bool, width: int) -> Text:
    mark, style = MARKS[result.standing]
    label = Text.assemble(
        (f"{mark} ", style), plain(result.player or "", "" if result.counts else QUIET)
    )
    if noticed or not (result.player and result.counts):
        name = f" {result.source.base_name}" if result.player else result.source.base_name
        label.append(plain(name, QUIET))
    points = str(result.verdict["points"]) if result.verdict else ""
    flags = "!" * noticed + "*" * bool(result.waived)
    return fitted(label, width, Text.assemble((flags, WARN), (f"{points:>4}", QUIET)))


def missing_row(player: str, width: int) -> Text:
    return fitted(Text.assemble(("! ", WARN), plain(player)), width, Text("no list", WARN))


def headline(result: Result) -> Text:
    verdict = Text(result.standing.upper(), f"bold {MARKS[result.standing][1]}")
    rest = " ".join(filter(None, (result.score, result.faction)))
    return Text.assemble(verdict, plain(f" {rest}".rstrip()))


def matters(result: Result, notices: Sequence[Notice]) -> Iterator[tuple[Table, Matter | None]]:
    """Which version counts comes first: the others then need no mending."""
    versions = [each for each in notices if each.kind in VERSION_KINDS]
    for notice in versions:
        yield marked("!", WARN, notice.message), notice
    for doubt in result.doubts:
        yield marked("?", WARN, doubt.message.replace("line", "Line", 1)), doubt
    for finding in () if result.doubts else result.findings:
        mark = ("✗", BAD) if finding.is_error else ("*" if finding.waived else "!", WARN)
        yield marked(*mark, result.wording(finding)), finding
    for notice in (each for each in notices if each.kind not in VERSION_KINDS):
        yield marked("!", WARN, notice.message), notice
    for remark in result.remarks:
        yield marked("·", QUIET, remark), None
    if result.skipped:
        yield marked("·", QUIET, f"Not counted: {', '.join(result.skipped)}"), None
    if result.status == "legal" and not (result.findings or notices):
        yield marked("✓", GOOD, "Nothing to settle."), None
    if result.verdict:
        yield marked(" ", QUIET, f"{result.terms}. Priced with {result.figures}.", QUIET), None


def list_lines(result: Result) -> Iterator[tuple[Text | Table, int | None]]:
    """A typed list's lines stand for their numbers, so that any of them can be read otherwise."""
    text, squadrons = text_as_sent(result), result.report.outline if result.report else ()
    if text and result.typed:
        yield from _numbered(result, text)
    if squadrons and result.typed:
        yield Text("\nAs read", ACCENT), None
    for each in squadrons[:_MOST_LINES]:
        yield marked(f"{each.points:>4}", ACCENT, each.words), None
    is_entered = bool(result.decision and result.decision.fleet)
    if text and not result.typed and (is_entered or not squadrons):
        yield from [(Text("\nAs sent", ACCENT), None)] * is_entered
        yield from ((line, None) for line, _ in _numbered(result, text))
    elif not (text or result.report):
        yield Text("No text to show. Press o to open it, and b to enter it.", QUIET), None


def _numbered(result: Result, text: str) -> Iterator[tuple[Table, int | None]]:
    doubtful = {each.number for each in result.doubts}
    skipped = {each.number for each in result.typed.skipped} if result.typed else set()
    meanings = {r.line: r.in_words for r in result.decision.readings} if result.decision else {}
    page = result.typed.page if result.typed else ()
    for number, line in (page or list(enumerate(text.rstrip().split("\n"), 1)))[:_MOST_LINES]:
        style = f"bold {WARN}" if number in doubtful else QUIET if number in skipped else ""
        if number in meanings:
            line, style = f"{line}  → {meanings[number] or 'left out'}", style or GOOD
        yield marked(f"{number or '':>3}", QUIET, line[:1000], style), number or None


def marked(mark: str, mark_style: str, text: str, style: str = "") -> Table:
    """Text that wraps beside its mark."""
    grid = Table.grid(padding=(0, 1))
    grid.add_column(width=len(mark), no_wrap=True)
    grid.add_column(overflow="fold")
    grid.add_row(Text(mark, mark_style), plain(text, style))
    return grid
