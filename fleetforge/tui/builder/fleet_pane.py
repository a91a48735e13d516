"""The fleet: a row for each squadron, and one for each entry where a squadron has several."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from rich.text import Text
from textual.message import Message
from textual.widgets.option_list import Option

from fleetforge.app.editor import Cursor, ListEditor
from fleetforge.files.words import counted
from fleetforge.systems.firestorm15.catalogue.designations import titled
from fleetforge.systems.firestorm15.fleet.pricing import AnyEntry, PricedEntry, PricedSquadron
from fleetforge.tui.common.look import ACCENT, BAD, QUIET, WARN, fitted, line, wrapped
from fleetforge.tui.common.rows import Drawn, Rows

_MARGIN = " " * 5
_EMPTY = "\n  No squadrons yet.\n  Press a to add a ship, or paste a list."


class FleetPane(Rows):
    class CursorMoved(Message):
        pass

    def __init__(self) -> None:
        super().__init__(id="fleet", classes="pane")
        self._cursors: list[Cursor] = []
        self._editor: ListEditor | None = None

    def show(self, editor: ListEditor) -> None:
        self._editor, priced = editor, editor.report.priced
        faulty = {each.squadron for each in editor.report.errors}
        rows = [row for each in priced.squadrons for row in _rows(each, each.number in faulty)]
        self._cursors = [cursor for cursor, _ in rows]
        if editor.cursor not in self._cursors:
            editor.cursor = Cursor(editor.cursor.squadron)
        options = [Option(Drawn(draw)) for _, draw in rows]
        empty = [Option(Text(_EMPTY, QUIET), disabled=True)]
        self.refill(options or empty, self._cursors.index(editor.cursor) if rows else None)
        models = counted(sum(each.count for each in priced.entries), "model")
        self.border_title = f"Fleet · {counted(len(priced.squadrons), 'squadron')}, {models}"
        self.border_subtitle = line(editor.said, ACCENT)

    def watch_highlighted(self, highlighted: int | None) -> None:
        # At once, not by message: the next key may already be waiting to act on it.
        super().watch_highlighted(highlighted)
        if self._editor and highlighted is not None and highlighted < len(self._cursors):
            self._editor.cursor = self._cursors[highlighted]
            self.post_message(self.CursorMoved())


def _rows(squadron: PricedSquadron, faulty: bool) -> Iterator[tuple[Cursor, "partial[Text]"]]:
    entries = (*squadron.ships, *squadron.escorts)
    number = Text.assemble(("✗" if faulty else " ", BAD), (f"{squadron.number:>2}. ", QUIET))
    if len(entries) == 1 and not squadron.squadron.name:
        yield Cursor(squadron.index), partial(_entry, entries[0], number, "bold")
        return
    yield Cursor(squadron.index), partial(_heading, squadron, number)
    for each in entries:
        margin = Text(f"{_MARGIN}{'↳ ' if each.place.role == 'escorts' else '  '}", QUIET)
        yield Cursor.at(each.place), partial(_entry, each, margin, "")


def _heading(squadron: PricedSquadron, number: Text, width: int) -> Text:
    kind = (
        f"{titled(squadron.known[0].card.designation)} squadron" if squadron.known else "Squadron"
    )
    name = line(squadron.squadron.name or kind, "bold")
    return fitted(number + name, width, Text(str(squadron.points), "bold"))


def _entry(entry: AnyEntry, margin: Text, style: str, width: int) -> Text:
    known = isinstance(entry, PricedEntry)
    label = Text.assemble(
        margin,
        ("★ " if entry.entry.admiral else "", WARN),
        (f"{entry.count} × " if entry.count > 1 else "", style),
        line(entry.name, style if known else BAD),
    )
    kind = entry.card.type_label if isinstance(entry, PricedEntry) else "unknown card"
    if label.cell_len + len(kind) + 8 < width:
        label.append(f"  {kind}", QUIET)
    lines = [fitted(label, width, Text(str(entry.points), style or QUIET))]
    indent = " " * (margin.cell_len + 2)
    for detail in filter(None, (_options(entry), _flights(entry))):
        room = max(10, width - len(indent) - 4)
        lines += (Text(indent + each, ACCENT) for each in wrapped(detail, room))
    return Text("\n").join(lines)


def _options(entry: AnyEntry) -> str:
    names = entry.entry.options
    if isinstance(entry, PricedEntry):
        names = (*(each.name for each in entry.options), *(f"{x}?" for x in entry.unknown_options))
    return ", ".join(name if n == 1 else f"{n} × {name}" for name, n in Counter(names).items())


def _flights(entry: AnyEntry) -> str:
    flights = ", ".join(counted(each.wings, titled(each.type)) for each in entry.entry.flights)
    if isinstance(entry, PricedEntry) and (free := entry.card.stats.wings - entry.wings) > 0:
        return (
            f"{flights}; room for {free} more" if flights else f"room for {counted(free, 'Wing')}"
        )
    return flights
