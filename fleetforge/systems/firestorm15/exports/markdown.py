"""A fleet as Markdown, for chat and forums."""

from collections.abc import Iterable

from fleetforge.files.markdown import escaped
from fleetforge.systems.firestorm15.exports import text_rows
from fleetforge.systems.firestorm15.exports.text_rows import TextRow
from fleetforge.systems.firestorm15.rules.report import FleetReport


def fleet_markdown(report: FleetReport) -> str:
    blocks = [f"# {escaped(text_rows.title(report))}", _list(text_rows.header_rows(report))]
    for squadron in report.priced.squadrons:
        blocks.append(f"### {escaped(text_rows.squadron_heading(squadron))}")
        blocks.append(_list(text_rows.squadron_rows(squadron, report.catalogue)))
    blocks += ["---", _list(text_rows.verdict_rows(report))]
    return "\n\n".join(blocks) + "\n"


def _list(rows: Iterable[TextRow]) -> str:
    return "\n".join(f"{'  ' * row.level}- {_item(row)}" for row in rows)


def _item(row: TextRow) -> str:
    return f"**{row.label}:** {escaped(row.value)}" if row.value else f"**{row.label}**"
