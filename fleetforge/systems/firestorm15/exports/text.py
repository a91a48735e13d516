"""A fleet as plain text, for forums and mail."""

import textwrap

from fleetforge.systems.firestorm15.exports import text_rows
from fleetforge.systems.firestorm15.exports.text_rows import TextRow
from fleetforge.systems.firestorm15.rules.report import FleetReport

_MAIL_WIDTH = 72


def fleet_text(report: FleetReport) -> str:
    header = [TextRow("Fleet", text_rows.title(report)), *text_rows.header_rows(report)]
    blocks = [[_line(row) for row in header]]
    for squadron in report.priced.squadrons:
        rows = text_rows.squadron_rows(squadron, report.catalogue)
        blocks.append([text_rows.squadron_heading(squadron), *(f"  {_line(row)}" for row in rows)])
    blocks.append([_wrapped(row) for row in text_rows.verdict_rows(report)])
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def _line(row: TextRow) -> str:
    return "  " * row.level + (f"{row.label}: {row.value}" if row.value else row.label)


def _wrapped(row: TextRow) -> str:
    return textwrap.fill(_line(row), _MAIL_WIDTH, subsequent_indent="    ", break_on_hyphens=False)
