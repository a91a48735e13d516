"""The text of Word files, spreadsheets and PDFs, laid out as it would be typed."""

import io
import logging
import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any

from fleetforge.core.doubts import UnreadableKindError
from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.archives import members
from fleetforge.files.text import cause_of
from fleetforge.reading.containers.time_limit import OutOfTime, at_most

_INDENT = "    "
_MOST_PAGES = 50
_MOST_SECONDS = 3
_MOST_XML_BYTES = 10 * limits.MB
_PRINTED_ROSTER = re.compile(r"Seal\s+[-0-9a-f]{19}\s.{0,2000}?\bDR\s+CR\s+Mv\b", re.DOTALL)
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def document_text(data: bytes, kind: str, place: str) -> str:
    name, library, lines_of = _READERS[kind]
    import_module(library)  # Before the clock starts.
    try:
        with at_most(_MOST_SECONDS):
            text = _joined(lines_of(data, place), place)
    except OutOfTime:
        raise InputError(f"{place}: this {name} takes too long to read; send its text.") from None
    except InputError:
        raise
    except Exception as error:  # The libraries raise whatever a damaged file runs them into.
        raise InputError(f"{place}: not a readable {name}: {cause_of(error)[:200]}.") from None
    if not text.strip():
        raise UnreadableKindError(place, f"a {name} with no text in it (a scan, perhaps)")
    if _PRINTED_ROSTER.search(text):
        advice = "Send the roster's HTML file, the fleet file or the text export."
        raise UnreadableKindError(place, "a printed roster", advice)
    return text


def _joined(lines: Iterable[str], place: str) -> str:
    kept, size = [], 0
    for line in lines:
        kept.append(line.rstrip(" \t"))
        size += len(line) + 1
        if size > limits.FLEET_BYTES:
            most = limits.in_megabytes(limits.FLEET_BYTES)
            raise InputError(f"{place}: its text is over the limit of {most}.")
    return "\n".join(kept).encode(errors="replace").decode()


def _word_lines(data: bytes, place: str) -> Iterator[str]:
    import docx

    # The library parses each part in one call, which no clock can interrupt.
    parts = (each for each in members(data, place) if each.path.suffix in (".xml", ".rels"))
    if sum(each.info.file_size for each in parts) > _MOST_XML_BYTES:
        raise InputError(f"{place}: this Word file is far too long for a list; send its text.")
    document = docx.Document(io.BytesIO(data))
    styles = {each.style_id: each.name or "" for each in document.styles}
    yield from _word_blocks(document.element.body, styles)


def _word_blocks(parent: Any, styles: dict[str, str]) -> Iterator[str]:
    """From the XML, as the library's own text leaves out tracked insertions and form fields."""
    for block in parent:
        if block.tag == f"{_WORD}p":
            yield _word_margin(block, styles) + _word_text(block)
        elif block.tag == f"{_WORD}tr":
            cells = [list(_word_blocks(each, styles)) for each in block.findall(f"{_WORD}tc")]
            is_layout = len(cells) == 1
            yield from cells[0] if is_layout else ["\t".join(map(_cell, cells))]
        else:
            yield from _word_blocks(block, styles)


def _word_margin(paragraph: Any, styles: dict[str, str]) -> str:
    def setting(path: str) -> int:
        values = paragraph.xpath(f"./w:pPr/{path}")
        return int(values[0]) if values and values[0].isdecimal() else 0

    style = styles.get(paragraph.style, "")
    if style.startswith(("Heading", "Title")):
        return "# "
    by_style = re.fullmatch(r"List (?:Bullet|Number) ?(\d?)", style)
    if by_style or setting("w:numPr/w:numId/@w:val"):
        level = int(by_style[1] or 1) - 1 if by_style else 0
        return _INDENT * min(max(level, setting("w:numPr/w:ilvl/@w:val")), 9) + "- "
    return _INDENT * min(setting("w:ind/@w:left") // 280, 9)


def _word_text(paragraph: Any) -> str:
    def text(run: Any) -> str:
        is_struck = run.xpath("./w:rPr/w:strike[not(@w:val='0' or @w:val='false')]")
        return f"~~{run.text}~~" if is_struck and run.text.strip() else str(run.text)

    gone = "ancestor::w:del or ancestor::w:moveFrom or ancestor::*[local-name()='Fallback']"
    return "".join(map(text, paragraph.xpath(f".//w:r[not({gone})]")))


def _sheet_lines(data: bytes, place: str) -> Iterator[str]:
    from fleetforge.files.tables import read_tables

    tables = [each for each in read_tables(data, place) if any(map(any, each.rows))]
    for number, table in enumerate(tables):
        if number:
            yield "\f"  # Another sheet may hold another list, which the reader must not add on.
        yield from ("\t".join(_cell([cell]) for cell in row) for row in table.rows)


def _cell(paragraphs: Iterable[str]) -> str:
    lines = (line.strip() for each in paragraphs for line in each.replace("\t", " ").splitlines())
    return ", ".join(filter(None, lines))


def _pdf_lines(data: bytes, place: str) -> Iterator[str]:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    reader = PdfReader(io.BytesIO(data))
    if reader.is_encrypted and not reader.decrypt(""):
        raise InputError(f"{place}: it is protected by a password.")
    if len(reader.pages) > _MOST_PAGES:
        raise InputError(f"{place}: a list's PDF may have at most {_MOST_PAGES} pages.")
    for page in reader.pages:
        if "/Contents" in page:
            laid_out = page.extract_text(extraction_mode="layout")
            yield from (laid_out if laid_out.strip() else page.extract_text()).splitlines()


_READERS = {
    "word": ("Word file", "docx", _word_lines),
    "sheet": ("spreadsheet", "openpyxl", _sheet_lines),
    "pdf": ("PDF", "pypdf", _pdf_lines),
}
