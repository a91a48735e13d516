"""The findings, and where each one leads."""

from rich.table import Table
from rich.text import Text
from textual.widgets.option_list import Option

from fleetforge.core.findings import Finding
from fleetforge.files.words import counted
from fleetforge.systems.firestorm15.catalogue.designations import Size
from fleetforge.systems.firestorm15.fleet.model import Fleet
from fleetforge.systems.firestorm15.fleet.pricing import price
from fleetforge.systems.firestorm15.rules.limits import Cap, caps_of
from fleetforge.systems.firestorm15.rules.report import FleetReport
from fleetforge.tui.common.look import BAD, GOOD, WARN, line
from fleetforge.tui.common.rows import Rows


def squadron_behind(finding: Finding, report: FleetReport) -> int | None:
    """Its own squadron; for a broken cap, the one that spends most of that cap."""
    if finding.squadron:
        return finding.squadron - 1
    alike = [each for each in report.findings if each.rule == finding.rule]
    broken = [cap for cap in report.caps if cap.rule == finding.rule and cap.left < 0]
    if len(alike) != len(broken):
        return None
    cap, squadrons = broken[alike.index(finding)], report.fleet.squadrons
    spent = [_spent(cap, report.fleet.but(squadrons=(each,)), report) for each in squadrons]
    return spent.index(max(spent))


def _spent(cap: Cap, part: Fleet, report: FleetReport) -> int:
    caps = caps_of(price(part, report.catalogue), report.game, report.mfv, report.event)
    return sum(each.spent for each in caps if (each.rule, each.pool) == (cap.rule, cap.pool))


def size_wanted(finding: Finding, report: FleetReport) -> Size | None:
    """For a minimum that is not met, the size of ship that would meet it."""
    sizes = (each.size for each in report.minimums)
    return next((size for size in sizes if finding.rule == f"minimum.{size}"), None)


def finding_row(finding: Finding) -> Table:
    row = Table.grid(padding=(0, 1))
    mark = Text("✗", f"bold {BAD}") if finding.is_error else Text("!", f"bold {WARN}")
    row.add_row(mark, line(finding.message))
    return row


class FindingsPane(Rows):
    DEFAULT_CSS = """
    FindingsPane:blur > .option-list--option-highlighted { background: transparent; }
    """
    ONE_CLICK = True
    FOCUS_ON_CLICK = False  # Taking the focus could move the rows from under the pointer.

    def __init__(self) -> None:
        super().__init__(id="findings", classes="pane")
        self._shown: tuple[Finding, ...] | None = None

    def show(self, report: FleetReport) -> None:
        if report.findings == self._shown:
            return
        self._shown = report.findings
        options = [Option(finding_row(each)) for each in report.findings]
        clean = [Option(line("✓ No rule is broken.", GOOD), disabled=True)]
        self.scroll_y = 0
        self.set_class(not options, "clean")
        self.refill(options or clean, None)
        kinds = ((report.errors, "error"), (report.warnings, "warning"))
        counts = ", ".join(counted(len(found), noun) for found, noun in kinds if found)
        self.border_title = counts or "Findings"

    def on_focus(self) -> None:
        if self.highlighted is None and self._shown:
            self.highlighted = 0
