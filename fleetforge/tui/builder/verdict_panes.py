"""What is always in view: the total, the catalogue and the gauges."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from fleetforge.app.editor import ListEditor
from fleetforge.core.figures import Provenance
from fleetforge.core.outline import Gauge, room_in
from fleetforge.core.report import Report
from fleetforge.tui.common.look import ACCENT, BAD, GOOD, QUIET, WARN, fitted, line
from fleetforge.tui.common.rows import clickable

_MOST_TICKS = 3  # As many as fit on the pane's border.


def total(report: Report) -> Text:
    """`815 / 800  ILLEGAL`."""
    colour = GOOD if report.legal else BAD
    limit = "points" if report.mfv is None else f"/ {report.mfv}"
    return Text.assemble(
        (f"{report.points} {limit} " * report.has_points, "bold"),
        (f" {report.status.upper()} ", f"bold reverse {colour}"),
    )


def banner(editor: ListEditor, width: int) -> Text:
    report, stated = editor.report, editor.fleet.faction or ""
    name = line(f" {editor.fleet.title}", "bold")
    name.truncate(max(12, width // 3), overflow="ellipsis")
    names = report.catalogue.faction_names
    faction = names.get(stated, stated) or ("Any faction" if names else editor.words.game)
    game = f" · {report.game.replace('-', ' ').title()}" if report.game else ""
    terms = line(f"  {faction}{game}", ACCENT)
    first = clickable("screen.do('t')", name, (" *" if editor.is_unsaved else "", WARN), terms)
    event = f"{report.event.name} · " if report.event else ""
    cards = figures_line(report.catalogue.label, report.provenance, width - cell_len(event) - 1)
    second = clickable("screen.do('L')", line(f" {event}", WARN), line(cards, QUIET))
    room = editor.file and width > second.cell_len + len(editor.file.path.name) + 4
    file = line(f"{editor.file.path.name} ", QUIET) if editor.file and room else ""
    return Text("\n").join([fitted(first, width, total(report)), fitted(second, width, file)])


def figures_line(label: str, provenance: Provenance, width: int) -> str:
    """The fullest wording that fits, so that no kind of figures is cut off."""
    full, brief = f"{label}: {provenance.summary}", " + ".join(provenance.kinds)
    wordings = (f"Catalogue {full}", full, f"{label}: {brief}")
    last = f"{brief} ({label})" if cell_len(brief) <= width else wordings[-1]
    return next((each for each in wordings if cell_len(each) <= width), last)


class _Reading(NamedTuple):
    """A gauge with its figure in words: `15 left`, `2 of 1-3`."""

    gauge: Gauge
    figure: str

    @property
    def tone(self) -> str:
        return f"bold {BAD}" if self.gauge.is_broken else "" if self.gauge.used else QUIET


def limits(report: Report, rows: int, width: int) -> Text:
    """A line for each gauge. If they outnumber the rows, the last unused ones go two to a row."""
    gauges = report.gauges if report.has_points else report.gauges[1:]
    readings = [_Reading(x, _figure(x, gauges)) for x in gauges if x not in _ticks(gauges)]
    unused = [x for x in reversed(readings[1:]) if not x.gauge.used and not x.gauge.is_broken]
    paired = unused[: 2 * max(0, min(len(readings) - rows, len(unused) // 2))][::-1]
    lines = _gauge_lines([each for each in readings if each not in paired], width)
    pairs = zip(paired[::2], paired[1::2], strict=True)
    return Text("\n").join([*lines, *(_pair_line(pair, width) for pair in pairs)])


def minimums(report: Report) -> Text:
    """`✓ Small  ✗ Large`."""
    return Text("  ").join(
        line(f"{'✗' if each.is_broken else '✓'} {each.label}", BAD if each.is_broken else GOOD)
        for each in _ticks(report.gauges)
    )


def _ticks(gauges: Sequence[Gauge]) -> list[Gauge]:
    """The gauges that only ask for one of something, if all of them fit on a border."""
    ticks = [each for each in gauges if each.least == 1 and each.most is None and each.used < 2]
    fits = len(ticks) <= _MOST_TICKS and sum(cell_len(each.label) + 4 for each in ticks) < 32
    return ticks if fits else []


def _figure(gauge: Gauge, gauges: Sequence[Gauge]) -> str:
    room = room_in(gauge, gauges)
    if gauge.is_points and gauge.least is not None and gauge.used < gauge.least:
        return f"{gauge.least - gauge.used:g} short"
    if room is None:
        return f"{gauge.used} of {gauge.least}+" if gauge.least else str(gauge.used)
    if gauge.is_points:
        return f"{abs(room):.10g} {'over' if room < 0 else 'left'}"
    least = f"{gauge.least}-" if gauge.least and gauge.least != gauge.most else ""
    return f"{gauge.used} of {least}{gauge.most}"


def _pair_line(pair: tuple[_Reading, _Reading], width: int) -> Text:
    halves = (
        fitted(
            line(x.gauge.label, QUIET), width // 2 - 1, line(x.figure.removesuffix(" left"), QUIET)
        )
        for x in pair
    )
    return Text(" " * (2 + width % 2)).join(halves)


def _gauge_lines(readings: Sequence[_Reading], width: int) -> list[Text]:
    right = max((len(each.figure) for each in readings), default=0)
    longest = max((cell_len(each.gauge.label) for each in readings), default=0)
    left = max(1, min(longest, width - right - 6))
    lines = []
    for heading, group in groupby(readings, lambda each: each.gauge.heading):
        lines += [line(f"{heading}:", QUIET)] if heading else []
        for each in group:
            label = fitted(line(each.gauge.label, each.tone), left)
            bar = _bar(each.gauge, max(1, width - left - right - 2))
            lines.append(Text(" ").join([label, bar, line(each.figure.rjust(right), each.tone)]))
    return lines


def _bar(gauge: Gauge, width: int) -> Text:
    if gauge.most is None:
        return Text(" " * width)
    if gauge.used > gauge.most:
        return line("■" * width, BAD)
    # Anything spent shows, and only a gauge that is used up looks full.
    filled = max(1, int(gauge.used * width // gauge.most)) if gauge.used > 0 else 0
    colour = BAD if gauge.is_broken else GOOD
    return Text.assemble(("■" * filled, colour), ("·" * (width - filled), QUIET))
