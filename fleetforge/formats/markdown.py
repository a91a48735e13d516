"""A fleet as Markdown, for chat and forums."""

import html
import re
from collections.abc import Iterable

from fleetforge.files.text import printable
from fleetforge.formats import outline
from fleetforge.formats.outline import Row
from fleetforge.legality.report import Report

# Besides markup: what chat programs turn into a mention or a link.
_SPECIAL = re.compile(r"[\\`*_\[\]|~#$@]|:(?=//)")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&(?:amp|lt|gt);")


def fleet_markdown(report: Report) -> str:
    blocks = [f"# {escaped(outline.title(report))}", _list(outline.header_rows(report))]
    for squadron in report.priced.squadrons:
        blocks.append(f"### {escaped(outline.squadron_heading(squadron))}")
        blocks.append(_list(outline.squadron_rows(squadron, report.catalogue)))
    blocks += ["---", _list(outline.verdict_rows(report))]
    return "\n\n".join(blocks) + "\n"


def escaped(text: str) -> str:
    """Users' text on one line, which no renderer takes for markup."""
    return html.escape(_SPECIAL.sub(r"\\\g<0>", printable(text)), quote=False)


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: found[1] or html.unescape(found[0]), text)


def _list(rows: Iterable[Row]) -> str:
    return "\n".join(f"{'  ' * row.level}- {_item(row)}" for row in rows)


def _item(row: Row) -> str:
    return f"**{row.label}:** {escaped(row.value)}" if row.value else f"**{row.label}**"
