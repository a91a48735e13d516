"""The list: its outline to any depth, a row for each thing that can be selected."""

from functools import partial

from rich.text import Text
from textual.message import Message
from textual.widgets.option_list import Option

from fleetforge.app.editor import ListEditor, ShownRow
from fleetforge.core.findings import ListPath
from fleetforge.core.outline import OutlineRow, is_vacant
from fleetforge.tui.common.look import ACCENT, BAD, QUIET, WARN, fitted, line, wrapped
from fleetforge.tui.common.rows import DrawnOnce, Rows


class FleetPane(Rows):
    class CursorMoved(Message):
        pass

    def __init__(self) -> None:
        super().__init__(id="fleet", classes="pane")
        self._paths: list[ListPath] = []
        self._editor: ListEditor | None = None

    def show(self, editor: ListEditor) -> None:
        self._editor, self._paths = editor, list(editor.rows)
        at_fault = [each.path for each in editor.report.errors if each.path]
        faulty = {editor.row_holding(path) for path in at_fault} | {x[:1] for x in at_fault}
        options, number = [], 0
        for shown in editor.rows.values():
            number += not shown.depth
            margin = _margin(shown, number, shown.row.path in faulty)
            draw = partial(_row, shown, margin, editor.report.has_points)
            options.append(Option(DrawnOnce(draw)))
        unit = editor.words.unit
        hint = f"\n  No {unit}s yet.\n  Press a to add a ship, or paste a list."
        empty = [Option(Text(hint, QUIET), disabled=True)]
        self.refill(options or empty, self._paths.index(editor.cursor) if options else None)
        self.border_title = f"Fleet · {editor.size}"
        self.border_subtitle = line(editor.said, ACCENT)

    def watch_highlighted(self, highlighted: int | None) -> None:
        # At once, not by message: the next key may already be waiting to act on it.
        super().watch_highlighted(highlighted)
        if self._editor and highlighted is not None and highlighted < len(self._paths):
            self._editor.cursor = self._paths[highlighted]
            self.post_message(self.CursorMoved())


def _margin(shown: ShownRow, number: int, is_faulty: bool) -> Text:
    mark = Text.assemble(("✗" if is_faulty else " ", BAD))
    if not shown.depth:
        return mark.append(f"{number:>2}. ", QUIET)
    indent = " " * (2 + 2 * shown.depth)
    return mark.append(f"{indent}{'↳ ' if shown.row.is_attached else '  '}", QUIET)


def _row(shown: ShownRow, margin: Text, has_points: bool, width: int) -> Text:
    row, style = shown.row, "" if shown.depth else "bold"
    is_blank = is_vacant(row)
    label = margin + _label(row, QUIET if is_blank else style)
    points = Text("" if is_blank or not has_points else str(row.points), style or QUIET)
    indent, under = " " * (margin.cell_len + 2), Text()
    if label.cell_len + points.cell_len >= width:  # A long name goes on, and is never cut.
        first = wrapped(label.plain[len(margin) :], max(10, width - margin.cell_len - 5))[0]
        label, under = label[: len(margin) + len(first)], label[len(margin) + len(first) :]
    else:
        kinds = (row.kind, row.kind.rpartition(", ")[2])  # `Heavy Cruiser, Tier 2`, or its end.
        if kind := next((e for e in kinds if label.cell_len + len(e) + 8 < width), ""):
            label += line(f"  {kind}", QUIET)
    room = max(10, width - len(indent) - 4)
    details = "; ".join(filter(None, (", ".join(row.details), row.hint)))
    lines = [fitted(label, width, points)]
    for text, tone in ((under.plain.strip(), BAD if row.is_unknown else style), (details, ACCENT)):
        lines += (Text(indent + each, tone) for each in wrapped(text, room) if text)
    return Text("\n").join(lines)


def _label(row: OutlineRow, style: str) -> Text:
    star = line("★ " if row.is_flagship else "", WARN)
    if row.nickname and not (row.card or row.is_unknown):
        return star + line(row.nickname, style)
    count = f"{row.count} × " if row.count > 1 else ""
    name = f"{row.nickname}: {count}{row.label}" if row.nickname else f"{count}{row.label}"
    return star + line(name, BAD if row.is_unknown else style)
