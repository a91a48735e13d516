"""The findings, errors first."""

from rich.table import Table
from rich.text import Text
from textual.widgets.option_list import Option

from fleetforge.core.findings import Finding
from fleetforge.core.report import Report
from fleetforge.files.words import counted
from fleetforge.tui.common.look import BAD, GOOD, WARN, line
from fleetforge.tui.common.rows import Rows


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

    def show(self, report: Report) -> None:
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
