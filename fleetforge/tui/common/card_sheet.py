"""A card of any game for the terminal, from 34 columns up. It needs Rich, but not Textual."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.padding import Padding
from rich.text import Text

from fleetforge.core.outline import CardSheet, SheetTable, Stat
from fleetforge.files.text import printable

_QUIET, _CHANGED, _RULE = "dim", "bold green", "cyan"
_WIDEST, _ROOMY, _LONGEST_FIGURE = 60, 46, 9
_WORD = re.compile(r"[^\W\d]{3}")  # `Fore` is a word; `2D6`, `+15` and `8"` are figures.


@dataclass(frozen=True)
class SheetView:
    """A Rich renderable."""

    sheet: CardSheet
    heading: bool = True  # Its name and cost.
    in_full: bool = True  # With its faction, and what each rule does.

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        sheet, width = self.sheet, min(options.max_width, _WIDEST)
        if self.heading:
            yield _spread(
                _safe(sheet.name, "bold"), Text(f"{sheet.cost} points" * bool(sheet.cost)), width
            )
        if kind := self._kind():
            yield _safe(kind, _QUIET)
        yield from _stats(sheet.stats, width)
        for table in sheet.tables:
            yield from _table(table, width, "bold")
        yield from self._rules()
        for table in sheet.options:
            yield from _table(table, width, "")
        yield from (_safe(f"{key}: {text}", _QUIET) for key, text in sheet.remarks)

    def _kind(self) -> str:
        """Without a heading, the pane's title has the size, which ends the full kind."""
        full, short = self.sheet.kind, self.sheet.short_kind
        if self.heading or not short:
            return full
        return "".join(full.partition(short)[:2]) if self.in_full else short

    def _rules(self) -> Iterator[Text]:
        rules = self.sheet.rules
        if self.in_full or not self.sheet.stats:  # Without stats, the text is the card.
            for name, text in rules:
                said = "" if text and name == self.sheet.name else name
                yield _safe(said, _RULE) + _safe(f": {text}" if said and text else text)
        elif rules:
            yield _safe(", ".join(name for name, _ in rules), _RULE)


def stat_line(sheet: CardSheet) -> Text:
    """`DR 6  CR 10 ...`, with what options changed standing out."""
    return Text("  ").join(
        _safe(f"{each.label} ", _QUIET) + _safe(each.value, _style_of(each)) for each in sheet.stats
    )


def _style_of(stat: Stat) -> str:
    return _CHANGED if stat.is_changed else "bold"


def _stats(stats: Sequence[Stat], width: int) -> Iterator[Text]:
    """Figures under their labels, on as many pairs of lines as they need; then any in words."""
    worded = [each for each in stats if len(each.value) > _LONGEST_FIGURE]
    labels, figures = Text(), Text()
    for stat in (each for each in stats if each not in worded):
        label = (width < _ROOMY and stat.short_label) or stat.label
        room = max(cell_len(label), cell_len(stat.value))
        gap = (2 if width >= _ROOMY else 1) if labels else 0
        if labels and labels.cell_len + gap + room > width:
            yield from (labels, figures)
            labels, figures, gap = Text(), Text(), 0
        labels += _safe(label.rjust(gap + room), _QUIET)
        figures += _safe(stat.value.rjust(gap + room), _style_of(stat))
    yield from (labels, figures) if labels else ()
    yield from (_safe(f"{x.label}: ", _QUIET) + _safe(x.value, _style_of(x)) for x in worded)


def _table(table: SheetTable, width: int, figure_style: str) -> RenderResult:
    """Figures stand in columns at the right. Words follow a row's name, or go under it."""
    rows = [(*row, *[""] * (len(table.heading) - len(row))) for row in table.rows]
    columns = range(1, len(table.heading))
    worded = {n for n in columns if any(_WORD.search(row[n]) for row in rows)}
    rooms = {
        n: max(2, *(cell_len(row[n]) for row in (table.heading, *rows))) + 1
        for n in columns
        if n not in worded and 0 < max((len(row[n]) for row in rows), default=0) <= _LONGEST_FIGURE
    }
    if sum(rooms.values()) > width - 12:
        rooms = {}

    def figures(row: Sequence[str], style: str) -> Text:
        return _safe("".join(row[n].rjust(room) for n, room in rooms.items()), style)

    titles = figures(table.heading, _QUIET)
    title = _safe(table.heading[0], _QUIET)
    yield _spread(title, titles, width) if titles.plain.strip() else title
    indent, last = "" if figure_style else "  ", max(rooms, default=0)
    for number, row in enumerate(rows):
        name = _safe(indent + row[0], _CHANGED if number in table.changed else "")
        words = {  # A bare figure outside its column needs its heading to mean anything.
            n: row[n] if n in worded else f"{table.heading[n]} {row[n]}".strip()
            for n in columns
            if row[n] and n not in rooms
        }
        before = _safe(", ".join(x for n, x in words.items() if n < last or not rooms), _QUIET)
        right = figures(row, figure_style)
        if name.cell_len + before.cell_len + right.cell_len < width or not before:
            yield _spread(name + Text(" ") + before, right, width)
        else:
            yield _spread(name, right, width)
            yield Padding(before, (0, 0, 0, len(indent) + 2), expand=False)
        if after := ", ".join(x for n, x in words.items() if rooms and n > last):
            yield Padding(_safe(after, _RULE), (0, 0, 0, len(indent) + 2), expand=False)


def _safe(text: str, style: str = "") -> Text:
    return Text.assemble((printable(text), style))


def _spread(left: Text, right: Text, width: int) -> Text:
    """`right` at the end of the line; of the next, where both do not fit."""
    left.rstrip()
    gap = width - left.cell_len - right.cell_len
    between = " " * gap if gap >= 0 else "\n" + " " * (width - right.cell_len)
    return Text.assemble(left, between, right) if right else left
