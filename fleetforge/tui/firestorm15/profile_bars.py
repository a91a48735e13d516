"""One or two fleets' profiles drawn for a terminal, in as many columns as there is room for."""

from collections.abc import Iterator, Sequence

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from fleetforge.files.text import printable
from fleetforge.systems.firestorm15.advice.profile import NOTE, Chart, charts, fleet_profile
from fleetforge.systems.firestorm15.rules.report import FleetReport

_COLOURS = ("cyan", "yellow")
_LABEL, _FIGURE, _GAP = 17, 4, 2
_NARROWEST = 37


class ProfileBars:
    def __init__(self, reports: Sequence[FleetReport]) -> None:
        self.reports = reports
        self.charts = charts(*(fleet_profile(each.priced) for each in reports))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        is_plain = options.ascii_only
        for report, colour, side in zip(self.reports, _COLOURS, ("Left", "Right"), strict=False):
            yield _heading(report, colour, f"{side}: " if len(self.reports) > 1 else "")
        count = 2 if options.max_width >= 2 * _NARROWEST + _GAP else 1
        width = min(70, (options.max_width - _GAP * (count - 1)) // count)
        *firepower, torpedoes, hull, boarding, activations = self.charts
        halves = [[*firepower, activations], [torpedoes, hull, boarding]]
        halves = halves if count == 2 else [self.charts]
        columns = [[line for c in each for line in _lines(c, width, is_plain)] for each in halves]
        for row in range(max(map(len, columns))):
            cells = [each[row] if row < len(each) else Text() for each in columns]
            for cell in cells[:-1]:
                cell.truncate(width + _GAP, pad=True)
            line = Text.assemble(*cells, no_wrap=True, overflow="crop")
            line.rstrip()
            yield line
        yield Text(NOTE, "dim")
        yield from map(_source, self.reports)


def _heading(report: FleetReport, colour: str, side: str) -> Text:
    title = Text(side + printable(report.fleet.title), f"bold {colour}")
    return Text.assemble(title, f", {report.points} points")


def _source(report: FleetReport) -> Text:
    left_out = "" if report.priced.is_fully_known else "; unknown cards are left out"
    figures = f"catalogue {report.catalogue.label}, {report.provenance.summary}{left_out}"
    return Text(printable(f"{report.fleet.title}: {figures}."), "dim")


def _lines(chart: Chart, width: int, is_plain: bool) -> Iterator[Text]:
    yield Text(chart.title, "bold")
    label = max(len(each.label) for each in chart.bars) + 1
    label = label if label < _LABEL // 2 + 1 else _LABEL
    for bar in chart.bars:
        room = (width - label - 1) // len(bar.values) - _FIGURE - 1
        line = Text(f" {bar.label:<{label}}")
        for value, colour in zip(bar.values, _COLOURS, strict=False):
            line.append(f"{value:>{_FIGURE}} ")
            line.append(_bar(value / chart.scale, room, is_plain).ljust(room), colour)
        yield line


def _bar(share: float, room: int, is_plain: bool) -> str:
    """Whatever is more than nothing shows."""
    halves = max(round(2 * share * room), share > 0)
    if is_plain:
        return "#" * ((halves + 1) // 2)
    return "━" * (halves // 2) + "╸" * (halves % 2)
