"""A fleet as plain text, for forums and mail."""

import textwrap

from fleetforge.formats import outline
from fleetforge.formats.outline import Row
from fleetforge.legality.report import Report

_MAIL_WIDTH = 72


def fleet_text(report: Report) -> str:
    header = [Row("Fleet", outline.title(report)), *outline.header_rows(report)]
    blocks = [[_line(row) for row in header]]
    for squadron in report.priced.squadrons:
        rows = outline.squadron_rows(squadron, report.catalogue)
        blocks.append([outline.squadron_heading(squadron), *(f"  {_line(row)}" for row in rows)])
    blocks.append([_wrapped(row) for row in outline.verdict_rows(report)])
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def _line(row: Row) -> str:
    return "  " * row.level + (f"{row.label}: {row.value}" if row.value else row.label)


def _wrapped(row: Row) -> str:
    return textwrap.fill(_line(row), _MAIL_WIDTH, subsequent_indent="    ", break_on_hyphens=False)
